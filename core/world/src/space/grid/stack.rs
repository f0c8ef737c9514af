//! What the storeys of one column make of each other, and the shapes that stand in them.
//!
//! A cell that is no hole owns the heights from its underside up to that of the next one that is no hole.

use std::ops::Range;

use gameplay_api::{CellPos, Fixed, Vec3};

use super::Spaces;
use crate::space::{Bounds, Prism, Space};

const HAIR: Fixed = Fixed(1);

pub(super) fn cell_at(room: &impl Spaces, column: CellPos, z: Fixed) -> CellPos {
    let storeys = if room.contains(column) { room.storeys() } else { 1 };
    let starts_below = |cell: &CellPos| {
        let space = room.space(*cell);
        !space.is_hole() && space.underside() <= z
    };
    (1..storeys).rev().map(|storey| column.on(storey)).find(starts_below).unwrap_or(column.on(0))
}

pub(super) fn cell_for(room: &impl Spaces, column: CellPos, bounds: &Bounds) -> CellPos {
    cell_at(room, column, (bounds.max.z - HAIR).max(bounds.min.z))
}

pub(super) fn owner(room: &impl Spaces, mut cell: CellPos) -> CellPos {
    while room.space(cell).is_hole() && cell.storey() > 0 {
        cell = cell.on(cell.storey() - 1);
    }
    cell
}

/// The next cell above that is no hole.
pub(super) fn above(room: &impl Spaces, cell: CellPos) -> Option<CellPos> {
    let storeys = if room.contains(cell) { room.storeys() } else { 0 };
    (cell.storey() + 1..storeys).map(|storey| cell.on(storey)).find(|cell| !room.space(*cell).is_hole())
}

pub(super) fn owned(room: &impl Spaces, cell: CellPos) -> Range<Fixed> {
    let end = above(room, cell).map_or(Fixed(i32::MAX), |next| room.space(next).underside());
    room.space(owner(room, cell)).underside()..end
}

/// A cell that is no hole, with the holes over it.
#[derive(Clone, Copy)]
pub(super) struct Shaft {
    pub(super) owner: CellPos,
    /// The topmost of those cells.
    pub(super) roof: CellPos,
    /// The owner's space, with the ceiling that it is left with.
    pub(super) cut: Space,
    pub(super) has_shapes: bool,
}

impl Shaft {
    /// The one that a cell is part of.
    pub(super) fn of(room: &impl Spaces, cell: CellPos) -> Self {
        let owner = owner(room, cell);
        let cut = *room.space(owner);
        let mut shaft = Self { owner, roof: owner, cut, has_shapes: cut.has_shapes() };
        let storeys = if room.contains(cell) { room.storeys() } else { 0 };
        for next in (owner.storey() + 1..storeys).map(|storey| cell.on(storey)) {
            let space = room.space(next);
            if !space.is_hole() {
                shaft.cut = shaft.cut.under(space);
                break;
            }
            shaft.roof = next;
            shaft.cut = shaft.cut.with_ceiling_of(space);
            shaft.has_shapes |= space.has_shapes();
        }
        shaft
    }

    /// The one that a point is in, whether in its air or in its floor or ceiling.
    pub(super) fn round(room: &impl Spaces, point: Vec3) -> Self {
        Self::of(room, cell_at(room, point.cell(), point.z))
    }

    pub(super) fn has_shapes(&self) -> bool {
        self.has_shapes
    }

    /// The shapes of one of its cells.
    pub(super) fn prisms_in<R: Spaces>(self, room: &R, cell: CellPos) -> impl Iterator<Item = Prism<'_>> {
        let own = room.space(cell);
        let solids = room.layout().solids(own).iter().enumerate();
        solids.filter_map(move |(index, solid)| Prism::new(cell, index, solid, own, &self.cut))
    }

    /// Visits the shapes of all its cells.
    #[inline]
    pub(super) fn each_prism<'a>(&self, room: &'a impl Spaces, visit: &mut dyn FnMut(Prism<'a>)) {
        if self.has_shapes {
            for storey in self.owner.storey()..self.roof.storey() + 1 {
                self.prisms_in(room, self.owner.on(storey)).for_each(&mut *visit);
            }
        }
    }
}
