//! Mixes Embercast's sounds and music, to a device or to a buffer.
//!
//! Symphonia decodes the files, in safe Rust because they come from strangers' games, and miniaudio drives
//! the device. The game's thread only edits a short list of orders, which the device's thread follows.

mod clip;
mod container;
mod device;
mod file;
mod limiter;
mod mixdown;
mod mixer;
mod placement;
mod playback;

pub use clip::Clip;
pub use container::{EXTENSIONS, FORMATS};
pub use device::NoDevice;
pub use file::ClipError;
pub use mixer::{Bus, Mixer, Voice, Volumes};
pub use placement::Placement;

/// One sample for the left ear and one for the right.
type StereoSample = [f32; 2];
