//! Where the cells of a saved room are, now that rows, columns and storeys may have come or gone.

use gameplay_api::{CellPos, Fixed, Vec3};

/// The axes.
pub(crate) const COLUMNS: usize = 0;
pub(crate) const ROWS: usize = 1;

/// Where a saved storey is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StoreyNow {
    /// The level that it had.
    pub(crate) was_at: Fixed,
    /// Its number and its level, unless it has gone.
    pub(crate) now: Option<(usize, Fixed)>,
}

/// For each column, each row and each storey of a saved room, the one that it is now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Alignment {
    lines: [Vec<Option<i32>>; 2],
    /// Those above the ground, which stays the ground.
    storeys: Vec<StoreyNow>,
}

impl Alignment {
    /// That of a room which can't be recognised: none of its cells is anywhere.
    pub(crate) fn lost() -> Self {
        Self::default()
    }

    /// That of a room of this size, all of whose ground has moved by so many cells.
    pub(crate) fn shifted(size: [i32; 2], by: [i32; 2]) -> Self {
        let lines = [COLUMNS, ROWS].map(|axis| (0..size[axis]).map(|line| Some(line + by[axis])).collect());
        Self { lines, storeys: Vec::new() }
    }

    pub(crate) fn with_storeys(self, storeys: Vec<StoreyNow>) -> Self {
        Self { storeys, ..self }
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.lines[COLUMNS].is_empty()
    }

    /// Whether every cell is where it was.
    pub(crate) fn moves_nothing(&self) -> bool {
        !self.is_lost()
            && self.lines.iter().all(|lines| lines.iter().zip(0..).all(|(now, was)| *now == Some(was)))
            && (1..=self.storeys.len()).all(|was| self.storey(was) == Some(was))
    }

    pub(crate) fn set_lines(&mut self, axis: usize, lines: Vec<Option<i32>>) {
        self.lines[axis] = lines;
    }

    /// Where a column or a row is now.
    pub(crate) fn line(&self, axis: usize, was: i32) -> Option<i32> {
        *self.lines[axis].get(usize::try_from(was).ok()?)?
    }

    /// Which storey one is now.
    pub(crate) fn storey(&self, was: usize) -> Option<usize> {
        let Some(above) = was.checked_sub(1) else { return Some(0) };
        Some(self.storeys.get(above)?.now?.0)
    }

    /// How much higher a storey is now.
    pub(crate) fn rise(&self, storey: usize) -> Fixed {
        let saved = storey.checked_sub(1).and_then(|above| self.storeys.get(above));
        saved.and_then(|it| Some(it.now?.1 - it.was_at)).unwrap_or_default()
    }

    /// Where a cell is now. That may be outside the room.
    pub(crate) fn cell(&self, was: CellPos) -> Option<CellPos> {
        Some(CellPos::new(
            self.line(COLUMNS, was.x)?,
            self.line(ROWS, was.row())?,
            self.storey(was.storey())?,
        ))
    }

    /// Where a point is now: in the same part of its cell, and as far above the highest storey that it had reached.
    pub(crate) fn point(&self, was: Vec3) -> Option<Vec3> {
        self.point_on(was, self.storeys.iter().take_while(|storey| storey.was_at <= was.z).count())
    }

    /// The same for a point that is known to have been on some storey.
    pub(crate) fn point_on(&self, was: Vec3, storey: usize) -> Option<Vec3> {
        let from = was.cell();
        let to = self.cell(from.on(storey))?;
        Some(
            was + Vec3::new(
                Fixed::CELL * (to.x - from.x),
                Fixed::CELL * (to.row() - from.y),
                self.rise(storey),
            ),
        )
    }
}
