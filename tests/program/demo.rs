//! The demo game, played from its start to its win through the built program.

use serde_json::Value;

use crate::kit::{CHECKOUT, Machine};

const FIVE_MINUTES: u64 = 5 * 60 * 60;

fn walkthrough() -> String {
    std::fs::read_to_string(format!("{CHECKOUT}/assets/game/walkthrough.input")).unwrap()
}

/// The ticks in which an input file holds something.
fn busy_ticks(input: &str) -> u64 {
    let busy = input.lines().filter_map(|line| line.split_once(' ')).filter(|(_, held)| *held != "wait");
    busy.filter_map(|(ticks, _)| ticks.parse::<u64>().ok()).sum()
}

#[test]
fn the_walkthrough_wins_after_five_minutes_of_play_through_every_room_enemy_and_way_of_moving() {
    let (machine, moves) = (Machine::new(), walkthrough());
    let end = machine.sim("--trace run.trace", &moves);
    assert_eq!(end["won"], true, "it ends in {} at {}", end["room"], end["player"]);
    assert!(busy_ticks(&moves) >= FIVE_MINUTES, "only {} ticks are more than waiting", busy_ticks(&moves));

    let trace = std::fs::read_to_string(machine.path("run.trace")).unwrap();
    let assert_did = |kind: &str, what: &str| {
        let who = format!(" {kind}#");
        assert!(
            trace.lines().any(|line| line.contains(&who) && line.contains(what)),
            "no {kind} has `{what}`"
        );
    };
    let checked: Value = serde_json::from_str(&machine.run("check --json")).unwrap();
    let rooms = checked["rooms"].as_array().unwrap().iter().map(|room| room["name"].as_str().unwrap());
    let story: Vec<_> = rooms.filter(|room| *room != "playground").collect();
    assert!(story.len() >= 6, "{story:?}");
    for room in story {
        assert_did("hero", &format!("is in `{room}`"));
    }
    // The keeper is the stock boss with a fire about him.
    for enemy in ["guard", "biter", "thrower", "keeper"] {
        assert_did(enemy, "-> dying");
    }
    for (kind, state) in
        [("hero", "swim"), ("hero", "hang"), ("hero", "enter"), ("cargo", "carried"), ("hoist", "out")]
    {
        assert_did(kind, &format!("-> {state}"));
    }
}

#[test]
fn the_walkthrough_attacks_with_every_weapon() {
    let (machine, moves) = (Machine::new(), walkthrough());
    for (key, weapon) in [("weapon1", "knife"), ("weapon2", "pistol"), ("weapon3", "shotgun")] {
        let drawn = moves.find(key).unwrap_or_else(|| panic!("it never presses {key}"));
        let attack = drawn + moves[drawn..].find("attack").unwrap() + "attack".len();
        assert_eq!(machine.sim("", &moves[..attack])["player"]["weapon"], weapon);
    }
}
