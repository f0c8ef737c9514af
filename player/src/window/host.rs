//! What a session needs of this program: a renderer for small pictures, the installed mods, and standard error.

use embercast_packs::Home;
use embercast_renderer::{CpuRenderer, Painter, PictureSize};
use embercast_scene::Scene;
use embercast_view::{Host, InstalledMod};
use embercast_world::Problems;

#[derive(Debug, Default)]
pub(crate) struct ProgramHost {
    renderer: CpuRenderer,
}

impl Host for ProgramHost {
    fn picture(&mut self, scene: &Scene, size: glam::UVec2) -> Vec<u32> {
        let mut pixels = vec![0; size.element_product() as usize];
        if let Some(size) = PictureSize::new(size.x, size.y) {
            self.renderer.draw(scene, size, Painter::fastest(), &mut pixels);
        }
        pixels
    }

    fn mods(&self, game: &str) -> Result<Vec<InstalledMod>, Problems> {
        let rows = Home::of_user().menu(game)?.into_iter().map(|row| InstalledMod {
            about: format!("{} {}. {}", row.id, row.version, row.description),
            id: row.id,
            title: row.title,
            on: row.on,
        });
        Ok(rows.collect())
    }

    fn switch_mod(&mut self, game: &str, id: &str, on: bool) -> Result<(), Problems> {
        Home::of_user().switch(game, id, on)
    }

    fn say(&mut self, message: &str) {
        crate::output::say(message);
    }
}
