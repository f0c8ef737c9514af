//! Keeps a picture of the game in the user's own folders.

use std::path::PathBuf;

use anyhow::{Context, Result};
use directories::UserDirs;
use embercast_packs::Home;
use embercast_renderer::PictureSize;
use embercast_world::Scene;

use crate::devices::OffScreen;
use crate::output;

/// Writes the scene under a name that is not taken, and gives that. The CPU draws what any GPU would.
pub(super) fn take(scene: &Scene, size: PictureSize) -> Result<PathBuf> {
    let pictures = UserDirs::new().and_then(|user| Some(user.picture_dir()?.join("Embercast")));
    let folder = pictures
        .or_else(|| Home::data_path("screenshots"))
        .context("there is no home folder to keep it in")?;
    std::fs::create_dir_all(&folder).with_context(|| format!("{} can't be made", folder.display()))?;
    let names = (1..u32::MAX).map(|number| folder.join(format!("screenshot-{number:04}.png")));
    let file = names.into_iter().find(|file| !file.exists()).context("every name is taken")?;
    output::write_png(&file, size, &OffScreen::default().draw(scene, size)?)?;
    Ok(file)
}
