//! Opens a game, and loads its rooms for the simulation. It knows which art and sounds there are, and keeps none.

mod game;
mod icon;
mod reload;
mod room_art;
mod sounds;

pub use game::{Game, demo};
pub use icon::icon;
pub use reload::Reloader;
pub use room_art::RoomArt;
