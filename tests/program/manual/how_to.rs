//! Each how-to page, applied to a new project, and played to see that it does what the page says.

use serde_json::{Value, json};

use super::{follow, shows};
use crate::kit::{CORRIDOR, Machine};

fn machine_after(page: &str) -> Machine {
    let machine = Machine::new();
    machine.run("new mygame");
    follow(&machine, &format!("how-to/{page}.md"), "mygame");
    machine
}

fn entity<'a>(state: &'a Value, name: &str) -> &'a Value {
    state["entities"].as_array().unwrap().iter().find(|entity| entity["name"] == name).unwrap()
}

#[test]
fn one_locked_door_opens_only_with_its_key_and_the_other_only_by_its_switch() {
    const TO_THE_GATE: &str = "16 forward, 16 left, 16 right, 20 forward, 1 use, 120 forward";
    let machine = machine_after("locked-door");
    let play = |moves: &str| machine.sim("mygame --room cellar", moves);
    assert!(shows(&play("40 forward, 1 use, 90 forward"), "You need the Cellar Key."));
    assert_eq!(play(&format!("{TO_THE_GATE}, 1 use, 90 forward"))["player"]["score"], 0);
    assert_eq!(play(&format!("{TO_THE_GATE}, 16 left, 1 use, 16 right, 90 forward"))["player"]["score"], 100);
}

#[test]
fn the_captain_calls_for_help_when_badly_hurt_and_drops_a_key() {
    const SHOT: &str = "1 attack, 19 wait\n";
    let machine = machine_after("enemy");
    let play = |moves: &str| machine.sim("mygame --room barracks", moves);
    assert_eq!(entity(&play(&SHOT.repeat(3)), "reserve")["state"], "stand");
    assert_eq!(entity(&play(&SHOT.repeat(4)), "reserve")["state"], "hunt");
    assert_eq!(play(&(SHOT.repeat(8) + "60 forward"))["player"]["keys"], json!(["gold"]));
}

#[test]
fn the_shop_sells_only_what_the_player_can_afford_and_a_potion_is_drunk_once() {
    let machine = machine_after("shop");
    let play = |moves: &str| machine.sim("mygame --room market", moves);
    assert!(shows(&play("1 use, 1 choose buy.3, 1 choose buy.1"), "You have 7 coins"));
    let end = play("1 use, 1 choose buy.1, 1 choose back, 1 drink, 1 wait, 1 drink");
    assert_eq!(end["player"]["health"], 125);
}

#[test]
fn the_stair_leads_to_the_treasure_on_the_second_storey() {
    let end = machine_after("storey").sim("mygame --room loft", "150 forward");
    assert_eq!(end["player"]["storey"], 1);
    assert_eq!(end["player"]["score"], 100);
}

#[test]
fn a_replaced_hud_keeps_what_was_added_to_it() {
    let machine = machine_after("hud");
    let end = machine.sim("mygame", "1 flashlight, 83 wait");
    assert!(shows(&end, "Life 100") && shows(&end, "Oil 89") && !shows(&end, "Health"));
    assert!(machine.path("hud.png").exists() && machine.path("stock/screens/hud.toml").exists());
}

#[test]
fn the_translation_reaches_a_rooms_name_a_toast_and_the_stock_hud() {
    let end = machine_after("translation").sim("mygame --language de", "70 forward");
    for text in ["Der Schrein", "Eine Glut. Finde alle drei.", "Gesundheit", "Punkte"] {
        assert!(shows(&end, text), "`{text}` does not show");
    }
}

#[test]
fn the_installed_mod_counts_a_kill() {
    const EXECUTION: &str = "entity = [\n\
        { kind = 'dummy', name = 'straw', at = [4.5, 1.5] },\n\
        { kind = 'trigger', at = [1.5, 1.5], do = 'damage(named(straw), 100)' },\n\
    ]\n";
    let machine = machine_after("mod");
    machine.write("mygame/rooms/range.toml", format!("{CORRIDOR}{EXECUTION}"));
    assert!(shows(&machine.sim("mygame --room range", "3 wait"), "Kills: 1"));
}
