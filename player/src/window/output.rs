//! Puts frames in a window, from either renderer, and starts again when a surface or a device is lost.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use embercast_renderer::{CpuRenderer, DrawStage, Gpu, GpuRenderer, Painter, PictureSize};
use embercast_scene::Scene;
use embercast_system::clock::Stopwatch;
use embercast_window::{PixelSurface, Window, WindowSize};
use wgpu::CurrentSurfaceTexture;

use crate::devices::{DeviceArgs, On, Opened};
use crate::laps::Laps;
use crate::output::say;

/// How many times in a row a GPU is set up again before the CPU takes over.
const GPU_TRIES: u32 = 3;
/// A renderer that has worked for this long is not held to the failures before it.
const PROVEN: Duration = Duration::from_secs(300);

/// A scene to draw at `size`, stretched over a window that is `whole`.
#[derive(Clone, Copy)]
pub(super) struct Showing<'a> {
    pub(super) scene: &'a Scene,
    pub(super) size: PictureSize,
    pub(super) whole: WindowSize,
}

pub(super) struct Presenter {
    device: DeviceArgs,
    /// None only while it is being replaced: a window has one surface at a time.
    output: Option<Output>,
    /// Failures in a row, and when the last was.
    failures: u32,
    failed_at: Stopwatch,
    /// Whether a GPU waits for the display.
    pub(super) vsync: bool,
}

enum Output {
    Gpu(Box<GpuOutput>),
    Cpu(Box<CpuOutput>),
}

impl Presenter {
    pub(super) fn new(window: &Window, device: DeviceArgs) -> Result<Self> {
        let output = Some(Output::new(window, &device)?);
        Ok(Self { output, device, failures: 0, failed_at: Stopwatch::start(), vsync: true })
    }

    /// Whether showing a frame waits for the display.
    pub(super) fn keeps_time(&self) -> bool {
        matches!(&self.output, Some(Output::Gpu(output)) if output.is_hardware)
    }

    /// With `laps`, each stage is timed, so a GPU waits for one before it starts the next.
    pub(super) fn show(
        &mut self,
        window: &Window,
        frame: Showing<'_>,
        laps: Option<&mut Laps>,
    ) -> Result<()> {
        let shown = match &mut self.output {
            Some(Output::Gpu(output)) => output.show(window, frame, self.vsync, laps),
            Some(Output::Cpu(output)) => output.show(window, frame, laps),
            None => Ok(()),
        };
        let Err(error) = shown else { return Ok(()) };
        self.failures = if self.failed_at.elapsed() < PROVEN { self.failures + 1 } else { 1 };
        self.failed_at = Stopwatch::start();
        if self.failures > 2 * GPU_TRIES {
            return Err(error.context("the window can't be drawn"));
        }
        say(format_args!("Starting the renderer again: {error:#}"));
        self.output = None;
        let again = (self.failures <= GPU_TRIES).then(|| Output::new(window, &self.device).ok()).flatten();
        let cpu = || Output::new(window, &DeviceArgs { on: Some(On::Cpu), ..self.device.clone() });
        self.output = Some(again.map_or_else(cpu, Ok)?);
        Ok(())
    }
}

impl Output {
    fn new(window: &Window, device: &DeviceArgs) -> Result<Self> {
        if device.on != Some(On::Cpu) {
            match GpuOutput::new(window, device) {
                Ok(Some(output)) => return Ok(Self::Gpu(Box::new(output))),
                Err(error) if device.insists_on_gpu() => return Err(error),
                Err(error) => tracing::debug!("no GPU: {error:#}"),
                Ok(None) => {}
            }
        }
        device.announce_cpu();
        let surface = PixelSurface::new(window)?;
        Ok(Self::Cpu(Box::new(CpuOutput { surface, renderer: CpuRenderer::default(), smaller: Vec::new() })))
    }
}

struct GpuOutput {
    /// It is dropped first. After a loss its queue may hold one of the surface's textures, which must not outlive that.
    renderer: GpuRenderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    is_hardware: bool,
}

