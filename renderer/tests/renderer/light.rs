//! Baked light, moving light and the flashlight.

use embercast_renderer::CpuRenderer;
use embercast_scene::{Cell, Compass, ONE, Scene, Shape};
use glam::UVec3;

use crate::buildings;
use crate::random::{self, Dice};
use crate::support::*;

fn dark(grid: &str, detail: u32) -> Scene {
    Scene { ambient: UVec3::ZERO, detail, ..scene(grid) }
}

/// The red on the floor, in the middle of each cell of a row.
fn reds(scene: &Scene, row: u32) -> Vec<u16> {
    let (detail, cells) = (scene.detail, CpuRenderer::default().bake(scene));
    let index = |x: u32| (row * detail + detail / 2) * scene.size.x * detail + x * detail + detail / 2;
    (0..scene.size.x).map(|x| cells[index(x) as usize].floor()[0]).collect()
}

#[test]
fn light_fades_to_nothing_at_its_radius() {
    let mut scene = dark(&walled(10, 3), 1);
    scene.lights.push(white_light(1.5, 1.5, 0.0, 6));
    let reds = reds(&scene, 1);
    assert_eq!(reds[1], 256);
    assert!(reds[1..8].is_sorted_by(|near, far| near > far) && reds[7..] == [0; 3], "{reds:?}");
}

#[test]
fn lights_add_up_and_saturate() {
    let mut scene = dark("### #.# ###", 1);
    scene.lights = vec![white_light(1.5, 1.5, 0.0, 64); 3];
    assert_eq!(reds(&scene, 1)[1], 768);
    scene.lights = vec![white_light(1.5, 1.5, 0.0, 64); 4096];
    assert_eq!(reds(&scene, 1)[1], u16::MAX);
    assert!(Picture::of(&scene, size(9, 9)).pixels.iter().all(|pixel| *pixel == WALL));
}

#[test]
fn a_sliding_wall_is_lit_on_one_side_and_shades_the_other_all_the_way() {
    for (detail, open) in
        [1, 2, 4, 8].into_iter().flat_map(|detail| [0, 64, 200, 255].map(|open| (detail, open)))
    {
        let mut scene = dark(&walled(9, 3), detail);
        for (index, uphill, open) in [(9 + 4, Compass::East, open), (9 + 5, Compass::West, 255 - open)] {
            scene.cells[index] = Cell { shape: Shape::Sliding, uphill, open, ..scene.cells[index] };
        }
        scene.lights.push(white_light(1.5, 1.5, 0.5, 12));
        let reds = reds(&scene, 1);
        assert!(reds[3] > 50 && reds[6..] == [0; 3], "{detail} {open} {reds:?}");
        assert!(Picture::of(&scene, size(41, 41)).pixel(20, 20) >> 16 > 30, "{detail} {open}");
    }
}

#[test]
fn no_light_shows_beyond_a_wall_a_shut_door_or_a_seam_between_two_walls() {
    let rooms = [
        ("####### #..#..# #..#..# #######", 2.9, 4.3),
        ("####### #..|..# #..#..# #######", 2.9, 4.3),
        ("####### #..|..# #..|..# #######", 2.9, 3.8),
        ("####### ###...# #..#### #######", 2.9, 3.3),
    ];
    for (grid, light_x, eye_x) in rooms {
        for detail in [1, 2, 4, 8] {
            let mut scene = Scene { bounce: ONE, ..dark(grid, detail) };
            let light =
                embercast_scene::Light { colour: UVec3::splat(4096), ..white_light(light_x, 2.1, 0.5, 20) };
            (scene.lights, scene.moving_lights, scene.camera.at) =
                (vec![light], vec![light], at(eye_x, 1.7, 0.5));
            let mut renderer = CpuRenderer::default();
            for turn in 0..24 {
                scene.camera.facing = angle(f64::from(turn) * 15.0);
                scene.camera.pitch = (turn % 3 - 1) * ONE;
                let picture = Picture::by(&mut renderer, &scene, size(160, 120));
                assert!(
                    picture.pixels.iter().all(|pixel| *pixel == 0),
                    "{grid} at detail {detail}, turn {turn}"
                );
            }
        }
    }
}

