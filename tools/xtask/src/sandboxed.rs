//! Builds the stock mods as WebAssembly, into `mods/wasm32/` beside the binary, for `bench` to time.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::mods::RUST_MODS;
use crate::setup;
use crate::shell::{self, run};
use crate::web::TARGET;

/// The sandbox adds the host's functions to a mod's table of them.
const TABLE_FLAGS: [&str; 2] = ["--export-table", "--growable-table"];

/// Nothing else needs them, so if clang fails it only says what is missing.
pub(crate) fn build(root: &Path, programs: &Path) -> Result<()> {
    let folder = programs.join("mods/wasm32");
    fs::create_dir_all(&folder).with_context(|| format!("creating {}", folder.display()))?;
    for id in RUST_MODS {
        let mut cargo = shell::cargo(root)?;
        cargo.args(["rustc", "--locked", "--release", "--target", TARGET]);
        cargo.arg(format!("--package=embercast-{id}-library")).arg("--");
        run(cargo.args(TABLE_FLAGS.map(|flag| format!("-Clink-arg={flag}"))))?;
        let name = format!("{id}.wasm");
        let built = shell::target(root)?.join(TARGET).join("release").join(&name);
        fs::copy(&built, folder.join(name)).with_context(|| format!("copying {}", built.display()))?;
    }
    let mut clang = Command::new(setup::clang()?);
    clang.current_dir(root).args(["--target=wasm32", "-O2", "-nostdlib", "-Igameplay-api/include"]);
    clang.arg(format!("-Wl,--no-entry,--stack-first,--export=ec_mod_entry,{}", TABLE_FLAGS.join(",")));
    if let Err(error) = run(clang.args(["mods/spring/spring.c", "-o"]).arg(folder.join("spring.wasm"))) {
        eprintln!("{error:#}\n`spring` is not built as WebAssembly: that needs clang and lld.");
    }
    Ok(())
}
