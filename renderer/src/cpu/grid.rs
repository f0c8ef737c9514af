//! The shape of the world, and where it lands in the picture.

use embercast_scene as scene;
use embercast_shaders::{
    DOOR_EAST_WEST, DOOR_NORTH_SOUTH, FAR, HEIGHT_SHIFT, ONE, PIXEL_SHIFT, SLIDING, STEEPEST, TABLE_WORDS,
    WALL,
};
use glam::{IVec2, IVec3, Vec2Swizzles};

use super::fixed::{mul16, ratio};
use super::lanes::Lanes;
use super::words::Words;
use crate::data::View;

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
}

/// A scene's cells, and their textures.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid<'a> {
    pub(super) size: IVec2,
    pub(super) cells: &'a [scene::Cell],
    pub(super) atlas: Words<'a>,
}

impl Grid<'_> {
    pub(super) fn in_grid(&self, at: IVec2) -> bool {
        at.as_uvec2().cmplt(self.size.as_uvec2()).all()
    }

    /// One of the words that the atlas's table has about a texture as a whole.
    #[inline(always)]
    pub(super) fn about(&self, texture: i32, word: i32) -> u32 {
        self.atlas.at(texture * TABLE_WORDS + word)
    }

    /// Outside the grid is a wall, with the `side` texture of the cell next to it.
    #[inline(always)]
    pub(super) fn cell_at(&self, at: IVec2) -> Cell {
        let nearest = at.max(IVec2::ZERO).min(self.size - 1);
        let cell = &self.cells[(nearest.y * self.size.x + nearest.x) as usize];
        let inside = nearest == at;
        Cell {
            corner: at * ONE,
            shape: if inside { cell.shape as i32 } else { WALL },
            open: i32::from(cell.open) * 257,
            sky: cell.sky,
            framed: cell.walls == scene::Walls::Framed,
            uphill: [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][cell.uphill as usize],
            low: i32::from(cell.low) << HEIGHT_SHIFT,
            high: i32::from(cell.high) << HEIGHT_SHIFT,
            rise: i32::from(cell.rise) << HEIGHT_SHIFT,
            water: i32::from(cell.water) << HEIGHT_SHIFT,
            face: if inside { cell.face } else { cell.side }.0.into(),
            side: cell.side.0.into(),
            floor: cell.floor.0.into(),
            ceiling: cell.ceiling.0.into(),
        }
    }

    #[inline(always)]
    pub(super) fn cell_under(&self, point: IVec2) -> Cell {
        self.cell_at(point >> 16)
    }
}

impl Cell {
    /// The height of the floor's plane at a point, which need not be in the cell.
    #[inline(always)]
    pub(super) fn floor_at(&self, point: IVec2) -> i32 {
        self.low + mul16(self.rise, (point - self.corner - ONE / 2).dot(self.uphill) + ONE / 2)
    }

    /// What a shadow ray must pass under.
    pub(super) fn roof(&self) -> i32 {
        if self.sky { FAR } else { self.high }
    }

    /// Whether a point is between its floor and its roof.
    pub(super) fn has_room_for(&self, point: IVec3) -> bool {
        point.z >= self.floor_at(point.truncate()) && point.z <= self.roof()
    }

    /// A sliding wall's face counts as one.
    pub(super) fn has_leaf(&self) -> bool {
        self.shape >= DOOR_EAST_WEST
    }

    pub(super) fn is_door(&self) -> bool {
        self.shape == DOOR_EAST_WEST || self.shape == DOOR_NORTH_SOUTH
    }

    /// Whether a point of the cell is inside its wall, whole or sliding.
    pub(super) fn walled_at(&self, point: IVec2) -> bool {
        let along = (point - self.corner - ONE / 2).dot(self.uphill) + ONE / 2;
        self.shape == WALL || (self.shape == SLIDING && along >= self.open)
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
    pub(super) fn column_tangent(&self, x: i32) -> i32 {
        ((2 * x + 1 - self.size.x) * self.half_pixel) >> PIXEL_SHIFT
    }

    /// The first row whose middle is below a height, at some depth. It may be off the picture.
    #[inline(always)]
    pub(super) fn row_below<N: Lanes>(&self, height: N, depth: N) -> N {
        let tangent = ratio(height - self.eye.z, depth).within(-STEEPEST, STEEPEST);
        (N::from(self.size.y * 128 + 127) - mul16(tangent - self.pitch, self.focal.into())) >> 8
    }

    /// How much of a surface that faces the eye one pixel covers, at some depth.
    #[inline(always)]
    pub(super) fn pixel_width<N: Lanes>(&self, depth: N) -> N {
        mul16(depth, (self.half_pixel >> 3).into()) >> 6
    }
}
