//! Tells the crate its own target, and has it built again when the SDK or a template changes.

fn main() {
    println!("cargo::rustc-env=TARGET={}", std::env::var("TARGET").expect("Cargo names the target"));
    for embedded in ["templates", "../../gameplay-api/src", "../../gameplay-api/include"] {
        println!("cargo::rerun-if-changed={embedded}");
    }
}
