//! Where this system keeps a user's things. A user with no home folder has none of them.

use std::path::PathBuf;

use directories::{ProjectDirs, UserDirs};

fn usual() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "embercast")
}

/// The user's data of this name, such as `saves`.
pub fn data(name: &str) -> Option<PathBuf> {
    Some(usual()?.data_dir().join(name))
}

/// The folder of the user's settings.
pub fn settings() -> Option<PathBuf> {
    Some(usual()?.config_dir().to_owned())
}

/// The folder for screenshots.
pub fn screenshots() -> Option<PathBuf> {
    let pictures = UserDirs::new().and_then(|user| Some(user.picture_dir()?.join("Embercast")));
    pictures.or_else(|| data("screenshots"))
}

/// The running program's own file, with no link in its path.
pub fn program() -> Option<PathBuf> {
    std::env::current_exe().and_then(|program| crate::real_path(&program)).ok()
}
