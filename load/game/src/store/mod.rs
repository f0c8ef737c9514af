//! What is kept for a player from one run to the next: his saves and his settings.

mod explored;
mod save;
pub(crate) mod settings;
mod slots;

pub use explored::Explored;
pub use save::{Save, Summary};
pub(crate) use slots::{Slot, Slots};
