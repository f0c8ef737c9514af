//! What stops a line.

use gameplay_api::{Angle, CellPos, Fixed, Vec3};

/// Where a line was stopped, and by what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The place.
    pub at: Vec3,
    /// The cell that stopped it.
    pub cell: CellPos,
    /// The surface that it met.
    pub face: Face,
    /// Which of that cell's shapes it met, if it met one.
    pub shape: Option<usize>,
}

/// A surface, by the way that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// A floor, or the top of a shape.
    Floor,
    /// A ceiling, or the underside of a shape.
    Ceiling,
    /// Something upright, which faces this way.
    Wall(Angle),
    /// None, since the line began inside something.
    Inside,
}

impl Face {
    /// The one that a level or upright vector points out of.
    pub(super) fn of(normal: Vec3) -> Self {
        match normal {
            Vec3::ZERO => Self::Inside,
            _ if normal.z > Fixed::ZERO => Self::Floor,
            _ if normal.z < Fixed::ZERO => Self::Ceiling,
            _ => Self::Wall(normal.heading()),
        }
    }
}
