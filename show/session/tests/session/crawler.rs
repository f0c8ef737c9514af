//! The stock mod for dungeon crawlers, at the keyboard.

use embercast_game::Game;
use embercast_session::Launch;
use gameplay_api::{Angle, CellPos};

use crate::kit::Disk;

#[test]
fn a_tap_of_a_key_is_one_cell_or_one_quarter_turn() {
    let disk = Disk::new("##### #...# #...# #####", "");
    disk.write("game/game.toml", "id = 'trial'\nstart = 'hall'\nstock = ['base', 'crawler']");
    let mods = embercast_loader::load_sources(None, |id| ["base", "crawler"].contains(&id), []).unwrap();
    let game = Game::open(Some(&disk.path("game")), mods).unwrap();
    let mut player = disk.launch_game(game, Launch::default());
    for (key, x, y, facing) in [
        ("W", 2, 1, Angle::EAST),
        ("Right", 2, 1, Angle::SOUTH),
        ("Up", 2, 2, Angle::SOUTH),
        ("Left", 2, 2, Angle::EAST),
        ("A", 2, 1, Angle::EAST),
    ] {
        let hero = player.hold(key, 5).wait(40).session.sim().player();
        assert_eq!((hero.at(), hero.facing()), (CellPos { x, y }.middle(), facing), "{key}");
    }
}
