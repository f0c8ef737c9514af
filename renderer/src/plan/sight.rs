//! Finds the spaces that the eye may see, so that no work is done for sprites and moving light behind walls and floors.
//!
//! It errs toward seeing. A ray never turns back along either axis, so in each quarter round the eye the rays that
//! reach a cell come from just two of its neighbours.

use embercast_scene::{Cell, Shape};
use embercast_shaders::{FAR, ONE, PIXEL_SHIFT};
use glam::{IVec2, IVec3, Vec2};

use super::cells::{Cells, Space, is_door};
use crate::data::View;

/// How far, in cells, a ray's rounding may carry it past a corner.
pub(super) const SLACK: f32 = 1.0 / 16.0;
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

/// The rays that leave one space, and the heights between which they do.
#[derive(Clone, Copy, Debug)]
struct Beam {
    fan: Fan,
    low: i32,
    high: i32,
}

impl Beam {
    const NONE: Self = Self { fan: Fan::NONE, low: 0, high: 0 };
}

pub(super) const QUARTERS: [IVec2; 4] = [IVec2::ONE, IVec2::new(-1, 1), IVec2::new(1, -1), IVec2::NEG_ONE];

/// The spaces that a ray from the eye may pass through.
#[derive(Debug, Default)]
pub(crate) struct Sight {
    size: IVec2,
    /// For each place, a bit for each storey that a space which is seen reaches.
    seen: Vec<u32>,
    /// The indices of the places that have any.
    listed: Vec<usize>,
    /// For each place of the row in hand, and each storey there, the rays that leave it.
    row: Vec<Beam>,
    /// Those that come to the place in hand.
    arriving: Vec<Beam>,
}

impl Sight {
    fn forget(&mut self, cells: Cells<'_>) {
        self.listed.drain(..).for_each(|index| self.seen[index] = 0);
        self.size = cells.size;
        self.seen.resize(cells.size.element_product() as usize, 0);
    }

    pub(super) fn update(&mut self, view: &View, cells: Cells<'_>) {
        self.forget(cells);
        let forward = view.forward.as_vec2() / ONE as f32;
        let edge = ((view.size.x * view.half_pixel) >> PIXEL_SHIFT) as f32 / ONE as f32 + WIDENING;
        for signs in QUARTERS {
            let inside = |side: f32| Fan::toward((forward * edge + forward.perp() * side) * signs.as_vec2());
            self.sweep(view.eye, i32::MAX, cells, signs, inside(1.0).within(inside(-1.0)));
        }
    }

    /// Looks every way from a point, for some distance.
    pub(super) fn look_round(&mut self, eye: IVec3, distance: i32, cells: Cells<'_>) {
        self.forget(cells);
        for signs in QUARTERS {
            self.sweep(eye, (distance >> 16) + 1, cells, signs, Fan::ALL);
        }
    }

    /// Goes through one quarter, row by row, until no ray is left or it is `farthest` cells away.
    fn sweep(&mut self, eye: IVec3, farthest: i32, cells: Cells<'_>, signs: IVec2, rays: Fan) {
        let Some(own) = cells.round(eye).filter(|_| !rays.is_empty()) else { return };
        let storeys = cells.storeys;
        let home: IVec2 = eye.truncate() >> 16;
        let within = (eye.truncate() - home * ONE).as_vec2() / ONE as f32;
        let behind = Vec2::select(signs.cmpgt(IVec2::ZERO), within, 1.0 - within);
        self.row.clear();
        self.row.resize(storeys, Beam::NONE);
        self.row[usize::from(own.storey)] = self.enter(cells, home, own, rays);
        for y in 0..=farthest {
            let Some(first) = self.row.iter().position(|beam| !beam.fan.is_empty()) else { return };
            for x in if y == 0 { 1 } else { first / storeys }..=farthest as usize {
                let here = x * storeys;
                let is_past_the_row = here >= self.row.len();
                self.row.resize(self.row.len().max(here + storeys), Beam::NONE);
                self.arriving.clear();
                let neighbours = &self.row[here.saturating_sub(storeys)..here + storeys];
                self.arriving.extend(neighbours.iter().filter(|beam| !beam.fan.is_empty()));
                if !self.arriving.is_empty() {
                    let offset = IVec2::new(x as i32, y);
                    self.pass(cells, home + offset * signs, Fan::across(offset.as_vec2() - behind), here);
                } else if is_past_the_row {
                    self.row.truncate(here);
                    break;
                }
            }
        }
    }

