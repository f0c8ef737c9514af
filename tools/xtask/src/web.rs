//! Builds the engine for browsers, and checks and tests the scripts of its page.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::build::Build;
use crate::setup;
use crate::shell::{self, Profile, run};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
/// WebAssembly's vectors, and as much stack as a desktop's first thread has, since scripts run on it.
const FLAGS: &str = "-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=8388608";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Cargo, to do something to the engine for browsers.
pub(crate) fn cargo(root: &Path, action: &str) -> Result<Command> {
    let mut cargo = shell::cargo(root)?;
    cargo.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", FLAGS).env_remove("RUSTFLAGS");
    cargo.args([action, "--locked", "--package=embercast-web", "--target", TARGET]);
    Ok(cargo)
}

/// Builds the web runtime into `web/` in the folder `programs`, where `export` looks for it, and gives that.
pub(crate) fn build(root: &Path, programs: &Path) -> Result<PathBuf> {
    setup::add_target(TARGET)?;
    // The `spring` mod is written in C, and is linked in.
    run(cargo(root, "build")?.arg("--profile=web").env("CC_wasm32_unknown_unknown", setup::clang()?))?;
    let built = shell::target(root)?.join(TARGET).join("web/embercast_web.wasm");
    let folder = programs.join("web");
    run(shell::tool(root, "site")?.arg("finish").arg(built).arg(&folder))?;
    Ok(folder)
}

/// The same, beside the release programs.
pub(crate) fn build_for_release(root: &Path) -> Result<PathBuf> {
    build(root, &Build::here(root, Profile::Release).folder()?)
}

/// Exports the demo, and serves it until the process is ended.
pub(crate) fn serve_demo(root: &Path) -> Result<()> {
    let runtime = build_for_release(root)?;
    let demo = shell::target(root)?.join("web-demo");
    let mut export = Build::here(root, Profile::Dev).cargo("run")?;
    run(export
        .args(["--", "export", "assets/game", "--web", "--runtime"])
        .arg(runtime)
        .arg("-o")
        .arg(&demo))?;
    fs::copy(root.join("assets/game/walkthrough.input"), demo.join("walkthrough.input"))?;
    run(shell::tool(root, "site")?.arg("serve").arg(demo))
}

/// Runs one of the scripts of `web/package.json`, once its tools are installed.
pub(crate) fn npm(root: &Path, script: &str) -> Result<Command> {
    if shell::output_of(NPM, &["--version"]).is_none() {
        setup::install(&["npm"])?;
    }
    let npm = || {
        let mut npm = Command::new(NPM);
        npm.current_dir(root.join("web"));
        npm
    };
    run(npm().args(["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]))?;
    let mut command = npm();
    command.args(["run", script]);
    Ok(command)
}
