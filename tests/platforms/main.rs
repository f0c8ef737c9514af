//! The built programs, on what stands in for other platforms on Linux. `cargo xtask test --platforms` sets that up.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this runs only on a desktop")]
#![cfg(target_os = "linux")]

mod arm;
mod devices;
mod drivers;
#[allow(dead_code, reason = "`tests/program` uses the rest")]
#[path = "../program/kit.rs"]
mod kit;
mod running;
mod servers;
mod walkthrough;
mod wayland;
mod windows;

/// A variable by which `cargo xtask` says where it has put something.
fn from_xtask(variable: &str) -> String {
    std::env::var(variable)
        .unwrap_or_else(|_| panic!("{variable} is not set; run `cargo xtask test --platforms`"))
}
