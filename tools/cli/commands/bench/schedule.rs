//! The order in which the GPU and the CPU are timed.

use std::time::{Duration, Instant};

use anyhow::Result;
use embercast_renderer::{Gpu, GpuRenderer, PictureSize};
use embercast_scene::Scene;

/// How long a hardware GPU is kept busy before it is timed, for its clock to rise.
const WAKING: Duration = Duration::from_secs(2);

/// The renderers that are timed in one pass over some work.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sides {
    pub(super) gpu: bool,
    pub(super) cpu: bool,
}

/// Gives out renderers, and runs the passes in which they are timed.
pub(super) struct Schedule {
    renderer: GpuRenderer,
    /// What wakes the GPU.
    scene: Scene,
    size: PictureSize,
}

impl Schedule {
    pub(super) fn new(gpu: &Gpu, scene: Scene, size: PictureSize) -> Self {
        Self { renderer: GpuRenderer::new(gpu), scene, size }
    }

    pub(super) fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    /// One that has drawn nothing.
    pub(super) fn renderer(&self) -> GpuRenderer {
        self.renderer.another()
    }

    /// Calls `pass` for each pass, in order.
    pub(super) fn run(&self, pass: impl FnMut(Sides) -> Result<()>) -> Result<()> {
        let is_software = Gpu::is_software(&self.gpu().info());
        if !is_software {
            self.wake()?;
        }
        passes(is_software).iter().copied().try_for_each(pass)
    }

    fn wake(&self) -> Result<()> {
        let mut renderer = self.renderer();
        renderer.compile_ahead().for_each(drop);
        let start = Instant::now();
        while start.elapsed() < WAKING {
            renderer.draw(&self.scene, self.size)?;
            self.gpu().finish_promptly()?;
        }
        Ok(())
    }
}

/// A software adapter is timed in one pass with the CPU, so that the machine's noise falls on both alike. A hardware GPU
/// would slow its clock while it waited for the CPU, so it has a pass of its own, straight after it is woken.
fn passes(is_software: bool) -> &'static [Sides] {
    if is_software {
        &[Sides { gpu: true, cpu: true }]
    } else {
        &[Sides { gpu: true, cpu: false }, Sides { gpu: false, cpu: true }]
    }
}
