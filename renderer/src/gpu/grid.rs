//! The texture that has a room's spaces, packed as `grid.wgsl` takes them apart.
//!
//! Each storey has two rectangles of the room's size, side by side: one with what every ray reads, and one with the rest.

use embercast_shaders::STOREY_ROW_BITS;
use glam::{IVec2, UVec2};

use super::Gpu;
use super::table::Table;
use crate::plan::{Cells, Plan, Space};

/// Storeys that lie side by side.
const IN_A_ROW: u32 = 1 << STOREY_ROW_BITS;

#[derive(Debug)]
pub(super) struct GridTable {
    pub(super) table: Table,
}

fn table(gpu: &Gpu, size: UVec2) -> Table {
    Table::new(gpu, size.extend(1), wgpu::TextureFormat::Rgba32Uint)
}

/// The size of one storey's two rectangles.
fn pitch(cells: Cells<'_>) -> UVec2 {
    cells.size.as_uvec2() * UVec2::new(2, 1)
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

    /// Copies the spaces that have changed, and tells whether the texture had to be replaced.
    pub(super) fn upload(&mut self, gpu: &Gpu, plan: &Plan) -> bool {
        let cells = plan.layout.cells();
        let changes = &plan.layout.changes;
        if changes.resized {
            let storeys = cells.storeys as u32;
            self.table =
                table(gpu, pitch(cells) * UVec2::new(storeys.min(IN_A_ROW), storeys.div_ceil(IN_A_ROW)));
        }
        for [first, last] in plan.layout.changed_rectangles() {
            self.write(gpu, cells, first, last);
        }
        changes.resized
    }

    /// Writes a rectangle of places, with its last row and column, in all storeys.
    fn write(&self, gpu: &Gpu, cells: Cells<'_>, first: IVec2, last: IVec2) {
        let places = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        for storey in 0..cells.storeys as u32 {
            let corner = pitch(cells) * UVec2::new(storey % IN_A_ROW, storey / IN_A_ROW) + first.as_uvec2();
            let spaces = places.clone().filter_map(|at| cells.get(at, storey as usize));
            let halves: [Vec<[u32; 4]>; 2] =
                [spaces.clone().map(main_words).collect(), spaces.map(other_words).collect()];
            for (half, texels) in (0..).zip(halves) {
                let corner = (corner + UVec2::X * half * cells.size.x as u32).extend(0);
                self.table.write(gpu, corner, (last - first + 1).as_uvec2(), bytemuck::cast_slice(&texels));
            }
        }
    }
}
