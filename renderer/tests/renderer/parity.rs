//! The GPU against the CPU, on Vulkan and on GL.

use std::sync::Arc;

use embercast_renderer::{Comparison, CpuRenderer, Gpu, GpuRenderer, Manner, Painter, Parity, PictureSize};
use embercast_scene::{Colour, Light, ONE, Quad, Scene, Texture};
use glam::{DVec2, IVec2, UVec2, UVec3};

use crate::buildings;
use crate::random::{self, Dice};
use crate::support::*;

#[track_caller]
fn agree(parity: &mut Parity, gpu: &Gpu, scene: &Scene, size: PictureSize, what: &str) -> Comparison {
    let found = parity.compare(scene, size).unwrap();
    assert_eq!(
        found.first_difference(),
        None,
        "{what} at {size} on {}: {found:?}",
        Gpu::describe(&gpu.info())
    );
    assert_eq!((found.rays.compared, found.pixels.compared), (size.width().into(), size.pixels() as u64));
    found
}

fn agree_once(scene: &Scene, size: PictureSize) {
    on_each_backend(|gpu| {
        let found = agree(&mut Parity::new(gpu), gpu, scene, size, "the scene");
        assert_eq!(found.bake.compared, u64::from(scene.size.element_product() * scene.detail.pow(2)));
    });
}

fn in_both_manners(gpu: &Gpu) -> [Parity; 2] {
    [Manner::software(2), Manner::HARDWARE].map(|manner| Parity::of(GpuRenderer::in_manner(gpu, manner)))
}

#[test]
fn random_rooms_agree_at_odd_sizes_as_they_change() {
    let sizes =
        [(1, 1), (63, 65), (321, 203), (129, 371), (67, 1457), (700, 1), (2, 731), (64, 64), (255, 9)];
    on_each_backend(|gpu| {
        let mut both = in_both_manners(gpu);
        for seed in 0..60 {
            let parity = &mut both[seed as usize % 2];
            let dice = &mut Dice::new(seed);
            let mut scene = random::room(dice, 24);
            scene.lighting = random::lighting(dice);
            for (width, height) in sizes.iter().cycle().skip(seed as usize).take(5) {
                random::change(dice, &mut scene);
                random::look(dice, &mut scene);
                agree(parity, gpu, &scene, size(*width, *height), &format!("seed {seed}"));
            }
        }
    });
}

/// It shows any pixel that the overlay misses, or paints twice.
fn veil(width: u32, height: u32) -> Quad {
    Quad {
        at: IVec2::ZERO,
        size: UVec2::new(width, height),
        art: None,
        from: UVec2::ZERO,
        extent: UVec2::ONE,
        tint: Colour::hex(0xff8040).with_alpha(90),
    }
}

/// Most of these divide no pass evenly, so some workgroups have nothing to do.
#[test]
fn a_software_adapter_draws_the_same_for_any_number_of_cores() {
    on_each_backend(|gpu| {
        for cores in [0, 3, 7, 32, 200] {
            let mut parity = Parity::of(GpuRenderer::in_manner(gpu, Manner::software(cores)));
            let dice = &mut Dice::new(cores as u64);
            let mut scene = random::room(dice, 24);
            scene.overlay.sheet = Arc::new(Texture { width: 1, height: 1, texels: vec![u32::MAX] }.into());
            for (width, height) in [(513, 771), (2113, 70), (130, 1100), (65, 3)] {
                random::look(dice, &mut scene);
                scene.overlay.quads.push(veil(width, height));
                agree(&mut parity, gpu, &scene, size(width, height), &format!("{cores} cores"));
            }
        }
    });
}

#[test]
fn random_buildings_agree_at_odd_sizes_as_they_change() {
    let sizes = [(1, 1), (63, 65), (321, 203), (129, 371), (67, 1457), (200, 2), (64, 64)];
    on_each_backend(|gpu| {
        let mut both = in_both_manners(gpu);
        for seed in 0..40 {
            let parity = &mut both[seed as usize % 2];
            let dice = &mut Dice::new(seed);
            let mut scene = buildings::building(dice, 12);
            scene.lighting = random::lighting(dice);
            for (width, height) in sizes.iter().cycle().skip(seed as usize).take(4) {
                buildings::change(dice, &mut scene);
                random::look(dice, &mut scene);
                agree(parity, gpu, &scene, size(*width, *height), &format!("seed {seed}"));
            }
        }
    });
}

#[test]
fn each_painter_adds_the_same_light_as_the_reference() {
    for seed in 0..20 {
        let dice = &mut Dice::new(seed);
        let mut scene = if seed % 2 == 0 { random::room(dice, 13) } else { buildings::building(dice, 9) };
        random::change(dice, &mut scene);
        random::look(dice, &mut scene);
        let drawn = |painter: Painter| {
            let (mut renderer, mut pixels) = (CpuRenderer::default(), vec![0; 50 * 30]);
            renderer.draw(&scene, size(50, 30), painter, &mut pixels);
            (renderer.light_cells(), pixels)
        };
        let reference = drawn(Painter::REFERENCE);
        assert!(
            !reference.0.is_empty() && Painter::vector().all(|painter| drawn(painter) == reference),
            "seed {seed}"
        );
    }
}

