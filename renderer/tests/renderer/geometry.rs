//! Pictures against geometry worked out by hand, since two twins can share a mistake.

use std::sync::Arc;

use embercast_scene::{Cell, Colour, Compass, Lighting, ONE, Quad, Scene, Shape, Texture, TextureId};
use glam::{DVec2, IVec2, UVec2};

use crate::support::*;

const CORRIDOR: &str = "####### #.....# #######";

fn middle_column(grid: &str) -> (Picture, Vec<(u32, u32)>) {
    let picture = Picture::of(&scene(grid), size(401, 300));
    let column = picture.column(200);
    (picture, column)
}

#[test]
fn a_wall_is_as_tall_as_its_depth_says_at_any_size() {
    for size in [size(401, 300), size(64, 36), size(7680, 4320)] {
        let picture = Picture::of(&scene(CORRIDOR), size);
        let expected =
            [(CEILING, 0), (WALL, picture.row_below(1.0, 4.5)), (FLOOR, picture.row_below(0.0, 4.5))];
        assert_eq!(picture.column(size.width() / 2), expected, "{size}");
    }
}

#[test]
fn the_far_corner_of_the_largest_room_is_drawn() {
    let mut scene = scene(&walled(256, 256));
    scene.camera.facing = angle(44.0);
    let picture = Picture::of(&scene, size(65, 4320));
    let depth = 253.5 / 44f64.to_radians().cos();
    assert_eq!(
        picture.column(32),
        [(CEILING, 0), (WALL, picture.row_below(1.0, depth)), (FLOOR, picture.row_below(0.0, depth))]
    );
}

#[test]
fn a_wider_picture_shows_more_and_stretches_nothing() {
    let scene = scene("######## #...^..# #..#...# #......# ########");
    let (narrow, wide) = (Picture::of(&scene, size(200, 360)), Picture::of(&scene, size(1280, 360)));
    for x in 0..200 {
        assert_eq!(narrow.column(x), wide.column(x + 540));
    }
}

#[test]
fn a_step_shows_its_side_and_then_its_top() {
    let (picture, column) = middle_column("####### #..^^^# #######");
    let row = |height, depth| picture.row_below(height, depth);
    assert_eq!(
        column,
        [
            (CEILING, 0),
            (WALL, row(1.0, 4.5)),
            (FLOOR, row(0.25, 4.5)),
            (SIDE, row(0.25, 1.5)),
            (FLOOR, row(0.0, 1.5))
        ]
    );
}

#[test]
fn a_lower_ceiling_shows_its_side() {
    let (picture, column) = middle_column("####### #..vvv# #######");
    let row = |height, depth| picture.row_below(height, depth);
    assert_eq!(
        column[..4],
        [(CEILING, 0), (SIDE, row(1.0, 1.5)), (CEILING, row(0.75, 1.5)), (WALL, row(0.75, 4.5))]
    );
}

#[test]
fn a_slope_meets_the_floors_at_its_foot_and_crest_with_no_side_between() {
    let (picture, column) = middle_column("####### #../^^# #######");
    assert_eq!(column[2..], [(FLOOR, picture.row_below(0.25, 4.5))]);
    assert!(!picture.pixels.contains(&SIDE));
}

#[test]
fn a_texture_lies_on_a_slope_where_perspective_puts_it() {
    let mut scene = scene("####### #../^^# #######");
    let halves = Texture { width: 2, height: 1, texels: vec![0xff00_0000 | SPRITE, 0xff00_0000 | DOOR] };
    Arc::make_mut(&mut scene.art).textures.push(halves.into());
    scene.cells[10].floor = TextureId(scene.art.textures.len() as u16 - 1);
    let picture = Picture::of(&scene, size(401, 1080));
    let expected = [(DOOR, 0.25, 2.5), (SPRITE, 0.125, 2.0), (FLOOR, 0.0, 1.5)];
    let expected = expected.map(|(colour, height, depth)| (colour, picture.row_below(height, depth)));
    let found = &picture.column(200)[3..];
    assert_eq!([found[0], found[2]], [expected[0], expected[2]]);
    // Between knots, a texel's edge may be half a pixel out, and so in the next row.
    assert!(
        found.len() == 3 && found[1].0 == SPRITE && found[1].1.abs_diff(expected[1].1) <= 1,
        "{found:x?}"
    );
}

