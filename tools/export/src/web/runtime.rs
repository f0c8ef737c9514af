//! The engine for browsers, with its page and that page's scripts.

use std::collections::BTreeMap;
use std::path::Path;

use embercast_world::Problem;

use super::PAGE;
use crate::release::{Release, VERSION, check_version};

/// Its folder, beside the program.
const FOLDER: &str = "web";
/// The engine itself.
pub(super) const CODE: &str = "embercast_bg.wasm";
const ADVICE: &str = "Each release of Embercast has it, as the folder `web` beside the program: \
                      name a release's archive with `--runtime`. In a checkout, `cargo xtask web` builds it";

/// What runs a game that is exported for the web.
#[derive(Debug)]
pub struct WebRuntime {
    /// With blanks for the game's own words.
    pub(super) page: String,
    /// All the rest, by name.
    pub(super) files: BTreeMap<String, Vec<u8>>,
}

impl WebRuntime {
    /// The one beside the executable at `program`.
    pub fn installed(program: &Path) -> Result<Self, Problem> {
        let program = embercast_disk::real_path(program).map_err(crate::cannot_be("read", program))?;
        let folder = program.with_file_name(FOLDER);
        if !folder.is_dir() {
            return Err(Problem::in_file(folder, format!("the web runtime is not here. {ADVICE}")));
        }
        Self::released(&folder)
    }

    /// That of a release for any platform: its zip file, the folder that it unpacks to, or the folder `web` in that.
    pub fn released(archive: &Path) -> Result<Self, Problem> {
        let refuse = |why: &str| Problem::in_file(archive, format!("{why}. {ADVICE}"));
        let mut release = Release::open(archive)?;
        let names = release.names.clone();
        let top = names.iter().filter_map(|name| name.strip_suffix(CODE)).min();
        let top = top.ok_or_else(|| refuse("there is no web runtime in this"))?;
        let mut files = BTreeMap::new();
        for name in &names {
            let is_own = |file: &&str| !file.starts_with('.') && !file.contains(['/', '\\', ':']);
            if let Some(file) = name.strip_prefix(top).filter(is_own).filter(|file| !file.is_empty()) {
                files.insert(file.to_owned(), release.read(name)?);
            }
        }
        let mut take = |name: &str| {
            let bytes = files.remove(name).ok_or_else(|| refuse(&format!("its web runtime lacks {name}")))?;
            Ok::<String, Problem>(String::from_utf8_lossy(&bytes).into_owned())
        };
        let page = take(PAGE)?;
        check_version(archive, &take(VERSION)?)?;
        Ok(Self { page, files })
    }

    pub(super) fn code_bytes(&self) -> usize {
        self.files.get(CODE).map_or(0, Vec::len)
    }
}
