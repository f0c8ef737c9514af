//! Which of a sprite's pictures shows when.

use std::collections::BTreeMap;

use gameplay_api::Angle;

use super::names::IDLE;
use crate::TextureId;

/// One frame of an animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SpriteFrame {
    /// At least one, clockwise from the front.
    pub(super) sides: Vec<TextureId>,
    /// How long it shows, if the art says.
    pub(super) milliseconds: Option<u32>,
}

/// A sprite's pictures: for each animation its frames, and for each frame its sides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpriteFrames {
    /// None is empty.
    pub(super) animations: BTreeMap<String, Vec<SpriteFrame>>,
    /// How many of its texels make a cell, at scale 1.
    pub texels_per_cell: u32,
}

impl Default for SpriteFrames {
    fn default() -> Self {
        Self { animations: BTreeMap::new(), texels_per_cell: Self::TEXELS_PER_CELL }
    }
}

impl SpriteFrames {
    /// The stock sprites' texels to a cell, and those of any that doesn't say.
    pub const TEXELS_PER_CELL: u32 = 128;

    /// How many frames an animation has; 0 if there is none such.
    pub fn frames(&self, animation: &str) -> usize {
        self.animations.get(animation).map_or(0, Vec::len)
    }

    /// Each animation's name, and how many sides it is drawn from.
    pub fn animations(&self) -> impl Iterator<Item = (&str, usize)> {
        self.animations.iter().map(|(name, frames)| (name.as_str(), frames[0].sides.len()))
    }

    /// How long a frame shows, if the art says.
    pub fn milliseconds(&self, animation: &str, frame: usize) -> Option<u32> {
        self.shown(animation)?.get(frame)?.milliseconds
    }

    /// A missing animation shows `idle`.
    fn shown(&self, animation: &str) -> Option<&Vec<SpriteFrame>> {
        let idle = || self.animations.get(IDLE).or_else(|| self.animations.values().next());
        self.animations.get(animation).or_else(idle)
    }

    /// The frame that an animation has come to after some milliseconds, if the art says how long its frames last.
    pub fn frame_after(&self, animation: &str, milliseconds: u64) -> Option<u32> {
        let frames = self.shown(animation)?;
        let round: u64 = frames.iter().map(|frame| frame.milliseconds.map(u64::from)).sum::<Option<u64>>()?;
        let mut left = milliseconds.checked_rem(round)?;
        for (number, frame) in (0..).zip(frames) {
            match left.checked_sub(frame.milliseconds?.into()) {
                Some(later) => left = later,
                None => return Some(number),
            }
        }
        None
    }

    /// The picture for a frame, which counts on round the animation.
    ///
    /// `viewer` is the direction from the sprite to the eye, measured from the way that the sprite faces.
    pub fn picture(&self, animation: &str, frame: u32, viewer: Angle) -> Option<TextureId> {
        let frames = self.shown(animation)?;
        let sides = &frames[frame as usize % frames.len()].sides;
        let nearest_side = (usize::from(viewer.0) * sides.len() + usize::from(Angle::WEST.0)) >> u16::BITS;
        Some(sides[nearest_side % sides.len()])
    }
}
