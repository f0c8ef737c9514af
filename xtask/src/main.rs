//! The project's chores, run as `cargo xtask`.

mod art;
mod dist;
mod header;
mod mods;
mod setup;
mod shell;
mod sound;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::Parser;
use setup::Purpose;
use shell::{cargo, run};

/// The walk that is played where there is no display.
const WALK: &str = "assets/game/walk.input";

/// Embercast's chores.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Build the release binary, with the stock mods' libraries in mods/ beside it
    Build,
    /// Install what is missing, build, and play. With no display, play a recorded walk off screen
    Play {
        /// What to pass to `embercast play`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Install what is missing, then run rustfmt, clippy and every test
    Test,
    /// Build a release, and pack it into target/dist: the binary, the mods, the header and the licences
    Dist,
    /// Paint the stock art into assets/
    Art,
    /// Synthesise the stock sounds and music into assets/sounds
    Sound,
    /// Write gameplay-api/include/embercast.h from the Rust source
    Header,
}

fn main() -> ExitCode {
    let done = chore(Chore::parse());
    done.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn chore(chore: Chore) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is not in a workspace")?;
    match chore {
        Chore::Build => build(root).map(|binary| println!("{}", binary.display())),
        Chore::Play { arguments } => play(root, &arguments),
        Chore::Test => test(root),
        Chore::Dist => dist::make(root).map(|archive| println!("{}", archive.display())),
        Chore::Art => art::run(root),
        Chore::Sound => sound::run(root),
        Chore::Header => header::write(root),
    }
}

fn build(root: &Path) -> Result<PathBuf> {
    run(cargo(root)?.args(["build", "--release", "--locked", "--package=embercast"]))?;
    mods::build(root, true)?;
    Ok(shell::target(root)?.join("release").join(format!("embercast{}", std::env::consts::EXE_SUFFIX)))
}

fn play(root: &Path, arguments: &[OsString]) -> Result<()> {
    setup::prepare(Purpose::Play)?;
    let binary = build(root)?;
    if has_display() {
        return run(Command::new(binary).arg("play").args(arguments));
    }
    let sheet = shell::target(root)?.join("walk.png");
    eprintln!("There is no display, so a recorded walk through the demo is played off screen, through wgpu.");
    run(Command::new(binary).args(["parity", "--input"]).arg(root.join(WALK)).arg("--sheet").arg(&sheet))?;
    println!("Its frames are in {}", sheet.display());
    Ok(())
}

fn has_display() -> bool {
    let set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || set("DISPLAY") || set("WAYLAND_DISPLAY")
}

fn test(root: &Path) -> Result<()> {
    setup::prepare(Purpose::Test)?;
    run(cargo(root)?.args(["fmt", "--all", "--check"]))?;
    run(cargo(root)?.args(["clippy", "--locked", "--workspace", "--all-targets", "--", "--deny=warnings"]))?;
    mods::build(root, false)?;
    run(cargo(root)?.args(["test", "--locked", "--workspace", "--no-fail-fast"]))
}
