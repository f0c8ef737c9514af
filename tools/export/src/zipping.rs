//! Puts an export in a zip file, which keeps the mark that a program may be run whatever system wrote it.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;

use embercast_disk::Scratch;
use embercast_transaction::{InterruptGuard, resolved};
use embercast_world::Problem;
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipArchive, ZipWriter};

use crate::cannot_be;
use crate::contents::Contents;
use crate::listing::{self, Listing};

/// Marks a zip file as one that `export` wrote, and so may write over.
const COMMENT: &str = "Embercast export";

/// Whether an export to `output` is a zip file.
pub(crate) fn is_wanted(output: &Path) -> bool {
    output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) && !output.is_dir()
}

/// Writes `contents` into the folder `top` of the zip file `output`. The same files always make the same bytes.
pub(crate) fn write(
    contents: &Contents,
    program: Option<&Path>,
    top: &Path,
    output: &Path,
) -> Result<(), Problem> {
    let is_export = || {
        let archive = File::open(output).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
        archive.is_some_and(|archive| archive.comment() == COMMENT.as_bytes())
    };
    if output.metadata().is_ok_and(|found| !found.is_file() || found.len() > 0 && !is_export()) {
        return Err(Problem::in_file(output, "this file is not an earlier export; name a new one"));
    }
    let interrupts = InterruptGuard::hold();
    let target = resolved(output).map_err(cannot_be("written", output))?;
    let folder = target.parent().unwrap_or(&target);
    let scratch = std::fs::create_dir_all(folder).and_then(|()| Scratch::inside(folder));
    let scratch = scratch.map_err(cannot_be("written", output))?;
    let staged = scratch.path().join("export.zip");
    let mut zip = ZipWriter::new(File::create_new(&staged).map_err(cannot_be("written", output))?);
    zip.set_comment(COMMENT).map_err(cannot_be("written", output))?;
    let mut add = |path: &Path, bytes: &[u8]| {
        if interrupts.is_pending() {
            return Err(Problem::in_file(output, "the export was interrupted; nothing was changed"));
        }
        let options =
            SimpleFileOptions::default().last_modified_time(DateTime::default()).system(System::Unix);
        let options = options.unix_permissions(if Some(path) == program { 0o755 } else { 0o644 });
        zip.start_file(listing::name(&top.join(path)), options).map_err(cannot_be("written", output))?;
        zip.write_all(bytes).map_err(cannot_be("written", output))
    };
    let mut written = Listing::new();
    for (path, origin) in &contents.files {
        let bytes = origin.read()?;
        written.insert(path.clone(), vec![listing::hash(&bytes)]);
        add(path, &bytes)?;
    }
    add(Path::new(listing::FILE), listing::text(&written).as_bytes())?;
    let file = zip.finish().map_err(cannot_be("written", output))?;
    file.sync_all().map_err(cannot_be("written", output))?;
    drop(file);
    embercast_disk::rename(&staged, &target).map_err(cannot_be("written", output))
}
