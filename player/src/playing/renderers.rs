//! The renderer that draws the frames, and the spare ones that take rooms in on other threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use embercast_renderer::{CpuRenderer, GpuRenderer, Painter, PictureSize};
use embercast_scene::Scene;
use embercast_view::SpareRenderer;
use glam::UVec2;

use super::compiling::Compiling;

/// Either renderer.
#[derive(Debug)]
pub enum Renderer {
    /// The CPU's.
    Cpu(Box<CpuRenderer>),
    /// A GPU's.
    Gpu(Box<GpuRenderer>),
}

impl Default for Renderer {
    fn default() -> Self {
        let mut renderer = CpuRenderer::default();
        renderer.spread_bakes();
        Self::Cpu(Box::new(renderer))
    }
}

impl Renderer {
    /// A GPU that fails here fails in the next frame too, which starts it again.
    pub(super) fn picture(&mut self, scene: &Scene, size: UVec2) -> Option<Vec<u32>> {
        let size = PictureSize::new(size.x, size.y)?;
        match self {
            Self::Cpu(renderer) => {
                let mut pixels = vec![0; size.pixels()];
                renderer.draw(scene, size, Painter::fastest(), &mut pixels);
                Some(pixels)
            }
            Self::Gpu(renderer) => renderer.draw(scene, size).and_then(|()| renderer.read_frame()).ok(),
        }
    }
}

/// It is empty once the renderer of the frames has been replaced by one of another device.
type Berth = Mutex<Option<Renderer>>;

#[derive(Debug, Default)]
struct Shared {
    shown: Mutex<Renderer>,
    spares: Mutex<Vec<Weak<Berth>>>,
    compiling: Mutex<Option<Compiling>>,
}

/// The renderers of one game. Clones share them, and at first the CPU draws.
#[derive(Clone, Debug, Default)]
pub struct Renderers(Arc<Shared>);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Renderers {
    /// The one that draws the frames. Only their thread uses it.
    pub fn shown(&self) -> MutexGuard<'_, Renderer> {
        lock(&self.0.shown)
    }

    /// Whether a frame on the GPU might have to wait for a shader.
    pub fn are_compiling(&self) -> bool {
        let mut compiling = lock(&self.0.compiling);
        compiling.take_if(Compiling::has_ended);
        compiling.is_some()
    }

    /// Draws with a GPU from now on, or with none on the CPU.
    ///
    /// When it returns, no renderer of the last GPU is left on any thread, since none may outlive that one's surface.
    pub fn switch_to(&self, gpu: Option<GpuRenderer>) {
        let mut shown = self.shown();
        if gpu.is_none() && matches!(*shown, Renderer::Cpu(_)) {
            return;
        }
        for berth in lock(&self.0.spares).drain(..).filter_map(|berth| berth.upgrade()) {
            *lock(&berth) = None;
        }
        *lock(&self.0.compiling) = gpu.as_ref().and_then(Compiling::start);
        *shown = gpu.map_or_else(Renderer::default, |gpu| Renderer::Gpu(Box::new(gpu)));
    }

    /// None on GL. A frame would have to wait for its one context, and a thread that has used that can crash the process
    /// as both end.
    pub(super) fn spare(&self) -> Option<Spare> {
        let renderer = match &*self.shown() {
            Renderer::Cpu(_) => Renderer::default(),
            Renderer::Gpu(shown) if shown.gpu().info().backend == wgpu::Backend::Gl => return None,
            Renderer::Gpu(shown) => Renderer::Gpu(Box::new(shown.another())),
        };
        let berth = Arc::new(Mutex::new(Some(renderer)));
        let mut spares = lock(&self.0.spares);
        spares.retain(|berth| berth.strong_count() > 0);
        spares.push(Arc::downgrade(&berth));
        Some(Spare { berth, renderers: Arc::downgrade(&self.0) })
    }
}

pub(super) struct Spare {
    berth: Arc<Berth>,
    renderers: Weak<Shared>,
}

impl SpareRenderer for Spare {
    fn draw(&mut self, scene: &Scene, size: UVec2) {
        match (lock(&self.berth).as_mut(), PictureSize::new(size.x, size.y)) {
            (Some(Renderer::Gpu(renderer)), Some(size)) => _ = renderer.draw(scene, size),
            (Some(renderer), _) => _ = renderer.picture(scene, size),
            (None, _) => {}
        }
    }

    fn picture(&mut self, scene: &Scene, size: UVec2) -> Option<Vec<u32>> {
        lock(&self.berth).as_mut()?.picture(scene, size)
    }

    fn take_over(&mut self) {
        if let (Some(spare), Some(renderers)) = (lock(&self.berth).as_mut(), self.renderers.upgrade()) {
            std::mem::swap(spare, &mut lock(&renderers.shown));
        }
    }
}

/// It is dropped under the lock, so that [`Renderers::switch_to`] waits for that.
impl Drop for Spare {
    fn drop(&mut self) {
        *lock(&self.berth) = None;
    }
}
