//! The texture that has a room's spaces, packed as `grid.wgsl` takes them apart.
//!
//! Each storey has two rectangles of the room's size, side by side: one with what every ray reads, and one with the rest.

use embercast_shaders::STOREY_ROW_BITS;
use glam::{IVec2, UVec2};

use super::Gpu;
use super::table::Table;
use crate::plan::{Plan, Space};

#[derive(Debug)]
pub(super) struct GridTable {
    pub(super) table: Table,
}

fn table(gpu: &Gpu, size: UVec2) -> Table {
    Table::new(gpu, size.extend(1), wgpu::TextureFormat::Rgba32Uint)
}

fn words(halves: [[u16; 2]; 4]) -> [u32; 4] {
    halves.map(|[low, high]| u32::from(low) | u32::from(high) << 16)
}

fn main_words(Space { cell, .. }: &Space) -> [u32; 4] {
    let flags = cell.shape as u16
        | u16::from(cell.sky) << 3
        | (cell.uphill as u16) << 4
        | (cell.walls as u16) << 6
        | u16::from(cell.open) << 8;
    words([
        [flags, cell.side.0],
        [cell.low as u16, cell.high as u16],
        [cell.rise, cell.face.0],
        [cell.floor.0, cell.ceiling.0],
    ])
}

fn other_words(space: &Space) -> [u32; 4] {
    let cell = &space.cell;
    words([
        [u16::from_le_bytes([space.storey, space.top_storey]), cell.water as u16],
        [cell.underside as u16, space.end as u16],
        [cell.faces[0].0, cell.faces[1].0],
        [cell.faces[2].0, cell.faces[3].0],
    ])
}

impl GridTable {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { table: table(gpu, UVec2::ONE) }
    }

    /// Copies the spaces round those that have changed, and tells whether the texture had to be replaced.
    pub(super) fn upload(&mut self, gpu: &Gpu, plan: &Plan) -> bool {
        let cells = plan.layout.cells();
        let changes = &plan.layout.changes;
        let pitch = cells.size.as_uvec2() * UVec2::new(2, 1);
        let storeys = cells.storeys as u32;
        let in_a_row = 1 << STOREY_ROW_BITS;
        let mut first = changes.places.iter().copied().fold(IVec2::MAX, IVec2::min);
        let mut last = changes.places.iter().copied().fold(IVec2::MIN, IVec2::max);
        if changes.resized {
            self.table = table(gpu, pitch * UVec2::new(storeys.min(in_a_row), storeys.div_ceil(in_a_row)));
            first = IVec2::ZERO;
            last = cells.size - 1;
        } else if changes.places.is_empty() {
            return false;
        }
        for storey in 0..storeys {
            let corner = pitch * UVec2::new(storey % in_a_row, storey / in_a_row) + first.as_uvec2();
            for (left, pack) in [(0, main_words as fn(&Space) -> [u32; 4]), (pitch.x / 2, other_words)] {
                let places =
                    (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
                let texels: Vec<[u32; 4]> =
                    places.filter_map(|at| cells.get(at, storey as usize)).map(pack).collect();
                let corner = (corner + UVec2::X * left).extend(0);
                self.table.write(gpu, corner, (last - first + 1).as_uvec2(), bytemuck::cast_slice(&texels));
            }
        }
        changes.resized
    }
}
