//! What the storeys make of each other: each cuts off what is below it, or lets it go on up.

use glam::{IVec2, IVec3};

use crate::{Cell, ONE, Scene, Shape};

/// A cell with all the height that is its own: from its `underside` up to that of the next cell that is no hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    /// The cell, with the ceiling that it is left with. It is never a hole, and is a wall if no room is left in it.
    pub cell: Cell,
    /// The storey that has the cell.
    pub storey: usize,
    /// The last storey that it reaches, through holes.
    pub top_storey: usize,
    /// The height, in steps, at which the next cell starts; `i16::MAX` if there is none.
    pub end: i16,
}

impl Scene {
    /// The space that a storey has in a column and a row: its own cell's, or through a hole that of one below.
    pub fn space(&self, at: IVec2, storey: usize) -> Option<Space> {
        self.cell(at, storey)?;
        let is_floored =
            |storey: &usize| self.cell(at, *storey).is_some_and(|cell| cell.shape != Shape::Hole);
        let own = (1..=storey).rev().find(is_floored).unwrap_or(0);
        let above = (storey + 1..self.storeys()).find(is_floored);
        let top_storey = above.unwrap_or(self.storeys()) - 1;
        let roof = self.cell(at, top_storey)?;
        let mut cell = Cell { high: roof.high, sky: roof.sky, ceiling: roof.ceiling, ..*self.cell(at, own)? };
        if own == 0 {
            cell.underside = i16::MIN;
        }
        if cell.shape == Shape::Hole {
            cell.shape = Shape::Open;
        }
        let mut end = i16::MAX;
        if let Some(next) = above.and_then(|storey| self.cell(at, storey)) {
            end = next.underside;
            cell = cut_off(cell, next);
        }
        Some(Space { cell, storey: own, top_storey, end })
    }

    /// The space that a point is in, whether in its air or in its floor or ceiling; none outside the room.
    pub fn space_round(&self, point: IVec3) -> Option<Space> {
        let at = point.truncate().div_euclid(IVec2::splat(ONE));
        let starts_below = |storey: &usize| {
            let cell = self.cell(at, *storey);
            cell.is_some_and(|cell| cell.shape != Shape::Hole && Cell::length(cell.underside) <= point.z)
        };
        self.space(at, (1..self.storeys()).rev().find(starts_below).unwrap_or(0))
    }
}

/// A cell under another. Where it had sky, it has the other's `side` for a ceiling.
fn cut_off(mut cell: Cell, above: &Cell) -> Cell {
    if cell.sky {
        cell = Cell { sky: false, high: above.underside, ceiling: above.side, ..cell };
    }
    cell.high = cell.high.min(above.underside);
    if cell.low >= above.underside && cell.shape != Shape::Wall {
        cell = Cell { shape: Shape::Wall, face: cell.side, ..cell };
    }
    cell
}
