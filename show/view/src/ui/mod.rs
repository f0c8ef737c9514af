//! All that is drawn over the world. It reads the game and the player's store, and changes neither.

pub(crate) mod draw;
pub(crate) mod effects;
mod host;
pub mod overlay;
mod projection;
pub mod screen;
pub mod wording;

pub use host::{Host, InstalledMod, SpareRenderer};
