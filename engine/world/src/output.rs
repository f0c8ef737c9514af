//! Writes a file so that a failure leaves the old one whole.

use std::io::{self, Read, Write};
use std::path::Path;

use crate::Problem;

/// Writes `bytes` to a unique sibling of `path`, flushes it, and then puts it in the file's place.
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
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    // Made like any other file, so that it gets the user's usual permissions and not a temporary file's.
    let mut sibling = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
    sibling.write_all(bytes)?;
    sibling.as_file().sync_all()?;
    sibling.persist(path)?;
    Ok(())
}
