//! Tells whether a mod's libraries were built from its source as it now is.
//!
//! Times would not do: a checkout or a copy changes them all. So each build leaves a hash beside its library.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use embercast_files::{is_clutter, write_file};
use embercast_packs::{C_ENDINGS, CPP_ENDINGS, LIBRARIES, ModFolder, TARGET, cannot_be};
use embercast_world::Problem;
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// Holds the library's hash, a space, and that of its source.
const STAMP: &str = "source.hash";
/// Of files that are source wherever they lie, besides C's and C++'s own.
const OTHER_ENDINGS: [&str; 6] = ["rs", "h", "hh", "hpp", "hxx", "inc"];
/// Files that were checked out together may differ by this much in time.
const SAME_TIME: Duration = Duration::from_secs(2);

/// Refuses a library of this mod's that is older than the source beside it.
pub fn check_fresh(folder: &ModFolder, library: &Path) -> Result<(), Problem> {
    if folder.language().is_none() {
        return Ok(());
    }
    let bytes = std::fs::read(library).map_err(cannot_be("read", library))?;
    let stamp = std::fs::read_to_string(library.with_file_name(STAMP)).unwrap_or_default();
    let is_fresh = match stamp.trim().strip_prefix(&library_hash(&bytes)) {
        Some(source) => source.trim() == source_hash(folder)?,
        // Another tool built it, so only the times can tell.
        None => {
            let newest = sources(folder).iter().filter_map(|file| modified(file)).max();
            newest <= modified(library).map(|built| built + SAME_TIME)
        }
    };
    if is_fresh {
        return Ok(());
    }
    let target = library.parent().and_then(Path::file_name).unwrap_or_default();
    let flag = if target == TARGET { String::new() } else { format!(" --target {}", target.display()) };
    let why = format!("the source has changed since this was built; run `embercast mod build{flag}` again");
    Err(Problem::in_file(library, why))
}

pub(crate) fn source_hash(folder: &ModFolder) -> Result<String, Problem> {
    let mut hash = Xxh3::new();
    for file in sources(folder) {
        let mut bytes = std::fs::read(&file).map_err(cannot_be("read", &file))?;
        // Git changes line ends, and no compiler minds.
        bytes.retain(|byte| *byte != b'\r');
        for part in file.strip_prefix(&folder.root).unwrap_or(&file) {
            hash.update(part.as_encoded_bytes());
        }
        hash.update(&xxh3_128(&bytes).to_le_bytes());
    }
    Ok(format!("{:032x}", hash.digest128()))
}

/// All in `src`, and the code and Cargo manifests anywhere else but among what is built.
fn sources(folder: &ModFolder) -> Vec<PathBuf> {
    let is_written = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(is_clutter(&name) || name == "target" || entry.depth() == 1 && name == LIBRARIES)
    };
    let is_source = |file: &PathBuf| {
        let ending = file.extension().unwrap_or_default();
        let mut endings = C_ENDINGS.iter().chain(&CPP_ENDINGS).chain(&OTHER_ENDINGS);
        file.starts_with(folder.root.join("src"))
            || file.ends_with("Cargo.toml")
            || endings.any(|known| ending.eq_ignore_ascii_case(known))
    };
    let walk = WalkDir::new(&folder.root).follow_links(true).sort_by_file_name().into_iter();
    let files = walk.filter_entry(is_written).flatten().filter(|entry| entry.file_type().is_file());
    files.map(DirEntry::into_path).filter(is_source).collect()
}

/// Notes that `library`, which holds `bytes`, was built from source with this hash.
pub(crate) fn stamp(library: &Path, bytes: &[u8], source_hash: &str) -> Result<(), Problem> {
    let line = format!("{} {source_hash}\n", library_hash(bytes));
    write_file(&library.with_file_name(STAMP), line.as_bytes(), b"")
}

fn library_hash(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
