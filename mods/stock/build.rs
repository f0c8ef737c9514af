//! Compiles the `spring` mod, with its entry renamed so that it can be linked in beside others.

fn main() {
    let source = "../spring/spring.c";
    let include = "../../gameplay-api/include";
    println!("cargo::rerun-if-changed={source}");
    println!("cargo::rerun-if-changed={include}");
    cc::Build::new()
        .file(source)
        .include(include)
        .define("ec_mod_entry", "ec_spring_entry")
        .compile("spring");
}
