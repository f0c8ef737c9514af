//! Keeps a scene's prisms those of the room's shapes. They are made again only when play has changed one's column.

use std::sync::Arc;

use embercast_scene::{Light, Prism, Scene};
use embercast_sim::{ChangedCell, Sim};
use embercast_world::Spaces;

use super::radiance::Radiance;
use super::scenery::Scenery;

/// The room's shapes, as they were last drawn.
#[derive(Debug, Default)]
pub(super) struct Shapes {
    /// What they were made from: the game's revision, and the changed cells in their columns.
    revision: Option<u32>,
    changed: Vec<ChangedCell>,
    prisms: Arc<[Prism]>,
    /// What their glowing textures throw.
    pub(super) lights: Vec<Light>,
}

impl Shapes {
    pub(super) fn follow(
        &mut self,
        scene: &mut Scene,
        scenery: &Scenery,
        sim: &Sim,
        radiance: &mut Radiance,
    ) {
        let spaces = sim.spaces();
        if spaces.is_plain() {
            return;
        }
        let is_by_shapes = |changed: &ChangedCell| {
            (0..spaces.storeys()).any(|storey| scenery.shapes.contains_key(&changed.cell.on(storey)))
        };
        let changed = || sim.changed_cells().filter(is_by_shapes);
        if self.revision != Some(sim.revision()) || !changed().eq(self.changed.iter().copied()) {
            self.revision = Some(sim.revision());
            self.changed = changed().collect();
            let prisms = prisms_of(scenery, spaces);
            if *prisms != *self.prisms {
                self.prisms = prisms.into();
            }
            self.lights.clear();
            for prism in self.prisms.iter() {
                radiance.add_lights_of(prism, &scene.art, sim, &mut self.lights);
            }
        }
        scene.prisms = self.prisms.clone();
    }
}

fn prisms_of(scenery: &Scenery, spaces: &impl Spaces) -> Vec<Prism> {
    let mut prisms = Vec::new();
    for (at, shapes) in &scenery.shapes {
        for prism in spaces.prisms_in(*at) {
            prisms.extend(shapes.get(prism.index).map(|art| prism.drawn(&art.sides, art.cap)));
        }
    }
    prisms
}
