//! The files of a web page, which its script fetches and keeps. A page has no links, no libraries and no other process.

mod files;
pub mod places;

use std::collections::BTreeSet;
use std::ffi::c_void;
use std::io;
use std::path::{Path, PathBuf};

pub use files::{
    PageFiles, entry, exists, has_arrived, is_file, is_folder, is_link, make_folder, mount, names_in, read,
    read_start, real_path, replace,
};

use crate::{Change, LibraryError};

/// Watches folders. Nothing but the game changes a page's.
#[derive(Debug, Default)]
pub struct Watcher(());

impl Watcher {
    /// Watches these from now on.
    pub fn watch(&mut self, _folders: &BTreeSet<PathBuf>) {}

    /// What has happened since the last call.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        std::iter::empty()
    }
}

/// Keeps other processes out of a folder.
#[derive(Debug)]
pub struct FolderLock(());

impl FolderLock {
    /// A page always has it.
    pub fn take(_folder: &Path, _name: &str) -> io::Result<Self> {
        Ok(Self(()))
    }
}

/// An open library, of which there can be none.
#[derive(Debug)]
pub enum Library {}

#[allow(unsafe_code, clippy::missing_safety_doc, reason = "these are as the desktop's, and only refuse")]
impl Library {
    /// Refuses a library.
    pub unsafe fn open(_path: &Path) -> Result<Self, LibraryError> {
        Err(LibraryError::Refused("a browser runs no native code".into()))
    }

    /// Refuses a copy of one.
    pub unsafe fn open_copy(_bytes: &[u8], original: &Path, _prefix: &str) -> Result<Self, LibraryError> {
        // SAFETY: it runs nothing.
        unsafe { Self::open(original) }
    }

    /// Where a symbol is.
    pub fn address_of(&self, _symbol: &str) -> Option<*const c_void> {
        match *self {}
    }
}
