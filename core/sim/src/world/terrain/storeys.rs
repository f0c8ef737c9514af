//! Which storey and which cell a place or a body counts as being in.

use embercast_world::Spaces;
use gameplay_api::{CellPos, Fixed, Vec3};

use super::Terrain;
use crate::world::Actor;

/// The legend's usual character for a cell with no floor.
const HOLE: char = '_';

impl Terrain {
    /// The storey of the cell that a place is in; or over holes, the highest whose level it has reached.
    pub(crate) fn storey_at(&self, place: Vec3) -> usize {
        let cell = self.cell_at(place);
        let mut over = (cell.storey()..=self.roof(cell).storey()).rev();
        over.find(|storey| self.level(*storey) <= place.z).unwrap_or(cell.storey())
    }

    /// The cell that a place names. That is a hole if the place is up in one, and more than `step` above the floor.
    pub(crate) fn cell_named_by(&self, place: Vec3, step: Fixed) -> CellPos {
        let cell = self.cell_at(place);
        let is_aloft = place.z > self.space(cell).floor_at(cell, place) + step;
        if is_aloft { cell.on(self.storey_at(place)) } else { cell }
    }

    /// The cell that an entity is in, as tiles and portals see it. Who is up in a hole is not in the cell far below.
    #[inline]
    pub(crate) fn cell_of(&self, actor: &Actor) -> CellPos {
        let body = &actor.body;
        if self.is_plain {
            body.at.cell()
        } else {
            self.cell_named_by(body.at, body.step.max(body.half_width))
        }
    }

    /// Whether one of a cell's shapes holds an entity off its floor, as a plank over lava does.
    pub(crate) fn is_over_shape(&self, cell: CellPos, actor: &Actor) -> bool {
        let bounds = actor.bounds();
        self.prisms_in(cell).any(|prism| prism.top <= bounds.min.z && prism.overlaps_from_above(&bounds))
    }

    /// Whether a cell that is no hole, or one of the holes over it, has shapes.
    #[inline]
    pub(crate) fn has_shapes_round(&self, cell: CellPos) -> bool {
        !self.is_plain
            && (cell.storey()..=self.roof(cell).storey())
                .any(|storey| self.space(cell.on(storey)).has_shapes())
    }

    /// A place that names a cell: the middle of its floor, or of a low shape there that ends under the next storey.
    /// That of a hole is at its storey's level, or a hair above a floor that has risen into it.
    pub(crate) fn floor_of(&self, cell: CellPos) -> Vec3 {
        let middle = cell.middle();
        let place = self.ground_on(middle.x, middle.y, cell.storey());
        if self.is_plain || !self.contains(cell) || self.cell_named_by(place, Fixed::ZERO) == cell {
            return place;
        }
        let owner = self.owner(cell);
        let floor = self.space(owner).floor_at(owner, place);
        let z = if owner == cell { floor } else { self.level(cell.storey()).max(floor + Fixed(1)) };
        Vec3 { z, ..place }
    }

    /// Whether a cell has a floor and a ceiling of its own, which no other storey has a say in.
    pub(crate) fn is_alone(&self, cell: CellPos) -> bool {
        cell.storey() + 1 == self.storeys && !self.space(cell).is_hole()
    }

    /// Whether a cell may have no floor: it is above the ground, and not over a wall, glass or a door.
    pub(crate) fn may_be_hole(&self, cell: CellPos) -> bool {
        let below = cell.storey().checked_sub(1).map(|storey| self.space(cell.on(storey)));
        below.is_some_and(|below| !below.is_shut() && !below.has_door())
    }

    /// The character that makes a cell a hole, if it may be one.
    pub(crate) fn hole_for(&self, cell: CellPos) -> Option<char> {
        let legend = self.room.grid.legend_of(cell.storey());
        let is_bare_hole = |mark: &char| {
            legend.get(mark).is_some_and(|entry| entry.cell.space.is_hole() && !entry.cell.space.has_shapes())
        };
        [HOLE].into_iter().chain(legend.keys().copied()).find(is_bare_hole).filter(|_| self.may_be_hole(cell))
    }
}
