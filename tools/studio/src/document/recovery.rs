//! Keeps a copy of unsaved work outside the project, for after a crash.

use std::path::{Component, Path, PathBuf};

use embercast_files::{read_bytes, write_file};
use embercast_world::{Problem, limits};
use xxhash_rust::xxh3::xxh3_64;

use super::{Changes, Document};

#[derive(Debug)]
pub(crate) struct Recovery {
    file: PathBuf,
    /// The revision that the copy is of.
    kept: Option<u64>,
}

impl Recovery {
    /// That of a document, in the studio's own folder.
    pub(crate) fn of(document: &Document, folder: &Path) -> Self {
        let name = format!("{:016x}.json", xxh3_64(document.game().as_os_str().as_encoded_bytes()));
        Self { file: folder.join("recovery").join(name), kept: None }
    }

    /// What an earlier run left unsaved. A copy that can't be read is moved aside, and not written over.
    pub(crate) fn left(&self) -> Result<Option<Changes>, Problem> {
        if !self.file.exists() {
            return Ok(None);
        }
        let bytes = read_bytes(&self.file, limits::SAVE_BYTES).unwrap_or_default();
        let files = serde_json::from_slice::<Vec<(PathBuf, Option<String>)>>(&bytes).ok();
        let is_inside = |path: &Path| path.components().all(|part| matches!(part, Component::Normal(_)));
        let Some(files) = files.filter(|files| files.iter().all(|(path, _)| is_inside(path))) else {
            let aside = self.file.with_extension("damaged");
            _ = embercast_disk::rename(&self.file, &aside);
            return Err(Problem::in_file(aside, "this recovery copy can't be read"));
        };
        Ok(Some(files.into_iter().map(|(path, text)| (path, text.map(Into::into))).collect()))
    }

    /// Brings the copy up to date. With nothing unsaved there is none.
    pub(crate) fn keep(&mut self, document: &Document) -> Result<(), Problem> {
        if self.kept.replace(document.revision()) == Some(document.revision()) {
            return Ok(());
        }
        let unsaved = document.unsaved();
        if unsaved.is_empty() {
            self.discard();
            return Ok(());
        }
        let failed =
            |why: String| Problem::in_file(&self.file, format!("no recovery copy can be kept: {why}"));
        let files: Vec<_> = unsaved.iter().map(|(path, text)| (path, text.as_deref())).collect();
        let bytes = serde_json::to_vec(&files).map_err(|error| failed(error.to_string()))?;
        std::fs::create_dir_all(self.file.with_file_name("")).map_err(|error| failed(error.to_string()))?;
        write_file(&self.file, &bytes, b"[")
    }

    /// Has the next [`keep`](Self::keep) write the copy even if nothing has changed.
    pub(crate) fn renew(&mut self) {
        self.kept = None;
    }

    pub(crate) fn discard(&self) {
        _ = std::fs::remove_file(&self.file);
    }
}
