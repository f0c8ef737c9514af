//! Packs: a mod's folder in a zip file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use embercast_files::{is_clutter, write_file};
use embercast_packs::{MANIFEST, ModFolder, cannot_be, shipped_files};
use embercast_world::{Problem, Problems, Source, limits};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::check_fresh;

const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 65_535;
/// Marks a zip file as one that `mod pack` wrote, and so may write over.
const COMMENT: &str = "Embercast pack";

/// Why some files can't be a pack.
#[derive(Debug, thiserror::Error)]
enum PackError {
    #[error("this is not a pack: it has no mod.toml")]
    NoManifest,
    #[error("its entry {0:?} is a symbolic link, which a pack may not have")]
    Link(String),
    #[error("its entry {0:?} would land outside the mod's folder")]
    LeadsOut(String),
    #[error("its entry {0:?} is outside the mod's folder")]
    Beside(PathBuf),
    #[error("its entry {0:?} has a name that not every system allows")]
    Unportable(String),
    #[error("it has the entry {0:?} twice, in some letter case")]
    Twice(String),
    #[error("it has more than the limit of {MOST_FILES} files")]
    TooMany,
    #[error("unpacked, it is larger than the limit of {} GiB", MOST_BYTES >> 30)]
    TooLarge,
}

type Archive = ZipArchive<BufReader<File>>;

/// Writes a pack of a mod's manifest, notices, rooms, scripts, art and every library that is built, and gives how many
/// files that is. The same files always make the same bytes.
pub fn pack(packed: &ModFolder, output: &Path) -> Result<usize, Problems> {
    packed.check_built()?;
    for target in packed.targets() {
        let library = packed.root.join(packed.library_place(&target));
        check_fresh(packed, &library)?;
        if embercast_loader::is_sandboxed(&library) {
            embercast_loader::identify(&library).map_err(Problem::from)?;
        }
    }
    let files = packed_files(packed)?;
    let sizes = files.iter().map(|file| packed.root.join(file).metadata().map_or(0, |found| found.len()));
    check_size(files.len(), sizes).map_err(|why| Problem::in_file(&packed.root, why.to_string()))?;
    // Documents of many kinds are zip files too, and so is a copy of a mod's sources.
    let is_pack = || open(output).is_ok_and(|archive| archive.comment() == COMMENT.as_bytes());
    if output.metadata().is_ok_and(|found| !found.is_file() || found.len() > 0 && !is_pack()) {
        let message = "a file of another kind has this name; choose another, or remove it";
        return Err(Problem::in_file(output, message).into());
    }

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut seen = BTreeSet::new();
    zip.set_comment(COMMENT).map_err(cannot_be("written", output))?;
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    for file in &files {
        let parts: Vec<_> = file.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts.join("/");
        place_of(&name, &mut seen).map_err(|why| Problem::in_file(&packed.root, why.to_string()))?;
        let bytes = packed.files().read(file, MOST_BYTES as usize)?;
        zip.start_file(name, options).map_err(cannot_be("written", output))?;
        zip.write_all(&bytes).map_err(cannot_be("written", output))?;
    }
    let bytes = zip.finish().map_err(cannot_be("written", output))?.into_inner();
    write_file(output, &bytes, b"PK")?;
    Ok(files.len())
}

/// From the root, with the manifest first.
fn packed_files(packed: &ModFolder) -> Result<Vec<PathBuf>, Problem> {
    let folder = packed.files();
    let is_readme = |file: &PathBuf| {
        embercast_packs::is_readme(&file.to_string_lossy()) && packed.root.join(file).is_file()
    };
    let (notices, played): (Vec<PathBuf>, Vec<PathBuf>) =
        shipped_files(&packed.root)?.into_iter().partition(|file| file.iter().count() == 1);
    let notices: BTreeSet<PathBuf> = folder.list("").into_iter().filter(is_readme).chain(notices).collect();
    let mut files: Vec<PathBuf> = folder.find(MANIFEST).into_iter().chain(notices).collect();
    for library in packed.targets().iter().map(|target| packed.library_place(target)) {
        let beside = embercast_packs::companions(&packed.root.join(&library));
        files.push(library.clone());
        files.extend(beside.iter().filter_map(|file| Some(library.with_file_name(file.file_name()?))));
    }
    files.extend(played);
    Ok(files)
}

