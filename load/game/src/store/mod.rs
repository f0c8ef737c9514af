//! What is kept for a player from one run to the next: his saves and his settings.

mod explored;
mod save;
pub mod settings;
mod slots;

pub use explored::Explored;
pub use save::{Save, Summary};
pub use slots::{Slot, Slots};
