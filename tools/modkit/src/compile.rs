//! Builds a mod's library, with Cargo or with the C and C++ compilers.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use embercast_disk::Scratch;
use embercast_files::write_file;
use embercast_loader::Platform;
use embercast_packs::{
    CPP_ENDINGS, Fingerprint, Home, Language, ModFolder, SANDBOX_TARGET, TARGET, cannot_be, check_inside,
};
use embercast_world::{Problem, Problems};
use serde_json::Value;

use crate::c_compiler::{Compiler, Dialect};
use crate::freshness;
use crate::wasm::{self, Clang};

/// Compiles a mod for a target, or for this machine, and gives the library. `home` then trusts a native one.
///
/// All that the compiler says goes to standard error. A failure leaves the earlier library as it was.
pub fn build(written: &ModFolder, target: Option<&str>, home: &Home) -> Result<PathBuf, Problems> {
    let is_sandboxed = target.is_some_and(|name| wasm::NAMES.contains(&name));
    let name = if is_sandboxed { SANDBOX_TARGET } else { target.unwrap_or(TARGET) };
    let platform = Platform::of_target(name);
    let is_part =
        |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c));
    if !is_sandboxed && (!name.contains('-') || !name.split('-').all(is_part) || name.starts_with("wasm")) {
        let why =
            format!("`{name}` is no target; one is named like `{TARGET}`, or is `wasm` for the sandbox");
        return Err(refusal(written, why).into());
    }
    let scratch = Scratch::temporary().map_err(cannot_be("written", &std::env::temp_dir()))?;
    // Taken first, so that an edit during the build counts as one after it.
    let source_hash = freshness::source_hash(written)?;
    let built = match written.language() {
        Some(Language::Rust) if is_sandboxed => run_cargo_for_sandbox(written)?,
        Some(Language::C) if is_sandboxed => run_clang(written, scratch.path())?,
        Some(Language::Rust) => {
            let flags = target.map(|target| format!("--target={target}"));
            run_cargo(written, "build", flags.as_slice(), platform)?
        }
        Some(Language::C) => run_cc(written, name, scratch.path())?,
        None => {
            let why = "there is nothing to build: this mod has no Cargo.toml, src/*.c or src/*.cpp";
            return Err(refusal(written, why.into()).into());
        }
    };
    let bytes = std::fs::read(&built).map_err(cannot_be("read", &built))?;
    if let Some(made) = Platform::of_library(&bytes).filter(|made| made.excludes(platform)) {
        let why =
            format!("the compiler made a library for {made}, and not for {name}; set CC to one that can");
        return Err(refusal(written, why).into());
    }
    let library = written.root.join(written.library_place(name));
    let folder = library.parent().unwrap_or(&written.root);
    if let Some(present) = library.ancestors().take(3).find(|path| path.symlink_metadata().is_ok()) {
        check_inside(&written.root, present)?;
    }
    std::fs::create_dir_all(folder).map_err(cannot_be("made", folder))?;
    // Trust comes first, since a game that is running opens the library as soon as it is there.
    if !is_sandboxed {
        home.trust(&[Fingerprint::of_future(&library, &bytes)?])?;
    }
    write_file(&library, &bytes, b"")?;
    freshness::stamp(&library, &bytes, &source_hash)?;
    Ok(library)
}

fn run_cargo_for_sandbox(written: &ModFolder) -> Result<PathBuf, Problem> {
    if let Some(why) = wasm::rust_lacks_target(&written.root) {
        return Err(refusal(written, why));
    }
    let mut flags = vec![format!("--target={}", wasm::RUST_TARGET), "--".into()];
    flags.extend(wasm::TABLE_FLAGS.map(|flag| format!("-Clink-arg={flag}")));
    run_cargo(written, "rustc", &flags, Platform::SANDBOX)
}

