//! Scripts that misuse damage, or that would never end.

use embercast_sim::Rules;
use embercast_world::Source;

use crate::kit::{Game, STOCK, room, walled};

fn mistake(script: &str) -> String {
    let problems = Rules::new(&STOCK, &[Source::new("test.gob", script)]).expect_err("there is a mistake");
    problems[0].message().to_owned()
}

#[test]
fn damage_that_deals_itself_without_end_is_blamed_on_its_rule() {
    let again = "on damage (damage(player, 0.001, fire))";
    for rule in [format!("game {{ {again} }}"), format!("kind hero : hero {{ any -> any {again} }}")] {
        let script = format!("game {{ on start (damage(player, 1)) }}\n{rule}");
        let problems = Game::open(&STOCK, &script, &room(&walled(4, 4), "")).err().expect("there is a fault");
        assert!(problems[0].file().ends_with("test.gob") && problems[0].line() == Some(2), "{problems}");
    }
}

#[test]
fn the_amount_of_damage_can_be_read_after_a_wait_but_not_set() {
    for late in ["damage.amount = 0", "if 1 { damage.amount /= 2 }"] {
        assert!(mistake(&format!("game {{ on damage (wait(2), {late}) }}")).contains("before the `wait`"));
    }
    let script = "game { on start (damage(player, 9))
        on damage (wait(2), flag.was = damage.amount)
        on damage (damage.amount = 0) }";
    let mut game = Game::scripted(script, &walled(4, 4), "");
    assert_eq!((game.play("3 wait").flag("was"), game.sim.player().health()), (9, 100));
}

#[test]
fn the_words_of_damage_are_said_to_exist_only_in_its_rules() {
    for script in ["game { on tick (damage.amount = 0) }", "function is_hot = damage.cause == fire"] {
        assert!(mistake(script).contains("exists only in a rule `on damage`"));
    }
    assert!(mistake("game { on damage (damage.amout = 0) }").contains("did you mean `damage.amount`"));
}

#[test]
fn a_cause_that_nothing_deals_is_warned_of_if_it_is_nearly_a_known_one() {
    let warnings = |cause: &str, more: &str| {
        let script = format!("game {{ on damage [damage.cause == {cause}] (damage.amount = 0) {more} }}");
        let rules = Rules::new(&STOCK, &[Source::new("test.gob", script)]).unwrap();
        rules.warnings().iter().map(|warning| warning.message().to_owned()).collect::<String>()
    };
    assert!(warnings("frie", "").ends_with("did you mean `fire`?"));
    assert!(warnings("mele", "").ends_with("did you mean `melee`?"));
    assert_eq!(
        warnings("fire", "") + &warnings("ice", "") + &warnings("wire", "on start (damage(player, 1, wire))"),
        ""
    );
}

#[test]
fn a_first_value_that_sets_a_cell_and_then_spawns_its_own_kind_is_a_fault() {
    let script = r#"
        function breed -> number { set_cell(cell(2, 2), "p"), let young = spawn(germ, at, 0), return 1 }
        kind germ { ghost  var bred = breed }
        game { on tick (spawn(germ, at, 0)) }"#;
    let mut game = Game::scripted(script, &walled(5, 5), "legend.p.tile = 'plate'");
    let fault = game.try_play("2 wait").sim.fault().expect("there is a fault").to_string();
    assert!(fault.contains("first value can't spawn"), "{fault}");
}
