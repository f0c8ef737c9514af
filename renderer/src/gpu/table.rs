//! A texture of whole numbers, which is how read-only data reaches a shader without using up a storage buffer.

use embercast_shaders::{LIGHT_LAYERS, RECORD_ROW};
use glam::{UVec2, UVec3};
use wgpu::{TextureFormat, TextureUsages, TextureViewDimension};

use super::Gpu;
use crate::data::Light;

/// The texels that a record of 64 bytes takes.
const QUARTERS: u32 = 4;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) texture: wgpu::Texture,
    pub(super) view: wgpu::TextureView,
}

impl Table {
    pub(super) fn new(gpu: &Gpu, size: UVec3, format: TextureFormat) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let dimension =
            Some(if size.z > 1 { TextureViewDimension::D2Array } else { TextureViewDimension::D2 });
        let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        Self { texture, view }
    }

    pub(super) fn words(gpu: &Gpu, size: UVec3) -> Self {
        Self::new(gpu, size, TextureFormat::R32Uint)
    }

    /// One with room for so many records of 64 bytes.
    pub(super) fn records(gpu: &Gpu, count: usize) -> Self {
        let rows = count.div_ceil(RECORD_ROW as usize) as u32;
        Self::new(gpu, UVec3::new(RECORD_ROW as u32 * QUARTERS, rows, 1), TextureFormat::Rgba32Sint)
    }

    /// Writes lights as the first of its [records](Self::records).
    pub(super) fn write_lights(&self, gpu: &Gpu, lights: &[Light]) {
        let mut rows = lights.to_vec();
        rows.resize(lights.len().max(1).next_multiple_of(RECORD_ROW as usize), Light::default());
        let size = UVec2::new(self.size().x, rows.len() as u32 / RECORD_ROW as u32);
        self.write(gpu, UVec3::ZERO, size, bytemuck::cast_slice(&rows));
    }

    pub(super) fn light_map(gpu: &Gpu, size: UVec2) -> Self {
        Self::words(gpu, size.extend(LIGHT_LAYERS))
    }

    pub(super) fn size(&self) -> UVec2 {
        UVec2::new(self.texture.width(), self.texture.height())
    }

    pub(super) fn write_layer(&self, gpu: &Gpu, layer: u32, bytes: &[u8]) {
        self.write(gpu, UVec3::Z * layer, self.size(), bytes);
    }

    /// Writes a rectangle of one layer.
    pub(super) fn write(&self, gpu: &Gpu, corner: UVec3, size: UVec2, bytes: &[u8]) {
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: corner.z },
                ..self.texture.as_image_copy()
            },
            bytes,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(bytes.len() as u32 / size.y),
                rows_per_image: None,
            },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
    }
}
