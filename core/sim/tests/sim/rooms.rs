//! Portals, remembered rooms and restarting.

use embercast_sim::State;
use gameplay_api::{Angle, Fixed};

use crate::kit::{Game, room, units};

const SCRIPT: &str = "
kind loot {
  ghost
  active touch hits hero
  any -> any on found touch (other.score += 5, other.ammo -= 1, damage(other, 10), give_key(name), flag.loot += 1, toast(\"Got it\"), remove)
}";

/// Two rooms with a portal each way, and loot just ahead of where each is entered.
fn house() -> Game {
    let hall = "spawn.start.at = [1.5, 1.5]\nspawn.back = { at = [3.5, 1.5], facing = 'west' }
        legend.O = { portal = 'Yard', spawn = 'gate' }
        entity = [{ kind = 'loot', name = 'gold', at = [2.5, 1.5] }, { kind = 'shell', name = 'shell', at = [1.5, 3.5], vars.speed = 1 }]";
    let yard = "spawn.start.at = [1.5, 1.5]\nspawn.gate = { at = [2.5, 2.5], facing = 'south' }
        legend.O = { portal = 'room', spawn = 'back' }\nlegend.L.tile = 'lava'
        entity = [{ kind = 'loot', name = 'jade', at = [2.5, 3.5] }]";
    let game = Game::scripted(SCRIPT, "###### #...O# ###### #....# ######", hall);
    game.shelf.texts.borrow_mut().insert("yard".into(), room("#### #.O# #..# #..# #.L# ####", yard));
    game
}

/// Health, ammo, score, keys and the flag.
fn belongings(game: &Game) -> (i32, i32, i32, Vec<&str>, i32) {
    let player = game.sim.player();
    (
        player.health(),
        player.count("ammo"),
        player.count("score"),
        game.sim.keys().collect(),
        game.flag("loot"),
    )
}

fn place(game: &Game) -> (&str, State, [i32; 3]) {
    (&game.sim.stage().room().id, game.sim.state(), game.feet())
}

#[test]
fn a_portal_fades_out_loads_its_room_and_fades_in_30_ticks_each_way() {
    let mut game = house();
    assert_eq!(place(game.play("40 forward")), ("room", State::Transition, [256, 96, 0]));
    assert_eq!(game.play("15 forward pause").sim.fade(), Fixed::ratio(1, 2));
    assert_eq!(place(game.play("14 forward")), ("room", State::Transition, [256, 96, 0]));
    assert_eq!(place(game.play("1 forward")), ("yard", State::Transition, [160, 160, 0]));
    assert_eq!(
        (game.sim.fade(), game.sim.camera().jumped, game.sim.camera().facing, game.sim.visit()),
        (Fixed::ONE, true, Angle::SOUTH, 1)
    );
    assert_eq!(place(game.play("29 forward")), ("yard", State::Transition, [160, 160, 0]));
    assert_eq!(place(game.play("1 forward")), ("yard", State::Playing, [160, 160, 0]));
    assert_eq!((game.play("1 forward").feet(), game.sim.camera().jumped), ([160, 164, 0], false));
}

#[test]
fn the_player_keeps_health_ammo_keys_and_score() {
    assert_eq!(belongings(house().play("40 forward, 60 wait")), (90, 23, 5, vec!["gold"], 1));
}

#[test]
fn a_room_that_he_comes_back_to_is_as_he_left_it() {
    let mut game = house();
    let left_at = game.play("40 forward").named("shell").at();
    game.play("300 wait, 9 back, 60 wait");
    assert_eq!(place(&game), ("room", State::Playing, [224, 96, 0]));
    assert_eq!((game.sim.entities().count(), game.named("shell").at()), (1, left_at));
}

#[test]
fn fractions_are_cleared_by_entering_a_room() {
    let mut game = house();
    assert_eq!(game.play("1 turn 3, 41 forward, 60 wait").sim.player().at().level().x, units(160));
}

#[test]
fn restart_goes_back_to_the_entry_spawn_and_what_he_had_there() {
    for (moves, state) in [("20 forward, 1 pause", State::Paused), ("200 forward", State::Dead)] {
        let mut game = house();
        game.play("40 forward, 60 wait").play(moves);
        assert_eq!((game.sim.state(), game.sim.keys().count(), game.sim.toasts().count()), (state, 2, 1));
        game.play("1 restart");
        assert_eq!(place(&game), ("yard", State::Playing, [160, 160, 0]));
        assert_eq!(belongings(&game), (100, 23, 5, vec!["gold"], 1));
        assert_eq!((game.sim.entities().count(), game.sim.toasts().count()), (1, 0));
    }
}

#[test]
fn restart_gives_the_state_that_the_game_began_in_and_works_only_when_paused_or_dead() {
    let mut game = house();
    let start = game.sim.hash();
    assert_ne!(game.play("20 forward, 1 restart").sim.hash(), start);
    assert_eq!(game.play("1 pause, 1 restart").sim.hash(), start);
}

#[test]
fn a_restart_that_fails_changes_nothing_and_says_why() {
    for (moves, state) in [("1 pause", State::Paused), ("200 forward", State::Dead)] {
        let mut game = house();
        let before = game.play("40 forward, 60 wait").play(moves).sim.hash();
        game.shelf.texts.borrow_mut().insert("yard".into(), room("### #.# ###", ""));
        game.play("1 restart");
        assert_eq!((game.sim.state(), game.sim.hash()), (state, before));
        assert!(
            game.sim.toasts().any(|(words, _)| words.contains("yard.toml") && words.contains("\"gate\""))
        );
    }
}

#[test]
fn a_load_that_fails_changes_nothing_and_says_why() {
    let mut game = house();
    game.shelf.texts.borrow_mut().remove("yard");
    let shell = game.play("40 forward").named("shell").at();
    assert_eq!(place(game.play("60 wait")), ("room", State::Playing, [256, 96, 0]));
    assert_eq!((game.named("shell").at(), belongings(&game)), (shell, (90, 23, 5, vec!["gold"], 1)));
    assert!(game.sim.toasts().any(|(words, _)| words.contains("no such room")));
    assert_eq!(
        game.play("5 forward").sim.state(),
        State::Playing,
        "it fires again only when he walks in again"
    );
}

#[test]
fn what_he_carries_stays_behind_and_is_let_go() {
    let rest = "legend.O.portal = 'room'\nentity = [{ kind = 'crate', name = 'it', at = [2.5, 1.5] }]";
    let mut game = Game::new("####### #...O.# #######", rest);
    assert_eq!(game.play("1 use, 20 wait, 40 forward").named("it").state(), "carried");
    game.play("120 wait");
    assert_eq!((game.named("it").state(), game.feet()), ("rest", [96, 96, 0]));
}
