//! Places from which to look at a room, the same on every run.

use embercast_scene::Scene;
use embercast_scene::{Camera, ONE};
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
    let open: Vec<IVec3> = scene.viewpoints().collect();
    let scene = scene.clone();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(0);
    let others = (1..).map(move |number: u32| {
        let at = match open.get(dice.random_range(0..open.len().max(1) as u32) as usize) {
            Some(corner) => {
                let within = IVec2::new(
                    dice.random_range(ONE / 4..ONE * 3 / 4),
                    dice.random_range(ONE / 4..ONE * 3 / 4),
                );
                corner + within.extend(0)
            }
            None => first.at,
        };
        let tried: [Angle; TRIES] = std::array::from_fn(|_| Angle(dice.random()));
        let facing =
            tried.into_iter().max_by_key(|facing| clear_steps(&scene, at, *facing)).unwrap_or_default();
        let pitch = if number.is_multiple_of(3) { dice.random_range(-ONE / 2..ONE / 2) } else { 0 };
        Camera { at, facing, pitch, flashlight: number.is_multiple_of(4), ..first }
    });
    std::iter::once(first).chain(others)
}

/// How many half cells lie ahead before a wall.
fn clear_steps(scene: &Scene, from: IVec3, facing: Angle) -> usize {
    let step = IVec3::new(facing.cos().0, facing.sin().0, 0) / 2;
    (0..).map(|steps: i32| from + step * steps).take_while(|at| !scene.is_in_wall(*at)).count()
}
