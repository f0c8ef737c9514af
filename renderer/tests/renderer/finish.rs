//! Textures that glow, move or are smoothed.

use std::sync::Arc;

use embercast_scene::{Colour, Glow, Quad, Quality, Scene, Sprite, Texture, TextureId};
use glam::{IVec2, UVec2, UVec3};

use crate::support::*;

/// A short corridor in a quarter of the light, whose walls have this texture.
fn dim(width: u32, texels: &[u32]) -> (Scene, TextureId) {
    let mut scene = Scene { ambient: UVec3::splat(64), ..scene("#### #..# ####") };
    let id = add_texture(&mut scene, width, texels);
    scene.cells.iter_mut().for_each(|cell| cell.face = id);
    (scene, id)
}

fn middle(scene: &Scene) -> u32 {
    Picture::of(scene, size(41, 41)).pixel(20, 20)
}

#[test]
fn a_texel_is_seen_in_its_own_glow_or_in_the_rooms_light_whichever_is_more() {
    let (mut scene, id) = dim(1, &[0xffc86400]);
    for (glow, share) in [(255, 1.0), (128, 0.5), (32, 0.25), (0, 0.25)] {
        Arc::make_mut(&mut scene.art).glows.insert(id, Glow::Mask([glow].into()));
        assert_near(middle(&scene), [200.0 * share, 100.0 * share, 0.0]);
    }
}

#[test]
fn a_sprites_glow_is_added_unlit_and_an_additive_sprite_hides_nothing() {
    let (mut scene, _) = dim(1, &[0xff0000c8]);
    let [body, glow] = [0xffc80000, 0x00006400].map(|texel| add_texture(&mut scene, 1, &[texel]));
    Arc::make_mut(&mut scene.art).glows.extend([(body, Glow::Layer(glow)), (glow, Glow::Whole)]);
    let standing = |texture| Sprite { texture, ..sprite(2.5, 1.5, 0.0, 1.0, 1.0) };
    scene.sprites = vec![standing(body)];
    assert_eq!(middle(&scene), 0x326400);
    scene.sprites = vec![standing(glow); 2];
    assert_eq!(middle(&scene), 0x00c832);

    let (at, from, extent, tint) = (IVec2::ZERO, UVec2::ZERO, UVec2::ONE, Colour::hex(0x404040));
    scene.overlay.quads.push(Quad { at, size: UVec2::splat(41), art: Some(body), from, extent, tint });
    assert_eq!(middle(&scene), 0x326400);
}

#[test]
fn an_animated_texture_goes_round_its_frames() {
    let (mut scene, id) = dim(1, &[0xff040000]);
    add_texture(&mut scene, 1, &[0xff080000]);
    add_texture(&mut scene, 1, &[0xff0c0000]);
    Arc::make_mut(&mut scene.art).frames.insert(id, 3);
    assert_eq!([0, 1, 2, 3, 7].map(|frame| middle(&Scene { frame, ..scene.clone() }) >> 16), [1, 2, 3, 1, 2]);
}

#[test]
fn high_quality_mixes_neighbouring_texels_and_round_the_edge_of_a_wall_but_not_of_a_sprite() {
    let (mut scene, id) = dim(2, &[0xff000000, 0xffc8c8c8]);
    scene.ambient = UVec3::splat(256);
    // The wall is 1.5 away, so its edges are 57.7 pixels from the middle of this picture.
    let row = |scene: &Scene| {
        let picture = Picture::of(scene, size(201, 200));
        [43, 71, 100, 129].map(|x| picture.pixel(x, 100) & 255)
    };
    assert_eq!(row(&scene), [0, 0, 200, 200]);
    scene.quality = Quality::High;
    let close =
        |found: [u32; 4], expected: [u32; 4]| found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 3);
    assert!(close(row(&scene), [97, 0, 100, 200]), "{:?}", row(&scene));
    scene.sprites.push(Sprite { texture: id, ..sprite(2.999, 1.5, 0.0, 1.0, 1.0) });
    assert!(close(row(&scene), [0, 0, 100, 200]), "{:?}", row(&scene));
}

