//! A sprite is painted stripe by stripe, and looks as if each pixel had been worked out alone.

use std::sync::Arc;

use embercast_scene::{Cell, Colour, Compass, Fog, Glow, ONE, Quality, Scene, Shape, Sprite};
use glam::UVec3;

use crate::support::*;

/// The smooth finish paints a sprite as it does any span, with a light for each pixel.
fn pixel_by_pixel(scene: &Scene) -> Scene {
    Scene { quality: Quality::High, sharp: true, ..scene.clone() }
}

fn green(picture: &Picture, x: u32, y: u32) -> i32 {
    (picture.pixel(x, y) >> 8 & 255) as i32
}

#[test]
fn light_on_a_sprite_of_one_texel_has_no_steps_that_show() {
    for fog in [None, Some(Fog { colour: Colour::hex(0x204060), distance: 8 * ONE })] {
        let mut scene = Scene { ambient: UVec3::ZERO, fog, ..scene(&walled(8, 3)) };
        scene.lights = vec![white_light(2.2, 1.5, 0.95, 1)];
        scene.sprites = vec![sprite(2.5, 1.5, 0.0, 0.5, 1.0)];
        let striped = agreed(&scene, size(64, 720));
        let smooth = Picture::of(&pixel_by_pixel(&scene), size(64, 720));
        let rows = striped.row_below(1.0, 1.0) + 1..striped.row_below(0.0, 1.0) - 1;
        assert!(green(&striped, 32, rows.start) > green(&striped, 32, rows.end) + 60);
        for y in rows {
            let level = green(&striped, 32, y);
            assert!((level - green(&striped, 32, y + 1)).abs() <= 3, "a step in row {y}");
            assert!((level - green(&smooth, 32, y)).abs() <= 3, "row {y}");
        }
    }
}

#[test]
fn each_texel_is_where_it_belongs_at_any_distance() {
    const EDGE: u32 = 13;
    for depth in [0.3, 1.0, 2.7, 6.1, 11.0] {
        let mut scene = scene(&walled(16, 3));
        let texels: Vec<u32> =
            (0..EDGE * EDGE).map(|at| 0xff000001 | (at % EDGE * 16) << 16 | (at / EDGE * 16) << 8).collect();
        let texture = add_texture(&mut scene, EDGE, &texels);
        scene.sprites = vec![Sprite { texture, ..sprite(1.5 + depth, 1.5, 0.1, 0.8, 0.8) }];
        let picture = agreed(&scene, size(201, 151));
        let texel_at = |pixel: u32, pixels: u32| {
            let from_middle = (f64::from(pixel) + 0.5 - f64::from(pixels) / 2.0) / picture.focal();
            (from_middle * depth / 0.8 + 0.5) * f64::from(EDGE)
        };
        let is_well_inside =
            |place: f64| (0.0..f64::from(EDGE)).contains(&place) && (0.02..0.98).contains(&place.fract());
        let mut checked = 0;
        for (x, y) in (0..201).flat_map(|x| (0..151).map(move |y| (x, y))) {
            let place = [texel_at(x, 201), texel_at(y, 151)];
            if place.into_iter().all(is_well_inside) {
                assert_near(picture.pixel(x, y), [place[0].floor() * 16.0, place[1].floor() * 16.0, 1.0]);
                checked += 1;
            }
        }
        assert!(checked >= 49, "{checked} pixels at {depth}");
    }
}

#[test]
fn sprites_look_the_same_among_panes_that_hide_nothing() {
    let mut scene = Scene { ambient: UVec3::splat(90), ..scene(&walled(9, 3)) };
    scene.moving_lights = vec![white_light(2.5, 1.5, 0.9, 3)];
    let veil = add_texture(&mut scene, 2, &[0x80402010, 0xff30c060, 0, 0x00606060, 0x20202020, 0xc0c0c0c0]);
    let nothing = add_texture(&mut scene, 1, &[0]);
    scene.sprites =
        [2.4, 3.3, 4.6, 5.2].map(|x| Sprite { texture: veil, ..sprite(x, 1.5, 0.0, 0.7, 0.9) }).into();
    let alone = agreed(&scene, size(150, 110));
    scene.cells[9 + 7] = Cell { shape: Shape::Portal, face: nothing, ..scene.cells[9 + 7] };
    assert!(agreed(&scene, size(150, 110)).pixels == alone.pixels);
}

