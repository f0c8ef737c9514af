//! However much there is to draw, all of it is drawn, and by both renderers.

use std::sync::Arc;

use embercast_renderer::{GpuRenderer, Manner};
use embercast_scene::{
    Cell, Colour, Corner, Light, Matter, ONE, Prism, Quad, Scene, Shape, Sprite, TextureId,
};
use glam::{IVec2, UVec2, UVec3};

use crate::support::*;

/// A picture that hides nothing, and adds 1 to one channel: 0 for red, 1 for green and 2 for blue.
fn counter(scene: &mut Scene, channel: usize) -> TextureId {
    add_texture(scene, 1, &[0x010000 >> (8 * channel)])
}

/// A corridor in which everything is black.
fn corridor(length: usize) -> Scene {
    let mut scene = scene(&walled(length + 2, 3));
    let black = add_texture(&mut scene, 1, &[0xff000000]);
    scene
        .cells
        .iter_mut()
        .for_each(|cell| *cell = Cell { face: black, floor: black, ceiling: black, ..*cell });
    scene
}

#[test]
fn every_sprite_of_a_crowded_tile_is_drawn() {
    let mut scene = corridor(8);
    let counters = [0, 1, 2].map(|channel| counter(&mut scene, channel));
    for number in 0..750 {
        let x = 3.0 + f64::from(number) / 200.0;
        scene
            .sprites
            .push(Sprite { texture: counters[number as usize % 3], ..sprite(x, 1.5, 0.0, 0.9, 1.0) });
    }
    assert_eq!(agreed(&scene, size(70, 70)).pixel(35, 35), 0xfafafa);
}

#[test]
fn a_sprite_shows_behind_twenty_thousand_others() {
    let mut scene = corridor(8);
    scene.sprites = vec![sprite(2.5, 1.2, 0.4, 0.05, 0.05); 20_000];
    scene.sprites.push(Sprite { texture: texture(DOOR), ..sprite(5.5, 1.5, 0.0, 0.9, 1.0) });
    assert_eq!(agreed(&scene, size(64, 48)).pixel(32, 24), DOOR);
}

#[test]
fn every_quad_is_drawn() {
    let mut scene = corridor(1);
    let quad = |x: i32, art: TextureId| Quad {
        at: IVec2::new(x, 0),
        size: UVec2::ONE,
        art: Some(art),
        from: UVec2::ZERO,
        extent: UVec2::ONE,
        tint: Colour::WHITE,
    };
    let counters = [0, 1, 2].map(|channel| counter(&mut scene, channel));
    scene.overlay.quads =
        (0..18_000).map(|number| quad(number % 25, counters[number as usize % 3])).collect();
    assert_eq!(agreed(&scene, size(25, 1)).pixels, [0xf0f0f0; 25]);
}

#[test]
fn every_pane_is_drawn_and_in_its_place_among_the_sprites() {
    let mut scene = corridor(202);
    let counters = [0, 1, 2].map(|channel| counter(&mut scene, channel));
    scene.cells.iter_mut().for_each(|cell| *cell = Cell { low: steps(-3.0), high: steps(4.0), ..*cell });
    for x in 2..202 {
        scene.cells[204 + x] = Cell { shape: Shape::Glass, face: counters[x % 2], ..scene.cells[204 + x] };
    }
    assert_eq!(agreed(&scene, size(1, 100)).pixel(0, 50), 0x646400);

    // A black sprite hides all but the 150 panes before it. 300 more, among those, take a round of their own.
    scene.sprites.push(Sprite { texture: scene.cells[0].face, ..sprite(151.5, 1.5, -3.0, 0.9, 7.0) });
    let among = |number: i32| sprite(2.25 + f64::from(number), 1.5, -3.0, 0.9, 7.0);
    scene.sprites.extend((0..300).map(|number| Sprite { texture: counters[2], ..among(number) }));
    assert_eq!(agreed(&scene, size(1, 100)).pixel(0, 50), 0x4b4b96);
}

#[test]
fn a_column_with_hundreds_of_spans_shows_them_all() {
    let mut scene = Scene { detail: 1, ..scene(&walled(256, 3)) };
    for (index, cell) in scene.cells.iter_mut().enumerate() {
        *cell = Cell { low: steps(-16.0), high: steps(16.0), ..*cell };
        if index % 2 == 0 {
            std::mem::swap(&mut cell.floor, &mut cell.ceiling);
        }
    }
    let runs = agreed(&scene, size(1, 4320)).column(0);
    assert!(runs.len() > 400 && runs.iter().any(|(colour, _)| *colour == WALL), "{runs:x?}");
    assert!(runs.iter().all(|(colour, _)| *colour != 0), "{runs:x?}");
}

