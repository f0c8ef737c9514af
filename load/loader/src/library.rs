//! Opens libraries, and never closes one.
//!
//! Asked for a path that it has opened before, the system gives the old code back, and a library that has used a
//! thread-local can't be closed. So what is opened is a copy with a name of its own, one for each version of the
//! file. That also leaves the file free to be written over while the game runs.

use std::env::consts::DLL_SUFFIX;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use gameplay_api::abi::EcMod;
use libloading::Library;
use xxhash_rust::xxh3::xxh3_128;

use crate::error::Cause;
use crate::platform::Platform;

/// How the first version of a file is opened. Later ones are always copied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opening {
    InPlace,
    Copied,
}

struct Opened {
    path: PathBuf,
    hash: u128,
    in_place: bool,
    library: Library,
}

static OPENED: Mutex<Vec<Opened>> = Mutex::new(Vec::new());

/// The address of `ec_mod_entry` in the library that is now at `path`, or why there is none.
pub(crate) fn entry(path: &Path, opening: Opening) -> Result<*const EcMod, Cause> {
    // A bare file name would be searched for among the system's libraries.
    let path = path.canonicalize().map_err(Cause::Unreadable)?;
    if !path.is_file() {
        return Err(Cause::NotAFile);
    }
    let bytes = std::fs::read(&path).map_err(Cause::Unreadable)?;
    let here = Platform::here();
    if let Some(other) = Platform::of_library(&bytes).filter(|other| other.excludes(here)) {
        return Err(Cause::OtherPlatform(other));
    }
    if is_cut_short(&bytes) {
        return Err(Cause::CutShort);
    }

    let hash = xxh3_128(&bytes);
    let mut all = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    let known = all.iter().position(|opened| opened.path == path && opened.hash == hash);
    if known.is_none() {
        let path_is_free = !all.iter().any(|opened| opened.path == path && opened.in_place);
        let in_place = || open(&path).map(|library| (library, true));
        let (library, in_place) = if opening == Opening::InPlace && path_is_free {
            in_place()?
        } else {
            // Some machines run no code from their temporary folder, and a library may need others beside it.
            let copied = open_copy(&path, &bytes, all.len()).map(|library| (library, false));
            copied.or_else(|reason| if path_is_free { in_place() } else { Err(reason) })?
        };
        all.push(Opened { path, hash, in_place, library });
    }
    // SAFETY: the symbol's address is only taken here.
    let entry = unsafe { all[known.unwrap_or(all.len() - 1)].library.get::<*const EcMod>(b"ec_mod_entry") };
    entry.map(|entry| *entry).map_err(|_| Cause::NoEntry)
}

/// Whether a 64-bit ELF file lacks its section table, which comes last. The system would map it, and then crash.
fn is_cut_short(file: &[u8]) -> bool {
    // Offsets in the file's header: `e_shoff`, `e_shentsize` and `e_shnum`.
    const SECTION_TABLE_AT: usize = 0x28;
    const SECTION_SIZE_AT: usize = 0x3a;
    const SECTION_COUNT_AT: usize = 0x3c;
    let number = |at: usize, size: usize| {
        Some(file.get(at..at + size)?.iter().rev().fold(0, |sum, byte| sum << 8 | u64::from(*byte)))
    };
    let end = || {
        let sections = number(SECTION_SIZE_AT, 2)? * number(SECTION_COUNT_AT, 2)?;
        number(SECTION_TABLE_AT, 8)?.checked_add(sections)
    };
    file.starts_with(b"\x7fELF\x02\x01") && end().is_none_or(|end| end > file.len() as u64)
}

/// The copy is deleted once it is open, on a system that allows that.
fn open_copy(path: &Path, bytes: &[u8], serial: usize) -> Result<Library, Cause> {
    let prefix = format!("{}-{serial}-", path.file_stem().unwrap_or_default().display());
    let write = || {
        let mut copy = tempfile::Builder::new().prefix(&prefix).suffix(DLL_SUFFIX).tempfile()?;
        copy.write_all(bytes).map(|()| copy.into_temp_path())
    };
    let copy = write().map_err(Cause::NoCopy)?;
    open(&copy)
}

/// Opens a library with every symbol bound now, so that a missing one can't end the game later.
fn open(path: &Path) -> Result<Library, Cause> {
    #[cfg(unix)]
    let opened = {
        use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
        // SAFETY: this runs the library's own start-up code, which whoever named the library has chosen to trust.
        unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
    };
    #[cfg(not(unix))]
    // SAFETY: as above.
    let opened = unsafe { Library::new(path) };
    opened.map_err(|cause| {
        let detail = std::error::Error::source(&cause).map_or(cause.to_string(), ToString::to_string);
        let detail = detail.trim_start_matches(&format!("{}: ", path.display()));
        Cause::Unloadable(detail.to_owned())
    })
}
