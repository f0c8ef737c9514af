//! Which of a sprite's pictures shows when.

use std::collections::BTreeMap;

use gameplay_api::Angle;

use super::names::{FrameName, IDLE};
use crate::TextureId;

/// A sprite's pictures: for each animation its frames, and for each frame its sides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpriteFrames {
    /// None is empty, at any level.
    animations: BTreeMap<String, Vec<Vec<TextureId>>>,
}

impl SpriteFrames {
    /// Texels of a sprite's picture to a cell, at scale 1.
    pub const TEXELS_PER_CELL: i32 = 128;

    /// `pictures` are in the order of their names.
    pub(super) fn new(pictures: Vec<(FrameName, TextureId)>) -> Self {
        let mut animations: BTreeMap<String, Vec<Vec<TextureId>>> = BTreeMap::new();
        for sides in pictures.chunk_by(|(a, _), (b, _)| a.animation == b.animation && a.frame == b.frame) {
            let frames = animations.entry(sides[0].0.animation.clone()).or_default();
            frames.push(sides.iter().map(|(_, id)| *id).collect());
        }
        Self { animations }
    }

    /// How many frames an animation has; 0 if there is none such.
    pub fn frames(&self, animation: &str) -> usize {
        self.animations.get(animation).map_or(0, Vec::len)
    }

    /// The picture for a frame, which counts on round the animation. A missing animation shows `idle`.
    ///
    /// `viewer` is the direction from the sprite to the eye, measured from the way that the sprite faces.
    pub fn picture(&self, animation: &str, frame: u32, viewer: Angle) -> Option<TextureId> {
        let frames = (self.animations.get(animation))
            .or_else(|| self.animations.get(IDLE))
            .or_else(|| self.animations.values().next())?;
        let sides = &frames[frame as usize % frames.len()];
        let nearest_side = (usize::from(viewer.0) * sides.len() + usize::from(Angle::WEST.0)) >> u16::BITS;
        Some(sides[nearest_side % sides.len()])
    }
}
