//! How one picture is made: where it comes from, and what is done to it for its role.

use std::sync::Arc;

use embercast_world::{Colour, Problem, limits};
use glam::UVec2;

use super::glow;
use super::picture::{Cut, Picture, PictureFile, SharedFiles};
use crate::Texture;

/// The bits of a texel that hold its opacity.
const OPACITY: u32 = 0xff00_0000;

/// What a picture is wanted as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Surface,
    /// With the opacity that it gets if it has none of its own.
    SeenThrough(u32),
    Sprite,
    Additive,
}

/// Equal recipes give the same picture, so rooms share it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Recipe {
    pub(super) origin: Origin,
    pub(super) role: Role,
    pub(super) mask: Option<Picture>,
    pub(super) normals: Option<Picture>,
    pub(super) decal: Option<Origin>,
    /// The cells that it spans, across and down. Each has the decal.
    pub(super) cells: UVec2,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    Flat(Colour),
    File(Picture),
    /// What shows in place of a picture that can't be had.
    StandIn,
}

/// A finished picture. Clones share their texels.
#[derive(Clone, Debug)]
pub(super) struct Decoded {
    pub(super) texture: Arc<Texture>,
    /// Of a surface: how much each of its texels glows.
    pub(super) mask: Option<Arc<[u8]>>,
    /// Of a sprite: what glows in it.
    pub(super) layer: Option<Arc<Texture>>,
    pub(super) normals: Option<Arc<Texture>>,
}

impl Decoded {
    /// The texels that it holds.
    pub(super) fn weight(&self) -> usize {
        let pictures = [&self.texture].into_iter().chain(&self.layer).chain(&self.normals);
        pictures.map(|picture| picture.texels.len()).sum()
    }
}

impl Origin {
    fn decode(&self, shared: &SharedFiles) -> Result<Texture, Problem> {
        match self {
            Self::Flat(colour) => Ok(Texture::flat(*colour)),
            Self::File(file) => file.decode(shared),
            Self::StandIn => Ok(chequers()),
        }
    }

    pub(super) fn size(&self) -> Result<UVec2, Problem> {
        if let Self::File(file) = self { file.size() } else { Ok(UVec2::ONE) }
    }
}

impl Recipe {
    pub(super) fn plain(origin: Origin, role: Role) -> Self {
        Self { origin, role, mask: None, normals: None, decal: None, cells: UVec2::ONE }
    }

    pub(super) fn file(&self) -> Option<&PictureFile> {
        if let Origin::File(picture) = &self.origin { Some(&picture.file) } else { None }
    }

    /// Every picture that it is made of.
    pub(super) fn pictures(&self) -> impl Iterator<Item = &Picture> {
        let origins = [&self.origin].into_iter().chain(&self.decal);
        let own =
            origins.filter_map(|origin| if let Origin::File(file) = origin { Some(file) } else { None });
        own.chain(&self.mask).chain(&self.normals)
    }

    /// The same for another part of its file, and of its mask's and its normal map's.
    pub(super) fn cut(&self, cut: Cut) -> Self {
        let mut recipe = self.clone();
        let own = if let Origin::File(picture) = &mut recipe.origin { Some(picture) } else { None };
        for picture in own.into_iter().chain(&mut recipe.mask).chain(&mut recipe.normals) {
            picture.cut = cut;
        }
        recipe
    }

    pub(super) fn mirrored(&self) -> Self {
        let Origin::File(picture) = &self.origin else { return self.clone() };
        self.cut(Cut { mirrored: true, ..picture.cut })
    }

    /// Whether it is the stock art as it is, which needs no checking and counts against no limit.
    pub(super) fn is_stock(&self) -> bool {
        self.decal.is_none() && self.file().is_some_and(PictureFile::is_stock)
    }

    /// Whether what glows in it is a second texture.
    pub(super) fn has_layer(&self) -> bool {
        self.role == Role::Sprite && self.mask.is_some()
    }

    /// What it counts for against the limit, from the headers alone.
    pub(super) fn texel_count(&self) -> Result<u64, Problem> {
        if self.is_stock() {
            return Ok(0);
        }
        let mut size = self.origin.size()?;
        if let Some(decal) = &self.decal {
            size = size.max(repeated_size(decal.size()?, self.cells));
        }
        let mut count = u64::from(size.element_product());
        for companion in self.mask.iter().chain(&self.normals) {
            count += u64::from(companion.size()?.max(size).element_product());
        }
        Ok(count)
    }

    pub(super) fn decode(&self, shared: &SharedFiles) -> Result<Decoded, Problem> {
        let mut texture = self.origin.decode(shared)?;
        if let Some(decal) = &self.decal {
            texture = texture.beneath(&repeated(&decal.decode(shared)?, self.cells));
        }
        match self.role {
            Role::Surface => texture.texels.iter_mut().for_each(|texel| *texel |= OPACITY),
            Role::Additive => texture.texels.iter_mut().for_each(|texel| *texel &= !OPACITY),
            Role::SeenThrough(opacity) => thin(&mut texture, opacity),
            Role::Sprite => {}
        }
        let mask = self.mask.as_ref().map(|picture| picture.decode(shared)).transpose()?;
        let mut mask = mask.map(|picture| glow::mask_for(&texture, &picture));
        let layer = mask.take_if(|_| self.has_layer()).map(|mask| glow::split(&mut texture, &mask));
        let normals = self.normals.as_ref().map(|picture| picture.decode(shared)).transpose()?;
        Ok(Decoded {
            texture: Arc::new(texture),
            mask: mask.map(Arc::from),
            layer: layer.map(Arc::new),
            normals: normals.map(Arc::new),
        })
    }

    /// What takes its place, and as many textures, if it can't be decoded.
    pub(super) fn stand_in(&self) -> Decoded {
        let nothing = || Arc::new(Texture::flat(Colour::WHITE.with_alpha(0)));
        let layer = self.has_layer().then(nothing);
        Decoded { texture: Arc::new(chequers()), mask: None, layer, normals: None }
    }
}

fn repeated_size(size: UVec2, times: UVec2) -> UVec2 {
    size.min(limits::TEXTURE_EDGE / times) * times
}

/// A picture so many times across and down, each shrunk if together they would be too large.
fn repeated(picture: &Texture, times: UVec2) -> Texture {
    let whole = repeated_size(UVec2::new(picture.width, picture.height), times);
    let one = picture.stretched(whole.x / times.x, whole.y / times.y);
    let band: Vec<u32> =
        one.texels.chunks(one.width as usize).flat_map(|row| row.repeat(times.x as usize)).collect();
    Texture { width: whole.x, height: whole.y, texels: band.repeat(times.y as usize) }
}

/// Magenta and black, which nobody takes for the art that was meant.
fn chequers() -> Texture {
    const EDGE: u32 = 32;
    const SQUARE: u32 = 8;
    let colours = [Colour::hex(0xff00ff), Colour::hex(0)];
    let texel = |at: u32| colours[((at % EDGE / SQUARE + at / EDGE / SQUARE) % 2) as usize].texel();
    Texture { width: EDGE, height: EDGE, texels: (0..EDGE * EDGE).map(texel).collect() }
}

/// Gives a picture this opacity, if it is opaque all over.
fn thin(texture: &mut Texture, opacity: u32) {
    if texture.texels.iter().all(|texel| texel & OPACITY == OPACITY) {
        let thin = |channel: u8| (u32::from(channel) * opacity / 255) as u8;
        for texel in &mut texture.texels {
            *texel = u32::from_be_bytes(texel.to_be_bytes().map(thin));
        }
    }
}
