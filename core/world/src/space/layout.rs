//! What a room's cells share, and play never changes: its storeys, and the shapes that its cells may hold.

use gameplay_api::Fixed;

use super::{HEIGHT_LIMIT, Solid, Space};
use crate::limits;

/// The heights of a storey.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Storey {
    /// The height of its floor, from which its cells count theirs.
    pub level: Fixed,
    /// How thick its floor is. The ground's, which has no underside, is 0.
    pub thickness: Fixed,
    /// How high anything in its room may be.
    highest: Fixed,
}

impl Storey {
    /// The ground of a room that has no storeys.
    pub(crate) const ALONE: Self = Self { level: Fixed::ZERO, thickness: Fixed::ZERO, highest: HEIGHT_LIMIT };
    /// The ground of a room that has some.
    pub(crate) const LOWEST: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    pub(crate) const fn new(level: Fixed, thickness: Fixed) -> Self {
        Self { level, thickness, highest: Fixed(Fixed::CELL.0 * limits::HEIGHT_WITH_STOREYS) }
    }

    #[inline]
    pub(crate) fn is_ground(self) -> bool {
        self.thickness == Fixed::ZERO
    }

    pub(super) fn highest(self) -> Fixed {
        self.highest
    }

    /// The nearest height that is within its room's limits.
    #[inline]
    pub(crate) fn limited(self, height: Fixed) -> Fixed {
        height.min(self.highest).max(-HEIGHT_LIMIT)
    }

    /// Those limits, as they read in a message.
    pub(crate) fn limit_in_words(self) -> String {
        if self == Self::ALONE {
            format!("±{} cells", limits::HEIGHT)
        } else {
            format!("-{} to {} cells", limits::HEIGHT, limits::HEIGHT_WITH_STOREYS)
        }
    }
}

/// A room's storeys and shapes.
#[derive(Clone, Debug)]
pub struct Layout {
    ground: Storey,
    /// From the ground up.
    levels: Vec<Fixed>,
    /// What the spaces that have shapes hold. The first is for those that have none.
    solids: Vec<Vec<Solid>>,
    is_plain: bool,
}

impl Layout {
    /// With no shapes yet. The first level is the ground's.
    pub(crate) fn new(ground: Storey, levels: Vec<Fixed>) -> Self {
        Self { ground, is_plain: levels.len() == 1, levels, solids: vec![Vec::new()] }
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
    pub(crate) fn ground(&self) -> Storey {
        self.ground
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
