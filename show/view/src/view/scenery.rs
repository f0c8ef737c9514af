//! The part of a scene that lasts while the player is in a room: its cells as they are written, and its art.

use std::collections::HashMap;
use std::sync::Arc;

use embercast_files::{ArtCache, ArtFiles, SpriteFrames, TextureId};
use embercast_scene as scene;
use embercast_scene::{Cell, Scene, Shape};
use embercast_sim::{Sim, Stage, Surface};
use embercast_world::{Paint, Problem, Problems, Room, Spaces};
use gameplay_api::{CellPos, Fixed};
use glam::IVec2;

use super::radiance;
use embercast_game::RoomArt;

/// The glow round so many changed cells is mended in each frame, so that only they are baked again. With more, all of it
/// is worked out anew, once.
const MOST_MENDED: usize = 256;

#[derive(Debug)]
pub(super) struct Scenery {
    /// With no sprites yet, and no lights but those of its glowing textures.
    pub(super) scene: Scene,
    /// Each sprite that has been wanted so far.
    pub(super) sprites: HashMap<String, SpriteFrames>,
    /// Row by row, with the cells that play has set from the legend and the textures that it has changed.
    pub(super) cells: Vec<Cell>,
    /// The floor of each of those, once its tile is gone.
    pub(super) bare_floors: Vec<TextureId>,
    /// The game's revision that those are of.
    revision: Option<u32>,
    /// Each entry of the legend that has been wanted so far, with its bare floor.
    legend: HashMap<char, (Cell, TextureId)>,
    /// Each texture that has been wanted so far, and whether it is seen through; none if it can't be had.
    paints: HashMap<(Paint, bool), Option<TextureId>>,
    art: RoomArt,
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
        let art = RoomArt::of_surfaces(room, Some(stage), files, problems);
        let size = IVec2::new(room.grid.width(), room.grid.height()).as_uvec2();
        let cells = room.grid.cells().filter_map(|(at, _)| Some(art.palette[room.grid.palette_index(at)?]));
        let scene = Scene {
            sky: art.sky,
            sharp: files.style().pixel_art,
            lighting: room.lighting,
            ambient: scene::light_of(room.ambient, Fixed::ONE),
            detail: room.detail,
            bounce: room.air.bounce.0,
            corners: room.air.corners.0,
            fog: room.air.fog,
            water: scene::Water { surface: art.water, murk: room.air.murk },
            ..Scene::new(art.loader.art().clone(), size, cells.collect())
        };
        let mut scenery = Self {
            scene,
            sprites: HashMap::new(),
            cells: Vec::new(),
            bare_floors: Vec::new(),
            revision: None,
            legend: HashMap::new(),
            paints: HashMap::new(),
            art,
        };
        cache.enter_room();
        let particles = room.particles.iter().map(|source| source.sprite.as_str());
        problems.keep(scenery.load_sprites(particles, room, cache));
        scenery.scene.lights = radiance::lights(&scenery.scene, room.air.glow);
        scenery
    }

    pub(super) fn index(&self, at: CellPos) -> usize {
        (at.y * self.scene.size.x as i32 + at.x) as usize
    }

    /// Brings its cells up to date, and gives whether that has changed anything.
    pub(super) fn follow(&mut self, sim: &Sim, cache: &mut ArtCache, problems: &mut Problems) -> bool {
        let before = self.revision.replace(sim.revision());
        if before == self.revision {
            return false;
        }
        let room = sim.stage().room();
        let written = || room.grid.cells().filter_map(|(at, _)| room.grid.palette_index(at));
        self.cells = written().map(|index| self.art.palette[index]).collect();
        self.bare_floors = written().map(|index| self.art.bare_floors[index]).collect();
        for (at, mark) in sim.set_cells() {
            self.set_cell(sim, at, mark, problems);
        }
        for (at, surface, paint) in sim.painted() {
            self.paint(room, at, surface, paint, problems);
        }
        problems.keep(self.art.loader.load(cache, room.source.path()));
        self.scene.art = self.art.loader.art().clone();
        self.scene.sky = self.art.sky;
        self.scene.water.surface = self.art.water;
        let differing = self.cells.iter().zip(&self.scene.cells).filter(|(now, first)| now != first).count();
        if differing > if before.is_some() { MOST_MENDED } else { 0 } {
            self.scene.cells.clone_from(&self.cells);
            self.scene.lights = radiance::lights(&self.scene, room.air.glow);
        }
        true
    }

    fn set_cell(&mut self, sim: &Sim, at: CellPos, mark: char, problems: &mut Problems) {
        let Some(written) = sim.written_cell(at) else { return };
        let (mut cell, bare_floor) =
            *self.legend.entry(mark).or_insert_with(|| self.art.add_cell(sim.stage(), written, problems));
        if written.door.is_some() {
            cell.shape = written.space.drawn_shape(sim.spaces().is_passed_east_west(at, written.facing));
        }
        let index = self.index(at);
        self.cells[index] = cell;
        self.bare_floors[index] = bare_floor;
    }

    fn paint(&mut self, room: &Room, at: CellPos, surface: Surface, paint: &Paint, problems: &mut Problems) {
        let index = self.index(at);
        let cell = &mut self.cells[index];
        let see_through = surface == Surface::Wall && matches!(cell.shape, Shape::Glass | Shape::Portal);
        let loader = &mut self.art.loader;
        let texture = self.paints.entry((paint.clone(), see_through)).or_insert_with(|| {
            let asked = if see_through { loader.glass(paint) } else { loader.paint(paint) };
            problems.keep(asked.map_err(|error| Problem::in_file(room.source.path(), error.to_string())))
        });
        let Some(texture) = *texture else { return };
        match surface {
            Surface::Floor => {
                cell.floor = texture;
                self.bare_floors[index] = texture;
            }
            Surface::Ceiling => cell.ceiling = texture,
            Surface::Wall => cell.face = texture,
            Surface::Side => cell.side = texture,
        }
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
                _ => self.art.loader.sprite(name).unwrap_or_else(|error| {
                    problems.push(Problem::in_file(room.source.path(), error.to_string()));
                    self.art.loader.stand_in()
                }),
            };
            self.sprites.insert(name.to_owned(), frames);
        }
        problems.keep(self.art.loader.load(cache, room.source.path()));
        self.scene.art = self.art.loader.art().clone();
        problems.or(())
    }
}
