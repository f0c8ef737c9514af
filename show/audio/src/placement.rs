//! Where a sound is, and what that does to it on the way to each ear.

use std::f32::consts::TAU;

/// Within this many cells a sound is at full strength. Beyond, it halves as the distance doubles.
const NEAR: f32 = 3.0;
/// From this many cells on, nothing is heard.
const FAR: f32 = 48.0;
/// Within this many cells a sound moves toward the middle, so one that passes through the head doesn't jump.
const HEAD: f32 = 0.5;
/// Below 1, so that the far ear still hears something.
const WIDTH: f32 = 0.92;
/// The hertz above which one wall takes most of a sound.
const THROUGH_A_WALL: f32 = 1_200.0;
/// The same for a sound straight behind. It is the only thing that tells behind from ahead.
const FROM_BEHIND: f32 = 6_000.0;

/// Where a sound is, in cells from the listener.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// Negative is behind.
    pub ahead: f32,
    /// Negative is to the left.
    pub right: f32,
    /// Negative is below.
    pub up: f32,
    /// The walls and floors in between.
    pub walls: u32,
}

/// What is done to a sound. Every number can be moved smoothly to another.
#[derive(Clone, Copy)]
pub(crate) struct Treatment {
    /// For the left and the right.
    pub(crate) gains: [f32; 2],
    /// From 0 to 1: how much of its last output a low-pass filter keeps at each frame.
    pub(crate) dullness: f32,
    /// From 0, which leaves a stereo clip as it is, to 0.5, which makes it a point.
    pub(crate) blend: f32,
}

impl Treatment {
    pub(crate) fn new(placement: Option<Placement>, volume: f32, rate: f32) -> Self {
        let Some(placement) = placement else {
            return Self { gains: [volume; 2], dullness: 0.0, blend: 0.0 };
        };
        let gain = volume * placement.gain();
        if gain == 0.0 {
            return Self { gains: [0.0; 2], dullness: 0.0, blend: 0.5 };
        }
        let reach = placement.distance().max(HEAD);
        let pan = WIDTH * placement.right / reach;
        let behind = (-placement.ahead / reach).max(0.0);
        let dullness = |hertz: f32| (-TAU * hertz / rate).exp();
        Self {
            // The power of the two together is the same in every direction.
            gains: [1.0 - pan, 1.0 + pan].map(|share| gain * (share / (1.0 + WIDTH)).sqrt()),
            dullness: match placement.walls {
                0 => behind * dullness(FROM_BEHIND),
                walls => dullness(THROUGH_A_WALL / (walls.min(16) as f32).sqrt()),
            },
            blend: 0.5,
        }
    }

    #[inline]
    pub(crate) fn approach(&mut self, target: &Self, share: f32) {
        // Arriving, not nearing for ever, keeps clear of subnormal numbers, which are slow.
        let step =
            |from: f32, to: f32| if (to - from).abs() < 1e-6 { to } else { from + (to - from) * share };
        self.gains = [step(self.gains[0], target.gains[0]), step(self.gains[1], target.gains[1])];
        self.dullness = step(self.dullness, target.dullness);
        self.blend = step(self.blend, target.blend);
    }
}

impl Placement {
    fn distance(self) -> f32 {
        self.ahead.hypot(self.right).hypot(self.up)
    }

    /// How much of a sound is left at the listener, from 0 to 1. It is 0 for a place that is not a number.
    pub fn gain(self) -> f32 {
        let distance = self.distance();
        if distance < FAR {
            let last_half = (2.0 - 2.0 * distance / FAR).min(1.0);
            NEAR / distance.max(NEAR) * last_half / (1.0 + 0.8 * self.walls as f32)
        } else {
            0.0
        }
    }
}
