//! The files inside the program. The demo is apart from the rest, so a program that never asks for it doesn't hold it.

use embercast_files::{Folder, Project};
use embercast_world::Problems;
use include_dir::{Dir, include_dir};

static STOCK: [(&str, Dir<'_>); 3] = [
    ("sounds", include_dir!("$CARGO_MANIFEST_DIR/../../assets/sounds")),
    ("sprites", include_dir!("$CARGO_MANIFEST_DIR/../../assets/sprites")),
    ("textures", include_dir!("$CARGO_MANIFEST_DIR/../../assets/textures")),
];
static DEMO: [(&str, Dir<'_>); 1] = [("", include_dir!("$CARGO_MANIFEST_DIR/../../assets/game"))];

/// The stock art and sounds.
pub(crate) fn stock() -> Folder {
    Folder::BuiltIn(&STOCK)
}

/// The demo game.
pub fn demo() -> Result<Project, Problems> {
    Project::in_folder(Folder::BuiltIn(&DEMO))
}
