//! What the studio remembers from one run to the next: the panels, the window's size and the recent projects.
//!
//! It is all a convenience. A file that can't be read is passed over, and one that can't be written stops nothing.

use std::path::{Path, PathBuf};

use egui_dock::DockState;
use embercast_files::{read_bytes, write_file};
use embercast_world::limits;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::editor::Tab;
use crate::panels;

const RECENT_FILE: &str = "recent.json";
const LAYOUT_FILE: &str = "layout.json";
const MOST_RECENT: usize = 10;

#[derive(Serialize, Deserialize)]
pub(crate) struct Layout {
    pub(crate) dock: DockState<Tab>,
    /// In points.
    pub(crate) window: [f32; 2],
    pub(crate) is_maximized: bool,
    /// Whether the viewport stands still.
    pub(crate) is_still: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self { dock: panels::layout(), window: [1600.0, 900.0], is_maximized: false, is_still: false }
    }
}

pub(crate) struct Preferences {
    folder: PathBuf,
    pub(crate) recent: Vec<PathBuf>,
    pub(crate) layout: Layout,
    /// What the layout's file was last given.
    written: Vec<u8>,
}

fn read<T: DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::from_slice(&read_bytes(file, limits::TEXT_BYTES).ok()?).ok()
}

impl Preferences {
    pub(crate) fn read(folder: &Path) -> Self {
        let mut layout: Layout = read(&folder.join(LAYOUT_FILE)).unwrap_or_default();
        // A panel that a later version has added joins the first group.
        for (_, tab) in panels::layout().iter_all_tabs() {
            if layout.dock.find_tab(tab).is_none() {
                layout.dock.push_to_first_leaf(*tab);
            }
        }
        let recent = read(&folder.join(RECENT_FILE)).unwrap_or_default();
        Self { folder: folder.to_owned(), recent, layout, written: Vec::new() }
    }

    pub(crate) fn note_opened(&mut self, game: PathBuf) {
        self.recent.retain(|known| *known != game);
        self.recent.insert(0, game);
        self.recent.truncate(MOST_RECENT);
        self.write(RECENT_FILE, &serde_json::to_vec(&self.recent).unwrap_or_default());
    }

    /// Writes the layout, if it has changed. Call it only once the panels have been shown, and so have their places.
    pub(crate) fn keep_layout(&mut self) {
        let bytes = serde_json::to_vec(&self.layout).unwrap_or_default();
        if bytes != self.written {
            self.write(LAYOUT_FILE, &bytes);
            self.written = bytes;
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        _ = std::fs::create_dir_all(&self.folder);
        _ = write_file(&self.folder.join(name), bytes, b"");
    }
}