#[test]
fn a_thousand_moving_lights_on_one_spot_add_up() {
    let mut scene = Scene { ambient: UVec3::ZERO, ..scene(&walled(24, 24)) };
    scene.camera.pitch = -ONE;
    let faint = |number: usize| Light {
        radius: 64 * ONE,
        colour: UVec3::Y * u32::from(number % 5 == 4),
        ..white_light(2.0, 1.5, 0.0, 1)
    };
    scene.moving_lights = (0..1000).map(faint).collect();
    assert_near(agreed(&scene, size(32, 32)).pixel(16, 16), [0.0, 200.0, 0.0]);
}

#[test]
fn sprites_that_cover_more_tiles_than_a_round_has_copies_for_are_all_drawn() {
    let mut scene = corridor(8);
    let texture = counter(&mut scene, 1);
    // Each covers all 160 tiles.
    scene.sprites = vec![Sprite { texture, ..sprite(1.6, 1.5, 0.0, 4.0, 1.0) }; 210];
    let picture = agreed(&scene, size(961, 577));
    assert!(picture.pixels.iter().all(|pixel| *pixel == 210 << 8));
}

#[test]
fn columns_that_are_too_crowded_to_be_cast_at_once_make_one_picture() {
    let mut scene = Scene { detail: 1, ..corridor(202) };
    let counters = [0, 1, 2].map(|channel| counter(&mut scene, channel));
    scene.cells.iter_mut().for_each(|cell| *cell = Cell { low: steps(-16.0), high: steps(16.0), ..*cell });
    // Each of these panes could be cut into 32 tiers, so a GPU has room for only about 320 of the columns that see them.
    for x in 2..202 {
        scene.cells[204 + x] = Cell { shape: Shape::Glass, face: counters[x % 2], ..scene.cells[204 + x] };
    }
    scene.sprites.push(Sprite { texture: counters[2], ..sprite(1.52, 1.5, 0.0, 2.0, 1.0) });
    let picture = agreed(&scene, size(351, 27));
    assert!(picture.pixel(175, 13) == 0x646401 && picture.pixels.iter().all(|pixel| pixel & 255 == 1));
}

#[test]
fn each_part_of_a_window_that_shelves_have_cut_shows_the_glass_behind_them() {
    let mut scene = corridor(8);
    let face = counter(&mut scene, 1);
    for x in [4, 6] {
        scene.cells[10 + x] = Cell { shape: Shape::Glass, face, ..scene.cells[10 + x] };
    }
    let outline = [[2.8, 1.0], [2.9, 1.0], [2.9, 2.0], [2.8, 2.0]];
    scene.prisms = [0.45, 0.53].map(|bottom| prism(&outline, bottom, bottom + 0.02)).into();
    let runs = agreed(&scene, size(200, 400)).column(100);
    assert_eq!(runs.iter().filter(|(colour, _)| *colour == 0x000200).count(), 3, "{runs:x?}");
}

#[test]
fn a_view_with_more_spans_and_panes_than_were_forecast_is_cast_again() {
    let mut scene = corridor(20);
    add_storey(&mut scene, &walled(22, 3));
    let face = counter(&mut scene, 1);
    for x in (5..21).step_by(2) {
        scene.cells[22 + x] = Cell { shape: Shape::Glass, face, ..scene.cells[22 + x] };
    }
    let slat = |number: u32| {
        let [west, bottom] = [2.2 + f64::from(number % 3), 0.1 + f64::from(number) / 50.0];
        block([west, 1.0], [west + 0.01, 2.0], bottom, bottom + 0.005)
    };
    scene.prisms = (0..40).map(slat).collect();
    let runs = agreed(&scene, size(1100, 520)).column(550);
    assert!(runs.len() > 48, "{}", runs.len());
}

/// A corridor among storeys, with slats that crowd only the few columns which look straight along it.
fn narrow_blind() -> Scene {
    let mut scene = corridor(20);
    add_storey(&mut scene, &walled(22, 3));
    let slat = |number: u32| {
        let bottom = 0.1 + f64::from(number) / 50.0;
        block([2.5, 1.48], [2.51, 1.52], bottom, bottom + 0.008)
    };
    scene.prisms = (0..40).map(slat).collect();
    scene
}

#[test]
fn a_view_that_turns_past_a_few_crowded_columns_is_cast_in_one_round() {
    let mut scene = narrow_blind();
    let size = size(2400, 900);
    on_each_backend(|gpu| {
        let mut renderer = GpuRenderer::new(gpu);
        let casts = [-9.0, -3.0, 3.0, 9.0].map(|degrees| {
            scene.camera.facing = angle(degrees);
            renderer.draw(&scene, size).unwrap();
            renderer.casts()
        });
        assert!(casts[0] > 1 && casts[1..] == [1, 1, 1], "{casts:?}");
        assert!(renderer.read_frame().unwrap() == Picture::of(&scene, size).pixels);
    });
}