#[test]
fn light_passes_glass_and_a_door_as_it_opens() {
    let beyond = |grid: &str, open: u8| {
        let mut scene = dark(grid, 4);
        scene.lights.push(white_light(1.5, 1.5, 0.5, 12));
        scene.cells[10].open = open;
        reds(&scene, 1)[5]
    };
    let clear = beyond("####### #.....# #######", 0);
    assert!(clear > 50);
    assert_eq!(beyond("####### #..=..# #######", 0), clear);
    assert_eq!([0, 60, 255].map(|open| beyond("####### #..|..# #######", open)), [0, 0, clear]);
}

#[test]
fn a_step_casts_a_shadow_as_long_as_geometry_says() {
    // The step's far edge is 2.5 from a light 0.5 high and is 0.25 high itself, so the shadow ends 5 from the light.
    let mut scene = dark("########## #..^.....# ##########", 1);
    scene.lights.push(white_light(1.5, 1.5, 0.5, 30));
    let reds = reds(&scene, 1);
    assert!(reds[3] > 0 && reds[4..6] == [0, 0] && reds[7] > 0, "{reds:?}");
}

#[test]
fn light_is_smooth_even_at_one_light_cell_to_a_cell() {
    let mut scene = dark(&walled(12, 5), 1);
    scene.lights.push(white_light(4.5, 2.5, 0.5, 5));
    scene.camera.at = at(1.5, 2.2, 0.5);
    let picture = Picture::of(&scene, size(401, 1080));
    let greens: Vec<u32> = (620..1080).map(|y| picture.pixel(200, y) >> 8).collect();
    assert!(greens.iter().max().unwrap() - greens.iter().min().unwrap() > 100);
    assert!(greens.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 5), "{greens:?}");
}

#[test]
fn a_wall_is_brightest_at_the_height_of_its_light() {
    let brightest_row = |z: f64| {
        let mut scene = dark("####### #.....# #######", 4);
        scene.cells.iter_mut().for_each(|cell| cell.high = steps(2.0));
        scene.lights.push(white_light(5.5, 1.5, z, 3));
        let picture = Picture::of(&scene, size(41, 300));
        let rows = picture.row_below(2.0, 4.5)..picture.row_below(0.0, 4.5);
        (rows.max_by_key(|y| picture.pixel(20, *y)).unwrap(), picture.row_below(z, 4.5))
    };
    for (found, expected) in [0.05, 1.0, 1.95].map(brightest_row) {
        assert!(found.abs_diff(expected) < 12, "row {found}, expected {expected}");
    }
}

#[test]
fn a_moving_light_lights_the_room_and_leaves_no_trace() {
    let mut scene = dark(&walled(12, 5), 4);
    let mut renderer = CpuRenderer::default();
    let mut lit_pixels = |scene: &Scene| {
        Picture::by(&mut renderer, scene, size(64, 48)).pixels.iter().filter(|pixel| **pixel != 0).count()
    };
    scene.moving_lights.push(white_light(4.5, 2.5, 0.5, 5));
    assert!(lit_pixels(&scene) > 1000);
    scene.moving_lights.clear();
    assert_eq!(lit_pixels(&scene), 0);
}