#[test]
fn light_that_sprites_add_stops_at_white_in_each_channel() {
    let mut scene = scene(&walled(6, 3));
    let texture = add_texture(&mut scene, 1, &[0x00903090]);
    scene.sprites = vec![Sprite { texture, ..sprite(2.5, 1.5, 0.0, 0.9, 1.0) }; 3];
    assert_eq!(agreed(&scene, size(40, 40)).pixel(20, 20), 0xff90ff);
}

#[test]
fn a_sprite_and_its_glow_meet_without_a_seam() {
    const GREY: u32 = 0x787878;
    let mut scene = scene(&walled(12, 5));
    scene.cells.iter_mut().for_each(|cell| cell.high = steps(4.0));
    // The glow is made of squares of four texels and the rest is not, so the atlas shows them at different sizes.
    let glows =
        |at: u32| (at % 16 / 2 + at / 32).is_multiple_of(2) && (2..12).contains(&(at % 16)) && at >= 64;
    let lit = |at: u32| 0xff000000 | if glows(at) { 0 } else { GREY + at % 2 };
    let body = add_texture(&mut scene, 16, &(0..256).map(lit).collect::<Vec<_>>());
    let layer =
        add_texture(&mut scene, 16, &(0..256).map(|at| GREY * u32::from(glows(at))).collect::<Vec<_>>());
    Arc::make_mut(&mut scene.art).glows.insert(body, Glow::Layer(layer));
    for step in 0..40 {
        // The taller ones are lit in slices.
        let height = 1.0 + f64::from(step % 4) * 0.7;
        let place = sprite(3.2 + f64::from(step) * 0.137, 1.5 + f64::from(step) * 0.013, 0.0, height, height);
        scene.sprites = vec![Sprite { texture: body, ..place }];
        let picture =
            if step < 4 { agreed(&scene, size(640, 540)) } else { Picture::of(&scene, size(1280, 1080)) };
        let is_seam = |pixel: &&u32| matches!(**pixel & !1, 0 | 0xf0f0f0);
        assert!(
            picture.pixels.contains(&GREY) && picture.pixels.iter().find(is_seam).is_none(),
            "step {step}"
        );
    }
}

#[test]
fn a_sprite_does_not_sink_into_a_distant_slope() {
    let mut scene = scene(&walled(66, 3));
    scene.cells.iter_mut().for_each(|cell| cell.high = steps(12.0));
    let slope = &mut scene.cells[66 + 62];
    *slope = Cell { rise: steps(4.0) as u16, uphill: Compass::East, ..*slope };
    let foot = f64::from(slope.floor_at(at(62.5, 1.5, 0.0).truncate())) / f64::from(ONE);
    scene.sprites = vec![sprite(62.5, 1.5, foot, 1.0, 2.0)];
    for step in 0..8 {
        scene.camera.at.x = at(1.5 + f64::from(step) * 0.05, 0.0, 0.0).x;
        let picture = agreed(&scene, size(9, 360));
        let rows = (0..360).filter(|y| picture.pixel(4, *y) == SPRITE).count();
        assert!((10..=11).contains(&rows), "{rows} rows at step {step}");
    }
}

#[test]
fn a_sprite_that_is_lost_in_fog_has_just_the_fogs_colour() {
    let fog = Some(Fog { colour: Colour::hex(0xe08890), distance: 2 * ONE });
    let mut scene = Scene { fog, ..scene(&walled(9, 3)) };
    scene.sprites = vec![sprite(6.5, 1.5, 0.0, 0.9, 1.0)];
    assert_eq!(agreed(&scene, size(40, 40)).pixel(20, 20), 0xe08890);
}
