//! The toolchains and the command lines that build a mod as WebAssembly.

use std::env;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::c_compiler::Dialect;

/// What `--target` may call the sandbox.
pub(crate) const NAMES: [&str; 3] = ["wasm", embercast_packs::SANDBOX_TARGET, RUST_TARGET];
pub(crate) const RUST_TARGET: &str = "wasm32-unknown-unknown";
/// The host adds its own functions to the mod's table of them.
pub(crate) const TABLE_FLAGS: [&str; 2] = ["--export-table", "--growable-table"];

/// The stack comes first, so that running out of it is a trap, and not a write over the mod's constants.
const LINKER_FLAGS: [&str; 7] = [
    "--no-entry",
    "--export=ec_mod_entry",
    "--export=__wasm_call_ctors",
    "--export-if-defined=malloc",
    "--stack-first",
    "-zstack-size=1048576",
    "--strip-debug",
];
/// The targets that have a C library, under its present name and its earlier one.
const WITH_LIBRARY: [&str; 2] = ["wasm32-wasip1", "wasm32-wasi"];
const BARE: &str = "wasm32";

/// Why Rust can't build WebAssembly for the mod in a folder, which may choose its own toolchain.
pub(crate) fn rust_lacks_target(folder: &Path) -> Option<String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let told =
        rustc.args(["--print=target-libdir", "--target", RUST_TARGET]).current_dir(folder).output().ok()?;
    let is_lacking =
        told.status.success() && !Path::new(String::from_utf8_lossy(&told.stdout).trim()).is_dir();
    is_lacking.then(|| {
        format!("Rust's target for WebAssembly is not installed; run `rustup target add {RUST_TARGET}`")
    })
}

/// Clang, for one dialect.
pub(crate) struct Clang {
    program: OsString,
    dialect: Dialect,
    target: &'static str,
}

impl Clang {
    /// With a C library for WebAssembly if one is installed, and else with none. An error says what to install.
    pub(crate) fn find(dialect: Dialect, scratch: &Path) -> Result<Self, String> {
        let (variable, usual, file) = match dialect {
            Dialect::C => ("WASM_CC", "clang", "probe.c"),
            Dialect::Cpp => ("WASM_CXX", "clang++", "probe.cpp"),
        };
        let program = env::var_os(variable).unwrap_or(usual.into());
        let name = program.display().to_string();
        let advice =
            format!("install clang and lld ({}), or name a clang in {variable}", how_to_install("clang lld"));
        let probe = scratch.join(file);
        std::fs::write(&probe, "int ec_mod_entry;\n")
            .map_err(|error| format!("{} can't be written: {error}", probe.display()))?;
        let mut said = String::new();
        for target in WITH_LIBRARY.into_iter().chain([BARE]) {
            let clang = Self { program: program.clone(), dialect, target };
            let mut link = clang.link(std::slice::from_ref(&probe), &scratch.join("probe.wasm"));
            match link.stdin(Stdio::null()).stdout(Stdio::null()).output() {
                Ok(done) if done.status.success() => return Ok(clang),
                Ok(done) => said = String::from_utf8_lossy(&done.stderr).trim().to_owned(),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Err(format!("`{name}` is not on the PATH; {advice}"));
                }
                Err(error) => return Err(format!("`{name}` can't be run: {error}")),
            }
        }
        Err(format!("`{name}` can't build WebAssembly; {advice}. It says:\n{said}"))
    }

    /// What may be why a mod does not build, if there is no standard library.
    pub(crate) fn hint(&self) -> Option<String> {
        let packages = match self.dialect {
            Dialect::C => "wasi-libc libclang-rt-dev-wasm32",
            Dialect::Cpp => "wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32",
        };
        let how =
            if cfg!(target_os = "linux") { how_to_install(packages) } else { "the WASI SDK has one".into() };
        (self.target == BARE).then(|| {
            format!(
                "No {} library for WebAssembly is installed. If the mod uses one, install it ({how})",
                self.dialect
            )
        })
    }

    fn command(&self, dialect: Dialect) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(format!("--target={}", self.target)).stdout(io::stderr());
        command.args(["-O2", "-Wall", "-Wextra", "-Iinclude", "-fvisibility=hidden", "-mbulk-memory"]);
        if dialect == Dialect::Cpp {
            command.arg("-fno-exceptions");
        }
        let variable = if dialect == Dialect::C { "CFLAGS" } else { "CXXFLAGS" };
        command.args(env::var(variable).unwrap_or_default().split_whitespace());
        command
    }

    /// Makes an object file of one file of C.
    pub(crate) fn compile_c(&self, source: &Path, object: &Path) -> Command {
        let mut command = self.command(Dialect::C);
        command.args(["-x", "c", "-c"]).arg(source).arg("-o").arg(object);
        command
    }

    /// Makes a module of source and object files.
    pub(crate) fn link(&self, inputs: &[PathBuf], module: &Path) -> Command {
        let mut command = self.command(self.dialect);
        command.args(inputs).arg(if self.target == BARE { "-nostdlib" } else { "-nostartfiles" });
        command.args(LINKER_FLAGS.iter().chain(&TABLE_FLAGS).map(|flag| format!("-Wl,{flag}")));
        command.arg("-o").arg(module);
        command
    }
}

/// The command that installs these packages of Debian's, or on another system all of LLVM.
fn how_to_install(packages: &str) -> String {
    match env::consts::OS {
        "windows" => "`winget install LLVM.LLVM`".into(),
        "macos" => "`brew install llvm lld`".into(),
        _ => format!("on Debian or Ubuntu, `sudo apt install {packages}`"),
    }
}
