//! Where the cells of a saved room are, now that rows and columns may have come or gone.

use gameplay_api::{CellPos, Fixed, Vec3};

/// The axes.
pub(crate) const COLUMNS: usize = 0;
pub(crate) const ROWS: usize = 1;

/// For each column and each row of a saved room, the one that it is now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Alignment([Vec<Option<i32>>; 2]);

impl Alignment {
    /// That of a room which can't be recognised: none of its cells is anywhere.
    pub(crate) fn lost() -> Self {
        Self::default()
    }

    /// That of a room of this size, all of which has moved by so many cells.
    pub(crate) fn shifted(size: [i32; 2], by: [i32; 2]) -> Self {
        Self([COLUMNS, ROWS].map(|axis| (0..size[axis]).map(|line| Some(line + by[axis])).collect()))
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.0[COLUMNS].is_empty()
    }

    /// Whether every cell is where it was.
    pub(crate) fn moves_nothing(&self) -> bool {
        !self.is_lost()
            && self.0.iter().all(|lines| lines.iter().zip(0..).all(|(now, was)| *now == Some(was)))
    }

    pub(crate) fn set_lines(&mut self, axis: usize, lines: Vec<Option<i32>>) {
        self.0[axis] = lines;
    }

    /// Where a column or a row is now.
    pub(crate) fn line(&self, axis: usize, was: i32) -> Option<i32> {
        *self.0[axis].get(usize::try_from(was).ok()?)?
    }

    /// Where a cell is now. That may be outside the room.
    pub(crate) fn cell(&self, was: CellPos) -> Option<CellPos> {
        Some(CellPos { x: self.line(COLUMNS, was.x)?, y: self.line(ROWS, was.y)? })
    }

    /// Where a point is now: at the same height, and in the same part of its cell.
    pub(crate) fn point(&self, was: Vec3) -> Option<Vec3> {
        let from = was.cell();
        let to = self.cell(from)?;
        Some(was + Vec3::new(Fixed::CELL * (to.x - from.x), Fixed::CELL * (to.y - from.y), Fixed::ZERO))
    }
}
