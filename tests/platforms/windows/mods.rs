//! Mods as DLLs.

use std::fs;

use super::{TARGET, Wine};
use crate::kit::{assert_has, said};
use crate::running::{Game, output, wait_for};
use crate::servers::Screen;
use crate::walkthrough::state;

const FOLDER: &str = "game/mods/needy/lib/x86_64-pc-windows-gnu";

impl Wine {
    /// The project `game`, with the mod `needy`.
    fn with_needy_mod() -> Self {
        let wine = Self::new();
        wine.machine.project("id = 'game'\ntitle = 'Needy game'");
        wine.machine.write("game/mods/needy/mod.toml", "id = 'needy'\nversion = '1.0.0'\n");
        wine.machine.write("moves.input", "2 wait");
        fs::create_dir_all(wine.machine.path(FOLDER)).unwrap();
        wine.compile("needy.c", &format!("-shared -DHELPER=40 -o {FOLDER}/helper.dll"));
        wine.build_needy(1);
        wine
    }

    fn build_needy(&self, added: u32) {
        self.compile("needy.c", &format!("-shared -DADDED={added} {FOLDER}/helper.dll -o new.dll"));
        fs::rename(self.machine.path("new.dll"), self.machine.path(FOLDER).join("needy.dll")).unwrap();
    }

    /// The copies of `needy.dll` in the user's temporary folder.
    fn copies(&self) -> usize {
        let files =
            ["Temp", "AppData/Local/Temp"].map(|folder| self.machine.files(self.user.join(folder))).concat();
        files
            .iter()
            .filter(|(path, _)| path.file_name().unwrap().to_string_lossy().starts_with("needy-"))
            .count()
    }
}

#[test]
fn a_mod_finds_the_dll_beside_it_which_is_shipped_with_it_and_its_copies_do_not_pile_up() {
    let wine = Wine::with_needy_mod();
    for _run in 0..3 {
        assert_eq!(
            state(wine.embercast("sim game --trust --input moves.input --json"))["flags"]["answer"],
            41
        );
        assert_eq!(wine.copies(), 1);
    }
    output(&mut wine.embercast("export game --trust -o out"));
    assert_eq!(state(wine.program("out/game.exe sim --input moves.input --json"))["flags"]["answer"], 41);
    output(&mut wine.embercast("mod pack game/mods/needy -o needy.zip"));
    output(&mut wine.embercast("mod add needy.zip"));
    assert_eq!(
        state(wine.embercast("sim room.toml --mod needy --input moves.input --json"))["flags"]["answer"],
        41
    );

    // One in the current folder is not taken in its place.
    fs::rename(wine.machine.path(FOLDER).join("helper.dll"), wine.machine.path("helper.dll")).unwrap();
    let refused = wine.embercast("sim game --trust --input moves.input").output().unwrap();
    assert_has(&said(&refused), "it needs a DLL that is neither beside it nor part of Windows");
}

#[test]
fn a_dll_that_is_built_again_is_reloaded_in_the_window() {
    let wine = Wine::with_needy_mod();
    let screen = Screen::start(&wine.machine, 640, 480);
    let line = "play game --trust --room room --on cpu --size 160x100 --json";
    let mut game = Game::start(&mut screen.shows(wine.embercast(line)));
    screen.focus("^Needy game$");
    game.until("play", |line| line.number("tick") > Some(2.0));
    wine.build_needy(2);
    wait_for("a copy of the new DLL", || wine.copies() == 2);
    let from = game.fresh_frame().number("tick").unwrap();
    game.until("two seconds of play", |line| line.number("tick") > Some(from + 120.0));
    screen.xdotool("key Escape");
    game.until("the pause menu", |line| line.has("menu=\"Paused\""));
    screen.xdotool("key Up Return Down Return");
    let mut end = serde_json::Deserializer::from_reader(game.process.0.stdout.take().unwrap()).into_iter();
    let end: serde_json::Value = end.next().unwrap().unwrap();
    assert_eq!(end["flags"]["answer"], 42);
}

#[test]
fn mods_in_rust_and_c_are_built_on_linux_and_exported_for_windows() {
    let wine = Wine::new();
    wine.machine.run("new game");
    for (id, language) in [("gust", "rust"), ("breeze", "c")] {
        wine.machine.run(&format!("mod new game/mods/{id} --lang {language}"));
        if language == "c" {
            // Both start with the same names.
            wine.machine.edit("game/mods/breeze/src/mod.c", "hover", "float_up");
            wine.machine.edit("game/mods/breeze/src/mod.c", "updraft", "draught");
        }
        wine.machine.run(&format!("mod build game/mods/{id}"));
        wine.machine.run(&format!("mod build game/mods/{id} --target {TARGET}"));
    }
    wine.export("game -o out");
    let here = wine.machine.sim("game", "30 forward");
    let there = state(wine.program("out/game.exe sim --input moves.input --json"));
    assert_eq!(there["hash"], here["hash"]);
    for library in ["gust.dll", "breeze.dll"] {
        assert_has(&there["mods"].to_string(), library);
    }

    // A DLL beside a mod's can run code too, so the mod is no longer the one that was trusted.
    wine.compile("needy.c", &format!("-shared -DHELPER=1 -o game/mods/gust/lib/{TARGET}/version.dll"));
    let line = format!(
        "export game -o again --runtime {}",
        crate::from_xtask("EMBERCAST_WINDOWS").replace(' ', "~")
    );
    assert_has(&wine.machine.refusal(&line), "--trust");
}
