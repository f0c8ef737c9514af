//! Brings bytes back from the GPU. On a desktop that blocks the thread, and in a browser it is awaited.

use std::sync::mpsc;
use std::time::Duration;

use embercast_system::clock::Stopwatch;
use embercast_system::threads;
use futures_channel::oneshot;

use super::{Gpu, GpuError};

const SHORTEST_SLEEP: Duration = Duration::from_micros(50);
/// A sleep lasts for what has been waited so far, divided by this.
const SLEEP_SHARE: u32 = 16;

/// Bytes that are on their way, as they were when they were asked for.
pub(super) struct ReadBack {
    gpu: Gpu,
    staging: wgpu::Buffer,
    mapped: oneshot::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Gpu {
    /// Has `copy` fill a buffer of so many bytes, and starts to read it.
    pub(super) fn read_back(
        &self,
        bytes: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> ReadBack {
        let staging = self.buffer("read back", bytes, wgpu::BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &staging);
        self.queue.submit([encoder.finish()]);
        let (sender, mapped) = oneshot::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        ReadBack { gpu: self.clone(), staging, mapped }
    }

    /// A lost device refuses at once to map a buffer. That shows the loss of one whose handlers are the caller's.
    fn refuses_work(&self) -> bool {
        let (sender, receiver) = mpsc::channel();
        let buffer = self.buffer("probe", wgpu::MAP_ALIGNMENT, wgpu::BufferUsages::MAP_READ);
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        matches!(receiver.try_recv(), Ok(Err(_)))
    }
}

impl ReadBack {
    pub(super) async fn arrived<T: bytemuck::Pod>(mut self) -> Result<Vec<T>, GpuError> {
        let is_mapped = if cfg!(target_family = "wasm") {
            matches!((&mut self.mapped).await, Ok(Ok(())))
        } else {
            self.wait()
        };
        self.gpu.check()?;
        if !is_mapped {
            return Err(self.gpu.loss());
        }
        let bytes = self.staging.get_mapped_range(..).map_err(|error| GpuError::Failed(error.to_string()))?;
        let found = bytemuck::pod_collect_to_vec(&bytes);
        drop(bytes);
        // A browser would keep it until it next collects its garbage.
        self.staging.destroy();
        Ok(found)
    }

    /// Gives whether the buffer was mapped.
    ///
    /// wgpu's `Device::poll` panics if the device is lost. A submission makes the same progress and doesn't, so this
    /// sleeps between empty ones.
    fn wait(&mut self) -> bool {
        let started = Stopwatch::start();
        loop {
            self.gpu.queue.submit([]);
            if let Ok(Some(result)) = self.mapped.try_recv() {
                return result.is_ok();
            }
            if self.gpu.check().is_err() || self.gpu.refuses_work() {
                return false;
            }
            threads::sleep(SHORTEST_SLEEP.max(started.elapsed() / SLEEP_SHARE));
        }
    }
}
