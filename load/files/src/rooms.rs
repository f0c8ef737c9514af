//! Which file each room of a game is, among those of its project and of its mods.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_world::{Problem, Problems, Room, Source, folded, limits, name_of, stem_of, unknown};

use crate::{Folder, read_source};

/// The room files in one folder.
#[derive(Debug)]
pub(crate) struct RoomFolder {
    folder: Folder,
    within: &'static str,
    by_name: BTreeMap<String, Vec<PathBuf>>,
}

impl RoomFolder {
    pub(crate) fn list(folder: &Folder, within: &'static str) -> Self {
        let mut by_name: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
        for file in folder.list_files(within, &["toml"]) {
            by_name.entry(name_of(&file)).or_default().push(file);
        }
        Self { folder: folder.clone(), within, by_name }
    }

    fn source(&self, name: &str) -> Option<Result<Arc<Source>, Problem>> {
        let (file, others) = self.by_name.get(name)?.split_first()?;
        let Some(other) = others.first() else {
            return Some(self.folder.read_text(file, limits::TEXT_BYTES));
        };
        let message = format!("`{}` has the same name in another letter case; rename one", other.display());
        Some(Err(Problem::in_file(self.folder.shown(file), message)))
    }
}

/// A game's room files, as they were when they were listed. Of two with one name, the one in the earlier field counts.
#[derive(Debug)]
pub struct RoomFiles {
    /// The room file that was opened by itself.
    opened: Option<PathBuf>,
    episodes: Vec<RoomFolder>,
    own: RoomFolder,
    other_mods: Vec<RoomFolder>,
}

/// No room has that id. It says what may have been meant.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnknownRoom(String);

impl RoomFiles {
    pub(crate) fn new(
        opened: Option<PathBuf>,
        episodes: Vec<RoomFolder>,
        own: RoomFolder,
        other_mods: Vec<RoomFolder>,
    ) -> Self {
        Self { opened, episodes, own, other_mods }
    }

    fn folders(&self) -> impl Iterator<Item = &RoomFolder> {
        self.episodes.iter().chain([&self.own]).chain(&self.other_mods)
    }

    fn opened(&self, name: &str) -> Option<&Path> {
        self.opened.as_deref().filter(|file| name_of(file) == name)
    }

    /// The ids of the episodes' rooms and of the project's. Another mod's are part of the game only if a way leads there.
    pub(crate) fn ids(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let rooms = self.episodes.iter().chain([&self.own]).flat_map(|folder| &folder.by_name);
        let mut ids: Vec<String> =
            rooms.filter(|(name, _)| seen.insert(*name)).map(|(_, files)| stem_of(&files[0])).collect();
        ids.sort();
        ids
    }

    /// Reads the room called `id`.
    pub fn room(&self, id: &str) -> Result<Room, Problems> {
        let missing = |error: UnknownRoom| Problem::in_file(self.own.folder.shown(Path::new("")), error.0);
        Room::parse(&self.source(id).map_err(missing)??)
    }

    /// Whether a room has this id.
    pub fn has(&self, id: &str) -> bool {
        let name = folded(id);
        self.opened(&name).is_some() || self.folders().any(|folder| folder.by_name.contains_key(&name))
    }

    /// The file of the room called `id`, in any letter case, unless that can't be read.
    pub fn source(&self, id: &str) -> Result<Result<Arc<Source>, Problem>, UnknownRoom> {
        let name = folded(id);
        if let Some(opened) = self.opened(&name) {
            return Ok(read_source(opened, limits::TEXT_BYTES));
        }
        let missing = || UnknownRoom(no_room(&self.own.folder, self.own.within, id, &self.ids()));
        self.folders().find_map(|folder| folder.source(&name)).ok_or_else(missing)
    }
}

pub(crate) fn no_room(folder: &Folder, within: &str, id: &str, rooms: &[String]) -> String {
    match folder.lookalike(within, id) {
        Some(file) => {
            format!("unknown room `{id}`; `{}` is none unless it is named `{id}.toml`", file.display())
        }
        None => unknown("room", id, rooms.iter().map(String::as_str)),
    }
}
