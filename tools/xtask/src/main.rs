//! The project's chores, run as `cargo xtask`.

mod mods;
mod sandboxed;
mod setup;
mod shell;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};
use setup::Purpose;
use shell::{Profile, cargo, run};

/// The walk that is played where there is no display.
const WALK: &str = "assets/game/walk.input";

const USAGE: &str = "\
Usage: cargo xtask CHORE

  play [ARGUMENTS]  Install what is missing, build what playing needs, and play. The arguments are those of
                    `embercast play`. With no display, play a recorded walk off screen
  build             Build the release programs, with the stock mods' libraries in mods/ beside them
  test              Install what is missing, then run rustfmt, clippy and every test
  dist              Build a release, and pack it into target/dist: the programs, the mods, the header and the licences
  art               Paint the stock art into assets/
  sound             Synthesise the stock sounds and music into assets/sounds
  header            Write gameplay-api/include/embercast.h from the Rust source";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let done = chore(&arguments);
    done.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn chore(arguments: &[OsString]) -> Result<()> {
    let root =
        Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("xtask is not in a workspace")?;
    let words: Vec<&str> = arguments.iter().map(|word| word.to_str().unwrap_or_default()).collect();
    match words[..] {
        [] | ["help", ..] | ["-h" | "--help"] | [_, "-h" | "--help"] => println!("{USAGE}"),
        ["play", "--", ..] => play(root, &arguments[2..])?,
        ["play", ..] => play(root, &arguments[1..])?,
        ["build"] => println!("{}", build(root)?.join(format!("embercast{EXE_SUFFIX}")).display()),
        ["test"] => test(root)?,
        ["dist"] => dist(root)?,
        [made @ ("art" | "sound")] => run(tool(root, "generators")?.arg(made))?,
        ["header"] => run(&mut tool(root, "header")?)?,
        _ => bail!("`{}` is no chore\n\n{USAGE}", words.join(" ")),
    }
    Ok(())
}

/// Builds and runs a package in `tools/`.
fn tool(root: &Path, name: &str) -> Result<Command> {
    let mut command = cargo(root)?;
    command.args(["run", "--locked", &format!("--package=embercast-{name}"), "--"]);
    Ok(command)
}

/// Builds a package's programs and the stock mods' libraries, and gives the folder that they are in.
fn build_package(root: &Path, package: &str, profile: Profile) -> Result<PathBuf> {
    run(cargo(root)?.args(["build", profile.flag(), "--locked", &format!("--package={package}")]))?;
    mods::build(root, profile)?;
    profile.folder(root)
}

fn build(root: &Path) -> Result<PathBuf> {
    let programs = build_package(root, "embercast", Profile::Release)?;
    sandboxed::build(root, &programs)?;
    Ok(programs)
}

fn dist(root: &Path) -> Result<()> {
    let release = build(root)?;
    let programs = ["embercast", "embercast-player"].map(|name| format!("{name}{EXE_SUFFIX}"));
    let libraries = mods::names().map(|name| format!("mods/{name}"));
    run(tool(root, "dist")?.arg(release).arg(shell::host()?).args(programs).args(libraries))
}

fn play(root: &Path, arguments: &[OsString]) -> Result<()> {
    setup::prepare(Purpose::Play)?;
    let binary =
        build_package(root, "embercast-player", Profile::Play)?.join(format!("embercast-demo{EXE_SUFFIX}"));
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
    mods::build(root, Profile::Dev)?;
    run(cargo(root)?.args(["test", "--locked", "--workspace", "--no-fail-fast"]))
}
