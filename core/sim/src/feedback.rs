//! The passing effects on the picture that mods ask for. No rule reads them.

use embercast_world::Colour;
use gameplay_api::{Fixed, Number, Vec3};

/// All of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Feedback {
    /// For how many more ticks a light shines from the player's eyes.
    pub flash: u32,
    /// The colour over the picture.
    pub tint: Option<Tint>,
    /// The marks round the sight.
    pub sight_mark: Countdown,
}

/// A colour over the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint {
    /// The colour.
    pub colour: Colour,
    /// The place that it points to.
    pub from: Option<Vec3>,
    /// How it fades.
    pub fading: Countdown,
}

/// Ticks that run out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Countdown {
    /// How many there were.
    pub length: u32,
    /// How many are left.
    pub left: u32,
}

impl Countdown {
    pub(crate) fn new(ticks: Fixed) -> Self {
        let length = Number::from(ticks).whole().max(0).unsigned_abs();
        Self { length, left: length }
    }

    fn age(&mut self) {
        self.left = self.left.saturating_sub(1);
    }
}

impl Feedback {
    /// One tick on.
    pub(crate) fn age(&mut self) {
        self.flash = self.flash.saturating_sub(1);
        self.sight_mark.age();
        if let Some(tint) = &mut self.tint {
            tint.fading.age();
        }
        self.tint.take_if(|tint| tint.fading.left == 0);
    }
}
