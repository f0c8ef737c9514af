//! Asks for the pictures of one cell of a legend, and gives it as a scene has it.

use embercast_files::{ArtError, ArtLoader, Lie, TextureId};
use embercast_scene::{Cell, Shape, Walls};
use embercast_sim::TileLook;
use embercast_world::{self as world, Located, Opens, Paint, Problems, Room};
use gameplay_api::CellPos;
use glam::IVec3;

/// A cell's surfaces, as places in its room's art.
#[derive(Clone, Debug)]
pub struct CellArt {
    /// The cell as it starts. A door that swings or rises is open in it, and its `face` is the leaf's.
    pub cell: Cell,
    /// Its floor, once its tile is gone.
    pub bare_floor: TextureId,
    /// For each of its shapes.
    pub shapes: Vec<ShapeArt>,
}

/// A shape's surfaces.
#[derive(Clone, Debug)]
pub struct ShapeArt {
    /// One for each side of its outline.
    pub sides: Vec<TextureId>,
    /// Its top and its underside.
    pub cap: TextureId,
    /// Whether they are seen through.
    pub is_glass: bool,
}

impl CellArt {
    /// It in one place, where each texture that has variants shows that place's.
    pub fn at(&self, at: CellPos, loader: &ArtLoader) -> Self {
        let mut placed = self.clone();
        if !loader.has_variants() {
            return placed;
        }
        let vary = |texture: &mut TextureId, lie: Lie| *texture = variant_at(loader, *texture, at, lie);
        let Cell { face, side, floor, ceiling, faces, .. } = &mut placed.cell;
        [face, side].into_iter().chain(faces).for_each(|texture| vary(texture, Lie::Upright));
        vary(floor, Lie::Floor);
        vary(ceiling, Lie::Ceiling);
        vary(&mut placed.bare_floor, Lie::Floor);
        for shape in &mut placed.shapes {
            shape.sides.iter_mut().for_each(|texture| vary(texture, Lie::Upright));
            vary(&mut shape.cap, Lie::Floor);
        }
        placed
    }
}

/// The variant of a texture that a cell shows.
pub fn variant_at(loader: &ArtLoader, texture: TextureId, at: CellPos, lie: Lie) -> TextureId {
    loader.variant(texture, IVec3::new(at.x, at.row(), at.storey() as i32), lie)
}

/// Asks for pictures, and blames the room's own lines for those that can't be had.
pub(super) struct Surfaces<'a> {
    pub(super) room: &'a Room,
    pub(super) loader: &'a mut ArtLoader,
    pub(super) problems: &'a mut Problems,
}

impl Surfaces<'_> {
    pub(super) fn ask(
        &mut self,
        paint: &Located<Paint>,
        ask: impl FnOnce(&mut ArtLoader, &Paint) -> Result<TextureId, ArtError>,
    ) -> TextureId {
        let found = ask(self.loader, paint);
        let found = found.map_err(|error| self.room.source.problem(paint.span.clone(), error.to_string()));
        self.problems.keep(found).unwrap_or_default()
    }

    /// A solid surface, under a decal if it has one.
    fn solid(&mut self, paint: &Located<Paint>, decal: Option<&Located<Paint>>) -> TextureId {
        match decal {
            // If the texture beneath is unknown, that is the mistake to report.
            Some(decal) if self.loader.has(paint) => {
                self.ask(decal, |loader, decal| loader.marked(paint, decal))
            }
            _ => self.ask(paint, ArtLoader::paint),
        }
    }

    fn upright(
        &mut self,
        paint: &Located<Paint>,
        is_glass: bool,
        decal: Option<&Located<Paint>>,
    ) -> TextureId {
        if is_glass { self.ask(paint, ArtLoader::glass) } else { self.solid(paint, decal) }
    }

    pub(super) fn cell(&mut self, cell: &world::Cell, tile: Option<TileLook<'_>>) -> CellArt {
        let span = cell.tile.as_ref().map_or(0..0, |tile| tile.span.clone());
        let tile_paint = tile.and_then(|tile| tile.paint).map(|paint| Located { value: paint.clone(), span });
        let space = tile.map_or(cell.space, |tile| tile.space);
        let shape = space.drawn_shape(cell.door.as_ref().is_some_and(|door| door.east_west));
        let face = match (cell.space.is_empty(), shape) {
            (true, Shape::Wall) => tile_paint.as_ref().unwrap_or(&cell.side),
            (true, _) => &cell.side,
            (false, _) => &cell.face,
        };
        let is_open = matches!(shape, Shape::Open | Shape::Hole);
        let shows_tile = is_open && !cell.floor_is_own && !tile.is_some_and(|tile| tile.is_solid);
        let floor = tile_paint.as_ref().filter(|_| shows_tile).unwrap_or(&cell.floor);
        let see_through = matches!(shape, Shape::Glass | Shape::Portal);
        let is_walled = !(see_through || is_open) || cell.shapes.iter().any(is_wall);
        let wall_decal = cell.decal.as_ref().filter(|_| is_walled);
        let floor_decal = cell.decal.as_ref().filter(|_| !is_walled);
        let has_leaf = cell.door.as_ref().is_some_and(|door| door.opens != Opens::Slide);
        let mut drawn = Cell {
            shape: if has_leaf { Shape::Open } else { shape },
            walls: if cell.framed { Walls::Framed } else { Walls::Bare },
            face: self.upright(face, see_through, wall_decal),
            side: self.solid(&cell.side, None),
            floor: self.solid(floor, floor_decal),
            ceiling: self.solid(&cell.ceiling, None),
            ..space.drawn_heights(Cell::default())
        };
        for (side, paint) in &cell.faces {
            drawn.faces[*side as usize] = self.upright(paint, see_through, wall_decal.filter(|_| !is_open));
        }
        let is_tiled = cell.tile.is_some() && shape == Shape::Open;
        let bare_floor = if is_tiled { self.solid(&cell.floor, floor_decal) } else { drawn.floor };
        let shapes = cell.shapes.iter().map(|shape| self.shape(shape, wall_decal)).collect();
        CellArt { cell: drawn, bare_floor, shapes }
    }

    fn shape(&mut self, shape: &world::Shape, decal: Option<&Located<Paint>>) -> ShapeArt {
        let is_glass = shape.solid.is_glass;
        let decal = decal.filter(|_| is_wall(shape));
        ShapeArt {
            sides: shape.sides.iter().map(|paint| self.upright(paint, is_glass, decal)).collect(),
            cap: self.upright(&shape.cap, is_glass, None),
            is_glass,
        }
    }
}

/// Whether a shape is opaque from the floor to the ceiling, and so takes its cell's decal.
fn is_wall(shape: &world::Shape) -> bool {
    !shape.solid.is_glass && shape.solid.bottom.is_none() && shape.solid.top.is_none()
}
