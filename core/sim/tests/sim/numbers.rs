//! Health and angles are ordinary script numbers.

use gameplay_api::Number;

use crate::kit::{Game, walled};

fn with(script: &str, keys: &str) -> Game {
    Game::scripted(
        script,
        &walled(7, 3),
        &format!("entity = [{{ kind = 'it', name = 'it', at = [4.5, 1.5], {keys} }}]"),
    )
}

#[test]
fn health_and_damage_are_as_large_as_a_script_asks() {
    let script = "kind it : dummy { health 1000000  any -> any on after 2 (damage(self, 70000)) }";
    let mut game = with(script, "");
    assert_eq!(game.play("1 attack, 1 wait").health("it"), 1_000_000 - 70_000 - 25);
    assert_eq!(game.reload().health("it"), 929_975);
    assert_eq!(
        with("kind it : dummy { any -> any on tick (health = 5000) }", "").play("1 wait").health("it"),
        5000
    );
}

#[test]
fn setting_health_to_zero_kills_however_much_there_was() {
    let mut game = with("kind it : dummy { health 90000  stand -> stand on tick (health = 0) }", "");
    assert_eq!(game.play("1 wait").named("it").state(), "dead");
}

#[test]
fn small_damage_adds_up_across_a_save_and_the_last_of_it_kills() {
    let mut game = with("kind it { any -> any on tick (damage(player, 0.25)) }", "");
    game.play("3 wait");
    assert_eq!(game.reload().sim.player().exact_health(), Number::parse("99.25").unwrap());
    assert_eq!(game.play("396 wait").sim.player().health(), 1);
    assert_eq!(game.play("1 wait").sim.player().health(), 0);
}

#[test]
fn degrees_add_up_exactly_from_any_start_and_across_a_save() {
    let script = "kind it { any -> any on tick (facing += 9, pitch += 1, flag.facing = 1000 * facing, flag.pitch = pitch == ticks) }";
    for start in [0, 10, 77] {
        let mut game = with(script, &format!("facing = {start}"));
        game.play("5 wait");
        game.reload().play("5 wait");
        assert_eq!([game.flag("facing"), game.flag("pitch")], [1000 * (start + 90), 1]);
        assert_eq!(game.play("4000 wait").flag("facing"), 1000 * (start + 90));
    }
}

#[test]
fn count_follows_spawns_removals_and_saves() {
    let script = "kind seed { ghost  any -> any on after 3 (remove) }
        kind it { any -> any on tick [ticks <= 5] (spawn(seed))  any -> any on tick (flag.seeds = count(seed)) }";
    let mut game = with(script, "");
    assert_eq!(game.play("3 wait").flag("seeds"), 2);
    assert_eq!(game.reload().play("2 wait").flag("seeds"), 3);
    assert_eq!(game.play("9 wait").flag("seeds"), 0);
}

#[test]
fn a_weapon_does_all_of_a_large_damage() {
    let script = "kind it : dummy { health 100000 }  kind pistol : pistol { weapon.damage = 50000 }";
    assert_eq!(with(script, "").play("1 attack").health("it"), 50_000);
}
