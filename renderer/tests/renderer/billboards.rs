//! A sprite is painted stripe by stripe, and looks as if each pixel had been worked out alone.

use embercast_scene::{Cell, Colour, Fog, ONE, Quality, Scene, Shape, Sprite};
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
