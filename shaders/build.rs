//! Joins the shared constants and the WGSL files into one module, validates it, and lists its bindings.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this runs only on a desktop")]

use std::fmt::Write;
use std::path::Path;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

const FILES: [&str; 33] = [
    "data",
    "fixed",
    "rays",
    "grid",
    "prism",
    "slots",
    "spot",
    "shadow",
    "bake",
    "bounce",
    "corners",
    "teams",
    "light",
    "probe",
    "cast/window",
    "cast/surface",
    "cast/among",
    "cast/edge",
    "cast",
    "bin",
    "interleave",
    "knot",
    "ramp",
    "colour",
    "relief",
    "paint",
    "decal",
    "shade",
    "billboard",
    "blocks",
    "composite",
    "overlay",
    "present",
];

macro_rules! shared {
    ($($(#[$doc:meta])+ $name:ident: $type:ident = $value:expr;)*) => {
        $(const $name: $type = $value;)*
        fn constants() -> String {
            [$(format!("const {}: {} = {};\n", stringify!($name), stringify!($type), $name)),*].concat()
        }
    };
}

macro_rules! span {
    ($($(#[$doc:meta])+ $field:ident,)*) => {
        const SPAN: &str = concat!("\nstruct Span {\n", $("    ", stringify!($field), ": i32,\n",)* "}\n");
    };
}

include!("src/constants.rs");
include!("src/span.rs");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut wgsl = constants() + SPAN;
    for file in FILES.map(|name| format!("{name}.wgsl")) {
        println!("cargo::rerun-if-changed={file}");
        write!(wgsl, "\n// {file}\n{}", std::fs::read_to_string(&file)?)?;
    }
    let out = std::env::var("OUT_DIR")?;
    let joined = Path::new(&out).join("embercast.wgsl");
    std::fs::write(&joined, &wgsl)?;

    let shown = joined.to_string_lossy();
    let refuse = |report: String| {
        eprintln!("{report}");
        "the shaders are not valid"
    };
    let module = naga::front::wgsl::parse_str(&wgsl)
        .map_err(|error| refuse(error.emit_to_string_with_path(&wgsl, shown.as_ref())))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map_err(|error| refuse(error.emit_to_string_with_path(&wgsl, &shown)))?;
    std::fs::write(Path::new(&out).join("bindings.rs"), bindings(&module, &info)?)?;
    Ok(())
}

/// Rust that says which resources each entry point uses, so that no list of them is kept by hand.
fn bindings(module: &naga::Module, info: &ModuleInfo) -> Result<String, std::fmt::Error> {
    let mut rust =
        String::from("/// Each entry point, with the name and binding of each resource that it uses.\n");
    rust += "pub const BINDINGS: &[(&str, &[(&str, u32)])] = &[\n";
    for (index, entry) in module.entry_points.iter().enumerate() {
        let used: Vec<(&str, u32)> = (module.global_variables.iter())
            .filter(|(handle, _)| !info.get_entry_point(index)[*handle].is_empty())
            .filter_map(|(_, global)| Some((global.name.as_deref()?, global.binding.as_ref()?.binding)))
            .collect();
        writeln!(rust, "    ({:?}, &{used:?}),", entry.name)?;
    }
    Ok(rust + "];\n")
}
