//! The files inside the program. The demo is apart from the rest, so a program that never asks for it doesn't hold it.

use include_dir::{Dir, include_dir};

/// The stock art, sounds and texts: each folder, with the name that it has in a project.
pub static STOCK: [(&str, Dir<'_>); 4] = [
    ("lang", include_dir!("$CARGO_MANIFEST_DIR/../../assets/lang")),
    ("sounds", include_dir!("$CARGO_MANIFEST_DIR/../../assets/sounds")),
    ("sprites", include_dir!("$CARGO_MANIFEST_DIR/../../assets/sprites")),
    ("textures", include_dir!("$CARGO_MANIFEST_DIR/../../assets/textures")),
];

/// The demo's project, as one folder with no name.
pub static DEMO: [(&str, Dir<'_>); 1] = [("", include_dir!("$CARGO_MANIFEST_DIR/../../assets/game"))];