#[test]
fn each_painter_draws_the_same_wherever_the_pixels_lie_and_however_many_threads_there_are() {
    let size = size(112, 400);
    let pools = [1, 8].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    for seed in [15, 21, 38, 61, 124, 200, 201, 202] {
        let dice = &mut Dice::new(seed);
        let mut scene = buildings::building(dice, 11);
        let renderer = &mut CpuRenderer::default();
        for change in 0..5 {
            buildings::change(dice, &mut scene);
            random::look(dice, &mut scene);
            let mut reference = vec![0; size.pixels()];
            renderer.draw(&scene, size, Painter::REFERENCE, &mut reference);
            for (painter, (pool, skipped)) in Painter::vector().flat_map(|it| [(it, (0, 5)), (it, (1, 11))]) {
                let mut pixels = vec![0; skipped + size.pixels()];
                pools[pool].install(|| renderer.draw(&scene, size, painter, &mut pixels[skipped..]));
                assert!(pixels[skipped..] == reference, "seed {seed}, change {change}, {}", painter.name());
            }
        }
    }
}

#[test]
fn four_thousand_and_ninety_six_lights_that_all_reach_everywhere_agree() {
    let dice = &mut Dice::new(1);
    let mut scene = Scene { detail: 1, ambient: UVec3::ZERO, ..scene(&walled(48, 4)) };
    let dim = |light: Light| Light { radius: 64 * ONE, colour: light.colour % 3, ..light };
    scene.lights = (0..4096).map(|_| dim(random::light(dice, &scene))).collect();
    scene.moving_lights = scene.lights[..300].to_vec();
    agree_once(&scene, size(160, 90));
}

#[test]
fn a_4k_frame_agrees() {
    let mut scene = scene("########## #.^/v.sss# #..=.|sOs# #.^...sss# ##########");
    let art = random::room(&mut Dice::new(3), 1).art;
    (scene.art, scene.camera.at, scene.camera.flashlight) = (art, at(1.2, 2.3, 0.6), true);
    scene.cells[25].open = 100;
    scene.lights.push(white_light(3.5, 3.5, 0.7, 6));
    scene.sprites.push(sprite(4.5, 3.2, 0.0, 0.6, 0.8));
    agree_once(&scene, size(3840, 2160));
}

#[test]
fn the_widest_and_tallest_pictures_of_the_largest_room_agree() {
    let mut scene = Scene { detail: 1, ..scene(&walled(256, 256)) };
    for (index, cell) in scene.cells.iter_mut().enumerate() {
        (cell.floor, cell.ceiling) =
            if index % 2 == 0 { (cell.floor, cell.ceiling) } else { (cell.ceiling, cell.floor) };
        (cell.low, cell.high) = (steps(-16.0), steps(16.0));
    }
    scene.camera.facing = gameplay_api::Angle(3000);
    agree_once(&scene, size(70, 4320));
    agree_once(&scene, size(7680, 70));
}

#[test]
fn full_tiles_of_sprites_and_full_columns_of_glass_agree() {
    let mut scene = scene(&format!("{0} #.{1}# {0}", "#".repeat(43), "=.".repeat(20)));
    scene
        .sprites
        .extend((0..20_000).map(|number| sprite(1.6 + f64::from(number) / 900.0, 1.5, 0.0, 2.0, 1.0)));
    let pane = scene.cells[45].face;
    scene.sprites.iter_mut().skip(1).step_by(2).for_each(|sprite| sprite.texture = pane);
    agree_once(&scene, size(130, 130));
}

#[test]
fn a_wrong_value_planted_on_one_side_fails_the_stage_that_reads_it() {
    let mut right = scene("####### #..|..# #######");
    right.ambient /= 2;
    right.lights.push(white_light(2.5, 1.5, 0.5, 4));
    right.sprites.push(sprite(2.5, 1.5, 0.0, 0.3, 0.3));
    type Plant = fn(&mut Scene);
    let plants: [(&str, Plant); 4] = [
        ("bake", |scene| scene.lights[0].colour.x += 1),
        ("bake", |scene| scene.moving_lights.push(white_light(2.5, 1.5, 0.5, 2))),
        ("cast", |scene| scene.camera.at.z += 1),
        ("shade", |scene| Arc::make_mut(&mut Arc::make_mut(&mut scene.art).textures[6]).texels[0] ^= 0x80),
    ];
    on_each_backend(|gpu| {
        let mut parity = Parity::new(gpu);
        for (stage, plant) in plants {
            let mut wrong = right.clone();
            plant(&mut wrong);
            assert_eq!(
                parity.compare_apart(&wrong, &right, size(64, 48)).unwrap().first_difference(),
                Some(stage)
            );
            assert_eq!(
                parity.compare_apart(&right, &wrong, size(64, 48)).unwrap().first_difference(),
                Some(stage)
            );
            agree(&mut parity, gpu, &right, size(64, 48), "the right scene");
        }
    });
}

#[test]
fn cells_full_of_round_shapes_agree_under_many_lights() {
    let mut scene = Scene { ambient: UVec3::ZERO, ..scene(&walled(7, 3)) };
    let disc = |number: i32| {
        let middle = DVec2::new(2.5 + f64::from(number / 16), 1.5);
        let corner =
            |n: i32| (middle + DVec2::from_angle(f64::from(n) * std::f64::consts::TAU / 16.0) * 0.45).into();
        let bottom = f64::from(number % 16) / 16.0;
        prism(&(0..16).map(corner).collect::<Vec<_>>(), bottom, bottom + 0.005)
    };
    scene.prisms = (0..48).map(disc).collect();
    scene.lights = (0..64).map(|number| white_light(5.5, 1.5, 0.1 + f64::from(number) / 80.0, 4)).collect();
    agree_once(&scene, size(64, 200));
}
