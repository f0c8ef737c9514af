//! Tells whether something is shut away: inside the grid's solid parts, or where no way leads.

use std::collections::BTreeSet;

use embercast_world::Spaces;
use gameplay_api::abi::EC_GHOST;
use gameplay_api::{Angle, CellPos, Fixed, Vec3};

use crate::world::{Actor, Terrain, World};

/// Whether an entity is inside a wall, a floor or a ceiling. Of a ghost only the middle of its feet counts.
pub(super) fn is_buried(world: &World, actor: &Actor) -> bool {
    if !actor.body.is(EC_GHOST) {
        return !world.fits_grid(actor);
    }
    let at = actor.body.at;
    is_walled(world, at.cell()) || at.z < world.terrain.floor_at(at)
}

pub(super) fn is_walled(world: &World, at: CellPos) -> bool {
    world.terrain.space(at).is_filled()
}

/// The height that the room's file, or the legend's entry that its cell was set to, gives the floor under a place.
pub(super) fn written_floor(terrain: &Terrain, at: Vec3) -> Option<Fixed> {
    Some(terrain.written(at.cell())?.space.floor_at(at.cell(), at))
}

/// The cells that are joined to some others, at whatever heights.
pub(super) struct Region {
    width: i32,
    /// Row by row.
    cells: Vec<bool>,
}

impl Region {
    /// All that is joined to one of the room's spawns. Doors are no obstacle, but for those that are `barred`.
    pub(super) fn round_spawns(world: &World, barred: &BTreeSet<CellPos>) -> Self {
        Self::round(world, world.stage.room.spawns.iter().map(|spawn| spawn.at.cell()).collect(), barred)
    }

    pub(super) fn round(world: &World, mut waiting: Vec<CellPos>, barred: &BTreeSet<CellPos>) -> Self {
        let width = world.terrain.width;
        let mut region = Self { width, cells: vec![false; (width * world.terrain.height) as usize] };
        while let Some(at) = waiting.pop() {
            if !is_walled(world, at) && !region.has(at) && !barred.contains(&at) {
                region.cells[(at.y * width + at.x) as usize] = true;
                waiting
                    .extend([Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH].map(|way| at.toward(way)));
            }
        }
        region
    }

    pub(super) fn has(&self, at: CellPos) -> bool {
        let inside = (0..self.width).contains(&at.x) && at.y >= 0;
        inside && self.cells.get(at.y as usize * self.width as usize + at.x as usize) == Some(&true)
    }
}
