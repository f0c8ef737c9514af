//! Textures and sprites, decoded and ready for a renderer.

mod glow;
mod loader;
mod picture;
mod wanted;

use std::collections::BTreeMap;

use gameplay_api::Angle;
pub use glow::Glow;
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

    /// This picture at another size, unfiltered.
    pub fn stretched(&self, width: u32, height: u32) -> Self {
        let texels = (0..height).flat_map(|y| (0..width).map(move |x| self.under(x, y, (width, height))));
        Self { width, height, texels: texels.collect() }
    }

    /// The texel under one of a picture of another size, when the two are stretched over each other.
    fn under(&self, x: u32, y: u32, (width, height): (u32, u32)) -> u32 {
        self.texels[(y * self.height / height * self.width + x * self.width / width) as usize]
    }

    /// This picture with another laid over it, at the larger of their sizes.
    fn beneath(&self, decal: &Self) -> Self {
        let size @ (width, height) = (self.width.max(decal.width), self.height.max(decal.height));
        let texel = |x: u32, y: u32| {
            let [below, above] = [self, decal].map(|picture| picture.under(x, y, size).to_be_bytes());
            let left = |channel: u8| ((u32::from(channel) * u32::from(!above[0]) + 127) / 255) as u8;
            u32::from_be_bytes(std::array::from_fn(|at| above[at].saturating_add(left(below[at]))))
        };
        Self {
            width,
            height,
            texels: (0..height).flat_map(|y| (0..width).map(move |x| texel(x, y))).collect(),
        }
    }
}

/// Every picture that a room draws.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Art {
    /// The pictures, by [`TextureId`].
    pub textures: Vec<Texture>,
    /// The pictures that give their own light.
    pub glows: BTreeMap<TextureId, Glow>,
    /// Normal maps, of any size, for the surfaces that have them. Red is right, and green is up.
    pub normals: BTreeMap<TextureId, Texture>,
    /// Each animated texture's count of frames. Its later frames are the pictures that follow it.
    pub frames: BTreeMap<TextureId, u16>,
}

impl Art {
    /// Frames of an animated texture in a second.
    pub const FRAMES_PER_SECOND: u32 = 10;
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
