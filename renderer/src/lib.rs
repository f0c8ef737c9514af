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
pub use gpu::{Gpu, GpuError, GpuRenderer, Manner, StageTimes};
pub use parity::{Comparison, Parity, Tally};
pub use size::{PictureSize, SizeError};

/// What a renderer did to keep up with the changes in a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Cells that were compared with the last scene's.
    pub cells_compared: usize,
    /// Places whose cells a GPU is sent.
    pub places_copied: usize,
    /// Places that were looked at for the light which they need.
    pub places_surveyed: usize,
    /// Texels of the overlay's sheet that a GPU is sent. No others are written on the CPU.
    pub sheet_texels: usize,
    /// Words that were added to the atlas.
    pub atlas_words: usize,
    /// Patches of light cells that were baked.
    pub patches_baked: usize,
    /// Those that are left for later frames.
    pub patches_waiting: usize,
    /// Light cells that moving light was added to. Each tier of one counts.
    pub light_cells_relit: usize,
}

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
