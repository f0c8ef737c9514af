//! The demo and the studio.

use std::collections::BTreeSet;

use super::Wine;
use crate::kit::assert_has;
use crate::running::{Game, Running, wait_for, write_hall};
use crate::servers::{Screen, SoundServer, has_corner_of};
use crate::walkthrough;

#[test]
fn the_walkthrough_has_the_same_hashes_a_save_moves_there_and_back_and_the_picture_is_the_same() {
    let wine = Wine::new();
    walkthrough::has_the_same_hashes(&wine.machine, |line| wine.embercast(line));
    walkthrough::takes_a_save_and_gives_it_back(&wine.machine, |line| wine.embercast(line));
    walkthrough::draws_the_same(&wine.machine, |line| wine.embercast(line));
}

#[test]
fn the_demo_plays_in_a_window_with_sound_and_takes_a_cursor_that_was_outside_it() {
    let wine = Wine::new();
    let screen = Screen::start(&wine.machine, 640, 480);
    let sound = SoundServer::start(&wine.machine);
    screen.xdotool("mousemove 630 470");
    let mut game = Game::start(&mut screen.shows(wine.embercast("play --on cpu --size 240x150 --json")));
    assert!(!game.said.contains("no sound device"), "{}", game.said);
    sound.hears_sound();
    let [left, top, width, height] = screen.focus("^Embercast$");
    screen.xdotool("key Return");
    game.until("the skill levels", |line| line.has("menu=\"New game\""));
    screen.xdotool("key Return");
    let start = game.until("play", |line| line.has("held=true"));
    wait_for("the cursor in the window", || {
        let place = screen.xdotool("getmouselocation");
        let at =
            |key: &str| place.split(' ').find_map(|it| it.strip_prefix(key)?.parse::<u32>().ok()).unwrap();
        (left..left + width).contains(&at("x:")) && (top..top + height).contains(&at("y:"))
    });

    screen.xdotool("keydown w");
    game.until("a move", |line| {
        line.is_frame() && ["x", "y"].iter().any(|it| line.number(it) != start.number(it))
    });
    screen.xdotool("keyup w mousemove_relative 30 0 sleep 0.2 mousemove_relative 30 0 key F5");
    game.until("a turn", |line| line.is_frame() && line.number("facing") != start.number("facing"));
    let save = wine.user.join("AppData/Roaming/embercast/data/saves/embercast-demo/quick-save.save");
    wait_for("a quick save", || save.exists());
    wine.machine.write("quick.save", std::fs::read(save).unwrap());
    wine.machine.sim("--load quick.save", "1 wait");

    screen.xdotool("key Escape");
    game.until("the pause menu", |line| line.has("menu=\"Paused\""));
    screen.xdotool("key Up Return Down Return");
    wait_for("an end", || game.process.0.try_wait().unwrap().is_some());
    assert!(game.process.0.wait().unwrap().success());
}

#[test]
fn both_renderers_show_what_a_shot_does_and_follow_an_edit() {
    for (on, words) in [("cpu", "Using the CPU"), ("gpu", "on vulkan")] {
        let wine = Wine::new();
        write_hall(&wine.machine, "");
        let screen = Screen::start(&wine.machine, 640, 480);
        let game = Game::start(
            &mut screen.shows(wine.embercast(&format!("play hall.toml --on {on} --size 320x200"))),
        );
        assert_has(&game.said, words);
        screen.focus("hall");
        wine.machine.edit("hall.toml", "#2850dc", "#e0e020");
        wine.machine.run("shot hall.toml --on cpu --size 320x200 -o shot.png");
        let shot = image::open(wine.machine.path("shot.png")).unwrap().into_rgb8();
        wait_for("the shot's pixels", || has_corner_of(&screen.picture(), &shot));
    }
}

#[test]
fn the_studio_opens_a_project_and_its_preview_draws_the_room() {
    let wine = Wine::new();
    wine.machine.run("new game");
    let screen = Screen::start(&wine.machine, 1600, 900);
    let mut studio = Running::start(&mut screen.shows(wine.embercast("studio game --on cpu")));
    screen.focus("^game - Embercast Studio$");
    // Panels and their texts have far fewer colours than a lit room.
    wait_for("a picture of the room", || {
        assert!(studio.0.try_wait().unwrap().is_none(), "the studio has ended");
        screen.picture().pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>().len() > 8000
    });
}
