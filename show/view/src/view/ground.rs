//! Brings a scene's cells up to date: doors, shapes, walls that slide, and floors that have moved.

use embercast_scene::Scene;
use embercast_scene::{Cell, Cells, Shape, TextureId};
use embercast_sim::{Sim, SlidingWall};
use embercast_world::{Compass, Spaces};
use gameplay_api::{Angle, CellPos, Fixed};

use super::radiance::Radiance;
use super::scenery::Scenery;
use super::shapes::Shapes;

/// Where the moving parts were after a tick.
#[derive(Debug, Default)]
struct Parts {
    doors: Vec<(CellPos, Fixed)>,
    sliding: Vec<SlidingWall>,
}

/// Where the moving parts were before the last tick, and after it.
#[derive(Debug, Default)]
pub(super) struct Ground {
    before: Parts,
    latest: Parts,
    /// The cells that the last picture changed.
    touched: Vec<usize>,
    /// How many of the last picture's moving prisms, from the first, are doors.
    leaves: usize,
    shapes: Shapes,
    radiance: Radiance,
}

fn in_steps(share: Fixed) -> u8 {
    ((share * i32::from(u8::MAX)).0 >> Fixed::FRACTION_BITS) as u8
}

fn compass(way: Angle) -> Compass {
    [Compass::East, Compass::South, Compass::West, Compass::North][usize::from(way.0 / Angle::SOUTH.0)]
}

impl Ground {
    /// At rest.
    pub(super) fn new(sim: &Sim) -> Self {
        let mut ground = Self::default();
        ground.follow(sim);
        ground.follow(sim);
        ground
    }

    /// Notes the tick that has just run.
    pub(super) fn follow(&mut self, sim: &Sim) {
        std::mem::swap(&mut self.before, &mut self.latest);
        let Parts { doors, sliding } = &mut self.latest;
        doors.clear();
        doors.extend(sim.doors());
        sliding.clear();
        sliding.extend(sim.sliding_walls());
    }

    /// Exchanges all that goes with a scene, and keeps its own moving parts.
    pub(super) fn swap_pictures(&mut self, other: &mut Self) {
        std::mem::swap(self, other);
        std::mem::swap(&mut self.before, &mut other.before);
        std::mem::swap(&mut self.latest, &mut other.latest);
    }

    /// Moves the light of glowing textures to where the scene's cells now have them.
    pub(super) fn carry_glow(&mut self, scene: &mut Scene, scenery: &Scenery, sim: &Sim) {
        scene.lights.extend_from_slice(&self.shapes.lights);
        for leaf in &scene.moving_prisms[..self.leaves] {
            self.radiance.add_lights_of(leaf, &scene.art, sim, &mut scene.lights);
        }
        let changed = scenery.edited.iter().chain(&self.touched).copied();
        self.radiance.follow(scene, &scenery.scene, changed, sim.stage().room().air.glow);
    }

    /// Takes away the moving prisms that were added after those of the doors.
    pub(super) fn keep_only_leaves(&self, scene: &mut Scene) {
        scene.moving_prisms.truncate(self.leaves);
    }

    /// `blend` is how far it is from the tick before the last to the last.
    pub(super) fn shape(&mut self, scene: &mut Scene, scenery: &Scenery, sim: &Sim, blend: Fixed) {
        self.touched.drain(..).for_each(|index| *scene.cells.edit(index) = scenery.cells[index]);
        self.shapes.follow(scene, scenery, sim, &mut self.radiance);
        self.open_doors(scene, scenery, sim, blend);
        self.change_cells(&mut scene.cells, scenery, sim);
        self.slide_walls(&mut scene.cells, scenery, sim, blend);
    }

    fn open_doors(&mut self, scene: &mut Scene, scenery: &Scenery, sim: &Sim, blend: Fixed) {
        scene.moving_prisms.clear();
        for (number, (at, open)) in sim.doors().enumerate() {
            let before = self.before.doors.get(number).filter(|(was_at, _)| *was_at == at);
            let before = before.map_or(open, |(_, open)| *open);
            let opening = before + (open - before) * blend;
            let face = scene.cells[scenery.index(at)].face;
            match scenery.leaves.get(&at) {
                Some(east_west) => {
                    let door = sim.written_cell(at).and_then(|written| written.door.as_ref());
                    let leaf = door
                        .filter(|_| sim.spaces().space(at).has_door())
                        .and_then(|door| sim.spaces().drawn_leaf(at, door, *east_west, opening, face, face));
                    scene.moving_prisms.extend(leaf);
                }
                None if opening > Fixed::ZERO => {
                    scene.cells.edit(scenery.index(at)).open = in_steps(opening);
                    self.touched.push(scenery.index(at));
                }
                None => {}
            }
        }
        self.leaves = scene.moving_prisms.len();
    }

    fn change_cells(&mut self, cells: &mut Cells, scenery: &Scenery, sim: &Sim) {
        for changed in sim.changed_cells() {
            let cell = cells.edit(scenery.index(changed.cell));
            *cell = changed.space.drawn_heights(*cell);
            if changed.cleared {
                cell.shape = if changed.space.is_hole() { Shape::Hole } else { Shape::Open };
                cell.faces = [TextureId::NONE; 4];
                cell.floor = scenery.bare_floors[scenery.index(changed.cell)];
            }
            if let Some(origin) = changed.wall {
                let Cell { face, faces, .. } = scenery.cells[scenery.index(origin)];
                *cell = Cell { shape: Shape::Wall, face, faces, ..*cell };
            }
            self.touched.push(scenery.index(changed.cell));
        }
    }

    fn slide_walls(&mut self, cells: &mut Cells, scenery: &Scenery, sim: &Sim, blend: Fixed) {
        for SlidingWall { from, way, amount } in sim.sliding_walls() {
            let before = self
                .before
                .sliding
                .iter()
                .find(|wall| wall.from == from)
                .map_or(Fixed::ZERO, |wall| wall.amount);
            let slid = in_steps(before + (amount - before) * blend);
            let Cell { face, faces, .. } = cells[scenery.index(from)];
            for (at, way, open) in [(from, way, slid), (from.toward(way), way + Angle::WEST, u8::MAX - slid)]
            {
                let index = scenery.index(at);
                *cells.edit(index) = Cell {
                    shape: Shape::Sliding,
                    uphill: compass(way),
                    rise: 0,
                    open,
                    face,
                    faces,
                    ..cells[index]
                };
                self.touched.push(index);
            }
        }
    }
}