#[test]
fn at_high_quality_a_normal_map_brightens_what_tilts_toward_the_light_and_darkens_what_tilts_away() {
    let [flat, left, right, up] = [0xff8080ff, 0xff4080ff, 0xffc080ff, 0xff80c0ff];
    let seen = |normal: u32, quality: Quality| {
        // The light is to the left of the east wall's middle, and above it.
        let mut scene = Scene { ambient: UVec3::ZERO, quality, ..scene(&walled(5, 7)) };
        scene.cells.iter_mut().for_each(|cell| cell.high = steps(3.0));
        scene.lights.push(white_light(3.7, 1.5, 2.0, 6));
        scene.camera.at = at(1.5, 3.5, 0.5);
        let map = Texture { width: 1, height: 1, texels: vec![normal] };
        Arc::make_mut(&mut scene.art)
            .normals
            .extend([WALL, FLOOR].map(|colour| (texture(colour), map.clone().into())));
        let picture = Picture::of(&scene, size(41, 200));
        [picture.pixel(20, 100) >> 16, picture.pixel(20, 140) >> 8].map(f64::from)
    };
    let [wall, floor] = seen(flat, Quality::High);
    assert_eq!(seen(left, Quality::Default), [wall, floor]);
    // A tilt of a half, toward a light whose lean is 2 / (2 + 1/4) from the side.
    let [toward, away] = [left, right].map(|normal| seen(normal, Quality::High)[0] / wall);
    assert!((toward - 1.43).abs() < 0.05 && (away - 0.57).abs() < 0.05, "{toward} and {away}");
    // On a floor, up the texture is north.
    let [raised_wall, raised_floor] = seen(up, Quality::High);
    assert!(raised_wall > wall * 1.05 && raised_floor > floor * 1.3, "{raised_wall} and {raised_floor}");
}

#[test]
fn skipping_a_sprites_empty_margins_cuts_nothing_off_at_any_size() {
    let black = Scene { ambient: UVec3::ZERO, ..scene(&walled(12, 3)) };
    for quality in [Quality::Default, Quality::High] {
        for (width, x) in [(0.9, 2.1), (0.9, 10.0), (0.3, 6.0), (0.1, 9.0)] {
            let shown = |margin: u32| {
                let mut scene = Scene { quality, ..black.clone() };
                let inked = |index: u32| (9..20).contains(&(index % 37)) && (13..30).contains(&(index / 37));
                let texels: Vec<u32> =
                    (0..37 * 37).map(|index| if inked(index) { !0 } else { margin }).collect();
                let texture = add_texture(&mut scene, 37, &texels);
                Arc::make_mut(&mut scene.art).glows.insert(texture, Glow::Whole);
                scene.sprites.push(Sprite { texture, ..sprite(x, 1.5, 0.05, width, width) });
                Picture::of(&scene, size(320, 180)).pixels
            };
            // The faintest black is not empty, and doesn't show in the dark.
            let (trimmed, whole) = (shown(0), shown(0x01000000));
            assert!(whole.iter().any(|pixel| *pixel != 0));
            assert!(
                trimmed.iter().zip(&whole).all(|(a, b)| (a & 255).abs_diff(b & 255) <= 2),
                "{quality:?} {x}"
            );
        }
    }
}

#[test]
fn enlarged_pixel_art_looks_as_it_does_at_its_own_size_and_a_quad_can_still_show_any_part_of_it() {
    let small = [0xff102030, 0xff405060, 0xff708090, 0xffa0b0c0];
    let large: Vec<u32> = (0..64).map(|index| small[index / 32 * 2 + index % 8 / 4]).collect();
    let drawn = |width: u32, texels: &[u32], from: u32| {
        let mut scene = scene("#### #..# ####");
        let texture = add_texture(&mut scene, width, texels);
        scene.cells.iter_mut().for_each(|cell| cell.face = texture);
        scene.overlay.quads.push(embercast_scene::Quad {
            at: glam::IVec2::ZERO,
            size: glam::UVec2::new(2, 1),
            art: Some(texture),
            from: glam::UVec2::new(from, 0),
            extent: glam::UVec2::new(2, 1),
            tint: embercast_scene::Colour::WHITE,
        });
        Picture::of(&scene, size(200, 200))
    };
    let picture = drawn(8, &large, 3);
    assert!(picture.pixels == drawn(2, &small, 0).pixels);
    assert_eq!([picture.pixel(0, 0), picture.pixel(1, 0)], [0x102030, 0x405060]);
}
