//! Reads whole files, up to a limit.

use std::path::Path;
use std::sync::Arc;

use embercast_world::{Problem, Source};

/// Reads a whole file, but never more than one byte past `limit`.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    let bytes = embercast_disk::read_start(path, limit + 1)
        .map_err(|error| Problem::in_file(path, format!("it can't be read: {error}")))?;
    if bytes.len() > limit {
        return Err(Problem::in_file(path, format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Reads and decodes a text file of at most `limit` bytes.
pub fn read_source(path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
    Source::decode(path, &read_bytes(path, limit)?)
}
