//! Puts a draft into a project: all of it or none, and never over somebody's own work.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use embercast_world::{Folder, Problem, Source, limits};
use toml_edit::{DocumentMut, value};

use crate::Report;
use crate::draft::{Draft, fingerprint};

pub(crate) const SETTINGS_FILE: &str = "game.toml";
/// Holds the fingerprint of each file as an import wrote it.
const RECORD_FILE: &str = "imports.toml";
const RECORD_HEADING: &str =
    "# Each imported file's fingerprint, by which the next import tells what has been edited.\n";
/// How the name of the hidden folder starts in which files wait until all are written.
const STAGING_PREFIX: &str = ".import-";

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
    /// Whether to replace rooms that have been edited, and to enter a project that no import made.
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
        let mut entries = match fs::read_dir(self.folder) {
            Ok(entries) => entries.flatten(),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
            Err(error) => return refuse(&format!("this can't be the project's folder: {}", error.kind())),
        };
        let has = |name: &str| self.project().find(name).is_some();
        if entries.all(|entry| entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX)) {
            Ok(false)
        } else if !has(SETTINGS_FILE) {
            refuse("this folder is not empty; a first import needs one that is absent or empty")
        } else if !has(RECORD_FILE) && !self.force {
            refuse(
                "this folder is not empty, and no import made its project; \
                 choose an absent or empty one, or add to this project with `--force`",
            )
        } else {
            Ok(true)
        }
    }

    /// Writes the draft. `settings` is the `game.toml` for a project that has none yet.
    pub(crate) fn accept(&self, draft: Draft, settings: &str) -> Result<Report, Problem> {
        let Draft { rooms, parts, mut report } = draft;
        let is_project = self.is_project()?;
        let mut record = self.read_record()?;
        // Art goes in before the rooms that name it, so the project is sound at every moment.
        let mut files = Vec::new();
        let drafted =
            parts.into_iter().map(|file| (file, false)).chain(rooms.into_iter().map(|file| (file, true)));
        for ((name, bytes), is_room) in drafted {
            let (path, key, new) = (self.spelling(&name)?, name.to_lowercase(), content_print(&bytes));
            let shown = self.folder.join(&path);
            let present =
                shown.symlink_metadata().is_ok().then(|| self.project().read(&path, limits::PICTURE_BYTES));
            let present = present.transpose()?.map(|bytes| content_print(&bytes));
            let recorded = record.get(&key).and_then(|print| print.as_str());
            let edited =
                present.as_deref().is_some_and(|present| present != new && Some(present) != recorded);
            if edited && !is_room {
                report.note(format!("{name} has been edited, so it stays. Delete it to import it afresh."));
                continue;
            }
            if edited && !self.force {
                let story =
                    if recorded.is_some() { "has been edited since its import" } else { "was not imported" };
                return Err(Problem::in_file(shown, format!("this room {story}; `--force` replaces it")));
            }
            if present.as_ref() != Some(&new) {
                files.push((path, bytes));
            }
            record[&key] = value(new);
        }
        record.sort_values();
        files.push((self.spelling(RECORD_FILE)?, format!("{RECORD_HEADING}{record}").into_bytes()));
        if !is_project {
            files.push((SETTINGS_FILE.into(), settings.into()));
        }
        self.write(&files)?;
        Ok(report)
    }

    fn project(&self) -> Folder {
        Folder::Disk(self.folder.to_owned())
    }

    fn read_record(&self) -> Result<DocumentMut, Problem> {
        let Some(file) = self.project().find(RECORD_FILE) else { return Ok(DocumentMut::new()) };
        let source = self.project().read_text(&file, limits::TEXT_BYTES)?;
        let saved: DocumentMut = source.text().parse().map_err(|error: toml_edit::TomlError| {
            let message = format!("this is not valid TOML: {}; mend it, or empty the file", error.message());
            source.problem(error.span().unwrap_or(0..0), message)
        })?;
        let prints = saved.iter().filter_map(|(name, print)| Some((name, value(print.as_str()?))));
        Ok(prints.collect::<toml_edit::Table>().into())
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

    fn write(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), Problem> {
        let failed = |path: &Path, error: io::Error| {
            Problem::in_file(path, format!("it can't be written: {}; nothing was changed", error.kind()))
        };
        // Files move into place by renaming, so they wait on the same disk.
        let folder = std::path::absolute(self.folder).map_err(|error| failed(self.folder, error))?;
        let nearest = folder.ancestors().find(|above| above.is_dir()).unwrap_or(&folder);
        let staging = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(nearest);
        let staging = staging.map_err(|error| failed(self.folder, error))?;
        let staged = staging.path().join("new");
        for (path, bytes) in self.counting("Writing files", files.iter()) {
            write_flushed(&staged.join(path), bytes)
                .map_err(|error| failed(&self.folder.join(path), error))?;
        }
        let mut moves = Moves { spare: staging.path(), undo: Vec::new() };
        if nearest == folder {
            for (path, _) in files {
                let to = self.folder.join(path);
                moves.put(&staged.join(path), &to).map_err(|error| failed(&to, error))?;
            }
        } else {
            moves.put(&staged, &folder).map_err(|error| failed(self.folder, error))?;
        }
        moves.undo.clear();
        Ok(())
    }
}

/// Text whose line ends or encoding were changed, as Git and editors do, has not been edited.
fn content_print(bytes: &[u8]) -> String {
    match Source::decode(Path::new(""), bytes) {
        Ok(source) => fingerprint(source.text().replace("\r\n", "\n").as_bytes()),
        Err(_) => fingerprint(bytes),
    }
}

fn write_flushed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

enum Undo {
    RemoveFolder(PathBuf),
    RemoveFile(PathBuf),
    Restore { copy: PathBuf, to: PathBuf },
}

/// Moves that are taken back when this is dropped, unless `undo` has been cleared.
struct Moves<'a> {
    /// Where the files that are replaced are kept meanwhile.
    spare: &'a Path,
    undo: Vec<Undo>,
}

impl Moves<'_> {
    fn put(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = to.ancestors().skip(1).take_while(|above| !above.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.undo.push(Undo::RemoveFolder(folder.to_owned()));
        }
        // Writing through a link keeps the link.
        let (to, undo) = match to.canonicalize() {
            Ok(to) => {
                let copy = self.spare.join(self.undo.len().to_string());
                fs::copy(&to, &copy)?;
                (to.clone(), Undo::Restore { copy, to })
            }
            Err(_) => (to.to_owned(), Undo::RemoveFile(to.to_owned())),
        };
        fs::rename(from, to)?;
        self.undo.push(undo);
        Ok(())
    }
}

impl Drop for Moves<'_> {
    fn drop(&mut self) {
        for step in self.undo.drain(..).rev() {
            // The error that led here is the one to report, and each step that does work helps.
            _ = match step {
                Undo::RemoveFolder(folder) => fs::remove_dir(folder),
                Undo::RemoveFile(file) => fs::remove_file(file),
                Undo::Restore { copy, to } => fs::rename(copy, to),
            };
        }
    }
}
