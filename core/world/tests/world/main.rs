//! Rooms, read as people write them.

mod geometry;
mod mistakes;
mod rooms;
mod schema;
mod shapes;
mod storeys;
mod typing;

use embercast_world::units::from_cells;
use embercast_world::{Problems, Room, Source};
use gameplay_api::Vec3;

const SPAWN: &str = "spawn.start = { at = [1.5, 1.5] }";

fn parse(text: &str) -> Result<Room, Problems> {
    Room::parse(&Source::new("room.toml", text))
}

/// A room's text, from a grid with spaces between its rows, and more keys.
fn text(grid: &str, more: &str) -> String {
    format!("grid = '''\n{}\n'''\n{SPAWN}\n{more}", grid.replace(' ', "\n"))
}

fn room(grid: &str, more: &str) -> Room {
    parse(&text(grid, more)).unwrap_or_else(|problems| panic!("{problems}"))
}

/// The text of a storey, from a grid with spaces between its rows.
fn storey(z: f64, grid: &str) -> String {
    format!("[[storey]]\nz = {z}\ngrid = ['{}']\n", grid.replace(' ', "', '"))
}

/// A place, in cells.
fn place(x: f64, y: f64, z: f64) -> Vec3 {
    Vec3::new(from_cells(x), from_cells(y), from_cells(z))
}

/// The message of a room's first mistake, and the line that it points at.
fn mistake(text: &str) -> (String, String) {
    let problems = parse(text).map(|_| ()).expect_err(text);
    let first = problems.iter().next().unwrap();
    (first.message().to_owned(), text.lines().nth(first.line().unwrap() - 1).unwrap().to_owned())
}
