//! Opens a game, and loads its rooms for the simulation. It knows which art and sounds there are, and keeps none.

mod built_in;
mod game;
mod icon;
mod reload;
mod room_art;
mod sounds;

pub use built_in::demo;
pub use game::Game;
pub use icon::icon;
pub use reload::Reloader;
pub(crate) use room_art::{RoomArt, water_level};