#[test]
fn a_texture_reads_left_to_right_and_top_down_on_a_wall_that_faces_any_way() {
    let mut scene = scene("### #.# ###");
    let corners = [SPRITE, DOOR, SKY, SIDE];
    Arc::make_mut(&mut scene.art).textures[0] =
        Texture { width: 2, height: 2, texels: corners.map(|rgb| rgb | 0xff00_0000).to_vec() }.into();
    for degrees in [0.0, 90.0, 180.0, 270.0] {
        scene.camera.facing = angle(degrees);
        let picture = Picture::of(&scene, size(100, 100));
        assert_eq!(
            [(25, 25), (75, 25), (25, 75), (75, 75)].map(|(x, y)| picture.pixel(x, y)),
            corners,
            "{degrees}"
        );
    }
}

#[test]
fn the_sky_stands_above_walls_as_tall_as_the_cell_is_high() {
    let (picture, column) = middle_column("####### #..sss# #######");
    let row = |height, depth| picture.row_below(height, depth);
    assert_eq!(column, [(CEILING, 0), (SKY, row(1.0, 1.5)), (WALL, row(1.0, 4.5)), (FLOOR, row(0.0, 4.5))]);
}

#[test]
fn looking_up_shears_the_picture_down() {
    let mut scene = scene(CORRIDOR);
    scene.camera.pitch = ONE / 4;
    let picture = Picture::of(&scene, size(401, 300));
    assert_eq!(picture.column(200)[1], (WALL, picture.row_below(1.0 - 4.5 / 4.0, 4.5)));
}

#[test]
fn a_door_slides_across_the_middle_of_its_cell() {
    let mut scene = scene("####### #..|..# #######");
    let shut = Picture::of(&scene, size(401, 300));
    assert_eq!(shut.column(200)[1..], [(DOOR, shut.row_below(1.0, 2.0)), (FLOOR, shut.row_below(0.0, 2.0))]);
    scene.cells[10].open = 128;
    let half = Picture::of(&scene, size(401, 300));
    assert_eq!((half.pixel(198, 150), half.pixel(202, 150)), (WALL, DOOR));
    scene.cells[10].open = 255;
    assert!(!Picture::of(&scene, size(401, 300)).pixels.contains(&DOOR));
}

#[test]
fn glass_tints_what_is_behind_it_once_however_thick() {
    for grid in ["####### #..=..# #######", "####### #..==.# #######"] {
        assert_eq!(middle_column(grid).0.pixel(200, 150), 0x7f0000);
    }
    assert_eq!(middle_column("####### #.=.=.# #######").0.pixel(200, 150), 0x3f0000);
}

#[test]
fn a_portal_glows_in_the_dark() {
    let mut scene = scene("####### #..O..# #######");
    scene.ambient *= 0;
    assert_eq!(Picture::of(&scene, size(41, 30)).pixel(20, 15), SKY);
}

#[test]
fn a_sprite_is_as_large_as_its_depth_says() {
    let mut scene = scene(CORRIDOR);
    scene.sprites.push(sprite(3.5, 1.5, 0.0, 0.5, 0.75));
    let picture = Picture::of(&scene, size(401, 300));
    assert_eq!(
        picture.column(200)[1..],
        [(SPRITE, picture.row_below(0.75, 2.0)), (FLOOR, picture.row_below(0.0, 2.0))]
    );
    let width = (0..401).filter(|x| picture.pixel(*x, 150) == SPRITE).count();
    assert!((width as f64 - 0.5 / 2.0 * picture.focal()).abs() <= 1.0, "{width}");
}

