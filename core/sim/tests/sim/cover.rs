//! What stops a shot, a projectile and a blast.

use crate::kit::{Game, cast, walled};

const TALL: &str = "legend.'.'.high = 3\n";

fn health_behind(script: &str, cover: &str) -> i32 {
    let things = cast(&format!("{cover} | dummy it 5.5 1.5"));
    Game::scripted(script, &walled(8, 3), &format!("{TALL}{things}"))
        .play("5 wait, 1 attack, 90 wait")
        .health("it")
}

#[test]
fn a_solid_body_stops_a_shot_that_crosses_its_box_and_no_other() {
    assert_eq!(health_behind("", "crate a 3 1.5 | crate b 3 1.5"), 100);
    assert_eq!(health_behind("", "warden a 3 1.5"), 100);
    assert_eq!(health_behind("", "crate a 3 1.5"), 75, "over it");
    assert_eq!(health_behind("", "warden a 3 1.7"), 75, "beside it");
    assert_eq!(health_behind("", "warden a 6.5 1.5"), 75, "before it");
}

#[test]
fn a_kind_can_let_shots_and_projectiles_through() {
    assert_eq!(health_behind("", "obstacle a 3 1.5"), 75);
    assert_eq!(health_behind("kind bars { body 16 64  solid  var stops_shots = false }", "bars a 3 1.5"), 75);
    let wand = "kind pistol : pistol { weapon.projectile = fireball }";
    for (solid, left) in [("solid", 100), ("solid except projectile", 75)] {
        assert_eq!(
            health_behind(&format!("{wand} kind bars {{ body 16 64 {solid} }}"), "bars a 3 1.5"),
            left
        );
    }
}

#[test]
fn a_shot_that_crosses_a_wide_target_hurts_it() {
    let mut game = Game::new(&walled(8, 4), &cast("boss wide 3.5 1.8 | dummy it 5.5 1.5"));
    game.play("1 attack");
    assert_eq!([game.health("wide"), game.health("it")], [225, 100]);
}

#[test]
fn an_enemy_holds_its_fire_while_the_player_is_behind_cover() {
    let things = cast("crate a 2.2 1.5 | crate b 2.2 1.5 | guard it 6.5 1.5 vars.alerted = true");
    let mut game = Game::new(&walled(8, 3), &format!("{TALL}{things}"));
    game.sim.start_trace();
    assert_eq!(game.play("400 wait").sim.player().health(), 100);
    assert!(game.sim.take_trace().iter().all(|line| !line.contains("-> aim")));
}

#[test]
fn a_blast_passes_a_kerb_but_not_a_parapet() {
    let script = "kind mine { body 4 4  any -> any on tick (explode(160, 10), remove) }
        kind rat : dummy { body 8 8 }";
    for (low, left) in [("0.25", 90), ("0.75", 100)] {
        let rest = format!("legend.k.low = {low}\n{}", cast("mine mine 4.5 1.5 | rat it 6.5 1.5"));
        assert_eq!(
            Game::scripted(script, "######## #....k.# ########", &rest).play("2 wait").health("it"),
            left
        );
    }
}
