//! Asks for the pictures that a room names, and finds the names that lead nowhere. It decodes none.

use std::collections::HashSet;
use std::sync::Arc;

use embercast_files::{ArtError, ArtFiles, ArtLoader, TextureId};
use embercast_scene::{Cell, Shape, Walls};
use embercast_sim::{Mention, Mentioned, Stage, TileLook};
use embercast_world::{Located, Paint, Problem, Problems, Room};

/// A room's surfaces, as places in its art.
#[derive(Debug)]
pub struct RoomArt {
    /// Has been asked for each of them.
    pub loader: ArtLoader,
    /// Each cell of the room's palette, as it starts.
    pub palette: Vec<Cell>,
    /// The floor of each, once its tile is gone.
    pub bare_floors: Vec<TextureId>,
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
        let mut loader = ArtLoader::new(files);
        let mut surfaces = Surfaces { room, loader: &mut loader, problems };
        let written = room.grid.palette();
        let palette: Vec<Cell> = written
            .iter()
            .map(|cell| surfaces.cell(cell, stage.and_then(|stage| stage.tile_look(cell))))
            .collect();
        let bare_floors =
            written.iter().zip(&palette).map(|(cell, drawn)| surfaces.bare_floor(cell, drawn)).collect();
        let shows_sky = written.iter().any(|cell| cell.space.has_sky() || cell.remains.has_sky())
            || !room.sky.span.is_empty();
        let sky = if shows_sky { surfaces.ask(&room.sky, ArtLoader::paint) } else { TextureId::default() };
        let may_flood =
            room.grid.plain_water().is_some() || written.iter().any(|cell| cell.remains.water().is_some());
        let wet = may_flood
            || palette.iter().any(|cell| cell.water != Cell::DRY)
            || !room.air.surface.span.is_empty();
        let water =
            if wet { surfaces.ask(&room.air.surface, ArtLoader::water) } else { TextureId::default() };
        Self { loader, palette, bare_floors, sky, water }
    }

    /// Asks for the pictures of one more cell, and gives it as it starts, with its floor once its tile is gone.
    pub fn add_cell(
        &mut self,
        stage: &Stage,
        cell: &embercast_world::Cell,
        problems: &mut Problems,
    ) -> (Cell, TextureId) {
        let room = stage.room();
        let mut surfaces = Surfaces { room, loader: &mut self.loader, problems };
        let drawn = surfaces.cell(cell, stage.tile_look(cell));
        if cell.space.has_sky() || cell.remains.has_sky() {
            self.sky = surfaces.ask(&room.sky, ArtLoader::paint);
        }
        if drawn.water != Cell::DRY || cell.remains.water().is_some() {
            self.water = surfaces.ask(&room.air.surface, ArtLoader::water);
        }
        (drawn, surfaces.bare_floor(cell, &drawn))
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

struct Surfaces<'a> {
    room: &'a Room,
    loader: &'a mut ArtLoader,
    problems: &'a mut Problems,
}

impl Surfaces<'_> {
    fn ask(
        &mut self,
        paint: &Located<Paint>,
        ask: impl FnOnce(&mut ArtLoader, &Paint) -> Result<TextureId, ArtError>,
    ) -> TextureId {
        let found = ask(self.loader, paint);
        let found = found.map_err(|error| self.room.source.problem(paint.span.clone(), error.to_string()));
        self.problems.keep(found).unwrap_or_default()
    }

    fn bare_floor(&mut self, cell: &embercast_world::Cell, drawn: &Cell) -> TextureId {
        match &cell.decal {
            _ if cell.tile.is_none() || drawn.shape != Shape::Open => drawn.floor,
            Some(decal) if self.loader.has(&cell.floor) => {
                self.ask(decal, |loader, decal| loader.marked(&cell.floor, decal))
            }
            _ => self.ask(&cell.floor, ArtLoader::paint),
        }
    }

    fn cell(&mut self, cell: &embercast_world::Cell, tile: Option<TileLook<'_>>) -> Cell {
        let span = cell.tile.as_ref().map_or(0..0, |tile| tile.span.clone());
        let tile_paint = tile.and_then(|tile| tile.paint).map(|paint| Located { value: paint.clone(), span });
        let space = tile.map_or(cell.space, |tile| tile.space);
        let shape = space.drawn_shape(cell.door.as_ref().is_some_and(|door| door.east_west));
        let face = match (cell.space.is_empty(), shape) {
            (true, Shape::Wall) => tile_paint.as_ref().unwrap_or(&cell.side),
            (true, _) => &cell.side,
            (false, _) => &cell.face,
        };
        let floor =
            tile_paint.as_ref().filter(|_| shape == Shape::Open && !cell.floor_is_own).unwrap_or(&cell.floor);
        let see_through = matches!(shape, Shape::Glass | Shape::Portal);
        let mut drawn = Cell {
            shape,
            walls: if cell.framed { Walls::Framed } else { Walls::Bare },
            face: self.ask(face, if see_through { ArtLoader::glass } else { ArtLoader::paint }),
            side: self.ask(&cell.side, ArtLoader::paint),
            floor: self.ask(floor, ArtLoader::paint),
            ceiling: self.ask(&cell.ceiling, ArtLoader::paint),
            ..space.drawn_heights(Cell::default())
        };
        if let Some(decal) = &cell.decal {
            let on_floor = see_through || shape == Shape::Open;
            let (marked, paint) = if on_floor { (&mut drawn.floor, floor) } else { (&mut drawn.face, face) };
            // If the texture beneath is unknown, that has been said already.
            if self.loader.has(paint) {
                *marked = self.ask(decal, |loader, decal| loader.marked(paint, decal));
            }
        }
        drawn
    }
}
