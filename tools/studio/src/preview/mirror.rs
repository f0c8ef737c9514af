//! Keeps a copy of a project with its unsaved texts, to preview, check and play without touching its files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use embercast_files::{Folder, Project, is_clutter};
use embercast_world::{Problem, limits};
use walkdir::WalkDir;

use super::messages::Load;
use crate::document::{Stamp, is_in, stamp};

const FOLDERS: [&str; 11] = [
    "game.toml",
    Project::ICON_FILE,
    "rooms",
    "scripts",
    "screens",
    "tests",
    "textures",
    "sprites",
    "sounds",
    "lang",
    "fonts",
];
/// What is in these is only watched. A library is trusted by its path, so it loads from the project itself.
const MOD_FOLDERS: [&str; 9] =
    ["mod.toml", "lib", "lang", "fonts", "scripts", "screens", "textures", "sprites", "sounds"];

#[derive(Debug, PartialEq)]
enum Version {
    Saved(Option<Stamp>),
    Unsaved(String),
}

#[derive(Debug, Default)]
pub(super) struct Mirror {
    files: BTreeMap<PathBuf, Version>,
    /// The project's files, as they were when it was last asked to look at them.
    on_disk: BTreeMap<PathBuf, Option<Stamp>>,
    folder: Option<PathBuf>,
}

/// A studio that ends in order stops this process, and removes the copy itself. This is for one that has crashed.
impl Drop for Mirror {
    fn drop(&mut self) {
        if let Some(folder) = &self.folder {
            _ = fs::remove_dir_all(folder);
        }
    }
}

impl Mirror {
    /// Brings the copy up to date, and gives the files that have changed.
    pub(super) fn follow(&mut self, load: &Load) -> Result<Vec<PathBuf>, Problem> {
        self.folder = Some(load.mirror.clone());
        if load.looks_at_disk {
            let stamped = |path: PathBuf| (path.clone(), stamp(&load.root.join(path)));
            self.on_disk = listing(load).into_iter().map(stamped).collect();
        }
        let saved = self.on_disk.iter().map(|(path, stamp)| (path.clone(), Version::Saved(*stamp)));
        let mut wanted: BTreeMap<PathBuf, Version> = saved.collect();
        for (path, text) in
            load.unsaved.iter().filter(|(path, _)| !is_of_a_mod(path) && !is_in(path, "prefabs"))
        {
            match text {
                Some(text) => wanted.insert(path.clone(), Version::Unsaved(text.clone())),
                None => wanted.remove(path),
            };
        }
        let mut changed: Vec<PathBuf> =
            self.files.keys().filter(|path| !wanted.contains_key(*path)).cloned().collect();
        changed.iter().for_each(|gone| _ = fs::remove_file(load.mirror.join(gone)));
        for (path, version) in wanted.iter().filter(|(path, version)| self.files.get(*path) != Some(version))
        {
            changed.push(path.clone());
            let bytes = match version {
                _ if is_of_a_mod(path) => continue,
                Version::Unsaved(text) => text.as_bytes().into(),
                Version::Saved(_) => Folder::Disk(load.root.clone()).read(path, limits::SOUND_BYTES)?,
            };
            // A game that is playing from the copy must never find half a file.
            let file = load.mirror.join(path);
            let staged = load.mirror.join(".staged");
            let written =
                fs::create_dir_all(file.with_file_name("")).and_then(|()| fs::write(&staged, bytes));
            let moved = written.and_then(|()| embercast_disk::rename(&staged, &file));
            moved.map_err(|error| {
                Problem::in_file(path, format!("no copy can be made to preview: {error}"))
            })?;
        }
        self.files = wanted;
        Ok(changed)
    }
}

fn is_of_a_mod(path: &Path) -> bool {
    path.iter().next().is_some_and(|top| top.eq_ignore_ascii_case("mods"))
}

fn listing(load: &Load) -> Vec<PathBuf> {
    let folder = Folder::Disk(load.root.clone());
    let mut tops = folder.list_files("", if load.lone { &["toml", "gob"] } else { &["gob"] });
    if load.lone {
        tops.push(load.room.clone());
    } else {
        tops.extend(FOLDERS.iter().filter_map(|name| folder.find(name)));
        for own in folder.list("mods") {
            tops.extend(MOD_FOLDERS.iter().map(|name| own.join(name)));
            tops.extend(Some(own).filter(|own| load.root.join(own).is_file()));
        }
    }
    let walk = |top: PathBuf| {
        let entries = WalkDir::new(load.root.join(top)).into_iter();
        entries.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy())).flatten()
    };
    let files = tops.into_iter().flat_map(walk).filter(|entry| entry.path().is_file());
    files.filter_map(|entry| Some(entry.path().strip_prefix(&load.root).ok()?.to_owned())).collect()
}
