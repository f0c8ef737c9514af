//! Builds the stock mods as shared libraries, into `mods/` beside the binary.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::shell::{self, Profile, run};

/// The stock mods that are written in Rust. Each has a crate called `embercast-ID-library`.
pub(crate) const RUST_MODS: &[&str] = &["base", "motion", "combat"];

/// Lists the hash of each library that has the same code as is built into the programs. An export leaves those out.
const AS_BUILT_IN: &str = "built-in.hash";

/// Builds them all into the folder `mods` of a profile.
pub(crate) fn build(root: &Path, built_with: Profile) -> Result<()> {
    let profile = built_with.folder(root)?;
    let folder = profile.join("mods");
    fs::create_dir_all(&folder).with_context(|| format!("creating {}", folder.display()))?;

    let mut cargo = shell::cargo(root)?;
    cargo.args(["build", "--locked", built_with.flag()]);
    run(cargo.args(RUST_MODS.iter().map(|id| format!("--package=embercast-{id}-library"))))?;
    compile_spring(root, &profile.join(library("spring")))?;

    let mut hashes = String::new();
    for name in names() {
        // A running game has the old file mapped, so it is replaced, and never written over.
        let built = profile.join(&name);
        let installed = folder.join(&name);
        let staged = installed.with_extension(format!("{}.new", std::process::id()));
        fs::copy(&built, &staged)
            .and_then(|_| fs::rename(&staged, &installed))
            .with_context(|| format!("copying {} to {}", built.display(), installed.display()))?;
        hashes += &format!("{:032x} {name}\n", xxhash_rust::xxh3::xxh3_128(&fs::read(&installed)?));
    }
    fs::write(folder.join(AS_BUILT_IN), hashes).with_context(|| format!("writing in {}", folder.display()))
}

/// The file name of each one's library.
pub(crate) fn names() -> impl Iterator<Item = String> {
    RUST_MODS.iter().chain(&["spring"]).map(|id| library(id))
}

fn library(id: &str) -> String {
    format!("{DLL_PREFIX}{id}{DLL_SUFFIX}")
}

fn compile_spring(root: &Path, output: &Path) -> Result<()> {
    let host = shell::host()?;
    let compiler = cc::Build::new()
        .cargo_metadata(false)
        .host(&host)
        .target(&host)
        .opt_level(2)
        .debug(false)
        .include(root.join("gameplay-api/include"))
        .try_get_compiler()
        .context("finding a C compiler")?;
    let mut command = compiler.to_command();
    command.current_dir(output.parent().unwrap_or(root)).arg(root.join("mods/spring/spring.c"));
    if compiler.is_like_msvc() {
        command.args(["/LD", "/W4", "/WX"]).arg(format!("/Fe{}", output.display()));
    } else {
        command.args(["-shared", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o"]).arg(output);
    }
    run(&mut command)
}
