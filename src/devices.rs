//! Decides what draws: a GPU through wgpu, or the CPU.

use anyhow::Result;
use clap::{Args, ValueEnum};
use embercast_renderer::{CpuRenderer, Gpu, GpuRenderer, LightCell, Painter, PictureSize};
use embercast_world::Scene;
use wgpu::{Instance, InstanceDescriptor, Surface};

use crate::output::{print, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum On {
    /// wgpu, on any adapter, a software one included
    Gpu,
    /// The CPU renderer, on all cores
    Cpu,
}

/// Which of wgpu's adapters.
#[derive(Clone, Debug, Args)]
pub(crate) struct AdapterArgs {
    /// Use the adapter whose name holds this; `list` lists them. WGPU_BACKEND chooses a back end
    #[arg(long, value_name = "NAME|list")]
    pub(crate) adapter: Option<String>,
}

impl AdapterArgs {
    /// Lists the adapters if that is what was asked for, and tells whether it was.
    pub(crate) fn listed(&self) -> Result<bool> {
        if self.adapter.as_deref() != Some("list") {
            return Ok(false);
        }
        let adapters = Gpu::adapters(&headless(), None);
        Gpu::choose(adapters.clone(), None)?;
        adapters.iter().try_for_each(|adapter| print(Gpu::describe(adapter)))?;
        Ok(true)
    }

    /// Opens the adapter, whatever kind it is, and says which.
    pub(crate) fn open(&self) -> Result<Gpu> {
        self.open_for(&headless(), None)
    }

    fn open_for(&self, instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Gpu> {
        announce(Gpu::choose(Gpu::adapters(instance, surface), self.adapter.as_deref())?)
    }
}

fn headless() -> Instance {
    Instance::new(InstanceDescriptor::new_without_display_handle_from_env())
}

fn announce(adapter: wgpu::Adapter) -> Result<Gpu> {
    let gpu = Gpu::open(adapter)?;
    say(format_args!("Using the GPU: {}.", Gpu::describe(gpu.adapter())));
    Ok(gpu)
}

/// Which renderer.
#[derive(Clone, Debug, Args)]
pub(crate) struct DeviceArgs {
    /// The renderer [default: a hardware GPU, or else the CPU]
    #[arg(long)]
    pub(crate) on: Option<On>,
    #[command(flatten)]
    pub(crate) adapter: AdapterArgs,
}

impl DeviceArgs {
    /// Whether the CPU may not stand in for a GPU.
    pub(crate) fn insists_on_gpu(&self) -> bool {
        self.on.map_or(self.adapter.adapter.is_some(), |on| on == On::Gpu)
    }

    /// The GPU to draw on, if any. The CPU renderer is several times faster than a software adapter.
    pub(crate) fn open_for(&self, instance: &Instance, surface: Option<&Surface<'_>>) -> Result<Option<Gpu>> {
        if self.insists_on_gpu() {
            return self.adapter.open_for(instance, surface).map(Some);
        }
        let hardware =
            Gpu::adapters(instance, surface).into_iter().filter(|adapter| !Gpu::is_software(adapter));
        Ok(hardware.into_iter().find_map(|adapter| announce(adapter).inspect_err(|error| say(error)).ok()))
    }

    pub(crate) fn announce_cpu(&self) {
        let why = if self.on.is_none() { ", since there is no hardware GPU to use" } else { "" };
        say(format_args!("Using the CPU ({}){why}.", Painter::fastest().name()));
    }

    pub(crate) fn off_screen(&self) -> Result<OffScreen> {
        let gpu = if self.on == Some(On::Cpu) { None } else { self.open_for(&headless(), None)? };
        Ok(gpu.map_or_else(
            || {
                self.announce_cpu();
                OffScreen::Cpu(Box::default())
            },
            |gpu| OffScreen::Gpu(Box::new(GpuRenderer::new(&gpu))),
        ))
    }
}

/// A renderer whose results are wanted in memory.
#[derive(Debug)]
pub(crate) enum OffScreen {
    Gpu(Box<GpuRenderer>),
    Cpu(Box<CpuRenderer>),
}

impl OffScreen {
    pub(crate) fn draw(&mut self, scene: &Scene, size: PictureSize) -> Result<Vec<u32>> {
        match self {
            Self::Gpu(renderer) => Ok(renderer.draw(scene, size).and_then(|()| renderer.read_frame())?),
            Self::Cpu(renderer) => {
                let mut pixels = vec![0; size.pixels()];
                renderer.draw(scene, size, Painter::fastest(), &mut pixels);
                Ok(pixels)
            }
        }
    }

    pub(crate) fn bake(&mut self, scene: &Scene) -> Result<Vec<LightCell>> {
        match self {
            Self::Gpu(renderer) => Ok(renderer.bake(scene).and_then(|()| renderer.read_light_cells())?),
            Self::Cpu(renderer) => Ok(renderer.bake(scene).to_vec()),
        }
    }
}
