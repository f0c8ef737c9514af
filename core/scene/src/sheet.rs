//! The picture that an overlay's quads are cut from.

use std::sync::Arc;

use glam::UVec2;

use crate::Texture;

/// A clear picture, with smaller ones pasted on it.
///
/// To add some, give the scene a copy that has them at its end. A renderer then takes in only those.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Texels in a row, and rows: 1 to 2048 of each.
    pub size: UVec2,
    /// What is on it. A renderer knows each by its address, and leaves out one that doesn't fit.
    pub pieces: Vec<Arc<Piece>>,
}

/// A picture on a [`Sheet`].
#[derive(Debug)]
pub struct Piece {
    /// Its top left texel there.
    pub at: UVec2,
    /// The picture.
    pub picture: Texture,
}

impl From<Texture> for Sheet {
    fn from(picture: Texture) -> Self {
        let size = UVec2::new(picture.width, picture.height);
        Self { size, pieces: vec![Arc::new(Piece { at: UVec2::ZERO, picture })] }
    }
}
