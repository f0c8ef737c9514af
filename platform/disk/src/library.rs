//! Opens shared libraries.
#![allow(unsafe_code)]

use std::env::consts::DLL_SUFFIX;
use std::ffi::c_void;
use std::io::{self, Write};
use std::path::Path;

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

/// An open library.
#[derive(Debug)]
pub struct Library(libloading::Library);

impl Library {
    /// Opens a library with every symbol bound now, so that a missing one can't end the game later.
    ///
    /// # Safety
    ///
    /// This runs the library's own start-up code, which must be trusted.
    pub unsafe fn open(path: &Path) -> Result<Self, LibraryError> {
        #[cfg(unix)]
        let opened = {
            use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
            // SAFETY: the caller trusts it.
            unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
        };
        #[cfg(not(unix))]
        // SAFETY: the caller trusts it.
        let opened = unsafe { libloading::Library::new(path) };
        opened.map(Self).map_err(|cause| {
            let detail = std::error::Error::source(&cause).map_or(cause.to_string(), ToString::to_string);
            LibraryError::Refused(detail.trim_start_matches(&format!("{}: ", path.display())).to_owned())
        })
    }

    /// Opens `bytes` as a temporary file whose name starts with `prefix`. That is deleted once it is open, on a system
    /// that allows it.
    ///
    /// # Safety
    ///
    /// As for [`open`](Self::open).
    pub unsafe fn open_copy(bytes: &[u8], prefix: &str) -> Result<Self, LibraryError> {
        let write = || {
            let mut copy = tempfile::Builder::new().prefix(prefix).suffix(DLL_SUFFIX).tempfile()?;
            copy.write_all(bytes).map(|()| copy.into_temp_path())
        };
        let copy = write().map_err(LibraryError::NoCopy)?;
        // SAFETY: the caller trusts it.
        unsafe { Self::open(&copy) }
    }

    /// Where a symbol is, for as long as the library is open.
    pub fn address_of(&self, symbol: &str) -> Option<*const c_void> {
        // SAFETY: the address is only taken here.
        unsafe { self.0.get::<*const c_void>(symbol) }.ok().map(|address| *address)
    }
}
