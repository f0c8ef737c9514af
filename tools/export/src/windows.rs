//! Makes the player's program into a game's own, for Windows.

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;

use crate::icon::Icon;

/// Gives the program the icon, and has it start with no console.
pub(crate) fn dress(program: &[u8], icon: &Icon) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut image = editpe::Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(icon.for_windows())?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}
