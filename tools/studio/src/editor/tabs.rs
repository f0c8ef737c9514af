//! The panels, and what the code panel and the content browser remember.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Editor;
use crate::document::is_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    Rooms,
    Screen,
    Sprite,
    Tests,
    Translations,
}

/// Before the name of a script that a mod carries, which can only be read.
pub(crate) const OF_A_MOD: &str = "(mod)";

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

/// What the screen panel shows.
#[derive(Debug)]
pub(crate) struct Screen {
    pub(crate) name: String,
    /// Its code, unless the texts are shown as they are written.
    pub(crate) language: String,
}

impl Default for Screen {
    fn default() -> Self {
        Self { name: "hud".into(), language: String::new() }
    }
}

impl Editor {
    /// The text of one of the project's files, or of a mod's script.
    pub(crate) fn text_of(&self, file: &Path) -> Option<Arc<str>> {
        match file.strip_prefix(OF_A_MOD) {
            Ok(name) => Some(self.preview.declared.mod_scripts.get(name.to_str()?)?.as_str().into()),
            Err(_) => self.document.texts().get(file).cloned(),
        }
    }

    /// The first file and line that a line of a trace or of a message names, as in `(guard.gob:18)`.
    pub(crate) fn place_named_in(&self, line: &str) -> Option<(PathBuf, usize)> {
        line.split(|letter: char| letter.is_whitespace() || "()".contains(letter)).find_map(|word| {
            let word = word.trim_end_matches([':', ',', '.']);
            let (name, number) = word.rsplit_once(':')?;
            // A column may follow the line.
            let (name, number) =
                name.rsplit_once(':').filter(|(_, it)| it.parse::<usize>().is_ok()).unwrap_or((name, number));
            let named = Path::new(name);
            let mut files = self.document.texts().keys();
            let own = files.find(|file| named.ends_with(file) || file.ends_with(named)).cloned();
            let of_a_mod =
                || Some(Path::new(OF_A_MOD).join(named.file_name()?)).filter(|it| self.text_of(it).is_some());
            Some((own.or_else(of_a_mod)?, number.parse().ok()?))
        })
    }

    /// Shows a file, at a line that counts from 1.
    pub(crate) fn show_code(&mut self, file: PathBuf, line: usize) {
        let Some(text) = self.text_of(&file) else { return };
        let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        if !self.code.tabs.contains(&file) {
            self.code.tabs.push(file.clone());
        }
        if is_in(&file, "screens") {
            self.screen.name = embercast_world::name_of(&file);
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
    Shapes,
    Prefabs,
    Entities,
    Scenery,
    Textures,
    Tiles,
    Sounds,
    Files,
}

#[derive(Debug, Default)]
pub(crate) struct Browser {
    pub(crate) shelf: Shelf,
    pub(crate) search: String,
    /// The code of the language that the translations panel shows, and what has been typed there for each text.
    pub(crate) language: String,
    pub(crate) typed: BTreeMap<String, Vec<String>>,
}
