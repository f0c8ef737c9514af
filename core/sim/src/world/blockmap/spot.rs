//! Rectangles in whole units, packed so that one subtraction tells whether two meet.

use gameplay_api::{Fixed, Vec3};

use crate::world::Bounds;

/// The top bit of each of a word's four lanes. A subtraction borrows it from a lane that is too small.
const GUARDS: u64 = 0x8000_8000_8000_8000;
/// Flipping these bits makes the last two lanes count backward.
const FAR_SIDES: u64 = 0x7fff_7fff_0000_0000;
/// One less than a lane can hold, so that nothing meets [`Spot::NOWHERE`].
const FARTHEST: i64 = 0x7ffe;

/// A rectangle in whole units, ends included. What lies west or north of the room counts as being on its edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub(super) left: u64,
    pub(super) top: u64,
    pub(super) right: u64,
    pub(super) bottom: u64,
}

impl Patch {
    #[inline]
    fn between(left: i64, top: i64, right: i64, bottom: i64) -> Self {
        let whole = |length: i64| (length >> Fixed::FRACTION_BITS).clamp(0, FARTHEST).cast_unsigned();
        Self { left: whole(left), top: whole(top), right: whole(right), bottom: whole(bottom) }
    }

    #[inline]
    pub(crate) fn over(Bounds { min, max }: &Bounds) -> Self {
        Self::between(min.x.0.into(), min.y.0.into(), max.x.0.into(), max.y.0.into())
    }

    /// That over a square, which has just been brought to its place by a `sweep`.
    #[inline]
    pub(crate) fn round(middle: Vec3, half_width: Fixed, sweep: Vec3) -> Self {
        if sweep != Vec3::ZERO {
            return Self::over(&Bounds::standing(middle, half_width, Fixed::ZERO).swept(sweep));
        }
        let [x, y, half] = [middle.x, middle.y, half_width].map(|length| i64::from(length.0));
        Self::between(x - half, y - half, x + half, y + half)
    }

    #[inline]
    pub(super) fn spot(self) -> Spot {
        Spot(lanes(self.left, self.top, self.right, self.bottom) ^ FAR_SIDES)
    }

    #[inline]
    pub(super) fn probe(self) -> Probe {
        Probe(lanes(self.right, self.bottom, self.left, self.top) ^ FAR_SIDES | GUARDS)
    }
}

#[inline]
fn lanes(first: u64, second: u64, third: u64, fourth: u64) -> u64 {
    first | second << 16 | third << 32 | fourth << 48
}

/// An entity's patch in one word. A search reads these and not the entities, so it stays in the cache.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot(u64);

impl Spot {
    pub(super) const NOWHERE: Self = Self(!GUARDS);

    /// Its left and its top.
    #[inline]
    pub(super) fn corner(self) -> (u64, u64) {
        (self.0 & 0xffff, self.0 >> 16 & 0xffff)
    }
}

/// A patch that is searched: the most that each lane of a [`Spot`] that meets it can be.
#[derive(Clone, Copy)]
pub(super) struct Probe(u64);

impl Probe {
    #[inline]
    pub(super) fn meets(self, spot: Spot) -> bool {
        (self.0 - spot.0) & GUARDS == GUARDS
    }
}
