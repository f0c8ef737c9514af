//! The player for Linux on ARM64, under QEMU.

use std::process::Command;

use crate::kit::{Machine, assert_has};
use crate::{from_xtask, walkthrough};

fn on_arm(machine: &Machine, line: &str) -> Command {
    let runner = from_xtask("EMBERCAST_ARM_RUNNER");
    let mut words = runner.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).arg(from_xtask("EMBERCAST_ARM")).args(line.split(' '));
    command.current_dir(machine.path("")).env("HOME", machine.path("home"));
    command.env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
    command
}

#[test]
fn the_walkthrough_has_the_same_hashes() {
    let machine = Machine::new();
    walkthrough::has_the_same_hashes(&machine, |line| on_arm(&machine, line));
}

#[test]
fn a_save_moves_there_and_back() {
    let machine = Machine::new();
    walkthrough::takes_a_save_and_gives_it_back(&machine, |line| on_arm(&machine, line));
}

#[test]
fn the_neon_painter_draws_the_demo_as_this_machine_does() {
    let machine = Machine::new();
    assert_has(&walkthrough::draws_the_same(&machine, |line| on_arm(&machine, line)), "NEON");
}
