//! A spawn that can't be made says so.

use embercast_sim::{Crowding, Fault};

use crate::kit::{Game, cast, walled};

#[test]
fn a_spawn_that_does_not_fit_is_in_the_trace_even_before_the_first_tick() {
    let script = "kind maker { ghost\nany -> any on signal placed (spawn(barrel, at + (0, 64)))\nany -> any on after 1 (spawn(crate, at + (0, 64))) }";
    let mut game = Game::scripted(script, &walled(7, 3), &cast("maker it 4.5 1.5"));
    game.sim.start_trace();
    let trace = game.play("1 wait").sim.take_trace();
    for (kind, line) in [("barrel", 2), ("crate", 3)] {
        let says = |text: &String| {
            text.contains(&format!("could not spawn a {kind}")) && text.contains(&format!("test.gob:{line}"))
        };
        assert!(trace.iter().any(says), "{trace:#?}");
    }
}

#[test]
fn spawning_without_end_is_a_fault_that_names_the_line() {
    for (script, rest) in [
        ("\nkind weed : treasure { any -> any on tick (spawn(weed)) }", cast("weed it 4.5 1.5")),
        (
            "\nkind weed { ghost  any -> any on signal spawned (spawn(weed))  any -> any on tick (spawn(weed)) }",
            cast("weed it 4.5 1.5"),
        ),
        (
            "\ntile spring { on stay (spawn(prop), spawn(prop), spawn(prop)) }",
            "legend.'.'.tile = 'spring'".into(),
        ),
    ] {
        let mut game = Game::scripted(script, &walled(7, 3), &rest);
        let fault = game.try_play("700 wait").sim.fault().expect("it is stopped");
        assert!(matches!(fault, Fault::Crowded { limit: Crowding::Place, .. }), "{fault}");
        assert!(fault.to_string().contains("test.gob:2"), "{fault}");
    }
}

#[test]
fn a_spawn_into_a_full_room_is_a_fault() {
    let script =
        "kind weed { ghost  restless  any -> any on tick (spawn(weed, (random(6400), random(6400)))) }";
    let mut game = Game::scripted(script, &walled(100, 100), &cast("weed it 4.5 1.5"));
    let fault = game.try_play("20 wait").sim.fault().expect("it is stopped");
    assert!(matches!(fault, Fault::Crowded { limit: Crowding::Room, .. }), "{fault}");
    assert_eq!(game.sim.entities().count(), 65_534);
}
