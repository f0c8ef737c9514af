//! Opens a game, and loads its rooms for the simulation. It knows which art and sounds there are, and keeps none.

mod cell_art;
mod fonts;
mod game;
mod icon;
mod languages;
mod reload;
mod room_art;
mod sounds;
mod strays;

pub use cell_art::{CellArt, ShapeArt, variant_at};
pub use fonts::Fonts;
pub use game::{Game, SERVED_STOCK, demo, stock};
pub use icon::icon;
pub use languages::{Languages, UnknownLanguage};
pub use reload::Reloader;
pub use room_art::RoomArt;
