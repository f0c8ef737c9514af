//! Rooms over rooms: what floors hide, and the light that they stop.

use embercast_renderer::CpuRenderer;
use embercast_scene::{Cell, ONE, Scene, Shape};
use glam::UVec3;

use crate::buildings;
use crate::random::{self, Dice};
use crate::support::*;

const HALL: &str = "######### #.......# #########";

fn dark_house(upstairs: &str) -> Scene {
    let mut scene = Scene { ambient: UVec3::ZERO, bounce: ONE, ..scene(HALL) };
    add_storey(&mut scene, upstairs);
    scene
}

fn brightest(scene: &Scene) -> u8 {
    Picture::of(scene, size(160, 120)).pixels.iter().flat_map(|pixel| pixel.to_be_bytes()).max().unwrap()
}

#[test]
fn a_floor_stops_baked_and_moving_light_and_a_hole_lets_it_through() {
    for (eye, lamp) in [(0.5, 2.2), (2.0, 0.6)] {
        for moving in [false, true] {
            let lit = |upstairs: &str| {
                let mut scene = dark_house(upstairs);
                scene.camera.at = at(1.5, 1.5, eye);
                let lights = if moving { &mut scene.moving_lights } else { &mut scene.lights };
                lights.push(white_light(4.5, 1.5, lamp, 8));
                brightest(&scene)
            };
            assert_eq!(lit(HALL), 0);
            assert!(lit("######### #..___..# #########") > 100);
        }
    }
}

#[test]
fn a_prism_at_a_balconys_edge_takes_moving_light_from_the_hall_that_is_not_seen() {
    let mut scene = Scene { ambient: UVec3::ZERO, detail: 4, ..scene(&walled(9, 4)) };
    add_storey(&mut scene, "######### #.......# #_______# #########");
    scene.prisms = [block([5.0, 1.2], [7.0, 1.86], 1.5, 2.5)].into();
    scene.moving_lights.push(white_light(6.0, 2.6, 2.0, 4));
    scene.camera.at = at(1.5, 1.92, 2.0);
    scene.camera.facing = angle(-0.8);
    let [slit, whole] = [2, 200].map(|width| Picture::of(&scene, size(width, 400)).pixel(width / 2, 200));
    assert!(whole >> 16 > 50, "{whole:x}");
    assert_eq!(slit, whole);
}

#[test]
fn a_bridge_cuts_a_sprite_in_two() {
    let mut scene = scene("######### #sssssss# #########");
    add_storey(&mut scene, "######### #___s___# #########");
    scene.cells.iter_mut().for_each(|cell| cell.sky = true);
    scene.sprites.push(sprite(6.5, 1.5, 0.0, 0.5, 3.0));
    let column = Picture::of(&scene, size(100, 300)).column(50);
    let colours: Vec<u32> = column.iter().map(|(colour, _)| *colour).collect();
    assert_eq!(colours, [SKY, SPRITE, SIDE, SPRITE, FLOOR]);
}

#[test]
fn a_sprite_takes_the_light_of_its_own_storey() {
    let level = |lamp: f64| {
        let mut scene = dark_house(HALL);
        scene.camera.at = at(1.5, 1.5, 2.0);
        scene.lights.push(white_light(3.0, 1.5, lamp, 8));
        scene.sprites.push(sprite(3.5, 1.5, 1.5, 0.5, 0.8));
        Picture::of(&scene, size(160, 120)).level_at(&scene, 3.5, 1.5, 2.0)
    };
    assert!(level(2.2) > 200 && level(0.7) == 0, "{} {}", level(2.2), level(0.7));
}

#[test]
fn a_ceilings_light_has_no_seam_at_the_edge_of_a_hole() {
    let mut scene = Scene { bounce: 0, ..dark_house("######### #..___..# #########") };
    scene.camera.at = at(1.5, 1.5, 2.0);
    scene.lights.push(white_light(2.2, 1.5, 2.2, 3));
    let picture = Picture::of(&scene, size(100, 2000));
    let [before, after] = [2.99, 3.01].map(|x| picture.level_at(&scene, x, 1.5, 2.5));
    assert!(before > 60 && before.abs_diff(after) <= 4, "{before} {after}");
}

#[test]
fn a_partial_bake_of_a_building_is_a_full_one() {
    for seed in 0..20 {
        let dice = &mut Dice::new(seed);
        let mut scene = buildings::building(dice, 11);
        let mut kept = CpuRenderer::default();
        for change in 0..6 {
            buildings::change(dice, &mut scene);
            random::look(dice, &mut scene);
            let mut fresh = CpuRenderer::default();
            let pictures = [&mut kept, &mut fresh].map(|it| Picture::by(it, &scene, size(96, 64)).pixels);
            assert!(kept.light_cells() == fresh.light_cells(), "seed {seed}, change {change}");
            assert!(pictures[0] == pictures[1], "seed {seed}, change {change}");
        }
    }
}

#[test]
fn light_is_kept_only_for_the_spaces_that_exist() {
    let slots = |storey: &dyn Fn(usize) -> Shape| {
        let mut scene = scene(&walled(64, 64));
        for _ in 0..16 {
            add_storey(&mut scene, &walled(64, 64));
        }
        for (index, cell) in scene.cells.iter_mut().enumerate().skip(64 * 64) {
            *cell = Cell { shape: storey(index % (64 * 64)), ..*cell };
        }
        let mut renderer = CpuRenderer::default();
        renderer.bake(&scene);
        renderer.light_bytes()
    };
    let solid = slots(&|_| Shape::Wall);
    let tower = slots(&|place| if place == 64 * 5 + 5 { Shape::Open } else { Shape::Wall });
    let full = slots(&|_| Shape::Open);
    assert!(tower < solid * 11 / 10 && solid * 4 < full, "{solid} {tower} {full}");
}

#[test]
fn a_building_too_large_for_its_detail_is_lit_more_coarsely() {
    let mut scene = Scene { ambient: UVec3::ZERO, detail: 8, ..scene(&walled(256, 256)) };
    add_storey(&mut scene, &walled(256, 256));
    scene.camera.at = at(1.5, 1.5, 2.0);
    scene.lights.push(white_light(3.5, 2.5, 2.2, 8));
    assert!(brightest(&scene) > 200);
}
