//! Mods that carry rooms, and `mod unpack`.

use crate::kit::{CORRIDOR, Machine, assert_has};

const TO_THE_VAULT: &str =
    "grid = ['#####', '#..O#', '#####']\nlegend.O.portal = 'vault'\nspawn.start.at = [1.5, 1.5]\n";

fn named(title: &str) -> String {
    format!("name = '{title}'\n{CORRIDOR}")
}

#[test]
fn an_installed_episode_starts_in_its_own_room_and_its_portals_stay_in_it() {
    let machine = Machine::new();
    machine.project("start = 'room'");
    machine.write("game/rooms/vault.toml", CORRIDOR);
    machine.plain_mod("winter", "start = 'Gate'");
    machine.write("winter/rooms/gate.toml", TO_THE_VAULT);
    machine.write("winter/rooms/vault.toml", CORRIDOR.replace("1.5, 1.5", "3.5, 1.5"));
    machine.install("winter");
    assert_eq!(machine.sim("game", "1 wait")["room"], "room");
    let state = machine.sim("game --mod winter", "30 forward\n120 wait");
    assert_eq!(state["room"], "vault");
    assert!(state["player"]["at"][0].as_f64().unwrap() >= 3.5, "{state}");
    assert_has(&machine.run("check game --mod winter"), "3 rooms");

    machine.run("export game --mod winter -o out");
    assert_eq!(machine.sim("out/data", "1 wait")["room"], "gate");
}

#[test]
fn a_mod_that_is_no_episode_adds_rooms_and_replaces_none() {
    let machine = Machine::new();
    machine.project("");
    machine.write("game/rooms/room.toml", TO_THE_VAULT);
    machine.plain_mod("annex", "");
    machine.write("annex/rooms/room.toml", "not a room");
    machine.write("annex/rooms/vault.toml", named("Vault"));
    assert_has(&machine.refusal("check game"), "unknown room `vault`");
    machine.run("check game --mod ./annex");
    assert_eq!(machine.sim("game --mod ./annex", "30 forward\n120 wait")["room"], "vault");
}

#[test]
fn an_episode_that_starts_in_no_room_of_its_own_is_not_packed() {
    let machine = Machine::new();
    machine.plain_mod("winter", "start = 'gaet'");
    machine.write("winter/rooms/gate.toml", CORRIDOR);
    let said = machine.refusal("mod pack winter");
    assert!(said.contains("mod.toml:3") && said.contains("`gate`"), "{said}");
}

#[test]
fn mod_check_finds_a_mistake_in_an_episodes_room() {
    let machine = Machine::new();
    machine.plain_mod("winter", "start = 'gate'");
    machine.write(
        "winter/rooms/gate.toml",
        format!("{CORRIDOR}entity = [{{ kind = 'gaurd', at = [4.5, 1.5] }}]"),
    );
    assert_has(&machine.refusal("mod check winter"), "unknown kind `gaurd`");
    machine.edit("winter/rooms/gate.toml", "gaurd", "barrel");
    machine.run("mod check winter");
}

#[test]
fn a_stock_mod_unpacks_with_its_scripts_and_the_art_that_they_name() {
    let machine = Machine::new();
    machine.run("mod unpack Combat -o read/combat");
    let files = machine.files("read/combat");
    let (_, enemies) = files.iter().find(|(path, _)| path.ends_with("scripts/enemies.gob")).unwrap();
    assert_has(str::from_utf8(enemies).unwrap(), "kind guard");
    assert!(machine.path("read/combat/sprites/guard").is_dir());
    assert!(!machine.path("read/combat/textures").exists());
    assert_has(&machine.refusal("mod unpack combat -o read/combat"), "not empty");
    assert_has(&machine.refusal("mod unpack nothing -o read/nothing"), "nothing");
}

#[test]
fn an_installed_mod_that_needs_another_unpacks_as_it_was_written() {
    let machine = Machine::new();
    machine.plain_mod("wind", "");
    machine.plain_mod("gale", "needs = ['wind']");
    machine.write("gale/scripts/deep/leaf.gob", "kind leaf { ghost }");
    machine.write("gale/rooms/sky.toml", CORRIDOR);
    let written = machine.files("gale");
    machine.install("wind");
    machine.install("gale");
    machine.run("mod unpack gale -o gale");
    assert_eq!(machine.files("gale"), written);
}
