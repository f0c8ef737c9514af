//! Opens and saves a document, and notices what others do to its files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use embercast_files::{Folder, Project, write_file};
use embercast_world::{Problem, Problems};

use super::{Document, Stored};

const SOURCE_ENDINGS: [&str; 8] = ["rs", "c", "h", "cpp", "cc", "cxx", "hpp", "hh"];

/// A file's size and time, which tell cheaply that it may have changed.
pub(crate) type Stamp = (u64, Option<SystemTime>);

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|found| (found.len(), found.modified().ok()))
}

impl Document {
    /// Opens a project's folder, a file in one, or a lone room. Also tells which files could not be read.
    ///
    /// A project with mistakes in it opens all the same, so that they can be mended here.
    pub(crate) fn open(path: &Path) -> Result<(Self, Problems), Problem> {
        let real = embercast_disk::real_path(path);
        let real = real.map_err(|error| Problem::in_file(path, format!("it can't be opened: {error}")))?;
        let is_project = |folder: &Path| Folder::Disk(folder.to_owned()).find("game.toml").is_some();
        let parent = real.parent().unwrap_or(&real);
        let (root, lone) = match Project::open(&real) {
            _ if real.is_dir() && is_project(&real) => (real.clone(), None),
            _ if real.is_dir() => return Err(Problem::in_file(path, "this folder has no game.toml")),
            Ok(project) if project.root().is_none() => {
                (parent.to_owned(), real.file_name().map(PathBuf::from))
            }
            _ => (
                real.ancestors().take(3).find(|folder| is_project(folder)).unwrap_or(parent).to_owned(),
                None,
            ),
        };
        let essential = lone.clone().or_else(|| Folder::Disk(root.clone()).find("game.toml"));
        Stored::read(&root, &essential.unwrap_or_default())?;
        let mut document = Self { root, lone, ..Self::default() };
        let unread = document.look_outside();
        document.forget_history();
        Ok((document, unread))
    }

    /// The files that the studio edits.
    fn listing(&self) -> Vec<PathBuf> {
        let folder = Folder::Disk(self.root.clone());
        if let Some(lone) = &self.lone {
            return [vec![lone.clone()], folder.list_files("", &["gob"])].concat();
        }
        let mut files = Vec::from_iter(folder.find("game.toml"));
        for inner in ["rooms", "tests", "screens", "prefabs", "sprites", "textures"] {
            files.extend(folder.list_files(inner, &["toml"]));
        }
        files.extend(folder.list_files("lang", &["po"]));
        files.extend(folder.script_files().unwrap_or_default());
        for own in folder.list("mods") {
            for (inner, endings) in
                [("", &["toml", "gob"][..]), ("scripts", &["gob"]), ("src", &SOURCE_ENDINGS)]
            {
                files.extend(folder.list_files(&own.join(inner).to_string_lossy(), endings));
            }
        }
        files
    }

    /// Takes in the files that have changed outside, as one step. One with unsaved edits becomes a conflict instead,
    /// and one that can't be read stays as it is here.
    pub(crate) fn look_outside(&mut self) -> Problems {
        let paths: BTreeSet<PathBuf> = self.listing().into_iter().chain(self.saved.keys().cloned()).collect();
        let mut problems = Problems::default();
        let mut changes = Vec::new();
        for path in paths {
            let now = stamp(&self.root.join(&path));
            if self.stamps.insert(path.clone(), now) == Some(now) {
                continue;
            }
            let found = Stored::read(&self.root, &path);
            // A translation may be in a charset of its own. The game reads that, and the studio leaves it alone.
            if found.is_err() && path.extension().is_some_and(|ending| ending == "po") {
                continue;
            }
            let Some(found) = problems.keep(found) else { continue };
            if found.as_ref() == self.saved.get(&path) {
                self.conflicts.remove(&path);
            } else if self.is_unsaved(&path) {
                self.conflicts.insert(path);
            } else {
                changes.push((path.clone(), found.as_ref().map(|found| found.text.clone())));
                self.note_read(&path, found);
            }
        }
        self.replace("changes from outside", None, &changes);
        problems
    }

    fn note_read(&mut self, path: &Path, found: Option<Stored>) {
        self.styles.extend(found.clone().map(|found| (path.to_owned(), found)));
        self.note_saved(path, found);
    }

    fn note_saved(&mut self, path: &Path, stored: Option<Stored>) {
        match stored {
            Some(stored) => self.saved.insert(path.to_owned(), stored),
            None => self.saved.remove(path),
        };
        self.conflicts.remove(path);
        self.revision += 1;
    }

    /// A file that has changed both here and outside.
    pub(crate) fn conflict(&self) -> Option<&Path> {
        self.conflicts.first().map(PathBuf::as_path)
    }

    /// Settles a conflict. Taking the outside text is a step, so undo brings back the one from here.
    pub(crate) fn resolve(&mut self, path: &Path, take_outside: bool) -> Result<(), Problem> {
        self.conflicts.remove(path);
        let found = Stored::read(&self.root, path)?;
        if take_outside {
            let text = found.as_ref().map(|found| found.text.clone());
            self.replace("changes from outside", None, &vec![(path.to_owned(), text)]);
        }
        self.note_read(path, found);
        Ok(())
    }

    /// Writes the files that have changed. It stops at a failure, with that file whole and its text still here.
    ///
    /// Removals come last, so that a renamed room is never without a file.
    pub(crate) fn save(&mut self) -> Result<(), Problem> {
        self.end_gesture();
        let mut unsaved = self.unsaved();
        unsaved.sort_by_key(|(path, text)| (text.is_none(), self.saved.contains_key(path)));
        for (path, _) in &unsaved {
            if Stored::read(&self.root, path)?.as_ref() != self.saved.get(path) {
                self.conflicts.insert(path.clone());
                return Err(Problem::in_file(
                    path,
                    "it has changed outside the studio, so nothing was saved",
                ));
            }
        }
        for (path, text) in unsaved {
            let stored = self.write(&path, text.as_deref())?;
            if let Some(stored) = &stored {
                self.styles.entry(path.clone()).or_insert_with(|| stored.clone());
            }
            self.note_saved(&path, stored);
        }
        Ok(())
    }

    fn write(&self, path: &Path, text: Option<&str>) -> Result<Option<Stored>, Problem> {
        let file = self.root.join(path);
        let failed = |error: std::io::Error| Problem::in_file(&file, format!("it can't be written: {error}"));
        if file.metadata().is_ok_and(|found| found.permissions().readonly()) {
            return Err(Problem::in_file(&file, "it is read-only"));
        }
        let Some(text) = text else { return fs::remove_file(&file).map(|()| None).map_err(failed) };
        // A new file is likely to be one that is going from its folder, under another name.
        let going = self
            .saved
            .iter()
            .find(|(old, _)| !self.texts.contains_key(*old) && old.parent() == path.parent());
        let style = self.styles.get(path).or(going.map(|(_, stored)| stored));
        let bytes = style.map_or_else(|| text.into(), |style| style.encode(text));
        let stored = Stored::decode(&file, &bytes)?;
        let folder = file.parent().unwrap_or(&self.root);
        if !fs::create_dir_all(folder)
            .and_then(|()| embercast_disk::real_path(folder))
            .map_err(failed)?
            .starts_with(&self.root)
        {
            return Err(Problem::in_file(folder, "this link leads out of the project"));
        }
        write_file(&file, &bytes, b"")?;
        Ok(Some(stored))
    }
}
