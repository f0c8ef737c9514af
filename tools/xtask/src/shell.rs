//! Runs other programs, and prints each command first.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

/// The folder that cargo builds into.
pub(crate) fn target(root: &Path) -> Result<PathBuf> {
    Ok(env::var_os("CARGO_TARGET_DIR").map_or_else(|| Ok(root.join("target")), std::path::absolute)?)
}

/// One of the workspace's profiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    Cross,
    Dev,
    Play,
    Release,
}

impl Profile {
    pub(crate) fn named(name: &str) -> Result<Self> {
        Ok(match name {
            "cross" => Self::Cross,
            "dev" => Self::Dev,
            "play" => Self::Play,
            "release" => Self::Release,
            _ => bail!("`{name}` is no profile; there are: cross, dev, play, release"),
        })
    }

    pub(crate) fn flag(self) -> &'static str {
        match self {
            Self::Cross => "--profile=cross",
            Self::Dev => "--profile=dev",
            Self::Play => "--profile=play",
            Self::Release => "--release",
        }
    }

    /// The name of the folder that its programs are in.
    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Cross => "cross",
            Self::Dev => "debug",
            Self::Play => "play",
            Self::Release => "release",
        }
    }
}

/// Builds and runs a package in `tools/`.
pub(crate) fn tool(root: &Path, name: &str) -> Result<Command> {
    let mut command = cargo(root)?;
    command.args(["run", "--locked", &format!("--package=embercast-{name}"), "--"]);
    Ok(command)
}

/// Cargo, at the top of the workspace.
pub(crate) fn cargo(root: &Path) -> Result<Command> {
    as_cargo(root, Path::new("cargo"))
}

/// A program that takes Cargo's place there.
pub(crate) fn as_cargo(root: &Path, program: &Path) -> Result<Command> {
    let mut cargo = Command::new(program);
    cargo.current_dir(root).env("CARGO_TARGET_DIR", target(root)?);
    // `cargo run` describes xtask in these. Build scripts that watch them would run again under a plain `cargo`.
    let own = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(own)) {
        cargo.env_remove(name);
    }
    Ok(cargo)
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let words: Vec<_> = [command.get_program()]
        .into_iter()
        .chain(command.get_args())
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let line = words.iter().map(|word| quoted(word)).collect::<Vec<String>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("`{}` can't be run", words[0]))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}

fn quoted(word: &str) -> String {
    // The quoting is cautious about `=`, which is in most of these commands and means nothing in an argument.
    let plain = word.replace('=', "");
    if shlex::try_quote(&plain).is_ok_and(|quoted| quoted == plain) {
        word.to_owned()
    } else {
        shlex::try_quote(word).unwrap_or_default().into()
    }
}

/// What a program prints, if it runs and succeeds.
pub(crate) fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output =
        Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The target that this machine builds for.
pub(crate) fn host() -> Result<String> {
    Ok(output_of("rustc", &["--print", "host-tuple"]).context("`rustc` can't be run")?.trim().to_owned())
}
