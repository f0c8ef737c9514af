//! Lends a project's fonts to the studio's window, for the letters that its own fonts lack.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily};
use embercast_files::{FONT_ENDINGS, Folder};
use embercast_game::Fonts;
use embercast_world::limits;

/// The files that have been looked at.
#[derive(Default)]
pub(crate) struct LentFonts(BTreeSet<PathBuf>);

impl LentFonts {
    /// One that can't be read is left out, and the check reports it.
    pub(crate) fn follow(&mut self, context: &Context, project: &Path) {
        let folder = Folder::Disk(project.to_owned());
        for file in folder.list_files("fonts", &FONT_ENDINGS) {
            let path = project.join(&file);
            if !self.0.insert(path.clone()) {
                continue;
            }
            let bytes = folder.read(&file, limits::FONT_BYTES).map(|bytes| bytes.into_owned());
            let Some(bytes) = bytes.ok().filter(|bytes| Fonts::decode(bytes.clone()).is_some()) else {
                continue;
            };
            let families = [FontFamily::Proportional, FontFamily::Monospace];
            let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            context.add_font(FontInsert::new(
                &path.to_string_lossy(),
                FontData::from_owned(bytes),
                families.into(),
            ));
        }
    }
}
