//! A scene's spaces, by their places and storeys.

use embercast_scene::{Cell, Shape};
use embercast_shaders::FAR;
use glam::{IVec2, IVec3};

use crate::listing::Listing;

/// A scene's space, in few bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Space {
    pub(crate) cell: Cell,
    pub(crate) storey: u8,
    pub(crate) top_storey: u8,
    pub(crate) end: i16,
}

impl Space {
    pub(crate) fn is_open(&self) -> bool {
        self.cell.shape != Shape::Wall
    }

    /// The height from which it is this space's own.
    #[inline(always)]
    pub(crate) fn start(&self) -> i32 {
        if self.storey == 0 { -FAR } else { Cell::length(self.cell.underside) }
    }

    /// The height from which the next space is.
    #[inline(always)]
    pub(crate) fn end(&self) -> i32 {
        if self.end == i16::MAX { FAR } else { Cell::length(self.end) }
    }

    /// The top of its air.
    pub(super) fn roof(&self) -> i32 {
        if self.cell.sky { FAR } else { Cell::length(self.cell.high) }
    }

    /// A bit for each storey that it reaches.
    pub(super) fn storeys(&self) -> u32 {
        (2 << self.top_storey) - (1 << self.storey)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells<'a> {
    pub(crate) size: IVec2,
    pub(crate) storeys: usize,
    /// Row by row, storey by storey. A hole has a copy of the space that reaches through it.
    pub(crate) spaces: &'a [Space],
}

impl<'a> Cells<'a> {
    /// The address of the list of prisms that a storey has at a place, or 0.
    pub(super) fn list_at(self, listing: Listing<'_>, at: IVec2, storey: usize) -> i32 {
        self.index(at, storey).map_or(0, |index| listing.0[index])
    }

    pub(crate) fn index(self, at: IVec2, storey: usize) -> Option<usize> {
        let row = storey as i32 * self.size.y + at.y;
        at.as_uvec2().cmplt(self.size.as_uvec2()).all().then(|| (row * self.size.x + at.x) as usize)
    }

    pub(crate) fn get(self, at: IVec2, storey: usize) -> Option<&'a Space> {
        self.spaces.get(self.index(at, storey)?)
    }

    /// A storey's space at a place, unless it is a wall or outside the room.
    pub(super) fn open(self, at: IVec2, storey: usize) -> Option<&'a Space> {
        self.get(at, storey).filter(|space| space.is_open())
    }

    /// Each space at a place, from the ground up.
    pub(super) fn stack(self, at: IVec2) -> impl Iterator<Item = &'a Space> {
        std::iter::successors(self.get(at, 0), move |below| self.get(at, usize::from(below.top_storey) + 1))
    }

    /// Those that have any height from `low` to `high`.
    pub(super) fn stack_between(self, at: IVec2, low: i32, high: i32) -> impl Iterator<Item = &'a Space> {
        self.stack(at).filter(move |space| space.start() <= high && space.end() > low)
    }

    /// The space that has a point.
    pub(super) fn round(self, point: IVec3) -> Option<&'a Space> {
        self.stack(point.truncate() >> 16).find(|space| space.end() > point.z)
    }

    pub(crate) fn places(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| IVec2::new(x, y)))
    }

    /// The places that have a point of a rectangle.
    pub(super) fn touching(self, least: IVec2, most: IVec2) -> impl Iterator<Item = IVec2> {
        let first = IVec2::max(least >> 16, IVec2::ZERO);
        let last = IVec2::min(most >> 16, self.size - 1);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }
}

/// The height of a floor's highest edge.
pub(super) fn crest(cell: &Cell) -> i32 {
    Cell::length(cell.low) + Cell::length(cell.rise)
}

pub(super) fn is_door(cell: &Cell) -> bool {
    matches!(cell.shape, Shape::DoorEastWest | Shape::DoorNorthSouth)
}

pub(super) fn has_leaf(cell: &Cell) -> bool {
    is_door(cell) || cell.shape == Shape::Sliding
}

/// What a ray may find standing where it leaves one cell for the next, other than a wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) step: bool,
    pub(super) lintel: bool,
    pub(super) pane: bool,
    pub(super) pool_side: bool,
    /// No part of it that is seen is higher.
    pub(super) summit: i32,
}

impl Edge {
    pub(super) fn between(here: &Cell, next: &Cell) -> Self {
        let glazed = matches!(next.shape, Shape::Glass | Shape::Portal);
        let pane = glazed && (next.shape != here.shape || next.face != here.face);
        let mut summit = Cell::length(here.high);
        if here.sky {
            let top = if pane { next.high } else { here.high };
            summit = summit.max(crest(next)).max(Cell::length(top.max(here.water).max(next.water)));
        }
        Self {
            step: crest(next) > Cell::length(here.low),
            lintel: !next.sky && next.high < here.high,
            pane,
            pool_side: here.water != next.water && here.water.max(next.water) > here.low.max(next.low),
            summit,
        }
    }

    pub(super) fn is_bare(self) -> bool {
        !(self.step || self.lintel || self.pane || self.pool_side)
    }
}