#[test]
fn a_narrow_picture_leaves_out_no_moving_light_that_a_wide_one_shows() {
    const WIDTHS: [u32; 2] = [16, 256];
    for (detail, degrees) in
        [1, 2, 4, 8].into_iter().flat_map(|detail| (0..8).map(move |turn| (detail, turn * 50)))
    {
        let mut scene = dark(&walled(21, 21), detail);
        scene.camera.at = at(10.5, 10.5, 0.5);
        scene.camera.facing = angle(degrees.into());
        scene.moving_lights = [(4.5, 6.5), (15.5, 4.5), (16.5, 14.5), (7.5, 15.5)]
            .map(|(x, y)| white_light(x, y, 0.5, 12))
            .into();
        let [narrow, wide] = WIDTHS.map(|width| Picture::of(&scene, size(width, 64)));
        let middle = wide.pixels.chunks(WIDTHS[1] as usize).flat_map(|row| &row[120..136]);
        assert!(narrow.pixels.iter().any(|pixel| *pixel != 0));
        assert!(narrow.pixels.iter().eq(middle), "detail {detail}, facing {degrees}");
    }
}

#[test]
fn a_slit_of_any_room_has_the_moving_light_of_the_whole_picture() {
    const WIDTH: usize = 128;
    const SLIT: usize = 4;
    for seed in 0..120 {
        let dice = &mut Dice::new(seed);
        let mut scene = if seed % 3 == 0 { random::room(dice, 8) } else { buildings::building(dice, 6) };
        let mut renderers = [CpuRenderer::default(), CpuRenderer::default()];
        scene.lights.clear();
        // A sprite is stepped across from the picture's edge, if that cuts it.
        scene.sprites.clear();
        for turn in 0..8 {
            random::look(dice, &mut scene);
            scene.overlay.quads.clear();
            scene.moving_lights.push(white_light(3.1, 2.9, 0.7, 12));
            let whole = Picture::by(&mut renderers[0], &scene, size(WIDTH as u32, 48));
            let slit = Picture::by(&mut renderers[1], &scene, size(SLIT as u32, 48));
            let middle = whole.pixels.chunks(WIDTH).flat_map(|row| &row[(WIDTH - SLIT) / 2..][..SLIT]);
            assert!(slit.pixels.iter().eq(middle), "seed {seed}, turn {turn}");
        }
    }
}

#[test]
fn moving_light_is_not_added_behind_a_wall_that_cuts_through_a_patch() {
    // At this detail a patch is four cells wide, and the eye's room is the west half of the first.
    let mut scene = dark("##### #.#.# #####", 2);
    scene.moving_lights.push(white_light(1.5, 1.5, 0.5, 8));
    let mut renderer = CpuRenderer::default();
    assert_ne!(Picture::by(&mut renderer, &scene, size(16, 16)).pixel(8, 8), 0);
    // Its cell's light cells and those round them are 4 × 4, on the floor and in at most two tiers.
    assert!((16..=3 * 16).contains(&renderer.work().light_cells_relit), "{:?}", renderer.work());
}

#[test]
fn a_wide_sprite_takes_moving_light_from_far_outside_the_picture() {
    let mut scene = dark(&walled(12, 16), 4);
    scene.sprites.push(sprite(4.5, 12.5, 0.0, 24.0, 1.0));
    let middle = |scene: &Scene| Picture::of(scene, size(16, 64)).pixel(8, 32);
    assert_eq!(middle(&scene), 0);
    scene.moving_lights.push(white_light(4.0, 12.5, 0.5, 2));
    assert_ne!(middle(&scene), 0);
}

#[test]
fn the_flashlight_is_a_round_spot_where_the_camera_looks() {
    let mut scene = dark(&walled(5, 21), 4);
    scene.camera.at = at(3.2, 10.5, 0.5);
    scene.camera.flashlight = true;
    let picture = Picture::of(&scene, size(301, 301));
    assert_eq!((picture.pixel(150, 150), picture.pixel(10, 150)), (WALL, 0));
    let (aside, above) = (picture.pixel(90, 150) >> 16, picture.pixel(150, 90) >> 16);
    assert!((50..200).contains(&aside) && aside.abs_diff(above) <= 3, "{aside} and {above}");
}

