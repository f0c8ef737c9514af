//! A small change to a scene costs a renderer little, however large the room is.

use std::sync::Arc;

use embercast_renderer::{CpuRenderer, GpuRenderer, Painter, Work};
use embercast_scene::{Colour, IVec2, Piece, Quad, Scene, Shape, Sheet, Texture, UVec2};

use crate::support::{angle, at, on_each_backend, scene, size, sprite, steps, walled, white_light};

const EDGE: usize = 96;

fn hall() -> Scene {
    let mut scene = scene(&walled(EDGE, EDGE));
    scene.detail = 2;
    scene.camera.at = at(2.5, 5.5, 0.5);
    scene.lights.push(white_light(4.5, 5.5, 0.5, 5));
    scene
}

fn draw(renderer: &mut CpuRenderer, scene: &Scene) -> Vec<u32> {
    let size = size(64, 36);
    let mut pixels = vec![0; size.pixels()];
    renderer.draw(scene, size, Painter::fastest(), &mut pixels);
    pixels
}

/// Checks the work that a change makes, and that both renderers then show what a new one would.
fn after(mut scene: Scene, change: impl Fn(&mut Scene), check: impl Fn(Work)) {
    let before = scene.clone();
    on_each_backend(|gpu| {
        scene = before.clone();
        let mut cpu = CpuRenderer::default();
        let mut on_gpu = GpuRenderer::new(gpu);
        let old = draw(&mut cpu, &scene);
        on_gpu.draw(&scene, size(64, 36)).unwrap();
        change(&mut scene);
        let new = draw(&mut cpu, &scene);
        on_gpu.draw(&scene, size(64, 36)).unwrap();
        assert!(new != old, "the change shows");
        assert!(new == draw(&mut CpuRenderer::default(), &scene) && new == on_gpu.read_frame().unwrap());
        assert_eq!(cpu.work(), on_gpu.work());
        check(cpu.work());
    });
}

#[test]
fn moving_doors_are_all_that_is_compared_and_copied() {
    let mut scene = hall();
    let doors = || (0..20).map(|nth| (5 + 4 * nth) * EDGE + 6);
    doors().for_each(|index| scene.cells[index].shape = Shape::DoorEastWest);
    after(
        scene,
        |scene| doors().for_each(|index| scene.cells.edit(index).open = 128),
        |work| {
            assert_eq!((work.cells_compared, work.places_surveyed), (20, 0));
            assert!((20..100).contains(&work.places_copied), "{work:?}");
        },
    );
}

#[test]
fn a_reshaped_cell_has_only_its_surroundings_surveyed() {
    after(
        hall(),
        |scene| scene.cells.edit(5 * EDGE + 6).low = steps(0.5),
        |work| assert!((1..=200).contains(&work.places_surveyed) && work.places_copied == 1, "{work:?}"),
    );
}

#[test]
fn only_what_is_new_on_the_sheet_is_copied() {
    let mut scene = scene("### #.# ###");
    let piece = |x: u32| {
        let picture = Texture { width: 4, height: 6, texels: vec![Colour::hex(0x40ff80).texel(); 24] };
        Arc::new(Piece { at: UVec2::new(x, 3), picture })
    };
    scene.overlay.sheet = Arc::new(Sheet { size: UVec2::splat(2048), pieces: vec![piece(0)] });
    let whole = UVec2::new(64, 36);
    let quad = Quad {
        at: IVec2::ZERO,
        size: whole,
        art: None,
        from: UVec2::ZERO,
        extent: whole,
        tint: Colour::WHITE,
    };
    scene.overlay.quads.push(quad);
    after(
        scene.clone(),
        |scene| Arc::make_mut(&mut scene.overlay.sheet).pieces.extend([piece(20), piece(2046)]),
        |work| assert_eq!(work.sheet_texels, 24),
    );
    after(
        scene,
        |scene| Arc::make_mut(&mut scene.overlay.sheet).pieces = vec![piece(4)],
        |work| assert_eq!(work.sheet_texels, 48),
    );
}

#[test]
fn a_long_bake_is_spread_over_frames_from_what_is_seen_and_ends_as_a_full_one() {
    let mut scene = hall();
    // A wall keeps the eye in the west, and the first light is in the east.
    (0..EDGE).for_each(|row| scene.cells[row * EDGE + 9].shape = Shape::Wall);
    (9..EDGE)
        .for_each(|row| scene.cells[row * EDGE + 1..][..8].iter_mut().for_each(|it| it.shape = Shape::Wall));
    scene.lights.insert(0, white_light(50.5, 50.5, 0.5, 32));
    let mut renderer = CpuRenderer::default();
    renderer.spread_bakes();
    draw(&mut renderer, &scene);
    assert_eq!(renderer.work().patches_waiting, 0, "a new room has no old light to show");

    scene.lights.iter_mut().for_each(|light| light.colour /= 3);
    let mut fresh = CpuRenderer::default();
    assert!(draw(&mut renderer, &scene) == draw(&mut fresh, &scene), "what is seen comes first");
    let mut frames = 1;
    while renderer.work().patches_waiting > 0 {
        assert!(renderer.work().patches_baked < 50 && frames < 100);
        draw(&mut renderer, &scene);
        frames += 1;
    }
    assert!(frames > 4);
    assert!(renderer.light_cells() == fresh.light_cells());
}

#[test]
fn the_air_round_sprites_has_its_light_before_they_are_seen() {
    let mut scene = hall();
    scene.cells.iter_mut().for_each(|cell| cell.high = steps(4.0));
    scene.camera.at = at(40.5, 20.5, 0.5);
    scene.lights.push(white_light(32.5, 20.5, 2.5, 12));
    let behind = |nth: u32| sprite(30.5, 16.5 + 2.0 * f64::from(nth), 0.0, 0.5, 1.0);
    scene.sprites = (0..5).map(behind).collect();
    let mut renderer = CpuRenderer::default();
    let mut unprepared = CpuRenderer::default();
    renderer.spread_bakes();
    draw(&mut renderer, &scene);
    scene.sprites.push(sprite(22.5, 20.5, 0.0, 0.5, 1.0));
    (0..scene.sprites.len()).for_each(|_| drop(draw(&mut renderer, &scene)));
    draw(&mut unprepared, &scene);

    scene.camera.facing = angle(180.0);
    assert!(draw(&mut renderer, &scene) == draw(&mut unprepared, &scene));
    assert_eq!(renderer.work().patches_baked, 0);
    assert!(unprepared.work().patches_baked > 2);
}

#[test]
fn a_spread_bake_of_a_building_ends_as_a_full_one_whatever_changes_meanwhile() {
    for seed in 0..12 {
        let dice = &mut crate::random::Dice::new(seed);
        let mut scene = crate::buildings::building(dice, 10);
        let middle = scene.size.as_dvec2() / 2.0;
        scene.lights.extend((0..40).map(|nth| white_light(middle.x, middle.y, f64::from(nth) / 20.0, 5)));
        let mut renderer = CpuRenderer::default();
        renderer.spread_bakes();
        for _ in 0..12 {
            draw(&mut renderer, &scene);
            crate::buildings::change(dice, &mut scene);
        }
        let mut picture = draw(&mut renderer, &scene);
        while renderer.work().patches_waiting > 0 {
            picture = draw(&mut renderer, &scene);
        }
        let mut fresh = CpuRenderer::default();
        assert!(
            picture == draw(&mut fresh, &scene) && renderer.light_cells() == fresh.light_cells(),
            "{seed}"
        );
    }
}
