//! Projects and art, read as people save them, and files that are written.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this runs only on a desktop")]

mod animated;
mod art;
mod projects;
mod tiling;
mod typing;
mod writing;

use std::path::{Path, PathBuf};

/// A room's text, from a grid with spaces between its rows, and more keys.
fn text(grid: &str, more: &str) -> String {
    format!("grid = '''\n{}\n'''\nspawn.start = {{ at = [1.5, 1.5] }}\n{more}", grid.replace(' ', "\n"))
}

fn write(root: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = root.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path
}
