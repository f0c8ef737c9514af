//! The part of a scene that lasts while the player is in a room: its cells as they are written, and its art.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use embercast_files::{ArtCache, ArtFiles, Lie, SpriteFrames, TextureId};
use embercast_game::{CellArt, RoomArt, ShapeArt, variant_at};
use embercast_scene as scene;
use embercast_scene::{Cell, Scene, Shape};
use embercast_sim::{Sim, Stage, Surface};
use embercast_world::{Opens, Paint, Problem, Problems, Room, Spaces};
use gameplay_api::{CellPos, Fixed};
use glam::IVec2;

use super::radiance;

/// The glow round so many changed cells is mended in each frame, so that only they are baked again. With more, all of it
/// is worked out anew, once.
const MOST_MENDED: usize = 256;

#[derive(Debug)]
pub(super) struct Scenery {
    /// With no sprites yet, and no lights but those of its glowing textures.
    pub(super) scene: Scene,
    /// Each sprite that has been wanted so far.
    pub(super) sprites: HashMap<String, SpriteFrames>,
    /// Each texture of a box that has been wanted so far; none if it can't be had.
    pub(super) box_faces: HashMap<Paint, Option<TextureId>>,
    /// In a scene's order, with the cells that play has set from the legend and the textures that it has changed.
    pub(super) cells: Vec<Cell>,
    /// The floor of each of those, once its tile is gone.
    pub(super) bare_floors: Vec<TextureId>,
    /// The surfaces of the shapes, in each cell that has any.
    pub(super) shapes: BTreeMap<CellPos, Vec<ShapeArt>>,
    /// The doors that swing or rise, and whether one passes each east and west.
    pub(super) leaves: BTreeMap<CellPos, bool>,
    /// The places of the cells that are not those of `scene`, whose glow is mended in each frame.
    pub(super) edited: Vec<usize>,
    /// Each cell that play has ever set or painted.
    rewritten: BTreeSet<CellPos>,
    /// The game's revision that those are of.
    pub(super) revision: Option<u32>,
    /// Each entry of a storey's legend that has been wanted so far.
    legend: HashMap<(usize, char), CellArt>,
    /// Each texture that has been wanted so far, and whether it is seen through; none if it can't be had.
    paints: HashMap<(Paint, bool), Option<TextureId>>,
    pub(super) art: RoomArt,
}

impl Scenery {
    /// Loads a room's surfaces and particles. What can't be had gets a stand-in, and adds to `problems`.
    pub(super) fn new(
        stage: &Stage,
        files: &Arc<ArtFiles>,
        cache: &mut ArtCache,
        problems: &mut Problems,
    ) -> Self {
        Self::with_art(
            stage,
            RoomArt::of_surfaces(stage.room(), Some(stage), files, problems),
            cache,
            problems,
        )
    }

    /// That of another version of its room. Its pictures keep their places, so a renderer sees only what differs.
    pub(super) fn edited(&self, stage: &Stage, cache: &mut ArtCache, problems: &mut Problems) -> Self {
        let art = RoomArt::added_to(self.art.loader.clone(), stage.room(), Some(stage), problems);
        let mut scenery = Self::with_art(stage, art, cache, problems);
        scenery.sprites.extend(self.sprites.clone());
        scenery
    }

    fn with_art(stage: &Stage, art: RoomArt, cache: &mut ArtCache, problems: &mut Problems) -> Self {
        let room = stage.room();
        let size = IVec2::new(room.grid.width(), room.grid.height()).as_uvec2();
        let scene = Scene {
            sky: art.sky,
            sharp: art.loader.files().style().pixel_art,
            lighting: room.lighting,
            ambient: scene::light_of(room.ambient, Fixed::ONE),
            detail: room.detail,
            bounce: room.air.bounce.0,
            corners: room.air.corners.0,
            fog: room.air.fog,
            water: scene::Water { surface: art.water, murk: room.air.murk },
            ..Scene::new(art.loader.art().clone(), size, Vec::new())
        };
        let count = size.element_product() as usize * room.grid.storeys();
        let mut scenery = Self {
            scene,
            sprites: HashMap::new(),
            box_faces: HashMap::new(),
            cells: vec![Cell::default(); count],
            bare_floors: vec![TextureId::default(); count],
            shapes: BTreeMap::new(),
            leaves: BTreeMap::new(),
            edited: Vec::new(),
            rewritten: BTreeSet::new(),
            revision: None,
            legend: HashMap::new(),
            paints: HashMap::new(),
            art,
        };
        room.grid.cells().for_each(|(at, _)| scenery.lay_out(room, at));
        scenery.scene.cells = scenery.cells.clone().into();
        cache.enter_room();
        let particles = room.particles.iter().map(|source| source.sprite.as_str());
        problems.keep(scenery.load_sprites(particles, room, cache));
        scenery.scene.lights = radiance::lights(&scenery.scene, room.air.glow);
        scenery
    }

    pub(super) fn index(&self, at: CellPos) -> usize {
        let size = self.scene.size.as_ivec2();
        ((at.storey() as i32 * size.y + at.row()) * size.x + at.x) as usize
    }

    /// The places of the only cells that [`follow`](Self::follow) may have changed.
    pub(super) fn rewritten(&self) -> impl Iterator<Item = usize> {
        self.rewritten.iter().map(|at| self.index(*at))
    }

    /// Makes a cell that of the room's file.
    fn lay_out(&mut self, room: &Room, at: CellPos) {
        let Some(written) = room.grid.palette_index(at) else { return };
        let art = self.art.palette[written].at(at, &self.art.loader);
        let index = self.index(at);
        self.cells[index] = art.cell;
        self.bare_floors[index] = art.bare_floor;
        self.shapes.remove(&at);
        self.leaves.remove(&at);
        if !art.shapes.is_empty() {
            self.shapes.insert(at, art.shapes);
        }
        if let Some(door) =
            room.grid.palette()[written].door.as_ref().filter(|door| door.opens != Opens::Slide)
        {
            self.leaves.insert(at, door.east_west);
        }
    }

