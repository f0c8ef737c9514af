//! The files and libraries of Linux, Windows and macOS.

mod library;
pub mod places;
mod read;
mod rename;
mod scratch;
mod watch;
mod write;

pub use library::Library;
pub use read::{
    entry, exists, has_arrived, is_file, is_folder, is_link, names_in, read, read_start, real_path,
};
pub use rename::rename;
pub use scratch::Scratch;
pub use watch::Watcher;
pub use write::{FolderLock, make_folder, replace, write_replacement};
