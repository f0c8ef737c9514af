//! A game's files: finds and reads them, decodes its art, and writes files so that a failure loses nothing.
//!
//! What the texts mean is for `embercast-world` to say, which touches no file.

mod art;
mod clutter;
mod folder;
mod input;
mod output;
mod project;
mod rooms;

pub use art::{
    Art, ArtAudit, ArtCache, ArtError, ArtFiles, ArtLoader, ArtStyle, Formats, Glow, Lie, Listing,
    SpriteFrames, Texture, TextureId,
};
pub use clutter::{is_clutter, is_vacant};
pub use folder::Folder;
pub use input::{read_bytes, read_source};
pub use output::{make_folder_for, write_file};
pub use project::{ModFiles, Project, check_episode_start};
pub use rooms::{RoomFiles, UnknownRoom};

/// The endings of the files in `fonts` that a game reads.
pub const FONT_ENDINGS: [&str; 4] = ["ttf", "otf", "ttc", "otc"];
