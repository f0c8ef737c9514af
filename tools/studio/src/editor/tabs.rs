//! The panels, and what the code panel and the content browser remember.

use std::ops::Range;
use std::path::PathBuf;

use super::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tab {
    Grid,
    Viewport,
    Code,
    Outliner,
    Details,
    Brush,
    Content,
    Problems,
    Log,
    Api,
}

#[derive(Debug, Default)]
pub(crate) struct Code {
    pub(crate) tabs: Vec<PathBuf>,
    pub(crate) shown: PathBuf,
    pub(crate) find: String,
    /// The bytes of the shown file to select and scroll to.
    pub(crate) jump: Option<Range<usize>>,
    /// Where the last find ended.
    pub(crate) found: usize,
}

impl Editor {
    /// Shows a file, at a line that counts from 1.
    pub(crate) fn show_code(&mut self, file: PathBuf, line: usize) {
        let Some(text) = self.document.texts().get(&file) else { return };
        let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        if !self.code.tabs.contains(&file) {
            self.code.tabs.push(file.clone());
        }
        self.code.shown = file;
        self.code.jump = Some(start..start);
        self.wanted_tab = Some(Tab::Code);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shelf {
    #[default]
    Basics,
    Entities,
    Scenery,
    Textures,
    Tiles,
    Files,
}

#[derive(Debug, Default)]
pub(crate) struct Browser {
    pub(crate) shelf: Shelf,
    pub(crate) search: String,
}