#[test]
fn steps_lintels_and_the_floor_hide_only_the_part_of_a_sprite_behind_them() {
    let mut scene = scene("######## #.^v...# ########");
    scene.sprites.push(sprite(5.5, 1.5, -1.0, 0.5, 3.0));
    let shown = |scene: &_| {
        let picture = Picture::of(scene, size(401, 300));
        let rows: Vec<u32> = (0..300).filter(|y| picture.pixel(200, *y) == SPRITE).collect();
        (rows[0], rows[rows.len() - 1] + 1, picture)
    };
    let (top, bottom, picture) = shown(&scene);
    assert_eq!((top, bottom), (picture.row_below(0.75, 2.5), picture.row_below(0.0, 4.0)));
    scene.cells[10].low = steps(0.375);
    assert_eq!(shown(&scene).1, picture.row_below(0.375, 1.5));
}

#[test]
fn walls_and_shut_doors_hide_a_sprite_and_glass_tints_it() {
    for (grid, expected) in [("#..#..#", WALL), ("#..|..#", DOOR), ("#..=..#", 0x7f7f7f), ("#....=#", SPRITE)]
    {
        let mut scene = scene(&format!("####### {grid} #######"));
        scene.sprites.push(sprite(4.5, 1.5, 0.0, 0.5, 1.0));
        assert_eq!(Picture::of(&scene, size(41, 30)).pixel(20, 15), expected, "{grid}");
    }
}

#[test]
fn a_sprite_that_the_camera_is_almost_inside_is_drawn_steadily_at_4k() {
    let mut scene = scene(CORRIDOR);
    for ahead in [0.017, 0.03, 0.1] {
        scene.sprites = vec![sprite(1.5 + ahead, 1.5, 0.0, 16.0, 16.0)];
        assert!(Picture::of(&scene, size(3840, 2160)).pixels.iter().all(|pixel| *pixel == SPRITE), "{ahead}");
    }
}

#[test]
fn a_classic_room_darkens_with_distance_and_ignores_its_lights() {
    let mut scene = scene(&walled(30, 3));
    scene.lighting = Lighting::Classic;
    let picture = Picture::of(&scene, size(41, 400));
    let greens: Vec<u32> = (215..400).map(|y| picture.pixel(20, y)).collect();
    assert!(greens.is_sorted() && greens[0] < greens[184] * 2 / 3, "{greens:x?}");
    scene.lights.push(white_light(3.5, 1.5, 0.5, 6));
    assert!(Picture::of(&scene, size(41, 400)).pixels == picture.pixels);
}

#[test]
fn quads_are_laid_over_the_world_in_order_and_cut_to_the_picture() {
    let mut scene = scene("### #.# ###");
    let quad = |x: i32, tint: Colour| Quad {
        art: None,
        at: IVec2::new(x, -5),
        size: UVec2::new(20, 100),
        from: UVec2::ZERO,
        extent: UVec2::ONE,
        tint,
    };
    scene.overlay.quads = vec![quad(-10, Colour::hex(0x0000ff)), quad(5, Colour::WHITE.with_alpha(51))];
    let picture = Picture::of(&scene, size(30, 30));
    assert_eq!([0, 7, 24, 25].map(|x| picture.pixel(x, 15)), [0x0000ff, 0x3333ff, 0xff3333, WALL]);
}

