//! A cell's space in the two forms in which it leaves the engine: a scene's, and the ABI's.

use gameplay_api::Angle;
use gameplay_api::abi::{EC_CELL_GLASS, EcCell};

use super::Space;
use embercast_scene::{Cell, Shape};

impl Space {
    /// What a scene draws in it. One passes a door `east_west`, or else north and south.
    pub fn drawn_shape(&self, east_west: bool) -> Shape {
        match (self.has_door(), east_west) {
            (true, true) => Shape::DoorEastWest,
            (true, false) => Shape::DoorNorthSouth,
            _ if self.is_hole() => Shape::Hole,
            _ if self.is(EC_CELL_GLASS) => Shape::Glass,
            _ if self.is_shut() => Shape::Wall,
            _ if self.has_portal() => Shape::Portal,
            _ => Shape::Open,
        }
    }

    /// A scene's cell, with this floor, underside, ceiling and water.
    pub fn drawn_heights(&self, cell: Cell) -> Cell {
        // The lowest height stands for no water.
        let deepest = i32::from(i16::MAX);
        Cell {
            sky: self.has_sky(),
            uphill: self.uphill,
            low: Cell::steps(self.low) as i16,
            high: Cell::steps(self.top()) as i16,
            rise: Cell::steps(self.rise) as u16,
            water: self.water().map_or(Cell::DRY, |it| Cell::steps(it).clamp(-deepest, deepest) as i16),
            underside: Cell::steps(self.underside()).max(i16::MIN.into()) as i16,
            ..cell
        }
    }

    /// What a mod is told of it, but for its tile.
    #[inline]
    pub fn told(&self) -> EcCell {
        let Self { flags, low, rise, high, water, open, .. } = *self;
        let uphill = Angle(Angle::SOUTH.0 * self.uphill as u16);
        EcCell { flags, low, rise, high, water, open, facing: Angle::EAST, uphill }
    }
}
