//! Rooms, read as people write them.

mod mistakes;
mod rooms;
mod schema;
mod typing;

use embercast_world::{Problems, Room, Source};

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
