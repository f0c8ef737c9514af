//! What a session needs of this program: its renderers, the installed mods, and standard error.

use embercast_packs::Home;
use embercast_scene::Scene;
use embercast_sim::Mods;
use embercast_view::{Host, InstalledMod, SpareRenderer};
use embercast_world::Problems;

use super::renderers::Renderers;
use crate::opening::stock_folder;

/// A session's host, which draws with the renderers of the frames.
#[derive(Debug, Default)]
pub struct ProgramHost(pub Renderers);

impl Host for ProgramHost {
    fn picture(&mut self, scene: &Scene, size: glam::UVec2) -> Vec<u32> {
        let pixels = self.0.shown().picture(scene, size);
        pixels.unwrap_or_else(|| vec![0; size.element_product() as usize])
    }

    fn spare_renderer(&mut self) -> Option<Box<dyn SpareRenderer>> {
        Some(Box::new(self.0.spare()?))
    }

    /// The stock mods keep nothing of their own, and a folder of scripts has no code.
    fn may_run_side_by_side(&self, mods: &Mods) -> bool {
        let stock = [embercast_loader::stock(), embercast_loader::stock_on_request()].concat();
        let folder = stock_folder();
        mods.list().iter().all(|info| {
            let Some(path) = &info.path else { return true };
            let is_stock = stock.iter().any(|it| it.id == info.id) && path.parent() == folder.as_deref();
            is_stock || embercast_disk::is_folder(path)
        })
    }

    fn mods(&self, game: &str) -> Result<Vec<InstalledMod>, Problems> {
        let rows = Home::of_user().menu(game)?.into_iter().map(|row| InstalledMod {
            about: format!("{} {}. {}", row.id, row.version, row.description),
            id: row.id,
            title: row.title,
            on: row.on,
            is_native: row.is_native,
            is_sandboxed: row.is_sandboxed,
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
