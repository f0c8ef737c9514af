//! Draws a GPU's first frames on the CPU, while its shaders compile. Direct3D's own compiler takes many seconds.

use embercast_renderer::{CpuRenderer, Gpu};

use crate::playing::{Showing, Stretcher};

#[derive(Default)]
pub(super) struct StandIn {
    renderer: CpuRenderer,
    stretcher: Stretcher,
    pixels: Vec<u32>,
}

impl StandIn {
    /// There is one only if the surface can take the CPU's pixels as they are.
    pub(super) fn for_surface(
        config: &mut wgpu::SurfaceConfiguration,
        allowed: wgpu::TextureUsages,
    ) -> Option<Self> {
        if config.format != wgpu::TextureFormat::Bgra8Unorm
            || !allowed.contains(wgpu::TextureUsages::COPY_DST)
        {
            return None;
        }
        config.usage |= wgpu::TextureUsages::COPY_DST;
        let mut stand_in = Self::default();
        stand_in.renderer.spread_bakes();
        Some(stand_in)
    }

    pub(super) fn draw(&mut self, frame: Showing<'_>) {
        self.pixels.resize(frame.whole.element_product() as usize, 0);
        self.stretcher.draw(&mut self.renderer, frame, &mut self.pixels, None);
    }

    /// Puts the last frame, which is so many pixels wide, in a texture that is no larger.
    pub(super) fn copy_to(&self, gpu: &Gpu, width: u32, target: &wgpu::Texture) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(width * size_of::<u32>() as u32),
            rows_per_image: None,
        };
        let bytes = bytemuck::cast_slice(&self.pixels);
        gpu.queue().write_texture(target.as_image_copy(), bytes, layout, target.size());
        gpu.queue().submit([]);
    }
}
