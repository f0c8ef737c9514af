//! Where a page keeps a player's things. Its script stores what is written in `home`, and hands him what is written in
//! `downloads`.

use std::path::{Path, PathBuf};

/// The player's data of this name, such as `saves`.
pub fn data(name: &str) -> Option<PathBuf> {
    Some(Path::new("home").join(name))
}

/// The folder of the player's settings.
pub fn settings() -> Option<PathBuf> {
    data("settings")
}

/// The folder for screenshots.
pub fn screenshots() -> Option<PathBuf> {
    Some("downloads".into())
}

/// The running program's own file, which is not among a page's.
pub fn program() -> Option<PathBuf> {
    None
}
