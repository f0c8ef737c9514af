//! No contact is missed, however many there are and however fast they pass.

use crate::kit::{Game, cast, walled};

#[test]
fn an_area_meets_every_body_in_it() {
    let script = "kind magnet { active pull hits thing box 200 64 }
        kind nail { cast thing  ghost  passive pull  any -> any on hit pull (flag.met += 1) }";
    let nails = "| nail nail 2.5 2.5 ".repeat(700);
    let mut game = Game::scripted(script, &walled(9, 9), &cast(&format!("magnet it 4.5 4.5 {nails}")));
    assert_eq!(game.play("1 wait").flag("met"), 700);
}

#[test]
fn an_area_meets_each_body_once_while_a_heap_grows_and_shrinks() {
    let script = "kind magnet { active pull hits thing box 20 64
            any -> any on tick [flag.nails < 40] (flag.nails += 1, spawn(nail, at)) }
        kind nail { cast thing  ghost  passive pull
            any -> any on hit pull (flag.met += 1)  any -> any on after 40 (remove) }";
    let mut game = Game::scripted(script, &walled(9, 9), &cast("magnet it 5 5"));
    let mut most = 0;
    for _ in 0..90 {
        let nails = game.sim.entities().filter(|entity| entity.kind() == "nail").count() as i32;
        let before = game.flag("met");
        assert_eq!(game.play("1 wait").flag("met") - before, nails);
        most = most.max(nails);
    }
    assert!(most > 32, "{most}");
}

#[test]
fn a_projectile_of_any_speed_hits_the_nearest_target_once() {
    for speed in (4..=64).step_by(4) {
        let script = format!(
            "kind bolt : fireball {{ speed = {speed} }}  kind pistol : pistol {{ weapon.projectile = bolt }}"
        );
        let mut game = Game::scripted(&script, &walled(10, 3), &cast("dummy far 5.3 1.5 | dummy near 5 1.5"));
        game.play("1 attack, 70 wait");
        assert_eq!([game.health("near"), game.health("far")], [75, 100], "{speed}");
    }
}

#[test]
fn a_fast_body_is_met_by_a_still_area_that_it_passes_through_once() {
    let script = "kind gate { body 2 32  ghost  active beam  any -> any on found beam (flag.seen += 1) }
        kind dart { body 2 4  ghost  passive beam  any -> any on signal placed (vel = (64, 0)) }";
    for things in ["gate gate 5 1.5 | dart dart 2.5 1.5", "dart dart 2.5 1.5 | gate gate 5 1.5"] {
        let mut game = Game::scripted(script, &walled(10, 3), &cast(things));
        for _ in 0..6 {
            game.play("1 wait").reload();
        }
        assert_eq!(game.flag("seen"), 1, "{things}");
    }
}

#[test]
fn a_fast_body_meets_nothing_that_it_only_passes_beside() {
    let script = "kind dart { body 2 4  ghost  active hurt
        any -> any on signal placed (vel = (60, 60))  any -> any on found hurt [other != player] (flag.met += 1) }";
    let things = cast("dart dart 2.5 2.5 | dummy beside 3.3 2.6");
    assert_eq!(Game::scripted(script, &walled(9, 9), &things).play("3 wait").flag("met"), 0);
}
