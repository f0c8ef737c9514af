//! Saves' files, and the slots that they are kept in.

mod format_1;

use embercast_game::{Explored, Save};
use embercast_session::Launch;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::kit::{CORRIDOR, Disk, room};

const QUICK: &str = "saves/trial/quick-save.save";

#[test]
fn a_quick_save_and_a_slot_load_the_game_as_it_was_with_a_thumbnail() {
    let disk = Disk::new(CORRIDOR, "name = 'Зал'");
    let mut player = disk.play();
    assert!(player.tap("F9").session.notice().unwrap().contains("no such save"));
    player
        .hold("W", 10)
        .tap("F5")
        .hold("W", 10)
        .tap("Escape")
        .choose("Save > Slot 3")
        .tap("Escape Escape")
        .hold("W", 10);
    assert_eq!(player.tap("F9").x(), 136);
    assert_eq!(player.tap("Escape").choose("Load > Slot 3 > Yes").hold("W", 5).x(), 196);
    assert_eq!(disk.launch(Launch { title: true, ..Launch::default() }).choose("Continue").x(), 176);
    let save = Save::read(&disk.path(QUICK)).unwrap();
    assert_eq!((&*save.summary.place, save.thumbnail().unwrap().texels[0]), ("Зал", 0xff336699));
}

#[test]
fn saving_over_a_slot_asks_first() {
    let disk = Disk::new(CORRIDOR, "");
    let mut player = disk.play();
    let first = {
        player.tap("Escape").choose("Save > Slot 1");
        disk.read("saves/trial/slot-1.save")
    };
    player.tap("Escape Escape").hold("W", 5).tap("Escape").choose("Save > Slot 1 > No");
    assert_eq!(disk.read("saves/trial/slot-1.save"), first);
    assert_eq!(player.choose("Slot 1 > Yes").heading(), "Save");
    assert_ne!(disk.read("saves/trial/slot-1.save"), first);
}

#[test]
fn entering_a_room_autosaves_and_the_autosave_before_the_last_is_kept() {
    let disk = Disk::new("#### #.O# ####", "legend.O.portal = 'yard'");
    disk.write("game/rooms/yard.toml", room("#### #.O# ####", "legend.O.portal = 'hall'"));
    let mut player = disk.play();
    player.hold("W", 10).wait(70).hold("W", 10).wait(70);
    let place =
        |file: &str| Save::read(&disk.path(&format!("saves/trial/{file}.save"))).unwrap().summary.place;
    assert_eq!([place("autosave"), place("earlier-autosave")], ["hall", "yard"]);
    player.tap("Escape").choose("Load > Earlier autosave > Yes").wait(40);
    assert_eq!(
        (&*player.session.sim().stage().room().id, player.session.sim().state().name()),
        ("yard", "playing")
    );
}

#[test]
fn the_map_is_kept_in_a_save() {
    let disk = Disk::new("####### #..#..# #######", "");
    disk.play().wait(8).tap("F5");
    let (_, explored) = Save::read(&disk.path(QUICK)).unwrap().restore(&disk.game()).unwrap();
    let cells: serde_json::Value = serde_json::to_value(explored).unwrap();
    assert_eq!(
        cells["hall"][4], 0b1110,
        "the middle row: his own cell, the next, and the wall that hides the rest"
    );
}

#[test]
fn the_map_moves_with_rows_that_an_update_adds() {
    let disk = Disk::new("####### #..#..# #######", "");
    disk.play().wait(8).tap("F5");
    disk.write(
        "game/rooms/hall.toml",
        room("######## ######## ##..#..# ########", "spawn.start.at = [2.5, 2.5]"),
    );
    let (_, explored) = Save::read(&disk.path(QUICK)).unwrap().restore(&disk.game()).unwrap();
    assert_eq!(serde_json::to_value(explored).unwrap()["hall"][8], 0b11100);
}

#[test]
fn a_player_whose_room_has_gone_goes_on_from_the_first_with_all_that_he_had() {
    let disk = Disk::new(
        "##### #..O# #####",
        "legend.O.portal = 'yard'\nentity = [{ kind = 'treasure', at = [2.5, 1.5] }]",
    );
    disk.write("game/rooms/yard.toml", room(CORRIDOR, ""));
    disk.play().hold("W", 30).wait(70).tap("F5");
    std::fs::remove_file(disk.path("game/rooms/yard.toml")).unwrap();
    let (sim, _) = Save::read(&disk.path(QUICK)).unwrap().restore(&disk.game()).unwrap();
    assert_eq!(
        (&*sim.stage().room().id, sim.player().count("score"), sim.entities().count()),
        ("hall", 100, 0)
    );
    assert!(sim.toasts().any(|(words, _)| words.contains("no longer in the game")));

    disk.write("game/rooms/yard.toml", "grid = 7");
    assert!(
        Save::read(&disk.path(QUICK)).unwrap().restore(&disk.game()).is_err(),
        "a broken room is not gone"
    );
}

#[test]
fn a_cut_or_altered_save_is_refused() {
    let disk = Disk::new(CORRIDOR, "");
    disk.play().tap("F5");
    let whole = disk.read(QUICK);
    let config =
        Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let anywhere = prop_oneof![0..40_usize, 0..whole.len()];
    let run = TestRunner::new(config).run(&(anywhere, any::<u8>()), |(at, flip)| {
        let mut damaged = whole.clone();
        if flip % 4 == 0 {
            damaged.truncate(at)
        } else {
            damaged[at] ^= flip
        }
        prop_assert!(Save::read(&disk.write("damaged.save", damaged).path("damaged.save")).is_err());
        Ok(())
    });
    run.unwrap();
}

#[test]
fn a_load_that_fails_changes_nothing_and_a_paused_game_stays_paused() {
    let disk = Disk::new(CORRIDOR, "");
    let mut player = disk.play();
    player.tap("F5").hold("W", 10).tap("Escape");
    disk.write(QUICK, &disk.read(QUICK)[..200]);
    let before = player.session.sim().hash();
    assert_eq!(
        (player.choose("Load > Quick save > Yes").heading(), player.session.sim().hash()),
        ("Load", before)
    );
    assert!(player.session.notice().unwrap().contains("damaged"));
}

#[test]
fn a_save_that_is_opened_with_other_mods_or_another_game_is_refused_by_name_and_left_alone() {
    let disk = Disk::new(CORRIDOR, "");
    let (game, path) = (disk.game(), disk.path("own.save"));
    let mut save = Save::new(&game, &game.start(None).unwrap(), &Explored::default());
    save.summary.mods.extend(["gust", "jet"].map(|id| (id.to_owned(), "1.0.0".to_owned())));
    save.write(&path).unwrap();
    let (bytes, refusal) =
        (disk.read("own.save"), |game| Save::read(&path).unwrap().restore(game).unwrap_err().to_string());
    assert!(refusal(&game).contains("`gust`, `jet`"));
    assert!(refusal(&crate::kit::open(None)).contains("of the game `trial`"));
    assert_eq!(disk.read("own.save"), bytes);
}

#[test]
fn a_save_never_replaces_a_file_of_another_kind_and_says_so() {
    let disk = Disk::new(CORRIDOR, "");
    disk.write(QUICK, "my diary");
    assert!(disk.play().tap("F5").session.notice().unwrap().contains("not saved"));
    assert_eq!(disk.read(QUICK), b"my diary");
}
