//! How many spans and panes to keep room for among storeys and prisms.
//!
//! There the most that a column could have is one in every row, and what it does have is a few dozen. So a frame gets
//! a little more room than the last ones needed, and is cast again if a ray overflows that.

use embercast_shaders::MAX_COLUMNS;

use super::read_back::ReadBack;
use super::{Gpu, GpuError};
use crate::data::Column;
use crate::plan::Crowding;

/// Half a column, as the buffer of rays has it.
type Half = [i32; 4];

/// The least that is kept spare, besides a quarter of what was needed.
const SPARE: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    spans: i32,
    pub(super) panes: i32,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { spans: 48, panes: 8 }
    }
}

impl Forecast {
    /// The room to keep for each column of tiles, given the most that each could need.
    pub(super) fn limit(self, tiles: &[Crowding]) -> Vec<Crowding> {
        tiles.iter().map(|most| most.within(self.spans, self.panes)).collect()
    }

    /// Starts to read what so many columns have found, once all have been cast.
    pub(super) fn ask(gpu: &Gpu, rays: &wgpu::Buffer, columns: i32) -> ReadBack {
        let bytes = |count: i32| count as u64 * size_of::<Half>() as u64;
        gpu.read_back(bytes(2 * columns), |encoder, to| {
            encoder.copy_buffer_to_buffer(rays, 0, to, 0, bytes(columns));
            encoder.copy_buffer_to_buffer(rays, bytes(MAX_COLUMNS), to, bytes(columns), bytes(columns));
        })
    }

    /// Waits for that, and tells whether all of it fitted.
    pub(super) fn learn(&mut self, found: ReadBack) -> Result<bool, GpuError> {
        let halves: Vec<Half> = pollster::block_on(found.arrived())?;
        let (firsts, seconds) = halves.split_at(halves.len() / 2);
        let mut most_spans = 0;
        let mut most_panes = 0;
        for (first, second) in firsts.iter().zip(seconds) {
            let column: Column = bytemuck::must_cast([*first, *second]);
            if column.reach < 0 {
                *self = Self { spans: self.spans + self.spans / 2, panes: self.panes * 2 };
                return Ok(false);
            }
            most_spans = most_spans.max(column.spans);
            most_panes = most_panes.max(column.panes);
        }
        // It falls slowly, since the view may turn back.
        let follow = |kept: i32, needed: i32| (kept - 1).max(needed + needed / 4 + SPARE);
        *self = Self { spans: follow(self.spans, most_spans), panes: follow(self.panes, most_panes) };
        Ok(true)
    }
}