#[test]
fn a_forecast_holds_when_the_picture_is_resized_or_zoomed() {
    let mut scene = narrow_blind();
    let _turn = take_turn();
    let mut renderer = GpuRenderer::in_manner(&open(BACKENDS[0]), Manner::HARDWARE);
    let casts = [(2400, 900, 70.0), (2301, 1001, 70.0), (2400, 900, 50.0), (2400, 900, 100.0)].map(
        |(width, height, degrees)| {
            scene.camera.field_of_view = angle(degrees);
            renderer.draw(&scene, size(width, height)).unwrap();
            assert!(renderer.read_frame().unwrap() == Picture::of(&scene, size(width, height)).pixels);
            renderer.casts()
        },
    );
    assert!(casts[0] > 1 && casts[1..3] == [1, 1], "{casts:?}");
}

#[test]
fn columns_that_are_suddenly_crowded_are_cast_again_and_then_in_one_round() {
    let before = narrow_blind();
    let mut after = before.clone();
    for corner in Arc::make_mut(&mut after.prisms).iter_mut().flat_map(|prism| &mut prism.corners) {
        corner.at.y += ONE * 2 / 5;
    }
    let size = size(2400, 900);
    on_each_backend(|gpu| {
        let mut renderer = GpuRenderer::new(gpu);
        let casts = [&before, &before, &after, &after].map(|scene| {
            renderer.draw(scene, size).unwrap();
            assert!(renderer.read_frame().unwrap() == Picture::of(scene, size).pixels);
            renderer.casts()
        });
        assert!(casts[1] == 1 && casts[2] > 1 && casts[3] == 1, "{casts:?}");
    });
}

#[test]
fn the_room_for_rays_does_not_grow_with_each_time_that_a_view_overflows() {
    let crowded = narrow_blind();
    let bare = Scene { prisms: Arc::default(), ..crowded.clone() };
    let size = size(2400, 900);
    let _turn = take_turn();
    let mut renderer = GpuRenderer::new(&open(BACKENDS[0]));
    let mut casts = Vec::new();
    for scene in [&bare, &crowded].into_iter().cycle().take(24) {
        renderer.draw(scene, size).unwrap();
        casts.push(renderer.casts());
    }
    assert!(casts[23] > 1 && casts[2..].iter().all(|casts| *casts <= 2), "{casts:?}");
    assert!(renderer.ray_bytes() <= 8_000_000);
}

#[test]
fn a_view_that_outgrows_every_forecast_is_cast_once_in_its_next_frame() {
    let mut bare = corridor(110);
    add_storey(&mut bare, &walled(112, 3));
    let face = counter(&mut bare, 1);
    let mut glazed = bare.clone();
    for x in 3..103 {
        let sheet = prism(&[[f64::from(x) + 0.5, 1.0], [f64::from(x) + 0.5, 2.0]], 0.0, 1.0);
        let corners = sheet.corners.iter().map(|corner| Corner { texture: face, ..*corner }).collect();
        let sheet = Prism { corners, matter: Matter::Glass, ..sheet };
        glazed.prisms = glazed.prisms.iter().cloned().chain([sheet]).collect();
    }
    let _turn = take_turn();
    let mut renderer = GpuRenderer::new(&open(BACKENDS[0]));
    let casts = [&bare, &bare, &bare, &bare, &bare, &glazed, &glazed].map(|scene| {
        renderer.draw(scene, size(501, 301)).unwrap();
        renderer.casts()
    });
    assert!(casts[5] > 5 && casts[6] == 1, "{casts:?}");
}

#[test]
fn a_full_tile_of_sprites_is_drawn_before_a_span_in_every_row() {
    let mut scene = Scene { detail: 1, ..corridor(254) };
    let grey = add_texture(&mut scene, 1, &[0xff000001]);
    for (index, cell) in scene.cells.iter_mut().enumerate() {
        let floor = if index % 2 == 0 { grey } else { cell.floor };
        *cell = Cell { low: steps(-16.0), high: steps(16.0), floor, ..*cell };
    }
    // Its rows differ, so that no smaller size of it will do. Each adds 1 to red.
    let texels: Vec<u32> = (0..2048).map(|row| 0x010000 | (row % 2) << 8).collect();
    let texture = add_texture(&mut scene, 1, &texels);
    scene.sprites = vec![Sprite { texture, ..sprite(2.5, 1.5, -0.1, 0.5, 1.2) }; 250];
    let picture = agreed(&scene, size(1, 1800));
    assert!(picture.pixels.iter().all(|pixel| pixel >> 16 == 250));
}
