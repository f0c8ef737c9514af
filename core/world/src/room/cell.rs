//! What one cell of a room is.

use gameplay_api::Angle;

use crate::{Compass, Door, Located, Name, Paint, Solid, Space, Span, Var, Wiring};

/// A cell, with every default filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// What is solid in it, and what is open.
    pub space: Space,
    /// The shapes that stand in it.
    pub shapes: Vec<Shape>,
    /// The sides of its wall, or of its steps, that have textures of their own.
    pub faces: Vec<(Compass, Located<Paint>)>,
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
    /// What stands for it in a plain map: `#` a wall, `S` a secret one, `=` glass, `D` a door, `O` a portal, `_` a
    /// hole, else `.`.
    pub fn symbol(&self) -> char {
        match () {
            () if self.is_secret => 'S',
            () if self.space.is_wall() => '#',
            () if self.space.is_filled() => '=',
            () if self.door.is_some() => 'D',
            () if self.portal.is_some() => 'O',
            () if self.space.is_hole() => '_',
            () => '.',
        }
    }

    /// The key that unlocks its door.
    pub fn key(&self) -> Option<&Name> {
        self.door.as_ref()?.key.as_ref()
    }
}

/// A wall or glass that fills only a part of its cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Where it is in the file.
    pub span: Span,
    /// What it fills.
    pub solid: Solid,
    /// The texture of each of its outline's sides.
    pub sides: Vec<Located<Paint>>,
    /// That of its top and its underside.
    pub cap: Located<Paint>,
}

/// Where a portal leads.
#[derive(Clone, Debug, PartialEq)]
pub struct Portal {
    /// The room's id.
    pub room: Name,
    /// The spawn in that room.
    pub spawn: Name,
}
