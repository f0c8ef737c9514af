//! Places on a room's grid, and sets of cells.

use std::collections::BTreeSet;

/// A column and a row.
pub(crate) type Cell = [i32; 2];
/// East and south of the room's corner, in cells.
pub(crate) type Point = [f64; 2];

/// Each side of a cell, clockwise from east, with the step that leads through it.
pub(crate) const SIDES: [(&str, Cell); 4] =
    [("east", [1, 0]), ("south", [0, 1]), ("west", [-1, 0]), ("north", [0, -1])];

pub(crate) fn cell_of(point: Point) -> Cell {
    point.map(|along| along.floor() as i32)
}

pub(crate) fn middle(cell: Cell) -> Point {
    cell.map(|along| f64::from(along) + 0.5)
}

/// The nearest length that is a whole number of so many parts of a cell.
pub(crate) fn in_parts(length: f64, parts: f64) -> f64 {
    (length * parts).round() / parts
}

/// Each corner of an outline, with the next one round it.
pub(crate) fn edges_of<T>(corners: &[T]) -> impl Iterator<Item = (&T, &T)> {
    corners.iter().zip(corners.iter().cycle().skip(1))
}

/// So that 0.1 moved by 1 is not written with seventeen digits.
pub(crate) fn rounded(length: f64) -> f64 {
    const PARTS: f64 = 1e6;
    // Adding zero drops the sign of a zero.
    in_parts(length, PARTS) + 0.0
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

impl Area {
    pub(crate) fn between(a: Cell, b: Cell) -> Self {
        Self { first: [a[0].min(b[0]), a[1].min(b[1])], last: [a[0].max(b[0]), a[1].max(b[1])] }
    }

    /// The least that holds some cells.
    pub(crate) fn round(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let areas = cells.into_iter().map(|cell| Self::between(cell, cell));
        areas.reduce(|a, b| Self {
            first: Self::between(a.first, b.first).first,
            last: Self::between(a.last, b.last).last,
        })
    }

    pub(crate) fn size(self) -> Cell {
        [0, 1].map(|axis| self.last[axis] - self.first[axis] + 1)
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first[1]..=self.last[1]).flat_map(move |y| (self.first[0]..=self.last[0]).map(move |x| [x, y]))
    }

    pub(crate) fn holds(self, cell: Cell) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }

    pub(crate) fn is_on_rim(self, cell: Cell) -> bool {
        (0..2).any(|axis| cell[axis] == self.first[axis] || cell[axis] == self.last[axis])
    }

    /// Its nearest cell.
    pub(crate) fn clamp(self, cell: Cell) -> Cell {
        [0, 1].map(|axis| cell[axis].clamp(self.first[axis], self.last[axis]))
    }
}

/// Some cells of one storey.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Patch {
    pub(crate) storey: usize,
    pub(crate) cells: BTreeSet<Cell>,
}

impl Patch {
    pub(crate) fn new(storey: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { storey, cells: cells.into_iter().collect() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied()
    }

    pub(crate) fn holds(&self, storey: usize, cell: Cell) -> bool {
        self.storey == storey && self.cells.contains(&cell)
    }

    pub(crate) fn moved(&self, by: Cell) -> Self {
        Self::new(self.storey, self.iter().map(|[x, y]| [x + by[0], y + by[1]]))
    }
}
