//! A file that is copied into a project. Unlike a text, it is on disk at once.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_files::{make_folder_for, write_file};

use crate::error::EditError;

#[derive(Clone, Debug)]
pub(crate) struct Imported {
    /// In the project.
    pub(crate) path: PathBuf,
    pub(crate) bytes: Arc<[u8]>,
}

impl Imported {
    /// It takes the place of no other file.
    pub(super) fn put(&self, root: &Path) -> Result<(), EditError> {
        let file = root.join(&self.path);
        if file.symlink_metadata().is_ok() {
            return Err(EditError::FileExists(self.path.clone()));
        }
        make_folder_for(&file)?;
        Ok(write_file(&file, &self.bytes, b"")?)
    }

    /// One that has been changed since is left.
    pub(super) fn take_away(&self, root: &Path) {
        let file = root.join(&self.path);
        if fs::read(&file).is_ok_and(|bytes| *bytes == *self.bytes) {
            _ = fs::remove_file(file);
        }
    }
}
