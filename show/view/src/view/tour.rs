//! Places from which to look at a room, the same on every run.

use std::collections::HashMap;

use embercast_scene::Scene;
use embercast_scene::{Camera, ONE, Prism};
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
    let shapes = Shapes::of(scene);
    let open: Vec<IVec3> = scene.viewpoints().filter(|corner| !shapes.are_round(*corner)).collect();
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
        let facing = tried
            .into_iter()
            .max_by_key(|facing| clear_steps(&scene, &shapes, at, *facing))
            .unwrap_or_default();
        let pitch = if number.is_multiple_of(3) { dice.random_range(-ONE / 2..ONE / 2) } else { 0 };
        Camera { at, facing, pitch, flashlight: number.is_multiple_of(4), ..first }
    });
    std::iter::once(first).chain(others)
}

/// How many half cells lie ahead before a wall, or a cell with a shape at that height.
fn clear_steps(scene: &Scene, shapes: &Shapes, from: IVec3, facing: Angle) -> usize {
    let step = IVec3::new(facing.cos().0, facing.sin().0, 0) / 2;
    (0..)
        .map(|steps: i32| from + step * steps)
        .take_while(|at| !scene.is_in_wall(*at) && !shapes.are_round(*at))
        .count()
}

/// The bottom and the top of each shape, by its column and row.
struct Shapes(HashMap<IVec2, Vec<[i32; 2]>>);

impl Shapes {
    fn of(scene: &Scene) -> Self {
        let mut by_cell: HashMap<IVec2, Vec<[i32; 2]>> = HashMap::new();
        for prism @ Prism { bottom, top, .. } in scene.prisms.iter() {
            let [least, most] = prism.extent();
            by_cell.entry((least + most) / 2 / ONE).or_default().push([*bottom, *top]);
        }
        Self(by_cell)
    }

    /// Whether a point's cell has one at the point's height.
    fn are_round(&self, point: IVec3) -> bool {
        let heights = self.0.get(&(point.truncate() / ONE));
        heights.is_some_and(|heights| heights.iter().any(|[bottom, top]| (*bottom..=*top).contains(&point.z)))
    }
}
