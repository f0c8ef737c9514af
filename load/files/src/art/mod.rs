//! Textures and sprites: from an artist's files to what a renderer draws.
//!
//! [`ArtFiles`] lists a game's pictures. An [`ArtLoader`] gathers those of one room, and gets them decoded from the
//! [`ArtCache`] of whoever shows the game. An [`ArtAudit`] only finds what is wrong with them.

mod audit;
mod cache;
mod cutting;
mod error;
mod files;
mod glow;
mod listing;
mod loader;
mod names;
mod picture;
mod recipe;
mod reel;
mod sprite;
mod style;
mod tiling;

pub use audit::ArtAudit;
pub use cache::ArtCache;
pub use embercast_scene::{Art, Glow, Texture, TextureId};
pub use error::ArtError;
pub use files::ArtFiles;
pub use loader::ArtLoader;
pub use names::{Formats, Listing};
pub use sprite::SpriteFrames;
pub use style::ArtStyle;
pub use tiling::Lie;
