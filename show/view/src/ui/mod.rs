//! All that is drawn over the world. It reads the game and the player's store, and changes neither.

pub mod draw;
mod host;
pub mod hud;
pub mod menu;
pub mod overlay;
pub mod wording;

pub use host::{Host, InstalledMod};
