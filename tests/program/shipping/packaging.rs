//! Exports as zip files, and as applications for macOS.

use std::fs::{self, File};

use crate::kit::{Machine, assert_has};

/// Enough of a program for macOS on ARM64 to be known for one.
const MACOS_CODE: [u8; 8] = [0xcf, 0xfa, 0xed, 0xfe, 0x0c, 0, 0, 1];

#[test]
fn a_zip_file_marks_only_the_program_to_be_run_and_replaces_only_an_earlier_export() {
    let machine = Machine::with_game();
    machine.write("linux/embercast-player", b"\x7fELF and no more of a program than this");
    machine.write("notes.zip", "somebody's notes");
    assert_has(&machine.refusal("export game -o notes.zip --runtime linux"), "not an earlier export");
    assert_has(&machine.refusal("export game -o game/own.zip --runtime linux"), "apart from its project");

    let export = || {
        assert_has(&machine.run("export game -o deep/out.zip --runtime linux"), "Its program is game/game");
        fs::read(machine.path("deep/out.zip")).unwrap()
    };
    assert!(export() == export());
    let mut zip = zip::ZipArchive::new(File::open(machine.path("deep/out.zip")).unwrap()).unwrap();
    let mode = |name| zip.by_name(name).unwrap().unix_mode().unwrap() & 0o777;
    assert_eq!(["game/game", "game/data/game.toml", "game/export.toml"].map(mode), [0o755, 0o644, 0o644]);
    assert_eq!(machine.files("deep").len(), 1);
}

#[test]
fn an_export_for_macos_is_an_application_that_finds_its_game_when_it_is_moved_alone() {
    let machine = Machine::with_game();
    machine.write("game/game.toml", "id = 'my_game'\ntitle = 'Cats & <dogs>'\n");
    machine.write("macos/embercast-player", MACOS_CODE);
    for _time in 0..2 {
        machine.run("export game -o out --runtime macos");
    }
    fs::rename(machine.path("out/my_game.app"), machine.path("moved.app")).unwrap();
    let description = machine.text("moved.app/Contents/Info.plist");
    assert_has(&description, "<key>CFBundleExecutable</key><string>my_game</string>");
    assert_has(&description, "<string>Cats &amp; &lt;dogs&gt;</string>");
    let icon = fs::read(machine.path("moved.app/Contents/Resources/icon.icns")).unwrap();
    assert_eq!(icon[..8], [*b"icns", (icon.len() as u32).to_be_bytes()].concat());
    assert_eq!(image::load_from_memory(&icon[16..]).unwrap().width(), 256);

    assert_eq!(fs::read(machine.path("moved.app/Contents/MacOS/my_game")).unwrap(), MACOS_CODE);
    let program = machine.install_program("moved.app/Contents/MacOS");
    assert_eq!(machine.played(program, "")["hash"], machine.played(super::PROGRAM, "game")["hash"]);
}

#[test]
fn a_release_of_another_version_is_refused() {
    let machine = Machine::with_game();
    machine.write("macos/embercast-player", MACOS_CODE);
    machine.write("macos/web/version.txt", "0.0.9");
    assert_has(&machine.refusal("export game -o out --runtime macos"), "it is of version 0.0.9");
}

#[test]
fn an_export_for_windows_names_each_file_that_windows_cannot_hold() {
    let machine = Machine::with_game();
    machine.write("game/game.toml", "id = 'aux'");
    machine.write("game/CREDITS: art.txt", "Thanks");
    machine.write("windows/embercast-player.exe", [&b"MZ"[..], &[0; 64]].concat());
    let said = machine.refusal("export game -o out --runtime windows");
    assert_has(&said, "aux.exe");
    assert_has(&said, "CREDITS: art.txt");
}
