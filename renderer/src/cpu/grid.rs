//! The shape of the world, and where it lands in the picture.

use embercast_scene as scene;
use embercast_shaders::{
    DOOR_EAST_WEST, DOOR_NORTH_SOUTH, FAR, HEIGHT_SHIFT, ONE, OPEN, PIXEL_SHIFT, SLIDING, STEEPEST,
    TABLE_WORDS, WALL,
};
use glam::{IVec2, IVec3, Vec2Swizzles};

use super::fixed::{mul16, ratio};
use super::lanes::{Lanes, Xy};
use super::words::Words;
use crate::data::View;
use crate::listing::Listing;
use crate::plan::{Cells, Space, Tables};

/// A step each way that a slope may rise.
static UPHILL: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// A space: a cell, with the ceiling that the storeys over it leave it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) corner: IVec2,
    pub(super) shape: i32,
    pub(super) open: i32,
    pub(super) sky: bool,
    pub(super) framed: bool,
    pub(super) uphill: IVec2,
    pub(super) low: i32,
    pub(super) high: i32,
    pub(super) rise: i32,
    /// In a dry cell it is below every floor.
    pub(super) water: i32,
    pub(super) face: i32,
    pub(super) side: i32,
    pub(super) floor: i32,
    pub(super) ceiling: i32,
    /// Its own storey, and the last that it reaches.
    pub(super) storey: i32,
    pub(super) top_storey: i32,
    /// The heights that are its own and no other storey's: `-FAR` and `FAR` where it is the lowest and the highest.
    pub(super) start: i32,
    pub(super) end: i32,
    /// The address of the list of its prisms, or 0.
    pub(super) prisms: i32,
}

/// A scene's spaces, with their prisms, their textures and the slots of their light.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid<'a> {
    cells: Cells<'a>,
    /// Whether there may be any storey or prism to heed.
    pub(super) shaped: bool,
    pub(super) prisms: Listing<'a>,
    pub(super) atlas: Words<'a>,
    pub(super) stacks: Words<'a>,
}

impl<'a> Grid<'a> {
    pub(super) fn new(tables: Tables<'a>, shaped: bool) -> Self {
        Self {
            cells: tables.cells,
            shaped,
            prisms: tables.prisms,
            atlas: Words::new(tables.atlas),
            stacks: Words::new(bytemuck::must_cast_slice(tables.stacks)),
        }
    }

    /// This, for a stage that is compiled once with storeys and prisms and once without.
    #[inline(always)]
    pub(super) fn known_to_be<const SHAPED: bool>(&self) -> Self {
        Self { shaped: SHAPED, ..*self }
    }

    pub(super) fn in_grid(&self, at: IVec2) -> bool {
        at.as_uvec2().cmplt(self.cells.size.as_uvec2()).all()
    }

    /// One of the words that the atlas's table has about a texture as a whole.
    #[inline(always)]
    pub(super) fn about(&self, texture: i32, word: i32) -> u32 {
        self.atlas.at(texture * TABLE_WORDS + word)
    }

    #[inline(always)]
    fn index(&self, at: IVec2, storey: i32) -> usize {
        let row = if self.shaped { storey * self.cells.size.y + at.y } else { at.y };
        (row * self.cells.size.x + at.x) as usize
    }

    /// The space that a storey has at a place. Outside the grid is a wall, with the `side` texture of the cell next to it.
    #[inline(always)]
    pub(super) fn cell_at(&self, at: IVec2, storey: i32) -> Cell {
        if self.in_grid(at) {
            return self.cell_inside(at, storey);
        }
        let nearest = self.cell_inside(at.max(IVec2::ZERO).min(self.cells.size - 1), storey);
        Cell { corner: at * ONE, shape: WALL, face: nearest.side, prisms: 0, ..nearest }
    }

    #[inline(always)]
    fn cell_inside(&self, at: IVec2, storey: i32) -> Cell {
        let space @ Space { cell, .. } = &self.cells.spaces[self.index(at, storey)];
        let flat = Cell {
            corner: at * ONE,
            shape: cell.shape as i32,
            open: i32::from(cell.open) * 257,
            sky: cell.sky,
            framed: cell.walls == scene::Walls::Framed,
            uphill: UPHILL[cell.uphill as usize],
            low: i32::from(cell.low) << HEIGHT_SHIFT,
            high: i32::from(cell.high) << HEIGHT_SHIFT,
            rise: i32::from(cell.rise) << HEIGHT_SHIFT,
            water: i32::from(cell.water) << HEIGHT_SHIFT,
            face: cell.face.0.into(),
            side: cell.side.0.into(),
            floor: cell.floor.0.into(),
            ceiling: cell.ceiling.0.into(),
            storey: 0,
            top_storey: 0,
            start: -FAR,
            end: FAR,
            prisms: 0,
        };
        if !self.shaped {
            return flat;
        }
        Cell {
            storey: space.storey.into(),
            top_storey: space.top_storey.into(),
            start: space.start(),
            end: space.end(),
            prisms: self.prisms.0[self.index(at, space.storey.into())],
            ..flat
        }
    }

    /// Whether a ray can pass from a space to the one at a place beside it, with nothing to draw between them.
    #[inline(always)]
    pub(super) fn passes(&self, here: &Cell, at: IVec2) -> bool {
        if !self.in_grid(at) {
            return false;
        }
        let next = self.cell_inside(at, here.storey);
        let plain = (here.shape | next.shape) == OPEN && here.level_with(&next) && here.high == next.high;
        let bare = (here.prisms | next.prisms) == 0
            && here.storey == next.storey
            && here.top_storey == next.top_storey;
        plain && bare && here.floor == next.floor && here.ceiling == next.ceiling && here.water == next.water
    }

