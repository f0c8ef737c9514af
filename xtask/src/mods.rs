//! Builds the stock mods as shared libraries, into `mods/` beside the binary.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The stock mods that are written in Rust. Each has a crate called `embercast-ID-library`.
const RUST_MODS: &[&str] = &["base", "motion", "combat"];

/// Builds them all into `target/debug/mods` or `target/release/mods`.
pub(crate) fn build(root: &Path, release: bool) -> Result<()> {
    let target =
        env::var_os("CARGO_TARGET_DIR").map_or_else(|| Ok(root.join("target")), std::path::absolute)?;
    let profile = target.join(if release { "release" } else { "debug" });
    let folder = profile.join("mods");
    fs::create_dir_all(&folder).with_context(|| format!("creating {}", folder.display()))?;

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .current_dir(root)
        .arg("build")
        .arg("--target-dir")
        .arg(&target)
        .args(release.then_some("--release"));
    run(cargo.args(RUST_MODS.iter().map(|id| format!("--package=embercast-{id}-library"))))?;
    compile_spring(root, &library(&profile, "spring"))?;

    for id in RUST_MODS.iter().chain(&["spring"]) {
        // A running game has the old file mapped, so it is replaced, and never written over.
        let (built, installed) = (library(&profile, id), library(&folder, id));
        let staged = installed.with_extension(format!("{}.new", std::process::id()));
        fs::copy(&built, &staged)
            .and_then(|_| fs::rename(&staged, &installed))
            .with_context(|| format!("copying {} to {}", built.display(), installed.display()))?;
    }
    Ok(())
}

fn library(folder: &Path, id: &str) -> PathBuf {
    folder.join(format!("{DLL_PREFIX}{id}{DLL_SUFFIX}"))
}

fn compile_spring(root: &Path, output: &Path) -> Result<()> {
    let host = Command::new("rustc").args(["--print", "host-tuple"]).output().context("running rustc")?;
    let host = String::from_utf8(host.stdout)?;
    let compiler = cc::Build::new()
        .cargo_metadata(false)
        .host(host.trim())
        .target(host.trim())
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

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("running {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
