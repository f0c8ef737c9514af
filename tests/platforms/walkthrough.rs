//! Compares another platform's play of the demo with this one's.

use std::process::Command;

use serde_json::Value;

use crate::kit::{CHECKOUT, Machine};
use crate::running::output;

/// `there` makes the other platform's command for a line of arguments.
pub(crate) fn has_the_same_hashes(machine: &Machine, there: impl Fn(&str) -> Command) {
    let moves = std::fs::read_to_string(format!("{CHECKOUT}/assets/game/walkthrough.input")).unwrap();
    let here = machine.sim("--record here.input", &moves);
    let recording = std::fs::read_to_string(machine.path("here.input")).unwrap();
    assert!(recording.lines().filter(|line| line.starts_with("hash")).count() > 10);
    // A replay stops at the first hash that differs.
    let end = state(there("sim --replay here.input --json"));
    assert_eq!((&end["won"], &end["hash"]), (&Value::Bool(true), &here["hash"]));
}

/// A game is saved here, played on and saved there, and ended here, as if it had never left.
pub(crate) fn takes_a_save_and_gives_it_back(machine: &Machine, there: impl Fn(&str) -> Command) {
    let moves = "40 forward, 1 turn 30, 1 attack, 60 forward jump";
    machine.sim("--save first.save", moves);
    let stayed = machine.sim("--load first.save --save stayed.save", moves);
    let moved = state(there("sim --load first.save --save moved.save --input moves.input --json"));
    assert_eq!(moved["hash"], stayed["hash"]);
    let [stayed, moved] = ["stayed", "moved"].map(|save| machine.sim(&format!("--load {save}.save"), moves));
    assert_eq!(moved["hash"], stayed["hash"]);
}

/// Compares the CPU's pictures of the demo's first room, and gives what the other platform's command said.
pub(crate) fn draws_the_same(machine: &Machine, there: impl Fn(&str) -> Command) -> String {
    const SHOT: &str = "shot --on cpu --hud --size 320x180 -o";
    machine.run(&format!("{SHOT} here.png"));
    let done = there(&format!("{SHOT} there.png")).output().unwrap();
    assert!(done.status.success(), "{}", crate::kit::said(&done));
    let [here, there] = ["here.png", "there.png"].map(|file| image::open(machine.path(file)).unwrap());
    assert!(here == there, "the pictures differ");
    crate::kit::said(&done)
}

#[track_caller]
pub(crate) fn state(mut command: Command) -> Value {
    serde_json::from_str(&output(&mut command)).unwrap()
}
