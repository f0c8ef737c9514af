//! Finds the open ground round a light. A shadow ray that reaches it need go no farther.

use embercast_scene::Shape;
use embercast_shaders::CASTS_SHADOW;
use glam::{IVec2, IVec4};

use super::cells::{Cells, Space, has_leaf};
use crate::data::Light;
use crate::listing::Listing;

/// A light with its storey, and its `clearing`, which is grown a row or a column at a time for as far as it reaches.
pub(super) fn with_clearing(light: Light, cells: Cells<'_>, listing: Listing<'_>) -> Light {
    let middle = light.at.truncate();
    let space = cells.round(light.at);
    let storey = space.map_or(0, |space| usize::from(space.storey));
    let is_bare =
        |at: IVec2| !listing.list(cells.list_at(listing, at, storey)).any(|it| it.prism.is(CASTS_SHADOW));
    let ground = |at: IVec2| {
        let space = cells.get(at, storey)?;
        let level = space.cell.shape == Shape::Open && space.cell.rise == 0 && is_bare(at);
        level.then_some((space.storey, space.cell.low, space.roof()))
    };
    let home = ground(middle >> 16);
    let least = (middle - light.radius) >> 16;
    let most = (middle + light.radius) >> 16;
    let is_open =
        |first: IVec2, step: IVec2, count: i32| (0..count).all(|nth| ground(first + step * nth) == home);
    let mut first: IVec2 = middle >> 16;
    let mut last = first;
    let mut growing = [home.is_some(); 4];
    while growing.contains(&true) {
        for (side, way) in [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y].into_iter().enumerate() {
            let along = way.perp().abs();
            let size = last - first + 1;
            let start = first + way.min(IVec2::ZERO) + way.max(IVec2::ZERO) * size;
            let is_reached = start.cmpge(least).all() && start.cmple(most).all();
            growing[side] = growing[side] && is_reached && is_open(start, along, size.dot(along));
            if growing[side] {
                first = first.min(start);
                last = last.max(start);
            }
        }
    }
    let has_room = |space: &&Space| (space.cell.floor_at(middle)..=space.roof()).contains(&light.at.z);
    let in_the_open = space.is_some_and(|it| it.is_open() && !has_leaf(&it.cell)) && is_bare(middle >> 16);
    Light {
        clearing: IVec4::from((first, last)),
        storey: space.filter(has_room).map_or(-1, |space| space.storey.into()),
        in_the_open,
        ..light
    }
}

#[cfg(test)]
mod tests {
    use embercast_scene::Cell;
    use embercast_shaders::ONE;

    use super::*;

    #[test]
    fn a_clearing_stops_at_all_that_may_cast_a_shadow_and_at_the_lights_reach() {
        let open = Cell::default();
        let clearing = |x: i32, radius: i32, odd: Cell| {
            let mut cells = [open; 9 * 3];
            cells[9 + 6] = odd;
            let light =
                Light { at: (IVec2::new(x, 1) * ONE + ONE / 2).extend(0), radius, ..Light::default() };
            let spaces = &cells.map(|cell| Space { cell, storey: 0, top_storey: 0, end: i16::MAX });
            let cells = Cells { size: IVec2::new(9, 3), storeys: 1, spaces };
            with_clearing(light, cells, Listing(&[0; 9 * 3])).clearing.to_array()
        };
        assert_eq!(clearing(3, 9 * ONE, Cell { water: 9, ..open }), [0, 0, 8, 2]);
        assert_eq!(clearing(3, ONE, open), [2, 0, 4, 2]);
        assert_eq!(clearing(-4, 9 * ONE, open), [-4, 1, -4, 1]);
        let shaped = [Shape::Wall, Shape::Glass, Shape::DoorEastWest].map(|shape| Cell { shape, ..open });
        let uneven = [
            Cell { low: 1, ..open },
            Cell { high: 9, ..open },
            Cell { rise: 1, ..open },
            Cell { sky: true, ..open },
        ];
        for odd in shaped.into_iter().chain(uneven) {
            assert_eq!((clearing(3, 9 * ONE, odd), clearing(6, 9 * ONE, odd)), ([0, 0, 5, 2], [6, 1, 6, 1]));
        }
    }
}