fn run_cargo(
    written: &ModFolder,
    verb: &str,
    flags: &[String],
    platform: Platform,
) -> Result<PathBuf, Problem> {
    let mut cargo = Command::new("cargo");
    cargo.args([verb, "--release", "--lib", "--message-format=json-render-diagnostics"]);
    // Players may not have Microsoft's C runtime.
    cargo.arg(r#"--config=target.'cfg(target_env = "msvc")'.rustflags = ["-Ctarget-feature=+crt-static"]"#);
    cargo.args(flags).stdout(Stdio::piped());
    let report = run(written, &mut cargo, "install Rust from https://rustup.rs")?;
    let messages = report.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let is_library = |message: &Value| {
        message["target"]["crate_types"].as_array().is_some_and(|types| types.contains(&"cdylib".into()))
    };
    let files = messages.filter(is_library).filter_map(|message| message["filenames"].as_array().cloned());
    let name = PathBuf::from(platform.library_name("any"));
    let mut paths = files.flatten().filter_map(|file| file.as_str().map(PathBuf::from));
    let missing = "Cargo built no shared library; Cargo.toml needs `crate-type = [\"cdylib\"]` under `[lib]`";
    paths.rfind(|path| path.extension() == name.extension()).ok_or_else(|| refusal(written, missing.into()))
}

/// Compiles each file in its own language, and links them as C++ if any is that.
fn run_cc(written: &ModFolder, target: &str, scratch: &Path) -> Result<PathBuf, Problem> {
    let (cpp_files, mut inputs) = cpp_and_c_files(written);
    let find = |dialect| {
        Compiler::find(dialect, target, scratch).map_err(|error| {
            refusal(written, format!("no {dialect} compiler is known for {target}: {error}"))
        })
    };
    let mut compiler = find(Dialect::C)?;
    if !cpp_files.is_empty() {
        for (number, file) in inputs.iter_mut().enumerate() {
            let object = scratch.join(format!("c-{number}.o"));
            run(written, &mut compiler.compile(file, &object), &compiler.if_absent())?;
            *file = object;
        }
        inputs.extend(cpp_files);
        compiler = find(Dialect::Cpp)?;
    }
    let output = scratch.join(Platform::of_target(target).library_name(&written.identity.id));
    run(written, &mut compiler.link(&inputs, &output), &compiler.if_absent())?;
    Ok(output)
}

/// The same, as WebAssembly.
fn run_clang(written: &ModFolder, scratch: &Path) -> Result<PathBuf, Problem> {
    let (mut inputs, c_files) = cpp_and_c_files(written);
    let dialect = if inputs.is_empty() { Dialect::C } else { Dialect::Cpp };
    let clang = Clang::find(dialect, scratch).map_err(|why| refusal(written, why))?;
    let run_with_hint = |mut command: Command| {
        run(written, &mut command, "install clang").map_err(|problem| match clang.hint() {
            Some(hint) => refusal(written, format!("{}. {hint}", problem.message())),
            None => problem,
        })
    };
    for (number, file) in c_files.iter().enumerate() {
        let object = scratch.join(format!("c-{number}.o"));
        run_with_hint(clang.compile_c(file, &object))?;
        inputs.push(object);
    }
    let output = scratch.join(Platform::SANDBOX.library_name(&written.identity.id));
    run_with_hint(clang.link(&inputs, &output))?;
    Ok(output)
}

fn cpp_and_c_files(written: &ModFolder) -> (Vec<PathBuf>, Vec<PathBuf>) {
    written.c_files().into_iter().partition(|file| {
        CPP_ENDINGS.iter().any(|known| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(known)))
    })
}

/// Runs a compiler in the folder, and gives its standard output if that is piped.
fn run(written: &ModFolder, command: &mut Command, if_absent: &str) -> Result<String, Problem> {
    let program = command.get_program().display().to_string();
    let running = command.current_dir(&written.root).stdin(Stdio::null()).spawn();
    match running.and_then(|child| child.wait_with_output()) {
        Ok(done) if done.status.success() => Ok(String::from_utf8_lossy(&done.stdout).into_owned()),
        Ok(done) => {
            Err(refusal(written, format!("`{program}` failed ({}); its messages are above", done.status)))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(refusal(written, format!("`{program}` is not on the PATH; {if_absent}")))
        }
        Err(error) => Err(refusal(written, format!("`{program}` can't be run: {error}"))),
    }
}

fn refusal(written: &ModFolder, why: String) -> Problem {
    Problem::in_file(&written.root, why)
}
