//! What a scene's cells hide, for those who place cameras and sprites in it.

use crate::{Cell, IVec2, IVec3, ONE, Scene, Shape};

fn length(steps: impl Into<i32>) -> i32 {
    steps.into() * (ONE / Cell::HEIGHT_STEPS)
}

impl Scene {
    fn cell_round(&self, point: IVec3) -> Option<&Cell> {
        self.cell(point.truncate().div_euclid(IVec2::splat(ONE)))
    }

    /// Whether a point is inside a wall, or outside the room.
    pub fn is_in_wall(&self, point: IVec3) -> bool {
        self.cell_round(point).is_none_or(|cell| cell.shape == Shape::Wall)
    }

    /// Whether nothing is seen beyond a point: it is inside a wall, or in the cell of a door that is quite shut.
    pub fn stops_sight(&self, point: IVec3) -> bool {
        let is_shut =
            |cell: &Cell| matches!(cell.shape, Shape::DoorEastWest | Shape::DoorNorthSouth) && cell.open == 0;
        self.is_in_wall(point) || self.cell_round(point).is_some_and(is_shut)
    }

    /// Whether what is at a point is buried in a wall, in glass or under the floor.
    pub fn buries(&self, point: IVec3) -> bool {
        self.cell_round(point).is_none_or(|cell| {
            matches!(cell.shape, Shape::Wall | Shape::Sliding | Shape::Glass) || length(cell.low) > point.z
        })
    }

    /// For each place in which nothing stands, row by row: its north-west corner, at the height of an eye there.
    pub fn viewpoints(&self) -> impl Iterator<Item = IVec3> {
        let width = self.size.x as i32;
        (0..).zip(&self.cells).filter(|(_, cell)| cell.shape == Shape::Open).map(move |(index, cell)| {
            let floor = length(cell.low) + length(cell.rise);
            let eye = if cell.sky { ONE / 2 } else { ((length(cell.high) - floor) / 2).min(ONE / 2) };
            (IVec2::new(index % width, index / width) * ONE).extend(floor + eye)
        })
    }
}
