//! Puts frames in a window, from either renderer, and starts again when a surface or a device is lost.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use embercast_renderer::{CpuRenderer, Gpu, GpuRenderer};
use embercast_system::clock::Stopwatch;
use embercast_window::{PixelSurface, Window, WindowSize};
use wgpu::CurrentSurfaceTexture;

use super::stand_in::StandIn;
use crate::devices::{DeviceArgs, On, Opened};
use crate::laps::Laps;
use crate::output::say;
use crate::playing::{Renderer, Renderers, Showing, Stretcher};

/// How many times in a row a GPU is set up again before the CPU takes over.
const GPU_TRIES: u32 = 3;
/// A renderer that has worked for this long is not held to the failures before it.
const PROVEN: Duration = Duration::from_secs(300);

pub(super) struct Presenter {
    device: DeviceArgs,
    renderers: Renderers,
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
    pub(super) fn new(window: &Window, device: DeviceArgs, renderers: Renderers) -> Result<Self> {
        let output = Some(Output::new(window, &device, &renderers)?);
        Ok(Self { output, device, renderers, failures: 0, failed_at: Stopwatch::start(), vsync: true })
    }

    /// Whether showing a frame waits for the display.
    pub(super) fn keeps_time(&self) -> bool {
        matches!(&self.output, Some(Output::Gpu(output)) if output.is_hardware)
    }

    /// Whether it may, as a software adapter does on some displays.
    pub(super) fn may_wait(&self) -> bool {
        self.vsync && matches!(self.output, Some(Output::Gpu(_)))
    }

    /// With `laps`, each stage is timed.
    pub(super) fn show(
        &mut self,
        window: &Window,
        frame: Showing<'_>,
        laps: Option<&mut Laps>,
    ) -> Result<()> {
        let shown = match (&mut self.output, &mut *self.renderers.shown()) {
            (Some(Output::Gpu(output)), Renderer::Gpu(renderer)) => {
                output.show(renderer, window, frame, self.vsync, laps)
            }
            (Some(Output::Cpu(output)), Renderer::Cpu(renderer)) => {
                output.show(renderer, window, frame, laps)
            }
            _ => Ok(()),
        };
        let Err(error) = shown else { return Ok(()) };
        self.failures = if self.failed_at.elapsed() < PROVEN { self.failures + 1 } else { 1 };
        self.failed_at = Stopwatch::start();
        if self.failures > 2 * GPU_TRIES {
            return Err(error.context("the window can't be drawn"));
        }
        say(format_args!("Starting the renderer again: {error:#}"));
        self.output = None;
        let again = (self.failures <= GPU_TRIES)
            .then(|| Output::new(window, &self.device, &self.renderers).ok())
            .flatten();
        let cpu =
            || Output::new(window, &DeviceArgs { on: Some(On::Cpu), ..self.device.clone() }, &self.renderers);
        self.output = Some(again.map_or_else(cpu, Ok)?);
        Ok(())
    }
}

impl Output {
    fn new(window: &Window, device: &DeviceArgs, renderers: &Renderers) -> Result<Self> {
        if device.on != Some(On::Cpu) {
            match GpuOutput::new(window, device, renderers) {
                Ok(Some(output)) => return Ok(Self::Gpu(Box::new(output))),
                Err(error) if device.insists_on_gpu() => return Err(error),
                Err(error) => tracing::debug!("no GPU: {error:#}"),
                Ok(None) => {}
            }
        }
        device.announce_cpu();
        let surface = PixelSurface::new(window)?;
        Ok(Self::Cpu(Box::new(CpuOutput { surface, stretcher: Stretcher::default() })))
    }
}

struct GpuOutput {
    renderers: Renderers,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    is_hardware: bool,
    stand_in: Option<StandIn>,
}

/// The renderers go first. After a loss their queue may hold one of the surface's textures, which must not outlive that.
impl Drop for GpuOutput {
    fn drop(&mut self) {
        self.renderers.switch_to(None);
    }
}

impl GpuOutput {
    fn new(window: &Window, device: &DeviceArgs, renderers: &Renderers) -> Result<Option<Self>> {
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
        let wgpu::SurfaceCapabilities { formats, usages, .. } = surface.get_capabilities(&adapter);
        let plain = |format: &wgpu::TextureFormat| {
            matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
        };
        config.format = formats.into_iter().find(plain).unwrap_or(config.format);
        config.desired_maximum_frame_latency = 1;
        renderers.switch_to(Some(GpuRenderer::new(&gpu)));
        let is_hardware = !Gpu::is_software(&gpu.info());
        let stand_in = renderers.are_compiling().then(|| StandIn::for_surface(&mut config, usages)).flatten();
        let renderers = renderers.clone();
        Ok(Some(Self { surface, config, configured: false, renderers, is_hardware, stand_in }))
    }

    fn show(
        &mut self,
        renderer: &mut GpuRenderer,
        window: &Window,
        frame: Showing<'_>,
        vsync: bool,
        laps: Option<&mut Laps>,
    ) -> Result<()> {
        let Showing { scene, size, whole } = frame;
        let mode = if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        self.configured &= std::mem::replace(&mut self.config.present_mode, mode) == mode;
        self.stand_in.take_if(|_| !self.renderers.are_compiling());
        match (&mut self.stand_in, laps) {
            (Some(stand_in), _) => stand_in.draw(frame),
            (None, Some(laps)) => laps.draw(renderer, scene, size)?,
            (None, None) => renderer.draw(scene, size)?,
        }
        let gpu = renderer.gpu().clone();
        let largest = gpu.device().limits().max_texture_dimension_2d;
        let wanted = (whole.x.min(largest), whole.y.min(largest));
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
                let copied = match &self.stand_in {
                    Some(stand_in) => {
                        stand_in.copy_to(&gpu, whole.x, &target.texture);
                        gpu.check()
                    }
                    None => renderer.copy_to(&target.texture),
                };
                if let Err(error) = copied {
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
    stretcher: Stretcher,
}

impl CpuOutput {
    fn show(
        &mut self,
        renderer: &mut CpuRenderer,
        window: &Window,
        frame: Showing<'_>,
        laps: Option<&mut Laps>,
    ) -> Result<()> {
        let whole = WindowSize { width: frame.whole.x, height: frame.whole.y };
        Ok(self.surface.show(window, whole, |pixels| self.stretcher.draw(renderer, frame, pixels, laps))?)
    }
}
