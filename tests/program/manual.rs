//! The manual's rooms and scripts, taken from its pages and run.

use crate::kit::{CORRIDOR, Machine, assert_has, blocks};

#[test]
fn each_step_of_the_first_creature_checks_and_its_test_passes() {
    let machine = Machine::new();
    machine.run("new burrow");
    machine.edit("burrow/game.toml", "peaceful = true", "peaceful = false");
    let mut steps = 0;
    for (_, code) in blocks("first-creature.md") {
        if let Some(file) = code.lines().next().unwrap().strip_prefix("# ") {
            machine.write(file, &code);
            machine.run("check burrow");
            steps += 1;
        }
    }
    assert_eq!(steps, 6);
    assert_has(&machine.run("test burrow"), "ok    burrow/tests/rat.toml");
}

#[test]
fn the_manuals_rooms_scripts_and_settings_are_accepted_as_they_stand() {
    let machine = Machine::new();
    let mut script = String::new();
    let mut settings = String::new();
    let mut rooms = 0;
    machine.write("game/rooms/infirmary.toml", CORRIDOR);
    machine.write("game/rooms/hall.toml", CORRIDOR);
    for (language, code) in
        ["rooms.md", "wiring.md", "behaviours.md", "combat.md"].into_iter().flat_map(blocks)
    {
        match &*language {
            "toml" if code.contains("grid =") => {
                machine.write(
                    &format!("game/{}/{rooms}.toml", if code.contains("[test]") { "tests" } else { "rooms" }),
                    code,
                );
                rooms += 1;
            }
            "toml" => settings += &format!("{code}\n"),
            "" if code.starts_with("animation") => script += &format!("kind juggler {{ {code}\n}}\n"),
            "" => script += &format!("{code}\n"),
            _ => {}
        }
    }
    assert!(rooms == 3 && script.contains("tile rapids"));
    machine.write("game/game.toml", settings);
    machine.write("game/scripts/manual.gob", script);
    assert_has(&machine.run("check game"), "No problems in 3 rooms");
    assert_has(&machine.run("test game"), "2 of 2");
}
