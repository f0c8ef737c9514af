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

pub(super) struct Turns {
    renderer: GpuRenderer,
    /// What wakes the GPU.
    scene: Scene,
    size: PictureSize,
}

impl Turns {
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

    /// A software adapter is timed in one pass with the CPU, so that the machine's noise falls on both alike. A hardware
    /// GPU would slow its clock while it waited for the CPU's turn to end, so it has a pass of its own.
    pub(super) fn take(&self, mut pass: impl FnMut(Sides) -> Result<()>) -> Result<()> {
        if Gpu::is_software(&self.gpu().info()) {
            return pass(Sides { gpu: true, cpu: true });
        }
        self.wake()?;
        pass(Sides { gpu: true, cpu: false })?;
        pass(Sides { gpu: false, cpu: true })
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
