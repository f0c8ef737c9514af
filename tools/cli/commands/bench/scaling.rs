//! Times that are meant to be read in pairs: the same work in halls that differ in one way.

use anyhow::{Context, Result};
use embercast_renderer::{CpuRenderer, Painter, PictureSize};
use embercast_scene::Scene;
use embercast_scene::{AS_PAINTED, Camera, Cell, IVec2, IVec3, Light, ONE, Shape, Sprite, UVec3};
use embercast_world::Lighting;

use super::Row;
use super::schedule::Schedule;
use embercast_player::output;

const ROUNDS: u32 = 15;
/// How often the rounds are run. With one lap, a ratio differs by a tenth from run to run.
const LAPS: u32 = 3;
/// Cells from one hall to the next, with the wall between them.
const HALL: i32 = 8;

/// What a case times.
#[derive(Clone, Copy)]
enum Work {
    Frame(PictureSize),
    Bake,
    /// A frame of one pixel, after the door in the cell at this index has moved.
    Door(usize),
}

/// The halls borrow their textures, and their sprites' picture, from `model`.
pub(super) fn rows(model: &Scene, schedule: &Schedule, size: PictureSize) -> Result<Vec<Row>> {
    let quarter = PictureSize::new(size.width().div_ceil(2), size.height().div_ceil(2)).unwrap_or(size);
    let pixel = PictureSize::new(1, 1).context("a picture can be one pixel")?;
    let mut cases = [
        ("quarter", halls(model, 32, 32), Work::Frame(quarter)),
        ("room-32", halls(model, 32, 32), Work::Frame(size)),
        ("room-256", halls(model, 256, 256), Work::Frame(size)),
        ("crowd", crowded(halls(model, 32, 32), model), Work::Frame(size)),
        ("bake-1x", halls(model, 32, 32), Work::Bake),
        ("bake-10x", halls(model, 64, 160), Work::Bake),
        ("bake-64", halls(model, 64, 64), Work::Bake),
        ("door-64", halls(model, 64, 64), Work::Door(28 * 64 + 32)),
    ]
    .map(|(name, scene, work)| {
        let rows = ["gpu", "cpu"].map(|side| Row::new(format!("{name}-{side}")));
        (scene, work, rows, schedule.renderer(), CpuRenderer::default())
    });
    let mut pixels = vec![0; size.pixels()];
    let gpu = schedule.gpu();
    schedule.run(|sides| {
        let rounds = (0..LAPS).flat_map(|_| 0..=ROUNDS);
        for round in output::progress("Timing halls", (LAPS * (ROUNDS + 1)).into()).wrap_iter(rounds) {
            for (scene, work, [on_gpu, on_cpu], renderer, cpu) in &mut cases {
                scene.camera.facing.0 = round as u16 * 100;
                let drawn = match *work {
                    Work::Frame(size) => Some(size),
                    Work::Door(index) => {
                        scene.cells[index].open = (round * 255 / ROUNDS) as u8;
                        Some(pixel)
                    }
                    Work::Bake => None,
                };
                if sides.gpu {
                    on_gpu.time(|| {
                        match drawn {
                            Some(size) => renderer.draw(scene, size)?,
                            None => renderer.bake(scene)?,
                        }
                        gpu.finish_promptly()
                    })?;
                }
                if sides.cpu {
                    on_cpu.time(|| match drawn {
                        Some(size) => cpu.draw(scene, size, Painter::fastest(), &mut pixels[..size.pixels()]),
                        None => drop(cpu.bake(scene)),
                    });
                }
            }
        }
        Ok(())
    })?;
    Ok(cases.into_iter().flat_map(|(_, _, rows, ..)| rows).collect())
}

/// Square halls with a light in each, and a shut door in the middle of each wall, seen from the first.
fn halls(model: &Scene, width: i32, height: i32) -> Scene {
    let like = |shape: Shape| {
        let found = model.cells.iter().find(|cell| cell.shape == shape).unwrap_or(&model.cells[0]);
        Cell {
            shape,
            open: 0,
            sky: false,
            low: 0,
            high: 1536,
            rise: 0,
            water: Cell::DRY,
            underside: i16::MIN,
            ..*found
        }
    };
    let [open, wall, east_west, north_south] =
        [Shape::Open, Shape::Wall, Shape::DoorEastWest, Shape::DoorNorthSouth].map(like);
    let places = (0..height).flat_map(|y| (0..width).map(move |x| IVec2::new(x, y)));
    let cell = |at: IVec2| match (at % HALL).to_array() {
        [0, y] if y == HALL / 2 => east_west,
        [x, 0] if x == HALL / 2 => north_south,
        [0, _] | [_, 0] => wall,
        _ => open,
    };
    let light = |at: IVec2| Light {
        at: (at * ONE + ONE / 2).extend(ONE),
        radius: 7 * ONE,
        colour: UVec3::splat(AS_PAINTED),
    };
    Scene {
        size: IVec2::new(width, height).as_uvec2(),
        cells: places.clone().map(cell).collect(),
        lighting: Lighting::Lit,
        detail: 4,
        lights: places.filter(|at| *at % HALL == IVec2::splat(HALL / 2)).map(light).collect(),
        moving_lights: Vec::new(),
        sprites: Vec::new(),
        decals: Vec::new(),
        prisms: Default::default(),
        moving_prisms: Vec::new(),
        camera: Camera { at: IVec3::new(ONE * 5 / 4, ONE * 9 / 2, ONE / 2), ..Camera::default() },
        ..model.clone()
    }
}

/// Fills the far half of the first hall with 1,000 small sprites and 64 moving lights.
fn crowded(mut scene: Scene, model: &Scene) -> Scene {
    // One with a glow would count as two.
    let plain = |sprite: &&Sprite| !model.art.glows.contains_key(&sprite.texture);
    let texture = model.sprites.iter().find(plain).map_or(scene.cells[0].side, |sprite| sprite.texture);
    let place = |nth: i32, across: i32| {
        let share = IVec3::new(nth % across, nth / across % across, nth / across / across) * ONE / across;
        IVec3::new(5 * ONE, 2 * ONE, 0) + share * IVec3::new(3, 5, 1)
    };
    scene.sprites.extend((0..1000).map(|nth| Sprite {
        at: place(nth, 10),
        size: IVec2::splat(ONE / 4),
        texture,
    }));
    let light = |nth: i32| Light {
        at: place(nth, 4) + ONE / 8,
        radius: 2 * ONE,
        colour: UVec3::splat(AS_PAINTED / 8),
    };
    scene.moving_lights.extend((0..64).map(light));
    scene
}
