//! A stopwatch for the parts of a frame.

use embercast_renderer::{DrawStage, Gpu, GpuError, GpuRenderer, PictureSize};
use embercast_scene::Scene;
use embercast_system::clock::Stopwatch;
use embercast_view::Lap;

/// Each part starts when the one before it ends.
#[derive(Debug)]
pub struct Laps {
    since: Stopwatch,
    /// The laps so far, in order.
    pub ended: Vec<Lap>,
}

impl Laps {
    /// Starts the first lap.
    pub fn start() -> Self {
        Self { since: Stopwatch::start(), ended: Vec::new() }
    }

    /// Ends a lap under this name, and starts the next.
    pub fn end(&mut self, name: &'static str) {
        self.ended.push((name, self.since.restart()));
    }

    /// Draws a frame on a GPU, with a lap for each stage. The GPU's own are those of the last frame that it has finished.
    ///
    /// One that has no clock is made to finish each stage before it starts the next, which slows it. So is a software
    /// adapter, which may do its work while it is handed that. A browser can't wait, so there a GPU with no clock has no laps.
    pub fn draw(
        &mut self,
        renderer: &mut GpuRenderer,
        scene: &Scene,
        size: PictureSize,
    ) -> Result<(), GpuError> {
        let gpu = renderer.gpu();
        if (!gpu.has_timestamps() || Gpu::is_software(&gpu.info())) && !cfg!(target_family = "wasm") {
            return renderer.draw_by_stages(scene, size, |stage| self.end(stage.name()));
        }
        renderer.draw_timed(scene, size)?;
        self.end(DrawStage::Plan.name());
        let times = renderer.stage_times().into_iter().flatten();
        self.ended.extend(times.map(|(stage, time)| (stage.name(), time)));
        Ok(())
    }
}
