//! What a cell means to a mod. One that does not tell storeys apart sees a flat room, at the height of its call.

use embercast_world::Spaces;
use gameplay_api::{CellPos, Fixed, Vec3};

use crate::world::{Actor, Terrain};

/// How far above its floor a tile looks from: a step, so that the top of a stair sees the landing.
const HEIGHT_OF_A_TILE: Fixed = Fixed::from_int(16);

/// How one call of a mod that knows no storeys sees a room that has some.
pub(super) struct FlatView {
    /// The height at which it sees the cells.
    height: Fixed,
    /// The cells that it has been given, the latest last. Each of their columns means that cell to it.
    given: Vec<CellPos>,
}

impl FlatView {
    /// It has been given no cell yet.
    pub(super) fn new(terrain: &Terrain, tile: Option<CellPos>, actor: Option<&Actor>) -> Self {
        let of_tile = tile.map(|cell| terrain.floor_of(cell).z + HEIGHT_OF_A_TILE);
        let height = of_tile.or(actor.map(|actor| actor.body.middle().z)).unwrap_or_default();
        Self { height, given: Vec::new() }
    }

    /// The column and the row of a cell that the mod is given.
    pub(super) fn give(&mut self, cell: CellPos) -> CellPos {
        let column = cell.on(0);
        self.given.retain(|earlier| earlier.on(0) != column);
        self.given.push(cell);
        column
    }

    /// The cell that the mod means by a column and a row.
    pub(super) fn meant(&self, terrain: &Terrain, column: CellPos) -> CellPos {
        if column.storey() > 0 || !terrain.contains(column) {
            return column;
        }
        let given = self.given.iter().copied().find(|cell| cell.on(0) == column);
        given.unwrap_or_else(|| terrain.cell_at(Vec3 { z: self.height, ..column.middle() }))
    }
}
