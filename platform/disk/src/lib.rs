//! Files, folders and shared libraries. It knows nothing of what is in them.

mod library;
pub mod places;
mod read;
mod rename;
mod scratch;
mod watch;
mod write;

pub use library::{Library, LibraryError};
pub use read::{Entry, entry, exists, is_file, is_folder, is_link, names_in, read, read_start, real_path};
pub use rename::rename;
pub use scratch::Scratch;
pub use watch::{Change, Watcher};
pub use write::{FolderLock, make_folder, replace, write_replacement};
