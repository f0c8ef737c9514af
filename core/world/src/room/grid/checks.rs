//! Finds the mistakes that only show when a grid's storeys are put together.

use std::collections::HashSet;

use gameplay_api::{CellPos, Fixed, Vec3};

use super::Grid;
use super::text::Drawing;
use crate::reader::Table;
use crate::units::as_written;
use crate::{Cell, Space, Spaces, limits};

/// Complains once of each pair of cells that don't go together, and gives up if there are too many shapes to look at.
pub(super) fn check(grid: &Grid, drawings: &[&Drawing<'_>], top: &Table<'_>) -> Option<()> {
    if grid.is_plain() {
        return Some(());
    }
    let span_of = |at: CellPos| drawings[at.storey()].span_of(at.x as usize, at.row() as usize);
    let mut shapes = 0;
    for (at, cell) in grid.cells() {
        shapes += cell.shapes.len();
        if shapes > limits::SHAPES {
            top.complain(
                span_of(at),
                format!("with this cell the room passes the limit of {} shapes", limits::SHAPES),
            );
            return None;
        }
    }
    let mut said = HashSet::new();
    let mut is_new = |at: CellPos, other: CellPos| {
        let index = |at| grid.palette_index(at).unwrap_or_default() as u32;
        said.insert((index(at), index(other)))
    };
    for (at, cell) in grid.cells() {
        if let Some(below) = at.storey().checked_sub(1).map(|storey| grid.owner(at.on(storey)))
            && let Some(message) = misfit(grid, at, below)
            && is_new(at, below)
        {
            top.complain(span_of(at), message);
        }
        if let Some((number, message)) = flat_shape(grid, at, cell)
            && is_new(at, at)
        {
            top.complain(cell.shapes[number].span.clone(), message);
        }
    }
    Some(())
}

/// The heights of a floor at its cell's corners.
fn corners(space: &Space, at: CellPos) -> [Fixed; 4] {
    let corner =
        |[x, y]: [i32; 2]| Vec3::new(Fixed::CELL * (at.x + x), Fixed::CELL * (at.row() + y), Fixed::ZERO);
    [[0, 0], [1, 0], [1, 1], [0, 1]].map(|offset| space.floor_at(at, corner(offset)))
}

/// What is wrong with a cell, over the next one below it that has a floor. The top of a stair may be buried in the floor
/// that it leads to, but it may not come through.
fn misfit(grid: &Grid, at: CellPos, below: CellPos) -> Option<String> {
    let upper = grid.space(at);
    let lower = grid.space(below);
    let crest = lower.crest();
    if upper.is_hole() {
        let is_crushed = upper.is_over_ceiling(crest) && grid.roof(at) == at;
        return is_crushed.then(|| {
            format!(
                "the floor of {below} reaches {}, above the ceiling of this hole at {}; raise the hole's `high`",
                as_written(crest),
                as_written(upper.top())
            )
        });
    }
    if crest < upper.underside() {
        return None;
    }
    let comes_through =
        corners(lower, below).into_iter().zip(corners(upper, at)).any(|(lower, upper)| lower > upper);
    let is_buried = lower.foot() >= upper.underside() && lower.foot() <= grid.level(below.storey());
    let are_open = !lower.is_wall() && !upper.is_wall();
    (upper.underside() < lower.underside() || (are_open && (comes_through || is_buried))).then(|| {
        format!(
            "storeys cross at {at}: the underside of this cell is at {}, and the floor below it reaches {}; raise the storey's `z`, or make this a hole with `_`",
            as_written(upper.underside()),
            as_written(crest)
        )
    })
}

/// The first of a cell's shapes that is left with no height, and why.
fn flat_shape(grid: &Grid, at: CellPos, cell: &Cell) -> Option<(usize, String)> {
    if cell.shapes.is_empty() {
        return None;
    }
    let cut = grid.cut(at);
    let mut standing = grid.prisms_in(at).map(|prism| prism.index);
    let number =
        (0..cell.shapes.len()).find(|number| standing.next() != Some(*number) && !cut.is_filled())?;
    let solid = &cell.shapes[number].solid;
    let level = grid.level(at.storey());
    let bottom = as_written(solid.bottom.unwrap_or(cell.space.foot()).max(cut.foot()) - level);
    let top = as_written(solid.top.filter(|top| !cut.is_over_ceiling(*top)).unwrap_or(cut.top()) - level);
    let message = format!(
        "at {at} this shape has no height: it starts at {bottom} and ends at {top}; `bottom` and `top` count as `low` and `high` do"
    );
    Some((number, message))
}
