//! What a room's cells share, and play never changes: its storeys, and the shapes that its cells may hold.

use gameplay_api::Fixed;

use super::{Solid, Space};

/// The heights of a storey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Storey {
    /// The height of its floor, from which its cells count theirs.
    pub level: Fixed,
    /// How thick its floor is. The ground's, which has no underside, is 0.
    pub thickness: Fixed,
}

impl Storey {
    /// Storey 0.
    pub const GROUND: Self = Self { level: Fixed::ZERO, thickness: Fixed::ZERO };
}

/// A room's storeys and shapes.
#[derive(Clone, Debug)]
pub struct Layout {
    /// From the ground up.
    levels: Vec<Fixed>,
    /// What the spaces that have shapes hold. The first is for those that have none.
    solids: Vec<Vec<Solid>>,
    is_plain: bool,
}

impl Layout {
    /// With no shapes yet. The first level is the ground's.
    pub(crate) fn new(levels: Vec<Fixed>) -> Self {
        Self { is_plain: levels.len() == 1, levels, solids: vec![Vec::new()] }
    }

    /// A space with some shapes in it.
    pub(crate) fn furnish(&mut self, space: Space, solids: Vec<Solid>) -> Space {
        if solids.is_empty() {
            return space;
        }
        self.is_plain = false;
        self.solids.push(solids);
        Space { shapes: self.solids.len() as u32 - 1, ..space }
    }

    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.is_plain
    }

    #[inline]
    pub(super) fn levels(&self) -> &[Fixed] {
        &self.levels
    }

    #[inline]
    pub(super) fn solids(&self, space: &Space) -> &[Solid] {
        self.solids.get(space.shapes as usize).map_or(&[], Vec::as_slice)
    }
}
