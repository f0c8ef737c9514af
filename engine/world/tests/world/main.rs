//! Rooms, projects and art, read as people write them.

mod art;
mod mistakes;
mod projects;
mod rooms;
mod typing;
mod writing;

use std::path::{Path, PathBuf};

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

fn write(root: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = root.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path
}
