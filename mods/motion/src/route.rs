//! Finds a shortest way from cell to cell.

use std::collections::VecDeque;

use gameplay_api::abi::{EC_CELL_DOOR, EC_CELL_PORTAL, EC_CELL_SOLID};
use gameplay_api::sdk::{Body, Call, Cell};
use gameplay_api::{Angle, CellPos, Fixed};

/// How many cells a search reaches each way from where it starts.
pub(crate) const REACH: i32 = 24;
/// Cells along the edge of the square that is searched.
pub(crate) const SIDE: usize = 2 * REACH as usize + 1;
pub(crate) const WAYS: [Angle; 4] = [Angle::EAST, Angle::SOUTH, Angle::WEST, Angle::NORTH];

/// The call's own entity, looking for a way.
pub(crate) struct Walker<'a> {
    pub(crate) call: &'a Call,
    pub(crate) body: Body,
    /// Whether it can open the door in a cell.
    pub(crate) opens: &'a dyn Fn(CellPos) -> bool,
}

/// The height of a cell's floor at the middle of one side.
fn edge_height(cell: &Cell, side: Angle) -> Fixed {
    cell.low + cell.rise * ((side - cell.uphill).cos() + Fixed::ONE) * Fixed::ratio(1, 2)
}

impl Walker<'_> {
    /// A cell's place in the square that is searched, row by row.
    pub(crate) fn index(&self, cell: CellPos) -> Option<usize> {
        let start = self.body.at.cell();
        let along = |offset: i32| (offset.abs() <= REACH).then_some((offset + REACH) as usize);
        Some(along(cell.y - start.y)? * SIDE + along(cell.x - start.x)?)
    }

    /// The cell beside `from`, if it can walk there.
    pub(crate) fn step(&self, from: CellPos, way: Angle) -> Option<CellPos> {
        let to = from.toward(way);
        let here = self.call.cell(from);
        let there = self.call.cell(to);
        let out = edge_height(&here, way);
        let into = edge_height(&there, way + Angle::WEST);
        let headroom = here.high.min(there.high) - out.max(into);
        let fits = (into - out).abs() <= self.body.step && headroom >= self.body.height;
        let is_open = || !there.is(EC_CELL_SOLID) || (there.is(EC_CELL_DOOR) && (self.opens)(to));
        (fits && !there.is(EC_CELL_PORTAL) && is_open()).then_some(to)
    }

    /// The cells of a shortest way from its own to `goal`, by a breadth-first search.
    pub(crate) fn route(&self, goal: CellPos) -> Option<Vec<CellPos>> {
        let start = self.body.at.cell();
        // The way by which each cell was reached.
        let mut reached: [Option<Angle>; SIDE * SIDE] = [None; SIDE * SIDE];
        reached[self.index(start)?] = Some(Angle::EAST);
        let mut frontier = VecDeque::from([start]);
        while reached[self.index(goal)?].is_none() {
            let cell = frontier.pop_front()?;
            for way in WAYS {
                if let Some(index) = self.index(cell.toward(way)).filter(|index| reached[*index].is_none())
                    && let Some(next) = self.step(cell, way)
                {
                    reached[index] = Some(way);
                    frontier.push_back(next);
                }
            }
        }
        let mut route = vec![goal];
        let mut cell = goal;
        while cell != start {
            cell = cell.toward(reached[self.index(cell)?]? + Angle::WEST);
            route.push(cell);
        }
        route.reverse();
        Some(route)
    }

    /// The cell of a route to head for. It cuts across an open corner.
    pub(crate) fn next_cell(&self, route: &[CellPos]) -> CellPos {
        let way = |from: CellPos, to: CellPos| (to.middle() - from.middle()).heading();
        let open = |from, way| self.step(from, way).filter(|cell| !self.call.cell(*cell).is(EC_CELL_DOOR));
        match *route {
            [start, next, after, ..] => {
                let first = way(start, next);
                let second = way(next, after);
                let cuts = first != second
                    && open(start, first).is_some()
                    && open(start, second).and_then(|beside| open(beside, first)).is_some();
                if cuts { after } else { next }
            }
            _ => route[route.len() - 1],
        }
    }
}
