//! Changes many files in a folder together, or not at all.
//!
//! A [`Transaction`] writes each file aside, and then renames them into place in order. An error or Ctrl-C leaves the
//! folder either as it was or finished. Only a kill or a power cut during the renames leaves some of each, and every
//! file is whole even then. A caller that must know its own files afterwards lists both versions in its first file.

mod interrupt;
#[cfg(test)]
mod tests;
mod undo;

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use embercast_disk::{Scratch, real_path, write_replacement};
use embercast_world::Problem;
pub use interrupt::InterruptGuard;
use undo::UndoLog;

/// Changes to a folder that wait for [`commit`](Self::commit). Dropping it discards them.
#[derive(Debug)]
pub struct Transaction {
    /// The folder as its user named it.
    shown: PathBuf,
    folder: PathBuf,
    changes: Vec<Change>,
    /// Declared before the guard, so that it is removed before a signal ends the process.
    scratch: Scratch,
    interrupts: InterruptGuard,
}

#[derive(Debug)]
struct Change {
    path: PathBuf,
    /// Where its new bytes wait. With none, the file is removed.
    staged: Option<PathBuf>,
}

impl Transaction {
    /// Starts one on a folder, which need not exist yet.
    pub fn begin(folder: &Path) -> Result<Self, Problem> {
        let interrupts = InterruptGuard::hold();
        let whole = resolved(folder).map_err(unchanged(folder))?;
        // A rename can't cross file systems, so the files wait as near as can be.
        let nearest = whole.ancestors().find(|above| above.is_dir()).unwrap_or(&whole);
        let mut scratch = Scratch::inside(nearest).map_err(unchanged(folder))?;
        if nearest == whole {
            // What a killed process leaves behind must not be shipped or committed with the folder.
            scratch.move_up();
        }
        Ok(Self { shown: folder.to_owned(), folder: whole, changes: Vec::new(), scratch, interrupts })
    }

    /// Adds or replaces the file at `path` in the folder. One that is replaced keeps its permissions.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.stage(path, bytes).map(drop).map_err(unchanged(&self.shown.join(path)))
    }

    /// The same for a file that whoever may read may also run.
    pub fn write_program(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let staged = self.stage(path, bytes).and_then(|staged| make_executable(&staged));
        staged.map_err(unchanged(&self.shown.join(path)))
    }

    fn stage(&mut self, path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
        if self.interrupts.is_pending() {
            return Err(ErrorKind::Interrupted.into());
        }
        let staged = self.scratch.path().join(format!("new-{}", self.changes.len()));
        write_replacement(&staged, bytes, &self.folder.join(path))?;
        self.changes.push(Change { path: path.to_owned(), staged: Some(staged.clone()) });
        Ok(staged)
    }

    /// Removes the file at `path` in the folder, and any folder that this leaves empty.
    pub fn remove(&mut self, path: &Path) {
        self.changes.push(Change { path: path.to_owned(), staged: None });
    }

    /// Makes the changes, in the order in which they were given.
    pub fn commit(self) -> Result<(), Problem> {
        let mut log = UndoLog::new(self.scratch.path());
        if let Err((path, error)) = self.apply(&mut log) {
            if log.roll_back() {
                return Err(unchanged(&path)(error));
            }
            let why = format!("it can't be written: {}; mend that, and run the command again", error.kind());
            return Err(Problem::in_file(path, why));
        }
        for removed in self.changes.iter().filter(|change| change.staged.is_none()) {
            for above in removed.path.ancestors().skip(1).filter(|above| *above != Path::new("")) {
                // Only one that is empty goes.
                _ = std::fs::remove_dir(self.folder.join(above));
            }
        }
        Ok(())
    }

    fn apply(&self, log: &mut UndoLog<'_>) -> Result<(), (PathBuf, io::Error)> {
        // A new folder is put together aside, and appears in one step.
        let is_new = !self.folder.exists();
        let root = if is_new { self.scratch.path().join("whole") } else { self.folder.clone() };
        for Change { path, staged } in &self.changes {
            let done = match staged {
                Some(staged) => log.put(staged, &root.join(path)),
                None => log.remove(&root.join(path)),
            };
            done.map_err(|error| (self.shown.join(path), error))?;
        }
        if is_new {
            log.put(&root, &self.folder).map_err(|error| (self.shown.clone(), error))?;
        }
        Ok(())
    }
}

/// The whole path, with no link and no `..` in it, whether or not its end exists.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path))?.components() {
        match part {
            Component::ParentDir => drop(whole.pop()),
            Component::Normal(_) if whole.join(part).symlink_metadata().is_ok() => {
                whole = real_path(&whole.join(part))?;
            }
            _ => whole.push(part),
        }
    }
    Ok(whole)
}

fn unchanged(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::in_file(path, format!("it can't be written: {}; nothing was changed", error.kind()))
}

#[cfg(unix)]
fn make_executable(file: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    const READERS: u32 = 0o444;
    const READ_TO_EXECUTE: u32 = 2;
    let mode = file.metadata()?.permissions().mode();
    let wanted = mode | (mode & READERS) >> READ_TO_EXECUTE;
    match std::fs::set_permissions(file, PermissionsExt::from_mode(wanted)) {
        // A file system without permissions, such as a memory stick's.
        Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::Unsupported) => Ok(()),
        done => done,
    }
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
