//! Moves files into place, and takes the moves back unless all of them are made.

use std::path::{Path, PathBuf};
use std::{fs, io};

use embercast_disk::{real_path, rename};

enum Undo {
    RemoveFolder(PathBuf),
    RemoveFile(PathBuf),
    Restore { backup: PathBuf, to: PathBuf },
}

pub(crate) struct UndoLog<'a> {
    /// Where the files that are replaced or removed are kept meanwhile.
    backups: &'a Path,
    steps: Vec<Undo>,
}

impl<'a> UndoLog<'a> {
    pub(crate) fn new(backups: &'a Path) -> Self {
        Self { backups, steps: Vec::new() }
    }

    fn next_backup(&self) -> PathBuf {
        self.backups.join(format!("old-{}", self.steps.len()))
    }

    /// Renames `from` to `to`. A file that is there is replaced in one step, so that it is never missing.
    pub(crate) fn put(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = to.ancestors().skip(1).take_while(|above| !above.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.steps.push(Undo::RemoveFolder(folder.to_owned()));
        }
        // Writing through a link keeps the link.
        let Ok(to) = real_path(to) else {
            rename(from, to)?;
            self.steps.push(Undo::RemoveFile(to.to_owned()));
            return Ok(());
        };
        let backup = self.next_backup();
        // Not every file system has hard links. On Windows the file may be written over, and a link with it.
        if cfg!(windows) || fs::hard_link(&to, &backup).is_err() {
            fs::copy(&to, &backup)?;
        }
        rename(from, &to)?;
        self.steps.push(Undo::Restore { backup, to });
        Ok(())
    }

    pub(crate) fn remove(&mut self, file: &Path) -> io::Result<()> {
        let backup = self.next_backup();
        rename(file, &backup)?;
        self.steps.push(Undo::Restore { backup, to: file.to_owned() });
        Ok(())
    }

    /// Takes back every move, and gives whether that worked.
    pub(crate) fn roll_back(self) -> bool {
        let mut is_whole = true;
        for step in self.steps.into_iter().rev() {
            let undone = match step {
                Undo::RemoveFolder(folder) => fs::remove_dir(folder),
                Undo::RemoveFile(file) => fs::remove_file(file),
                Undo::Restore { backup, to } => rename(&backup, &to),
            };
            is_whole &= undone.is_ok();
        }
        is_whole
    }
}
