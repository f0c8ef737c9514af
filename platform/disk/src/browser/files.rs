//! Reads and writes through the page's script. A folder is there while it has a file in it.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use wasm_bindgen::prelude::*;

use crate::Entry;

#[wasm_bindgen]
extern "C" {
    /// The class `Files` of `web/page/files.js`. A path has `/` between its parts, and none at either end.
    pub type PageFiles;
    #[wasm_bindgen(method, js_name = isFile)]
    fn is_file(this: &PageFiles, path: &str) -> bool;
    #[wasm_bindgen(method, js_name = hasArrived)]
    fn has_arrived(this: &PageFiles, path: &str) -> bool;
    #[wasm_bindgen(method, js_name = namesIn)]
    fn names_in(this: &PageFiles, path: &str) -> Option<Vec<String>>;
    #[wasm_bindgen(method)]
    fn read(this: &PageFiles, path: &str, most: usize) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn write(this: &PageFiles, path: &str, bytes: &[u8]);
}

thread_local! {
    static FILES: OnceCell<PageFiles> = const { OnceCell::new() };
}

/// Gives the program its files. Call it once, before any is asked for.
pub fn mount(files: PageFiles) {
    FILES.with(|mounted| _ = mounted.set(files));
}

fn ask<T>(path: &Path, question: impl FnOnce(&PageFiles, &str) -> T) -> T {
    FILES.with(|files| question(files.get().expect("the files are mounted"), &plain(path).to_string_lossy()))
}

/// A path with no `.` or `..` in it.
fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    plain
}

/// What is at `path`, or why nothing can be found there.
pub fn entry(path: &Path) -> io::Result<Entry> {
    if is_file(path) { Ok(Entry::File) } else { names_in(path).map(|_| Entry::Folder) }
}

/// Whether anything is at `path`.
pub fn exists(path: &Path) -> bool {
    entry(path).is_ok()
}

/// Whether a file can be read with no wait for the network.
pub fn has_arrived(path: &Path) -> bool {
    ask(path, PageFiles::has_arrived)
}

/// Whether a file is at `path`.
pub fn is_file(path: &Path) -> bool {
    ask(path, PageFiles::is_file)
}

/// Whether a folder is at `path`.
pub fn is_folder(path: &Path) -> bool {
    names_in(path).is_ok()
}

/// Whether the last part of `path` is a symbolic link.
pub fn is_link(_path: &Path) -> bool {
    false
}

/// The one spelling of the path of something that exists.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    entry(path).map(|_| plain(path))
}

/// The names in a folder, in no order.
pub fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    let names = ask(folder, PageFiles::names_in).ok_or(ErrorKind::NotFound)?;
    Ok(names.into_iter().map(OsString::from).collect())
}

/// A whole file. The page stands still until it has arrived.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_start(path, usize::MAX)
}

/// A file's first `most` bytes, or all of a shorter one.
pub fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    if !is_file(path) {
        return Err(ErrorKind::NotFound.into());
    }
    ask(path, |files, path| files.read(path, most))
        .ok_or_else(|| io::Error::other("the server did not send it"))
}

/// A file may be written in any folder, so none has to be made.
pub fn make_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

/// Puts `bytes` in the file's place. The page stores them later, and itself tells the player if it can't.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    ask(path, |files, path| files.write(path, bytes));
    Ok(())
}
