//! Opens and checks a project, and keeps its saves and settings. It shows nothing.
//!
//! A [`Game`] starts a [`Sim`](embercast_sim::Sim), and serves it rooms. Each module uses only those above it here.
//!
//! | Module | Does |
//! |---|---|
//! | `loading` | Opens a game, loads its rooms, and reloads it when its files change. |
//! | `store` | Keeps saves and settings. |
//! | `check` | Finds a game's mistakes. |

mod check;
mod loading;
mod store;

pub use check::{Findings, check_mod_assets};
pub use embercast_words::{Filling, Words};
pub use loading::{
    CellArt, Fonts, Game, Languages, Reloader, RoomArt, SERVED_STOCK, ShapeArt, UnknownLanguage, demo, icon,
    stock, variant_at,
};
pub use store::{Explored, Save, Slot, Slots, Summary, settings};
