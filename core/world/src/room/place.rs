//! Reads where in a room something is.

use gameplay_api::{Fixed, Vec3};

use crate::reader::Table;
use crate::schema::things as key;
use crate::units::from_cells;
use crate::{Grid, Spaces, Span};

/// The `at`, `z` and `storey` of something, inside the grid.
pub(super) struct Place {
    /// The point of the floor below it.
    pub(super) ground: Vec3,
    /// From zero in a room, and from its storey's level while it belongs to none.
    pub(super) z: Option<Fixed>,
    pub(super) storey: usize,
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
        let storey = key::STOREY.value(keys) as usize;
        let at = keys.need(key::AT.name, owner)?;
        let (x, y, z) = match at.list().collect::<Vec<_>>()[..] {
            [x, y] => (x, y, z),
            [x, y, height] if z.is_none() => (x, y, Some(height.height()?)),
            _ => return at.expected("a column and a row, such as `[2.5, 1.5]`"),
        };
        let ground = Vec3::new(from_cells(x.any_number()?), from_cells(y.any_number()?), Fixed::ZERO);
        Some(Self { ground, z, storey, span: at.span() })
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
        if place.storey >= grid.storeys() {
            let has = match grid.storeys() - 1 {
                0 => "no `[[storey]]`, only the ground, which is 0".to_owned(),
                top => format!("only the storeys from 0, the ground, to {top}"),
            };
            let message = format!("{owner} is on storey {}, but this room has {has}", place.storey);
            return keys.get(key::STOREY.name)?.refuse(message);
        }
        let z = place.z.map(|z| z + grid.level(place.storey));
        if z.is_some_and(|z| z != grid.limited(z)) {
            let limit = grid.layout().ground().limit_in_words();
            keys.complain(place.span, format!("on its storey, {owner} is past the height limit of {limit}"));
            return None;
        }
        Some(Self { ground: grid.ground_on(place.ground.x, place.ground.y, place.storey), z, ..place })
    }
}
