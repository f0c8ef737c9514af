//! What goes with the player's eyes and ears from room to room: the flashlight, and the camera's shake, zoom and tint.

use embercast_world::Colour;
use gameplay_api::Fixed;
use serde::{Deserialize, Serialize};

use crate::{Ramp, Sim, SoundFade};

/// How far a shake moves the eye at most, in units. Farther would take it through the wall beside the player.
const STRONGEST_SHAKE: Fixed = Fixed::from_int(12);
/// How much nearer a zoom can bring things.
const ZOOMS: std::ops::RangeInclusive<Fixed> = Fixed::ratio(1, 4)..=Fixed::from_int(8);
/// The opacity of a tint whose colour is opaque, and so would hide the picture.
const USUAL_TINT: u8 = 96;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rig {
    pub(crate) flashlight: bool,
    pub(crate) lens: Lens,
    /// The fades that were asked for in this tick.
    pub(crate) fades: Vec<SoundFade>,
}

/// What is done to the picture. No rule reads it. The names of its fields are a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lens {
    shake: Ramp,
    zoom: Ramp,
    tint: [u8; 3],
    /// From 0 to 255.
    opacity: Ramp,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            shake: Ramp::default(),
            zoom: Ramp::steady(Fixed::ONE),
            tint: [0; 3],
            opacity: Ramp::default(),
        }
    }
}

impl Lens {
    /// How far the eye is thrown about, in units.
    pub fn shake(&self) -> Fixed {
        self.shake.value().clamp(Fixed::ZERO, STRONGEST_SHAKE)
    }

    /// How much nearer things look.
    pub fn zoom(&self) -> Fixed {
        self.zoom.value().clamp(*ZOOMS.start(), *ZOOMS.end())
    }

    /// The colour over the world.
    pub fn tint(&self) -> Option<Colour> {
        let alpha = (self.opacity.value().0 >> Fixed::FRACTION_BITS).clamp(0, u8::MAX.into()) as u8;
        (alpha > 0).then_some(Colour { rgb: self.tint, alpha })
    }

    /// Starts a shake that dies away, unless a stronger one is going on.
    pub(crate) fn start_shake(&mut self, strength: Fixed, ticks: u32) {
        let strength = strength.min(STRONGEST_SHAKE);
        if strength >= self.shake() || strength == Fixed::ZERO {
            self.shake = Ramp::steady(strength).toward(Fixed::ZERO, ticks);
        }
    }

    pub(crate) fn zoom_to(&mut self, zoom: Fixed, ticks: u32) {
        self.zoom = self.zoom.toward(zoom.clamp(*ZOOMS.start(), *ZOOMS.end()), ticks);
    }

    /// Lays a colour over the world, which fades over some ticks or with none stays. No colour fades the last one out.
    pub(crate) fn set_tint(&mut self, colour: Option<Colour>, ticks: u32) {
        if let Some(Colour { rgb, alpha }) = colour {
            self.tint = rgb;
            self.opacity =
                Ramp::steady(Fixed::from_int(if alpha == u8::MAX { USUAL_TINT } else { alpha }.into()));
        }
        if colour.is_none() || ticks > 0 {
            self.opacity = self.opacity.toward(Fixed::ZERO, ticks);
        }
    }

    /// One tick on.
    pub(crate) fn advance(&mut self) {
        self.shake.advance();
        self.zoom.advance();
        self.opacity.advance();
    }
}

impl Sim {
    /// Whether the flashlight is on.
    pub fn flashlight(&self) -> bool {
        self.globals.rig.flashlight
    }

    /// The camera's shake, zoom and tint.
    pub fn lens(&self) -> &Lens {
        &self.globals.rig.lens
    }
}
