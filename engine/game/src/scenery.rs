//! The part of a scene that a room's file settles: its art, and its cells as they start.

use std::collections::HashMap;
use std::sync::Arc;

use embercast_sim::{Mentioned, Stage, TileLook};
use embercast_world::scene::{self, Cell, Overlay, Shape};
use embercast_world::{
    ArtLoader, Compass, Folder, Located, Paint, Problem, Problems, Room, Scene, SpriteFrames, TextureId,
};
use gameplay_api::Fixed;
use glam::IVec2;

use crate::radiance;

#[derive(Debug)]
pub(crate) struct Scenery {
    /// With no sprites yet, and no lights but those of its glowing textures.
    pub(crate) scene: Scene,
    pub(crate) sprites: HashMap<String, SpriteFrames>,
}

impl Scenery {
    /// Without a stage, this still finds the mistakes in the art that the room itself names.
    pub(crate) fn new(room: &Room, stage: Option<&Stage>, folders: &[Folder]) -> Result<Self, Problems> {
        let mut dresser = Dresser { room, loader: ArtLoader::new(folders), problems: Problems::default() };
        let palette = room.grid.palette();
        let dressed: Vec<Cell> = palette
            .iter()
            .map(|cell| dresser.cell(cell, stage.and_then(|stage| stage.tile_look(cell))))
            .collect();
        let shows_sky = palette.iter().any(|cell| cell.sky) || !room.sky.span.is_empty();
        let sky = if shows_sky { dresser.found(&room.sky, ArtLoader::paint) } else { TextureId::default() };
        let sprites = dresser.sprites(stage);
        let wet = dressed.iter().any(|cell| cell.water != Cell::DRY) || !room.air.surface.span.is_empty();
        let surface =
            if wet { dresser.found(&room.air.surface, ArtLoader::water) } else { TextureId::default() };

        let Dresser { loader, mut problems, .. } = dresser;
        let art = problems.keep(loader.load(room.source.path())).unwrap_or_default();
        let mut scene = Scene {
            art: Arc::new(art),
            size: IVec2::new(room.grid.width(), room.grid.height()).as_uvec2(),
            cells: room
                .grid
                .cells()
                .filter_map(|(at, _)| Some(dressed[room.grid.palette_index(at)?]))
                .collect(),
            sky,
            lighting: room.lighting,
            ambient: scene::light_of(room.ambient, Fixed::ONE),
            detail: room.detail,
            bounce: room.air.bounce.0,
            corners: room.air.corners.0,
            fog: room.air.fog,
            water: scene::Water { surface, murk: room.air.murk },
            frame: 0,
            quality: scene::Quality::default(),
            lights: Vec::new(),
            moving_lights: Vec::new(),
            sprites: Vec::new(),
            camera: scene::Camera::default(),
            overlay: Overlay::default(),
        };
        scene.lights = radiance::lights(&scene, room.air.glow);
        problems.or(Self { scene, sprites })
    }
}

struct Dresser<'a> {
    room: &'a Room,
    loader: ArtLoader<'a>,
    problems: Problems,
}

impl<'a> Dresser<'a> {
    fn found(
        &mut self,
        paint: &Located<Paint>,
        find: impl FnOnce(&mut ArtLoader<'a>, &Paint) -> Result<TextureId, String>,
    ) -> TextureId {
        let found = find(&mut self.loader, paint);
        let found = found.map_err(|message| self.room.source.problem(paint.span.clone(), message));
        self.problems.keep(found).unwrap_or_default()
    }

    fn cell(&mut self, cell: &embercast_world::Cell, tile: Option<TileLook<'_>>) -> Cell {
        use embercast_world::Shape as Written;
        let span = cell.tile.as_ref().map_or(0..0, |tile| tile.span.clone());
        let tile_paint = tile.and_then(|tile| tile.paint).map(|paint| Located { value: paint.clone(), span });
        let (shape, face) = match &cell.shape {
            Written::Open if tile.is_some_and(|tile| tile.solid) => {
                (Shape::Wall, tile_paint.as_ref().unwrap_or(&cell.side))
            }
            Written::Open => (Shape::Open, &cell.side),
            Written::Wall { .. } => (Shape::Wall, &cell.face),
            Written::Glass => (Shape::Glass, &cell.face),
            Written::Portal(_) => (Shape::Portal, &cell.face),
            Written::Door(door) if door.east_west => (Shape::DoorEastWest, &cell.face),
            Written::Door(_) => (Shape::DoorNorthSouth, &cell.face),
        };
        let floor =
            tile_paint.as_ref().filter(|_| shape == Shape::Open && !cell.floor_is_own).unwrap_or(&cell.floor);
        let (see_through, water) =
            (matches!(shape, Shape::Glass | Shape::Portal), cell.water.or_else(|| tile?.water));
        let mut dressed = Cell {
            shape,
            open: 0,
            sky: cell.sky,
            uphill: cell.slope.map_or(Compass::East, |slope| slope.toward),
            walls: scene::Walls::Bare,
            low: Cell::steps(cell.low) as i16,
            high: Cell::steps(cell.high) as i16,
            rise: cell.slope.map_or(0, |slope| Cell::steps(slope.rise) as u16),
            water: water.map_or(Cell::DRY, |height| Cell::steps(height).clamp(-0x7fff, 0x7fff) as i16),
            face: self.found(face, if see_through { ArtLoader::glass } else { ArtLoader::paint }),
            side: self.found(&cell.side, ArtLoader::paint),
            floor: self.found(floor, ArtLoader::paint),
            ceiling: self.found(&cell.ceiling, ArtLoader::paint),
        };
        if let Some(decal) = &cell.decal {
            let on_floor = see_through || shape == Shape::Open;
            let (marked, paint) =
                if on_floor { (&mut dressed.floor, floor) } else { (&mut dressed.face, face) };
            // If the texture beneath is unknown, that has been said already.
            if self.loader.check(paint).is_ok() {
                *marked = self.found(decal, |loader, decal| loader.marked(paint, decal));
            }
        }
        dressed
    }

    /// The sprites that the room names, and then those that its kinds do.
    fn sprites(&mut self, stage: Option<&Stage>) -> HashMap<String, SpriteFrames> {
        let (source, placed) = (&self.room.source, &self.room.entities);
        let named = placed
            .iter()
            .filter_map(|placed| placed.sprite.as_ref())
            .chain(self.room.particles.iter().map(|source| &source.sprite))
            .map(|name| (name.as_str(), Some(&name.span)));
        let mut sprites = HashMap::new();
        for (name, span) in named.chain(stage.into_iter().flat_map(Stage::sprites).map(|name| (name, None))) {
            if !sprites.contains_key(name) {
                let in_script = || {
                    let mut mentions = stage?.rules().mentions().iter();
                    let found = mentions.find(|it| it.what == Mentioned::Sprite && *it.name == name)?;
                    Some((&found.source, &found.name.span))
                };
                let found = self.loader.sprite(name).map_err(|message| {
                    match span.map(|span| (source, span)).or_else(in_script) {
                        Some((file, span)) => file.problem(span.clone(), message),
                        None => {
                            Problem::in_file(source.path(), format!("a kind in this room shows an {message}"))
                        }
                    }
                });
                sprites.insert(name.to_owned(), self.problems.keep(found).unwrap_or_default());
            }
        }
        sprites
    }
}
