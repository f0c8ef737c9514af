//! A [`Scene`](embercast_scene::Scene) in, pixels out: through wgpu, or on the CPU, with the very same result.
//!
//! Both renderers start from one plan of the frame, and then run the same stages. Each file in `cpu` is the twin of
//! the WGSL file of the same name, and [`Parity`] proves that they agree. A pixel is `0x00RRGGBB`.
//!
//! `examples/lit_room.rs` draws a room into a texture of its own.

mod baked;
mod cpu;
mod data;
mod gpu;
mod listing;
mod parity;
mod plan;
mod size;

pub use baked::LightCell;
pub use cpu::{CpuRenderer, Painter};
pub use gpu::{Gpu, GpuError, GpuRenderer};
pub use parity::{Comparison, Parity, Tally};
pub use size::{PictureSize, SizeError};

/// A part of a frame's work that can be timed alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawStage {
    /// Comparing the scene with the last, and sorting its sprites; on a GPU, copying it there too.
    Plan,
    /// Baking what has changed, and adding the moving lights.
    Light,
    /// Casting rays, and lighting sprites.
    Cast,
    /// Binning, shading and the overlay.
    Shade,
}

impl DrawStage {
    /// What it is called.
    pub fn name(self) -> &'static str {
        ["plan", "light", "cast", "shade"][self as usize]
    }
}
