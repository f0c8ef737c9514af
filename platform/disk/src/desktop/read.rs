//! Looks at files and folders, and reads them. Links are followed, and an empty path is the current folder.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf, Prefix};

use crate::Entry;

/// What is at `path`, or why nothing can be found there.
pub fn entry(path: &Path) -> io::Result<Entry> {
    let found = path.metadata()?;
    if found.is_file() {
        Ok(Entry::File)
    } else if found.is_dir() {
        Ok(Entry::Folder)
    } else {
        Ok(Entry::Special)
    }
}

/// Whether anything is at `path`.
pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether a file can be read with no wait for a network. Here each can.
pub fn has_arrived(_path: &Path) -> bool {
    true
}

/// Whether an ordinary file is at `path`.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Whether a folder is at `path`.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Whether the last part of `path` is a symbolic link.
pub fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

/// The whole path of something that exists, with no link in it.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    Path::new(".").join(path).canonicalize().map(as_users_write_it)
}

/// Windows starts a whole path with `\\?\`, which compilers and users don't know. Rust puts it back where it is needed.
fn as_users_write_it(path: PathBuf) -> PathBuf {
    let Some(Component::Prefix(prefix)) = path.components().next() else { return path };
    let start = match prefix.kind() {
        Prefix::VerbatimDisk(letter) => format!("{}:", char::from(letter)),
        Prefix::VerbatimUNC(server, share) => format!(r"\\{}\{}", server.display(), share.display()),
        _ => return path,
    };
    let mut plain = PathBuf::from(start);
    plain.extend(path.components().skip(1));
    plain
}

/// The names in a folder, in no order.
pub fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(Path::new(".").join(folder))?.map(|entry| Ok(entry?.file_name())).collect()
}

/// A whole file.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
}

/// A file's first `most` bytes, or all of a shorter one.
pub fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