#[test]
fn a_sliding_wall_is_a_whole_block_between_two_cells_from_behind_from_ahead_and_from_the_side() {
    let mut scene = scene("######## #......# #......# #......# ########");
    // A quarter of the way from column 3 to column 4.
    for (index, uphill, open) in [(8 + 3, Compass::East, 64), (8 + 4, Compass::West, 191)] {
        scene.cells[index] =
            Cell { shape: Shape::Sliding, uphill, open, face: texture(DOOR), ..scene.cells[index] };
    }
    let mut seen_from = |x: f64, y: f64, degrees: f64| {
        (scene.camera.at, scene.camera.facing) = (at(x, y, 0.5), angle(degrees));
        Picture::of(&scene, size(401, 100))
    };
    for (picture, depth) in [(seen_from(1.5, 1.5, 0.0), 1.75), (seen_from(6.5, 1.5, 180.0), 2.25)] {
        assert_eq!(picture.column(200)[1], (DOOR, picture.row_below(1.0, depth)));
    }
    let side = seen_from(3.75, 3.5, 270.0);
    let width = (0..401).filter(|x| side.pixel(*x, 50) == DOOR).count() as f64;
    assert!((width - side.focal() / 1.5).abs() < 1.5, "{width}");
}

#[test]
fn a_quad_can_show_one_of_the_scenes_textures() {
    let mut scene = scene(CORRIDOR);
    let (at, size_of_quad, art) = (IVec2::new(2, 3), UVec2::new(4, 5), Some(texture(DOOR)));
    scene.overlay.quads.push(Quad {
        at,
        size: size_of_quad,
        art,
        from: UVec2::ZERO,
        extent: UVec2::ONE,
        tint: Colour::WHITE,
    });
    assert_eq!(Picture::of(&scene, size(64, 36)).column(5)[..3], [(WALL, 0), (DOOR, 3), (WALL, 8)]);
}

#[test]
fn the_walls_round_a_framed_cell_show_its_side_and_its_door_keeps_its_face() {
    let mut scene = scene("##### #.|.# #####");
    scene.cells[7].walls = embercast_scene::Walls::Framed;
    let picture = Picture::of(&scene, size(300, 100));
    assert_eq!([30, 90, 150].map(|x| picture.pixel(x, 50)), [WALL, SIDE, DOOR]);
}

/// Both renderers skip the sprites that one plan takes to be hidden, so parity can't check that.
#[test]
fn a_sprite_shows_wherever_a_straight_line_reaches_it() {
    const EDGE: i32 = 24;
    let size = size(161, 61);
    for seed in 0..20 {
        let dice = &mut crate::random::Dice::new(seed);
        let mut scene = Scene { detail: 1, ..scene(&walled(EDGE as usize, EDGE as usize)) };
        let wall = scene.cells[0];
        (0..50).for_each(|_| scene.cells[dice.roll(0..=EDGE * EDGE - 1) as usize] = wall);
        let mut renderer = embercast_renderer::CpuRenderer::default();
        for _ in 0..30 {
            let eye = DVec2::new(dice.roll(100..=2300).into(), dice.roll(100..=2300).into()) / 100.0;
            let (degrees, x) = (f64::from(dice.roll(0..=23) * 15), dice.roll(0..=160));
            let forward = DVec2::from_angle(degrees.to_radians());
            let focal = 30.5 / 30f64.to_radians().tan();
            let ray = forward + forward.perp() * f64::from(x - 80) / focal;
            // A line that only grazes a corner is taken to stop there.
            let is_open = |depth: f64| {
                let near = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
                    .map(|way| eye + ray * depth + way / 50.0);
                near.iter()
                    .all(|at| scene.cells[at.y as usize * EDGE as usize + at.x as usize].shape == Shape::Open)
            };
            let depth = (0..).map(|step| f64::from(step) / 200.0).take_while(|depth| is_open(*depth)).last();
            let Some(depth) = depth.filter(|depth| *depth > 0.1) else { continue };
            let (foot, width) = (eye + ray * depth, (2.0 * depth / focal).max(0.02));
            scene.sprites = vec![sprite(foot.x, foot.y, 0.0, width, 1.0)];
            scene.camera.at = at(eye.x, eye.y, 0.5);
            scene.camera.facing = angle(degrees);
            let shown = Picture::by(&mut renderer, &scene, size).pixel(x as u32, 30);
            assert_eq!(shown, SPRITE, "seed {seed}: column {x} from {eye}, facing {degrees}");
        }
    }
}