impl GpuOutput {
    fn new(window: &Window, device: &DeviceArgs) -> Result<Option<Self>> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(
            Box::new(window.handle()),
        ));
        let surface =
            instance.create_surface(window.handle()).context("no GPU driver can draw in this window")?;
        let Some(Opened { adapter, gpu }) = device.open_for(&instance, Some(&surface))? else {
            return Ok(None);
        };
        let mut config =
            surface.get_default_config(&adapter, 1, 1).context("the GPU can't draw in this window")?;
        let formats = surface.get_capabilities(&adapter).formats;
        let plain = |format: &wgpu::TextureFormat| {
            matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
        };
        config.format = formats.into_iter().find(plain).unwrap_or(config.format);
        config.desired_maximum_frame_latency = 1;
        let renderer = GpuRenderer::new(&gpu);
        let is_hardware = !Gpu::is_software(&gpu.info());
        Ok(Some(Self { surface, config, configured: false, renderer, is_hardware }))
    }

    fn show(
        &mut self,
        window: &Window,
        frame: Showing<'_>,
        vsync: bool,
        laps: Option<&mut Laps>,
    ) -> Result<()> {
        let Showing { scene, size, whole } = frame;
        let mode = if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        self.configured &= std::mem::replace(&mut self.config.present_mode, mode) == mode;
        match laps {
            Some(laps) => self.renderer.draw_by_stages(scene, size, |stage| laps.end(stage.name()))?,
            None => self.renderer.draw(scene, size)?,
        }
        let gpu = self.renderer.gpu().clone();
        let largest = gpu.device().limits().max_texture_dimension_2d;
        let wanted = (whole.width.min(largest), whole.height.min(largest));
        if !self.configured || (self.config.width, self.config.height) != wanted {
            self.config.width = wanted.0;
            self.config.height = wanted.1;
            self.surface.configure(gpu.device(), &self.config);
            gpu.check()?;
        }
        let acquired = self.surface.get_current_texture();
        self.configured =
            !matches!(acquired, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated);
        match acquired {
            CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => {
                if let Err(error) = self.renderer.copy_to(&target.texture) {
                    abandon(target);
                    return Err(error.into());
                }
                window.before_present();
                gpu.queue().present(target);
            }
            CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Occluded
            | CurrentSurfaceTexture::Outdated => {}
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                gpu.check()?;
                bail!("the window's surface was lost")
            }
        }
        Ok(gpu.check()?)
    }
}

/// Lets go of a surface's texture whose device may be lost.
///
/// wgpu can then neither present nor discard it, and panics when the surface is dropped with the texture still out.
/// Only while a thread unwinds does it release one without its device. This unwinding prints nothing.
fn abandon(target: wgpu::SurfaceTexture) {
    _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(move || {
        let _dropped_on_the_way = target;
        std::panic::resume_unwind(Box::new(()))
    }));
}

struct CpuOutput {
    surface: PixelSurface,
    renderer: CpuRenderer,
    /// The frame, when it is drawn smaller than the window.
    smaller: Vec<u32>,
}

impl CpuOutput {
    fn show(&mut self, window: &Window, frame: Showing<'_>, mut laps: Option<&mut Laps>) -> Result<()> {
        let Showing { scene, size, whole } = frame;
        let done = |stage: DrawStage| laps.iter_mut().for_each(|laps| laps.end(stage.name()));
        let paint = |pixels: &mut [u32]| {
            if pixels.len() == size.pixels() {
                self.renderer.draw_by_stages(scene, size, Painter::fastest(), pixels, done);
            } else {
                self.smaller.resize(size.pixels(), 0);
                self.renderer.draw_by_stages(scene, size, Painter::fastest(), &mut self.smaller, done);
                stretch(&self.smaller, size, pixels, whole);
            }
        };
        Ok(self.surface.show(window, whole, paint)?)
    }
}

/// Gives each of the window's pixels the colour of the nearest in the smaller picture.
fn stretch(smaller: &[u32], size: PictureSize, pixels: &mut [u32], whole: WindowSize) {
    for (y, row) in (0..).zip(pixels.chunks_mut(whole.width as usize)) {
        let from = &smaller[(y * size.height() / whole.height * size.width()) as usize..];
        for (x, pixel) in (0..).zip(row) {
            *pixel = from[(x * size.width() / whole.width) as usize];
        }
    }
}
