//! The parts of pictures that give their own light.

use glam::UVec3;

use crate::{Art, Texture, TextureId};

/// How a picture gives its own light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Glow {
    /// A wall, door, floor or ceiling: for each texel, the least light that it is seen in. 255 is as painted.
    Mask(Vec<u8>),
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

impl Art {
    /// The mean of the light that a surface's texture gives off, of 255.
    pub fn given_off(&self, id: TextureId) -> UVec3 {
        let Some(Glow::Mask(mask)) = self.glows.get(&id) else { return UVec3::ZERO };
        let given = self.textures[usize::from(id.0)].texels.iter().zip(mask).map(|(texel, glow)| {
            let [_, rgb @ ..] = share_of(*texel, *glow).to_be_bytes().map(u32::from);
            UVec3::from(rgb)
        });
        given.sum::<UVec3>() / mask.len().max(1) as u32
    }
}

/// How bright a picture is under each texel of `texture`, when it is stretched over that.
pub(super) fn mask_for(texture: &Texture, picture: &Texture) -> Vec<u8> {
    let level = |x: u32, y: u32| {
        let [_, r, g, b] = picture.under(x, y, (texture.width, texture.height)).to_be_bytes();
        r.max(g).max(b)
    };
    (0..texture.height).flat_map(|y| (0..texture.width).map(move |x| level(x, y))).collect()
}

/// Takes the colour that glows out of a sprite, and gives it as a picture that hides nothing.
pub(super) fn split(texture: &mut Texture, mask: &[u8]) -> Texture {
    let take = |(texel, glow): (&mut u32, &u8)| {
        let taken = share_of(*texel, *glow);
        *texel -= taken;
        taken
    };
    Texture { texels: texture.texels.iter_mut().zip(mask).map(take).collect(), ..*texture }
}

/// Some 255ths of a texel's colour, with no opacity.
fn share_of(texel: u32, share: u8) -> u32 {
    let scaled = |channel: u8| ((u32::from(channel) * u32::from(share) + 127) / 255) as u8;
    u32::from_be_bytes(texel.to_be_bytes().map(scaled)) & 0xffffff
}
