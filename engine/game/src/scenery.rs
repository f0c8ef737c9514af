//! The part of a scene that a room's file settles: its art, and its cells as they start.

use std::collections::HashMap;
use std::sync::Arc;

use embercast_sim::{Stage, TileLook};
use embercast_world::scene::{self, Cell, Overlay, Shape};
use embercast_world::{
    ArtLoader, Compass, Folder, Located, Paint, Problem, Problems, Room, Scene, SpriteFrames, TextureId,
};
use gameplay_api::Fixed;
use glam::IVec2;

#[derive(Debug)]
pub(crate) struct Scenery {
    /// With no lights or sprites yet.
    pub(crate) scene: Scene,
    pub(crate) sprites: HashMap<String, SpriteFrames>,
    /// Each cell that holds water, by its place in the scene, with the height of the surface.
    pub(crate) water: Vec<(usize, Fixed)>,
    pub(crate) surface: TextureId,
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
        let sky = if shows_sky { dresser.paint(&room.sky, false) } else { TextureId::default() };
        let sprites = dresser.sprites(stage);
        let depth = |cell: &embercast_world::Cell| cell.water.or_else(|| stage?.tile_look(cell)?.water);
        let water: Vec<(usize, Fixed)> = room
            .grid
            .cells()
            .enumerate()
            .filter_map(|(index, (_, cell))| Some((index, depth(cell)?)))
            .collect();
        let texture = Located { value: Paint::Texture("water".into()), span: 0..0 };
        let surface = if water.is_empty() { TextureId::default() } else { dresser.paint(&texture, false) };

        let Dresser { loader, mut problems, .. } = dresser;
        let art = problems.keep(loader.load(room.source.path())).unwrap_or_default();
        let scene = Scene {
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
            lights: Vec::new(),
            moving_lights: Vec::new(),
            sprites: Vec::new(),
            camera: scene::Camera::default(),
            overlay: Overlay::default(),
        };
        problems.or(Self { scene, sprites, water, surface })
    }
}

struct Dresser<'a> {
    room: &'a Room,
    loader: ArtLoader<'a>,
    problems: Problems,
}

impl Dresser<'_> {
    fn paint(&mut self, paint: &Located<Paint>, see_through: bool) -> TextureId {
        let found = if see_through { self.loader.glass(paint) } else { self.loader.paint(paint) };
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
        Cell {
            shape,
            open: 0,
            sky: cell.sky,
            uphill: cell.slope.map_or(Compass::East, |slope| slope.toward),
            low: Cell::steps(cell.low) as i16,
            high: Cell::steps(cell.high) as i16,
            rise: cell.slope.map_or(0, |slope| Cell::steps(slope.rise) as u16),
            face: self.paint(face, matches!(shape, Shape::Glass | Shape::Portal)),
            side: self.paint(&cell.side, false),
            floor: self.paint(floor, false),
            ceiling: self.paint(&cell.ceiling, false),
        }
    }

    /// The sprites that the room names, and then those that its kinds do.
    fn sprites(&mut self, stage: Option<&Stage>) -> HashMap<String, SpriteFrames> {
        let (source, placed) = (&self.room.source, &self.room.entities);
        let named = placed
            .iter()
            .filter_map(|placed| placed.sprite.as_ref())
            .map(|name| (name.as_str(), Some(&name.span)));
        let mut sprites = HashMap::new();
        for (name, span) in named.chain(stage.into_iter().flat_map(Stage::sprites).map(|name| (name, None))) {
            if !sprites.contains_key(name) {
                let found = self.loader.sprite(name).map_err(|message| match span {
                    Some(span) => source.problem(span.clone(), message),
                    None => {
                        Problem::in_file(source.path(), format!("a kind in this room shows an {message}"))
                    }
                });
                sprites.insert(name.to_owned(), self.problems.keep(found).unwrap_or_default());
            }
        }
        sprites
    }
}
