//! A library that panics, one that misuses the registry, and one that crashes the process.

use std::os::unix::process::ExitStatusExt;
use std::process::Output;

use crate::kit::{CORRIDOR, Machine, assert_has, said};

#[test]
fn a_panic_in_any_callback_of_a_library_is_a_fault_that_names_its_line() {
    let machine = Machine::new();
    machine.run("mod new moody --lang rust");
    machine.write("moody/src/lib.rs", include_str!("moody.rs.in"));
    machine.run("mod build moody");
    let check = |place: &str| machine.command("mod check moody").env("PANIC_IN", place).output().unwrap();
    assert!(check("nowhere").status.success());
    assert_has(&said(&check("declare")), "it failed to start: sulking in declare (at src/lib.rs:10)");
    for place in
        ["think", "react", "enter", "stay", "leave", "used", "shot", "signal", "tick", "run", "game tick"]
    {
        let report = said(&check(place));
        assert_has(&report, &format!("mod `moody` failed in `moody` ({place}), for "));
        assert_has(&report, &format!("sulking in {place} (at src/lib.rs:10)"));
        assert!(!report.contains("crashed"), "{report}");
    }
}

/// Plays with an innocent mod, and then one that does `act` in one place.
fn play_with(place: &str, act: &str) -> Output {
    let machine = Machine::new();
    let innocent = machine.probe(".", "innocent", &["NAME=\"calm\""]);
    let culprit = machine.probe(".", "culprit", &[&format!("IN=\"{place}\""), &format!("ACT={act}")]);
    machine.write("a.gob", "kind imp { state s { using calm, probe } }");
    machine.write(
        "room.toml",
        format!("{CORRIDOR}scripts = ['a.gob']\nentity = [{{ kind = 'imp', at = [4.5, 1.5] }}]"),
    );
    machine.write("w.input", "1 wait");
    machine
        .command(&format!("sim room.toml --input w.input --mod {culprit} --mod {innocent}"))
        .output()
        .unwrap()
}

#[test]
fn the_last_line_names_the_mod_that_crashed() {
    for (place, act, signal, words) in [
        ("think", "*(volatile int *)0 = 1", libc::SIGSEGV, "(SIGSEGV) in mod `culprit`, in `probe` (think)"),
        ("react", "bottomless(\"x\")", libc::SIGSEGV, "(SIGSEGV) in mod `culprit`, in `probe` (react)"),
        (
            "game",
            "fputs(\"no line end\", stderr); abort()",
            libc::SIGABRT,
            "mod `culprit`, in `probe` (game tick)",
        ),
        // The host does the writing here, through a pointer that it can't tell from a good one.
        (
            "think",
            "call->host->random(call, (uint32_t *)8)",
            libc::SIGSEGV,
            "mod `culprit`, in `probe` (think)",
        ),
        ("declare", "abort()", libc::SIGABRT, "mod `culprit`, in its `declare`"),
        ("load", "abort()", libc::SIGABRT, "culprit"),
    ] {
        let done = play_with(place, act);
        let last = said(&done).lines().last().unwrap_or_default().to_owned();
        assert!(last.starts_with("error: ") && last.contains(words), "{place}: {last}");
        assert_eq!(done.status.signal(), Some(signal), "{place}");
    }
}

#[test]
fn a_mod_that_exits_is_named_and_an_ordinary_end_names_nobody() {
    assert_eq!(play_with("think", "exit(0)").status.code(), Some(1));
    assert!(said(&play_with("think", "exit(3)")).ends_with("`exit` in mod `culprit`, in `probe` (think)\n"));
    assert!(!said(&play_with("think", "")).contains("error"));
}

#[test]
fn each_function_of_the_registry_refuses_null_pointers_and_wild_lengths() {
    let machine = Machine::new();
    let null = ["controller", "tile", "function", "game_tick", "hud_item", "action"]
        .map(|it| format!("{it}(registry, NULL)"));
    let wild = [
        "script(registry, (EcStr){NULL, 3}, about.name)",
        "script(registry, about.name, (EcStr){about.name.bytes, UINT64_MAX})",
        "refuse(registry, (EcStr){NULL, 3})",
        "tile(registry, &(EcTile){.size = UINT64_MAX, .about = about})",
        "controller(registry, &(EcController){sizeof controller, {about.name, about.help, NULL, 1}})",
        "game_tick(registry, &(EcGameTick){sizeof tick, {about.name, about.help, (void *)types, UINT64_MAX}})",
        "function(registry, &(EcFunction){sizeof function, about, types, UINT32_MAX})",
        "hud_item(registry, &(EcHudItem){sizeof(EcHudItem), {NULL, 3}})",
        "action(registry, &(EcAction){sizeof(EcAction), {about.name.bytes, UINT64_MAX}})",
    ];
    for call in null.iter().map(String::as_str).chain(wild) {
        let library = machine.probe(
            ".",
            "probe",
            &[&format!("DECLARE=if (registry->{call} != EC_INVALID) abort(); return")],
        );
        let refusal = machine.refusal(&format!("check room.toml --mod {library}"));
        assert!(refusal.contains("null") || refusal.contains("no known types"), "{call}: {refusal}");
    }
    assert_has(
        &said(&play_with("think", "call->host->fault(call, (EcStr){NULL, 3})")),
        "its message can't be read",
    );
}
