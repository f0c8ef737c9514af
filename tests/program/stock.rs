//! A game chooses its stock mods, and has nothing of those that it goes without.

use serde_json::json;

use crate::kit::{Machine, assert_has};

#[test]
fn a_game_with_no_stock_mod_runs_its_own_hero_and_has_no_ammo_score_or_weapon() {
    let machine = Machine::new();
    machine.project("stock = []");
    machine
        .write("game/scripts/hero.gob", "kind hero { any -> any on tick [held(forward)] (flag.steps += 1) }");
    let end = machine.sim("game", "10 forward");
    assert_eq!((&end["mods"], &end["flags"]["steps"]), (&json!([]), &json!(10)));
    let keys: Vec<&String> = end["player"].as_object().unwrap().keys().collect();
    assert_eq!(keys, ["at", "facing", "health", "keys", "state"]);
    machine.write("moves", "1 weapon1");
    assert_has(&machine.refusal("sim game --input moves"), "unknown action `weapon1`");
}

#[test]
fn only_the_listed_stock_mods_load_and_their_tables_go_with_them() {
    let machine = Machine::new();
    machine.project("stock = ['motion', 'base']");
    assert_eq!(machine.sim("game", "1 wait")["mods"].as_array().unwrap().len(), 2);
    machine.project("stock = ['base']\n[weapons.pistol]\ndamage = 3");
    assert_has(&machine.refusal("check game"), "unknown key `weapons`");
}

#[test]
fn a_mistake_in_the_list_or_in_a_tables_name_is_explained() {
    let machine = Machine::new();
    for (settings, message) in [
        ("stock = ['combat', 'base']", "`combat` needs `motion`"),
        ("stock = ['bass']", "`base`"),
        ("[wepons.pistol]\ndamage = 3", "`weapons`"),
        ("[weapons]\ndamage = 3", "expected a table for one weapon"),
    ] {
        machine.project(settings);
        assert_has(&machine.refusal("check game"), message);
    }
}
