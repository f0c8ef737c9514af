//! Brings a scene's cells up to date: doors, walls that slide, and floors that have moved.

use embercast_scene::Scene;
use embercast_scene::{Cell, Shape};
use embercast_sim::{Sim, SlidingWall};
use embercast_world::Compass;
use gameplay_api::{Angle, CellPos, Fixed};

use super::radiance::Radiance;
use super::scenery::Scenery;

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

    /// Moves the light of glowing textures to where the scene's cells now have them.
    pub(super) fn carry_glow(&mut self, scene: &mut Scene, scenery: &Scenery, sim: &Sim) {
        self.radiance.follow(scene, &scenery.scene, sim.stage().room().air.glow);
    }

    /// `blend` is how far it is from the tick before the last to the last.
    pub(super) fn shape(&mut self, cells: &mut [Cell], scenery: &Scenery, sim: &Sim, blend: Fixed) {
        let authored = &scenery.cells;
        self.touched.drain(..).for_each(|index| cells[index] = authored[index]);
        for (number, (at, open)) in sim.doors().enumerate() {
            let before = self.before.doors.get(number).filter(|(was_at, _)| *was_at == at);
            let before = before.map_or(open, |(_, open)| *open);
            cells[scenery.index(at)].open = in_steps(before + (open - before) * blend);
        }
        for changed in sim.changed_cells() {
            let cell = &mut cells[scenery.index(changed.cell)];
            *cell = changed.space.drawn_heights(*cell);
            if changed.cleared {
                cell.shape = Shape::Open;
                cell.floor = scenery.bare_floors[scenery.index(changed.cell)];
            }
            if let Some(origin) = changed.wall {
                cell.shape = Shape::Wall;
                cell.face = authored[scenery.index(origin)].face;
            }
            self.touched.push(scenery.index(changed.cell));
        }
        for SlidingWall { from, way, amount } in sim.sliding_walls() {
            let before = self
                .before
                .sliding
                .iter()
                .find(|wall| wall.from == from)
                .map_or(Fixed::ZERO, |wall| wall.amount);
            let slid = in_steps(before + (amount - before) * blend);
            let face = cells[scenery.index(from)].face;
            for (at, way, open) in [(from, way, slid), (from.toward(way), way + Angle::WEST, u8::MAX - slid)]
            {
                let index = scenery.index(at);
                cells[index] =
                    Cell { shape: Shape::Sliding, uphill: compass(way), rise: 0, open, face, ..cells[index] };
                self.touched.push(index);
            }
        }
    }
}
