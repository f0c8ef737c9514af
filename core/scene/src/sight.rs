//! What a scene's cells hide, for those who place cameras and sprites in it.

use crate::{Cell, IVec2, IVec3, ONE, Scene, Shape};

impl Scene {
    fn cell_round(&self, point: IVec3) -> Option<Cell> {
        Some(self.space_round(point)?.cell)
    }

    /// Whether a point is inside a wall, or outside the room.
    pub fn is_in_wall(&self, point: IVec3) -> bool {
        self.cell_round(point).is_none_or(|cell| cell.shape == Shape::Wall)
    }

    /// Whether nothing is seen beyond a point: it is inside a wall, or in the cell of a door that is quite shut.
    pub fn stops_sight(&self, point: IVec3) -> bool {
        let is_shut =
            |cell: Cell| matches!(cell.shape, Shape::DoorEastWest | Shape::DoorNorthSouth) && cell.open == 0;
        self.is_in_wall(point) || self.cell_round(point).is_some_and(is_shut)
    }

    /// Whether what is at a point is buried in a wall, in glass or under the floor.
    pub fn buries(&self, point: IVec3) -> bool {
        self.cell_round(point).is_none_or(|cell| {
            matches!(cell.shape, Shape::Wall | Shape::Sliding | Shape::Glass)
                || Cell::length(cell.low) > point.z
        })
    }

    /// For each open cell, row by row and from the ground up: its north-west corner, at the height of an eye there.
    pub fn viewpoints(&self) -> impl Iterator<Item = IVec3> {
        let size = self.size.as_ivec2();
        let places = move || (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let viewpoint = |at: IVec2, storey: usize| {
            let space = self.space(at, storey)?;
            let cell = space.cell;
            let floor = Cell::length(cell.low) + Cell::length(cell.rise);
            let eye = if cell.sky { ONE / 2 } else { ((Cell::length(cell.high) - floor) / 2).min(ONE / 2) };
            (space.storey == storey && cell.shape == Shape::Open).then_some((at * ONE).extend(floor + eye))
        };
        (0..self.storeys()).flat_map(move |storey| places().filter_map(move |at| viewpoint(at, storey)))
    }
}
