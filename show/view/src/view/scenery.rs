//! The part of a scene that lasts while the player is in a room: its cells as they start, and its art.

use std::collections::HashMap;
use std::sync::Arc;

use embercast_files::{ArtCache, ArtFiles, ArtLoader, SpriteFrames, TextureId};
use embercast_scene as scene;
use embercast_scene::Scene;
use embercast_sim::Stage;
use embercast_world::{Problem, Problems, Room};
use gameplay_api::Fixed;
use glam::IVec2;

use super::radiance;
use embercast_game::RoomArt;

#[derive(Debug)]
pub(super) struct Scenery {
    /// With no sprites yet, and no lights but those of its glowing textures.
    pub(super) scene: Scene,
    /// Each sprite that has been wanted so far.
    pub(super) sprites: HashMap<String, SpriteFrames>,
    /// For each cell of the room's palette, its floor once its tile is gone.
    pub(super) bare_floors: Vec<TextureId>,
    loader: ArtLoader,
}

impl Scenery {
    /// Loads a room's surfaces and particles. What can't be had gets a stand-in, and adds to `problems`.
    pub(super) fn new(
        stage: &Stage,
        files: &Arc<ArtFiles>,
        cache: &mut ArtCache,
        problems: &mut Problems,
    ) -> Self {
        let room = stage.room();
        let RoomArt { loader, palette, bare_floors, sky, water } =
            RoomArt::of_surfaces(room, Some(stage), files, problems);
        let size = IVec2::new(room.grid.width(), room.grid.height()).as_uvec2();
        let cells = room.grid.cells().filter_map(|(at, _)| Some(palette[room.grid.palette_index(at)?]));
        let scene = Scene {
            sky,
            sharp: files.style().pixel_art,
            lighting: room.lighting,
            ambient: scene::light_of(room.ambient, Fixed::ONE),
            detail: room.detail,
            bounce: room.air.bounce.0,
            corners: room.air.corners.0,
            fog: room.air.fog,
            water: scene::Water { surface: water, murk: room.air.murk },
            ..Scene::new(loader.art().clone(), size, cells.collect())
        };
        let mut scenery = Self { scene, sprites: HashMap::new(), bare_floors, loader };
        cache.enter_room();
        let particles = room.particles.iter().map(|source| source.sprite.as_str());
        problems.keep(scenery.load_sprites(particles, room, cache));
        scenery.scene.lights = radiance::lights(&scenery.scene, room.air.glow);
        scenery
    }

    /// Adds some sprites to the art, unless they are there. One that can't be had gets a stand-in, so it is reported once.
    pub(super) fn load_sprites<'a>(
        &mut self,
        names: impl IntoIterator<Item = &'a str>,
        room: &Room,
        cache: &mut ArtCache,
    ) -> Result<(), Problems> {
        let mut problems = Problems::default();
        for name in names {
            if self.sprites.contains_key(name) {
                continue;
            }
            let frames = match name {
                "" | "none" => SpriteFrames::default(),
                _ => self.loader.sprite(name).unwrap_or_else(|error| {
                    problems.push(Problem::in_file(room.source.path(), error.to_string()));
                    self.loader.stand_in()
                }),
            };
            self.sprites.insert(name.to_owned(), frames);
        }
        problems.keep(self.loader.load(cache, room.source.path()));
        self.scene.art = self.loader.art().clone();
        problems.or(())
    }
}