/// Unpacks into the new folder `into`. Every name and size is checked before anything is written.
pub(crate) fn unpack(pack: &Path, into: &Path) -> Result<ModFolder, Problems> {
    let refuse = |why: PackError| Problem::in_file(pack, why.to_string());
    let mut archive = open(pack)?;
    let mut entries = Vec::new();
    let mut seen = BTreeSet::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(cannot_be("unpacked", pack))?;
        // `zip -r` and macOS write UTF-8 without saying so. A name in the format's own old encoding is not valid UTF-8.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        if entry.is_dir() || is_left_out(name) {
            continue;
        }
        if entry.is_symlink() {
            return Err(refuse(PackError::Link(name.into())).into());
        }
        entries.push((index, place_of(name, &mut seen).map_err(refuse)?, entry.size()));
    }
    let top = top_of(entries.iter().map(|(_, place, _)| place));
    let top = top.ok_or_else(|| refuse(PackError::NoManifest))?;
    let mut planned = Vec::new();
    for (index, place, size) in entries {
        let outside = |_| refuse(PackError::Beside(place.clone()));
        planned.push((index, place.strip_prefix(&top).map_err(outside)?.to_owned(), size));
    }
    check_size(planned.len(), planned.iter().map(|(.., size)| *size)).map_err(refuse)?;

    for (index, place, size) in &planned {
        let write = |archive: &mut Archive| {
            let path = into.join(place);
            fs::create_dir_all(path.parent().unwrap_or(into))?;
            let mut file = File::create_new(path)?;
            // Asking for one byte more reaches the end, where the checksum is compared.
            if io::copy(&mut archive.by_index(*index)?.take(size + 1), &mut file)? != *size {
                return Err(io::Error::other("it does not have the size that the pack states"));
            }
            file.sync_all()
        };
        write(&mut archive).map_err(cannot_be("unpacked", &pack.join(place)))?;
    }
    // The folder is about to go or to move, so a mistake in the manifest is shown as the pack's.
    let folder = embercast_files::Folder::Disk(into.to_owned());
    let manifest = folder.read(&folder.find(MANIFEST).unwrap_or_default(), limits::TEXT_BYTES);
    let manifest = manifest.map_err(|problem| Problem::in_file(pack.join(MANIFEST), problem.message()))?;
    ModFolder::described_by(&Source::decode(&pack.join(MANIFEST), &manifest)?, into)
}

fn open(pack: &Path) -> Result<Archive, Problem> {
    if pack.is_dir() {
        return Err(Problem::in_file(pack, "this is a folder; `embercast mod pack` makes a pack of one"));
    }
    let file = File::open(pack).map_err(cannot_be("read", pack))?;
    ZipArchive::new(BufReader::new(file))
        .map_err(|error| Problem::in_file(pack, format!("this is not a pack, which is a zip file: {error}")))
}

/// The folder that holds the manifest: the archive's top, or one below it if somebody zipped the mod's folder.
fn top_of<'a>(places: impl Iterator<Item = &'a PathBuf>) -> Option<PathBuf> {
    let manifests =
        places.filter(|place| place.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST)));
    let tops = manifests.filter_map(|place| Some(place.parent()?.to_owned()));
    tops.filter(|top| top.iter().count() <= 1).min()
}

/// Whether an entry is clutter that came along when a folder was zipped. One that leads out is refused instead.
fn is_left_out(name: &str) -> bool {
    !leads_out(name) && parts_of(name).into_iter().any(is_clutter)
}

fn parts_of(name: &str) -> Vec<&str> {
    name.split(['/', '\\']).filter(|part| *part != ".").collect()
}

fn leads_out(name: &str) -> bool {
    let parts = parts_of(name);
    parts.first().is_none_or(|first| first.is_empty()) || parts.contains(&"..") || name.contains(':')
}

/// Where an entry goes. Its name must stay inside the folder, and be new to `seen`, on every system.
fn place_of(name: &str, seen: &mut BTreeSet<String>) -> Result<PathBuf, PackError> {
    let parts = parts_of(name);
    if leads_out(name) {
        return Err(PackError::LeadsOut(name.into()));
    }
    if !parts.iter().all(|part| is_portable(part)) {
        return Err(PackError::Unportable(name.into()));
    }
    if !seen.insert(parts.join("/").to_lowercase()) {
        return Err(PackError::Twice(name.into()));
    }
    Ok(parts.iter().collect())
}

/// Whether Windows would make an ordinary file of exactly this name.
pub fn is_portable(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    );
    let is_banned = |c: char| c.is_control() || "<>:\"\\|?*".contains(c);
    !(name.is_empty() || is_device || name.ends_with(['.', ' ']) || name.contains(is_banned))
}

fn check_size(files: usize, sizes: impl Iterator<Item = u64>) -> Result<(), PackError> {
    if files > MOST_FILES {
        return Err(PackError::TooMany);
    }
    if sizes.fold(0, u64::saturating_add) > MOST_BYTES {
        return Err(PackError::TooLarge);
    }
    Ok(())
}
