//! `mod check`.

use crate::kit::{Machine, assert_has};

/// What the check says of a mod that does `act` in one place.
fn verdict(place: &str, act: &str) -> String {
    let machine = Machine::new();
    let library = machine.probe(".", "probe", &[&format!("IN=\"{place}\""), &format!("ACT={act}")]);
    machine.refusal(&format!("mod check {library}"))
}

#[test]
fn a_sound_mod_passes_each_step() {
    let machine = Machine::new();
    let library = machine.probe(".", "probe", &[]);
    let report: serde_json::Value =
        serde_json::from_str(&machine.run(&format!("mod check {library} --json"))).unwrap();
    let steps: Vec<_> =
        report["steps"].as_array().unwrap().iter().map(|step| step["what"].as_str().unwrap()).collect();
    let declared =
        ["scripts and game tick", "controller `probe`", "tile behaviour `probe`", "function `probe`"];
    assert_eq!(
        steps,
        [&["manifest", "needs and tables"][..], &declared, &["art, sounds and controls"]].concat()
    );
}

#[test]
fn the_stock_mods_pass() {
    for stock in embercast_loader::stock() {
        let report = Machine::new().run(&format!("mod check {}", stock.id));
        assert!(report.lines().count() > 4, "{report}");
    }
}

#[test]
fn every_callback_is_run() {
    for place in ["think", "react", "enter", "stay", "leave", "used", "shot", "signal", "tick", "run", "game"]
    {
        let said = verdict(place, "call->host->fault(call, (EcStr)EC_STR(\"planted\"))");
        assert!(said.contains(&format!("({place}")) && said.contains("planted"), "{place}: {said}");
    }
}

#[test]
fn hidden_state_and_outside_chance_are_caught() {
    for act in ["static int calls; call->body->vel.x = ++calls", "call->body->vel.x = rand() % 999"] {
        assert_has(
            &verdict("think", act),
            "FAIL  controller `probe`\n\ntwo runs of the same input differ from tick 1.",
        );
    }
    assert_has(
        &verdict("shot", "static int calls; call->body->vel.x = ++calls"),
        "FAIL  tile behaviour `probe`",
    );
}

#[test]
fn what_a_mod_reads_only_once_is_caught_by_a_second_process() {
    let act =
        "long time(long *); static long when; if (!when) when = time(0); call->body->vel.x = when % 999";
    assert_has(&verdict("think", act), "FAIL  controller `probe`\n\na second process gets another result");
}

#[test]
fn damaged_or_missing_art_and_sound_are_reported() {
    let machine = Machine::new();
    machine.plain_mod("wind", "");
    machine.write("wind/textures/stone.png", "not a picture");
    machine.write("wind/sounds/gust.ogg", "not a sound");
    machine.write("wind/scripts/a.gob", "kind kite { sprite kyte }");
    let said = machine.refusal("mod check ./wind");
    ["stone.png", "gust.ogg", "unknown sprite `kyte`"].into_iter().for_each(|part| assert_has(&said, part));
}

#[test]
fn a_crash_is_reported_at_its_step() {
    assert_has(&verdict("load", "abort()"), "FAIL  manifest\n\nit crashed");
    assert_has(&verdict("declare", "abort()"), "FAIL  needs and tables\n\nit crashed");
    assert_has(&verdict("react", "*(volatile int *)0 = 1"), "FAIL  controller `probe`\n\nit crashed");
}

#[test]
fn a_library_that_exits_with_success_has_not_passed() {
    assert_has(&verdict("load", "puts(\"ok\"); exit(0)"), "it ended the process");
}

#[test]
fn a_hang_is_stopped_and_reported() {
    assert_has(&verdict("stay", "pause()"), "FAIL  tile behaviour `probe`\n\nit hung");
}

#[test]
fn a_library_must_agree_with_its_folder() {
    for (manifest, defines, words) in [
        ("version = '2.0.0'", &[][..], "mod.toml says 2.0.0"),
        ("", &["NEEDS=\"motion\""], "needs `motion`, which `needs` in its mod.toml leaves out"),
        ("", &["ID=\"other\""], "its id is `other`, but its mod.toml says `probe`"),
    ] {
        let machine = Machine::new();
        machine.plain_mod("probe", manifest);
        machine.probe(&format!("probe/lib/{}", embercast_packs::TARGET), "probe", defines);
        assert_has(&machine.refusal("mod check ./probe"), words);
    }
}

#[test]
fn a_mods_scripts_are_checked_against_what_it_needs() {
    let machine = Machine::new();
    let wind = machine.probe(".", "wind", &[]);
    machine.plain_mod("kite", "needs = ['wind']");
    machine.write("kite/scripts/kite.gob", "kind kite { state s { using probe } }");
    assert_has(&machine.refusal("mod check ./kite"), "needs `wind`");
    machine.run(&format!("mod check ./kite --mod {wind}"));
    machine.edit("kite/scripts/kite.gob", "probe", "prob");
    assert_has(&machine.refusal(&format!("mod check ./kite --mod {wind}")), "kite.gob:1");
}
