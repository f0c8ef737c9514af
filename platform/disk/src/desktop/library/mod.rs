//! Opens shared libraries.
#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::ffi::c_void;
use std::path::Path;

use crate::LibraryError;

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
        // SAFETY: the caller trusts it.
        unsafe { Self::open_as(path, path) }
    }

    /// Opens `bytes`, which were read from `original`, as a temporary file whose name starts with `prefix`. That is
    /// deleted once it is open, or on Windows by the next process that makes one after this has ended.
    ///
    /// # Safety
    ///
    /// As for [`open`](Self::open).
    pub unsafe fn open_copy(bytes: &[u8], original: &Path, prefix: &str) -> Result<Self, LibraryError> {
        let copy = system::write_copy(bytes, prefix).map_err(LibraryError::NoCopy)?;
        // SAFETY: the caller trusts it.
        unsafe { Self::open_as(&copy, original) }
    }

    /// # Safety
    ///
    /// As for [`open`](Self::open).
    unsafe fn open_as(path: &Path, original: &Path) -> Result<Self, LibraryError> {
        // SAFETY: the caller trusts it.
        unsafe { system::open(path, original) }.map(Self).map_err(|cause| {
            let detail = std::error::Error::source(&cause).map_or(cause.to_string(), ToString::to_string);
            LibraryError::Refused(system::explain(&detail, path))
        })
    }

    /// Where a symbol is, for as long as the library is open.
    pub fn address_of(&self, symbol: &str) -> Option<*const c_void> {
        // SAFETY: the address is only taken here.
        unsafe { self.0.get::<*const c_void>(symbol) }.ok().map(|address| *address)
    }
}
