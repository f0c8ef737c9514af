//! Decals and shadows: where they show, and in what light.

use embercast_scene::{Decal, ONE, Placing, Scene, Sprite};
use gameplay_api::Angle;
use glam::{IVec2, UVec3};

use crate::support::*;

fn decal(x: f64, y: f64, z: f64, placing: Placing) -> Decal {
    Decal { at: at(x, y, z), size: IVec2::splat(ONE * 3 / 4), texture: texture(SPRITE), placing }
}

fn count(scene: &Scene) -> usize {
    Picture::of(scene, size(200, 200)).pixels.iter().filter(|pixel| **pixel == SPRITE).count()
}

#[test]
fn a_decal_has_the_light_of_what_it_lies_on() {
    let mut scene = Scene { ambient: UVec3::splat(20), ..scene("###### #....# ######") };
    scene.lights.push(white_light(4.0, 1.2, 0.7, 3));
    let bare = Picture::of(&scene, size(200, 200));
    scene.decals = vec![
        decal(5.0, 1.5, 0.5, Placing::Wall(Angle::WEST)),
        decal(3.5, 1.5, 0.0, Placing::Floor(Angle::EAST)),
    ];
    let marked = Picture::of(&scene, size(200, 200));
    assert_ne!(bare.pixels, marked.pixels);
    for (x, z) in [(5.0, 0.3), (5.0, 0.7), (3.3, 0.0), (3.7, 0.0)] {
        assert!(bare.level_at(&scene, x, 1.5, z).abs_diff(marked.level_at(&scene, x, 1.5, z)) <= 2);
    }
}

#[test]
fn a_mark_does_not_hang_where_a_door_was() {
    let mut scene = scene("###### #..|.# ######");
    scene.decals.push(decal(3.5, 1.5, 0.5, Placing::Wall(Angle::WEST)));
    assert!(count(&scene) > 1000);
    scene.cells[6 + 3].open = 255;
    assert_eq!(count(&scene), 0);
}

#[test]
fn a_shadow_keeps_to_its_own_floor_and_is_under_its_body() {
    let mut scene = scene("###### #..^.# ######");
    scene.decals.push(decal(3.0, 1.5, 0.0, Placing::Shadow));
    let colours = |scene: &Scene| -> Vec<u32> {
        Picture::of(scene, size(200, 200)).column(100).into_iter().map(|(colour, _)| colour).collect()
    };
    assert_eq!(colours(&scene), [CEILING, WALL, FLOOR, SIDE, SPRITE, FLOOR]);
    scene.sprites.push(Sprite { texture: texture(DOOR), ..sprite(2.9, 1.5, 0.0, 0.3, 0.1) });
    assert_eq!(colours(&scene), [CEILING, WALL, FLOOR, SIDE, DOOR, SPRITE, FLOOR]);
}

#[test]
fn a_slope_in_front_of_a_shadow_hides_it() {
    let mut scene = scene("######### #./.....# #########");
    scene.camera.at = at(1.2, 1.5, 0.33);
    scene.decals.push(decal(5.5, 1.5, 0.0, Placing::Shadow));
    assert_eq!(count(&scene), 0);
}

#[test]
fn a_rug_follows_a_slope() {
    let mut scene = scene("###### #../^# ######");
    scene.decals.push(decal(3.5, 1.5, 0.125, Placing::Floor(Angle::EAST)));
    let picture = Picture::of(&scene, size(200, 400));
    let rug = picture.column(100).into_iter().skip_while(|(colour, _)| *colour != SPRITE).map(|(_, row)| row);
    let ends = [picture.row_below(0.219, 2.375), picture.row_below(0.031, 1.625)];
    assert!(rug.zip(ends).filter(|(row, end)| row.abs_diff(*end) <= 1).count() == 2);
}
