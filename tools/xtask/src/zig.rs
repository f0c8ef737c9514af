//! Zig's C compiler and linker, which can build for any Linux against an older glibc than this machine's.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::setup;
use crate::shell::{self, run};

/// That of Debian 10 and RHEL 8.
pub(crate) const GLIBC: &str = "2.28";
/// Their makers publish both on PyPI.
const PACKAGES: [&str; 2] = ["ziglang==0.17.1", "cargo-zigbuild==0.24.1"];

fn programs(root: &Path) -> Result<PathBuf> {
    Ok(shell::target(root)?.join("zig/bin"))
}

/// Puts them in `target/zig`, unless they are there.
pub(crate) fn install(root: &Path) -> Result<()> {
    let programs = programs(root)?;
    if !programs.join("cargo-zigbuild").is_file() {
        setup::install(&["python3-venv"])?;
        run(Command::new("python3").args(["-m", "venv"]).arg(shell::target(root)?.join("zig")))
            .context("a build for Linux needs Python, to install zig with")?;
    }
    run(Command::new(programs.join("python3")).args(["-m", "pip", "install", "--quiet"]).args(PACKAGES))
}

/// Stands in for `cargo`, where `zigbuild` stands in for `build`.
pub(crate) fn cargo(root: &Path) -> Result<Command> {
    let programs = programs(root)?;
    let mut cargo = shell::as_cargo(root, &programs.join("cargo-zigbuild"))?;
    let usual = env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&usual)))?);
    Ok(cargo)
}

pub(crate) fn c_compiler(root: &Path, target: &str) -> Result<Command> {
    let mut compiler = Command::new(programs(root)?.join("python3"));
    let target = format!("{}.{GLIBC}", target.replace("-unknown", ""));
    compiler.args(["-m", "ziglang", "cc", "-target", &target, "-O2", "-fPIC", "-s"]);
    Ok(compiler)
}
