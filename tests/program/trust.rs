//! A project's libraries run only once the user trusts them.

use std::fs::{self, File};
use std::io::Write;
use std::os::fd::FromRawFd;
use std::os::unix::fs::symlink;
use std::ptr::null_mut;

use crate::kit::{Machine, assert_has, said};

/// A project whose library leaves a file behind when it is opened.
fn strangers_project() -> Machine {
    let machine = Machine::new();
    machine.project("");
    change_library(&machine, "1");
    machine
}

fn change_library(machine: &Machine, version: &str) {
    machine.probe(
        "game/mods",
        "stranger",
        &["IN=\"load\"", "ACT=fopen(\"ran\", \"w\")", &format!("VERSION=\"{version}\"")],
    );
}

/// Whether the library has run since this was last asked.
fn ran(machine: &Machine) -> bool {
    fs::remove_file(machine.path("ran")).is_ok()
}

/// Runs a command on a terminal, on which `typed` is typed, and gives whether it succeeded.
#[allow(unsafe_code)]
pub(crate) fn on_a_terminal(machine: &Machine, line: &str, typed: &str) -> bool {
    let (mut near, mut far) = (0, 0);
    // SAFETY: the name and the settings may be null, and both descriptors are new.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(libc::openpty(&raw mut near, &raw mut far, null_mut(), null_mut(), null_mut()), 0);
        (File::from_raw_fd(near), File::from_raw_fd(far))
    };
    keyboard.write_all(typed.as_bytes()).unwrap();
    let mut command = machine.command(line);
    command.stdin(terminal.try_clone().unwrap()).stderr(terminal).output().unwrap().status.success()
}

#[test]
fn no_command_runs_an_untrusted_library_and_the_flag_trusts_for_one_run() {
    let machine = strangers_project();
    machine.write("w.input", "1 wait");
    for command in
        ["check", "test", "bake", "shot -o x.png", "sim --input w.input", "play", "bench", "parity"]
    {
        for game in ["game", "game/rooms/room.toml"] {
            let refusal = machine.refusal(&format!("{command} {game}"));
            assert!(refusal.contains("--trust") && refusal.contains("stranger"), "{refusal}");
        }
    }
    assert!(!ran(&machine));
    assert_eq!(machine.loaded("game --trust"), ["stranger"]);
    assert!(ran(&machine));
    machine.refusal("check game");
}

#[test]
fn only_a_yes_on_a_terminal_trusts_and_it_holds_until_the_library_changes_or_moves() {
    let machine = strangers_project();
    machine.write("yes", "y\n");
    let piped =
        machine.command("check game").stdin(File::open(machine.path("yes")).unwrap()).output().unwrap();
    assert!(!piped.status.success() && !on_a_terminal(&machine, "check game", "\n") && !ran(&machine));
    assert!(on_a_terminal(&machine, "check game", "Yes\n") && ran(&machine));
    machine.run("check ./game/../game");

    fs::rename(machine.path("game"), machine.path("moved")).unwrap();
    machine.refusal("check moved");
    fs::rename(machine.path("moved"), machine.path("game")).unwrap();
    machine.run("check game");
    change_library(&machine, "2");
    machine.refusal("check game");
}

#[test]
fn building_a_mod_trusts_it_for_that_user_alone() {
    let (machine, other) = (Machine::new(), Machine::new());
    machine.project("");
    machine.run("mod new game/mods/gust --lang c");
    assert_has(&machine.refusal("check game"), "not built yet");
    machine.run("mod build game/mods/gust");
    assert_eq!(machine.loaded("game"), ["gust"]);
    let done = other.command("check").arg(machine.path("game")).output().unwrap();
    assert_has(&said(&done), "you have not trusted it");
}

#[test]
fn no_link_leads_a_project_to_a_library_outside_it() {
    let machine = strangers_project();
    fs::rename(machine.path("game/mods"), machine.path("elsewhere")).unwrap();
    symlink("../elsewhere", machine.path("game/mods")).unwrap();
    assert_has(&machine.refusal("check game --trust"), "leads out");
    assert!(!ran(&machine));
}

#[test]
fn a_project_may_hold_a_library_for_each_platform() {
    let machine = strangers_project();
    machine.write("game/mods/stranger.dll", "MZ");
    machine.write("game/mods/readme.txt", "");
    assert_eq!(machine.loaded("game --trust"), ["stranger"]);
    machine.write("game/mods/lonely.dll", "MZ");
    assert_has(&machine.refusal("check game --trust"), "for another platform");
}
