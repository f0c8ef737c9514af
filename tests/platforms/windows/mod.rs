//! The archive for Windows, under Wine.

mod files;
mod mods;
mod playing;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::from_xtask;
use crate::kit::{CHECKOUT, Machine};
use crate::running::{STEADY, output};
use crate::servers::with_own_sound;

const TARGET: &str = "x86_64-pc-windows-gnu";

/// A machine with the archive unpacked in `release`, and a user of Windows who has never run it.
struct Wine {
    machine: Machine,
    /// His folder.
    user: PathBuf,
}

impl Wine {
    fn new() -> Self {
        let machine = Machine::new();
        let mut archive = zip::ZipArchive::new(File::open(from_xtask("EMBERCAST_WINDOWS")).unwrap()).unwrap();
        archive
            .extract_unwrapped_root_dir(machine.path("release"), zip::read::root_dir_common_filter)
            .unwrap();
        let users = fs::read_dir(PathBuf::from(from_xtask("WINEPREFIX")).join("drive_c/users")).unwrap();
        let user = users.map(|entry| entry.unwrap().path()).find(|user| !user.ends_with("Public")).unwrap();
        let own = user.join("AppData/Roaming/embercast");
        _ = fs::remove_dir_all(&own);
        fs::create_dir_all(own.join("config")).unwrap();
        fs::write(own.join("config/settings.toml"), STEADY).unwrap();
        end_windows();
        Self { machine, user }
    }

    /// A Windows program and its arguments.
    fn program(&self, line: &str) -> Command {
        let mut command = with_own_sound(&self.machine, Command::new("wine"));
        command.args(line.split(' ')).current_dir(self.machine.path("")).stdin(Stdio::null());
        // Wine 8 lists an adapter for Direct3D 12, which wgpu can't open.
        command.env("WGPU_BACKEND", "vulkan").env("WINEDEBUG", "-all").env_remove("DISPLAY");
        command
    }

    fn embercast(&self, line: &str) -> Command {
        self.program(&format!("release/embercast.exe {line}"))
    }

    /// Exports on Linux, for Windows.
    fn export(&self, line: &str) {
        output(
            self.machine.command(&format!("export {line} --runtime")).arg(from_xtask("EMBERCAST_WINDOWS")),
        );
    }

    /// Compiles a file of this folder.
    fn compile(&self, source: &str, flags: &str) {
        let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
        compiler
            .current_dir(self.machine.path(""))
            .arg(format!("{CHECKOUT}/tests/platforms/windows/{source}"));
        output(compiler.arg(format!("-I{CHECKOUT}/gameplay-api/include")).args(flags.split(' ')));
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        end_windows();
    }
}

/// Ends what runs in the tests' prefix. Its desktop stays on the display that it was started with.
fn end_windows() {
    for flag in ["--kill", "--wait"] {
        _ = Command::new("wineserver").arg(flag).status();
    }
}
