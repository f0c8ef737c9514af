//! Remembers which libraries the user trusts, by path and by hash.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_disk as disk;
use embercast_world::reader::read_toml;
use embercast_world::{Problem, Problems, Source};
use sha2::{Digest, Sha256};

use crate::home::table_in;
use crate::{Home, Libraries, cannot_be};

const FILE: &str = "trust.toml";
/// A table of SHA-256 hashes, by whole path.
const KEY: &str = "libraries";

/// A library as it is now, with the DLLs beside it. Moved or changed, it is another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// The library, as it was named.
    pub library: PathBuf,
    whole_path: String,
    hash: String,
}

impl Fingerprint {
    /// That of the library in this file.
    pub fn of(library: &Path) -> Result<Self, Problem> {
        Self::of_future(library, &disk::read(library).map_err(cannot_be("read", library))?)
    }

    /// That of a library once these bytes are written to it. Its folder must exist.
    pub fn of_future(library: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        let whole = disk::real_path(library.parent().unwrap_or(library))
            .map_err(cannot_be("read", library))?
            .join(library.file_name().unwrap_or_default());
        let mut hash = Sha256::new_with_prefix(bytes);
        for file in crate::companions(library) {
            hash.update(file.file_name().unwrap_or_default().as_encoded_bytes());
            hash.update(Sha256::digest(disk::read(&file).map_err(cannot_be("read", &file))?));
        }
        let hash = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Self { library: library.to_owned(), whole_path: whole.to_string_lossy().into_owned(), hash })
    }
}

impl Home {
    /// Remembers that these libraries may run.
    pub fn trust(&self, libraries: &[Fingerprint]) -> Result<(), Problems> {
        self.edit_settings(FILE, |source, document| {
            hashes(source)?;
            for library in libraries {
                table_in(document, KEY)[&library.whole_path] = toml_edit::value(&library.hash);
            }
            Ok(())
        })
    }

    /// Whether the user has built or agreed to the library in this file, as it is now.
    pub fn trusts_file(&self, library: &Path) -> Result<bool, Problems> {
        self.trusts(&Fingerprint::of(library)?)
    }

    /// Which of a mod's libraries runs: the sandboxed one, unless the native one is trusted or is all that it has.
    ///
    /// Trust that can't be read is none.
    pub fn choose(&self, Libraries { native, sandboxed }: Libraries) -> Option<PathBuf> {
        let runs = |native: &PathBuf| sandboxed.is_none() || self.trusts_file(native).unwrap_or(false);
        native.filter(runs).or(sandboxed)
    }

    pub(crate) fn trusts(&self, library: &Fingerprint) -> Result<bool, Problems> {
        Ok(hashes(&self.settings(FILE)?)?.get(&library.whole_path) == Some(&library.hash))
    }
}

fn hashes(source: &Arc<Source>) -> Result<BTreeMap<String, String>, Problems> {
    read_toml(source, |top| {
        let libraries = top.get(KEY).into_iter().flat_map(|libraries| libraries.entries());
        Some(libraries.filter_map(|entry| Some((entry.key.into(), entry.text()?.into()))).collect())
    })
}
