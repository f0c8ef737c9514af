//! Which of a mod's libraries runs, and what its players are told.

use std::fs;

use super::{sandboxed_mod, write_mod};
use crate::kit::{Machine, assert_has, library_name, said};
use crate::trust::on_a_terminal;

const SAYS_WHICH: &str = "set(call, sizeof(void *))";
const SANDBOXED: u64 = 4;
const NATIVE: u64 = size_of::<usize>() as u64;

fn which(machine: &Machine, game_and_flags: &str) -> u64 {
    machine.sim(game_and_flags, "1 wait")["flags"]["here"].as_u64().unwrap()
}

fn forget_trust(machine: &Machine) {
    fs::remove_dir_all(machine.path("home")).unwrap();
}

#[test]
fn the_sandboxed_library_runs_unless_the_native_one_is_trusted() {
    let machine = Machine::new();
    machine.project("");
    sandboxed_mod(&machine, "game/mods/gust", SAYS_WHICH);
    assert_eq!(which(&machine, "game"), SANDBOXED);
    let native = machine.run("mod build game/mods/gust");
    assert_eq!(which(&machine, "game"), NATIVE);
    assert_eq!(which(&machine, "game --mod game/mods/gust/lib/wasm32/gust.wasm"), SANDBOXED);

    forget_trust(&machine);
    assert_eq!(which(&machine, "game"), SANDBOXED);
    assert_eq!(which(&machine, "room.toml --mod game/mods/gust"), SANDBOXED);
    assert_eq!(which(&machine, "game --trust"), NATIVE);
    assert_eq!(which(&machine, &format!("game --mod {}", native.trim())), NATIVE);

    // Two libraries with no folder are one mod too.
    fs::rename(machine.path(native.trim()), machine.path("game/mods").join(library_name("gust"))).unwrap();
    fs::rename(machine.path("game/mods/gust/lib/wasm32/gust.wasm"), machine.path("game/mods/gust.wasm"))
        .unwrap();
    fs::remove_dir_all(machine.path("game/mods/gust")).unwrap();
    assert_eq!([which(&machine, "game"), which(&machine, "game --trust")], [SANDBOXED, NATIVE]);
}

#[test]
fn a_pack_says_what_it_has_and_only_native_code_alone_is_asked_about() {
    let machine = Machine::new();
    let pack = || said(&machine.command("mod pack gust -o gust.zip").output().unwrap());
    write_mod(&machine, "gust", SAYS_WHICH);
    machine.run("mod build gust");
    assert_has(&pack(), "It will run on one platform only");
    assert!(!on_a_terminal(&machine, "mod add gust.zip", "\n"));
    assert_eq!(machine.run("mod list"), "");
    assert!(on_a_terminal(&machine, "mod add gust.zip", "y\n"));
    assert_has(&machine.run("mod list"), "(native code for ");

    machine.run("mod build gust --target wasm");
    assert!(!pack().contains("only"));
    assert!(on_a_terminal(&machine, "mod add gust.zip", "n\n"));
    assert_has(&machine.run("mod list"), "the sandboxed code runs");
    fs::rename(machine.path("gust"), machine.path("source")).unwrap();
    assert_eq!(which(&machine, "room.toml --mod gust"), SANDBOXED);
    assert_has(&machine.run("mod add gust.zip --trust"), "the native code runs");
    assert_eq!(which(&machine, "room.toml --mod gust"), NATIVE);
}

#[test]
fn an_export_carries_the_library_that_runs_here_and_the_flag_trusts_no_mod_of_the_menu() {
    let machine = Machine::new();
    machine.project("id = 'game'");
    sandboxed_mod(&machine, "game/mods/gust", SAYS_WHICH);
    machine.run("mod build game/mods/gust");
    forget_trust(&machine);
    machine.run("export game -o out");
    let libraries: Vec<_> =
        machine.files("out/data/mods/gust/lib").into_iter().map(|(path, _)| path).collect();
    assert_eq!(libraries, [machine.path("out/data/mods/gust/lib/wasm32/gust.wasm")]);

    // An export passes `--trust` for its own mods.
    machine.install("game/mods/gust");
    machine.run("mod on gust game");
    assert_eq!(which(&machine, "game --trust"), SANDBOXED);
}
