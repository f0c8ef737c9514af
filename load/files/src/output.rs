//! Writes a file so that a failure leaves the old one whole.

use std::io::{self, Read, Write};
use std::path::Path;

use embercast_world::Problem;

use crate::Scratch;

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
    // Writing through a link keeps the link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    replace(&target, bytes).map_err(failed)
}

fn may_replace(path: &Path, signature: &[u8]) -> io::Result<bool> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(true),
        Err(error) => Err(error),
        Ok(found) if !found.is_file() => Ok(false),
        Ok(_) => {
            let mut start = Vec::new();
            std::fs::File::open(path)?.take(signature.len() as u64).read_to_end(&mut start)?;
            Ok(start.is_empty() || start == signature)
        }
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let scratch = Scratch::inside(path.parent().unwrap_or(Path::new("")))?;
    let new = scratch.path().join("new");
    write_replacement(&new, bytes, path)?;
    std::fs::rename(new, path)
}

/// Makes and flushes the file `new`, which is to be renamed to `old`. It gets that file's owner and permissions.
pub fn write_replacement(new: &Path, bytes: &[u8], old: &Path) -> io::Result<()> {
    let mut file = std::fs::File::create_new(new)?;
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
