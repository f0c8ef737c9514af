//! Reads where in a room something is.

use gameplay_api::{Fixed, Vec3};

use crate::reader::Table;
use crate::schema::things as key;
use crate::units::from_cells;
use crate::{Grid, Spaces, Span};

/// The `at` and `z` of something, inside the grid.
pub(super) struct Place {
    /// The point of the floor below it.
    pub(super) ground: Vec3,
    pub(super) z: Option<Fixed>,
    pub(super) span: Span,
}

impl Place {
    pub(super) fn feet(self) -> Vec3 {
        Vec3 { z: self.z.unwrap_or(self.ground.z), ..self.ground }
    }

    /// Its height, if that was given.
    pub(super) fn height(&self) -> Option<Fixed> {
        self.z
    }

    /// One that belongs to no room, and so has its ground at height 0.
    pub(super) fn read_anywhere(keys: &mut Table<'_>, owner: &str) -> Option<Self> {
        let z = key::Z.written(keys).map(from_cells);
        let at = keys.need(key::AT.name, owner)?;
        let (x, y, z) = match at.list().collect::<Vec<_>>()[..] {
            [x, y] => (x, y, z),
            [x, y, height] if z.is_none() => (x, y, Some(height.height()?)),
            _ => return at.expected("a column and a row, such as `[2.5, 1.5]`"),
        };
        let ground = Vec3::new(from_cells(x.any_number()?), from_cells(y.any_number()?), Fixed::ZERO);
        Some(Self { ground, z, span: at.span() })
    }

    pub(super) fn read(keys: &mut Table<'_>, owner: &str, grid: Option<&Grid>) -> Option<Self> {
        let place = Self::read_anywhere(keys, owner)?;
        let grid = grid?;
        if !grid.contains(place.ground.cell()) {
            let width = grid.width();
            let height = grid.height();
            keys.complain(
                place.span,
                format!("{owner} is outside the grid, which is {width} × {height} cells"),
            );
            return None;
        }
        Some(Self { ground: grid.ground_at(place.ground.x, place.ground.y), ..place })
    }
}
