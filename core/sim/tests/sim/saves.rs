//! Snapshots: the whole state, by name.

use embercast_sim::{Rooms, Sim, Snapshot, State};
use proptest::prelude::*;

use crate::kit::{Game, any_play, busy, room, seeded, walled};

fn written(sim: &Sim) -> String {
    serde_json::to_string(&sim.snapshot()).unwrap()
}

fn opened(text: &str, game: &Game) -> Sim {
    Sim::restore(&serde_json::from_str(text).unwrap(), &game.shelf)
        .unwrap_or_else(|problems| panic!("{problems}"))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_save_at_any_tick_changes_nothing(inputs in any_play(), every in 7..40_usize) {
        let mut game = busy();
        let mut other = game.sim.clone();
        for (tick, input) in inputs.iter().enumerate() {
            if tick % every == 0 {
                other = opened(&written(&other), &game);
                prop_assert_eq!((other.hash(), other.state(), other.held()), (game.sim.hash(), game.sim.state(), game.sim.held()));
            }
            game.shelf.tick(&mut game.sim, input);
            game.shelf.tick(&mut other, input);
            prop_assert!(game.sim.fault().is_none());
        }
        prop_assert_eq!((other.hash(), other.ticks()), (game.sim.hash(), game.sim.ticks()));
    }

    #[test]
    fn a_snapshot_with_any_number_changed_is_refused_or_plays_without_a_panic(inputs in any_play(), seed: u64) {
        let mut game = busy();
        inputs.iter().for_each(|input| game.shelf.tick(&mut game.sim, input));
        let text = written(&game.sim);
        let digits: Vec<usize> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        for round in 1..30_u64 {
            let pick = (seed.wrapping_mul(round * 2 + 1) >> 20) as usize;
            let (mut altered, at) = (text.clone(), digits[pick % digits.len()]);
            altered.replace_range(at..=at, ["1", "9", "99999", "-7", "2147483647", "0"][pick / digits.len() % 6]);
            let saved = serde_json::from_str::<Snapshot>(&altered);
            if let Some(mut sim) = saved.ok().and_then(|saved| Sim::restore(&saved, &game.shelf).ok()) {
                let ticks = sim.ticks();
                inputs.iter().take(20).for_each(|input| game.shelf.tick(&mut sim, input));
                prop_assert_eq!(sim.ticks(), ticks + 20);
            }
        }
    }
}

#[test]
fn a_save_holds_the_movement_fractions_and_the_rooms_that_were_left() {
    let mut game = busy();
    game.play("1 turn 93.7, 7 forward, 1 use, 75 wait, 3 forward left");
    assert_eq!(game.sim.stage().room().id, "yard");
    let mut other = Game { sim: opened(&written(&game.sim), &game), ..busy() };
    assert_eq!(other.sim.player().at(), game.sim.player().at());
    assert_eq!(other.play("90 forward").sim.hash(), game.play("90 forward").sim.hash());
    assert_eq!(game.sim.stage().room().id, "room");
}

#[test]
fn control_comes_back_after_a_save_during_a_cutscene_even_one_that_has_since_gone() {
    let mut game = busy();
    let text = written(&game.play("15 forward").sim);
    let mut other = Game { sim: opened(&text, &game), ..busy() };
    assert_eq!((other.sim.state(), other.sim.camera().eye), (State::Cutscene, game.sim.camera().eye));
    assert_eq!(other.play("20 wait, 1 use, 1 choose 1").sim.state(), State::Playing);
    let renamed = game.shelf.texts.borrow()["room"].replace("look", "gaze").replace("tick = 20", "tick = 9");
    game.shelf.texts.borrow_mut().insert("room".into(), renamed);
    assert_eq!(opened(&text, &game).state(), State::Playing);
}

#[test]
fn fields_and_states_are_matched_by_name_so_a_newer_script_opens_an_older_save() {
    let rest = "entity = [{ kind = 'clock', name = 'it', at = [2.5, 1.5] }]";
    let old = "kind clock { var gone = 1  var changed = 3  var count_up = 0  state a  state b  a -> b on tick  b -> b on tick (count_up += 1) }";
    let new =
        "kind clock { var added = 7  var changed = (1, 2)  var count_up = 0  state new  state b  state a }";
    let text = written(&Game::scripted(old, &walled(5, 3), rest).play("6 wait").sim);
    let mut game = Game::scripted(new, &walled(5, 3), rest);
    game.sim = opened(&text, &game);
    let vars: Vec<String> = game.named("it").vars().map(|(name, value)| format!("{name} {value}")).collect();
    assert_eq!(
        (game.named("it").state(), vars.join("; ")),
        ("b", "added 7; changed (1, 2, 0); count_up 5".into())
    );
}

#[test]
fn in_an_edited_room_entities_keep_their_state_and_a_moved_one_goes_along() {
    let (same, taken) = (
        "{ kind = 'dummy', name = 'same', at = [3.5, 1.5] }",
        "{ kind = 'key', name = 'key', at = [1.5, 1.5] }",
    );
    let mut game = Game::new(
        &walled(9, 3),
        &format!("entity = [{same}, {taken}, {{ kind = 'dummy', name = 'moved', at = [5.5, 1.5] }}]"),
    );
    let text = written(&game.play("1 attack, 16 forward").sim);
    let edited = format!("entity = [{{ kind = 'dummy', name = 'moved', at = [6.5, 1.5] }}, {taken}, {same}]");
    game.shelf.texts.borrow_mut().insert("room".into(), room("######### #.#.....# #########", &edited));
    game.sim = opened(&text, &game);
    assert_eq!((game.health("same"), game.health("key"), game.named("moved").at().cell().x), (75, 0, 6));
    assert_eq!(game.feet(), [96, 96, 0], "a wall is now where he stood");
}
