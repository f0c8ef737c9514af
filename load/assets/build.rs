//! Has the crate built again when any of the assets that it embeds is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=../../assets");
}
