//! Tells the crate its own target.

fn main() {
    println!("cargo::rustc-env=TARGET={}", std::env::var("TARGET").expect("Cargo names the target"));
    println!("cargo::rerun-if-changed=build.rs");
}
