//! The box that a body takes up.

use gameplay_api::{Fixed, Vec3};

/// A box along the axes. It holds `min`, and not `max`: boxes that only touch do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: Vec3,
    /// Its highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// A box of no size.
    #[inline]
    pub fn point(at: Vec3) -> Self {
        Self { min: at, max: at }
    }

    /// The box of a body whose feet are at a place.
    #[inline]
    pub fn standing(feet: Vec3, half_width: Fixed, height: Fixed) -> Self {
        Self {
            min: Vec3::new(feet.x - half_width, feet.y - half_width, feet.z),
            max: Vec3::new(feet.x + half_width, feet.y + half_width, feet.z + height),
        }
    }

    /// Whether they overlap, at whatever heights.
    #[inline]
    pub fn overlaps_from_above(&self, other: &Self) -> bool {
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    /// Whether they overlap.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_from_above(other) && self.min.z < other.max.z && other.min.z < self.max.z
    }

    /// All that it has covered on a move that has just brought it here.
    #[inline]
    pub fn swept(self, moved: Vec3) -> Self {
        if moved == Vec3::ZERO {
            return self;
        }
        let min = self.min - moved;
        let max = self.max - moved;
        Self {
            min: Vec3::new(min.x.min(self.min.x), min.y.min(self.min.y), min.z.min(self.min.z)),
            max: Vec3::new(max.x.max(self.max.x), max.y.max(self.max.y), max.z.max(self.max.z)),
        }
    }

    /// The first and last columns that it covers, and the first and last rows.
    #[inline]
    pub fn cells(&self) -> [[i32; 2]; 2] {
        let along = |min: Fixed, max: Fixed| [min.cell(), (max - Fixed(1)).max(min).cell()];
        [along(self.min.x, self.max.x), along(self.min.y, self.max.y)]
    }
}
