//! Files that another program has open, and exports to and from Windows.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::Wine;
use crate::kit::{assert_has, said};
use crate::running::{Game, Running, output};
use crate::servers::Screen;
use crate::walkthrough::state;

/// What a program that opens a file lets others do with it meanwhile.
const READ: u32 = 1;
const WRITE: u32 = 2;

#[test]
fn a_file_that_another_program_has_open_is_replaced_or_else_left_whole() {
    let wine = Wine::new();
    wine.compile("holder.c", "-o holder.exe");
    let hold = |sharing: u32| {
        let mut holder = wine.program(&format!("holder.exe a.save {sharing}"));
        let mut holder = Running::start(holder.stdin(Stdio::piped()).stdout(Stdio::piped()));
        assert_eq!(BufReader::new(holder.0.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "held");
        holder
    };
    let save = |moves: &str| {
        wine.machine.write("moves.input", moves);
        wine.embercast("sim room.toml --input moves.input --save a.save --json")
    };
    let saved_at = || wine.machine.sim("room.toml --load a.save", "1 wait")["player"].clone();
    state(save("1 wait"));
    let first = saved_at();

    let _editor = hold(READ | WRITE);
    state(save("20 forward, 60 wait"));
    let second = saved_at();
    assert_ne!(second, first);

    let _stubborn = hold(READ);
    let refused = save("1 wait").output().unwrap();
    assert_has(&said(&refused), "another program has it open");
    assert_eq!(saved_at(), second);
    let names = fs::read_dir(wine.machine.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().contains("scratch")).count(), 0);
}

#[test]
fn an_export_has_its_icon_and_no_console_and_can_be_made_again_while_it_is_played() {
    let wine = Wine::new();
    wine.machine.project("id = 'game'\ntitle = 'Own game'");
    image::RgbImage::from_pixel(32, 20, image::Rgb([10, 200, 30]))
        .save(wine.machine.path("game/icon.png"))
        .unwrap();
    wine.export("game -o out");
    let here = wine.machine.sim("game", "30 forward");
    assert_eq!(state(wine.program("out/game.exe sim --input moves.input --json"))["hash"], here["hash"]);

    let headers =
        output(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(wine.machine.path("out/game.exe")));
    assert_has(&headers, "(Windows GUI)");
    let program = fs::read(wine.machine.path("out/game.exe")).unwrap();
    let program = editpe::Image::parse(program).unwrap();
    let icon = program.resource_directory().unwrap().get_main_icon().unwrap().unwrap();
    let icon = image::load_from_memory(icon).unwrap().into_rgba8();
    assert_eq!([icon.get_pixel(128, 128).0, icon.get_pixel(128, 0).0], [[10, 200, 30, 255], [0; 4]]);

    let screen = Screen::start(&wine.machine, 640, 480);
    super::end_windows();
    let mut game = Game::start(&mut screen.shows(wine.program("out/game.exe --on cpu --size 160x100")));
    fs::remove_file(wine.machine.path("game/icon.png")).unwrap();
    let before = fs::read(wine.machine.path("out/game.exe")).unwrap();
    output(&mut wine.embercast("export game -o out"));
    assert!(fs::read(wine.machine.path("out/game.exe")).unwrap() != before);
    game.fresh_frame();
}

#[test]
fn an_export_from_windows_for_linux_keeps_its_run_bit_in_a_zip_file() {
    let wine = Wine::new();
    wine.machine.project("id = 'game'");
    fs::create_dir(wine.machine.path("linux")).unwrap();
    // Any program for Linux shows whether it can be run, and this one is quick to compress.
    fs::copy("/bin/echo", wine.machine.path("linux/embercast-player")).unwrap();
    assert_has(
        &said(&wine.embercast("export game -o out --runtime linux").output().unwrap()),
        "export to game.zip",
    );

    output(&mut wine.embercast("export game -o game.zip --runtime linux"));
    let mut archive = zip::ZipArchive::new(File::open(wine.machine.path("game.zip")).unwrap()).unwrap();
    archive.extract(wine.machine.path("unpacked")).unwrap();
    assert_eq!(output(Command::new(wine.machine.path("unpacked/game/game")).arg("run")), "run\n");
}
