//! Keeps a picture of the game in the user's own folders.

use std::path::PathBuf;

use anyhow::{Context, Result};
use embercast_disk as disk;
use embercast_renderer::PictureSize;
use embercast_scene::Scene;

use crate::devices::OffScreen;
use crate::output;

/// Writes the scene under a name that is not taken, and gives that. The CPU draws what any GPU would.
pub(super) fn take(scene: &Scene, size: PictureSize) -> Result<PathBuf> {
    let folder = disk::places::screenshots().context("there is no home folder to keep it in")?;
    disk::make_folder(&folder).with_context(|| format!("{} can't be made", folder.display()))?;
    let names = (1..u32::MAX).map(|number| folder.join(format!("screenshot-{number:04}.png")));
    let file = names.into_iter().find(|file| !disk::exists(file)).context("every name is taken")?;
    output::write_png(&file, size, &OffScreen::default().draw(scene, size)?)?;
    Ok(file)
}
