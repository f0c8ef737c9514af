//! The files of a release of Embercast: a zip file, or the folder that it unpacks to.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use embercast_files::read_bytes;
use embercast_world::Problem;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::{MOST_BYTES, cannot_be};

const MOST_FILES: usize = 65_535;
/// In the web runtime's folder. It holds the version of Embercast that the release was built from.
pub(crate) const VERSION: &str = "version.txt";

/// Refuses a release whose [`VERSION`] is not this program's, since its player might not read the game.
pub(crate) fn check_version(archive: &Path, version: &str) -> Result<(), Problem> {
    let own = env!("CARGO_PKG_VERSION");
    if version.trim() == own {
        return Ok(());
    }
    Err(Problem::in_file(
        archive,
        format!("it is of version {}; use a release of version {own}", version.trim()),
    ))
}

pub(crate) struct Release<'a> {
    path: &'a Path,
    /// The path of each file in it, with `/` between its parts.
    pub(crate) names: Vec<String>,
    zip: Option<ZipArchive<BufReader<File>>>,
    /// The bytes that may yet be unpacked.
    allowed: u64,
}

impl<'a> Release<'a> {
    pub(crate) fn open(path: &'a Path) -> Result<Self, Problem> {
        let allowed = MOST_BYTES as u64;
        if path.is_dir() {
            let files = WalkDir::new(path).max_depth(3).into_iter().flatten();
            let names = files
                .filter(|entry| entry.path().is_file())
                .filter_map(|entry| Some(entry.path().strip_prefix(path).ok()?.to_str()?.replace('\\', "/")));
            return Ok(Self { path, names: names.collect(), zip: None, allowed });
        }
        let refuse = |why: String| Problem::in_file(path, why);
        let file = BufReader::new(File::open(path).map_err(cannot_be("read", path))?);
        let zip = ZipArchive::new(file).map_err(|error| {
            refuse(format!("this is not a zip file ({error}); unpack the release, and name its folder"))
        })?;
        if zip.len() > MOST_FILES {
            return Err(refuse(format!("it has more than the limit of {MOST_FILES} files")));
        }
        Ok(Self { path, names: zip.file_names().map(String::from).collect(), zip: Some(zip), allowed })
    }

    pub(crate) fn read(&mut self, name: &str) -> Result<Vec<u8>, Problem> {
        let Some(zip) = &mut self.zip else { return read_bytes(&self.path.join(name), MOST_BYTES) };
        let entry = zip.by_name(name).map_err(cannot_be("unpacked", self.path))?;
        let mut bytes = Vec::new();
        entry.take(self.allowed + 1).read_to_end(&mut bytes).map_err(cannot_be("unpacked", self.path))?;
        let too_large = || Problem::in_file(self.path, "unpacked, it is larger than the limit of 1 GiB");
        self.allowed = self.allowed.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        Ok(bytes)
    }
}
