//! A tree of a game's files, on disk or inside the program. Names match in any letter case, and no path leads out.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_disk::{self as disk, Entry};
use embercast_world::{Problem, Problems, Source, folded, limits};
use include_dir::Dir;

use crate::read_bytes;

/// Where a project's or the stock files are.
#[derive(Clone, Debug)]
pub enum Folder {
    /// A folder on disk.
    Disk(PathBuf),
    /// Folders inside the program, each with the name that it has in this one. With no name, it is the whole of this.
    BuiltIn(&'static [(&'static str, Dir<'static>)]),
    /// What other programs have inside them, and a web page fetches apart so as to start sooner.
    Served(PathBuf),
}

impl Folder {
    /// What messages call the file at `path` in this folder.
    pub fn shown(&self, path: &Path) -> PathBuf {
        match self {
            Self::Disk(root) | Self::Served(root) => root.join(path),
            Self::BuiltIn(_) => Path::new("built-in").join(path),
        }
    }

    /// Whether it came with the engine.
    pub(crate) fn is_stock(&self) -> bool {
        !matches!(self, Self::Disk(_))
    }

    /// Whether the file at `path` can be read with no wait for a network.
    pub fn has_arrived(&self, path: &Path) -> bool {
        disk::has_arrived(&self.shown(path))
    }

    /// The path of every file in the folder at `path`, and in the folders inside that.
    pub fn files_under(&self, path: &Path) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for inner in self.names(path).iter().map(|name| path.join(name)) {
            let deeper = self.files_under(&inner);
            files.extend(if deeper.is_empty() { vec![inner] } else { deeper });
        }
        files
    }

    /// The names in the folder at `path`, sorted, without clutter. A folder that isn't there is empty.
    pub(crate) fn names(&self, path: &Path) -> Vec<String> {
        let text = |name: &std::ffi::OsStr| name.to_str().map(str::to_owned);
        let mut names: Vec<String> = match self {
            Self::Disk(root) | Self::Served(root) => {
                disk::names_in(&root.join(path)).iter().flatten().filter_map(|name| text(name)).collect()
            }
            Self::BuiltIn(parts) => match part_with(parts, path) {
                Some((part, rest)) => {
                    let inner = if rest.as_os_str().is_empty() { Some(part) } else { part.get_dir(rest) };
                    let entries = inner.into_iter().flat_map(Dir::entries);
                    entries.filter_map(|entry| text(entry.path().file_name()?)).collect()
                }
                None if path.as_os_str().is_empty() => {
                    parts.iter().map(|(name, _)| (*name).to_owned()).collect()
                }
                None => Vec::new(),
            },
        };
        names.retain(|name| !crate::is_clutter(name));
        names.sort();
        names
    }

    /// The true spelling of `path`, which has `/` or `\` between its parts. An exact match wins.
    pub fn find(&self, path: &str) -> Option<PathBuf> {
        path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).try_fold(
            PathBuf::new(),
            |found, part| {
                let names = self.names(&found);
                let lower = folded(part);
                let exact = names.iter().find(|name| *name == part);
                Some(found.join(exact.or_else(|| names.iter().find(|name| folded(name) == lower))?))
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

    /// A file in the folder `path` that was meant to be `name`, but has the wrong ending, such as `.toml.txt`.
    pub fn lookalike(&self, path: &str, name: &str) -> Option<PathBuf> {
        let start = format!("{}.", folded(name));
        let is_like = |file: &PathBuf| {
            file.file_name().is_some_and(|found| folded(&found.to_string_lossy()).starts_with(&start))
        };
        self.list(path).into_iter().find(is_like)
    }

    /// The scripts in `scripts` and in the folders inside it.
    pub fn script_files(&self) -> Result<Vec<PathBuf>, Problem> {
        let mut found = Vec::new();
        let mut waiting = self.list("scripts");
        while let Some(path) = waiting.pop() {
            let name = folded(&path.to_string_lossy());
            if name.ends_with(".gob.txt") {
                let message = "a script's name ends in `.gob`; take off the `.txt`, which Windows may hide";
                return Err(Problem::in_file(self.shown(&path), message));
            } else if name.ends_with(".gob") {
                found.push(path);
            } else if !disk::is_link(&self.shown(&path)) {
                waiting.extend(self.names(&path).iter().map(|name| path.join(name)));
            }
        }
        found.sort();
        Ok(found)
    }

    /// Reads the files in `screens`.
    pub fn read_screens(&self) -> Result<Vec<Arc<Source>>, Problems> {
        let is_misnamed = |path: &PathBuf| folded(&path.to_string_lossy()).ends_with(".toml.txt");
        if let Some(path) = self.list("screens").into_iter().find(is_misnamed) {
            let message = "a screen's name ends in `.toml`; take off the `.txt`, which Windows may hide";
            return Err(Problem::in_file(self.shown(&path), message).into());
        }
        self.read_scripts(&self.list_files("screens", &["toml"]))
    }

    /// Reads each of these scripts.
    pub fn read_scripts(&self, files: &[PathBuf]) -> Result<Vec<Arc<Source>>, Problems> {
        let mut problems = Problems::default();
        let read = |file: &PathBuf| problems.keep(self.read_text(file, limits::SCRIPT_BYTES));
        let scripts = files.iter().filter_map(read).collect();
        problems.or(scripts)
    }

    /// The bytes of the file at `path`, if there are at most `limit`.
    pub fn read(&self, path: &Path, limit: usize) -> Result<Cow<'static, [u8]>, Problem> {
        let shown = self.shown(path);
        match self {
            Self::Disk(root) => {
                if disk::real_path(root)
                    .is_ok_and(|root| disk::real_path(&shown).is_ok_and(|file| !file.starts_with(root)))
                {
                    return Err(Problem::in_file(
                        shown,
                        "this link leads out of the project; copy the file in",
                    ));
                }
                if disk::entry(&shown).is_ok_and(|found| found != Entry::File) {
                    return Err(Problem::in_file(shown, "this is not an ordinary file"));
                }
                read_bytes(&shown, limit).map(Cow::Owned)
            }
            Self::Served(_) => read_bytes(&shown, limit).map(Cow::Owned),
            Self::BuiltIn(parts) => match part_with(parts, path).and_then(|(part, rest)| part.get_file(rest))
            {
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

/// The built-in folder that `path` leads into, and the rest of the path.
fn part_with<'a>(
    parts: &'static [(&'static str, Dir<'static>)],
    path: &'a Path,
) -> Option<(&'static Dir<'static>, &'a Path)> {
    parts.iter().find_map(|(name, part)| Some((part, path.strip_prefix(name).ok()?)))
}
