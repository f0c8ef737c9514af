//! Opens libraries, and never closes a native one.
//!
//! Asked for a path that it has opened before, the system gives the old code back, and a library that has used a
//! thread-local can't be closed. So what is opened is a copy with a name of its own, one for each version of the
//! file. That also leaves the file free to be written over while the game runs.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use embercast_disk::{self as disk, Library, LibraryError};
use embercast_sim::ModEntry;
use gameplay_api::abi::EcMod;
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
    let path = disk::real_path(path).map_err(Cause::Unreadable)?;
    if !disk::is_file(&path) {
        return Err(Cause::NotAFile);
    }
    let bytes = disk::read(&path).map_err(Cause::Unreadable)?;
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
        // SAFETY: whoever named the library has chosen to trust it.
        let in_place = || unsafe { Library::open(&path) }.map(|library| (library, true)).map_err(cause_of);
        let (library, in_place) = if opening == Opening::InPlace && path_is_free {
            in_place()?
        } else {
            // Some machines run no code from their temporary folder, and a library may need others beside it.
            let prefix = format!("{}-{}-", path.file_stem().unwrap_or_default().display(), all.len());
            // SAFETY: as above.
            let copied = unsafe { Library::open_copy(&bytes, &path, &prefix) }
                .map(|library| (library, false))
                .map_err(cause_of);
            copied.or_else(|reason| if path_is_free { in_place() } else { Err(reason) })?
        };
        all.push(Opened { path, hash, in_place, library });
    }
    let entry = all[known.unwrap_or(all.len() - 1)].library.address_of("ec_mod_entry");
    entry.map(<*const _>::cast).ok_or(Cause::NoEntry)
}

/// The manifest of the WebAssembly that is now at `path`. Its code is freed with the last game that has it.
pub(crate) fn sandboxed(path: &Path) -> Result<ModEntry, Cause> {
    disk::real_path(path).map_err(Cause::Unreadable)?;
    if !disk::is_file(path) {
        return Err(Cause::NotAFile);
    }
    let bytes = disk::read_start(path, embercast_sandbox::FILE_LIMIT + 1).map_err(Cause::Unreadable)?;
    Ok(embercast_sandbox::open(&bytes)?)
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

fn cause_of(error: LibraryError) -> Cause {
    match error {
        LibraryError::NoCopy(error) => Cause::NoCopy(error),
        LibraryError::Refused(why) => Cause::Unloadable(why),
    }
}
