//! Decides what draws: a GPU through wgpu, or the CPU.

use std::path::Path;

use anyhow::Result;
use clap::{Args, ValueEnum};
use embercast_renderer::{CpuRenderer, Gpu, GpuError, GpuRenderer, LightCell, Painter, PictureSize};
use embercast_scene::Scene;
use wgpu::{Instance, InstanceDescriptor, Surface};

use crate::output::{print, say};

/// Which renderer draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum On {
    /// wgpu, on any adapter, a software one included
    Gpu,
    /// The CPU renderer, on all cores
    Cpu,
}

/// Which of wgpu's adapters.
#[derive(Clone, Debug, Args)]
pub struct AdapterArgs {
    /// Use the adapter whose name holds this; `list` lists them. WGPU_BACKEND chooses a back end
    #[arg(long, value_name = "NAME|list")]
    pub adapter: Option<String>,
}

impl AdapterArgs {
    /// Lists the adapters if that is what was asked for, and tells whether it was.
    pub fn listed(&self) -> Result<bool> {
        if self.adapter.as_deref() != Some("list") {
            return Ok(false);
        }
        let adapters = Gpu::adapters(&headless(), None);
        Gpu::choose(adapters.clone(), None)?;
        adapters.iter().try_for_each(|adapter| print(Gpu::describe(&adapter.get_info())))?;
        Ok(true)
    }

    /// Opens the adapter, whatever kind it is, and says which.
    pub fn open(&self) -> Result<Gpu> {
        Ok(self.open_for(&headless(), None)?.gpu)
    }

    fn open_for(&self, instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Opened> {
        announce(Gpu::choose(Gpu::adapters(instance, surface), self.adapter.as_deref())?)
    }
}

fn headless() -> Instance {
    Instance::new(InstanceDescriptor::new_without_display_handle_from_env())
}

/// A GPU, with the adapter that it was opened on.
pub struct Opened {
    /// What it was opened on.
    pub adapter: wgpu::Adapter,
    /// The device and its queue.
    pub gpu: Gpu,
}

fn announce(adapter: wgpu::Adapter) -> Result<Opened> {
    let gpu = Gpu::open(&adapter)?;
    say(format_args!("Using the GPU: {}.", Gpu::describe(&gpu.info())));
    Ok(Opened { adapter, gpu })
}

/// Mesa's layer for ordering GPUs looks for a Wayland display, and where there can be none, libwayland prints an error.
/// Unless the layer was asked to pick a GPU, this turns it off there.
///
/// # Safety
///
/// No other thread may be running.
#[allow(unsafe_code)]
pub unsafe fn silence_display_probe() {
    let is_set = |name: &str| std::env::var_os(name).is_some();
    let has_runtime_folder =
        std::env::var_os("XDG_RUNTIME_DIR").is_some_and(|it| Path::new(&it).is_absolute());
    if cfg!(unix) && !has_runtime_folder && !is_set("MESA_VK_DEVICE_SELECT") && !is_set("DRI_PRIME") {
        // SAFETY: no other thread can be reading the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// Which renderer.
#[derive(Clone, Debug, Args)]
pub struct DeviceArgs {
    /// The renderer [default: a hardware GPU, or else the CPU]
    #[arg(long)]
    pub on: Option<On>,
    /// Which GPU.
    #[command(flatten)]
    pub adapter: AdapterArgs,
}

impl DeviceArgs {
    /// Whether the CPU may not stand in for a GPU.
    pub fn insists_on_gpu(&self) -> bool {
        self.on.map_or(self.adapter.adapter.is_some(), |on| on == On::Gpu)
    }

    /// The GPU to draw on, if any. The CPU renderer is several times faster than a software adapter.
    pub fn open_for(&self, instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Option<Opened>> {
        if self.insists_on_gpu() {
            return self.adapter.open_for(instance, surface).map(Some);
        }
        let hardware = Gpu::adapters(instance, surface)
            .into_iter()
            .filter(|adapter| !Gpu::is_software(&adapter.get_info()));
        Ok(hardware.into_iter().find_map(|adapter| announce(adapter).inspect_err(|error| say(error)).ok()))
    }

    pub(crate) fn announce_cpu(&self) {
        let why = if self.on.is_none() { ", since there is no hardware GPU to use" } else { "" };
        say(format_args!("Using the CPU ({}){why}.", Painter::fastest().name()));
    }

    /// Opens the renderer that these arguments choose, with no window.
    pub fn off_screen(&self) -> Result<OffScreen> {
        let opened = if self.on == Some(On::Cpu) { None } else { self.open_for(&headless(), None)? };
        if opened.is_none() {
            self.announce_cpu();
        }
        let gpu = opened.map(|opened| GpuRenderer::new(&opened.gpu));
        Ok(OffScreen { gpu, insists_on_gpu: self.insists_on_gpu(), cpu: CpuRenderer::default() })
    }
}

/// A renderer whose results are wanted in memory. By default it is the CPU.
#[derive(Debug, Default)]
pub struct OffScreen {
    gpu: Option<GpuRenderer>,
    insists_on_gpu: bool,
    cpu: CpuRenderer,
}

impl OffScreen {
    /// A scene's pixels, row by row.
    pub fn draw(&mut self, scene: &Scene, size: PictureSize) -> Result<Vec<u32>> {
        let drawn =
            self.on_gpu(|renderer| renderer.draw(scene, size).and_then(|()| renderer.read_frame()))?;
        Ok(drawn.unwrap_or_else(|| {
            let mut pixels = vec![0; size.pixels()];
            self.cpu.draw(scene, size, Painter::fastest(), &mut pixels);
            pixels
        }))
    }

    pub(crate) fn bake(&mut self, scene: &Scene) -> Result<Vec<LightCell>> {
        let baked =
            self.on_gpu(|renderer| renderer.bake(scene).and_then(|()| renderer.read_light_cells()))?;
        Ok(baked.unwrap_or_else(|| self.cpu.bake(scene)))
    }

    /// What the GPU makes, or nothing if the work is left to the CPU.
    fn on_gpu<T>(&mut self, work: impl FnOnce(&mut GpuRenderer) -> Result<T, GpuError>) -> Result<Option<T>> {
        match self.gpu.as_mut().map(work).transpose() {
            Err(error) if !self.insists_on_gpu => {
                say(format_args!("Using the CPU, since {error}"));
                self.gpu = None;
                Ok(None)
            }
            made => Ok(made?),
        }
    }
}
