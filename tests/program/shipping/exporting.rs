//! What an export holds, and what it leaves alone.

use std::fs;
use std::io::Write;

use embercast_loader::Platform;
use serde_json::Value;

use super::PROGRAM;
use crate::kit::{Machine, assert_has};

/// Enough of a Windows program for x86-64 to be known for one.
fn windows_code(mark: &str) -> Vec<u8> {
    let mut bytes = [&b"MZ"[..], &[0; 0x3a], &[0x40, 0, 0, 0], b"PE\0\0\x64\x86"].concat();
    bytes.extend(mark.as_bytes());
    bytes
}

/// Writes `windows.zip`. Exports from it are small, and so quick.
fn windows_release(machine: &Machine) {
    let mut zip = zip::ZipWriter::new(fs::File::create(machine.path("windows.zip")).unwrap());
    for name in ["embercast.exe", "mods/base.dll", "NOTICES.txt", "include/embercast.h"] {
        zip.start_file(format!("embercast-1/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&windows_code(name)).unwrap();
    }
    zip.finish().unwrap();
}

fn mod_ids(state: &Value) -> Vec<&Value> {
    state["mods"].as_array().unwrap().iter().map(|loaded| &loaded["id"]).collect()
}

#[test]
fn an_export_plays_its_own_game_with_its_mods_in_order_and_all_else_gone() {
    let machine = Machine::with_game();
    for line in ["mod new zephyr --lang c", "mod build zephyr", "mod pack zephyr -o z.zip", "mod add z.zip"] {
        machine.run(line);
    }
    machine.run("mod new game/mods/breeze --lang c");
    machine.run("mod build game/mods/breeze");
    machine.write("extra/mod.toml", "id = 'added'\nversion = '1.0.0'\n");
    machine.write("game/game.toml", "id = 'mods'\nmods = ['zephyr']\n");
    let (before, played) = (machine.files("game"), machine.played(PROGRAM, "game --mod extra"));
    machine.run("shot game --mod extra --on cpu --size 64x48 -o before.png");

    machine.run("export game --mod extra -o deep/out");
    assert!(machine.files("game") == before);
    assert!(!machine.path("deep/out/data/mods/breeze/src").exists());
    for gone in ["game", "home", "zephyr", "extra"] {
        fs::remove_dir_all(machine.path(gone)).unwrap();
    }
    fs::rename(machine.path("deep/out"), machine.path("moved")).unwrap();
    let program = format!("moved/{}", if cfg!(windows) { "mods.exe" } else { "play-mods" });
    let exported = machine.played(&program, "");
    assert_eq!((&exported["hash"], mod_ids(&exported)), (&played["hash"], mod_ids(&played)));
    machine.run_program(&program, "shot --on cpu --size 64x48 -o after.png");
    assert!(fs::read(machine.path("before.png")).unwrap() == fs::read(machine.path("after.png")).unwrap());

    let notices = machine.text("moved/licenses/NOTICES.txt");
    for wanted in ["crates.io/crates/symphonia/", "MPL-2.0", "miniaudio.h", "UBUNTU FONT LICENCE", "wgpu 3"] {
        assert!(notices.contains(wanted), "the notices lack `{wanted}`");
    }
    assert_has(&machine.text("moved/licenses/LICENSE-MIT"), "Permission is hereby granted");
}

#[test]
fn a_lone_room_exports_with_its_neighbour_and_the_built_in_stock_mods() {
    let machine = Machine::with_game();
    let room =
        |legend: &str| format!("grid = '..O'\nlegend.O = {{ {legend} }}\nspawn.start.at = [0.5, 0.5]\n");
    machine.write("first.toml", format!("scripts = ['own.gob']\n{}", room("portal = 'second'")));
    machine.write("own.gob", "kind lump : prop {}\n");
    machine.write("second.toml", room(""));
    machine.write("moves.input", "120 forward\n");
    machine.run_program(machine.install_program("bin"), "export first.toml -o out");
    let state = machine.played("out/first", "");
    assert_eq!((&state["room"], &state["mods"][0]["from"]), (&"second".into(), &"built-in".into()));
}

#[test]
fn a_second_export_replaces_only_what_the_first_wrote_and_nobody_changed() {
    const EXPORT: &str = "export game -o out --runtime windows.zip";
    let machine = Machine::with_game();
    windows_release(&machine);
    machine.write("game/sounds/CREDITS.txt", "goes");
    fs::create_dir(machine.path("out")).unwrap();
    machine.run(EXPORT);
    machine.write("out/manual.txt", "mine");
    fs::remove_dir_all(machine.path("game/sounds")).unwrap();
    machine.write("game/game.toml", "id = 'game'\ntitle = 'Second'\n");
    machine.run(EXPORT);
    assert_has(&machine.text("out/data/game.toml"), "Second");
    assert!(machine.text("out/manual.txt") == "mine" && !machine.path("out/data/sounds").exists());

    machine.write("out/data/game.toml", "# edited");
    machine.write("game/CREDITS", "the project's");
    machine.write("out/data/CREDITS", "mine");
    let (before, said) = (machine.files("out"), machine.refusal(EXPORT));
    assert_has(&said, "has changed since");
    assert_has(&said, "did not write this");
    assert!(machine.files("out") == before);

    machine.write("out/export.toml", "[files]\n'../moves.input' = '0'\n");
    assert_has(&machine.refusal(EXPORT), "leads out of the export");
}

#[test]
fn an_export_that_fails_while_it_moves_in_puts_the_earlier_one_back() {
    const EXPORT: &str = "export game -o out --runtime windows.zip";
    let machine = Machine::with_game();
    windows_release(&machine);
    machine.run(EXPORT);
    machine.write("out/data/sounds", "a file where a folder must go");
    machine.write("game/sounds/CREDITS.txt", "");
    let before = machine.files("out");
    assert_has(&machine.refusal(EXPORT), "can't be written");
    assert!(machine.files("out") == before);
}

#[test]
fn nothing_is_written_into_a_project_over_other_work_or_for_a_broken_game() {
    let machine = Machine::with_game();
    windows_release(&machine);
    machine.write("documents/thesis.txt", "years of work");
    let before = machine.files("");
    for target in ["game", "game/new", "absent/../game/new", ".", "documents", "documents/thesis.txt"] {
        machine.refusal(&format!("export game --runtime windows.zip -o {target}"));
    }
    assert_has(&machine.refusal("export game/rooms/shrine.toml -o out"), "export its folder");
    assert_has(&machine.refusal("export game -o out --runtime moves.input"), "not a zip file");
    assert_has(&machine.refusal("export game -o out --runtime documents"), "no `embercast` program");
    assert!(machine.files("") == before);

    machine.write("game/rooms/broken.toml", "grid = 7\n");
    assert_has(&machine.refusal("export game -o out"), "broken.toml");
    assert!(!machine.path("out").exists());
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_is_not_followed() {
    let machine = Machine::with_game();
    machine.write("private/diary.txt", "");
    std::os::unix::fs::symlink(machine.path("private"), machine.path("game/textures")).unwrap();
    assert_has(&machine.refusal("export game -o out"), "this link leads out");
}

#[test]
fn a_stock_library_beside_the_program_goes_with_it_unless_the_same_is_built_in() {
    let machine = Machine::with_game();
    let (program, name) = (machine.install_program("bin"), Platform::here().library_name("base"));
    machine.write(&format!("bin/mods/{name}"), "the library");
    machine.write("bin/mods/stranger.so", "");
    machine.write(&format!("bin/mods/{}", Platform::here().library_name("motion")), "");
    // The hash of no bytes.
    machine.write("bin/mods/built-in.hash", "99aa06d3014798d86001c324468d497f motion\n");
    let game =
        embercast_game::Game::open(Some(&machine.path("game")), embercast_loader::load(None, &[]).unwrap());
    let home = embercast_packs::Home::at(machine.path("home"), machine.path("home"));
    let none = embercast_packs::Selection::find(&home, None, false, &[]).unwrap();
    let runtime = embercast_export::Runtime::installed(&program).unwrap();
    embercast_export::export(&game.unwrap(), &none, runtime, &|_| Ok(false), &machine.path("out")).unwrap();
    assert_eq!(machine.files("out/mods"), [(machine.path("out/mods").join(name), b"the library".to_vec())]);
}

#[cfg(not(windows))]
#[test]
fn another_platform_gets_its_own_libraries_and_a_mod_with_none_is_named() {
    const EXPORT: &str = "export game -o out --runtime windows.zip";
    const LIBRARY: &str = "mods/breeze/lib/x86_64-pc-windows-gnu/breeze.dll";
    let machine = Machine::with_game();
    windows_release(&machine);
    machine.run("mod new game/mods/breeze --lang c");
    machine.run("mod build game/mods/breeze");
    assert_has(&machine.refusal(EXPORT), "mod `breeze` has no library for Windows on x86_64");
    machine.write(&format!("game/{LIBRARY}"), windows_code("breeze"));
    assert_has(&machine.refusal(EXPORT), "--trust");

    machine.run(&format!("{EXPORT} --trust"));
    let copied = [
        ("game.exe", "embercast.exe"),
        ("mods/base.dll", "mods/base.dll"),
        ("licenses/NOTICES.txt", "NOTICES.txt"),
    ];
    for (file, mark) in copied {
        assert_eq!(fs::read(machine.path("out").join(file)).unwrap(), windows_code(mark));
    }
    assert_eq!(
        machine.files("out/data/mods/breeze/lib").into_iter().map(|(path, _)| path).collect::<Vec<_>>(),
        [machine.path("out/data").join(LIBRARY)]
    );

    fs::remove_dir_all(machine.path("home")).unwrap();
    assert_has(&machine.refusal("export game -o here"), "not trusted");
}

#[cfg(unix)]
#[test]
fn only_what_the_game_reads_and_notices_are_shipped() {
    const EXPORT: &str = "export game -o out --runtime windows.zip";
    let machine = Machine::with_game();
    windows_release(&machine);
    machine.run(EXPORT);
    let before = machine.files("out");
    let litter = "textures/Thumbs.db textures/wall.psd textures/wall.png~ rooms/old/shrine.toml sprites/a/idle_0.xcf \
                  rooms/shrine.toml.bak rooms/#shrine.toml# scripts/main.gob.orig sounds/take.aup3 LICENSE~ \
                  textures/credits_screen.psd textures/README.psd credits.xcf";
    litter.split(' ').for_each(|file| machine.write(&format!("game/{file}"), "private"));
    std::os::unix::fs::symlink("me@host.1234", machine.path("game/rooms/.#shrine.toml")).unwrap();
    machine.run(EXPORT);
    assert!(machine.files("out") == before);
    machine.write("game/textures/wall-license.txt", "CC BY");
    machine.run(EXPORT);
    assert_eq!(machine.text("out/data/textures/wall-license.txt"), "CC BY");
}

#[test]
fn an_export_that_was_killed_among_its_moves_is_finished_by_the_next() {
    const EXPORT: &str = "export game -o out --runtime windows.zip";
    let machine = Machine::with_game();
    windows_release(&machine);
    machine.run(EXPORT);
    machine.write("game/game.toml", "id = 'game'\ntitle = 'Second'\n");
    machine.run("export game -o second --runtime windows.zip");
    let hash = |folder: &str| {
        let listing = machine.text(&format!("{folder}/export.toml"));
        listing
            .lines()
            .find(|line| line.contains("data/game.toml"))
            .unwrap()
            .split('"')
            .nth(3)
            .unwrap()
            .to_owned()
    };
    machine.edit("out/export.toml", &hash("out"), &format!("{} {}", hash("out"), hash("second")));
    machine.write("out/data/game.toml", machine.text("game/game.toml"));
    fs::remove_file(machine.path("out/game.exe")).unwrap();
    machine.run(EXPORT);
    assert_eq!(machine.text("out/export.toml"), machine.text("second/export.toml"));
}

#[test]
fn a_library_that_is_older_than_its_source_is_not_exported() {
    let machine = Machine::with_game();
    machine.run("mod new game/mods/breeze --lang c");
    machine.run("mod build game/mods/breeze");
    machine.edit("game/mods/breeze/src/mod.c", "EcCell cell;", "EcCell cell = {0};");
    assert_has(&machine.refusal("export game -o out"), "the source has changed");
}

#[test]
fn an_export_is_the_players_program_with_the_games_name_and_icon_and_none_of_the_tools() {
    let machine = Machine::with_game();
    machine.write("game/game.toml", "id = 'game'\ntitle = 'Deep Down'\n");
    image::RgbaImage::new(1024, 512).save(machine.path("game/icon.png")).unwrap();
    machine.run("export game -o out");
    let name = format!("out/game{}", std::env::consts::EXE_SUFFIX);
    let help = machine.run_program(&name, "--help");
    assert!(help.starts_with("Deep Down") && !help.to_lowercase().contains("embercast"), "{help}");
    let exported = embercast_files::Project::open(&machine.path("out/data")).unwrap();
    assert_eq!(embercast_game::icon(&exported).unwrap().unwrap().dimensions(), (256, 128));

    let holds = |program: &str, text: &str| {
        let bytes = fs::read(machine.path(program)).unwrap();
        bytes.utf8_chunks().any(|chunk| chunk.valid().contains(text))
    };
    let demo = fs::read_to_string(format!("{}/assets/game/game.toml", crate::kit::CHECKOUT)).unwrap();
    for text in ["Embercast Studio", "GAMEMAPS", &demo] {
        assert!(holds(PROGRAM, text) && !holds(&name, text), "{text}");
    }
}

#[test]
fn a_release_gives_its_players_program_if_it_has_one() {
    let machine = Machine::with_game();
    for name in ["embercast.exe", "embercast-player.exe"] {
        machine.write(&format!("release/{name}"), windows_code(name));
    }
    machine.run("export game -o out --runtime release");
    assert_eq!(fs::read(machine.path("out/game.exe")).unwrap(), windows_code("embercast-player.exe"));
}
