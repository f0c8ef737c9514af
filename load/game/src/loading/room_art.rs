//! Asks for the pictures that a room names, and finds the names that lead nowhere. It decodes none.

use std::collections::HashSet;
use std::sync::Arc;

use embercast_files::{ArtError, ArtFiles, ArtLoader, TextureId};
use embercast_scene::Cell;
use embercast_sim::{Mention, Mentioned, Stage};
use embercast_world::{Look, Paint, Problem, Problems, Room, Spaces};

use super::cell_art::{CellArt, Surfaces};

/// A room's surfaces, as places in its art.
#[derive(Debug)]
pub struct RoomArt {
    /// Has been asked for each of them.
    pub loader: ArtLoader,
    /// Each cell of the room's palette.
    pub palette: Vec<CellArt>,
    /// The panorama.
    pub sky: TextureId,
    /// The water's surface.
    pub water: TextureId,
}

impl RoomArt {
    /// Without a stage, this still finds the mistakes in the art that the room itself names.
    pub fn of_surfaces(
        room: &Room,
        stage: Option<&Stage>,
        files: &Arc<ArtFiles>,
        problems: &mut Problems,
    ) -> Self {
        Self::added_to(ArtLoader::new(files), room, stage, problems)
    }

    /// The same, with a loader whose pictures keep their places.
    pub fn added_to(
        mut loader: ArtLoader,
        room: &Room,
        stage: Option<&Stage>,
        problems: &mut Problems,
    ) -> Self {
        let mut surfaces = Surfaces { room, loader: &mut loader, problems };
        let written = room.grid.palette();
        let palette: Vec<CellArt> = written
            .iter()
            .map(|cell| surfaces.cell(cell, stage.and_then(|stage| stage.tile_look(cell))))
            .collect();
        let shows_sky = written.iter().any(|cell| cell.space.has_sky() || cell.remains.has_sky())
            || !room.sky.span.is_empty();
        let sky = if shows_sky { surfaces.ask(&room.sky, ArtLoader::paint) } else { TextureId::default() };
        let may_flood = (0..room.grid.storeys()).any(|storey| room.grid.plain_water_on(storey).is_some())
            || written.iter().any(|cell| cell.remains.water().is_some());
        let wet = may_flood
            || palette.iter().any(|art| art.cell.water != Cell::DRY)
            || !room.air.surface.span.is_empty();
        let water =
            if wet { surfaces.ask(&room.air.surface, ArtLoader::water) } else { TextureId::default() };
        Self { loader, palette, sky, water }
    }

    /// Asks for the pictures of one more cell.
    pub fn add_cell(
        &mut self,
        stage: &Stage,
        cell: &embercast_world::Cell,
        problems: &mut Problems,
    ) -> CellArt {
        let room = stage.room();
        let mut surfaces = Surfaces { room, loader: &mut self.loader, problems };
        let drawn = surfaces.cell(cell, stage.tile_look(cell));
        if cell.space.has_sky() || cell.remains.has_sky() {
            self.sky = surfaces.ask(&room.sky, ArtLoader::paint);
        }
        if drawn.cell.water != Cell::DRY || cell.remains.water().is_some() {
            self.water = surfaces.ask(&room.air.surface, ArtLoader::water);
        }
        drawn
    }

    /// The textures that scripts and the room's wiring are known to give its cells in play.
    pub(crate) fn ask_for_changes(&mut self, stage: &Stage, problems: &mut Problems) {
        for entry in stage.legend_in_use() {
            self.add_cell(stage, &entry.cell, problems);
        }
        let mentions = stage.mentions().iter().chain(stage.rules().mentions());
        for Mention { name, source, .. } in mentions.filter(|it| it.what == Mentioned::Texture) {
            let why = match Paint::parse(name) {
                Some(paint) => self.loader.paint(&paint).err().map(|error| error.to_string()),
                None => (!name.is_empty())
                    .then(|| "expected a texture's name, or a colour such as \"#ff0000\"".into()),
            };
            problems.extend(why.map(|why| source.problem(name.span.clone(), why)));
        }
    }

    /// The textures of the entities that the room makes boxes. Those of kinds are among their scripts' mentions.
    pub(crate) fn ask_for_boxes(&mut self, room: &Room, problems: &mut Problems) {
        for placed in &room.entities {
            let Some(Look::Box { side, lid }) = &placed.look else { continue };
            let errors = [side, lid].map(|paint| self.loader.paint(paint).err());
            let blame = |error: ArtError| room.source.problem(placed.kind.span.clone(), error.to_string());
            problems.extend(errors.into_iter().flatten().map(blame));
        }
    }

    /// The sprites that the room names, and those that its kinds do. Play may come to show others.
    pub(crate) fn ask_for_known_sprites(
        &mut self,
        room: &Room,
        stage: Option<&Stage>,
        problems: &mut Problems,
    ) {
        let placed = room.entities.iter().filter_map(|placed| placed.sprite.as_ref());
        let mut asked = HashSet::new();
        for name in placed.chain(room.particles.iter().map(|source| &source.sprite)) {
            if asked.insert(name.as_str())
                && let Err(error) = self.loader.sprite(name)
            {
                problems.push(room.source.problem(name.span.clone(), error.to_string()));
            }
        }
        let Some(stage) = stage else { return };
        for name in stage.sprites().into_iter().filter(|name| asked.insert(name)) {
            let Err(error) = self.loader.sprite(name) else { continue };
            let mut mentions = stage.rules().mentions().iter();
            problems.push(match mentions.find(|it| it.what == Mentioned::Sprite && *it.name == name) {
                Some(mention) => mention.source.problem(mention.name.span.clone(), error.to_string()),
                None => Problem::in_file(room.source.path(), format!("a kind in this room shows an {error}")),
            });
        }
    }
}
