//! Writes a file so that a failure leaves the old one whole.

use std::io;
use std::path::Path;

use embercast_disk::{self as disk, Entry};
use embercast_world::Problem;

/// Writes `bytes` beside `path`, flushes them, and then puts them in the file's place.
///
/// Every file of this kind starts with `signature`. A file that doesn't is someone's other work, and is refused.
pub fn write_file(path: &Path, bytes: &[u8], signature: &[u8]) -> Result<(), Problem> {
    if !may_replace(path, signature).map_err(unwritable(path))? {
        return Err(Problem::in_file(
            path,
            "a file of another kind has this name; choose another, or remove it",
        ));
    }
    disk::replace(path, bytes).map_err(unwritable(path))
}

/// Makes the folder that a file is to be written in, unless it is there.
pub fn make_folder_for(file: &Path) -> Result<(), Problem> {
    disk::make_folder(file.parent().unwrap_or(Path::new(""))).map_err(unwritable(file))
}

fn unwritable(file: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| match error.kind() {
        io::ErrorKind::ResourceBusy => {
            Problem::in_file(file, "it can't be written: another program has it open")
        }
        kind => Problem::in_file(file, format!("it can't be written: {kind}")),
    }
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
