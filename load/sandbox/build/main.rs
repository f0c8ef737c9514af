//! Generates the bridge between a sandboxed mod and the host, from the ABI's Rust source.
//!
//! It runs in every build, so a call or an extension that is added to the ABI is in the sandbox at once. One that it
//! has no rule for stops the build.
#![allow(clippy::disallowed_methods)]

mod abi;
mod functions;
mod structs;

use std::path::Path;
use std::{env, fs};

const SOURCE: &str = "../../gameplay-api/src";

fn main() {
    println!("cargo::rerun-if-changed={SOURCE}");
    let abi = abi::Abi::read(Path::new(SOURCE));
    let text = structs::write(&abi) + &functions::write(&abi);
    let folder = env::var_os("OUT_DIR").expect("Cargo names a folder");
    fs::write(Path::new(&folder).join("bridge.rs"), text).expect("the bridge is written");
}
