//! Writes files so that a failure leaves the old ones whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::{Scratch, real_path, rename};

/// Makes a folder, and those above it, unless they are there.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// Writes `bytes` beside `path`, flushes them, and then puts them in the file's place.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Writing through a link keeps the link.
    let path = real_path(path).unwrap_or_else(|_| path.to_owned());
    let scratch = Scratch::inside(path.parent().unwrap_or(Path::new("")))?;
    let new = scratch.path().join("new");
    write_replacement(&new, bytes, &path)?;
    rename(&new, &path)
}

/// Makes and flushes the file `new`, which is to be renamed to `old`. It gets that file's owner and permissions.
pub fn write_replacement(new: &Path, bytes: &[u8], old: &Path) -> io::Result<()> {
    let mut file = File::create_new(new)?;
    // Not every file system keeps these, and only root may give a file away. The bytes matter more.
    if let Some(old) = old.metadata().ok().filter(|old| old.is_file()) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(&file, None, Some(old.gid()));
            _ = fchown(&file, Some(old.uid()), None);
        }
        _ = file.set_permissions(old.permissions());
    }
    file.write_all(bytes)?;
    file.sync_all()
}

/// Keeps other processes that ask for the same lock waiting, until it is dropped.
#[derive(Debug)]
pub struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// Makes `folder`, and waits for the lock that is the file `name` in it.
    pub fn take(folder: &Path, name: &str) -> io::Result<Self> {
        make_folder(folder)?;
        let file = File::create(folder.join(name))?;
        file.lock()?;
        Ok(Self { _file: file })
    }
}
