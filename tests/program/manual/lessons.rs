//! The tutorial and the first creature. Their readers leave the game running, so it must load after each step.

use std::fs;

use super::{apply, shows};
use crate::kit::{Machine, assert_has, blocks};

#[test]
fn the_tutorial_leads_from_nothing_to_a_web_page_of_a_game_that_can_be_won() {
    let machine = Machine::new();
    let mut has_first_room = false;
    for (language, code) in blocks("tutorial.md") {
        apply(&machine, &language, &code);
        has_first_room |= code.starts_with("# vault/game.toml");
        if has_first_room {
            machine.run("check vault");
        }
    }
    assert!(machine.path("site/index.html").exists() && machine.path("vault.zip").exists());

    let walk = fs::read_to_string(machine.path("vault/win.input")).unwrap();
    let end = machine.sim("vault", &walk);
    assert_eq!(end["room"], "garden");
    assert_eq!(end["won"], true);
    assert_eq!(end["player"]["score"], 300);
    assert_has(&machine.run("sim vault --input vault/win.input"), "won in garden");

    let (to_the_toll, _) = walk.split_once("1 turn 60").unwrap();
    let asked_again = machine.sim("vault", &format!("{to_the_toll}10 wait\n1 use"));
    assert!(shows(&asked_again, "Go through, and touch the crystal."));

    let past_one_coin = walk.replace("16 left", "1 wait").replace("32 right", "1 wait");
    let end = machine.sim("vault", &past_one_coin);
    assert_eq!(end["room"], "hall");
    assert!(shows(&end, "Coins: 1"));
}

#[test]
fn each_step_of_the_first_creature_checks_and_its_test_passes() {
    let machine = Machine::new();
    for (language, code) in blocks("first-creature.md") {
        apply(&machine, &language, &code);
        machine.run("check burrow");
    }
    assert_has(&machine.run("test burrow"), "ok    burrow/tests/rat.toml");
}
