//! One way to build the workspace: for which machine, and with which profile.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{self, Profile};
use crate::{setup, wine, zig};

pub(crate) const WINDOWS: &str = "x86_64-pc-windows-gnu";
pub(crate) const ARM_LINUX: &str = "aarch64-unknown-linux-gnu";
pub(crate) const MACOS: &str = "aarch64-apple-darwin";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Build<'a> {
    pub(crate) root: &'a Path,
    pub(crate) profile: Profile,
    /// None for a plain build, which is for this machine alone.
    target: Option<&'a str>,
    /// Whether zig compiles the C and links, as it can against an older glibc than this machine's.
    with_zig: bool,
}

impl<'a> Build<'a> {
    pub(crate) fn here(root: &'a Path, profile: Profile) -> Self {
        Self { root, profile, target: None, with_zig: false }
    }

    /// A build for other people's machines. It installs what that needs.
    pub(crate) fn to_ship(root: &'a Path, target: &'a str, profile: Profile) -> Result<Self> {
        let with_zig = target.ends_with("-linux-gnu") && cfg!(unix);
        setup::prepare_target(target)?;
        if with_zig {
            zig::install(root)?;
        }
        Ok(Self { root, profile, target: Some(target), with_zig })
    }

    pub(crate) fn target(&self) -> Result<String> {
        self.target.map_or_else(shell::host, |target| Ok(target.into()))
    }

    /// `cargo build` or `cargo test`.
    pub(crate) fn cargo(&self, action: &str) -> Result<Command> {
        let mut cargo = if self.with_zig { zig::cargo(self.root)? } else { shell::cargo(self.root)? };
        cargo.arg(if self.with_zig && action == "build" { "zigbuild" } else { action });
        cargo.args(["--locked", self.profile.flag()]);
        if let Some(target) = self.target {
            let glibc = if self.with_zig { format!(".{}", zig::GLIBC) } else { String::new() };
            cargo.arg(format!("--target={target}{glibc}"));
        }
        Ok(cargo)
    }

    /// Where its programs are.
    pub(crate) fn folder(&self) -> Result<PathBuf> {
        Ok(shell::target(self.root)?.join(self.target.unwrap_or_default()).join(self.profile.folder()))
    }

    /// A program's file name.
    pub(crate) fn program(&self, name: &str) -> Result<String> {
        Ok(if self.target()?.contains("windows") { format!("{name}.exe") } else { name.into() })
    }

    /// A shared library's file name.
    pub(crate) fn library(&self, name: &str) -> Result<String> {
        Ok(match self.target()? {
            target if target.contains("windows") => format!("{name}.dll"),
            target if target.contains("apple") => format!("lib{name}.dylib"),
            _ => format!("lib{name}.so"),
        })
    }

    /// The C compiler, and whether it takes Microsoft's flags.
    pub(crate) fn c_compiler(&self) -> Result<(Command, bool)> {
        let target = self.target()?;
        if self.with_zig {
            return Ok((zig::c_compiler(self.root, &target)?, false));
        }
        let compiler = cc::Build::new()
            .cargo_metadata(false)
            .host(&shell::host()?)
            .target(&target)
            .static_crt(target.ends_with("-msvc"))
            .opt_level(2)
            .debug(false)
            .try_get_compiler()
            .with_context(|| format!("finding a C compiler for {target}"))?;
        Ok((compiler.to_command(), compiler.is_like_msvc()))
    }

    /// The words that go before one of its programs to run it here. It installs what that needs.
    pub(crate) fn runner(&self) -> Result<Vec<String>> {
        match self.target {
            Some(target) if target == shell::host()? || !cfg!(target_os = "linux") => Ok(Vec::new()),
            Some(target) if target.starts_with("x86_64-pc-windows") => {
                let prefix = wine::prepare(self.root)?;
                let prefix = format!("WINEPREFIX={}", prefix.display());
                Ok(["env", &prefix, "WINEDEBUG=-all", "wine"].map(String::from).into())
            }
            Some(ARM_LINUX) => {
                setup::install(&["qemu-user", "libc6-arm64-cross", "libgcc-s1-arm64-cross"])?;
                Ok(["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"].map(String::from).into())
            }
            _ => Ok(Vec::new()),
        }
    }
}
