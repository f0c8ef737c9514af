//! The most spans and panes that any column can have in a room, which is the room that a GPU must keep for them.
//!
//! A ray never turns back along either axis. So it finds no more than the dearest path of that kind through the cells.

use embercast_scene::{Cell, Shape};
use embercast_shaders::TALL;
use glam::IVec2;

use super::cells::{Cells, Edge, Space, has_leaf};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Crowding {
    pub(crate) spans: i32,
    pub(crate) panes: i32,
}

impl Crowding {
    /// For a room with no storeys and no prisms.
    pub(super) fn of(cells: Cells<'_>) -> Self {
        let mut most = Self::default();
        // What lies ahead of a ray that starts in each cell of the row in hand.
        let mut ahead = vec![Self::default(); cells.size.x as usize];
        for signs in [IVec2::ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::NEG_ONE] {
            for from_the_end in cells.places() {
                let at = IVec2::select(signs.cmpgt(IVec2::ZERO), cells.size - 1 - from_the_end, from_the_end);
                let Some(Space { cell: here, .. }) = cells.get(at, 0) else { continue };
                let onward = |way: IVec2| match cells.open(at + way, 0) {
                    Some(next) => Self::crossing(here, &next.cell).plus(ahead[(at.x + way.x) as usize]),
                    None => Self::ending(here),
                };
                let leaf = if has_leaf(here) { Self::ending(here) } else { Self::default() };
                let found = onward(signs * IVec2::X).or(onward(signs * IVec2::Y)).plus(leaf);
                ahead[at.x as usize] = found;
                most = most.or(found);
            }
        }
        // One more closes a column that meets nothing.
        most.plus(Self { spans: 1, panes: 0 })
    }

    fn plus(self, other: Self) -> Self {
        Self { spans: self.spans + other.spans, panes: self.panes + other.panes }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self { spans: self.spans.max(other.spans), panes: self.panes.max(other.panes) }
    }

    /// A cell's floor, its ceiling or its sky, and the surface of its water.
    fn planes(here: &Cell) -> Self {
        Self { spans: 2, panes: (here.water != Cell::DRY).into() }
    }

    /// Those, and a wall or a leaf.
    fn ending(here: &Cell) -> Self {
        Self::planes(here)
            .plus(Self { spans: tiers(Cell::length(here.low), Cell::length(here.high)), panes: 0 })
    }

    fn crossing(here: &Cell, next: &Cell) -> Self {
        let plain = |cell: &Cell| {
            let level = cell.shape == Shape::Open && cell.rise == 0;
            level.then_some((cell.low, cell.high, cell.sky, cell.floor, cell.ceiling, cell.water))
        };
        if plain(here).is_some() && plain(here) == plain(next) {
            return Self::default();
        }
        let edge = Edge::between(here, next);
        let tiers = tiers(Cell::length(here.low), edge.summit);
        let opaque = edge.step || edge.lintel || next.shape == Shape::Sliding;
        // A step and a lintel may share a tier, and rounding may give each a row of one more.
        let spans = if opaque { tiers + 3 } else { 0 };
        Self::planes(here)
            .plus(Self { spans, panes: tiers * (i32::from(edge.pane) + i32::from(edge.pool_side)) })
    }
}

/// The most spans that an upright between two heights is cut into.
fn tiers(low: i32, high: i32) -> i32 {
    if high - low > TALL { ((high - 1) >> 16) - (low >> 16) + 1 } else { 1 }
}
