//! Finds what a room has put where it is of no use.

use embercast_sim::{Pickup, Survey};
use embercast_world::{Cell, Light, Problem, Room, Shape};
use gameplay_api::{CellPos, Fixed, Vec3};

/// Whether a cell is a wall that neither slides nor breaks.
fn is_wall_for_good(cell: &Cell) -> bool {
    cell.shape == Shape::Wall { push: false } && cell.tile.is_none()
}

/// Whether no body can ever be in a cell.
pub(super) fn is_shut_for_good(cell: &Cell) -> bool {
    is_wall_for_good(cell) || (cell.shape == Shape::Glass && cell.tile.is_none())
}

/// The cells that a square round a point touches, with its edges.
fn cells_round(x: Fixed, y: Fixed, half_width: Fixed) -> impl Iterator<Item = CellPos> {
    let reach = half_width + Fixed(1);
    let first = Vec3::new(x - reach, y - reach, Fixed::ZERO).cell();
    let last = Vec3::new(x + reach, y + reach, Fixed::ZERO).cell();
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| CellPos { x, y }))
}

/// The cells from which a pick-up can be touched.
pub(super) fn cells_of(room: &Room, pickup: &Pickup) -> impl Iterator<Item = CellPos> {
    let placed = &room.entities[pickup.placement];
    cells_round(placed.x, placed.y, pickup.half_width)
}

pub(super) fn pickups_in_walls(room: &Room, survey: &Survey) -> impl Iterator<Item = Problem> {
    let is_walled_in =
        |pickup: &&Pickup| cells_of(room, pickup).all(|at| room.grid.get(at).is_none_or(is_shut_for_good));
    survey.pickups.iter().filter(is_walled_in).map(|pickup| {
        let placed = &room.entities[pickup.placement];
        let message = format!(
            "this {} is inside a wall, where nobody can take it; move it to an open cell",
            *placed.kind
        );
        room.source.problem(placed.span.clone(), message)
    })
}

pub(super) fn lights_that_light_nothing(room: &Room) -> impl Iterator<Item = Problem> {
    room.lights.iter().filter_map(|light| {
        let message = format!(
            "this light is {}, so it lights nothing; move it into the open",
            hiding_place(room, light)?
        );
        Some(room.source.problem(light.span.clone(), message))
    })
}

/// A light on the face of a wall, or on the edge of a step, is in the open.
fn hiding_place(room: &Room, light: &Light) -> Option<&'static str> {
    let Vec3 { x, y, z } = light.at;
    let cells = || cells_round(x, y, Fixed::ZERO).filter_map(|at| room.grid.get(at));
    let open = || cells().filter(|cell| !is_wall_for_good(cell));
    if open().next().is_none() {
        Some("inside a wall")
    } else if open().all(|cell| z < cell.low && cell.tile.is_none()) {
        Some("under the floor")
    } else if open().all(|cell| z > cell.high && !cell.sky) {
        Some("above the ceiling")
    } else {
        None
    }
}
