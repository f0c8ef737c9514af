//! What one cell of a room is.

use gameplay_api::{Angle, Fixed};

use crate::{Compass, Located, Name, Paint, Var, Wiring};

/// A cell, with every default filled in. Heights are in units, and are whole sixteenths of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// What stands in it.
    pub shape: Shape,
    /// The floor's height; of a slope, at its foot.
    pub low: Fixed,
    /// The ceiling's height. Under the sky, how tall the walls around are drawn.
    pub high: Fixed,
    /// Whether it has sky in place of a ceiling.
    pub sky: bool,
    /// How the floor climbs, if it does.
    pub slope: Option<Slope>,
    /// The height of the water's surface.
    pub water: Option<Fixed>,
    /// The texture of its wall, door, glass or portal.
    pub face: Located<Paint>,
    /// The floor's texture.
    pub floor: Located<Paint>,
    /// Whether the cell's own keys chose `floor`. If not, a tile type may.
    pub floor_is_own: bool,
    /// The ceiling's texture.
    pub ceiling: Located<Paint>,
    /// The texture of the steps up to its floor and down to its ceiling.
    pub side: Located<Paint>,
    /// Whether the walls beside it show its `side` too, toward it: the frame of a door.
    pub framed: bool,
    /// A picture laid over its wall or door, or else over its floor.
    pub decal: Option<Located<Paint>>,
    /// Its tile type.
    pub tile: Option<Name>,
    /// The way that its tile points.
    pub facing: Angle,
    /// What actions call it.
    pub name: Option<Name>,
    /// Values for its tile's fields.
    pub vars: Vec<Var>,
    /// What it does when its tile says `act`.
    pub wiring: Wiring,
    /// What is left once its wall is gone.
    pub remains: Remains,
}

/// The space that a wall leaves when it is broken or slides away: its own keys, and for the rest the room's `.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remains {
    /// The floor's height.
    pub low: Fixed,
    /// The ceiling's height; never below the floor.
    pub high: Fixed,
    /// Whether it has sky in place of a ceiling.
    pub sky: bool,
    /// The height of the water's surface.
    pub water: Option<Fixed>,
}

impl Cell {
    /// The floor's height at a point, given from the cell's north-west corner.
    pub fn floor_at(&self, east: Fixed, south: Fixed) -> Fixed {
        let Some(Slope { toward, rise }) = self.slope else { return self.low };
        let along = match toward {
            Compass::East => east,
            Compass::South => south,
            Compass::West => Fixed::CELL - east,
            Compass::North => Fixed::CELL - south,
        };
        self.low + Fixed::saturate(i64::from(rise.0) * i64::from(along.0) / i64::from(Fixed::CELL.0))
    }
}

/// What stands in a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Nothing.
    Open,
    /// A block that stops bodies, light and sight.
    Wall {
        /// Whether it is a secret that slides away.
        push: bool,
    },
    /// A block that stops bodies, but not light or sight.
    Glass,
    /// A door that slides across the middle of the cell.
    Door(Door),
    /// A way to another room.
    Portal(Portal),
}

/// A door's settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    /// The key that unlocks it.
    pub key: Option<Name>,
    /// Whether `use` opens it.
    pub manual: bool,
    /// Whether one passes through it east or west, and not north or south. The cells around it decide.
    pub east_west: bool,
}

/// Where a portal leads.
#[derive(Clone, Debug, PartialEq)]
pub struct Portal {
    /// The room's id.
    pub room: Name,
    /// The spawn in that room.
    pub spawn: Name,
}

/// A floor that climbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slope {
    /// The side at which it is highest.
    pub toward: Compass,
    /// How much higher it is there. More than zero.
    pub rise: Fixed,
}
