//! A number that goes steadily from one value to another.

use gameplay_api::Fixed;
use serde::{Deserialize, Serialize};

/// The names of its fields are a stored format. Its values have 16 bits after the point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ramp {
    from: i32,
    to: i32,
    /// How many ticks it takes, and how many of those are left.
    length: u32,
    left: u32,
}

impl Ramp {
    /// One that stays at a value.
    pub const fn steady(value: Fixed) -> Self {
        Self { from: value.0, to: value.0, length: 0, left: 0 }
    }

    /// From its present value to another, over so many ticks.
    pub fn toward(self, to: Fixed, ticks: u32) -> Self {
        Self { from: self.value().0, to: to.0, length: ticks, left: ticks }
    }

    /// Its present value.
    pub fn value(self) -> Fixed {
        let gap = i128::from(self.from) - i128::from(self.to);
        let rest = gap * i128::from(self.left.min(self.length)) / i128::from(self.length.max(1));
        Fixed((i128::from(self.to) + rest) as i32)
    }

    /// Whether it has come to zero, and stays there.
    pub fn is_spent(self) -> bool {
        self.to == 0 && self.left == 0
    }

    /// One tick on.
    pub fn advance(&mut self) {
        self.left = self.left.saturating_sub(1);
    }
}
