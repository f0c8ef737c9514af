//! How entities are held to be drawn, and which cast shadows.

use embercast_sim::Look;
use embercast_world::Paint;
use gameplay_api::Angle;

use crate::kit::{Game, STOCK, cast, mistake, room, rounded, walled};

fn wall_of(game: &Game) -> Option<([i32; 3], Angle)> {
    let Look::OnWall { at, facing } = game.named("it").look() else { return None };
    Some((rounded(at), facing))
}

#[test]
fn a_switch_lies_on_the_nearest_wall_whichever_way_it_faces() {
    let with = |place: &str| wall_of(&Game::new(&walled(7, 7), &cast(&format!("switch it {place}"))));
    assert_eq!(with("5.6 3.5"), Some(([384, 224, 0], Angle::WEST)));
    assert_eq!(with("3.5 1.5 facing = 'north'"), Some(([224, 64, 0], Angle::SOUTH)));
    assert_eq!(with("6.1 3.5"), Some(([384, 224, 0], Angle::WEST)), "one that is set into the wall");
    assert_eq!(
        with("5.5 5.5 facing = 'north'"),
        Some(([352, 384, 0], Angle::NORTH)),
        "a corner goes by its facing"
    );
    assert_eq!(with("3.5 3.5"), None);
}

#[test]
fn a_picture_lies_on_a_slanted_wall_and_not_on_a_door() {
    let rest = "legend.a = { wall = true, shape = 'diagonal_southeast' }\n".to_owned()
        + &cast("prop it 3.25 2.25 look = 'wall'");
    let game = Game::new("##### #...# #..a# #####", &rest);
    assert_eq!(wall_of(&game), Some(([224, 160, 0], Angle(0xa000))));
    let game = Game::new("####### #..#..# #..D..# #..#..# #######", &cast("switch it 2.8 2.5"));
    assert_eq!(wall_of(&game), None);
}

#[test]
fn a_switch_does_not_lie_on_a_step_that_would_cut_it_off() {
    for (low, kind, lies) in [("0.5", "switch", false), ("0.8", "switch", true), ("0.5", "prop", true)] {
        let rest = format!("legend.s = {{ low = {low}, high = 2 }}\n")
            + &cast(&format!("{kind} it 2.7 2.5 look = 'wall'"));
        assert_eq!(
            wall_of(&Game::new("##### #...# #..s# #...# #####", &rest)).is_some(),
            lies,
            "{kind} {low}"
        );
    }
}

#[test]
fn a_switch_is_used_by_aiming_at_its_picture_as_well_as_at_its_body() {
    let uses = |start: &str, facing: i32, keys: &str| {
        let rest = format!("spawn.start = {{ at = [{start}], facing = {facing} }}\n")
            + &cast(&format!("switch it 3.5 3.5 do = 'flag.used += 1'{keys}"));
        let mut game = Game::new("####### #...#.# #...#.# #...#.# #...#.# #######", &rest);
        let is_offered = game.sim.usable().is_some();
        let is_used = game.play("1 use, 1 wait").flag("used") == 1;
        assert!(is_offered == is_used || !keys.is_empty(), "{start}");
        is_used
    };
    assert!(uses("3.5, 2.6", 61, ""), "from the side");
    assert!(uses("3.7, 3.5", 0, ""), "from between its body and the wall");
    assert!(uses("3.5, 2.6", 90, ""), "its body");
    assert!(!uses("3.5, 2.6", 30, ""), "the wall beside it");
    assert!(!uses("5.3, 3.5", 180, ""), "the back of its wall");
    assert!(!uses("3.7, 3.5", 0, ", vars = { unseen = true }"), "one with no picture");
}

#[test]
fn a_box_gives_way_to_a_sprite_that_comes_later() {
    let script = "kind keg : crate { sprite keg }  kind heavy : crate { step 0 }  kind red : keg { look box '#ff0000' }
        kind moulting : crate { any -> any on after 1 (set_sprite(self, keg)) }";
    let things = "crate a 2.5 1.5 | heavy b 3.5 1.5 | red c 4.5 1.5 | keg d 5.5 1.5 | crate e 6.5 1.5 sprite = 'keg' \
        | moulting f 7.5 1.5 | prop g 8.5 1.5 look = 'box', side = 'Brick', lid = 'stone'";
    let mut game = Game::scripted(script, &walled(10, 3), &cast(things));
    game.play("3 wait");
    let is_box =
        ["a", "b", "c", "d", "e", "f"].map(|name| matches!(game.named(name).look(), Look::Box { .. }));
    assert_eq!(is_box, [true, true, true, false, false, false]);
    let [side, lid] = ["brick", "stone"].map(|name| Paint::Texture(name.into()));
    assert_eq!(game.named("g").look(), Look::Box { side: &side, lid: &lid });
}

#[test]
fn bodies_cast_shadows_and_effects_and_flat_things_do_not() {
    let script = "kind rug { sprite key ghost look floor }  kind shade : guard { shadow false }";
    for (entity, casts) in [
        ("guard it 2.5 1.5", true),
        ("crate it 2.5 1.5", true),
        ("medkit it 2.5 1.5", true),
        ("prop it 2.5 1.5 shadow = true", true),
        ("shade it 2.5 1.5", false),
        ("fireball it 2.5 1.5", false),
        ("puff it 2.5 1.5", false),
        ("rug it 2.5 1.5", false),
        ("obstacle it 2.5 1.5 sprite = 'none'", false),
    ] {
        assert_eq!(
            Game::scripted(script, &walled(5, 3), &cast(entity)).named("it").casts_shadow(),
            casts,
            "{entity}"
        );
    }
}

#[test]
fn variables_and_states_may_still_be_called_look_and_shadow() {
    let script = "kind old { var look = 1 var shadow = 2 look = 3 state look state shadow look -> shadow on tick (shadow = look) }";
    assert_eq!(
        Game::scripted(script, &walled(5, 3), &cast("old it 2.5 1.5"))
            .play("1 wait")
            .named("it")
            .count("shadow"),
        3
    );
}

#[test]
fn mistakes_in_a_look_are_named() {
    assert!(mistake(&walled(5, 3), &cast("prop it 2.5 1.5 look = 'box'")).0.contains("side"));
    assert!(
        mistake(&walled(5, 3), &cast("prop it 2.5 1.5 look = 'wall', lid = 'stone'"))
            .0
            .contains("only a box")
    );
    let problems = Game::open(&STOCK, "kind it { look wal }", &room(&walled(5, 3), "")).err().unwrap();
    assert!(problems.to_string().contains("`wall`"), "{problems}");
}
