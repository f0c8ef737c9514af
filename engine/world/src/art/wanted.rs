//! One picture that a room has asked for: where it comes from, and what is done to it for its role.

use glam::UVec2;

use super::glow;
use super::picture::PictureFile;
use crate::{Colour, Folder, Problem, Texture};

/// What a picture is wanted as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Surface,
    /// With the opacity that it gets if it has none of its own.
    SeenThrough(u32),
    Sprite,
    Additive,
}

pub(super) struct Wanted<'a> {
    pub(super) origin: Origin<'a>,
    pub(super) role: Role,
    pub(super) mask: Option<PictureFile<'a>>,
    pub(super) normals: Option<PictureFile<'a>>,
    pub(super) decal: Option<Origin<'a>>,
}

#[derive(Clone)]
pub(super) enum Origin<'a> {
    Flat(Colour),
    File(PictureFile<'a>),
}

pub(super) struct Decoded {
    pub(super) texture: Texture,
    /// How much each of its texels glows.
    pub(super) mask: Option<Vec<u8>>,
    pub(super) normals: Option<Texture>,
}

impl Origin<'_> {
    fn decode(&self) -> Result<Texture, Problem> {
        match self {
            Self::Flat(colour) => Ok(Texture::flat(*colour)),
            Self::File(file) => file.decode(),
        }
    }

    fn size(&self) -> Result<UVec2, Problem> {
        if let Self::File(file) = self { file.size() } else { Ok(UVec2::ONE) }
    }
}

impl Wanted<'_> {
    /// What it counts for against the limit, from the headers alone.
    pub(super) fn texel_count(&self) -> Result<u64, Problem> {
        // The limit is for the project's own art. The atlas has room for the stock art besides.
        if let (Origin::File(PictureFile { folder: Folder::BuiltIn(_), .. }), None) =
            (&self.origin, &self.decal)
        {
            return Ok(0);
        }
        let size = self.origin.size()?.max(self.decal.as_ref().map_or(Ok(UVec2::ONE), Origin::size)?);
        let mut count = u64::from(size.element_product());
        for companion in self.mask.iter().chain(&self.normals) {
            count += u64::from(companion.size()?.max(size).element_product());
        }
        Ok(count)
    }

    pub(super) fn decode(&self) -> Result<Decoded, Problem> {
        let mut texture = self.origin.decode()?;
        if let Some(decal) = &self.decal {
            texture = texture.beneath(&decal.decode()?);
        }
        match self.role {
            Role::Surface => texture.texels.iter_mut().for_each(|texel| *texel |= 0xff00_0000),
            Role::Additive => texture.texels.iter_mut().for_each(|texel| *texel &= 0x00ff_ffff),
            Role::SeenThrough(opacity) => thin(&mut texture, opacity),
            Role::Sprite => {}
        }
        let mask = self.mask.as_ref().map(PictureFile::decode).transpose()?;
        let mask = mask.map(|picture| glow::mask_for(&texture, &picture));
        Ok(Decoded { texture, mask, normals: self.normals.as_ref().map(PictureFile::decode).transpose()? })
    }
}

/// Gives a picture this opacity, if it is opaque all over.
fn thin(texture: &mut Texture, opacity: u32) {
    if texture.texels.iter().all(|texel| texel.to_be_bytes()[0] == u8::MAX) {
        let thin = |channel: u8| (u32::from(channel) * opacity / 255) as u8;
        texture
            .texels
            .iter_mut()
            .for_each(|texel| *texel = u32::from_be_bytes(texel.to_be_bytes().map(thin)));
    }
}
