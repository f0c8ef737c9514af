//! A game's own icon, for its window.

use std::io::Cursor;

use embercast_files::Project;
use embercast_world::{Problem, limits};
use image::{ImageReader, Limits, RgbaImage};

/// Pixels along the longer edge of the largest icon that any desktop shows.
const LARGEST: u32 = 256;

/// The picture in a project's `icon.png`, if it has one, made small enough for a window.
pub fn icon(project: &Project) -> Result<Option<RgbaImage>, Problem> {
    let Some(folder) = project.art_folder() else { return Ok(None) };
    let Some(file) = folder.find(Project::ICON_FILE) else { return Ok(None) };
    let bytes = folder.read(&file, limits::PICTURE_BYTES)?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(limits::TEXTURE_EDGE);
    limits.max_image_height = Some(limits::TEXTURE_EDGE);
    let mut reader = ImageReader::new(Cursor::new(&*bytes));
    reader.limits(limits);
    let decoded = reader.with_guessed_format().map_err(Into::into).and_then(ImageReader::decode);
    let unreadable =
        |error| Problem::in_file(folder.shown(&file), format!("this icon can't be read: {error}"));
    let picture = decoded.map_err(unreadable)?.into_rgba8();
    let longer = picture.width().max(picture.height()).max(LARGEST);
    let [width, height] = [picture.width(), picture.height()].map(|edge| (edge * LARGEST / longer).max(1));
    Ok(Some(image::imageops::thumbnail(&picture, width, height)))
}
