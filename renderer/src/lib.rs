//! A [`Scene`](embercast_world::Scene) in, pixels out: through wgpu, or on the CPU, with the very same result.
//!
//! Both renderers start from one plan of the frame, and then run the same stages. Each file in `cpu` is the twin of
//! the WGSL file of the same name, and [`Parity`] proves that they agree. A pixel is `0x00RRGGBB`.

mod cpu;
mod data;
mod gpu;
mod parity;
mod plan;
mod size;

pub use cpu::{CpuRenderer, Painter};
pub use data::LightCell;
pub use gpu::{Gpu, GpuError, GpuRenderer, Presenter};
pub use parity::{Comparison, Parity, Tally};
pub use size::PictureSize;
