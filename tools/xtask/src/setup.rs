//! Finds what a fresh machine lacks. On Debian and Ubuntu it installs that; elsewhere it names it.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{output_of, run};

/// The C compiler and linker for Windows.
pub(crate) const MINGW: &str = "gcc-mingw-w64-x86-64-win32";

/// Testing needs all that playing does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Play,
    Test,
}

/// How to tell, without a package manager, that something is there.
#[derive(Clone, Copy, Debug)]
enum Sign {
    Program(&'static str),
    Library(&'static str),
    File(&'static str),
}

/// What Linux needs: for what, its Debian package, and the sign of it.
const NEEDS: [(Purpose, &str, Sign); 20] = [
    (Purpose::Play, "gcc", Sign::Program("cc")),
    (Purpose::Play, "libvulkan1", Sign::Library("libvulkan.so.1")),
    (Purpose::Play, "mesa-vulkan-drivers", Sign::Library("libvulkan_lvp.so")),
    (Purpose::Play, "libx11-xcb1", Sign::Library("libX11-xcb.so.1")),
    (Purpose::Play, "libxcursor1", Sign::Library("libXcursor.so.1")),
    (Purpose::Play, "libxi6", Sign::Library("libXi.so.6")),
    (Purpose::Play, "libxkbcommon-x11-0", Sign::Library("libxkbcommon-x11.so.0")),
    (Purpose::Test, "g++", Sign::Program("c++")),
    (Purpose::Test, "clang", Sign::Program("clang")),
    (Purpose::Test, "lld", Sign::Program("wasm-ld")),
    (Purpose::Test, "wasi-libc", Sign::File("/usr/lib/wasm32-wasi/libc.a")),
    (Purpose::Test, "libclang-rt-dev-wasm32", Sign::File("/usr/lib/wasm32-wasi/libc.a")),
    (Purpose::Test, "libc++-dev-wasm32", Sign::File("/usr/lib/wasm32-wasi/libc++.a")),
    (Purpose::Test, "libegl1", Sign::Library("libEGL.so.1")),
    (Purpose::Test, "libegl-mesa0", Sign::Library("libEGL_mesa.so.0")),
    (Purpose::Test, "libgl1-mesa-dri", Sign::Library("libEGL_mesa.so.0")),
    (Purpose::Test, "fonts-noto-core", Sign::File("/usr/share/fonts/truetype/noto/NotoSerif-Regular.ttf")),
    (Purpose::Test, "xvfb", Sign::Program("Xvfb")),
    (Purpose::Test, "xdotool", Sign::Program("xdotool")),
    (Purpose::Test, "x11-xkb-utils", Sign::Program("setxkbmap")),
];

pub(crate) fn prepare(purpose: Purpose) -> Result<()> {
    if purpose == Purpose::Test {
        for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
            if output_of("cargo", &[command, "--version"]).is_none() {
                run(Command::new("rustup").args(["component", "add", component]))
                    .with_context(|| format!("the tests need {component}"))?;
            }
        }
    }
    let needs = NEEDS.iter().filter(|(needed_for, ..)| *needed_for <= purpose);
    if has_apt() {
        match install(&needs.map(|(_, package, _)| *package).collect::<Vec<&str>>()) {
            // The CPU renderer needs no driver, so the game may well run as things are.
            Err(error) if purpose == Purpose::Play => eprintln!("{error:#}\nTrying to play without them."),
            installed => installed?,
        }
    } else if cfg!(target_os = "linux") {
        let libraries = ["ldconfig", "/sbin/ldconfig"]
            .iter()
            .find_map(|program| output_of(program, &["-p"]))
            .unwrap_or_default();
        for (_, package, sign) in needs {
            match sign {
                Sign::Program(name) if on_path(name) => {}
                Sign::Library(name) if libraries.contains(name) => {}
                Sign::File(name) if Path::new(name).exists() => {}
                Sign::Program(name) | Sign::Library(name) | Sign::File(name) => {
                    eprintln!(
                        "`{name}` was not found. Install the package that has it; Debian calls that {package}."
                    );
                }
            }
        }
    } else if purpose == Purpose::Test {
        eprintln!(
            "The tests need a C and a C++ compiler, Vulkan and GL drivers, and for the window Xvfb and xdotool."
        );
    }
    Ok(())
}

/// Installs what builds for a target.
pub(crate) fn prepare_target(target: &str) -> Result<()> {
    add_target(target)?;
    if target.ends_with("windows-gnu") && cfg!(unix) { install(&[MINGW]) } else { Ok(()) }
}

/// The compiler of C to WebAssembly: the one that `WASM_CC` names, or else `clang`, which is installed if it is missing.
pub(crate) fn clang() -> Result<OsString> {
    if let Some(named) = std::env::var_os("WASM_CC") {
        return Ok(named);
    }
    if output_of("clang", &["--version"]).is_none() {
        install(&["clang", "lld"])?;
    }
    Ok("clang".into())
}

/// Whether a target's standard library is installed.
pub(crate) fn has_target(target: &str) -> Result<bool> {
    let folder = output_of("rustc", &["--print", "target-libdir", "--target", target])
        .with_context(|| format!("`{target}` is no target; `rustc --print target-list` lists them"))?;
    Ok(Path::new(folder.trim()).is_dir())
}

/// Installs a target's standard library.
pub(crate) fn add_target(target: &str) -> Result<()> {
    if has_target(target)? {
        return Ok(());
    }
    run(Command::new("rustup").args(["target", "add", target]))
        .with_context(|| format!("Rust's standard library for {target} is not installed"))
}

fn has_apt() -> bool {
    on_path("apt-get") && on_path("dpkg-query")
}

fn on_path(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| Path::new(&folder).join(program).is_file())
}

fn installed(package: &str) -> bool {
    let status = output_of("dpkg-query", &["--show", "--showformat=${db:Status-Status}\n", package]);
    status.is_some_and(|status| status.lines().any(|line| line == "installed"))
}

/// Installs those of Debian's packages that are missing. Another system is only told their names.
pub(crate) fn install(wanted: &[&str]) -> Result<()> {
    if !has_apt() {
        eprintln!("This needs what Debian calls: {}", wanted.join(" "));
        return Ok(());
    }
    let packages: Vec<&str> = wanted.iter().copied().filter(|package| !installed(package)).collect();
    if packages.is_empty() {
        return Ok(());
    }
    let is_root = output_of("id", &["-u"]).is_some_and(|id| id.trim() == "0");
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]);
        command
    };
    // One broken source fails an update, though the lists that matter may be fresh. The install will tell.
    if let Err(error) = run(apt().arg("update")) {
        eprintln!("{error:#}");
    }
    // On a desktop, a sound server that the tests want could otherwise push out the one that is in use.
    run(apt().args(["install", "--yes", "--no-install-recommends", "--no-remove"]).args(&packages))
        .with_context(|| {
            format!("these packages are missing, and couldn't be installed: {}", packages.join(" "))
        })
}
