//! Files, folders and shared libraries. It knows nothing of what is in them.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

use std::io;
use std::path::PathBuf;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// An ordinary file.
    File,
    /// A folder.
    Folder,
    /// A pipe, a device or the like, which reading might wait on for ever.
    Special,
}

/// What happened in a watched folder.
#[derive(Debug)]
pub enum Change {
    /// These were written, made, renamed or removed.
    Paths(Vec<PathBuf>),
    /// The system lost count, so anything may have changed.
    Unknown,
}

/// Why a library is not open.
#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    /// The copy to open could not be written.
    #[error(transparent)]
    NoCopy(io::Error),
    /// The system refused it, in these words.
    #[error("{0}")]
    Refused(String),
}
