//! Builds the stock mods as shared libraries, into `mods/` beside the binary.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::build::Build;
use crate::shell::run;

/// The stock mods that are written in Rust. Each has a crate called `embercast-ID-library`.
pub(crate) const RUST_MODS: &[&str] = &["base", "motion", "combat"];

/// Lists the hash of each library that has the same code as is built into the programs. An export leaves those out.
const AS_BUILT_IN: &str = "built-in.hash";

/// Builds them all into the folder `mods` of a build.
pub(crate) fn build(build: Build<'_>) -> Result<()> {
    let profile = build.folder()?;
    let folder = profile.join("mods");
    fs::create_dir_all(&folder).with_context(|| format!("creating {}", folder.display()))?;

    let mut cargo = build.cargo("build")?;
    run(cargo.args(RUST_MODS.iter().map(|id| format!("--package=embercast-{id}-library"))))?;
    compile_spring(build, &profile.join(build.library("spring")?))?;

    let mut hashes = String::new();
    for name in names(build)? {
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
pub(crate) fn names(build: Build<'_>) -> Result<Vec<String>> {
    RUST_MODS.iter().chain(&["spring"]).map(|id| build.library(id)).collect()
}

fn compile_spring(build: Build<'_>, output: &Path) -> Result<()> {
    let (mut command, is_like_msvc) = build.c_compiler()?;
    command.current_dir(output.parent().unwrap_or(build.root));
    command
        .arg("-I")
        .arg(build.root.join("gameplay-api/include"))
        .arg(build.root.join("mods/spring/spring.c"));
    if is_like_msvc {
        command.args(["/LD", "/W4", "/WX"]).arg(format!("/Fe{}", output.display()));
    } else {
        command.args(["-shared", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o"]).arg(output);
    }
    run(&mut command)
}
