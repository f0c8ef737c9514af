//! Chooses an adapter, opens its device, and turns whatever goes wrong with it into an error.

use std::sync::{Arc, OnceLock};

use wgpu::{Adapter, AdapterInfo, DeviceType};

/// Why the GPU can't draw.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    /// wgpu found nothing that runs compute shaders.
    #[error(
        "there is no GPU adapter that runs compute shaders; install a driver (on Debian and Ubuntu, \
         mesa-vulkan-drivers has a software one)"
    )]
    NoAdapter,
    /// No adapter has the name that was asked for.
    #[error("no adapter's name holds `{wanted}`; there are: {found}")]
    NoSuchAdapter {
        /// The name.
        wanted: String,
        /// The adapters that there are.
        found: String,
    },
    /// The device failed, or was lost. It is of no more use; a new one may be.
    #[error("the GPU failed: {0}")]
    Failed(String),
}

/// An adapter's open device.
#[derive(Clone, Debug)]
pub struct Gpu {
    adapter: Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first thing that went wrong.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The adapters that can run the renderer, and show on `surface` if there is one, best first.
    pub fn adapters(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Vec<Adapter> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters.retain(|adapter| {
            let computes =
                adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
            computes && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
        });
        adapters.sort_by_key(|adapter| {
            let info = adapter.get_info();
            (
                is_software(&info),
                info.backend == wgpu::Backend::Gl,
                info.device_type != DeviceType::DiscreteGpu,
            )
        });
        adapters
    }

    /// The best of `adapters` whose [description](Self::describe) holds `name`, in any letter case.
    pub fn choose(adapters: Vec<Adapter>, name: Option<&str>) -> Result<Adapter, GpuError> {
        let names: Vec<String> = adapters.iter().map(Self::describe).collect();
        let wanted = name.unwrap_or_default();
        let found = names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase()));
        found.and_then(|index| adapters.into_iter().nth(index)).ok_or_else(|| match &names[..] {
            [] => GpuError::NoAdapter,
            _ => GpuError::NoSuchAdapter { wanted: wanted.to_owned(), found: names.join("; ") },
        })
    }

    /// An adapter's name and back end, and whether it is software.
    pub fn describe(adapter: &Adapter) -> String {
        let info = adapter.get_info();
        format!(
            "{} on {}{}",
            info.name,
            info.backend,
            if is_software(&info) { ", a software adapter" } else { "" }
        )
    }

    /// Whether an adapter runs on the CPU.
    pub fn is_software(adapter: &Adapter) -> bool {
        is_software(&adapter.get_info())
    }

    /// Opens an adapter with the limits of a small device, so that what works here works there.
    pub fn open(adapter: Adapter) -> Result<Self, GpuError> {
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_defaults().using_resolution(adapter.limits()),
            ..Default::default()
        });
        let (device, queue) =
            pollster::block_on(request).map_err(|error| GpuError::Failed(error.to_string()))?;
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, why| _ = on_loss.set(format!("its device was lost. {why}")));
        Ok(Self { adapter, device, queue, failure })
    }

    /// The adapter.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// Its queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Whether all has gone well so far.
    pub fn check(&self) -> Result<(), GpuError> {
        self.failure.get().map_or(Ok(()), |failure| Err(GpuError::Failed(failure.clone())))
    }

    /// Waits until the GPU has done all that it was given.
    pub fn finish(&self) -> Result<(), GpuError> {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| GpuError::Failed(error.to_string()))?;
        self.check()
    }

    /// Has `copy` fill a buffer of so many bytes, and reads it.
    pub(super) fn read_back<T: bytemuck::Pod>(
        &self,
        bytes: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<T>, GpuError> {
        let staging = self.buffer("read back", bytes, wgpu::BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &staging);
        self.queue.submit([encoder.finish()]);
        staging.map_async(wgpu::MapMode::Read, .., |_| ());
        self.finish()?;
        let mapped = staging.get_mapped_range(..).map_err(|error| GpuError::Failed(error.to_string()))?;
        Ok(bytemuck::pod_collect_to_vec(&mapped))
    }

    pub(super) fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }
}

fn is_software(info: &AdapterInfo) -> bool {
    info.device_type == DeviceType::Cpu
}
