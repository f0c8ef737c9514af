//! Builds a straight stair between two heights, and opens the floor over it.

use embercast_world::schema::room::THICKNESS;

use super::{Area, Cell, Cells, Point, Sheet, in_parts, keys, shapes, storeys};
use crate::error::EditError;
use crate::text::{Data, Keys, Toml};

/// The highest step that the player walks up, and the highest that looks like a stair's.
const HIGHEST_STEP: f64 = 0.25;
const EASY_STEP: f64 = 0.2;
const MOST_STEPS_IN_A_CELL: i32 = 4;
/// The room that is kept over each step.
const HEADROOM: f64 = 1.0;
/// Heights are written in so many parts of a cell.
const PARTS: f64 = 1000.0;

/// Where a stair lies. Its first row is where one stands before it, and its last where one arrives.
#[derive(Clone, Copy, Debug)]
struct Flight {
    from: Cell,
    area: Area,
    /// The axis that it runs along, and 1 or -1 for which way.
    axis: usize,
    way: i32,
}

impl Flight {
    fn between(from: Cell, to: Cell) -> Self {
        let axis = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        Self { from, area: Area::between(from, to), axis, way: (to[axis] - from[axis]).signum() }
    }

    /// How many rows have steps.
    fn rows(self) -> i32 {
        self.area.size()[self.axis] - 2
    }

    fn row_of(self, cell: Cell) -> i32 {
        (cell[self.axis] - self.from[self.axis]) * self.way
    }

    /// The part of a cell from so far along it to its far side.
    fn beyond(self, share: f64) -> Vec<Point> {
        let [near, far] = if self.way > 0 { [share, 1.0] } else { [0.0, 1.0 - share] };
        let corners = [[near, 0.0], [far, 0.0], [far, 1.0], [near, 1.0]];
        corners.map(|[along, across]| if self.axis == 0 { [along, across] } else { [across, along] }).into()
    }
}

/// Joins the floor at `from` to that at `to`. If those are level it leads to the storey above, which is added if need be.
pub(crate) fn build(toml: &mut Toml, storey: usize, from: Cell, to: Cell) -> Result<(), EditError> {
    let sheet = Sheet::of(toml)?;
    let cells = sheet.on(storey);
    let is_open = |cell: Cell| cells.get(cell).is_some_and(|own| shapes::block(own).is_none());
    let goes_upstairs = !is_open(to) || (cells.floor(to) - cells.floor(from)).abs() <= HIGHEST_STEP;
    if !goes_upstairs && cells.floor(to) < cells.floor(from) {
        return build(toml, storey, to, from);
    }
    if goes_upstairs && storey == sheet.top() {
        storeys::add(toml, None)?;
        return build(toml, storey, from, to);
    }
    let flight = Flight::between(from, to);
    let foot = cells.floor(from);
    let gap = sheet.level(storey + 1) - sheet.level(storey);
    let head = if goes_upstairs { gap + sheet.on(storey + 1).floor(to) } else { cells.floor(to) };
    let steps_for = |step: f64| ((head - foot) / step).ceil() as i32 - 1;
    let least_rows = (steps_for(HIGHEST_STEP) + MOST_STEPS_IN_A_CELL - 1) / MOST_STEPS_IN_A_CELL;
    if flight.rows() < least_rows.max(1) {
        return Err(EditError::StairTooShort(least_rows.max(1) + 2));
    }
    let in_a_cell =
        ((steps_for(EASY_STEP) + flight.rows() - 1) / flight.rows()).clamp(1, MOST_STEPS_IN_A_CELL);
    let rise = (head - foot) / f64::from(flight.rows() * in_a_cell + 1);
    let height =
        |row: i32, step: i32| in_parts(foot + rise * f64::from((row - 1) * in_a_cell + step + 1), PARTS);
    let underside = if storey < sheet.top() { gap - THICKNESS.holds.usual } else { f64::INFINITY };
    // The row before the stair needs room too, since a body is on the first steps before it has left that.
    let clear = |row: i32| height(row.max(1), in_a_cell - 1) + HEADROOM;

    let mut ground = cells.get(from).map(keys::ground_of).unwrap_or_default();
    ground.retain(|key, _| !["slope", "rise", "water"].contains(&&**key));
    let ceiling = cells.get(from).map_or(0.0, |own| cells.heights(own)[1]);
    let tread = ground.get("floor").or(cells.open().get("floor")).cloned().unwrap_or("flagstone".into());
    let step_cell = |row: usize, own: &Keys| {
        let row = row as i32;
        let mut own = if row == 0 { own.clone() } else { ground.clone() };
        if clear(row) > ceiling && clear(row) <= underside {
            own.insert("high".into(), clear(row).into());
        }
        if row == 0 {
            return own;
        }
        own.insert("low".into(), height(row, 0).into());
        own.insert("side".into(), tread.clone());
        let step = |step: i32| {
            let outline = shapes::outline(&flight.beyond(f64::from(step) / f64::from(in_a_cell)));
            Data::table([("wall", tread.clone()), ("shape", outline), ("top", height(row, step).into())])
        };
        cells.with_shapes(&own, (1..in_a_cell).map(step).collect())
    };
    let steps = || flight.area.cells().filter(|cell| flight.row_of(*cell) <= flight.rows());
    Cells::paint_each(toml, storey, steps().map(|cell| (cell, flight.row_of(cell) as usize)), step_cell)?;
    if storey == sheet.top() {
        return Ok(());
    }
    let opened = steps().filter(|cell| goes_upstairs || clear(flight.row_of(*cell)) > underside);
    Cells::paint(toml, storey + 1, opened, |_| keys::hole())?;
    let landing = flight.area.cells().filter(|cell| goes_upstairs && flight.row_of(*cell) > flight.rows());
    let is_floor = |own: &Keys| !keys::is_hole(own) && shapes::block(own).is_none_or(|block| block == "door");
    let open = sheet.on(storey + 1).open();
    Cells::paint(toml, storey + 1, landing, |own| if is_floor(own) { own } else { open }.clone())
}
