//! What a session needs of the program around it, in a page.

use std::cell::RefCell;
use std::rc::Rc;

use embercast_player::playing::{ProgramHost, Renderer};
use embercast_renderer::PictureSize;
use embercast_scene::Scene;
use embercast_view::{Host, InstalledMod};
use embercast_world::Problems;
use glam::UVec2;

use crate::canvas::GpuCanvas;
use crate::page;

pub(crate) struct PageHost {
    pub(crate) program: ProgramHost,
    /// A canvas that is not shown, while a GPU draws.
    pub(crate) off_screen: Rc<RefCell<Option<GpuCanvas>>>,
}

impl PageHost {
    fn picture_on_gpu(&self, scene: &Scene, size: UVec2) -> Option<Vec<u32>> {
        let mut canvas = self.off_screen.borrow_mut();
        let canvas = canvas.as_mut()?;
        let Renderer::Gpu(renderer) = &mut *self.program.0.shown() else { return None };
        canvas.show(renderer, scene, PictureSize::new(size.x, size.y)?, None).ok()?;
        Some(canvas.pixels())
    }
}

impl Host for PageHost {
    fn picture(&mut self, scene: &Scene, size: UVec2) -> Vec<u32> {
        if self.off_screen.borrow().is_none() {
            return self.program.picture(scene, size);
        }
        self.picture_on_gpu(scene, size).unwrap_or_else(|| vec![0; size.element_product() as usize])
    }

    fn mods(&self, game: &str) -> Result<Vec<InstalledMod>, Problems> {
        self.program.mods(game)
    }

    fn switch_mod(&mut self, game: &str, id: &str, on: bool) -> Result<(), Problems> {
        self.program.switch_mod(game, id, on)
    }

    fn say(&mut self, message: &str) {
        page::with(|page| page.say(message));
    }
}
