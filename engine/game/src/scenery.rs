//! The part of a scene that lasts while the player is in a room: its cells as they start, and its art.

use std::collections::HashMap;
use std::sync::Arc;

use embercast_files::{ArtCache, ArtFiles, ArtLoader, SpriteFrames, TextureId};
use embercast_sim::Stage;
use embercast_world::scene::{self, Overlay};
use embercast_world::{Problem, Problems, Room, Scene};
use gameplay_api::Fixed;
use glam::IVec2;

use crate::radiance;
use crate::room_art::RoomArt;

#[derive(Debug)]
pub(crate) struct Scenery {
    /// With no sprites yet, and no lights but those of its glowing textures.
    pub(crate) scene: Scene,
    /// Each sprite that has been wanted so far.
    pub(crate) sprites: HashMap<String, SpriteFrames>,
    /// For each cell of the room's palette, its floor once its tile is gone.
    pub(crate) bare_floors: Vec<TextureId>,
    loader: ArtLoader,
}

impl Scenery {
    /// Loads a room's surfaces and particles. What can't be had gets a stand-in, and adds to `problems`.
    pub(crate) fn new(
        stage: &Stage,
        files: &Arc<ArtFiles>,
        cache: &mut ArtCache,
        problems: &mut Problems,
    ) -> Self {
        let room = stage.room();
        let RoomArt { loader, palette, bare_floors, sky, water } =
            RoomArt::of_surfaces(room, Some(stage), files, problems);
        let scene = Scene {
            art: loader.art().clone(),
            size: IVec2::new(room.grid.width(), room.grid.height()).as_uvec2(),
            cells: room
                .grid
                .cells()
                .filter_map(|(at, _)| Some(palette[room.grid.palette_index(at)?]))
                .collect(),
            sky,
            lighting: room.lighting,
            ambient: scene::light_of(room.ambient, Fixed::ONE),
            detail: room.detail,
            bounce: room.air.bounce.0,
            corners: room.air.corners.0,
            fog: room.air.fog,
            water: scene::Water { surface: water, murk: room.air.murk },
            frame: 0,
            quality: scene::Quality::default(),
            lights: Vec::new(),
            moving_lights: Vec::new(),
            sprites: Vec::new(),
            camera: scene::Camera::default(),
            overlay: Overlay::default(),
        };
        let mut scenery = Self { scene, sprites: HashMap::new(), bare_floors, loader };
        cache.enter_room();
        let particles = room.particles.iter().map(|source| source.sprite.as_str());
        problems.keep(scenery.load_sprites(particles, room, cache));
        scenery.scene.lights = radiance::lights(&scenery.scene, room.air.glow);
        scenery
    }

    /// Adds some sprites to the art, unless they are there. One that can't be had gets a stand-in, so it is reported once.
    pub(crate) fn load_sprites<'a>(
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
