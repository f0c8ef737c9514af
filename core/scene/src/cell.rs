//! One cell of one storey.

use bytemuck::NoUninit;
use gameplay_api::Fixed;
use glam::IVec2;

use crate::{ONE, TextureId};

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u8)]
pub enum Compass {
    /// Greater x.
    East,
    /// Greater y.
    South,
    /// Lesser x.
    West,
    /// Lesser y.
    North,
}

impl Compass {
    /// Each of them, in order.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// A step of one cell that way.
    pub fn step(self) -> IVec2 {
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][self as usize]
    }

    /// The side across from it.
    pub fn opposite(self) -> Self {
        [Self::West, Self::North, Self::East, Self::South][self as usize]
    }
}

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u8)]
pub enum Shape {
    /// Nothing.
    Open,
    /// A block.
    Wall,
    /// A block that is seen through.
    Glass,
    /// A veil that is seen through, and gives its own light.
    Portal,
    /// A door that one passes east or west. It slides south.
    DoorEastWest,
    /// A door that one passes north or south. It slides east.
    DoorNorthSouth,
    /// The part of a sliding wall that is in this cell: all that is farther than `open` toward `uphill`.
    Sliding,
    /// No floor, above the ground. What is below goes on up, and has this cell's `high`, `sky` and `ceiling`.
    Hole,
}

/// What the walls round a cell show to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u16)]
pub enum Walls {
    /// Each its own `face`.
    Bare,
    /// The cell's `side`, as a door's frame does.
    Framed,
}

/// A cell as it is now. Its heights are in steps of [`Cell::HEIGHT_STEPS`] to a cell, from zero and not from its storey's
/// floor. They take no account of the storeys above: [`Scene::space`](crate::Scene::space) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(C)]
pub struct Cell {
    /// What stands in it.
    pub shape: Shape,
    /// How far its door or wall has slid: 0 is shut, and 255 open.
    pub open: u8,
    /// Whether it has sky in place of a ceiling.
    pub sky: bool,
    /// The side at which its floor is highest.
    pub uphill: Compass,
    /// What the walls round it show to it.
    pub walls: Walls,
    /// The floor's lowest height.
    pub low: i16,
    /// The ceiling's height; under the sky, that of the walls around.
    pub high: i16,
    /// How much higher the floor is at `uphill`.
    pub rise: u16,
    /// The height of its water's surface, or [`Cell::DRY`].
    pub water: i16,
    /// Above the ground, the height at which it cuts off what is below it.
    pub underside: i16,
    /// Its wall, door, glass or veil.
    pub face: TextureId,
    /// The steps up to its floor and down to its ceiling.
    pub side: TextureId,
    /// Its floor.
    pub floor: TextureId,
    /// Its ceiling.
    pub ceiling: TextureId,
    /// For each side, by [`Compass`], what its wall or its steps show there in place of `face` or `side`; or
    /// [`TextureId::NONE`].
    pub faces: [TextureId; 4],
}

/// Open, dry and one cell high, in the first texture.
impl Default for Cell {
    fn default() -> Self {
        Self {
            shape: Shape::Open,
            open: 0,
            sky: false,
            uphill: Compass::East,
            walls: Walls::Bare,
            low: 0,
            high: Self::HEIGHT_STEPS as i16,
            rise: 0,
            water: Self::DRY,
            underside: i16::MIN,
            face: TextureId::default(),
            side: TextureId::default(),
            floor: TextureId::default(),
            ceiling: TextureId::default(),
            faces: [TextureId::NONE; 4],
        }
    }
}

impl Cell {
    /// Steps of height to a cell.
    pub const HEIGHT_STEPS: i32 = 1024;

    /// The water of a cell that has none: it is below every floor.
    pub const DRY: i16 = i16::MIN;

    /// A height in steps, as a length.
    pub fn length(steps: impl Into<i32>) -> i32 {
        steps.into() * (ONE / Self::HEIGHT_STEPS)
    }

    /// The height of its floor under a point that is in it, as a length.
    pub fn floor_at(&self, point: IVec2) -> i32 {
        let along = ((point & (ONE - 1)) - ONE / 2).dot(self.uphill.step()) + ONE / 2;
        Self::length(self.low)
            + (i64::from(Self::length(self.rise)) * i64::from(along) / i64::from(ONE)) as i32
    }

    /// A height of the simulation's, in steps.
    pub fn steps(height: Fixed) -> i32 {
        height.0.div_euclid(Fixed::CELL.0 / Self::HEIGHT_STEPS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_rises_toward_uphill_and_is_level_across() {
        let point = IVec2::new(7 * ONE + ONE / 4, 3 * ONE + ONE / 8);
        let steps = Cell::HEIGHT_STEPS;
        let height = |uphill| {
            Cell { low: -steps as i16, rise: 2 * steps as u16, uphill, ..Cell::default() }.floor_at(point)
        };
        assert_eq!(Compass::ALL.map(height), [-ONE / 2, -ONE * 3 / 4, ONE / 2, ONE * 3 / 4]);
    }
}
