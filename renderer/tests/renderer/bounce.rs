//! Light that has bounced or passed through glass, and dark corners.

use embercast_renderer::CpuRenderer;
use embercast_scene::{ONE, Quality, Scene};
use glam::UVec3;

use crate::support::*;

/// The light on the floor of one light cell.
fn floor(scene: &Scene, x: u32, y: u32) -> [u16; 3] {
    CpuRenderer::default().bake(scene)[(y * scene.size.x * scene.detail + x) as usize].floor()
}

fn lit(grid: &str) -> Scene {
    // So wide that it is all but even across a small room.
    Scene { ambient: UVec3::ZERO, lights: vec![white_light(1.5, 1.5, 0.5, 64)], ..scene(grid) }
}

#[test]
fn the_floor_takes_its_share_of_the_colour_of_the_ceiling_and_of_a_wall_nearby() {
    let mut scene = lit(&walled(9, 9));
    let [open, by_wall] = [(18, 18), (4, 18)].map(|(x, y)| floor(&scene, x, y));
    scene.bounce = ONE / 2;
    // Under a blue ceiling, with no wall in reach.
    let [r, g, b] = floor(&scene, 18, 18);
    assert!([r, g] == open[..2] && b.abs_diff(open[2] * 3 / 2) <= 2, "{open:?} became {r}, {g}, {b}");
    // Half of the rays meet a red wall at their first step.
    let [r, g, b] = floor(&scene, 4, 18);
    assert!(g == by_wall[1] && r.abs_diff(g * 5 / 4) <= 2 && b.abs_diff(g * 5 / 4) <= 2, "{r}, {g}, {b}");
}

#[test]
fn light_bounces_into_a_shadow() {
    let mut scene = lit("##### #...# ###.# ###.# #####");
    assert_eq!(floor(&scene, 12, 11), [0; 3]);
    scene.bounce = ONE;
    // Three of its 32 places lie under the lit, blue ceiling.
    assert!(floor(&scene, 12, 11)[2].abs_diff(256 * 3 / 32) <= 1, "{:?}", floor(&scene, 12, 11));
}

#[test]
fn a_floor_darkens_by_a_wall_and_more_in_a_corner_but_not_at_low_quality() {
    let mut scene = Scene { corners: ONE / 2, bounce: ONE, ..scene(&walled(5, 5)) };
    // A light cell by a wall is 3/4 of the way to it, the next 1/4. Two walls hide 1 - (1/4)² between them.
    assert_eq!(
        [(10, 10), (5, 10), (4, 10), (4, 4)].map(|(x, y)| floor(&scene, x, y)[0]),
        [256, 224, 160, 136]
    );
    scene.quality = Quality::Low;
    assert_eq!(floor(&scene, 4, 4), [256; 3]);
}

#[test]
fn glass_tints_the_light_behind_it_and_two_panes_tint_it_twice() {
    let mut scene = lit("######## #.=.=..# ########");
    let clear = [5, 13, 22].map(|x| floor(&scene, x, 6)[0]);
    // A quarter opaque, so it takes half of what its hue lacks.
    let red = add_texture(&mut scene, 1, &[0x40400000]);
    scene.cells.iter_mut().for_each(|cell| cell.face = red);
    for ((x, clear), share) in [5, 13, 22].into_iter().zip(clear).zip([1, 2, 4]) {
        let [r, g, b] = floor(&scene, x, 6);
        assert!(r == clear && g == b && g.abs_diff(clear / share) <= 2, "{clear} became {r}, {g}, {b}");
    }
}

#[test]
fn new_art_bakes_the_room_again() {
    let mut scene = Scene { bounce: ONE, ..lit(&walled(5, 5)) };
    let mut kept = CpuRenderer::default();
    Picture::by(&mut kept, &scene, size(1, 1));
    std::sync::Arc::make_mut(&mut scene.art).textures[0] = scene.art.textures[1].clone();
    Picture::by(&mut kept, &scene, size(1, 1));
    assert!(kept.light_cells() == CpuRenderer::default().bake(&scene));
}

#[test]
fn a_windows_pattern_falls_on_the_floor_as_it_is_seen_from_the_lights_side() {
    // Seen from the west, red is on the left, which is north. Light that lands far off passes through the top half.
    let mut scene = lit("########## #.=......# ##########");
    let window = add_texture(&mut scene, 2, &[0xffff0000, 0xff00ff00, 0xff0000ff, 0xff0000ff]);
    (scene.cells[12].face, scene.lights[0].at) = (window, at(1.5, 1.5, 0.6));
    let hue = |x: u32, y: u32| floor(&scene, x, y).map(|channel| channel > 0);
    assert_eq!(
        [hue(30, 4), hue(30, 7), hue(10, 5)],
        [[true, false, false], [false, true, false], [false, false, true]]
    );
}

#[test]
fn a_step_darkens_the_wall_beside_it_only_as_high_as_it_is() {
    let mut scene = Scene { corners: ONE / 2, ..scene("###### #..^^# #..^^# ######") };
    scene.cells.iter_mut().for_each(|cell| cell.high = steps(3.0));
    scene.camera.at = at(1.2, 2.0, 1.5);
    let picture = Picture::of(&scene, size(400, 400));
    assert_eq!(picture.level_at(&scene, 2.9, 1.0, 1.5), 255);
}