#[test]
fn baking_only_what_changed_gives_what_a_full_bake_does() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        let mut scene = random::room(dice, 40);
        let mut kept = CpuRenderer::default();
        for _ in 0..6 {
            random::change(dice, &mut scene);
            random::look(dice, &mut scene);
            let size = size(96, 54);
            assert!(
                Picture::by(&mut kept, &scene, size).pixels == Picture::of(&scene, size).pixels,
                "seed {seed}"
            );
        }
        let partial = kept.light_cells();
        assert!(partial == kept.bake(&scene), "seed {seed}");
    }
}

#[test]
fn a_shut_doors_frame_and_sill_are_lit_at_any_detail() {
    let frame_and_sill = |detail: u32| {
        let mut scene = dark("####### #..|..# #######", detail);
        scene.lights.push(white_light(1.5, 1.5, 0.5, 12));
        let picture = Picture::of(&scene, size(200, 200));
        [picture.pixel(53, 100) >> 16, picture.pixel(100, 146) >> 8]
    };
    let (coarse, fine) = (frame_and_sill(1), frame_and_sill(8));
    assert!(
        (0..2).all(|part| fine[part] > 100 && coarse[part].abs_diff(fine[part]) < 20),
        "{coarse:?} {fine:?}"
    );
}

#[test]
fn a_pale_texture_keeps_its_detail_in_any_light_and_a_dark_one_still_brightens() {
    let halves = |texels: [u32; 2], ambient: u32| {
        let mut scene = Scene { ambient: UVec3::splat(ambient), ..scene("#### #..# ####") };
        scene.cells[7].face = add_texture(&mut scene, 2, &texels);
        let picture = Picture::of(&scene, size(100, 100));
        [40, 60].map(|x| picture.pixel(x, 50) & 255)
    };
    let pale = [256, 300, 512, 8000].map(|ambient| halves([0xffc8c8c8, 0xffe6e6e6], ambient));
    assert_eq!(pale[0], [0xc8, 0xe6]);
    assert!(pale.iter().all(|[darker, paler]| darker + 30 <= *paler), "{pale:?}");
    assert!(pale.is_sorted_by(|dimmer, brighter| dimmer[1] < brighter[1]), "{pale:?}");
    assert_eq!(halves([0xff202020, 0xff404040], 512), [0x40, 0x80]);
}

#[test]
fn coloured_light_keeps_its_hue_on_a_pale_wall_however_bright_it_is() {
    for level in [2, 3, 4, 6, 8, 32] {
        let mut scene = Scene { ambient: UVec3::new(128, 72, 32) * level, ..scene("#### #..# ####") };
        scene.cells[7].face = add_texture(&mut scene, 1, &[0xffe6e6e6]);
        let [_, r, g, b] = Picture::of(&scene, size(9, 9)).pixel(4, 4).to_be_bytes().map(f64::from);
        // Green lies five twelfths of the way from blue to red, as it does in the light.
        assert!(
            r >= 230.0 && r - b > 25.0 && (b + (r - b) * 5.0 / 12.0 - g).abs() <= 2.0,
            "{level}: {r} {g} {b}"
        );
    }
}

#[test]
fn pictures_that_are_added_to_the_art_are_drawn_with_no_new_bake() {
    on_each_backend(|gpu| {
        let mut scene = scene("###### #....# ######");
        let mut parity = embercast_renderer::Parity::new(gpu);
        parity.compare(&scene, size(20, 20)).unwrap();
        for edge in [1, 1024, 2] {
            let colour = 0x100 * edge + 7;
            let texture = add_texture(&mut scene, edge, &vec![0xff000000 | colour; (edge * edge) as usize]);
            scene.sprites = vec![embercast_scene::Sprite { texture, ..sprite(3.5, 1.5, 0.0, 1.0, 1.0) }];
            let found = parity.compare(&scene, size(20, 20)).unwrap();
            assert_eq!((found.first_difference(), found.bake.compared), (None, 0));
            assert_eq!(parity.pictures().0[10 * 20 + 10], colour);
        }
    });
}
