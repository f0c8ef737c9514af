//! The parts of pictures that give their own light.

use crate::Texture;

/// How bright a picture is under each texel of `texture`, when it is stretched over that.
pub(super) fn mask_for(texture: &Texture, picture: &Texture) -> Vec<u8> {
    let level = |texel: &u32| {
        let [_, r, g, b] = texel.to_be_bytes();
        r.max(g).max(b)
    };
    picture.stretched(texture.width, texture.height).texels.iter().map(level).collect()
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
