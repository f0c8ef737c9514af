//! Mixes Embercast's sounds and music, to a device or to a buffer.
//!
//! The game's thread only edits a short list of orders, which the device's thread follows.

mod limiter;
mod mixdown;
mod mixer;
mod orders;
mod placement;
mod playback;

pub use mixer::Mixer;
pub use orders::{Bus, Voice, Volumes};
pub use placement::Placement;
