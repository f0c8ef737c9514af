//! Has the crate built again when the SDK or a template changes.

fn main() {
    for embedded in ["templates", "../../gameplay-api/src", "../../gameplay-api/include"] {
        println!("cargo::rerun-if-changed={embedded}");
    }
}
