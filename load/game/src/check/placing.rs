//! Finds what a room has put where it is of no use.

use embercast_sim::{Approach, Giver, Survey};
use embercast_world::{Cell, Grid, Light, Placement, Problem, Room, Space, Spaces};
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

/// The cells of the ground that a square round a point touches, with its edges.
fn cells_round(x: Fixed, y: Fixed, half_width: Fixed) -> impl Iterator<Item = CellPos> {
    let reach = half_width + HAIR;
    let first = Vec3::new(x - reach, y - reach, Fixed::ZERO).cell();
    let last = Vec3::new(x + reach, y + reach, Fixed::ZERO).cell();
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| CellPos { x, y }))
}

/// The same on whichever storeys have some of the heights from a point up.
fn cells_along(grid: &Grid, foot: Vec3, half_width: Fixed, height: Fixed) -> impl Iterator<Item = CellPos> {
    cells_round(foot.x, foot.y, half_width).flat_map(move |column| {
        let storey_at = |z: Fixed| grid.cell_at(Vec3 { z, ..column.middle() }).storey();
        let cells = (storey_at(foot.z)..=storey_at(foot.z + height)).map(move |storey| column.on(storey));
        cells.filter(|cell| !grid.space(*cell).is_hole())
    })
}

fn feet(grid: &Grid, placed: &Placement) -> Vec3 {
    let ground = grid.ground_on(placed.x, placed.y, placed.storey);
    Vec3 { z: placed.z.unwrap_or(ground.z), ..ground }
}

/// The cells from which the player can set a cell off: its own, and those beside it unless he can walk in.
pub(super) fn cells_for_cell(grid: &Grid, at: CellPos, cell: &Cell) -> impl Iterator<Item = CellPos> {
    let middle = at.middle();
    let reach = if cell.space.is_shut() || cell.space.has_shapes() { HALF_A_CELL } else { Fixed::ZERO };
    cells_round(middle.x, middle.y, reach).map(move |column| grid.owner(column.on(at.storey())))
}

/// The cells from which the player can have what an entity gives. With none, it may give it wherever he is.
pub(super) fn cells_for_giver(room: &Room, giver: &Giver) -> Option<Vec<CellPos>> {
    let grid = &room.grid;
    let feet = feet(grid, &room.entities[giver.placement]);
    let is_walled =
        |at: CellPos| grid.get(at).is_none_or(|cell| is_shut_for_good(cell) || cell.space.has_shapes());
    let is_in_wall = cells_along(grid, feet, Fixed::ZERO, Fixed::ZERO).any(is_walled);
    let half_width = match giver.approach {
        Approach::Touch if out_of_reach(room, giver).is_some() => return Some(Vec::new()),
        // A switch may be sunk into its wall.
        Approach::Visit if is_in_wall => giver.half_width.max(HALF_A_CELL),
        Approach::Touch | Approach::Visit | Approach::Enter => giver.half_width,
        Approach::Unknown => return None,
    };
    Some(cells_along(grid, feet, half_width, giver.height).collect())
}

/// Where a pick-up is, if nobody can touch it there.
fn out_of_reach(room: &Room, giver: &Giver) -> Option<&'static str> {
    let grid = &room.grid;
    let placed = &room.entities[giver.placement];
    let feet = feet(grid, placed);
    let open = open_cells(grid, cells_along(grid, feet, giver.half_width, giver.height), is_shut_for_good);
    if open.is_empty() {
        return Some("inside a wall");
    }
    let top = feet.z + giver.height - HAIR;
    if is_in_shape(grid, feet, giver.half_width, top, true) {
        return Some("inside a shape");
    }
    placed.z.and_then(|z| beyond_planes(&open, z + HAIR, top))
}

/// Those of some cells that are not `shut`, each with the space that the storeys leave it.
fn open_cells(
    grid: &Grid,
    cells: impl Iterator<Item = CellPos>,
    shut: fn(&Cell) -> bool,
) -> Vec<(&Cell, Space)> {
    cells.filter_map(|at| Some((grid.get(at).filter(|cell| !shut(cell))?, grid.cut(at)))).collect()
}

/// Where something is, if it is under the floor or over the ceiling of each of some cells.
fn beyond_planes(open: &[(&Cell, Space)], bottom: Fixed, top: Fixed) -> Option<&'static str> {
    let is_under = |(cell, space): &(&Cell, Space)| space.is_under_floor(top) && cell.tile.is_none();
    let is_over = |(_, space): &(&Cell, Space)| space.is_over_ceiling(bottom);
    if open.iter().all(is_under) {
        Some("under the floor")
    } else if open.iter().all(is_over) {
        Some("above the ceiling")
    } else {
        open.iter().all(|it| is_under(it) || is_over(it)).then_some("inside a floor or a ceiling")
    }
}

/// Whether all of a box, with its sides, is inside one shape that never breaks.
fn is_in_shape(grid: &Grid, foot: Vec3, half_width: Fixed, top: Fixed, glass_too: bool) -> bool {
    let reach = half_width + HAIR;
    let corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]]
        .map(|[x, y]| foot + Vec3::new(reach * x, reach * y, Fixed::ZERO));
    grid.prism_round(foot).is_some_and(|prism| {
        (glass_too || !prism.is_glass)
            && top < prism.top
            && corners.into_iter().all(|corner| prism.covers(corner))
            && grid.get(prism.cell).is_some_and(|cell| cell.tile.is_none())
    })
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
    let grid = &room.grid;
    let z = light.at.z;
    let just_below = light.at - Vec3::up(HAIR);
    let open = open_cells(grid, cells_along(grid, just_below, Fixed::ZERO, HAIR), is_wall_for_good);
    if open.is_empty() {
        Some("inside a wall")
    } else if is_in_shape(grid, just_below, Fixed::ZERO, z, false) {
        Some("inside a shape")
    } else {
        beyond_planes(&open, z, z)
    }
}
