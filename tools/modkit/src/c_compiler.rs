//! The command lines of a target's C and C++ compilers.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt, io};

use embercast_packs::TARGET;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    C,
    Cpp,
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if *self == Self::C { "C" } else { "C++" })
    }
}

pub(crate) struct Compiler<'a> {
    tool: cc::Tool,
    dialect: Dialect,
    target: &'a str,
    scratch: &'a Path,
}

impl<'a> Compiler<'a> {
    pub(crate) fn find(dialect: Dialect, target: &'a str, scratch: &'a Path) -> Result<Self, cc::Error> {
        let tool = cc::Build::new()
            .cargo_metadata(false)
            .cargo_warnings(false)
            .emit_rerun_if_env_changed(false)
            .cpp(dialect == Dialect::Cpp)
            .host(TARGET)
            .target(target)
            .out_dir(scratch)
            .static_crt(target.ends_with("-msvc"))
            .opt_level(2)
            .debug(false)
            .warnings(true)
            .extra_warnings(true)
            .include("include")
            .try_get_compiler()?;
        Ok(Self { tool, dialect, target, scratch })
    }

    /// What to do if it is not installed.
    pub(crate) fn if_absent(&self) -> String {
        let variable = if self.dialect == Dialect::C { "CC" } else { "CXX" };
        format!("install a {} compiler for {}, or name one in {variable}", self.dialect, self.target)
    }

    fn command(&self) -> Command {
        let mut command = self.tool.to_command();
        command.stdout(io::stderr());
        if !self.tool.is_like_msvc() {
            command.arg("-fvisibility=hidden");
        }
        command
    }

    /// Makes an object file of one source file.
    pub(crate) fn compile(&self, source: &Path, object: &Path) -> Command {
        let mut command = self.command();
        command.arg(source);
        if self.tool.is_like_msvc() {
            command.arg("/c").arg(format!("/Fo{}", object.display()));
        } else {
            command.args(["-c", "-o"]).arg(object);
        }
        command
    }

    /// Makes a shared library of source and object files.
    pub(crate) fn link(&self, inputs: &[PathBuf], library: &Path) -> Command {
        let mut command = self.command();
        command.args(inputs);
        if self.tool.is_like_msvc() {
            command.arg("/LD").arg(format!("/Fo{}\\", self.scratch.display()));
            command.arg(format!("/Fe{}", library.display()));
            return command;
        }
        command.args(["-shared", "-o"]).arg(library);
        // Windows has no copy of MinGW's libraries for a mod to use.
        if self.dialect == Dialect::Cpp && self.target.contains("windows") {
            command.arg("-static");
        } else if self.target.contains("windows") {
            command.arg("-static-libgcc");
        }
        command
    }
}
