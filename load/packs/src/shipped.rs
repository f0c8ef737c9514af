//! Which of a project's or a mod's files go to its players: those that the game reads, and notices.
//! Also where an exported program finds them.

use std::path::{Path, PathBuf};

use embercast_disk as disk;
use embercast_files::{FONT_ENDINGS, Folder, Formats};
use embercast_world::Problem;

use crate::check_inside;

/// The folder in which an export has its game.
pub const EXPORTED_GAME: &str = "data";
/// The file in which an export lists its own files.
pub const EXPORT_LISTING: &str = "export.toml";

/// Words in the name of a file that says whose work is beside it, and on what terms.
const NOTICE_WORDS: [&str; 7] =
    ["license", "licence", "copying", "notice", "credits", "attribution", "authors"];

#[rustfmt::skip]
const DOCUMENT_ENDINGS: [&str; 21] = [
    "txt", "text", "md", "markdown", "rst", "rtf", "htm", "html", "pdf", "doc", "docx", "odt",
    "license", "apache", "bsd", "cc0", "gpl", "lesser", "lgpl", "mit", "ofl",
];

/// A folder that a game reads.
struct Read {
    name: &'static str,
    /// How many levels of folders inside it are read too.
    depth: usize,
    takes: fn(ending: &str) -> bool,
}

/// As in `sprites/NAME/glow/`, with one to spare.
const ART_DEPTH: usize = 3;

const FOLDERS: [Read; 8] = [
    // A font's licence is often called `OFL.txt`.
    Read { name: "fonts", depth: 0, takes: |ending| FONT_ENDINGS.contains(&ending) || ending == "txt" },
    Read { name: "lang", depth: 0, takes: |ending| matches!(ending, "po" | "pot") },
    Read { name: "rooms", depth: 0, takes: |ending| ending == "toml" },
    Read { name: "scripts", depth: usize::MAX, takes: |ending| ending == "gob" },
    Read { name: "screens", depth: 0, takes: |ending| ending == "toml" },
    Read { name: "textures", depth: ART_DEPTH, takes: is_art },
    Read { name: "sprites", depth: ART_DEPTH, takes: is_art },
    Read { name: "sounds", depth: 0, takes: |ending| embercast_sounds::EXTENSIONS.contains(&ending) },
];

fn is_art(ending: &str) -> bool {
    Formats::PICTURES.endings.contains(&ending) || ending == "toml"
}

/// Whether a file of this name is a licence, a list of credits or the like.
pub fn is_notice(name: &str) -> bool {
    let name = name.to_lowercase();
    NOTICE_WORDS.iter().any(|word| name.contains(word)) && is_document(&name)
}

/// Whether a file of this name is a README.
pub fn is_readme(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with("readme") && is_document(&name)
}

/// What follows the last dot may also be part of a licence's name, as in `copying.lesser` or `license-cc-by-4.0`.
fn is_document(name: &str) -> bool {
    let is_known =
        |ending: &str| DOCUMENT_ENDINGS.contains(&ending) || ending.starts_with(|c: char| c.is_ascii_digit());
    name.rsplit_once('.').is_none_or(|(_, ending)| is_known(ending))
}

/// The files to ship from the project or the mod at `root`, but its manifest and libraries, as paths from there.
///
/// Backups, an artist's layered originals and whatever else no game reads stay behind.
pub fn shipped_files(root: &Path) -> Result<Vec<PathBuf>, Problem> {
    let folder = Folder::Disk(root.to_owned());
    let mut files = folder.list("");
    files.retain(|file| is_notice(&file.to_string_lossy()) && disk::is_file(&root.join(file)));
    for read in &FOLDERS {
        if let Some(top) = folder.find(read.name).filter(|top| disk::is_folder(&root.join(top))) {
            gather(root, &top, read, 0, &mut files)?;
        }
    }
    Ok(files)
}

fn gather(
    root: &Path,
    inner: &Path,
    read: &Read,
    level: usize,
    files: &mut Vec<PathBuf>,
) -> Result<(), Problem> {
    check_inside(root, &root.join(inner))?;
    for name in Folder::Disk(root.join(inner)).list("") {
        let path = inner.join(&name);
        let whole = root.join(&path);
        if disk::is_folder(&whole) {
            // Scripts are not looked for behind a link, which could lead round in a circle.
            let is_read = level < read.depth && !(read.depth == usize::MAX && disk::is_link(&whole));
            if is_read {
                gather(root, &path, read, level + 1, files)?;
            }
            continue;
        }
        let name = name.to_string_lossy().to_lowercase();
        let is_taken = name.rsplit_once('.').is_some_and(|(_, ending)| (read.takes)(ending));
        // Art that was bought or downloaded often has its terms in a README.
        if is_taken || is_notice(&name) || is_readme(&name) {
            check_inside(root, &whole)?;
            files.push(path);
        }
    }
    Ok(())
}

/// The game that was exported with the executable at `program`, if one was.
pub fn game_beside(program: &Path) -> Option<PathBuf> {
    let mut folder = disk::real_path(program).ok()?.parent()?.to_owned();
    // An application for macOS keeps its data apart from its code.
    if folder.ends_with("Contents/MacOS") && !disk::is_file(&folder.join(EXPORT_LISTING)) {
        folder.set_file_name("Resources");
    }
    disk::is_file(&folder.join(EXPORT_LISTING)).then(|| folder.join(EXPORTED_GAME))
}
