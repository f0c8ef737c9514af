//! Builds for other platforms, and runs `tests/platforms` against what stands in for each on Linux.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::build::{ARM_LINUX, Build, MACOS, WINDOWS};
use crate::setup::{self, Purpose};
use crate::shell::{self, Profile, cargo, run};
use crate::{dist, web, wine};

/// Each but the last two is also a module of `tests/platforms`.
const PARTS: [&str; 7] = ["wayland", "drivers", "devices", "windows", "arm", "macos", "web"];
const SOUND_SERVER: [&str; 2] = ["pulseaudio", "pulseaudio-utils"];

/// Runs the parts that are named, or all. `profile` is for what is built for other platforms.
pub(crate) fn test(root: &Path, named: &[&str], profile: Profile) -> Result<()> {
    ensure!(cfg!(all(target_os = "linux", target_arch = "x86_64")), "these tests run on Linux, on x86-64");
    if let Some(unknown) = named.iter().find(|part| !PARTS.contains(part)) {
        bail!("`{unknown}` is no part of these tests; there are: {}", PARTS.join(", "));
    }
    setup::prepare(Purpose::Test)?;
    let mut failed = Vec::new();
    for part in PARTS.into_iter().filter(|part| named.is_empty() || named.contains(part)) {
        if let Err(error) = test_part(root, part, profile) {
            eprintln!("error: {error:#}");
            failed.push(part);
        }
    }
    ensure!(failed.is_empty(), "these parts failed: {}", failed.join(", "));
    Ok(())
}

fn test_part(root: &Path, part: &str, profile: Profile) -> Result<()> {
    let mut tests = cargo(root)?;
    tests.args(["test", "--locked", "--workspace", "--test=platforms", "--", &format!("{part}::")]);
    match part {
        "wayland" => setup::install(&["weston"])?,
        "drivers" => setup::install(&["chromium-common", "vulkan-validationlayers"])?,
        "devices" => setup::install(&[&SOUND_SERVER[..], &["xautomation"]].concat())?,
        "windows" => {
            setup::install(&SOUND_SERVER)?;
            tests.env("EMBERCAST_WINDOWS", dist::make(root, WINDOWS, profile)?);
            // They share the one prefix.
            tests.env("WINEPREFIX", wine::prepare(root)?).arg("--test-threads=1");
        }
        "arm" => arm(root, profile, &mut tests)?,
        "web" => return browser(root),
        _ => return check(root, MACOS),
    }
    run(&mut tests)
}

/// Builds the player and the renderer's tests together, so that they share their dependencies, and runs the painters'.
fn arm(root: &Path, profile: Profile, tests: &mut Command) -> Result<()> {
    const PACKAGES: [&str; 3] =
        ["--package=embercast-player", "--package=embercast-renderer", "--test=renderer"];
    let build = Build::to_ship(root, ARM_LINUX, profile)?;
    let runner = build.runner()?.join(" ");
    run(build.cargo("build")?.args(PACKAGES).arg("--bin=embercast-demo"))?;
    let mut painters = build.cargo("test")?;
    painters.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", &runner);
    run(painters.args(PACKAGES).args(["--", "each_painter"]))?;
    tests.env("EMBERCAST_ARM", build.folder()?.join("embercast-demo")).env("EMBERCAST_ARM_RUNNER", runner);
    Ok(())
}

/// Runs `web/tests`, which export games and play them in Chromium.
fn browser(root: &Path) -> Result<()> {
    setup::install(&["chromium"])?;
    let runtime = web::build_for_release(root)?;
    // With a test among what is built, the dependencies have the features that they were built with for the others.
    run(cargo(root)?.args(["build", "--locked", "--workspace", "--bin=embercast", "--test=platforms"]))?;
    let program = Build::here(root, Profile::Dev).folder()?.join("embercast");
    run(web::npm(root, "test")?.env("EMBERCAST", program).env("EMBERCAST_WEB", runtime))
}

/// Type-checks and lints the workspace for a target, or for a browser the part of it that runs there.
pub(crate) fn check(root: &Path, target: &str) -> Result<()> {
    setup::add_target(target)?;
    let mut clippy;
    if target == web::TARGET {
        clippy = web::cargo(root, "clippy")?;
    } else {
        clippy = cargo(root)?;
        clippy.args(["clippy", "--locked", "--workspace", &format!("--target={target}")]);
    }
    if target != shell::host()? {
        // Nothing is linked, so the dependencies' C need not be compiled, and no compiler for the target is needed.
        let variable = |tool: &str| format!("{tool}_{}", target.replace('-', "_"));
        clippy.env(variable("CC"), "true").env(variable("CXX"), "true");
        clippy.env(variable("AR"), root.join("tools/xtask/empty-archive")).env("SDKROOT", "/");
    }
    run(clippy.args(["--", "--deny=warnings"]))
}
