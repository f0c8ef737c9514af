//! Decodes sound files. Symphonia does that in safe Rust, because they come from strangers' games.

mod clip;
mod container;
mod error;
mod file;

pub use clip::{Clip, Samples};
pub use container::EXTENSIONS;
pub use error::{ClipError, FORMATS};

/// One sample for the left ear and one for the right.
pub type StereoSample = [f32; 2];
