//! Finishes the web runtime, and serves a page. `cargo xtask web` runs it.

mod serving;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/page");
/// The engine's types, by which the page's scripts are checked.
const TYPES: &str = "embercast.d.ts";
/// From here on, wasm-bindgen's file lists the names that only its own script uses.
const OWN_TYPES: &str = "export type InitInput";
const STARTER: &str =
    "export default function start(code: { module_or_path: BufferSource }): Promise<unknown>;\n";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        ["finish", built, folder] => finish(Path::new(built), Path::new(folder)),
        ["serve", folder] => serving::serve(Path::new(folder)),
        _ => bail!("run this as `cargo xtask web`"),
    }
}

/// Fills `folder` with the engine that was `built`, the script that binds it, and the page.
fn finish(built: &Path, folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("clearing {}", folder.display()))?;
    }
    let mut bindings = Bindgen::new();
    bindings.input_path(built).out_name("embercast").web(true)?.typescript(true);
    bindings.remove_name_section(true).remove_producers_section(true).generate(folder)?;

    let types = fs::read_to_string(folder.join(TYPES))?;
    let (types, _) = types.split_once(OWN_TYPES).context("wasm-bindgen's types have changed their form")?;
    fs::write(
        Path::new(PAGE).join(TYPES),
        format!("// `cargo xtask web` writes this file.\n{types}{STARTER}"),
    )?;
    for file in [TYPES, "embercast_bg.wasm.d.ts"] {
        fs::remove_file(folder.join(file))?;
    }
    for entry in fs::read_dir(PAGE)? {
        let entry = entry?;
        if entry.file_name() != TYPES {
            fs::copy(entry.path(), folder.join(entry.file_name()))?;
        }
    }
    Ok(fs::write(folder.join("version.txt"), env!("CARGO_PKG_VERSION"))?)
}
