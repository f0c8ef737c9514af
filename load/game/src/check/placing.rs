//! Finds what a room has put where it is of no use.

use embercast_sim::{Approach, Giver, Survey};
use embercast_world::{Cell, Light, Problem, Room};
use gameplay_api::{CellPos, Fixed, Vec3};

const HALF_A_CELL: Fixed = Fixed(Fixed::CELL.0 / 2);
/// The least distance there is.
const HAIR: Fixed = Fixed(1);

/// Whether a cell is a wall that neither slides nor breaks.
fn is_wall_for_good(cell: &Cell) -> bool {
    cell.space.is_wall() && !cell.is_secret && cell.tile.is_none()
}

/// Whether no body can ever be in a cell.
pub(super) fn is_shut_for_good(cell: &Cell) -> bool {
    cell.space.is_filled() && !cell.is_secret && cell.tile.is_none()
}

/// The cells that a square round a point touches, with its edges.
fn cells_round(x: Fixed, y: Fixed, half_width: Fixed) -> impl Iterator<Item = CellPos> {
    let reach = half_width + HAIR;
    let first = Vec3::new(x - reach, y - reach, Fixed::ZERO).cell();
    let last = Vec3::new(x + reach, y + reach, Fixed::ZERO).cell();
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| CellPos { x, y }))
}

/// The cells from which the player can set a cell off: its own, and those beside it unless he can walk in.
pub(super) fn cells_for_cell(at: CellPos, cell: &Cell) -> impl Iterator<Item = CellPos> {
    let middle = at.middle();
    cells_round(middle.x, middle.y, if cell.space.is_shut() { HALF_A_CELL } else { Fixed::ZERO })
}

/// The cells from which the player can have what an entity gives. With none, it may give it wherever he is.
pub(super) fn cells_for_giver(room: &Room, giver: &Giver) -> Option<Vec<CellPos>> {
    let placed = &room.entities[giver.placement];
    let is_in_wall =
        cells_round(placed.x, placed.y, Fixed::ZERO).any(|at| room.grid.get(at).is_none_or(is_shut_for_good));
    let half_width = match giver.approach {
        Approach::Touch if out_of_reach(room, giver).is_some() => return Some(Vec::new()),
        // A switch may be sunk into its wall.
        Approach::Visit if is_in_wall => giver.half_width.max(HALF_A_CELL),
        Approach::Touch | Approach::Visit | Approach::Enter => giver.half_width,
        Approach::Unknown => return None,
    };
    Some(cells_round(placed.x, placed.y, half_width).collect())
}

/// Where a pick-up is, if nobody can touch it there.
fn out_of_reach(room: &Room, giver: &Giver) -> Option<&'static str> {
    let placed = &room.entities[giver.placement];
    let cells = || cells_round(placed.x, placed.y, giver.half_width).filter_map(|at| room.grid.get(at));
    let open = || cells().filter(|cell| !is_shut_for_good(cell));
    if open().next().is_none() {
        return Some("inside a wall");
    }
    let z = placed.z?;
    if open().all(|cell| cell.space.is_under_floor(z + giver.height - HAIR) && cell.tile.is_none()) {
        Some("under the floor")
    } else {
        open().all(|cell| cell.space.is_over_ceiling(z + HAIR)).then_some("above the ceiling")
    }
}

pub(super) fn pickups_out_of_reach(room: &Room, survey: &Survey) -> impl Iterator<Item = Problem> {
    survey.givers.iter().filter(|giver| giver.approach == Approach::Touch).filter_map(|giver| {
        let placed = &room.entities[giver.placement];
        let place = out_of_reach(room, giver)?;
        let message =
            format!("this {} is {place}, where nobody can take it; move it into the open", *placed.kind);
        Some(room.source.problem(placed.span.clone(), message))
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
    } else if open().all(|cell| cell.space.is_under_floor(z) && cell.tile.is_none()) {
        Some("under the floor")
    } else if open().all(|cell| cell.space.is_over_ceiling(z)) {
        Some("above the ceiling")
    } else {
        None
    }
}
