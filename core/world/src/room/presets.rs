//! The shapes that have names.

use gameplay_api::{Angle, CellPos, Fixed, Vec3};

use crate::limits;

/// Corners are given in so many steps to a cell.
const STEPS: i32 = 16;

/// The one whose corners lie on a circle.
const ROUND_PILLAR: &str = "round_pillar";

const STRAIGHT: [(&str, &[[i32; 2]]); 12] = [
    ("full", &[[0, 0], [16, 0], [16, 16], [0, 16]]),
    ("diagonal_northeast", &[[0, 0], [16, 0], [16, 16]]),
    ("diagonal_southeast", &[[16, 0], [16, 16], [0, 16]]),
    ("diagonal_southwest", &[[0, 0], [16, 16], [0, 16]]),
    ("diagonal_northwest", &[[0, 0], [16, 0], [0, 16]]),
    ("thin_north", &[[0, 0], [16, 0], [16, 2], [0, 2]]),
    ("thin_east", &[[14, 0], [16, 0], [16, 16], [14, 16]]),
    ("thin_south", &[[0, 14], [16, 14], [16, 16], [0, 16]]),
    ("thin_west", &[[0, 0], [2, 0], [2, 16], [0, 16]]),
    ("thin_north_south", &[[7, 0], [9, 0], [9, 16], [7, 16]]),
    ("thin_east_west", &[[0, 7], [16, 7], [16, 9], [0, 9]]),
    ("square_pillar", &[[4, 4], [12, 4], [12, 12], [4, 12]]),
];

/// The names that a `shape` may have in place of its corners.
pub fn shape_names() -> impl Iterator<Item = &'static str> {
    STRAIGHT.iter().map(|(name, _)| *name).chain([ROUND_PILLAR])
}

/// The corners of the shape with a name, in any letter case.
pub fn shape_corners(name: &str) -> Option<Vec<Vec3>> {
    let name = name.trim().to_ascii_lowercase().replace(['-', ' '], "_");
    let step = Fixed(Fixed::CELL.0 / STEPS);
    if name == ROUND_PILLAR {
        // Half a side's turn is added, so that a side faces each way of the compass.
        let turn = Angle::WEST.0 / (limits::CORNERS as u16 / 2);
        let corner =
            |number: u16| CellPos::default().middle() + Angle(turn * number + turn / 2).step(step * 4);
        return Some((0..limits::CORNERS as u16).map(corner).collect());
    }
    let (_, corners) = STRAIGHT.iter().find(|(known, _)| *known == name)?;
    Some(corners.iter().map(|[x, y]| Vec3::new(step * *x, step * *y, Fixed::ZERO)).collect())
}
