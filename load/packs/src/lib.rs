//! Finds the mods that a game is played with, and remembers which are trusted.
//!
//! A mod's folder is laid out the same way while it is written, inside a pack, and once it is installed: see
//! [`ModFolder`]. The user's [`Home`] keeps installed mods, trust, and each game's Mods menu. A [`Selection`] is the
//! mods that one game is to be played with; only [`Selection::load`] opens a library.

mod chosen;
mod companions;
mod folder;
mod home;
mod menu;
mod selection;
mod shipped;
mod trust;

use std::path::Path;

pub use chosen::{Chosen, NamedBy};
pub use companions::companions;
use embercast_world::Problem;
pub use folder::{
    C_ENDINGS, CPP_ENDINGS, LIBRARIES, Language, Libraries, MANIFEST, ModFolder, SANDBOX_TARGET,
};
pub use home::{Home, NotInstalled};
pub use menu::MenuRow;
pub use selection::Selection;
pub use shipped::{EXPORT_LISTING, EXPORTED_GAME, game_beside, is_notice, is_readme, shipped_files};
pub use trust::Fingerprint;

/// The target that this program was built for, such as `x86_64-unknown-linux-gnu`.
pub const TARGET: &str = env!("TARGET");

/// Makes an error into the problem that `path` can't be read, written, or whatever `done` says.
pub fn cannot_be<E: std::fmt::Display>(done: &str, path: &Path) -> impl Fn(E) -> Problem {
    move |error| Problem::in_file(path, format!("it can't be {done}: {error}"))
}

/// Refuses a path whose links lead out of `root`.
pub fn check_inside(root: &Path, path: &Path) -> Result<(), Problem> {
    let real = |path: &Path| embercast_disk::real_path(path).map_err(cannot_be("read", path));
    if real(path)?.starts_with(real(root)?) {
        return Ok(());
    }
    Err(Problem::in_file(path, format!("this link leads out of {}; copy the file in", root.display())))
}
