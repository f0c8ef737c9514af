//! Finds the open ground round a light. A shadow ray that reaches it need go no farther.

use embercast_scene::{Cell, Shape};
use glam::{IVec2, IVec4};

use crate::data::Light;

/// A light with its `clearing`, which is grown a row or a column at a time for as far as the light reaches.
pub(super) fn with_clearing(light: Light, size: IVec2, cells: &[Cell]) -> Light {
    let ground = |at: IVec2| {
        let cell = &cells[at.as_uvec2().cmplt(size.as_uvec2()).all().then(|| at.y * size.x + at.x)? as usize];
        (cell.shape == Shape::Open && cell.rise == 0).then_some((cell.low, (!cell.sky).then_some(cell.high)))
    };
    let middle = light.at.truncate();
    let home = ground(middle >> 16);
    let least = (middle - light.radius) >> 16;
    let most = (middle + light.radius) >> 16;
    let is_open = |first: IVec2, last: IVec2| {
        let reached = first.cmpge(least).all() && last.cmple(most).all();
        reached && (first.y..=last.y).all(|y| (first.x..=last.x).all(|x| ground(IVec2::new(x, y)) == home))
    };
    let mut clearing = IVec4::from((middle >> 16, middle >> 16));
    let mut growing = [home.is_some(); 4];
    while growing.contains(&true) {
        for (side, step) in [-1, -1, 1, 1].into_iter().enumerate() {
            let mut strip = clearing;
            strip[side] = clearing[side] + step;
            strip[side ^ 2] = strip[side];
            growing[side] =
                growing[side] && is_open(IVec2::new(strip.x, strip.y), IVec2::new(strip.z, strip.w));
            clearing[side] += step * i32::from(growing[side]);
        }
    }
    Light { clearing, ..light }
}

#[cfg(test)]
mod tests {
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
            with_clearing(light, IVec2::new(9, 3), &cells).clearing.to_array()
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
