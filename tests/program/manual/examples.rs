//! The rooms, scripts and screens that the manual's other pages show, taken from those pages and run.

use crate::kit::{CORRIDOR, Machine, assert_has, blocks};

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

#[test]
fn the_scenario_of_the_rising_bridge_passes() {
    let machine = Machine::new();
    machine.write("bridge.toml", &blocks("world.md")[0].1);
    assert_has(&machine.run("test bridge.toml"), "1 of 1");
}

#[test]
fn the_inventory_opens_with_its_key_and_lists_the_bag() {
    let machine = Machine::new();
    machine.project("");
    for (_, code) in blocks("screens.md") {
        if code.starts_with("# screens/bag.toml") {
            machine.write("game/screens/bag.toml", code);
        } else if code.starts_with("action bag") {
            machine.write("game/scripts/bag.gob", code);
        }
    }
    assert!(super::shows(&machine.sim("game", "1 bag, 1 wait"), "sword"));
}
