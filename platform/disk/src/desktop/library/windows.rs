//! Shared libraries on Windows.

use std::io::{self, Write};
use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use libloading::os::windows::{LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, Library};
use tempfile::TempPath;
use windows_sys::Win32::Foundation::ERROR_MOD_NOT_FOUND;
use windows_sys::Win32::System::LibraryLoader::{AddDllDirectory, RemoveDllDirectory};

use crate::Scratch;

/// A library can't be deleted while it is open, so the copies go in a folder that the next process clears away.
static COPIES: Mutex<Option<Scratch>> = Mutex::new(None);

pub(super) fn write_copy(bytes: &[u8], prefix: &str) -> io::Result<TempPath> {
    let mut copies = COPIES.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = match &mut *copies {
        Some(folder) => folder,
        none => none.insert(Scratch::temporary()?),
    };
    let mut copy = tempfile::Builder::new().prefix(prefix).suffix(".dll").tempfile_in(folder.path())?;
    copy.write_all(bytes).map(|()| copy.into_temp_path())
}

/// The DLLs that it needs are looked for beside the program, beside `original`, and among Windows' own.
///
/// # Safety
///
/// The library, and those beside `original`, must be trusted.
pub(super) unsafe fn open(path: &Path, original: &Path) -> Result<libloading::Library, libloading::Error> {
    let folder: Vec<u16> =
        original.parent().unwrap_or(original).as_os_str().encode_wide().chain([0]).collect();
    // SAFETY: the name ends in a zero, the cookie is the one that was given, and the caller trusts the code.
    unsafe {
        let cookie = AddDllDirectory(folder.as_ptr());
        let opened = Library::load_with_flags(path, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
        if !cookie.is_null() {
            RemoveDllDirectory(cookie);
        }
        opened.map(Into::into)
    }
}

/// Windows says that "the module" is not found when it is another that the library needs.
pub(super) fn explain(refusal: &str, _: &Path) -> String {
    if refusal == io::Error::from_raw_os_error(ERROR_MOD_NOT_FOUND.cast_signed()).to_string() {
        "it needs a DLL that is neither beside it nor part of Windows; put that beside it".into()
    } else {
        refusal.into()
    }
}