    #[inline(always)]
    pub(super) fn cell_under(&self, point: IVec2, storey: i32) -> Cell {
        self.cell_at(point >> 16, storey)
    }

    /// The space at a place that has some height. The search starts from a storey that is likely to have it.
    #[inline(always)]
    pub(super) fn cell_round(&self, at: IVec2, height: i32, likely: i32) -> Cell {
        let mut cell = self.cell_at(at, likely);
        if self.shaped {
            while height >= cell.end {
                cell = self.cell_at(at, cell.top_storey + 1);
            }
            while height < cell.start {
                cell = self.cell_at(at, cell.storey - 1);
            }
        }
        cell
    }

    /// The texture that a cell has for the side that faces along `normal`, or else `usual`.
    #[inline(always)]
    pub(super) fn face_of(&self, cell: &Cell, normal: IVec2, usual: i32) -> i32 {
        let at = cell.corner >> 16;
        if !self.in_grid(at) {
            return usual;
        }
        let side = if normal.x != 0 { 1 - normal.x } else { 2 - normal.y };
        let own = self.cells.spaces[self.index(at, cell.storey)].cell.faces[side as usize];
        if own == scene::TextureId::NONE { usual } else { own.0.into() }
    }
}

impl Cell {
    /// The height of the floor's plane at a point, which need not be in the cell.
    #[inline(always)]
    pub(super) fn floor_at(&self, point: IVec2) -> i32 {
        self.floors_at::<i32>(point.into())
    }

    /// The same, for a point in each lane.
    #[inline(always)]
    pub(super) fn floors_at<N: Lanes>(&self, point: Xy<N>) -> N {
        if self.rise == 0 { self.low.into() } else { mul16(self.rise.into(), self.way_up(point)) + self.low }
    }

    /// How far a point is along the way that the cell slopes, or slides.
    #[inline(always)]
    fn way_up<N: Lanes>(&self, point: Xy<N>) -> N {
        (point - Xy::from(self.corner + ONE / 2)).dot(self.uphill.into()) + ONE / 2
    }

    /// What a shadow ray must pass under.
    pub(super) fn roof(&self) -> i32 {
        if self.sky { FAR } else { self.high }
    }

    /// A sliding wall's face counts as one.
    pub(super) fn has_leaf(&self) -> bool {
        self.shape >= DOOR_EAST_WEST
    }

    pub(super) fn is_door(&self) -> bool {
        self.shape == DOOR_EAST_WEST || self.shape == DOOR_NORTH_SOUTH
    }

    /// A mask of the points of the cell that are inside its wall, whole or sliding.
    #[inline(always)]
    pub(super) fn walled_at<N: Lanes>(&self, point: Xy<N>) -> N {
        if self.shape == SLIDING { !self.way_up(point).below(self.open) } else { N::mask(self.shape == WALL) }
    }

    /// A door's leaf or a sliding wall's face: the axis that it lies across, and as z how far along that it is.
    pub(super) fn leaf(&self) -> IVec3 {
        let slid = if self.uphill.element_sum() < 0 { ONE - self.open } else { self.open };
        if self.shape == SLIDING {
            self.uphill.abs().extend(slid)
        } else {
            self.through_door(IVec2::X).extend(ONE / 2)
        }
    }

    /// A vector as a door sees it: x leads through the doorway, and y along the leaf.
    pub(super) fn through_door(&self, a: IVec2) -> IVec2 {
        if self.shape == DOOR_EAST_WEST { a } else { a.yx() }
    }

    pub(super) fn level_with(&self, other: &Self) -> bool {
        self.low == other.low && self.roof() == other.roof() && (self.rise | other.rise) == 0
    }
}

impl View {
    /// How far up the middle of a row looks, as a tangent.
    #[inline(always)]
    pub(super) fn row_tangent<N: Lanes>(&self, y: N) -> N {
        (((N::from(self.size.y - 1) - y * 2) * self.half_pixel) >> PIXEL_SHIFT) + self.pitch
    }

    /// How far right the middle of a column looks, as a tangent.
    #[inline(always)]
    pub(super) fn column_tangent<N: Lanes>(&self, x: N) -> N {
        ((x * 2 + (1 - self.size.x)) * self.half_pixel) >> PIXEL_SHIFT
    }

    /// The first row whose middle is below a height, at some depth. It may be off the picture.
    #[inline(always)]
    pub(super) fn row_below<N: Lanes>(&self, height: N, depth: N) -> N {
        let tangent = ratio(height - self.eye.z, depth).within(-STEEPEST, STEEPEST);
        (N::from(self.middle_row()) - mul16(tangent - self.pitch, self.focal.into())) >> 8
    }

    /// The middle of the picture, in 256ths of a row. It is moved so that rounding down gives the first row whose middle is lower.
    #[inline(always)]
    pub(super) fn middle_row(&self) -> i32 {
        self.size.y * 128 + 127
    }

    /// How much of a surface that faces the eye one pixel covers, at some depth.
    #[inline(always)]
    pub(super) fn pixel_width<N: Lanes>(&self, depth: N) -> N {
        mul16(depth, (self.half_pixel >> 3).into()) >> 6
    }
}
