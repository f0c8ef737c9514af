//! A tree of a game's files, on disk or inside the program. Names match in any letter case, and no path leads out.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::Dir;

use crate::source::read_bytes;
use crate::{Problem, Source};

/// Where a project's or the stock files are.
#[derive(Clone, Debug)]
pub enum Folder {
    /// A folder on disk.
    Disk(PathBuf),
    /// A folder inside the program.
    BuiltIn(&'static Dir<'static>),
}

impl Folder {
    /// What messages call the file at `path` in this folder.
    pub fn shown(&self, path: &Path) -> PathBuf {
        match self {
            Self::Disk(root) => root.join(path),
            Self::BuiltIn(root) => Path::new("built-in").join(root.path()).join(path),
        }
    }

    /// The names in the folder at `path`, sorted, without hidden ones. A folder that isn't there is empty.
    fn names(&self, path: &Path) -> Vec<String> {
        let text = |name: &std::ffi::OsStr| name.to_str().map(str::to_owned);
        let mut names: Vec<String> = match self {
            Self::Disk(root) => {
                let entries = std::fs::read_dir(Path::new(".").join(root).join(path)).into_iter().flatten();
                entries.filter_map(|entry| text(&entry.ok()?.file_name())).collect()
            }
            Self::BuiltIn(root) => {
                let inner = if path.as_os_str().is_empty() {
                    Some(*root)
                } else {
                    root.get_dir(root.path().join(path))
                };
                let entries = inner.into_iter().flat_map(Dir::entries);
                entries.filter_map(|entry| text(entry.path().file_name()?)).collect()
            }
        };
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        names
    }

    /// The true spelling of `path`, which has `/` or `\` between its parts. An exact match wins.
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).try_fold(
            PathBuf::new(),
            |found, part| {
                let (names, lower) = (self.names(&found), part.to_lowercase());
                let exact = names.iter().find(|name| *name == part);
                Some(found.join(exact.or_else(|| names.iter().find(|name| name.to_lowercase() == lower))?))
            },
        )
    }

    /// The paths of everything in the folder called `path`.
    pub fn list(&self, path: &str) -> Vec<PathBuf> {
        let Some(inner) = self.find(path) else { return Vec::new() };
        self.names(&inner).iter().map(|name| inner.join(name)).collect()
    }

    /// Those of [`list`](Self::list) that end in one of `extensions`, in any letter case.
    pub fn list_files(&self, path: &str, extensions: &[&str]) -> Vec<PathBuf> {
        let mut files = self.list(path);
        files.retain(|file| {
            file.extension()
                .is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
        });
        files
    }

    /// The bytes of the file at `path`, if there are at most `limit`.
    pub fn read(&self, path: &Path, limit: usize) -> Result<Cow<'static, [u8]>, Problem> {
        let shown = self.shown(path);
        match self {
            Self::Disk(root) => {
                let real = |path: &Path| Path::new(".").join(path).canonicalize();
                if real(root).is_ok_and(|root| real(&shown).is_ok_and(|file| !file.starts_with(root))) {
                    return Err(Problem::in_file(
                        shown,
                        "this link leads out of the project; copy the file in",
                    ));
                }
                if shown.metadata().is_ok_and(|found| !found.is_file()) {
                    return Err(Problem::in_file(shown, "this is not an ordinary file"));
                }
                read_bytes(&shown, limit).map(Cow::Owned)
            }
            Self::BuiltIn(root) => match root.get_file(root.path().join(path)) {
                Some(file) => Ok(Cow::Borrowed(file.contents())),
                None => Err(Problem::in_file(shown, "there is no such file")),
            },
        }
    }

    /// The text file at `path`.
    pub fn read_text(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        Source::decode(&self.shown(path), &self.read(path, limit)?)
    }
}

/// A file's name without its extension, in lower case: what other files call it.
pub(crate) fn name_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
