//! The convex outline of a shape, within its cell.

use gameplay_api::{Fixed, Vec3};

use crate::limits;

/// Corners lie on steps of this length, which is the least that a scene has.
const GRAIN: i32 = Fixed::CELL.0 / embercast_scene::ONE;

/// A convex polygon with an area, measured from its cell's north-west corner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// Clockwise on the map, with no three in a line.
    corners: Box<[Vec3]>,
}

/// Why some corners make no [`Outline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutlineError {
    /// The corner with this number is outside the cell.
    #[error("this corner leaves its cell; a shape's x and y run from 0 to 1, so split it among the cells")]
    LeavesCell(usize),
    /// There are too many corners.
    #[error("this shape has {0} corners, over the limit of {limit}", limit = limits::CORNERS)]
    TooMany(usize),
    /// The corners are in a line.
    #[error("this shape has no area; it needs at least three corners that are not in a line")]
    NoArea,
    /// It has a dent, or crosses itself.
    #[error("this shape is not convex; list its corners in order round it, or split it among `shapes`")]
    NotConvex,
}

/// Twice the area of a triangle; above zero if its corners run clockwise on the map.
fn turn(a: Vec3, b: Vec3, c: Vec3) -> i64 {
    let first = b - a;
    let second = c - a;
    i64::from(first.x.0) * i64::from(second.y.0) - i64::from(first.y.0) * i64::from(second.x.0)
}

/// Whether `b` is on the way from `a` to `c`, as nearly as rounding lets it be.
fn is_between(a: Vec3, b: Vec3, c: Vec3) -> bool {
    let whole = (c - a).length();
    let is_in_line = turn(a, b, c).abs() <= 2 * i64::from(GRAIN) * i64::from(whole.0);
    is_in_line && (b - a).length() <= whole && (c - b).length() <= whole
}

impl Outline {
    /// From corners in order, either way round. One that repeats the last, or lies along a side, is left out.
    pub fn new(written: &[Vec3]) -> Result<Self, OutlineError> {
        let is_inside = |part: Fixed| (Fixed::ZERO..=Fixed::CELL).contains(&part);
        if let Some(number) = written.iter().position(|corner| !is_inside(corner.x) || !is_inside(corner.y)) {
            return Err(OutlineError::LeavesCell(number));
        }
        let is_closed = written.len() > 1 && written.first() == written.last();
        let count = written.len() - usize::from(is_closed);
        if count > limits::CORNERS {
            return Err(OutlineError::TooMany(count));
        }
        let rounded = |part: Fixed| Fixed((part.0 + GRAIN / 2) / GRAIN * GRAIN);
        let mut corners: Vec<Vec3> = written
            .iter()
            .map(|corner| Vec3::new(rounded(corner.x), rounded(corner.y), Fixed::ZERO))
            .collect();
        while let Some(idle) = (0..corners.len()).find(|number| {
            let before = corners[(number + corners.len() - 1) % corners.len()];
            is_between(before, corners[*number], corners[(number + 1) % corners.len()])
        }) {
            corners.remove(idle);
        }
        if corners.len() < 3 {
            return Err(OutlineError::NoArea);
        }
        if turn(corners[0], corners[1], corners[2]) < 0 {
            corners.reverse();
        }
        let outline = Self { corners: corners.into() };
        // Every corner but a side's own two must be on its inner side, which a star's are not.
        let is_convex = outline.sides().all(|[from, to]| {
            let inner = outline.corners.iter().filter(|corner| turn(from, to, **corner) > 0);
            inner.count() == outline.corners.len() - 2
        });
        if is_convex { Ok(outline) } else { Err(OutlineError::NotConvex) }
    }

    /// The whole of a cell.
    pub fn square() -> Self {
        let corners = [[0, 0], [1, 0], [1, 1], [0, 1]];
        Self {
            corners: corners.map(|[x, y]| Vec3::new(Fixed::CELL * x, Fixed::CELL * y, Fixed::ZERO)).into(),
        }
    }

    /// Its corners, clockwise on the map.
    pub fn corners(&self) -> &[Vec3] {
        &self.corners
    }

    /// Each corner with the next.
    pub fn sides(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let next = self.corners.iter().skip(1).chain(self.corners.first());
        self.corners.iter().zip(next).map(|(from, to)| [*from, *to])
    }

    /// For each side, its first corner and a level vector of the side's length that points out of it.
    pub fn normals(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.sides().map(|[from, to]| (from, Vec3::new(to.y - from.y, from.x - to.x, Fixed::ZERO)))
    }
}
