//! The pictures that a scene is drawn with.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, UVec3};

use crate::Colour;

/// A texture's place in an [`Art`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct TextureId(pub u16);

impl TextureId {
    /// No texture has this place.
    pub const NONE: Self = Self(u16::MAX);
}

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
    pub fn beneath(&self, decal: &Self) -> Self {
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
///
/// To add pictures, give the scene a copy that has them at its end. A renderer then takes in only those.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Art {
    /// The pictures, by [`TextureId`].
    pub textures: Vec<Arc<Texture>>,
    /// The pictures that give their own light.
    pub glows: BTreeMap<TextureId, Glow>,
    /// Normal maps, of any size, for the surfaces that have them. Red is right, and green is up.
    pub normals: BTreeMap<TextureId, Arc<Texture>>,
    /// Each animated texture's count of frames. Its later frames are the pictures that follow it.
    pub frames: BTreeMap<TextureId, u16>,
    /// For each surface's texture that spans more than a cell, the cells across it and down it: 1 to 16 of each.
    pub spans: BTreeMap<TextureId, UVec2>,
}

impl Art {
    /// Frames of an animated texture in a second.
    pub const FRAMES_PER_SECOND: u32 = 10;

    /// The mean of the light that a surface's texture gives off, of 255.
    pub fn given_off(&self, id: TextureId) -> UVec3 {
        let Some(Glow::Mask(mask)) = self.glows.get(&id) else { return UVec3::ZERO };
        let given = self.textures[usize::from(id.0)].texels.iter().zip(mask.iter()).map(|(texel, glow)| {
            let [_, rgb @ ..] = texel.to_be_bytes().map(u32::from);
            (UVec3::from(rgb) * u32::from(*glow) + 127) / 255
        });
        given.sum::<UVec3>() / mask.len().max(1) as u32
    }
}

/// How a picture gives its own light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Glow {
    /// A wall, door, floor or ceiling: for each texel, the least light that it is seen in. 255 is as painted.
    Mask(Arc<[u8]>),
    /// A sprite: what glows in it has been moved to this other picture, which is added to it unlit.
    Layer(TextureId),
    /// A sprite that no light changes.
    Whole,
}

impl Glow {
    /// The picture that is added, if there is one.
    pub fn layer(&self) -> Option<TextureId> {
        if let Self::Layer(layer) = self { Some(*layer) } else { None }
    }
}
