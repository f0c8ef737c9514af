//! A door, and the leaf of one that swings or rises. A leaf is only seen: to bodies and lines, every door fills its cell until it is
//! three quarters open, and by then a leaf is nearly out of the way.

use embercast_scene::{self as scene, Corner, Fit, Matter, TextureId};
use gameplay_api::{Angle, CellPos, Fixed, Vec3};

use super::Space;
use crate::{Compass, Name};

const HALF_THICKNESS: Fixed = Fixed(Fixed::CELL.0 / 32);
const HALF_A_CELL: Fixed = Fixed(Fixed::CELL.0 / 2);

/// A door's settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Door {
    /// The key that unlocks it.
    pub key: Option<Name>,
    /// Whether `use` opens it.
    pub manual: bool,
    /// Whether one passes through it east or west, and not north or south. The cells around it decide.
    pub east_west: bool,
    /// How it opens.
    pub opens: Opens,
    /// What it swings round, if it swings.
    pub hinge: Hinge,
}

/// How a door opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opens {
    /// Sideways, into the wall.
    Slide,
    /// Round a corner of its cell.
    Swing,
    /// Up into the ceiling.
    Rise,
}

/// The corner of its cell that a door swings round, as far as the room says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hinge {
    /// Whether it is on the east side, and not the west.
    pub east: Option<bool>,
    /// Whether it is on the south side, and not the north.
    pub south: Option<bool>,
}

/// Where a leaf is.
pub(super) struct Leaf {
    /// The middle of its thickness, half of that from its first edge.
    pivot: Vec3,
    /// The way from there to its other edge.
    along: Angle,
    /// How far it has risen, from 0 to 1.
    risen: Fixed,
}

/// Quick at first, and slow at the end.
fn eased(opening: Fixed) -> Fixed {
    let left = Fixed::ONE - opening.clamp(Fixed::ZERO, Fixed::ONE);
    Fixed::ONE - left * left
}

impl Leaf {
    /// Through the middle of its cell.
    pub(super) fn rising(cell: CellPos, east_west: bool, opening: Fixed) -> Self {
        let along = if east_west { Angle::SOUTH } else { Angle::EAST };
        Self { pivot: cell.middle() - along.step(HALF_A_CELL - HALF_THICKNESS), along, risen: eased(opening) }
    }

    /// Shut, it lies along one edge of its cell, and open along the next. Unless the room says, the hinge is to the north
    /// and the west, or away from a door that is beside it there.
    pub(super) fn swinging(
        cell: CellPos,
        east_west: bool,
        opening: Fixed,
        hinge: Hinge,
        has_door: impl Fn(Compass) -> bool,
    ) -> Self {
        let is_east = hinge.east.unwrap_or(!east_west && has_door(Compass::West));
        let is_south = hinge.south.unwrap_or(east_west && has_door(Compass::North));
        let along_x = if is_east { Angle::WEST } else { Angle::EAST };
        let along_y = if is_south { Angle::NORTH } else { Angle::SOUTH };
        let [shut, open] = if east_west { [along_y, along_x] } else { [along_x, along_y] };
        let turned = Angle((Fixed(Angle::SOUTH.0.into()) * eased(opening)).0 as u16);
        let inset = HALF_A_CELL - HALF_THICKNESS;
        Self {
            pivot: cell.middle() - shut.step(inset) - open.step(inset),
            along: if open - shut == Angle::SOUTH { shut + turned } else { shut - turned },
            risen: Fixed::ZERO,
        }
    }

    /// It in a scene, unless it has risen out of sight. The picture's left is at the hinge on both faces.
    pub(super) fn drawn(&self, cut: &Space, face: TextureId, edge: TextureId) -> Option<scene::Prism> {
        let height = cut.top() - cut.low;
        let bottom = scene::length(cut.low + height * self.risen);
        let top = scene::length(cut.top());
        let near = self.pivot - self.along.step(HALF_THICKNESS);
        let far = near + self.along.step(Fixed::CELL);
        let aside = (self.along + Angle::SOUTH).step(HALF_THICKNESS);
        let corner =
            |at: Vec3, texture, mirrored| Corner { at: scene::place(at).truncate(), texture, mirrored };
        (bottom < top).then(|| scene::Prism {
            corners: vec![
                corner(near - aside, face, true),
                corner(far - aside, edge, false),
                corner(far + aside, face, false),
                corner(near + aside, edge, false),
            ],
            bottom,
            top,
            cap: edge,
            matter: Matter::Solid,
            fit: Fit::Stretched { height: scene::length(height) },
            casts_shadow: true,
        })
    }
}
