//! Compiles a GPU's shaders on another thread, before any frame needs them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use embercast_renderer::{Gpu, GpuRenderer};
use embercast_system::background::{Background, Priority, Task};

/// Dropping it stops the work, and waits for the shader in hand, so that no thread is left inside a driver.
#[derive(Debug)]
pub(super) struct Compiling {
    wanted: Arc<AtomicBool>,
    task: Task<()>,
}

impl Compiling {
    /// It is no gain on a software adapter, which compiles as it first runs a shader; nor on GL, whose one context a
    /// frame would have to wait for; nor in a browser, which compiles them in turn with the frames.
    pub(super) fn start(renderer: &GpuRenderer) -> Option<Self> {
        let info = renderer.gpu().info();
        if Gpu::is_software(&info) || matches!(info.backend, wgpu::Backend::Gl | wgpu::Backend::BrowserWebGpu)
        {
            return None;
        }
        let wanted = Arc::new(AtomicBool::new(true));
        let still_wanted = wanted.clone();
        let steps = renderer.compile_ahead().take_while(move |()| still_wanted.load(Ordering::Relaxed));
        let task = Background::with_threads().start(Priority::Usual, move || steps.for_each(drop));
        Some(Self { wanted, task })
    }

    /// Whether all are compiled. It says so only once.
    pub(super) fn has_ended(&mut self) -> bool {
        self.task.take().is_some()
    }
}

impl Drop for Compiling {
    fn drop(&mut self) {
        self.wanted.store(false, Ordering::Relaxed);
        self.task.wait();
    }
}
