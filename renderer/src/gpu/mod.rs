//! The wgpu renderer: it copies a plan to the GPU, and runs each stage as a compute pass.

mod device;
mod pass;
mod present;
mod resources;

pub use device::{Gpu, GpuError};
use embercast_scene::{Lighting, Scene};
use embercast_shaders::LIGHT_LAYERS;
use glam::IVec3;
use pass::{Pass, Shaders};
pub use present::Presenter;
use resources::Resources;

use crate::data::{LightCell, Ray};
use crate::plan::Plan;
use crate::{PictureSize, Stage};

/// Threads in a workgroup of the passes that go along a list.
const GROUP: i32 = 64;

/// Draws scenes through wgpu. A frame stays on the GPU unless it is asked for.
#[derive(Debug)]
pub struct GpuRenderer {
    shaders: Shaders,
    plan: Plan,
    /// One for each `LightPass`.
    light_passes: [Pass; 3],
    /// In the order in which they run.
    frame_passes: [Pass; 5],
    /// One for each finish.
    shade_passes: [Pass; 4],
    fill: Pass,
}

impl GpuRenderer {
    /// A renderer on this device.
    pub fn new(gpu: &Gpu) -> Self {
        let source = wgpu::ShaderSource::Wgsl(embercast_shaders::WGSL.into());
        let module = gpu
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("embercast"), source });
        Self {
            shaders: Shaders { gpu: gpu.clone(), module, resources: Resources::new(gpu) },
            plan: Plan::default(),
            light_passes: ["bake", "bounce", "map_light"].map(Pass::new),
            frame_passes: ["cast_rays", "light_sprites", "bin_sprites", "bin_quads", "overlay"]
                .map(Pass::new),
            shade_passes: ["shade_plain", "shade_rich", "shade_wet", "shade_smooth"].map(Pass::new),
            fill: Pass::new("fill"),
        }
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.shaders.gpu
    }

    /// Starts to bake all of a scene's light afresh.
    pub fn bake(&mut self, scene: &Scene) -> Result<(), GpuError> {
        self.upload(scene, PictureSize::LEAST, true);
        self.plan.lights.forget();
        self.light(scene);
        self.gpu().check()
    }

    /// Starts to draw a frame.
    pub fn draw(&mut self, scene: &Scene, size: PictureSize) -> Result<(), GpuError> {
        self.upload(scene, size, scene.lighting == Lighting::Lit);
        if scene.lighting == Lighting::Lit {
            self.light(scene);
        }
        self.shaders.run(&self.passes().map(|(_, pass)| pass));
        self.gpu().check()
    }

    /// Draws a frame, waiting for each stage before the next, and calls `done` as each ends.
    pub fn draw_by_stages(
        &mut self,
        scene: &Scene,
        size: PictureSize,
        mut done: impl FnMut(Stage),
    ) -> Result<(), GpuError> {
        self.upload(scene, size, scene.lighting == Lighting::Lit);
        self.gpu().finish()?;
        done(Stage::Plan);
        if scene.lighting == Lighting::Lit {
            self.light(scene);
        }
        self.gpu().finish()?;
        done(Stage::Light);
        for passes in self.passes().chunk_by(|a, b| a.0 == b.0) {
            passes.iter().for_each(|(_, pass)| self.shaders.run(&[*pass]));
            self.gpu().finish()?;
            done(passes[0].0);
        }
        Ok(())
    }

    /// The passes that follow the light, each with its count of workgroups.
    fn passes(&self) -> [(Stage, (&Pass, IVec3)); 6] {
        let view = &self.plan.view;
        let along = |count: i32| IVec3::new((count + GROUP - 1) / GROUP, 1, 1);
        let (bins, tiles) = (along(view.tiles_across).with_y(view.tiles_down()), self.tiles());
        let [cast, light_sprites, bin_sprites, bin_quads, overlay] = &self.frame_passes;
        [
            (Stage::Cast, (cast, along(view.size.x))),
            (Stage::Cast, (light_sprites, along(view.sprites))),
            (Stage::Shade, (bin_sprites, bins * view.sprites.signum())),
            (Stage::Shade, (&self.shade_passes[view.finish as usize], tiles)),
            (Stage::Shade, (bin_quads, bins * view.quads.signum())),
            (Stage::Shade, (overlay, tiles * view.quads.signum())),
        ]
    }

    /// Starts to write one constant over the last frame: the least that any frame of its size can cost.
    pub fn fill(&self) -> Result<(), GpuError> {
        self.shaders.run(&[(&self.fill, self.tiles())]);
        self.gpu().check()
    }

    /// Waits for the last frame, and gives its pixels row by row.
    pub fn read_frame(&self) -> Result<Vec<u32>, GpuError> {
        self.read(&self.shaders.resources.frame)
    }

    /// Waits for the last bake, and gives its light cells row by row.
    pub fn read_light_cells(&self) -> Result<Vec<LightCell>, GpuError> {
        self.read(&self.shaders.resources.baked)
    }

    pub(crate) fn read_rays(&self) -> Result<Vec<Ray>, GpuError> {
        self.read(&self.shaders.resources.rays)
    }

    /// The light map, layer by layer.
    pub(crate) fn read_light_map(&self) -> Result<Vec<u32>, GpuError> {
        let texture = &self.shaders.resources.light_map.texture;
        let (width, height) = (texture.width(), texture.height());
        let padded = width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded * 4),
            rows_per_image: Some(height),
        };
        let words: Vec<u32> =
            self.gpu().read_back((padded * 4 * height * LIGHT_LAYERS).into(), |encoder, buffer| {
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
            })?;
        Ok(words.chunks(padded as usize).flat_map(|row| &row[..width as usize]).copied().collect())
    }

    fn read<T: bytemuck::Pod>(&self, from: &wgpu::Buffer) -> Result<Vec<T>, GpuError> {
        self.gpu()
            .read_back(from.size(), |encoder, to| encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size()))
    }

    fn tiles(&self) -> IVec3 {
        IVec3::new(self.plan.view.tiles_across, self.plan.view.tiles_down(), 1)
    }

    fn upload(&mut self, scene: &Scene, size: PictureSize, lit: bool) {
        let changed = self.plan.update(scene, size);
        if self.shaders.resources.upload(&self.shaders.gpu, &self.plan, scene, changed, lit) {
            let passes = self.light_passes.iter_mut().chain(&mut self.frame_passes);
            passes.chain(&mut self.shade_passes).chain([&mut self.fill]).for_each(Pass::unbind);
        }
    }

    fn light(&mut self, scene: &Scene) {
        let Shaders { gpu, resources, .. } = &self.shaders;
        self.plan.lights.run(&self.plan.view, &scene.moving_lights, |pass, batch| {
            gpu.queue.write_buffer(&resources.jobs, 0, bytemuck::cast_slice(&batch.jobs));
            gpu.queue.write_buffer(&resources.lights, 0, bytemuck::cast_slice(&batch.lights));
            let groups = IVec3::new(1, 1, batch.jobs.len() as i32);
            self.shaders.run(&[(&self.light_passes[pass as usize], groups)]);
        });
    }
}
