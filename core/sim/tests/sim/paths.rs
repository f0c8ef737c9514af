//! A chaser finds its way round solid bodies.

use proptest::prelude::*;

use crate::kit::{Game, cast, seeded, walled};

fn is_bitten(grid: &str, things: &str, ticks: u32) -> bool {
    Game::new(grid, &cast(things)).play(&format!("{ticks} wait")).sim.player().health() < 100
}

const AWAKE: &str = "vars.alerted = true";

#[test]
fn a_chaser_goes_round_an_obstacle_a_barrel_a_crate_and_a_sleeper() {
    for kind in ["obstacle", "barrel", "crate", "warden"] {
        assert!(
            is_bitten(&walled(9, 4), &format!("biter it 7.5 1.5 {AWAKE} | {kind} a 4.5 1.5"), 240),
            "{kind}"
        );
    }
}

#[test]
fn a_chaser_takes_the_long_way_through_a_door_when_a_passage_is_blocked() {
    let grid = "######### #.......# #.#####.# #.#####.# #...D...# #########";
    assert!(is_bitten(grid, &format!("biter it 6.5 1.5 {AWAKE} | barrel a 4.5 1.5"), 480));
}

#[test]
fn a_chaser_with_no_way_round_waits_and_comes_once_there_is_one() {
    let things = format!(
        "biter it 7.5 1.5 {AWAKE} | warden a 4.5 1.5 | trigger go 1.5 1.5 do = 'remove(a)', if = 'player.ticks > 300'"
    );
    assert!(!is_bitten(&walled(9, 3), &things, 290));
    assert!(is_bitten(&walled(9, 3), &things, 520));
}

#[test]
fn a_chaser_goes_round_another_that_stays_where_it_is_and_round_a_body_that_is_stuck() {
    assert!(is_bitten(
        &walled(9, 4),
        &format!(
            "biter it 7.5 1.5 {AWAKE} | guard a 4.5 1.5 facing = 90, vars.deaf = true, vars.'sight.range' = 0"
        ),
        300
    ));
    let script = "kind ram { solid  any -> any on tick (vel = (0, -2)) }";
    let things = cast(&format!("biter it 7.5 1.3 {AWAKE} | ram a 4.5 1.25"));
    assert!(Game::scripted(script, &walled(9, 4), &things).play("300 wait").sim.player().health() < 100);
}

#[test]
fn a_chaser_walks_through_what_lets_it() {
    let things = cast(&format!("biter it 7.5 1.5 {AWAKE} | veil a 4.5 1.5"));
    let mut game = Game::scripted("kind veil { solid except monster }", &walled(9, 3), &things);
    assert!(game.play("240 wait").sim.player().health() < 100);
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Bodies are only on even cells, so there is always a way between them.
    #[test]
    fn a_chaser_gets_through_any_field_of_bodies(places in proptest::collection::btree_map((1..6, 1..5), (0..3_usize, 3..8, 3..8), 8..20)) {
        let body = |((x, y), (kind, dx, dy)): ((i32, i32), (usize, i32, i32))| {
            format!("| {} a {}.{dx} {}.{dy}", ["obstacle", "warden", "crate"][kind], 2 * x, 2 * y)
        };
        let bodies: String = places.into_iter().map(body).collect();
        let things = format!("biter it 11.5 9.5 {AWAKE} {bodies}");
        prop_assert!(is_bitten(&walled(13, 11), &things, 480));
    }
}
