//! A texture of whole numbers, which is how read-only data reaches a shader without using up a storage buffer.

use embercast_scene::limits;
use embercast_shaders::{IN_THE_OPEN, LIGHT_LAYERS, RECORD_ROW, STOREY_SHIFT};
use glam::{IVec4, UVec2, UVec3, Vec3Swizzles};
use wgpu::{TextureFormat, TextureUsages, TextureViewDimension};

use super::Gpu;
use crate::data::Light;

/// The bytes in a row of a table of records.
const ROW_BYTES: usize = RECORD_ROW as usize * size_of::<IVec4>();

/// A light as a table has it, in two texels. The fewer those are, the faster a software adapter adds lights.
pub(super) type LightRecord = [IVec4; 2];

// A clearing lies within a light's radius, so a byte holds how far each of its edges is from the light's cell.
const _: () = assert!(limits::LIGHT_RADIUS < i8::MAX as i32);

impl Light {
    fn record(&self) -> LightRecord {
        let [red, green, blue] = self.colour.to_array();
        let edges = self.clearing - (self.at.xyxy() >> 16_i32);
        let clearing = i32::from_le_bytes(edges.to_array().map(|edge| edge as u8));
        let blue_and_place =
            blue | (i32::from(self.in_the_open) * IN_THE_OPEN) | (self.storey << STOREY_SHIFT);
        [
            self.at.extend(self.inverse_radius),
            IVec4::new(red | (green << 16), blue_and_place, self.radius, clearing),
        ]
    }
}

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

    /// One with room for so many records.
    pub(super) fn records<T>(gpu: &Gpu, count: usize) -> Self {
        let rows = (count * size_of::<T>()).div_ceil(ROW_BYTES) as u32;
        Self::new(gpu, UVec3::new(RECORD_ROW as u32, rows, 1), TextureFormat::Rgba32Sint)
    }

    /// Writes lights as the first of its [records](Self::records).
    pub(super) fn write_lights(&self, gpu: &Gpu, lights: &[Light]) {
        let in_a_row = ROW_BYTES / size_of::<LightRecord>();
        let rows = lights.len().div_ceil(in_a_row).max(1);
        let mut records: Vec<LightRecord> = lights.iter().map(Light::record).collect();
        records.resize(rows * in_a_row, LightRecord::default());
        self.write(gpu, UVec3::ZERO, UVec2::new(self.size().x, rows as u32), bytemuck::cast_slice(&records));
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
