//! A scene's cells, by their places.

use embercast_scene::{Cell, Scene, Shape};
use embercast_shaders::HEIGHT_SHIFT;
use glam::IVec2;

/// The four ways from a cell to one that shares an edge with it.
pub(super) const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

#[derive(Clone, Copy, Debug)]
pub(super) struct Cells<'a> {
    pub(super) size: IVec2,
    cells: &'a [Cell],
}

impl<'a> Cells<'a> {
    pub(super) fn of(scene: &'a Scene) -> Self {
        Self { size: scene.size.as_ivec2(), cells: &scene.cells }
    }

    pub(super) fn index(self, at: IVec2) -> Option<usize> {
        at.as_uvec2().cmplt(self.size.as_uvec2()).all().then(|| (at.y * self.size.x + at.x) as usize)
    }

    pub(super) fn get(self, at: IVec2) -> Option<&'a Cell> {
        Some(&self.cells[self.index(at)?])
    }

    /// The cell at a place, unless it is a wall or outside the room.
    pub(super) fn open(self, at: IVec2) -> Option<&'a Cell> {
        self.get(at).filter(|cell| cell.shape != Shape::Wall)
    }

    pub(super) fn places(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| IVec2::new(x, y)))
    }
}

/// A cell's height, as a length.
pub(super) fn length(steps: impl Into<i32>) -> i32 {
    steps.into() << HEIGHT_SHIFT
}

/// The height of a floor's highest edge.
pub(super) fn crest(cell: &Cell) -> i32 {
    length(cell.low) + length(cell.rise)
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
        let mut summit = length(here.high);
        if here.sky {
            let top = if pane { next.high } else { here.high };
            summit = summit.max(crest(next)).max(length(top.max(here.water).max(next.water)));
        }
        Self {
            step: crest(next) > length(here.low),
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
