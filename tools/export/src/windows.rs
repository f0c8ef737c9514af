//! What an export for Windows needs: a program that is the game's own, and names that Windows allows.

use std::path::PathBuf;

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use embercast_modkit::is_portable;
use embercast_world::{Problem, Problems};

use crate::contents::Contents;
use crate::icon::Icon;

/// Names each file that Windows could not hold.
pub(crate) fn check_names(contents: &Contents) -> Result<(), Problems> {
    let why =
        "Windows allows no file of this name; rename it, or change the game's `id` if it is the program";
    let is_allowed = |path: &&PathBuf| path.iter().all(|name| is_portable(&name.to_string_lossy()));
    let mut problems = Problems::default();
    problems.extend(
        contents.files.keys().filter(|path| !is_allowed(path)).map(|path| Problem::in_file(path, why)),
    );
    problems.or(())
}

/// Gives the program the icon, and has it start with no console.
pub(crate) fn dress(program: &[u8], icon: &Icon) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut image = editpe::Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(icon.for_windows())?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}
