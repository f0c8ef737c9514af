//! What one cell of a room is.

use gameplay_api::Angle;

use crate::{Located, Name, Paint, Space, Var, Wiring};

/// A cell, with every default filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// What is solid in it, and what is open.
    pub space: Space,
    /// Its door's settings, if it has one.
    pub door: Option<Door>,
    /// Where it leads, if it is a portal.
    pub portal: Option<Portal>,
    /// Whether its wall is a secret that slides away.
    pub is_secret: bool,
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
    /// What players call it.
    pub title: Option<Located<String>>,
    /// Values for its tile's fields.
    pub vars: Vec<Var>,
    /// What it does when its tile says `act`.
    pub wiring: Wiring,
    /// The space that its wall leaves when it is broken or slides away: by its own keys, and for the rest by the room's `.`.
    pub remains: Space,
}

impl Cell {
    /// What stands for it in a plain map: `#` a wall, `S` a secret one, `=` glass, `D` a door, `O` a portal, else `.`.
    pub fn symbol(&self) -> char {
        match () {
            () if self.is_secret => 'S',
            () if self.space.is_wall() => '#',
            () if self.space.is_filled() => '=',
            () if self.door.is_some() => 'D',
            () if self.portal.is_some() => 'O',
            () => '.',
        }
    }

    /// The key that unlocks its door.
    pub fn key(&self) -> Option<&Name> {
        self.door.as_ref()?.key.as_ref()
    }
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
