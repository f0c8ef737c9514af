//! The project's chores, run as `cargo xtask`.

mod build;
mod dist;
mod manual;
mod mods;
mod platforms;
mod sandboxed;
mod setup;
mod shell;
mod web;
mod wine;
mod zig;

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail, ensure};
use build::Build;
use dist::build_package;
use setup::Purpose;
use shell::{Profile, cargo, run, tool};

/// The walk that is played where there is no display.
const WALK: &str = "assets/game/walk.input";
/// The tests of GL use this driver. NVIDIA's would come before it, and gives wgpu a version with no compute shaders.
const MESA_EGL: &str = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";

const USAGE: &str = "\
Usage: cargo xtask CHORE

  play [ARGUMENTS]  Install what is missing, build what playing needs, and play. The arguments are those of
                    `embercast play`. With no display, play a recorded walk off screen
  build             Build the release programs, with the stock mods' libraries in mods/ and the web runtime in web/
                    beside them
  web               Build the web runtime into target/release/web, and serve the demo with it
  web --no-serve    Only build it
  test              Install what is missing, then run the formatters, the linters and every test
  test --platforms [PART]... [--profile PROFILE]
                    Install what is missing, and test on stand-ins for other platforms. The parts are wayland,
                    drivers, devices, windows, arm, macos and web. The profile is `cross`, which builds fastest
  check --target TARGET
                    Type-check and lint for another platform, which needs no compiler for it
  dist [--target TARGET] [--profile PROFILE]
                    Build a release, and pack it into target/dist: the programs, the mods, the web runtime, the header
                    and the licences
  manual            Build the manual as a site that can be searched, into target/manual
  art [NAME]...     Paint the stock art and the demo's into assets/, or only the pictures of these names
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
        ["build"] => {
            let folder = build_package(Build::here(root, Profile::Release), "embercast")?;
            if setup::has_target(web::TARGET)? {
                sandboxed::build(root, &folder)?;
                web::build(root, &folder)?;
            } else {
                eprintln!("Nothing is built as WebAssembly: that needs `rustup target add {}`.", web::TARGET);
            }
            println!("{}", folder.join(format!("embercast{EXE_SUFFIX}")).display());
        }
        ["web"] => web::serve_demo(root)?,
        ["web", "--no-serve"] => println!("{}", web::build_for_release(root)?.display()),
        ["test"] => test(root)?,
        ["test", ..] if words.contains(&"--platforms") => {
            let mut rest: Vec<&str> =
                words[1..].iter().copied().filter(|word| *word != "--platforms").collect();
            let profile = take(&mut rest, "--profile")?.map_or(Ok(Profile::Cross), Profile::named)?;
            platforms::test(root, &rest, profile)?;
        }
        ["check", ..] => {
            let mut rest = words[1..].to_vec();
            let target = take(&mut rest, "--target")?.filter(|_| rest.is_empty());
            platforms::check(root, target.context("`check` takes `--target TARGET`, and nothing else")?)?;
        }
        ["dist", ..] => {
            let mut rest = words[1..].to_vec();
            let target = take(&mut rest, "--target")?.map_or_else(shell::host, |target| Ok(target.into()))?;
            let profile = take(&mut rest, "--profile")?.map_or(Ok(Profile::Release), Profile::named)?;
            ensure!(rest.is_empty(), "`dist` does not take `{}`\n\n{USAGE}", rest.join(" "));
            println!("{}", dist::make(root, &target, profile)?.display());
        }
        ["art", ..] | ["sound"] => run(tool(root, "generators")?.args(arguments))?,
        ["manual"] => println!("{}", manual::build(root)?.display()),
        ["header"] => run(&mut tool(root, "header")?)?,
        _ => bail!("`{}` is no chore\n\n{USAGE}", words.join(" ")),
    }
    Ok(())
}

/// Takes `FLAG VALUE` or `FLAG=VALUE` out of the words, and gives the value.
fn take<'a>(words: &mut Vec<&'a str>, flag: &str) -> Result<Option<&'a str>> {
    let Some(place) = words.iter().position(|word| word.split('=').next() == Some(flag)) else {
        return Ok(None);
    };
    if let Some((_, value)) = words.remove(place).split_once('=') {
        return Ok(Some(value));
    }
    ensure!(place < words.len(), "`{flag}` needs a value");
    Ok(Some(words.remove(place)))
}

fn play(root: &Path, arguments: &[OsString]) -> Result<()> {
    setup::prepare(Purpose::Play)?;
    let binary = build_package(Build::here(root, Profile::Play), "embercast-player")?
        .join(format!("embercast-demo{EXE_SUFFIX}"));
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
    let targets = ["--workspace", "--all-targets", "--test=platforms"];
    run(cargo(root)?.args(["clippy", "--locked"]).args(targets).args(["--", "--deny=warnings"]))?;
    run(&mut web::npm(root, "check")?)?;
    mods::build(Build::here(root, Profile::Dev))?;
    let mut tests = cargo(root)?;
    if Path::new(MESA_EGL).exists() {
        tests.env("__EGL_VENDOR_LIBRARY_FILENAMES", MESA_EGL);
    }
    run(tests.args(["test", "--locked", "--workspace", "--no-fail-fast"]))
}
