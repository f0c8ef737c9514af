//! Fog and water.

use embercast_scene::{Cell, Colour, Fog, ONE, Scene};

use crate::support::*;

const HALF: f64 = 127.0;

fn foggy(grid: &str, cells: i32) -> Scene {
    Scene { fog: Some(Fog { colour: Colour::hex(0x0000c8), distance: cells * ONE }), ..scene(grid) }
}

#[test]
fn a_quarter_of_a_wall_shows_at_half_the_fogs_distance_and_none_beyond_it() {
    let middle =
        |cells: i32| Picture::of(&foggy("####### #.....# #######", cells), size(41, 41)).pixel(20, 20);
    assert_near(middle(9), [255.0 / 4.0, 0.0, 150.0]);
    assert_eq!(middle(4), 0x0000c8);
}

#[test]
fn fog_covers_a_sprite_by_its_own_depth_and_only_where_it_is_opaque() {
    let mut scene = foggy("########## #........# ##########", 6);
    let texture = add_texture(&mut scene, 2, &[0xffffffff, 0]);
    scene.sprites.push(embercast_scene::Sprite { texture, ..sprite(4.5, 1.5, 0.0, 0.6, 1.0) });
    let picture = Picture::of(&scene, size(200, 200));
    assert_near(picture.pixel(97, 100), [63.75, 63.75, 63.75 + 150.0]);
    assert_eq!(picture.pixel(103, 100), 0x0000c8);
}

#[test]
fn fog_thins_toward_the_top_of_the_sky_however_far_the_walls_are() {
    let greens = |grid: &str| {
        let mut scene = foggy(grid, 16);
        scene.camera.pitch = ONE;
        let picture = Picture::of(&scene, size(1, 200));
        [10, 100].map(|y| picture.pixel(0, y) >> 8)
    };
    let [high, low] = greens("##### #sss# #####");
    assert!(high > 220 && (100..180).contains(&low), "{high} and {low}");
    assert_eq!(greens("######### #sssssss# #########"), [high, low]);
}

#[test]
fn a_pools_surface_lies_where_geometry_says_and_its_bed_shows_through() {
    let picture = Picture::of(&scene("######## #~~~...# ########"), size(1, 400));
    let (far, foot) = (picture.row_below(0.25, 2.5), picture.row_below(0.0, 4.5 + 1.0));
    // The floor beyond the pool is seen through its far side too.
    assert_eq!(
        picture.column(0)[2..],
        [(FLOOR, foot), (0x003f00, far), (0x007f00, picture.row_below(0.0, 2.5))]
    );
}

#[test]
fn water_ends_where_a_slope_climbs_out_of_it() {
    // The slope runs from 2 to 3, and is half as high as its rise at 2.5, which is a depth of 1.
    let mut scene = scene("###### #./..# ######");
    scene.cells[8].water = steps(0.125);
    scene.cells[7].water = steps(0.125);
    let picture = Picture::of(&scene, size(1, 400));
    let (_, shore) = *picture.column(0).last().unwrap();
    assert!(shore.abs_diff(picture.row_below(0.125, 1.0)) <= 1, "{:?}", picture.column(0));
}

#[test]
fn only_the_part_of_a_sprite_that_is_under_water_is_seen_through_it() {
    let mut scene = scene("######## #~~~~~~# ########");
    scene.sprites.push(sprite(3.5, 1.5, 0.0, 0.5, 1.0));
    let picture = Picture::of(&scene, size(41, 400));
    let waterline = picture.row_below(0.25, 2.0);
    assert_eq!(picture.pixel(20, waterline - 2), SPRITE);
    assert_near(picture.pixel(20, waterline + 2), [HALF; 3]);
}

#[test]
fn a_long_pool_with_an_uneven_bed_has_a_surface_to_its_end() {
    let mut scene = scene(&format!("{0} #{1}# {0}", "#".repeat(42), "~".repeat(40)));
    scene.cells.iter_mut().step_by(2).for_each(|cell| cell.low = steps(-0.125));
    let picture = Picture::of(&scene, size(1, 2000));
    let rows = picture.row_below(0.25, 39.5) + 1..2000;
    assert!(rows.map(|y| picture.pixel(0, y)).all(|pixel| pixel & 0x808080 == 0));
}

#[test]
fn under_water_the_murk_takes_the_fogs_place_and_the_surface_is_overhead() {
    let mut scene = foggy("####### #~~~~~# #######", 2);
    scene.cells.iter_mut().filter(|cell| cell.water != Cell::DRY).for_each(|cell| cell.water = steps(0.75));
    scene.water.murk = Fog { colour: Colour::hex(0x00c800), distance: 12 * ONE };
    let picture = Picture::of(&scene, size(1, 400));
    // At the wall, 7/8 - 4.5/12 is a half, so a quarter of it shows.
    assert_near(picture.pixel(0, 200), [63.75, 150.0, 0.0]);
    // Row 156 meets the surface at a depth of 2, and the ceiling at 4.
    let blue = 255.0 * (0.875f64 - 4.0 / 12.0).powi(2) * HALF / 255.0;
    assert!((f64::from(picture.pixel(0, 156) & 255) - blue).abs() <= 2.0);
}

#[test]
fn a_pool_above_its_rim_has_a_side_from_its_floor_to_its_surface() {
    let mut scene = scene("######## #..~~..# ########");
    let picture = Picture::of(&scene, size(1, 400));
    let (brim, foot) = (picture.row_below(0.25, 1.5), picture.row_below(0.0, 1.5));
    assert_eq!([brim, foot - 1, foot].map(|y| picture.pixel(0, y)), [0x007f00, 0x007f00, FLOOR]);
    // Through a pool that is deeper than the eye is high, the wall is behind two sides.
    scene.cells.iter_mut().filter(|cell| cell.water != Cell::DRY).for_each(|cell| cell.water = steps(0.75));
    assert_near(Picture::of(&scene, size(1, 400)).pixel(0, 200), [63.0, 0.0, 0.0]);
}

#[test]
fn a_pool_below_its_rim_has_no_side() {
    let mut scene = scene("######## #^^~~^^# ########");
    scene.cells.iter_mut().filter(|cell| cell.water != Cell::DRY).for_each(|cell| cell.water = steps(0.2));
    let colours: Vec<u32> = Picture::of(&scene, size(1, 400)).column(0).iter().map(|run| run.0).collect();
    // The far bank and the bed are behind the surface alone.
    assert_eq!(colours, [CEILING, WALL, FLOOR, SIDE, 0x7f7f00, 0x007f00, FLOOR]);
}
