//! Chooses an adapter, opens its device, and turns whatever goes wrong with it into an error.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use wgpu::{Adapter, AdapterInfo, DeviceType};

/// Why the GPU can't draw.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    /// wgpu found nothing that runs compute shaders.
    #[error(
        "there is no GPU adapter that runs compute shaders. GL must be version 4.2 or later; with \
         NVIDIA's driver for Linux, use Vulkan. If there is no driver, install one (on Debian and Ubuntu, \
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

/// A device to draw on, with its queue.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first thing that is known to have gone wrong.
    failure: Arc<OnceLock<String>>,
}

/// An old version of GL may have compute shaders as an extension, but wgpu can't write them for it. wgpu asks EGL for
/// 3.3, and NVIDIA's driver gives just that.
fn is_old_gl(info: &AdapterInfo) -> bool {
    info.backend == wgpu::Backend::Gl
        && ["3.", "4.0", "4.1"].iter().any(|old| info.driver_info.starts_with(old))
}

impl Gpu {
    /// Draws on the caller's own device, which needs compute shaders, indirect dispatch and
    /// `wgpu::Limits::downlevel_defaults`. On GL it needs version 4.2, or ES 3.1.
    ///
    /// Its handlers of errors and of loss stay the caller's.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { device, queue, failure: Arc::default() }
    }

    /// The adapters that can run the renderer, and show on `surface` if there is one, best first.
    pub fn adapters(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Vec<Adapter> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters.retain(|adapter| {
            let computes = adapter
                .get_downlevel_capabilities()
                .flags
                .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::INDIRECT_EXECUTION);
            let shows = surface.is_none_or(|surface| adapter.is_surface_supported(surface));
            computes && shows && !is_old_gl(&adapter.get_info())
        });
        adapters.sort_by_key(|adapter| {
            let info = adapter.get_info();
            (
                Self::is_software(&info),
                info.backend == wgpu::Backend::Gl,
                info.device_type != DeviceType::DiscreteGpu,
                // Without dxcompiler.dll, Direct3D has only FXC, which takes many seconds over these shaders.
                info.backend == wgpu::Backend::Dx12,
            )
        });
        adapters
    }

    /// The best of `adapters` whose [description](Self::describe) holds `name`, in any letter case.
    pub fn choose(adapters: Vec<Adapter>, name: Option<&str>) -> Result<Adapter, GpuError> {
        let names: Vec<String> = adapters.iter().map(|adapter| Self::describe(&adapter.get_info())).collect();
        let wanted = name.unwrap_or_default();
        let found = names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase()));
        found.and_then(|index| adapters.into_iter().nth(index)).ok_or_else(|| match &names[..] {
            [] => GpuError::NoAdapter,
            _ => GpuError::NoSuchAdapter { wanted: wanted.to_owned(), found: names.join("; ") },
        })
    }

    /// An adapter's name and back end, and whether it is software.
    pub fn describe(info: &AdapterInfo) -> String {
        format!(
            "{} on {}{}",
            info.name,
            info.backend,
            if Self::is_software(info) { ", a software adapter" } else { "" }
        )
    }

    /// Whether an adapter runs on the CPU.
    pub fn is_software(info: &AdapterInfo) -> bool {
        info.device_type == DeviceType::Cpu
    }

    /// Opens an adapter with the limits of a small device, so that what works here works there.
    pub fn open(adapter: &Adapter) -> Result<Self, GpuError> {
        pollster::block_on(Self::open_async(adapter))
    }

    /// [`open`](Self::open) for a browser, where nothing may wait.
    pub async fn open_async(adapter: &Adapter) -> Result<Self, GpuError> {
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::downlevel_defaults().using_resolution(adapter.limits()),
            ..Default::default()
        });
        let (device, queue) = request.await.map_err(|error| GpuError::Failed(error.to_string()))?;
        let failure = Arc::new(OnceLock::new());
        let on_error = failure.clone();
        let on_loss = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, why| _ = on_loss.set(format!("its device was lost. {why}")));
        Ok(Self { device, queue, failure })
    }

    /// What its adapter is.
    pub fn info(&self) -> AdapterInfo {
        self.device.adapter_info()
    }

    /// Whether it can tell when its passes start and end.
    pub fn has_timestamps(&self) -> bool {
        self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY)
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

    /// What tells whether anything has gone wrong, without keeping the device open.
    pub fn failure_check(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let failure = self.failure.clone();
        move || failure.get().is_some()
    }

    /// Waits until the GPU has done all that it was given, or has been lost.
    pub fn finish(&self) -> Result<(), GpuError> {
        pollster::block_on(self.finish_async())
    }

    /// [`finish`](Self::finish) for a browser.
    pub async fn finish_async(&self) -> Result<(), GpuError> {
        let reading = self.read_back(4, |encoder, buffer| encoder.clear_buffer(buffer, 0, None));
        reading.arrived::<u32>().await.map(drop)
    }

    /// [`finish`](Self::finish) for timing, which returns the very moment that the work is done.
    ///
    /// wgpu panics if the device is lost meanwhile. That becomes an error here, once the panic's hook has run.
    pub fn finish_promptly(&self) -> Result<(), GpuError> {
        self.check()?;
        let wait = AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        let waited = std::panic::catch_unwind(wait).map_err(|_| self.loss())?;
        waited.map_err(|error| GpuError::Failed(error.to_string()))?;
        self.check()
    }

    pub(super) fn loss(&self) -> GpuError {
        GpuError::Failed(self.failure.get_or_init(|| "its device was lost".into()).clone())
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
