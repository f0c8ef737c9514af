//! Places from which to look at a room, the same on every run.

use embercast_scene::Scene;
use embercast_scene::{Camera, Cell, ONE, Shape};
use gameplay_api::Angle;
use glam::{IVec2, IVec3};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Directions that are tried at each place. The one that sees farthest is taken.
const TRIES: usize = 4;

/// The scene's own camera, and then without end others at eye height in its open cells.
///
/// Each looks into the room rather than at the nearest wall. Every third looks up or down, and every fourth
/// carries the flashlight.
pub fn tour(scene: &Scene) -> impl Iterator<Item = Camera> + use<> {
    let first = scene.camera;
    let size = scene.size.as_ivec2();
    let cells = scene.cells.clone();
    let open: Vec<i32> =
        (0..).zip(&cells).filter(|(_, cell)| cell.shape == Shape::Open).map(|(index, _)| index).collect();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(0);
    let others = (1..).map(move |number: u32| {
        let at = match open.get(dice.random_range(0..open.len().max(1) as u32) as usize) {
            Some(index) => {
                let within = IVec2::new(
                    dice.random_range(ONE / 4..ONE * 3 / 4),
                    dice.random_range(ONE / 4..ONE * 3 / 4),
                );
                (IVec2::new(index % size.x, index / size.x) * ONE + within)
                    .extend(eye_height(&cells[*index as usize]))
            }
            None => first.at,
        };
        let tried: [Angle; TRIES] = std::array::from_fn(|_| Angle(dice.random()));
        let facing =
            tried.into_iter().max_by_key(|facing| clear_steps(&cells, size, at, *facing)).unwrap_or_default();
        let pitch = if number.is_multiple_of(3) { dice.random_range(-ONE / 2..ONE / 2) } else { 0 };
        Camera { at, facing, pitch, flashlight: number.is_multiple_of(4), ..first }
    });
    std::iter::once(first).chain(others)
}

fn eye_height(cell: &Cell) -> i32 {
    let step = ONE / Cell::HEIGHT_STEPS;
    let floor = (i32::from(cell.low) + i32::from(cell.rise)) * step;
    floor + if cell.sky { ONE / 2 } else { ((i32::from(cell.high) * step - floor) / 2).min(ONE / 2) }
}

/// How many half cells lie ahead before a wall.
fn clear_steps(cells: &[Cell], size: IVec2, from: IVec3, facing: Angle) -> usize {
    let step = IVec2::new(facing.cos().0, facing.sin().0) / 2;
    let ahead = (0..).map(|steps: i32| (from.truncate() + step * steps).div_euclid(IVec2::splat(ONE)));
    let inside = ahead.take_while(|at| at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all());
    inside.take_while(|at| cells[(at.y * size.x + at.x) as usize].shape != Shape::Wall).count()
}
