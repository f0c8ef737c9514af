//! Wires, the map of the rooms, completion, renaming and traces.

use egui::{Key, Shape};

use super::{ROOM_FILE, User, after_one_step, in_the_hall, saved, small_game};
use crate::kit::assert_has;

const PARTS: &str = "\
light = [{ name = 'lamp', at = [6.5, 2.5] }]
entity = [{ kind = 'switch', at = [2.5, 6.5] }, { kind = 'barrel', name = 'keg', at = [6.5, 6.5] }]
";

/// Whether the last frame drew a line from one place of the grid to another.
fn has_line(user: &User, ends: [[f64; 2]; 2]) -> bool {
    let [from, to] = ends.map(|place| user.0.state().on_the_grid(place).unwrap());
    let is_it = |shape: &Shape| matches!(shape, Shape::LineSegment { points: [a, b], .. } if a.distance(from) + b.distance(to) < 1.0);
    user.0.output().shapes.iter().any(|clipped| is_it(&clipped.shape))
}

#[test]
fn a_switch_is_wired_to_a_door_and_a_light_and_the_wires_are_drawn() {
    let (machine, mut user) = in_the_hall(PARTS);
    user.click("door");
    user.stroke(&[[9.5, 4.5]]);
    user.click("Link");
    let wires = [[[2.5, 6.5], [9.5, 4.5]], [[2.5, 6.5], [6.5, 2.5]]];
    assert!(!has_line(&user, wires[0]));
    assert_has(&after_one_step(&machine, &mut user, |user| user.stroke(&wires[0])), "do = \"open(door)\"");
    wires.iter().for_each(|wire| user.stroke(wire));
    assert!(wires.iter().all(|wire| has_line(&user, *wire)));
    assert_has(&saved(&machine, &mut user), "open(door), light(lamp, 0)");
}

#[test]
fn the_map_of_the_rooms_shows_where_each_leads_and_opens_one() {
    let machine = small_game();
    machine.write(
        "game/rooms/cellar.toml",
        "grid = '.O'\nlegend.O.portal = 'shrine'\nspawn.start.at = [0.5, 0.5]\n",
    );
    let mut user = User::new(&machine, Some("game"));
    user.click("Rooms");
    user.assert_sees(&["shrine leads to no other room"]);
    user.click("cellar leads to shrine");
    user.assert_sees(&["Room cellar"]);
}

#[test]
fn names_are_completed_in_the_details_and_in_the_code() {
    let (machine, mut user) = in_the_hall(PARTS);
    user.stroke(&[[2.5, 6.5]]);
    user.fill("Do", "light(la");
    user.key(Key::Tab);
    user.write(", 0)");
    user.fill("If", "keg.heal");
    user.key(Key::Enter);
    assert_has(&saved(&machine, &mut user), "do = \"light(lamp, 0)\", if = \"keg.health\"");

    user.click("Files");
    user.click("Add script…");
    user.fill("New name", "bell");
    user.click("Create");
    user.fill("Source", "kind bell { any -> any on use (spawn(barr");
    user.click("barrel");
    user.write(")) }");
    user.command(Key::S);
    assert_eq!(machine.text("game/scripts/bell.gob"), "kind bell { any -> any on use (spawn(barrel)) }");
}

#[test]
fn a_renamed_light_or_entity_takes_its_uses_along() {
    let wired = PARTS
        .replace("'switch',", "'switch', do = 'light(lamp, 0), signal(keg, go)', if = 'keg.health > 0',");
    let (machine, mut user) = in_the_hall(&wired);
    machine.write("game/scripts/dusk.gob", "kind dusk { any -> any on use (light(lamp, 0)) } # the lamp\n");
    user.click("Files");
    user.wait_until(|user| user.sees("dusk.gob"));
    for (place, name) in [([6.5, 2.5], "lantern"), ([6.5, 6.5], "cask")] {
        user.stroke(&[place]);
        user.fill("Name", &name[..2]);
        user.write(&name[2..]);
        user.key(Key::Enter);
    }
    assert_has(
        &saved(&machine, &mut user),
        "do = 'light(lantern, 0), signal(cask, go)', if = 'cask.health > 0'",
    );
    assert_has(&machine.text("game/scripts/dusk.gob"), "(light(lantern, 0)) } # the lamp");
    user.command(Key::Z);
    assert_has(&saved(&machine, &mut user), "signal(keg, go)");
}

#[test]
fn a_traces_line_opens_a_stock_script() {
    let machine = small_game();
    let scenario = "\n[test]\ninput = '30 wait'\nexpect = 'player.health > 0'\n";
    machine.write(
        "game/tests/met.toml",
        machine.text(ROOM_FILE).replace("'barrel', at = [5.5", "'trigger', at = [1.5") + scenario,
    );
    let mut user = User::new(&machine, Some("game"));
    user.click("Tests");
    user.click("Trace met");
    user.settle();
    user.click_within(".gob:");
    user.assert_sees(&["This script is a mod's"]);
}

#[test]
fn a_list_of_actions_keeps_its_comments() {
    let switch = "[[entity]]\nkind = 'switch'\nat = [2.5, 6.5]\ndo = [\n  'flag.a = 1', # why\n  'flag.b = 1', # because\n]\n";
    let (machine, mut user) =
        in_the_hall(&format!("light = [{{ name = 'lamp', at = [6.5, 2.5] }}]\n{switch}"));
    user.click("Link");
    user.stroke(&[[2.5, 6.5], [6.5, 2.5]]);
    assert_has(&saved(&machine, &mut user), "1', # why\n  'flag.b = 1', # because\n  \"light(lamp, 0)\",\n]");
    user.fill("Do", "flag.b = 1\nlight(lamp, 0)");
    assert_has(&saved(&machine, &mut user), "do = [\n  'flag.b = 1', # because\n  \"light(lamp, 0)\",\n]");
}

#[test]
fn a_name_that_wiring_could_not_spell_is_refused_and_an_unrelated_text_stays() {
    let wired = PARTS.replace("'switch',", "'switch', do = 'open(keg)', vars.label = 'keg',");
    let (machine, mut user) = in_the_hall(&wired);
    user.stroke(&[[6.5, 6.5]]);
    user.fill("Name", "big");
    user.write(" ");
    user.write("_keg");
    assert_has(&saved(&machine, &mut user), "do = 'open(big_keg)', vars.label = 'keg'");
}
