//! Whatever stands on something rides it, and falls without it.

use crate::kit::{Game, cast, walled};

const TALL: &str = "legend.'.'.high = 4\n";
const LIFT: &str = "platform lift 4.5 1.5 vars.path = [0, 0, 64]";
/// One of each way of being: a walker, a body with no controllers, a follower, and ghosts.
const RIDERS: [&str; 6] = ["guard", "barrel", "crate", "treasure", "dummy", "obstacle"];

#[test]
fn anything_rides_a_lift_up_and_down_across_a_save() {
    for kind in RIDERS {
        let mut game =
            Game::new(&walled(8, 3), &format!("{TALL}{}", cast(&format!("{LIFT} | {kind} it 4.5 1.5"))));
        let mut highest = 0;
        for _ in 0..26 {
            game.play("10 wait").reload();
            assert_eq!(game.named("it").at().z, game.named("lift").at().z + crate::kit::units(8), "{kind}");
            highest = highest.max(game.place("it")[2]);
        }
        assert_eq!((highest, game.place("it")[2]), (72, 8), "{kind}");
    }
}

#[test]
fn a_whole_stack_rides_a_platform_along() {
    let things = "platform lift 3.5 1.5 | barrel a 3.5 1.5 | crate b 3.5 1.5 | barrel c 3.5 1.5 | key d 3.5 1.5 z = 1.5";
    for (path, end) in [("[128, 0, 0]", [352, 0]), ("[128, 0, 40]", [352, 40])] {
        let things = things.replacen("1.5", &format!("1.5 vars.path = {path}"), 1);
        let mut game = Game::new(&walled(9, 3), &format!("{TALL}{}", cast(&things)));
        game.play("180 wait");
        let places = ["a", "b", "c", "d"].map(|name| game.place(name));
        assert_eq!(places, [8, 40, 64, 96].map(|z| [end[0], 96, end[1] + z]), "{path}");
    }
}

#[test]
fn a_rider_that_is_held_back_by_a_wall_falls_off() {
    let things = cast("platform lift 2.5 1.5 vars.path = [192, 0, 0] | barrel it 2.5 1.5");
    let mut game = Game::new("######## #..L...# ########", &format!("{TALL}legend.L.high = 0.25\n{things}"));
    assert_eq!(game.play("200 wait").place("it"), [180, 96, 0]);
}

#[test]
fn a_lift_stops_short_of_crushing_its_rider_but_not_for_a_corpse() {
    let things = format!("{LIFT} | guard it 4.5 1.5 health = 1");
    let mut game = Game::new(&walled(8, 3), &format!("legend.'.'.high = 1.25\n{}", cast(&things)));
    assert_eq!(game.play("140 wait").place("it")[2], 80 - 44);
    assert_eq!(game.play("1 attack, 60 wait").place("lift")[2], 64);
}

#[test]
fn a_lift_takes_up_a_body_that_is_half_on_it() {
    let things = cast("platform lift 4.5 1.5 vars.path = [0, 0, 64] | barrel it 4.95 1.5 z = 0");
    let mut game = Game::new(
        "######## #...p..# ########",
        &format!("{TALL}legend.p = {{ low = -0.25, high = 4 }}\n{things}"),
    );
    assert_eq!(game.play("150 wait").place("it")[2], 56);
}

#[test]
fn what_stood_on_a_floor_falls_with_it_and_what_floats_stays() {
    let things = "guard late 2.5 1.5 health = 1, vars.drops = 'key' | treasure hung 2.5 1.5 z = 0.8 | switch on 2.5 1.2";
    let mut game =
        Game::new("####### #.c...# #######", &format!("legend.c.tile = 'crumble'\n{}", cast(things)));
    game.play("10 wait, 1 attack, 30 wait").reload().play("100 wait");
    let key = game.sim.entities().find(|it| it.kind() == "key").unwrap();
    assert_eq!(crate::kit::rounded(key.at())[2], -128);
    assert_eq!(["late", "hung", "on"].map(|name| game.place(name)[2]), [-128, 51, 0]);
}

#[test]
fn what_stood_on_a_body_falls_when_that_is_removed_dies_or_is_teleported() {
    for (below, end) in [
        ("barrel", "remove(below)"),
        ("guard", "damage(below, 100)"),
        ("barrel", "teleport(below, (400, 96, 0))"),
    ] {
        let things = format!("{below} below 4.5 1.5 | barrel it 4.5 1.5 | trigger go 1.5 1.5 do = '{end}'");
        let mut game = Game::new(&walled(8, 3), &format!("{TALL}{}", cast(&things)));
        assert!(game.place("it")[2] >= 32);
        assert_eq!(game.play("60 wait").place("it"), [288, 96, 0], "{end}");
    }
}

#[test]
fn the_drop_of_an_enemy_that_dies_in_the_air_comes_down() {
    let things = "guard it 4.5 1.5 z = 3 | trigger go 1.5 1.5 do = 'damage(it, 100)'";
    let mut game = Game::new(&walled(8, 3), &format!("{TALL}{}", cast(things)));
    let drop = game.play("60 wait").sim.entities().find(|it| it.kind() == "ammo").unwrap();
    assert_eq!(crate::kit::rounded(drop.at()), [288, 96, 0]);
}
