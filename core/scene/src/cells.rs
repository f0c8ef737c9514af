//! A scene's cells, with a list of those that were last edited, so that a renderer need not compare them all.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Cell;

/// At least so many of the latest edits are remembered.
const REMEMBERED: usize = 1 << 13;

/// A `Vec` of cells. It can be changed as any can, and then a renderer compares all of it with the last scene's.
/// After [`edit`](Self::edit) it looks only at that cell.
#[derive(Debug)]
pub struct Cells {
    cells: Vec<Cell>,
    /// No other list has it, nor had this one before it was last changed as a whole.
    lineage: u64,
    /// How many edits came before those that are remembered.
    forgotten: usize,
    edits: Vec<usize>,
}

/// One moment in the life of some [`Cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    lineage: u64,
    edits: usize,
}

fn new_lineage() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Cells {
    /// One cell, to change it.
    pub fn edit(&mut self, index: usize) -> &mut Cell {
        if self.edits.len() == 2 * REMEMBERED {
            self.edits.drain(..REMEMBERED);
            self.forgotten += REMEMBERED;
        }
        self.edits.push(index);
        &mut self.cells[index]
    }

    /// The present moment.
    pub fn edition(&self) -> Edition {
        Edition { lineage: self.lineage, edits: self.forgotten + self.edits.len() }
    }

    /// The places of all the cells that may have changed since a moment, if those are known.
    pub fn edited_since(&self, edition: Edition) -> Option<&[usize]> {
        let first = edition.edits.checked_sub(self.forgotten).filter(|_| edition.lineage == self.lineage)?;
        self.edits.get(first..)
    }
}

impl From<Vec<Cell>> for Cells {
    fn from(cells: Vec<Cell>) -> Self {
        Self { cells, lineage: new_lineage(), forgotten: 0, edits: Vec::new() }
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Vec::from_iter(cells).into()
    }
}

impl Clone for Cells {
    fn clone(&self) -> Self {
        self.cells.clone().into()
    }
}

impl Deref for Cells {
    type Target = Vec<Cell>;

    fn deref(&self) -> &Vec<Cell> {
        &self.cells
    }
}

impl DerefMut for Cells {
    fn deref_mut(&mut self) -> &mut Vec<Cell> {
        self.lineage = new_lineage();
        &mut self.cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_are_known_only_while_nothing_else_can_have_changed() {
        let mut cells = Cells::from(vec![Cell::default(); 4]);
        let start = cells.edition();
        cells.edit(2).open = 9;
        assert_eq!(cells.edited_since(start), Some(&[2][..]));
        assert_eq!(cells.clone().edited_since(start), None);
        for _ in 0..2 * REMEMBERED {
            let before = cells.edition();
            cells.edit(3);
            assert_eq!(cells.edited_since(before), Some(&[3][..]));
        }
        assert_eq!(cells.edited_since(start), None);
        let before = cells.edition();
        cells[1].open = 9;
        assert_eq!(cells.edited_since(before), None);
    }
}
