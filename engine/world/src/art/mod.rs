//! Textures and sprites, decoded and ready for a renderer.

mod glow;
mod loader;
mod picture;
mod wanted;

use std::collections::BTreeMap;

pub use embercast_scene::{Art, Glow, Texture, TextureId};
use gameplay_api::Angle;
pub use loader::ArtLoader;

/// A sprite's pictures: for each animation its frames, and for each frame its sides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpriteFrames {
    /// Never empty, at any level.
    animations: BTreeMap<String, Vec<Vec<TextureId>>>,
}

impl SpriteFrames {
    /// Texels of a sprite's picture to a cell, at scale 1.
    pub const TEXELS_PER_CELL: i32 = 128;

    /// How many frames an animation has; 0 if there is none such.
    pub fn frames(&self, animation: &str) -> usize {
        self.animations.get(animation).map_or(0, Vec::len)
    }

    /// The picture for a frame, which counts on round the animation. A missing animation shows `idle`.
    ///
    /// `viewer` is the direction from the sprite to the eye, measured from the way that the sprite faces.
    pub fn picture(&self, animation: &str, frame: u32, viewer: Angle) -> Option<TextureId> {
        let frames = (self.animations.get(animation))
            .or_else(|| self.animations.get("idle"))
            .or_else(|| self.animations.values().next())?;
        let sides = &frames[frame as usize % frames.len()];
        let nearest_side = (usize::from(viewer.0) * sides.len() + usize::from(Angle::WEST.0)) >> u16::BITS;
        Some(sides[nearest_side % sides.len()])
    }
}