    /// Sends the arriving rays that cross a place through each of its spaces, into the row from `here` on.
    fn pass(&mut self, cells: Cells<'_>, at: IVec2, across: Fan, here: usize) {
        self.row[here..][..cells.storeys].fill(Beam::NONE);
        for space in cells.stack(at).filter(|space| space.is_open()) {
            let meets = |beam: &&Beam| beam.low <= space.roof() && Cell::length(space.cell.low) <= beam.high;
            let rays = self.arriving.iter().filter(meets).fold(Fan::NONE, |fan, beam| fan.hull(beam.fan));
            let rays = rays.within(across);
            if !rays.is_empty() {
                let beam = self.enter(cells, at, space, rays);
                if !is_sealed(cells, at, space) {
                    self.row[here + usize::from(space.storey)] = beam;
                }
            }
        }
    }

    /// Notes that some rays come to a space.
    fn enter(&mut self, cells: Cells<'_>, at: IVec2, space: &Space, fan: Fan) -> Beam {
        let index = (at.y * self.size.x + at.x) as usize;
        if self.seen[index] == 0 {
            self.listed.push(index);
        }
        self.seen[index] |= space.storeys();
        match cells.storeys {
            1 => Beam { fan, low: -FAR, high: FAR },
            _ => Beam { fan, low: Cell::length(space.cell.low), high: space.roof() },
        }
    }

    /// Whether any space is seen at a place of the room.
    pub(super) fn sees(&self, at: IVec2) -> bool {
        self.storeys_seen(at) != 0
    }

    /// A bit for each storey that those spaces reach.
    pub(super) fn storeys_seen(&self, at: IVec2) -> u32 {
        self.seen[(at.y * self.size.x + at.x) as usize]
    }

    /// Whether any space is seen that has a point of this rectangle, and reaches one of the storeys with a bit.
    pub(super) fn sees_any(&self, least: IVec2, most: IVec2, storeys: u32) -> bool {
        let first = IVec2::max(least >> 16, IVec2::ZERO);
        let last = IVec2::min(most >> 16, self.size - 1);
        let row =
            |y: i32| &self.seen[(y * self.size.x + first.x) as usize..=(y * self.size.x + last.x) as usize];
        first.x <= last.x && (first.y..=last.y).any(|y| row(y).iter().any(|seen| seen & storeys != 0))
    }

    /// Whether any space is seen that has a point of this box.
    pub(super) fn sees_box(&self, cells: Cells<'_>, least: IVec3, most: IVec3) -> bool {
        let is_seen = |at: IVec2| {
            let seen = self.storeys_seen(at);
            seen != 0 && cells.stack_between(at, least.z, most.z).any(|space| seen & space.storeys() != 0)
        };
        match cells.storeys {
            1 => self.sees_any(least.truncate(), most.truncate(), 1),
            _ => cells.touching(least.truncate(), most.truncate()).any(is_seen),
        }
    }
}

/// Whether a space is a shut door between two walls that are as tall.
fn is_sealed(cells: Cells<'_>, at: IVec2, door: &Space) -> bool {
    let along = if door.cell.shape == Shape::DoorEastWest { IVec2::Y } else { IVec2::X };
    let is_walled =
        |at: IVec2| !cells.stack_between(at, Cell::length(door.cell.low), door.roof()).any(Space::is_open);
    is_door(&door.cell) && door.cell.open == 0 && is_walled(at + along) && is_walled(at - along)
}
