//! Walking, steps, slopes and jumps.

use gameplay_api::{Angle, Fixed};

use crate::kit::{Game, rounded, units, walled};

const TERRACES: &str = r#"[legend]
"." = { high = 3 }
"/" = { slope = "east", rise = 0.5, high = 3 }
1 = { low = 0.25, high = 3 }
2 = { low = 0.5, high = 3 }
3 = { low = 0.625, high = 3 }
4 = { low = 0.75, high = 3 }
5 = { low = 0.265625, high = 3 }"#;

fn hall(facing: i32) -> Game {
    Game::new(&walled(17, 17), &format!("spawn.start = {{ at = [8.5, 8.5], facing = {facing} }}"))
}

#[test]
fn the_player_is_a_box_of_16_by_40_with_eyes_at_32() {
    let game = hall(0);
    assert_eq!(game.sim.player().size(), (units(16), units(40)));
    assert_eq!(game.sim.camera().eye.z, units(32));
}

#[test]
fn he_walks_4_and_sprints_7_from_the_first_tick_and_stops_at_once() {
    let mut game = hall(0);
    assert_eq!(game.play("1 forward").feet(), [548, 544, 0]);
    assert_eq!(game.play("1 forward sprint").feet(), [555, 544, 0]);
    assert_eq!(game.play("5 wait").feet(), [555, 544, 0]);
}

#[test]
fn speed_is_the_same_in_every_quadrant() {
    let walked = |facing| {
        let mut game = hall(facing);
        let start = game.sim.player().at();
        let way = game.play("60 forward").sim.player().at() - start;
        let mut parts = [way.x.abs(), way.y.abs()];
        parts.sort();
        (parts, rounded(gameplay_api::Vec3::up(way.length()))[2])
    };
    assert_eq!(walked(37).1, 240);
    assert_eq!([127, 217, 307].map(walked), [walked(37); 3]);
}

#[test]
fn opposite_keys_cancel() {
    assert_eq!(hall(37).play("60 forward back left right").feet(), [544, 544, 0]);
}

#[test]
fn a_diagonal_is_no_faster() {
    let at = hall(0).play("60 forward right").sim.player().at();
    assert_eq!([at.x, at.y], [units(544) + Fixed(46_341) * 240; 2]);
}

#[test]
fn a_stick_moves_in_proportion_and_no_faster_than_keys() {
    assert_eq!(hall(0).play("10 move 0 0.5").feet(), [564, 544, 0]);
    assert_eq!(hall(0).play("60 move 1 1").feet(), hall(0).play("60 forward right").feet());
}

#[test]
fn a_body_slides_along_walls_and_a_blocked_axis_loses_its_fraction() {
    let mut game = Game::new(&walled(8, 5), "spawn.start = { at = [1.5, 1.5], facing = 30 }");
    let at = game.play("300 forward sprint").sim.player().at();
    assert_eq!([at.x, at.y], [units(432), units(240)]);
}

#[test]
fn glass_and_closed_doors_are_solid() {
    for cell in ["#", "=", "D"] {
        assert_eq!(Game::new(&format!("###### #..{cell}.# ######"), "").play("90 forward").feet()[0], 176);
    }
}

#[test]
fn outside_the_grid_is_solid() {
    assert_eq!(Game::new("... ... ...", "").play("90 forward left").feet(), [176, 16, 0]);
}

#[test]
fn nothing_tunnels_at_any_speed_up_to_the_cap() {
    let script =
        "kind dart { body 1 1 var speed = (0, 0) state fly { using momentum(x to speed.x, y to speed.y) } }";
    for speed in [17, 63, 64, 500] {
        let dart = format!(
            "entity = [{{ kind = 'dart', name = 'it', at = [1.5, 1.5], vars.speed = [{speed}, {speed}] }}]"
        );
        let mut game = Game::scripted(script, "##### #.#.# ##..# #...# #####", &dart);
        assert_eq!(
            rounded(game.play("20 wait").named("it").at()),
            [127, 127, 0],
            "through the seam at {speed}"
        );
    }
    let dart = "entity = [{ kind = 'dart', name = 'it', at = [2.5, 1.5], vars.speed = [500, 0] }]";
    assert_eq!(rounded(Game::scripted(script, &walled(9, 3), dart).play("2 wait").named("it").at())[0], 288);
}

#[test]
fn he_steps_up_16_and_no_more() {
    assert_eq!(Game::new("###### #.122# ######", TERRACES).play("60 forward").feet(), [304, 96, 32]);
    assert_eq!(Game::new("###### #.555# ######", TERRACES).play("60 forward").feet(), [112, 96, 0]);
}

#[test]
fn he_walks_up_and_down_a_slope() {
    let mut game = Game::new("###### #./22# ######", TERRACES);
    assert_eq!(game.play("12 forward").feet(), [144, 96, 16]);
    assert_eq!(game.play("60 forward sprint").feet(), [304, 96, 32]);
    assert_eq!(game.play("40 back").feet(), [144, 96, 16]);
}

#[test]
fn a_jump_clears_40_and_he_steers_in_the_air() {
    let moves = "30 forward, 1 forward jump, 120 forward";
    assert_eq!(Game::new("###### #..33# ######", TERRACES).play(moves).feet(), [304, 96, 40]);
    assert_eq!(Game::new("###### #..44# ######", TERRACES).play(moves).feet(), [176, 96, 0]);
}

#[test]
fn a_ceiling_stops_a_jump_and_the_sky_does_not() {
    let top = |legend: &str| {
        let mut game = Game::new(&walled(3, 3), legend);
        game.play("1 jump");
        (0..30).map(|_| game.play("1 wait").feet()[2]).max().unwrap()
    };
    assert_eq!([top(""), top("legend.'.'.ceiling = 'sky'")], [24, 42]);
}

#[test]
fn a_slope_into_a_ceiling_stops_him_where_his_head_touches() {
    let mut game = Game::new("##### #./.# #####", "legend.'/' = { slope = 'east', rise = 0.5 }");
    assert_eq!(game.play("60 forward sprint").feet(), [160, 96, 24]);
}

#[test]
fn looking_up_and_down_stops_at_40_degrees() {
    let mut game = hall(0);
    assert_eq!(game.play("3 look 170").sim.camera().pitch, Angle::from_degrees(units(40)));
    assert_eq!(game.play("100 look -1").sim.camera().pitch, Angle::from_degrees(units(-40)));
}

#[test]
fn a_caught_corner_is_eased_past() {
    let end = |y: &str| {
        Game::new("####### #..#### #.....# #..#### #######", &format!("spawn.start.at = [1.5, {y}]"))
            .play("90 forward")
            .feet()
    };
    assert_eq!(end("2.15625"), [368, 144, 0]);
    assert_eq!(end("2.0625"), [176, 132, 0]);
}

#[test]
fn the_mod_in_c_throws_the_player_up() {
    assert!(
        Game::new("### #s# ###", "legend.s = { tile = 'spring', high = 8 }").play("10 wait").feet()[2] > 32
    );
}

#[test]
fn placing_the_player_is_refused_inside_a_wall() {
    let mut game = Game::new("###### #./22# ######", TERRACES);
    assert!(game.sim.place_player(units(8), units(96), None).unwrap_err().to_string().contains("solid"));
    game.sim.place_player(units(160), units(96), None).unwrap();
    assert_eq!((game.feet(), game.sim.camera().jumped), ([160, 96, 24], true));
}
