//! Shared libraries on Linux and macOS.

use std::env::consts::DLL_SUFFIX;
use std::io::{self, Write};
use std::path::Path;

use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
use tempfile::TempPath;

pub(super) fn write_copy(bytes: &[u8], prefix: &str) -> io::Result<TempPath> {
    let mut copy = tempfile::Builder::new().prefix(prefix).suffix(DLL_SUFFIX).tempfile()?;
    copy.write_all(bytes).map(|()| copy.into_temp_path())
}

/// A library here says itself where those that it needs are.
///
/// # Safety
///
/// The library must be trusted.
pub(super) unsafe fn open(path: &Path, _original: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller trusts it.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}

pub(super) fn explain(refusal: &str, path: &Path) -> String {
    refusal.trim_start_matches(&format!("{}: ", path.display())).to_owned()
}
