//! The spatial grid: which entities are in each cell, in an order that depends on the state alone.

use std::ops::ControlFlow;

use gameplay_api::abi::EC_SOLID;
use gameplay_api::{Fixed, Vec3};

use super::{Actor, Entities};

/// A box along the axes. It holds `min`, and not `max`: boxes that only touch do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
}

impl Bounds {
    #[inline]
    pub(crate) fn standing(feet: Vec3, half_width: Fixed, height: Fixed) -> Self {
        Self {
            min: Vec3::new(feet.x - half_width, feet.y - half_width, feet.z),
            max: Vec3::new(feet.x + half_width, feet.y + half_width, feet.z + height),
        }
    }

    #[inline]
    pub(crate) fn overlaps_from_above(&self, other: &Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_from_above(other) && self.min.z < other.max.z && other.min.z < self.max.z
    }

    /// The first and last columns that it covers, and the first and last rows.
    #[inline]
    pub(crate) fn cells(&self) -> [[i32; 2]; 2] {
        let along = |min: Fixed, max: Fixed| [min.cell(), (max - Fixed(1)).max(min).cell()];
        [along(self.min.x, self.max.x), along(self.min.y, self.max.y)]
    }
}

/// The first and last columns, and the first and last rows, of some cells inside a room.
pub(super) type CellBox = [[u8; 2]; 2];

#[derive(Clone, Copy, Debug)]
struct Listing {
    slot: u32,
    /// The first column and row that list this entity, so that a search reports it once.
    corner: [u8; 2],
    solid: bool,
}

/// For each cell, the entities that reach into it, in the order of their slots.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    size: [i32; 2],
    cells: Vec<Vec<Listing>>,
}

impl Space {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self { size: [width, height], cells: vec![Vec::new(); (width * height) as usize] }
    }

    #[inline]
    fn covered(&self, bounds: &Bounds) -> CellBox {
        let cells = bounds.cells();
        [0, 1].map(|axis| cells[axis].map(|cell| cell.clamp(0, self.size[axis] - 1) as u8))
    }

    fn edit(&mut self, [[left, right], [top, bottom]]: CellBox, mut change: impl FnMut(&mut Vec<Listing>)) {
        for y in top..=bottom {
            let row = usize::from(y) * self.size[0] as usize;
            self.cells[row + usize::from(left)..=row + usize::from(right)].iter_mut().for_each(&mut change);
        }
    }

    pub(super) fn enter(&mut self, actor: &mut Actor) {
        actor.listed = self.covered(&Bounds::standing(actor.body.at, actor.reach, Fixed::ZERO));
        let slot = Entities::slot_of(actor.handle) as u32;
        let listing =
            Listing { slot, corner: actor.listed.map(|[first, _]| first), solid: actor.body.is(EC_SOLID) };
        self.edit(actor.listed, |cell| cell.insert(cell.partition_point(|other| other.slot < slot), listing));
    }

    pub(super) fn leave(&mut self, actor: &Actor) {
        let slot = Entities::slot_of(actor.handle) as u32;
        self.edit(actor.listed, |cell| {
            if let Ok(place) = cell.binary_search_by_key(&slot, |listing| listing.slot) {
                cell.remove(place);
            }
        });
    }

    /// Follows an entity that has moved.
    #[inline]
    pub(super) fn update(&mut self, actor: &mut Actor) {
        if actor.listed != self.covered(&Bounds::standing(actor.body.at, actor.reach, Fixed::ZERO)) {
            self.leave(actor);
            self.enter(actor);
        }
    }

    /// Visits, once each, the slots of the entities in the cells that `bounds` covers, with whether each is solid.
    #[inline]
    pub(crate) fn each_in(&self, bounds: &Bounds, mut visit: impl FnMut(usize, bool) -> ControlFlow<()>) {
        let [[left, right], [top, bottom]] = self.covered(bounds).map(|ends| ends.map(usize::from));
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                for listing in &self.cells[y * self.size[0] as usize + x] {
                    let [column, row] = listing.corner.map(usize::from);
                    if (column.max(left), row.max(top)) == (x, y)
                        && visit(listing.slot as usize, listing.solid).is_break()
                    {
                        return;
                    }
                }
            }
        }
    }
}
