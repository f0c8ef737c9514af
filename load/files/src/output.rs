//! Writes a file so that a failure leaves the old one whole.

use std::io;
use std::path::Path;

use embercast_disk::{self as disk, Entry};
use embercast_world::Problem;

/// Writes `bytes` beside `path`, flushes them, and then puts them in the file's place.
///
/// Every file of this kind starts with `signature`. A file that doesn't is someone's other work, and is refused.
pub fn write_file(path: &Path, bytes: &[u8], signature: &[u8]) -> Result<(), Problem> {
    let failed = |error: io::Error| Problem::in_file(path, format!("it can't be written: {}", error.kind()));
    if !may_replace(path, signature).map_err(failed)? {
        return Err(Problem::in_file(
            path,
            "a file of another kind has this name; choose another, or remove it",
        ));
    }
    disk::replace(path, bytes).map_err(failed)
}

/// Writes a file as [`write_file`] does, in a folder that is made if it isn't there.
pub fn write_file_and_folder(path: &Path, bytes: &[u8], signature: &[u8]) -> Result<(), Problem> {
    let failed = |error: io::Error| Problem::in_file(path, format!("it can't be written: {}", error.kind()));
    disk::make_folder(path.parent().unwrap_or(Path::new(""))).map_err(failed)?;
    write_file(path, bytes, signature)
}

fn may_replace(path: &Path, signature: &[u8]) -> io::Result<bool> {
    match disk::entry(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(true),
        Err(error) => Err(error),
        Ok(Entry::Folder | Entry::Special) => Ok(false),
        Ok(Entry::File) => {
            let start = disk::read_start(path, signature.len())?;
            Ok(start.is_empty() || start == signature)
        }
    }
}
