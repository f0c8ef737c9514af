//! Finds the cells that the eye may see, so that no work is done for sprites and moving light behind walls.
//!
//! It errs toward seeing. A ray never turns back along either axis, so in each quarter round the eye the rays that
//! reach a cell come from just two of its neighbours.

use embercast_scene::{Cell, Shape};
use embercast_shaders::{ONE, PIXEL_SHIFT};
use glam::{IVec2, Vec2};

use super::cells::{Cells, is_door};
use crate::data::View;

/// How far, in cells, a ray's rounding may carry it past a corner.
const SLACK: f32 = 1.0 / 16.0;
/// How far the picture's edges are moved out, in the measure of a `Fan`.
const WIDENING: f32 = 1.0 / 256.0;

/// Some rays of a quarter. Each is known by the share of its way that is along y: 0 to 1.
#[derive(Clone, Copy, Debug)]
struct Fan {
    first: f32,
    last: f32,
}

impl Fan {
    const NONE: Self = Self { first: 2.0, last: -1.0 };
    const ALL: Self = Self { first: 0.0, last: 1.0 };

    fn is_empty(self) -> bool {
        self.first > self.last
    }

    fn hull(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    fn within(self, other: Self) -> Self {
        let shared = Self { first: self.first.max(other.first), last: self.last.min(other.last) };
        if shared.is_empty() { Self::NONE } else { shared }
    }

    /// Those that cross the cell whose nearest corner is at this offset from the eye.
    fn across(corner: Vec2) -> Self {
        let near = (corner - SLACK).max(Vec2::ZERO);
        let far = corner + 1.0 + SLACK;
        Self { first: near.y / (far.x + near.y), last: far.y / (near.x + far.y) }
    }

    /// Those on the side of a line through the eye that `normal` points to.
    fn toward(normal: Vec2) -> Self {
        let on_the_line = normal.x / (normal.x - normal.y);
        match (normal.x >= 0.0, normal.y >= 0.0) {
            (true, true) => Self::ALL,
            (true, false) => Self { last: on_the_line + WIDENING, ..Self::ALL },
            (false, true) => Self { first: on_the_line - WIDENING, ..Self::ALL },
            (false, false) => Self::NONE,
        }
    }
}

/// The cells that a column's ray may pass through.
#[derive(Debug, Default)]
pub(crate) struct Sight {
    size: IVec2,
    seen: Vec<bool>,
    /// The indices of those that are seen.
    listed: Vec<usize>,
    /// The rays that leave each cell of the row in hand.
    row: Vec<Fan>,
}

impl Sight {
    pub(super) fn update(&mut self, view: &View, cells: Cells<'_>) {
        self.listed.drain(..).for_each(|index| self.seen[index] = false);
        self.size = cells.size;
        self.seen.resize(cells.size.element_product() as usize, false);
        let forward = view.forward.as_vec2() / ONE as f32;
        let edge = ((view.size.x * view.half_pixel) >> PIXEL_SHIFT) as f32 / ONE as f32 + WIDENING;
        for signs in [IVec2::ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::NEG_ONE] {
            let inside = |side: f32| Fan::toward((forward * edge + forward.perp() * side) * signs.as_vec2());
            self.sweep(view.eye.truncate(), cells, signs, inside(1.0).within(inside(-1.0)));
        }
    }

    /// Goes through one quarter, row by row, until no ray is left.
    fn sweep(&mut self, eye: IVec2, cells: Cells<'_>, signs: IVec2, rays: Fan) {
        let home: IVec2 = eye >> 16;
        let within = (eye - home * ONE).as_vec2() / ONE as f32;
        let behind = Vec2::select(signs.cmpgt(IVec2::ZERO), within, 1.0 - within);
        self.row.clear();
        self.row.push(rays);
        let mut y = 0;
        while let Some(start) = self.row.iter().position(|fan| !fan.is_empty()) {
            let mut beside = Fan::NONE;
            let mut x = start;
            while x < self.row.len() || !beside.is_empty() {
                self.row.resize(self.row.len().max(x + 1), Fan::NONE);
                let offset = IVec2::new(x as i32, y);
                let reaching = self.row[x].hull(beside).within(Fan::across(offset.as_vec2() - behind));
                let passes =
                    !reaching.is_empty() && self.enter(cells, home + offset * signs, offset == IVec2::ZERO);
                beside = if passes { reaching } else { Fan::NONE };
                self.row[x] = beside;
                x += 1;
            }
            y += 1;
        }
    }

    /// Notes that a ray comes to a cell, and tells whether it can leave it.
    fn enter(&mut self, cells: Cells<'_>, at: IVec2, has_the_eye: bool) -> bool {
        let Some((index, cell)) = cells.index(at).zip(cells.get(at)) else { return false };
        if cell.shape == Shape::Wall && !has_the_eye {
            return false;
        }
        if !std::mem::replace(&mut self.seen[index], true) {
            self.listed.push(index);
        }
        has_the_eye || !is_sealed(cells, at, cell)
    }

    /// Whether any cell is seen in which there is a point of this rectangle.
    pub(super) fn sees_any(&self, least: IVec2, most: IVec2) -> bool {
        let first = IVec2::max(least >> 16, IVec2::ZERO);
        let last = IVec2::min(most >> 16, self.size - 1);
        let row =
            |y: i32| &self.seen[(y * self.size.x + first.x) as usize..=(y * self.size.x + last.x) as usize];
        first.x <= last.x && (first.y..=last.y).any(|y| row(y).contains(&true))
    }
}

/// Whether a cell is a shut door between two walls.
fn is_sealed(cells: Cells<'_>, at: IVec2, cell: &Cell) -> bool {
    let along = if cell.shape == Shape::DoorEastWest { IVec2::Y } else { IVec2::X };
    is_door(cell) && cell.open == 0 && cells.open(at + along).is_none() && cells.open(at - along).is_none()
}
