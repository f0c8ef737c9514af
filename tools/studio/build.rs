//! Has the studio built again when a stock prefab changes, which `include_dir` can't ask for.

fn main() {
    println!("cargo::rerun-if-changed=prefabs");
}
