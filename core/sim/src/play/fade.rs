//! A fade of the picture, tick by tick.

use gameplay_api::Fixed;
use serde::{Deserialize, Serialize};

/// The picture going dark, and coming back.
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Fade {
    /// Ticks each way; at least 1.
    half: i16,
    elapsed: i16,
}

impl Fade {
    pub(crate) fn new(ticks_each_way: i32) -> Self {
        Self { half: ticks_each_way.clamp(1, i32::from(i16::MAX / 2)) as i16, elapsed: 0 }
    }

    /// Whether it is one that `new` and `next` could have made.
    pub(crate) fn is_sound(self) -> bool {
        (1..=i16::MAX / 2).contains(&self.half) && (0..2 * self.half).contains(&self.elapsed)
    }

    /// One tick on, unless that ends it.
    pub(crate) fn next(self) -> Option<Self> {
        Some(Self { elapsed: self.elapsed + 1, ..self }).filter(|next| next.elapsed < 2 * next.half)
    }

    /// None once that is past.
    pub(crate) fn ticks_to_darkest(self) -> Option<u32> {
        u32::try_from(self.half - self.elapsed).ok()
    }

    /// From 0 to 1.
    pub(crate) fn darkness(self) -> Fixed {
        Fixed::ratio(self.half - (self.elapsed - self.half).abs(), self.half)
    }
}