    /// Brings its cells up to date, and gives whether that has changed anything.
    pub(super) fn follow(&mut self, sim: &Sim, cache: &mut ArtCache, problems: &mut Problems) -> bool {
        let before = self.revision.replace(sim.revision());
        if before == self.revision {
            return false;
        }
        let room = sim.stage().room();
        for at in self.rewritten.clone() {
            self.lay_out(room, at);
        }
        self.rewritten.extend(sim.set_cells().map(|(at, _)| at).chain(sim.painted().map(|(at, ..)| at)));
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
        self.edited =
            self.rewritten().filter(|index| self.cells[*index] != self.scene.cells[*index]).collect();
        if self.edited.len() > if before.is_some() { MOST_MENDED } else { 0 } {
            self.edited.clear();
            self.scene.cells = self.cells.clone().into();
            self.scene.lights = radiance::lights(&self.scene, room.air.glow);
        }
        true
    }

    fn set_cell(&mut self, sim: &Sim, at: CellPos, mark: char, problems: &mut Problems) {
        let Some(written) = sim.written_cell(at) else { return };
        let entry = self.legend.entry((at.storey(), mark));
        let art = entry.or_insert_with(|| self.art.add_cell(sim.stage(), written, problems));
        let CellArt { mut cell, bare_floor, shapes } = art.at(at, &self.art.loader);
        self.shapes.remove(&at);
        self.leaves.remove(&at);
        if !shapes.is_empty() {
            self.shapes.insert(at, shapes);
        }
        if let Some(door) = &written.door {
            let east_west = sim.spaces().is_passed_east_west(at, written.facing);
            if door.opens == Opens::Slide {
                cell.shape = written.space.drawn_shape(east_west);
            } else {
                self.leaves.insert(at, east_west);
            }
        }
        let index = self.index(at);
        self.cells[index] = cell;
        self.bare_floors[index] = bare_floor;
    }

    /// Asks for a texture, unless it has been asked for. If it can't be had, that is reported once.
    fn ask(
        &mut self,
        room: &Room,
        paint: &Paint,
        see_through: bool,
        problems: &mut Problems,
    ) -> Option<TextureId> {
        let loader = &mut self.art.loader;
        *self.paints.entry((paint.clone(), see_through)).or_insert_with(|| {
            let asked = if see_through { loader.glass(paint) } else { loader.paint(paint) };
            problems.keep(asked.map_err(|error| Problem::in_file(room.source.path(), error.to_string())))
        })
    }

    /// A wall's or a step's new texture covers all of its faces, and a wall's covers the cell's shapes too.
    fn paint(&mut self, room: &Room, at: CellPos, surface: Surface, paint: &Paint, problems: &mut Problems) {
        let index = self.index(at);
        let see_through = matches!(self.cells[index].shape, Shape::Glass | Shape::Portal);
        let is_block = see_through || self.cells[index].shape == Shape::Wall;
        let lie = match surface {
            Surface::Floor => Lie::Floor,
            Surface::Ceiling => Lie::Ceiling,
            Surface::Wall | Surface::Side => Lie::Upright,
        };
        let Some(texture) = self.ask(room, paint, see_through && surface == Surface::Wall, problems) else {
            return;
        };
        let texture = variant_at(&self.art.loader, texture, at, lie);
        let cell = &mut self.cells[index];
        if surface == if is_block { Surface::Wall } else { Surface::Side } {
            cell.faces = [TextureId::NONE; 4];
        }
        match surface {
            Surface::Floor => {
                cell.floor = texture;
                self.bare_floors[index] = texture;
            }
            Surface::Ceiling => cell.ceiling = texture,
            Surface::Side => cell.side = texture,
            Surface::Wall => {
                cell.face = texture;
                self.paint_shapes(room, at, paint, problems);
            }
        }
    }

    fn paint_shapes(&mut self, room: &Room, at: CellPos, paint: &Paint, problems: &mut Problems) {
        let Some(mut shapes) = self.shapes.remove(&at) else { return };
        for shape in &mut shapes {
            if let Some(texture) = self.ask(room, paint, shape.is_glass, problems) {
                shape.sides.fill(variant_at(&self.art.loader, texture, at, Lie::Upright));
                shape.cap = variant_at(&self.art.loader, texture, at, Lie::Floor);
            }
        }
        self.shapes.insert(at, shapes);
    }

    /// Whether a game has its own picture for a stock sprite, and none for the box that has taken that sprite's place.
    pub(super) fn outranks_box(&self, sprite: &str, side: &Paint) -> bool {
        let files = self.art.loader.files();
        files.replaces_stock_sprite(sprite)
            && matches!(side, Paint::Texture(name) if files.is_stock_texture(name))
    }

    /// Asks for a box's texture, which is loaded with the next sprites.
    pub(super) fn ask_for_box_face(&mut self, room: &Room, paint: &Paint, problems: &mut Problems) {
        let texture = self.ask(room, paint, false, problems);
        self.box_faces.insert(paint.clone(), texture);
    }

    /// Adds some sprites that may come to be shown. One that can't be had is left until it is, and is reported then.
    pub(super) fn load_ahead<'a>(&mut self, names: impl IntoIterator<Item = &'a str>, cache: &mut ArtCache) {
        for name in names {
            if !self.sprites.contains_key(name)
                && let Some(frames) = self.art.loader.load_ahead(name, cache)
            {
                self.sprites.insert(name.to_owned(), frames);
            }
        }
        self.scene.art = self.art.loader.art().clone();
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
