//! Why a picture that was asked for can't be had.

use std::path::PathBuf;

use embercast_world::limits::{ROOM_TEXELS, ROOM_TEXTURES};

/// Why a picture that was asked for can't be had. Whoever asked knows the line to blame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArtError {
    /// Nothing has that name. This says so, and what may have been meant.
    #[error("{0}")]
    Unknown(String),
    /// The texture's file is of a format that is not read.
    #[error("unknown texture `{name}`; save `{}` as a PNG or a JPEG", file.display())]
    OtherFormat {
        /// The texture.
        name: String,
        /// The file.
        file: PathBuf,
    },
    /// Something has the sprite's name, but no picture in it can be read.
    #[error("the sprite `{name}` has no frames; it is a folder of PNGs, such as `sprites/{name}/idle_0.png`")]
    NoFrames {
        /// The sprite.
        name: String,
    },
    /// The sprite's or the texture's own file has mistakes. This shows them.
    #[error("the {sort} `{name}` can't be used:\n{problems}")]
    Misdescribed {
        /// `sprite` or `texture`.
        sort: &'static str,
        /// Which.
        name: String,
        /// Its mistakes, in words.
        problems: String,
    },
    /// The room has as many textures as it may.
    #[error("this room has more than the limit of {ROOM_TEXTURES} textures")]
    TooManyTextures,
    /// The room's pictures have so many texels, which is more than they may.
    #[error("its art has {0} texels, over the limit of {limit} million", limit = ROOM_TEXELS / 1_000_000)]
    TooManyTexels(u64),
}
