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
    is_walled(world, at) || at.z < world.terrain.floor_at(at)
}

/// Whether a place is in a cell that a wall or glass fills.
pub(super) fn is_walled(world: &World, at: Vec3) -> bool {
    world.terrain.cut(world.terrain.cell_at(at)).is_filled()
}

/// The height that the room's file, or the legend's entry that its cell was set to, gives a storey's floor at a place.
pub(super) fn written_floor(terrain: &Terrain, at: Vec3, storey: usize) -> Option<Fixed> {
    let cell = Some(at.cell()).filter(|column| terrain.contains(*column))?.on(storey);
    Some(terrain.written(cell)?.space.floor_at(cell, at))
}

/// The cells that are joined to some others, at whatever heights: side by side on a storey, or through holes.
pub(super) struct Region {
    /// In the terrain's order.
    cells: Vec<bool>,
}

impl Region {
    /// All that is joined to one of the room's spawns. Doors are no obstacle, but for those that are `barred`.
    pub(super) fn round_spawns(world: &World, barred: &BTreeSet<CellPos>) -> Self {
        let spawns = world.stage.room.spawns.iter().map(|spawn| world.terrain.cell_at(*spawn.at));
        Self::round(world, spawns.collect(), barred)
    }

    pub(super) fn round(world: &World, mut waiting: Vec<CellPos>, barred: &BTreeSet<CellPos>) -> Self {
        let terrain = &world.terrain;
        let mut cells = vec![false; terrain.cell_count()];
        while let Some(at) = waiting.pop() {
            let at = terrain.owner(at);
            let Some(index) = terrain.index(at).filter(|index| !cells[*index]) else { continue };
            if terrain.cut(at).is_filled() || barred.contains(&at) {
                continue;
            }
            cells[index] = true;
            for level_with in (at.storey()..=terrain.roof(at).storey()).map(|storey| at.on(storey)) {
                waiting.extend(
                    [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH].map(|way| level_with.toward(way)),
                );
            }
        }
        Self { cells }
    }

    /// Whether it has the cell of a place.
    pub(super) fn has(&self, world: &World, at: Vec3) -> bool {
        world.terrain.index(world.terrain.cell_at(at)).is_some_and(|index| self.cells[index])
    }
}
