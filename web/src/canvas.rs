//! Puts frames on a canvas, from either renderer. The browser stretches the canvas over the page.

use anyhow::{Context, Result, bail};
use embercast_player::laps::Laps;
use embercast_renderer::{CpuRenderer, DrawStage, Gpu, GpuRenderer, Painter, PictureSize};
use embercast_scene::Scene;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::CurrentSurfaceTexture;

use crate::{page, thrown};

/// The visitor's GPU, through WebGPU.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Device {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    pub(crate) gpu: Gpu,
}

#[wasm_bindgen]
impl Device {
    /// Opens the fastest that there is.
    pub async fn open() -> Result<Self, JsError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(thrown)?;
        let gpu = Gpu::open_async(&adapter).await.map_err(thrown)?;
        Ok(Self { instance, adapter, gpu })
    }
}

/// A canvas that a GPU draws on.
pub(crate) struct GpuCanvas {
    element: HtmlCanvasElement,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    size: Option<PictureSize>,
}

impl GpuCanvas {
    pub(crate) fn new(device: &Device, element: HtmlCanvasElement) -> Result<Self> {
        let surface = device.instance.create_surface(wgpu::SurfaceTarget::Canvas(element.clone()))?;
        let config =
            surface.get_default_config(&device.adapter, 1, 1).context("the GPU can't draw on a canvas")?;
        Ok(Self { element, surface, config, size: None })
    }

    /// With `laps`, each stage is timed.
    pub(crate) fn show(
        &mut self,
        renderer: &mut GpuRenderer,
        scene: &Scene,
        size: PictureSize,
        laps: Option<&mut Laps>,
    ) -> Result<()> {
        match laps {
            Some(laps) => laps.draw(renderer, scene, size)?,
            None => renderer.draw(scene, size)?,
        }
        if self.size.replace(size) != Some(size) {
            self.config.width = size.width();
            self.config.height = size.height();
            self.surface.configure(renderer.gpu().device(), &self.config);
        }
        let (CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target)) =
            self.surface.get_current_texture()
        else {
            bail!("the canvas was lost");
        };
        renderer.copy_to(&target.texture)?;
        renderer.gpu().queue().present(target);
        Ok(())
    }

    /// What has just been shown, as `0xRRGGBB`. A canvas is the one thing of a GPU's that a page can read at once.
    pub(crate) fn pixels(&self) -> Vec<u32> {
        let rgba = page::with(|page| page.pixels_of(&self.element));
        let (pixels, _) = rgba.as_chunks::<4>();
        pixels.iter().map(|[red, green, blue, _]| u32::from_be_bytes([0, *red, *green, *blue])).collect()
    }
}

/// What drawing on the CPU keeps from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct CpuCanvas {
    pixels: Vec<u32>,
}

impl CpuCanvas {
    /// With `laps`, each stage is timed.
    pub(crate) fn show(
        &mut self,
        renderer: &mut CpuRenderer,
        scene: &Scene,
        size: PictureSize,
        mut laps: Option<&mut Laps>,
    ) {
        self.pixels.resize(size.pixels(), 0);
        let done = |stage: DrawStage| laps.iter_mut().for_each(|laps| laps.end(stage.name()));
        renderer.draw_by_stages(scene, size, Painter::fastest(), &mut self.pixels, done);
        for pixel in &mut self.pixels {
            // In memory, that is red, green, blue and an opaque alpha.
            *pixel = (*pixel << 8 | 0xff).swap_bytes();
        }
        let rgba = Clamped(bytemuck::must_cast_slice(&self.pixels));
        page::with(|page| page.paint(rgba, size.width(), size.height()));
    }
}
