//! Keeps the texels of the overlay's sheet, and pastes in only the pieces that are new.

use std::sync::Arc;

use embercast_scene::{Piece, Sheet};
use glam::UVec2;

/// A rectangle of texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) at: UVec2,
    pub(crate) size: UVec2,
}

impl Area {
    fn of(piece: &Piece) -> Self {
        Self { at: piece.at, size: UVec2::new(piece.picture.width, piece.picture.height) }
    }

    fn hull(self, other: Self) -> Self {
        let at = self.at.min(other.at);
        Self { at, size: (self.at + self.size).max(other.at + other.size) - at }
    }
}

#[derive(Debug, Default)]
pub(crate) struct SheetTexels {
    pub(crate) size: UVec2,
    /// Row by row.
    pub(crate) texels: Vec<u32>,
    /// What holds all that differs from the last frame's, or if the size does, all that is not clear.
    pub(crate) changed: Option<Area>,
    sheet: Option<Arc<Sheet>>,
}

impl SheetTexels {
    pub(super) fn update(&mut self, sheet: &Arc<Sheet>) {
        self.changed = None;
        let old = self.sheet.replace(sheet.clone()).filter(|old| old.size == sheet.size);
        let mut kept = 0;
        match &old {
            Some(old) if Arc::ptr_eq(old, sheet) => return,
            Some(old) if is_start_of(old, sheet) => kept = old.pieces.len(),
            Some(old) => old.pieces.iter().for_each(|piece| self.write(piece, |row, _| row.fill(0))),
            None => {
                self.size = sheet.size;
                self.texels = vec![0; sheet.size.element_product() as usize];
            }
        }
        for piece in &sheet.pieces[kept..] {
            self.write(piece, <[u32]>::copy_from_slice);
        }
    }

    /// Gives `write` each row of a piece's place, and its own.
    fn write(&mut self, piece: &Piece, write: fn(&mut [u32], &[u32])) {
        let area = Area::of(piece);
        if area.size.min_element() == 0 || area.at.saturating_add(area.size).cmpgt(self.size).any() {
            return;
        }
        for (y, row) in
            (area.at.y..area.at.y + area.size.y).zip(piece.picture.texels.chunks(area.size.x as usize))
        {
            write(&mut self.texels[(y * self.size.x + area.at.x) as usize..][..row.len()], row);
        }
        self.changed = Some(self.changed.map_or(area, |changed| changed.hull(area)));
    }

    /// The texels of a part of it, row by row.
    pub(crate) fn cut(&self, area: Area) -> Vec<u32> {
        let row = |y: u32| &self.texels[(y * self.size.x + area.at.x) as usize..][..area.size.x as usize];
        (area.at.y..area.at.y + area.size.y).map(row).collect::<Vec<_>>().concat()
    }
}

fn is_start_of(old: &Sheet, new: &Sheet) -> bool {
    old.pieces.len() <= new.pieces.len() && old.pieces.iter().zip(&new.pieces).all(|(a, b)| Arc::ptr_eq(a, b))
}
