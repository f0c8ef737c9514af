//! Where a game's settings are kept, and how that file is changed with its comments left in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_disk as disk;
use embercast_files::{make_folder_for, write_file};
use embercast_world::{Problem, Source, limits};
use toml_edit::DocumentMut;

const HEADING: &str = "format = 1\n";
/// The key, in a game's own file, that puts the shared file above the game's defaults.
pub(super) const PREFER_SHARED: &str = "prefer_shared";

/// What a game's saves and its settings are called on disk.
pub(crate) fn file_name_of(game: &str) -> String {
    game.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_")
}

/// The player's files for one game.
#[derive(Clone, Debug)]
pub struct SettingsFiles {
    /// For all of his games. It is only read.
    shared: PathBuf,
    /// For this one: in a folder that has the shared file's name.
    own: PathBuf,
}

impl SettingsFiles {
    /// The files for the game with this id.
    pub fn new(shared: PathBuf, game: &str) -> Self {
        Self { own: shared.with_extension("").join(file_name_of(game) + ".toml"), shared }
    }

    /// Until games had files of their own, the shared one came above a game's defaults. The first time, this has it
    /// stay so for the games that have a folder in `saves`. With no saves to go by, the file is taken for this game's.
    pub fn carry_over(&self, saves: Option<&Path>) -> Result<(), Problem> {
        if !disk::exists(&self.shared) || self.own.parent().is_some_and(disk::exists) {
            return Ok(());
        }
        let played = |saves: &Path| {
            let mut names = disk::names_in(saves).unwrap_or_default();
            names.retain(|name| disk::is_folder(&saves.join(name)));
            names
        };
        let names = saves.into_iter().flat_map(played);
        let mut files: Vec<PathBuf> =
            names.map(|name| self.own.with_file_name(name).with_added_extension("toml")).collect();
        if files.is_empty() {
            files.push(self.own.clone());
        }
        files.iter().try_for_each(|file| write(file, &format!("{HEADING}{PREFER_SHARED} = true\n")))
    }

    pub(super) fn read_shared(&self) -> Result<Option<Arc<Source>>, Problem> {
        read_if_there(&self.shared)
    }

    pub(super) fn read_own(&self) -> Result<Option<Arc<Source>>, Problem> {
        read_if_there(&self.own)
    }

    /// Sets some keys of the game's own file, and leaves the rest of it as it is. One with no value is removed.
    pub(super) fn change(
        &self,
        values: Vec<(&str, Option<toml_edit::Value>)>,
        controls: Vec<(&str, Option<toml_edit::Value>)>,
    ) -> Result<(), Problem> {
        let text = self.read_own()?.map_or(HEADING.into(), |source| source.text().to_owned());
        let broken = || {
            Problem::in_file(&self.own, "this file has a mistake, so the settings were not written over it")
        };
        let mut document: DocumentMut = text.parse().map_err(|_| broken())?;
        for (key, value) in values {
            put(document.as_table_mut(), key, value);
        }
        for (word, value) in controls {
            let name = spelling(document.as_table(), "controls");
            let table =
                document.entry(&name).or_insert(toml_edit::table()).as_table_like_mut().ok_or_else(broken)?;
            put(table, word, value);
        }
        write(&self.own, &document.to_string())
    }
}

fn read_if_there(file: &Path) -> Result<Option<Arc<Source>>, Problem> {
    disk::exists(file).then(|| embercast_files::read_source(file, limits::TEXT_BYTES)).transpose()
}

fn write(file: &Path, text: &str) -> Result<(), Problem> {
    make_folder_for(file)?;
    write_file(file, text.as_bytes(), b"")
}

/// How a table has a key, which may be in any letter case.
fn spelling(table: &dyn toml_edit::TableLike, key: &str) -> String {
    table
        .iter()
        .map(|(known, _)| known)
        .find(|known| known.eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .to_owned()
}

/// Sets a key, and keeps the comment beside it; or with no value removes it.
fn put(table: &mut dyn toml_edit::TableLike, key: &str, value: Option<toml_edit::Value>) {
    let key = spelling(table, key);
    match (table.get_mut(&key).and_then(toml_edit::Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(&key, new.into())),
        (_, None) => drop(table.remove(&key)),
    }
}
