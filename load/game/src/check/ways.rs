//! Which cells of a room lead to which, between storeys and past shapes.
//!
//! Every ledge is taken to be climbed, so any opening joins two storeys: with a stair, a ladder, a lift or none.

use std::collections::HashMap;
use std::ops::Range;

use embercast_world::{Compass, Grid, Prism, Spaces};
use gameplay_api::{CellPos, Fixed, Vec3};

use super::placing::is_shut_for_good;

/// A cell with shapes is looked at in so many spots along each edge. No body gets through a narrower gap.
const SPOTS: i32 = 16;

/// Some of a cell's sides, with a bit for each by [`Compass`].
pub(super) type Sides = u8;

pub(super) const EVERY_SIDE: Sides = 0b1111;

fn bit(side: Compass) -> Sides {
    1 << side as u8
}

/// Whether play may move a cell's floor or ceiling, or take it away.
fn may_change(grid: &Grid, at: CellPos) -> bool {
    grid.get(at).is_some_and(|cell| cell.tile.is_some() || cell.name.is_some() || cell.is_secret)
}

/// The heights at which a cell may ever be open.
fn air(grid: &Grid, at: CellPos) -> Range<Fixed> {
    let cut = grid.cut(at);
    if may_change(grid, at) || cut.has_sky() { grid.owned(at) } else { cut.foot()..cut.top() }
}

/// The heights at which each column of a room with storeys may be entered.
#[derive(Default)]
pub(super) struct Openings {
    /// By the place of a column's ground among the grid's cells, its part of `all`.
    columns: Vec<Range<usize>>,
    /// Storeys with their air. Those of one column go from the ground up, and don't overlap.
    all: Vec<(usize, Range<Fixed>)>,
}

impl Openings {
    pub(super) fn of(grid: &Grid) -> Self {
        let mut openings = Self::default();
        if grid.storeys() == 1 {
            return openings;
        }
        for (column, _) in grid.cells().take_while(|(at, _)| at.storey() == 0) {
            let first = openings.all.len();
            for storey in 0..grid.storeys() {
                let at = column.on(storey);
                if grid.get(at).is_some_and(|cell| !cell.space.is_hole() && !is_shut_for_good(cell)) {
                    let air = air(grid, at);
                    if !air.is_empty() {
                        openings.all.push((storey, air));
                    }
                }
            }
            openings.columns.push(first..openings.all.len());
        }
        openings
    }

    /// Visits the cells that one comes to through some sides of a cell, each with the side that it is entered by.
    pub(super) fn each_beyond(
        &self,
        grid: &Grid,
        at: CellPos,
        sides: Sides,
        mut visit: impl FnMut(CellPos, Compass),
    ) {
        let own = air(grid, at);
        for side in Compass::ALL {
            if sides & bit(side) == 0 {
                continue;
            }
            let beside = CellPos { x: at.x + side.step().x, y: at.y + side.step().y };
            if !grid.space(beside).is_hole() {
                visit(beside, side.opposite());
            }
            let Some(column) = grid.index(beside.on(0)).and_then(|index| self.columns.get(index)) else {
                continue;
            };
            let column = &self.all[column.clone()];
            let lowest = column.partition_point(|(_, air)| air.end <= own.start);
            for (storey, _) in column[lowest..].iter().take_while(|(_, air)| air.start < own.end) {
                if *storey != at.storey() {
                    visit(beside.on(*storey), side.opposite());
                }
            }
        }
    }
}

/// The cells over and under one that a floor may come to join it to, as a lift or a trapdoor does.
pub(super) fn through_floors(grid: &Grid, at: CellPos) -> impl Iterator<Item = CellPos> {
    let below = at.storey().checked_sub(1).filter(|_| may_change(grid, at));
    let above = (grid.storeys() > 1).then(|| at.on(grid.roof(at).storey() + 1));
    below
        .map(|storey| grid.owner(at.on(storey)))
        .into_iter()
        .chain(above.filter(|above| may_change(grid, *above)))
}

/// The ways across a room's cells that have shapes.
#[derive(Default)]
pub(super) struct Crossings {
    /// By a cell's place in the palette and its ceiling, the sides that each side leads to.
    known: HashMap<(usize, Option<Fixed>), [Sides; 4]>,
}

impl Crossings {
    /// The sides by which one can leave a cell that one has come into by this side. There are none if that is walled up.
    pub(super) fn exits(&mut self, grid: &Grid, at: CellPos, entry: Compass) -> Sides {
        let has_barriers = |_: &usize| grid.space(at).has_shapes() && !may_change(grid, at);
        let Some(index) = grid.palette_index(at).filter(has_barriers) else { return EVERY_SIDE };
        let cut = grid.cut(at);
        let ceiling = (!cut.has_sky()).then(|| cut.top());
        let find = || ceiling.map_or([EVERY_SIDE; 4], |ceiling| joined_sides(grid, at, ceiling));
        self.known.entry((index, ceiling)).or_insert_with(find)[entry as usize]
    }
}

fn joined_sides(grid: &Grid, at: CellPos, ceiling: Fixed) -> [Sides; 4] {
    let prisms: Vec<Prism<'_>> = grid.prisms_in(at).collect();
    let is_open = |spot: i32| {
        let offset = |index: i32| Fixed(Fixed::CELL.0 / (2 * SPOTS)) * (2 * index + 1 - SPOTS);
        let mut point = at.middle() + Vec3::new(offset(spot % SPOTS), offset(spot / SPOTS), Fixed::ZERO);
        point.z = grid.space(at).floor_at(at, point);
        while let Some(prism) = prisms.iter().find(|prism| prism.holds(point)) {
            point.z = prism.top;
        }
        point.z < ceiling
    };
    let mut is_left: Vec<bool> = (0..SPOTS * SPOTS).map(is_open).collect();
    let mut joined = [0; 4];
    for first in 0..SPOTS * SPOTS {
        let mut touched = 0;
        let mut waiting = vec![[first % SPOTS, first / SPOTS]];
        while let Some([x, y]) = waiting.pop() {
            if !std::mem::take(&mut is_left[(y * SPOTS + x) as usize]) {
                continue;
            }
            for side in Compass::ALL {
                let next = [x + side.step().x, y + side.step().y];
                if next.iter().all(|index| (0..SPOTS).contains(index)) {
                    waiting.push(next);
                } else {
                    touched |= bit(side);
                }
            }
        }
        for side in Compass::ALL.into_iter().filter(|side| touched & bit(*side) != 0) {
            joined[side as usize] |= touched;
        }
    }
    joined
}
