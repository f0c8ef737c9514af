//! All that is drawn over the world. It reads the game and the player's store, and changes neither.

pub(crate) mod draw;
mod host;
pub(crate) mod hud;
pub(crate) mod menu;
pub(crate) mod overlay;
pub(crate) mod wording;

pub use host::{Host, InstalledMod};
