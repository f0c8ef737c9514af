//! Textures and sprites, decoded and ready for a renderer.

mod loader;
mod picture;

use std::collections::BTreeMap;

use gameplay_api::Angle;
pub use loader::ArtLoader;

use crate::Colour;

/// A texture's place in an [`Art`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct TextureId(pub u16);

/// A picture of any shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    /// Texels in a row: 1 to 4096.
    pub width: u32,
    /// Rows: 1 to 4096.
    pub height: u32,
    /// Row by row from the top, as `0xAARRGGBB` with the colour multiplied by the opacity.
    pub texels: Vec<u32>,
}

impl Texture {
    /// One texel of one colour.
    pub fn flat(colour: Colour) -> Self {
        Self { width: 1, height: 1, texels: vec![colour.texel()] }
    }
}

/// Every picture that a room draws.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Art {
    /// The pictures, by [`TextureId`].
    pub textures: Vec<Texture>,
}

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
