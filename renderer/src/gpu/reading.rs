//! Reads back what the GPU has made.

use embercast_shaders::{LIGHT_LAYERS, MAX_COLUMNS, Span, TILE};

use super::read_back::ReadBack;
use super::{GpuError, GpuRenderer};
use crate::baked::{Baked, LightCell};
use crate::data::{Column, Round, Slot};

impl GpuRenderer {
    /// Waits for the last frame, and gives its pixels row by row.
    pub fn read_frame(&self) -> Result<Vec<u32>, GpuError> {
        pollster::block_on(self.read_frame_async())
    }

    pub(crate) async fn read_frame_async(&self) -> Result<Vec<u32>, GpuError> {
        let view = &self.plan.view;
        let bytes = (view.frame_words() * size_of::<u32>()) as u64;
        let frame = &self.shaders.resources.frame;
        let words: Vec<u32> = self
            .gpu()
            .read_back(bytes.max(4), |encoder, to| encoder.copy_buffer_to_buffer(frame, 0, to, 0, bytes))
            .arrived()
            .await?;
        let mut pixels = Vec::with_capacity(words.len());
        for y in 0..view.size.y {
            for left in (0..view.size.x).step_by(view.strip as usize) {
                let row = &words[(left * view.size.y + y * view.strip) as usize..];
                pixels.extend(&row[..view.strip.min(view.size.x - left) as usize]);
            }
        }
        Ok(pixels)
    }

    /// Waits for the last bake, and gives its light cells row by row and storey by storey.
    pub fn read_light_cells(&self) -> Result<Vec<LightCell>, GpuError> {
        Ok(Baked { plan: &self.plan, slots: &pollster::block_on(self.read_slots())? }.light_cells())
    }

    pub(crate) async fn read_slots(&self) -> Result<Vec<Slot>, GpuError> {
        self.read(&self.shaders.resources.baked).arrived().await
    }

    /// Starts to read the rays of the round that was last cast.
    pub(crate) fn read_rays(&self, round: &Round) -> CastRays {
        CastRays { round: *round, bytes: self.read(&self.shaders.resources.rays) }
    }

    /// The light map, layer by layer.
    pub(crate) async fn read_light_map(&self) -> Result<Vec<u32>, GpuError> {
        let texture = &self.shaders.resources.light_map.texture;
        let width = texture.width();
        let height = texture.height();
        let padded = width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded * 4),
            rows_per_image: Some(height),
        };
        let words: Vec<u32> = self
            .gpu()
            .read_back((padded * 4 * height * LIGHT_LAYERS).into(), |encoder, buffer| {
                // One layer at a time: GL reads back only the first of several.
                for z in 0..LIGHT_LAYERS {
                    let from = wgpu::TexelCopyTextureInfo {
                        origin: wgpu::Origin3d { x: 0, y: 0, z },
                        ..texture.as_image_copy()
                    };
                    let layout =
                        wgpu::TexelCopyBufferLayout { offset: (padded * 4 * height * z).into(), ..layout };
                    let extent = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
                    encoder.copy_texture_to_buffer(
                        from,
                        wgpu::TexelCopyBufferInfo { buffer, layout },
                        extent,
                    );
                }
            })
            .arrived()
            .await?;
        Ok(words.chunks(padded as usize).flat_map(|row| &row[..width as usize]).copied().collect())
    }

    fn read(&self, from: &wgpu::Buffer) -> ReadBack {
        self.gpu()
            .read_back(from.size(), |encoder, to| encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size()))
    }
}

/// The rays of one round, on their way from the GPU.
pub(crate) struct CastRays {
    round: Round,
    bytes: ReadBack,
}

impl CastRays {
    /// For each column of the round: what its ray found, its spans from the top down, and its panes.
    pub(crate) async fn arrived(self) -> Result<Vec<(Column, Vec<Span>)>, GpuError> {
        let round = self.round;
        let quarters: Vec<[i32; 4]> = self.bytes.arrived().await?;
        let (columns, spans) = quarters.split_at(2 * MAX_COLUMNS as usize);
        let ray = |x: i32| {
            let column: Column =
                bytemuck::must_cast([columns[x as usize], columns[(MAX_COLUMNS + x) as usize]]);
            let shelf = round.shelves[(x / TILE) as usize];
            let along = (x % TILE).min(x - round.left);
            let lowers = shelf.spans - (column.spans - column.uppers);
            let places = (0..column.uppers).chain(lowers..shelf.spans + column.panes);
            let span = |place: i32| {
                let quarter = |number: i32| spans.get(shelf.quarter_at(along, place, number)).copied();
                Some(bytemuck::must_cast([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?]))
            };
            (column, places.map_while(span).collect())
        };
        Ok((round.left..round.right).map(ray).collect())
    }
}
