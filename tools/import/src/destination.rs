//! Puts a draft into a project: all of it or none, and never over somebody's own work.

use std::path::{Path, PathBuf};

use embercast_files::{Folder, is_vacant};
use embercast_transaction::{Transaction, resolved};
use embercast_world::{Problem, limits};

use crate::Report;
use crate::draft::Draft;
use crate::record::{self, Record, content_print};

pub(crate) const SETTINGS_FILE: &str = "game.toml";

/// How far an import has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The stage that it is at, such as `Writing files`.
    pub doing: &'static str,
    /// The steps of that stage that are done.
    pub done: usize,
    /// The steps that the stage has.
    pub steps: usize,
}

/// Where an import goes.
pub struct Destination<'a> {
    /// The project's folder: absent, empty, or made by an earlier import.
    pub folder: &'a Path,
    /// Whether to replace rooms that were edited or came from another map, and to enter a project that no import made.
    pub force: bool,
    /// Called at each step.
    pub progress: &'a dyn Fn(Progress),
}

impl Destination<'_> {
    /// Goes through `items`, and tells of each.
    pub(crate) fn counting<I: ExactSizeIterator>(
        &self,
        doing: &'static str,
        items: I,
    ) -> impl Iterator<Item = I::Item> {
        let steps = items.len();
        items.enumerate().map(move |(done, item)| {
            (self.progress)(Progress { doing, done, steps });
            item
        })
    }

    /// Whether the folder is a project already. One that an import may not enter is an error.
    pub(crate) fn is_project(&self) -> Result<bool, Problem> {
        let refuse = |message: &str| Err(Problem::in_file(self.folder, message));
        let is_vacant = match is_vacant(self.folder) {
            Ok(is_vacant) => is_vacant,
            Err(error) => return refuse(&format!("this can't be the project's folder: {}", error.kind())),
        };
        let has = |name: &str| self.project().find(name).is_some();
        // A first import that was killed has written its record, and not yet its settings.
        if is_vacant || has(record::FILE) && !has(SETTINGS_FILE) {
            Ok(false)
        } else if !has(SETTINGS_FILE) {
            refuse("this folder is not empty; a first import needs one that is absent or empty")
        } else if !has(record::FILE) && !self.force {
            refuse(
                "this folder is not empty, and no import made its project; \
                 choose an absent or empty one, or add to this project with `--force`",
            )
        } else {
            Ok(true)
        }
    }

    /// Writes the draft that was made from the file `source`. `settings` is the `game.toml` for a new project.
    pub(crate) fn accept(&self, draft: Draft, source: &Path, settings: &str) -> Result<Report, Problem> {
        let Draft { rooms, parts, mut report } = draft;
        let is_project = self.is_project()?;
        let whole = |path: &Path| {
            resolved(path).map_err(|error| Problem::in_file(path, format!("it can't be opened: {error}")))
        };
        let source = record::relative(&whole(self.folder)?, &whole(source)?);
        let earlier = Record::read(&self.project())?;
        let mut record = earlier.clone();
        // Art goes in before the rooms that name it, so the project is sound at every moment.
        let mut files = Vec::new();
        let drafted =
            parts.into_iter().map(|file| (file, false)).chain(rooms.into_iter().map(|file| (file, true)));
        for ((name, bytes), is_room) in drafted {
            let path = self.spelling(&name)?;
            let key = name.to_lowercase();
            let new = content_print(&bytes);
            let present = self.present_print(&path)?;
            if let Some(present) = present.as_ref().filter(|present| **present != new) {
                let is_edited = !earlier.prints.get(&key).is_some_and(|prints| prints.contains(present));
                if is_room {
                    self.check_replaceable(&path, is_edited, &earlier, &source, &mut report)?;
                } else if is_edited {
                    report
                        .note(format!("{name} has been edited, so it stays. Delete it to import it afresh."));
                    continue;
                }
            }
            if present.as_ref() != Some(&new) {
                files.push((path, bytes));
            }
            if is_room {
                record.sources.insert(key.clone(), source.clone());
            }
            record.prints.insert(key, vec![new]);
        }
        if !is_project {
            files.push((SETTINGS_FILE.into(), settings.into()));
        }
        self.write(&files, &earlier, &record)?;
        Ok(report)
    }

    /// The fingerprint of the file at `path`, unless there is nothing in it to lose.
    fn present_print(&self, path: &Path) -> Result<Option<String>, Problem> {
        if self.folder.join(path).symlink_metadata().is_err() {
            return Ok(None);
        }
        let bytes = self.project().read(path, limits::PICTURE_BYTES)?;
        Ok((!bytes.is_empty()).then(|| content_print(&bytes)))
    }

    /// Refuses to replace a room that holds other work than an earlier version of `source`, unless forced.
    fn check_replaceable(
        &self,
        room: &Path,
        is_edited: bool,
        earlier: &Record,
        source: &str,
        report: &mut Report,
    ) -> Result<(), Problem> {
        let name = room.to_string_lossy().replace('\\', "/");
        let key = name.to_lowercase();
        let other = earlier.sources.get(&key).filter(|other| *other != source);
        // A map that is no longer where it was has most likely been moved, and is this one.
        let other = other.and_then(|other| resolved(&self.folder.join(other)).ok());
        let why = match &other {
            _ if is_edited && earlier.prints.contains_key(&key) => "has been edited since its import".into(),
            _ if is_edited => "was not imported".into(),
            Some(other) if other.exists() => format!("was imported from another file, {}", other.display()),
            Some(other) => {
                report.note(format!("{name} is replaced. It came from {}, which has gone.", other.display()));
                return Ok(());
            }
            None if earlier.sources.contains_key(&key) => return Ok(()),
            None => {
                report.note(format!("{name}, which an earlier import made, is replaced."));
                return Ok(());
            }
        };
        if self.force {
            return Ok(());
        }
        Err(Problem::in_file(self.folder.join(room), format!("this room {why}; `--force` replaces it")))
    }

    fn project(&self) -> Folder {
        Folder::Disk(self.folder.to_owned())
    }

    /// The path for `name`, in the letter case of whatever part of it is there already.
    fn spelling(&self, name: &str) -> Result<PathBuf, Problem> {
        let mut path = PathBuf::new();
        for part in name.split('/') {
            let inner = self.folder.join(&path);
            path.push(Folder::Disk(inner).find(part).unwrap_or_else(|| part.into()));
            let shown = self.folder.join(&path);
            let inside = || Some(shown.canonicalize().ok()?.starts_with(self.folder.canonicalize().ok()?));
            if shown.is_symlink() && inside() != Some(true) {
                return Err(Problem::in_file(shown, "this link leads out of the project; copy its files in"));
            }
        }
        Ok(path)
    }

    fn write(&self, files: &[(PathBuf, Vec<u8>)], earlier: &Record, record: &Record) -> Result<(), Problem> {
        // Should the process be killed among the moves, the next import knows both versions of each file for its own.
        let mut either = record.clone();
        for (name, prints) in &earlier.prints {
            let known = either.prints.entry(name.clone()).or_default();
            known.extend(prints.iter().cloned());
            known.sort();
            known.dedup();
        }
        let record_file = self.spelling(record::FILE)?;
        let mut transaction = Transaction::begin(self.folder)?;
        transaction.write(&record_file, either.text().as_bytes())?;
        for (path, bytes) in self.counting("Writing files", files.iter()) {
            transaction.write(path, bytes)?;
        }
        transaction.write(&record_file, record.text().as_bytes())?;
        transaction.commit()
    }
}
