//! What the tests share: a person's machine, with its own home, on which the program is run.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
pub(crate) const CORRIDOR: &str =
    "grid = '''\n########\n#......#\n########\n'''\nspawn.start.at = [1.5, 1.5]\n";

pub(crate) struct Machine(TempDir);

/// The words of a command line, in which `~` is a space.
fn words(line: &str) -> impl Iterator<Item = String> {
    line.split(' ').filter(|word| !word.is_empty()).map(|word| word.replace('~', " "))
}

pub(crate) fn library_name(id: &str) -> String {
    format!("{DLL_PREFIX}{id}{DLL_SUFFIX}")
}

/// The blocks of code on a page of the manual, each with its language.
pub(crate) fn blocks(page: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(format!("{CHECKOUT}/docs/{page}")).unwrap().replace("\r\n", "\n");
    let fenced = text.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    fenced.map(|(language, code)| (language.into(), format!("{code}\n"))).collect()
}

pub(crate) fn said(done: &Output) -> String {
    format!("{}{}", String::from_utf8_lossy(&done.stdout), String::from_utf8_lossy(&done.stderr))
}

#[track_caller]
pub(crate) fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "`{wanted}` is not in:\n{text}");
}

impl Machine {
    /// It has `room.toml`, a corridor.
    pub(crate) fn new() -> Self {
        let machine = Self(TempDir::new().unwrap());
        machine.write("room.toml", CORRIDOR);
        machine
    }

    pub(crate) fn path(&self, inner: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(inner)
    }

    pub(crate) fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    pub(crate) fn edit(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert_has(&text, old);
        self.write(file, text.replace(old, new));
    }

    /// Every file but the locks, with its bytes.
    pub(crate) fn files(&self, inner: impl AsRef<Path>) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = fs::read_dir(self.path(inner)).into_iter().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.retain(|path| !path.ends_with(".mods.lock"));
        let each = |path: PathBuf| {
            if path.is_dir() { self.files(path) } else { vec![(path.clone(), fs::read(path).unwrap())] }
        };
        paths.into_iter().flat_map(each).collect()
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_embercast"));
        command.args(words(line)).current_dir(self.0.path()).env_remove("CARGO_TARGET_DIR");
        // The compilers stay where they are when the home moves.
        for (variable, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            command.env(
                variable,
                std::env::var_os(variable).map_or(std::env::home_dir().unwrap().join(usual), Into::into),
            );
        }
        command.env("HOME", self.path("home")).env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
        command
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn run(&self, line: &str) -> String {
        let done = self.command(line).output().unwrap();
        assert!(done.status.success(), "`{line}` failed:\n{}", said(&done));
        String::from_utf8(done.stdout).unwrap()
    }

    /// All that a command says, which must fail as bad input does.
    #[track_caller]
    pub(crate) fn refusal(&self, line: &str) -> String {
        let done = self.command(line).output().unwrap();
        assert_eq!(done.status.code(), Some(1), "`{line}`:\n{}", said(&done));
        said(&done)
    }

    /// The state after `moves`.
    #[track_caller]
    pub(crate) fn sim(&self, game_and_flags: &str, moves: &str) -> Value {
        self.write("moves.input", moves);
        serde_json::from_str(&self.run(&format!("sim {game_and_flags} --input moves.input --json"))).unwrap()
    }

    /// The ids of a game's mods in the order of loading, without the stock ones.
    #[track_caller]
    pub(crate) fn loaded(&self, game_and_flags: &str) -> Vec<String> {
        let (state, stock) = (self.sim(game_and_flags, "1 wait"), embercast_loader::stock().len());
        let mods = state["mods"].as_array().unwrap().iter().skip(stock);
        mods.map(|loaded| loaded["id"].as_str().unwrap().into()).collect()
    }

    /// Compiles `probe.c` as the mod `id`, into a folder, and gives the library.
    pub(crate) fn probe(&self, folder: &str, id: &str, defines: &[&str]) -> String {
        let library = format!("{folder}/{}", library_name(id));
        fs::create_dir_all(self.path(folder)).unwrap();
        let mut cc = Command::new("cc");
        cc.current_dir(CHECKOUT).args([
            "-shared",
            "-fPIC",
            "-Igameplay-api/include",
            "tests/program/probe.c",
        ]);
        cc.arg(format!("-DID=\"{id}\"")).args(defines.iter().map(|define| format!("-D{define}")));
        let done = cc.arg("-o").arg(self.path(&library)).output().unwrap();
        assert!(done.status.success(), "{}", said(&done));
        library
    }

    /// Writes the manifest of a mod of scripts and art, in a folder named after it. `rest` may give its version.
    pub(crate) fn plain_mod(&self, id: &str, rest: &str) {
        let version = if rest.contains("version") { "" } else { "version = '1.0.0'" };
        self.write(&format!("{id}/mod.toml"), format!("id = '{id}'\n{version}\n{rest}\n"));
    }

    /// Packs and installs the folder `id`, and then deletes it.
    pub(crate) fn install(&self, id: &str) {
        self.run(&format!("mod pack {id} -o {id}.zip"));
        self.run(&format!("mod add {id}.zip"));
        fs::remove_dir_all(self.path(id)).unwrap();
    }

    /// Writes the project `game`, whose one room is the corridor.
    pub(crate) fn project(&self, settings: &str) {
        self.write("game/game.toml", settings);
        self.write("game/rooms/room.toml", CORRIDOR);
    }
}
