//! The studio and `embercast export`, and what their tests share.

mod editing;
// These look for an export's files where Linux has them.
#[cfg(target_os = "linux")]
mod exporting;
mod packaging;
mod user;
mod web;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::kit::{Machine, said};

const PROGRAM: &str = env!("CARGO_BIN_EXE_embercast");

impl Machine {
    /// It has a new project called `game`, and some `moves.input`.
    fn with_game() -> Self {
        let machine = Self::new();
        machine.run("new game");
        machine.write("moves.input", "40 forward\n9 turn 5\n");
        machine
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// Installs the program in `folder`, with nothing beside it.
    fn install_program(&self, folder: &str) -> PathBuf {
        let program = self.path(folder).join(Path::new(PROGRAM).file_name().unwrap());
        fs::create_dir_all(self.path(folder)).unwrap();
        fs::copy(PROGRAM, &program).unwrap();
        program
    }

    /// The standard output of another executable's command, which must succeed.
    #[track_caller]
    fn run_program(&self, program: impl AsRef<Path>, line: &str) -> String {
        let (usual, mut command) = (self.command(line), Command::new(self.path(program)));
        command.args(usual.get_args()).current_dir(self.path("")).env("HOME", self.path("home"));
        command.env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
        // A child of another test, started while this program was copied, holds it open for a moment.
        let done = loop {
            match command.output() {
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => std::thread::yield_now(),
                done => break done.unwrap(),
            }
        };
        assert!(done.status.success(), "`{line}` failed:\n{}", said(&done));
        String::from_utf8(done.stdout).unwrap()
    }

    /// The state after `moves.input`.
    #[track_caller]
    fn played(&self, program: impl AsRef<Path>, game_and_flags: &str) -> Value {
        let line = format!("sim {game_and_flags} --input moves.input --json");
        serde_json::from_str(&self.run_program(program, &line)).unwrap()
    }
}
