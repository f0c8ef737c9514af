//! The DLLs that lie beside a mod's own, which Windows loads with it. They are trusted and shipped with it.

use std::path::{Path, PathBuf};

use embercast_disk as disk;

use crate::ModFolder;

/// The other DLLs in the `lib/TARGET` that holds `library`, in order of name.
pub fn companions(library: &Path) -> Vec<PathBuf> {
    let is_dll = |file: &Path| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dll"));
    let Some(folder) = library.parent().filter(|_| is_dll(library) && ModFolder::around(library).is_some())
    else {
        return Vec::new();
    };
    let own = library.file_name().unwrap_or_default();
    let names =
        disk::names_in(folder).unwrap_or_default().into_iter().filter(|name| !name.eq_ignore_ascii_case(own));
    let mut files: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
    files.retain(|file| is_dll(file) && disk::is_file(file));
    files.sort();
    files
}
