//! What becomes of waits and open screens when the player leaves a room.

use std::sync::Arc;

use embercast_sim::Mods;

use crate::kit::{Game, STOCK, cast, room, walled, with_mod};

const BOOST: &str = "flag.boost = 1, travel(yard), wait(200), flag.boost = 0";

/// A room with a barrel, and an empty yard.
fn two_rooms(mods: &Arc<Mods>, script: &str) -> Game {
    let game = Game::open(mods, script, &room(&walled(6, 3), &cast("barrel keg 4.5 1.5")));
    let game = game.unwrap_or_else(|problems| panic!("{problems}"));
    game.shelf.texts.borrow_mut().insert("yard".into(), room(&walled(4, 4), ""));
    game
}

fn with_screen(screen: &str) -> Game {
    let mods =
        with_mod(&STOCK, "shop", &["base"], "game { on start (open_screen(shop)) }", &[("shop", screen)]);
    two_rooms(&mods, "")
}

fn reach_the_yard(game: &mut Game) -> &mut Game {
    assert_eq!(game.play("100 wait").sim.stage().room().id, "yard");
    game
}

#[test]
fn a_wait_of_the_game_the_player_or_a_screen_goes_with_him_through_a_save() {
    let of_game = two_rooms(&STOCK, &format!("game {{ on start ({BOOST}) }}"));
    let of_hero = two_rooms(
        &STOCK,
        &format!("kind hero : hero {{ any -> any on tick [not flag.once] (flag.once = 1, {BOOST}) }}"),
    );
    let mut of_screen = with_screen(&format!("item = [{{ text = 'Drink', do = '{BOOST}' }}]"));
    of_screen.play("1 choose 1");
    for mut game in [of_game, of_hero, of_screen] {
        let hash = reach_the_yard(&mut game).sim.hash();
        assert_eq!((game.reload().sim.hash(), game.flag("boost")), (hash, 1));
        assert_eq!(game.play("200 wait").flag("boost"), 0);
    }
}

#[test]
fn a_wait_of_another_entity_stays_in_its_room() {
    let script = format!("kind barrel : barrel {{ any -> any on arrive ({BOOST}) }}");
    assert_eq!(reach_the_yard(&mut two_rooms(&STOCK, &script)).play("300 wait").flag("boost"), 1);
}

#[test]
fn a_wait_brings_its_lists_and_texts_and_no_entity_but_the_player_even_after_a_restart() {
    let script = r#"game { on start (
        let keg = every(barrel)[0], let me = player, let both = [keg, me], let owners = [left: keg, here: me],
        let words = ["{1 + 2} coins"], travel(yard), wait(200),
        toast("{words[0]} {keg == nobody} {me == player} {both == [player]} {owners == [left: nobody, here: player]}")
    ) }"#;
    for moves in ["1 wait", "1 pause, 1 restart"] {
        let mut game = two_rooms(&STOCK, script);
        reach_the_yard(&mut game).reload().play(moves).play("220 wait");
        assert_eq!(game.sim.toasts().map(|(words, _)| words).collect::<Vec<_>>(), ["3 coins 1 1 1 1"]);
    }
}

#[test]
fn a_restart_puts_back_the_waits_that_the_player_came_in_with() {
    let mut game = two_rooms(&STOCK, &format!("game {{ on start ({BOOST}) }}"));
    assert_eq!(reach_the_yard(&mut game).play("200 wait").flag("boost"), 0);
    assert_eq!(game.reload().play("1 pause, 1 restart, 190 wait").flag("boost"), 1);
    assert_eq!(game.play("20 wait").flag("boost"), 0);
}

#[test]
fn travel_runs_the_on_close_of_a_screen_that_it_closes() {
    let mut game =
        with_screen("on_close = 'flag.closed += 1'\nitem = [{ text = 'Go', do = 'travel(yard)' }]");
    assert_eq!(reach_the_yard(game.play("1 choose 1")).flag("closed"), 1);
    assert_eq!(game.sim.open_screens().count(), 0);
}
