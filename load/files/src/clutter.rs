//! The files that systems, editors and version control leave among a person's own.

use std::io::{self, ErrorKind};
use std::path::Path;

/// In lower case. macOS names a folder's icon with a carriage return.
const NAMES: [&str; 5] = ["thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "icon\r"];
const ENDINGS: [&str; 5] = ["~", ".bak", ".orig", ".rej", ".swp"];

/// Whether a file or folder of this name is hidden, a backup, or a system's note to itself. No game reads one.
pub fn is_clutter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    name.starts_with('.')
        || is_autosave
        || NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a folder is absent, or holds nothing but clutter, such as `.git`.
pub fn is_vacant(folder: &Path) -> io::Result<bool> {
    match embercast_disk::names_in(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
        names => Ok(names?.iter().all(|name| is_clutter(&name.to_string_lossy()))),
    }
}
