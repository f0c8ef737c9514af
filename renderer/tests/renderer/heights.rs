//! Whatever stands at any height is lit by what is near it.

use embercast_renderer::CpuRenderer;
use embercast_scene::{Cell, ONE, Scene};
use glam::UVec3;

use crate::support::*;

/// A dark corridor from `low` to `high`, whose far wall is 3.5 cells from the eye.
fn shaft(low: f64, high: f64) -> Scene {
    let mut scene = Scene { ambient: UVec3::ZERO, ..scene("###### #....# ######") };
    scene.cells.iter_mut().for_each(|cell| *cell = Cell { low: steps(low), high: steps(high), ..*cell });
    scene
}

fn red_ahead(scene: &Scene) -> u32 {
    Picture::of(scene, size(9, 101)).pixel(4, 50) >> 16
}

#[test]
fn a_wall_is_as_bright_beside_a_lamp_at_any_height_of_any_room() {
    for moves in [false, true] {
        let beside = |low: f64, high: f64, z: f64| {
            let mut scene = shaft(low, high);
            scene.camera.at = at(1.5, 1.5, z);
            let lights = if moves { &mut scene.moving_lights } else { &mut scene.lights };
            lights.push(white_light(4.25, 1.5, z, 2));
            red_ahead(&scene)
        };
        let usual = beside(0.0, 1.0, 0.5);
        assert!(usual > 100, "{usual}");
        for (low, high, z) in [(0.0, 2.0, 0.5), (0.0, 16.0, 0.5), (-16.0, 16.0, 7.3), (-12.0, 2.0, -9.0)] {
            let found = beside(low, high, z);
            assert!(
                found.abs_diff(usual) <= usual / 12,
                "{found} at {z} in {low} to {high}, against {usual}"
            );
        }
    }
}

#[test]
fn raising_a_ceiling_takes_only_its_own_bounce_from_a_wall() {
    let beside = |high: f64| {
        let mut scene = Scene { bounce: ONE / 2, corners: ONE * 2 / 5, ..shaft(0.0, high) };
        scene.lights.push(white_light(4.0, 1.5, 0.5, 2));
        red_ahead(&scene)
    };
    // The ceiling is blue, so it gave the red wall nothing.
    assert!(beside(12.0).abs_diff(beside(1.0)) <= beside(1.0) / 12, "{} and {}", beside(12.0), beside(1.0));
}

#[test]
fn light_up_a_tall_wall_has_no_seams_and_ends_at_its_radius() {
    let mut scene = shaft(-8.0, 8.0);
    scene.lights.push(white_light(3.5, 1.5, 0.3, 2));
    let picture = Picture::of(&scene, size(1, 400));
    let reds: Vec<u32> = (0..400).map(|y| picture.pixel(0, y) >> 16).collect();
    assert!(reds[0] == 0 && reds[399] == 0 && reds[220] > 20, "{reds:?}");
    assert!(reds.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1), "{reds:?}");
}

#[test]
fn a_sprite_is_as_bright_over_a_pit_and_high_in_the_sky_as_on_the_ground() {
    let beside = |cell: fn(&mut Cell), z: f64| {
        let mut scene = Scene { ambient: UVec3::ZERO, ..scene(&walled(16, 16)) };
        scene.cells.iter_mut().for_each(cell);
        scene.camera.at = at(5.5, 8.5, z + 0.5);
        scene.sprites.push(sprite(8.5, 8.5, z, 0.5, 1.0));
        scene.lights.push(white_light(7.75, 8.5, z + 0.5, 2));
        red_ahead(&scene)
    };
    let usual = beside(|_| {}, 0.0);
    let over_a_pit = beside(|cell| cell.low = steps(-12.0), 0.0);
    let aloft = beside(|cell| *cell = Cell { sky: true, high: steps(16.0), ..*cell }, 9.0);
    assert!(
        usual > 50 && over_a_pit.abs_diff(usual) <= 3 && aloft.abs_diff(usual) <= 3,
        "{usual} {over_a_pit} {aloft}"
    );
}

#[test]
fn a_sprite_that_towers_over_a_yard_is_lit_where_its_lamp_is() {
    let mut scene = Scene { ambient: UVec3::ZERO, ..scene("######## #ssssss# ########") };
    scene.sprites.push(sprite(5.5, 1.5, 0.0, 0.5, 12.0));
    scene.lights.push(white_light(5.0, 1.5, 3.0, 2));
    scene.camera.pitch = ONE / 2;
    let picture = Picture::of(&scene, size(1, 200));
    let red_at = |z: f64| picture.pixel(0, (100.0 + (0.5 - (z - 0.5) / 4.0) * picture.focal()) as u32) >> 16;
    assert!(red_at(3.0) > 120 && red_at(0.6) == 0, "{} and {}", red_at(3.0), red_at(0.6));
}

#[test]
fn a_picture_does_not_depend_on_where_sprites_have_been() {
    let mut scene = Scene { bounce: ONE / 2, ambient: UVec3::splat(20), ..scene(&walled(20, 20)) };
    scene.cells.iter_mut().for_each(|cell| cell.high = steps(16.0));
    scene.lights.push(white_light(9.0, 9.0, 6.0, 14));
    scene.moving_lights.push(white_light(12.0, 7.0, 3.0, 8));
    scene.camera.at = at(1.5, 10.0, 6.0);
    let mut kept = CpuRenderer::default();
    for step in 0..30 {
        let z = f64::from(step) / 2.0;
        scene.sprites = (0..24)
            .map(|n| sprite(f64::from(5 + n % 6 * 2), f64::from(6 + n / 6 * 2), z, 0.6, 0.8))
            .collect();
        let size = size(48, 48);
        assert!(
            Picture::by(&mut kept, &scene, size).pixels == Picture::of(&scene, size).pixels,
            "step {step}"
        );
    }
}

#[test]
fn a_room_too_vast_for_the_finest_tiers_has_coarser_ones() {
    let mut scene = Scene { ambient: UVec3::ZERO, detail: 8, ..scene(&walled(4, 256)) };
    scene.cells.iter_mut().for_each(|cell| *cell = Cell { low: steps(-16.0), high: steps(16.0), ..*cell });
    scene.camera.at = at(1.25, 1.5, 7.0);
    scene.lights.push(white_light(2.25, 1.5, 7.0, 2));
    assert!(red_ahead(&scene) > 100);
    on_each_backend(|gpu| {
        let found = embercast_renderer::Parity::new(gpu).compare(&scene, size(64, 48)).unwrap();
        assert_eq!(found.first_difference(), None);
    });
}
