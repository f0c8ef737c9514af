//! Folders for work in progress, which don't outlive their process for long even if it is killed.
//!
//! A process holds a lock on each of its own. The system lets go of that however the process ends, so whoever next
//! makes one in the same place can tell which are abandoned, and removes them.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

const PREFIX: &str = ".embercast-scratch-";
const LOCK: &str = ".lock";

/// A hidden folder that is removed when this is dropped.
#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
    /// None only while the folder is being removed.
    lock: Option<File>,
}

impl Scratch {
    /// A new one inside `parent`, which is first cleared of abandoned ones.
    pub fn inside(parent: &Path) -> io::Result<Self> {
        let parent = std::path::absolute(Path::new(".").join(parent))?;
        remove_abandoned(&parent);
        loop {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let path = builder.prefix(PREFIX).tempdir_in(&parent)?.keep();
            // Until it is locked, another process may take it for abandoned. Then a new one is made.
            let lock = match open_lock(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                lock => lock?,
            };
            // On a file system without locks, nobody else can take the lock either.
            _ = lock.lock();
            if path.join(LOCK).exists() {
                return Ok(Self { path, lock: Some(lock) });
            }
        }
    }

    /// A new one in the system's temporary folder.
    pub fn temporary() -> io::Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Moves it out of the folder that it is in, to beside that. It stays if files can't be renamed between the two.
    pub fn move_up(&mut self) {
        let Some(above) = self.path.ancestors().nth(2) else { return };
        remove_abandoned(above);
        let moved = above.join(self.path.file_name().unwrap_or_default());
        if fs::rename(&self.path, &moved).is_ok() {
            self.path = moved;
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Some(lock) = self.lock.take() {
            remove(&self.path, lock);
        }
    }
}

fn remove(folder: &Path, lock: File) {
    if fs::remove_dir_all(folder).is_err() {
        // Some of Windows' file systems keep a folder while its lock is open.
        drop(lock);
        _ = fs::remove_dir_all(folder);
    }
}

fn open_lock(folder: &Path) -> io::Result<File> {
    let path = folder.join(LOCK);
    match File::create_new(&path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.symlink_metadata()?.is_file() => {
            File::options().write(true).open(path)
        }
        made => made,
    }
}

fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_scratch = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes());
        if is_scratch
            && entry.file_type().is_ok_and(|found| found.is_dir())
            && let Ok(lock) = open_lock(&entry.path())
            && lock.try_lock().is_ok()
        {
            remove(&set_aside(entry.path()), lock);
        }
    }
}

/// Renames a folder that seems abandoned, where the system allows that. Its maker may only be about to lock it, and
/// must not find it half removed and take it back.
fn set_aside(folder: PathBuf) -> PathBuf {
    let aside = folder.with_extension("gone");
    if fs::rename(&folder, &aside).is_ok() { aside } else { folder }
}
