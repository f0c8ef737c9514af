//! What the name of an artist's file says: which picture or sound it is, and which frame.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use embercast_disk as disk;
use embercast_world::{Problem, Problems, folded, name_of};

use crate::Folder;

/// The animation that a sprite shows when it lacks the one that is asked for.
pub(super) const IDLE: &str = "idle";

/// What may stand between a name and a number, as in `idle-0` and `idle (0)`.
const SEPARATORS: [char; 5] = ['_', '-', ' ', '.', '('];

/// The formats that one sort of file may have.
#[derive(Clone, Copy, Debug)]
pub struct Formats {
    /// The endings that are read. Of two files with one name, the one whose ending comes first here is used.
    pub endings: &'static [&'static str],
    /// What messages call them all, such as `a PNG or a JPEG`.
    pub called: &'static str,
    /// The endings of other formats of the same sort, which are pointed out.
    pub unread: &'static [&'static str],
    /// What files of the formats that are read start with, by which one with a wrong ending is known.
    pub signatures: &'static [&'static [u8]],
}

impl Formats {
    /// Those of textures and sprites.
    pub const PICTURES: Self = Self {
        endings: &["png", "jpg", "jpeg", "webp", "gif", "aseprite", "ase"],
        called: "a PNG or a JPEG",
        signatures: &[b"\x89PNG", b"\xff\xd8\xff", b"GIF8"],
        unread: &[
            "avif", "bmp", "dds", "exr", "heic", "ico", "jfif", "jpe", "jxl", "kra", "pcx", "ppm", "psd",
            "qoi", "svg", "tga", "tif", "tiff", "xcf",
        ],
    };

    /// The place of a file's ending among those that are read.
    fn rank(self, file: &Path) -> Option<usize> {
        self.endings.iter().position(|known| has_ending(file, known))
    }

    fn is_of_this_sort(self, file: &Path) -> bool {
        self.endings.iter().chain(self.unread).any(|known| has_ending(file, known))
    }

    /// Whether a file on disk starts as one of those that are read does.
    fn is_signed(self, file: &Path) -> bool {
        const LONGEST_SIGNATURE: usize = 4;
        if !disk::is_file(file) {
            return false;
        }
        let start = disk::read_start(file, LONGEST_SIGNATURE).unwrap_or_default();
        self.signatures.iter().any(|signature| start.starts_with(signature))
    }

    /// A file's name without any ending of this sort: `brick` for `Brick.png.png`.
    fn bare_name(self, file: &Path) -> String {
        let mut name = name_of(file);
        while self.is_of_this_sort(Path::new(&name)) {
            name = name_of(Path::new(&name));
        }
        name
    }
}

/// Whether a picture is of a sort that often lies beside the PNGs that were made of it.
fn is_original(file: &Path) -> bool {
    has_ending(file, "gif") || has_ending(file, "webp") || is_aseprite(file)
}

fn is_aseprite(file: &Path) -> bool {
    has_ending(file, "aseprite") || has_ending(file, "ase")
}

fn has_ending(file: &Path, ending: &str) -> bool {
    file.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// What one folder holds, by the names that rooms and scripts know it by.
#[derive(Debug, Default)]
pub struct Listing {
    /// The files that can be read.
    pub files: BTreeMap<String, PathBuf>,
    /// The files of other formats, where no file that can be read has their name.
    pub unread: BTreeMap<String, PathBuf>,
    /// The folders inside it.
    pub folders: BTreeMap<String, PathBuf>,
}

impl Listing {
    /// Lists the folder at `path`, which is spelt as it is on disk. Each file that will go unused adds a warning.
    pub fn of(folder: &Folder, path: &Path, formats: Formats, warnings: &mut Problems) -> Self {
        let mut listing = Self::default();
        let mut readable = Vec::new();
        for name in folder.names(path) {
            let file = path.join(&name);
            if let Some(rank) = formats.rank(&file) {
                let has_two_endings = formats.bare_name(&file) != name_of(&file);
                readable.push((has_two_endings, rank, file));
            } else if !folder.names(&file).is_empty() {
                listing.folders.entry(folded(&name)).or_insert(file);
            } else if formats.is_of_this_sort(&file) || formats.is_of_this_sort(Path::new(&name_of(&file))) {
                listing.unread.entry(formats.bare_name(&file)).or_insert(file);
            } else if formats.is_signed(&folder.shown(&file)) {
                let why = format!("its name must end in one of .{}", formats.endings.join(", ."));
                warnings.push(unused(folder, &file, &why));
            }
        }
        readable.sort();
        for (_, _, file) in readable {
            match listing.files.entry(formats.bare_name(&file)) {
                Entry::Vacant(place) => drop(place.insert(file)),
                Entry::Occupied(_) if is_original(&file) => {}
                Entry::Occupied(used) => warnings.push(hidden_by(folder, &file, used.get())),
            }
        }
        listing.unread.retain(|name, _| !listing.files.contains_key(name));
        // Beside numbered frames, a file with no number is what they were drawn in.
        let is_numbered = |name: &String| last_number(name).is_some();
        if listing.files.iter().any(|(name, file)| is_numbered(name) && !is_original(file))
            && path.iter().count() > 1
        {
            listing.files.retain(|name, file| is_numbered(name) || !is_aseprite(file));
        }
        let has_frames = !listing.files.is_empty() && listing.files.keys().all(is_numbered);
        for (_, file) in listing.unread.iter().filter(|(name, _)| !has_frames || is_numbered(name)) {
            warnings.push(unused(folder, file, &format!("save it as {}", formats.called)));
        }
        listing
    }

    /// Its files by name. One with two endings, such as `brick.png.png`, answers to `brick.png` too.
    pub fn named_files(&self) -> impl Iterator<Item = (String, &PathBuf)> {
        self.files.iter().flat_map(|(name, file)| {
            let whole = Some(name_of(file)).filter(|whole| whole != name);
            whole.into_iter().chain([name.clone()]).map(move |name| (name, file))
        })
    }
}

/// The warning that nothing reads a file or a folder.
pub(super) fn unused(folder: &Folder, path: &Path, why: &str) -> Problem {
    Problem::in_file(folder.shown(path), format!("this is not used: {why}")).into_warning()
}

/// The warning that a file's name means the same as another's.
pub(super) fn hidden_by(folder: &Folder, file: &Path, used: &Path) -> Problem {
    let used = used.file_name().unwrap_or_default().display();
    unused(folder, file, &format!("`{used}` stands for the same; remove or rename one"))
}

/// Which of a sprite's pictures a file is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FrameName {
    pub(super) animation: String,
    pub(super) frame: u32,
    pub(super) side: u32,
}

impl FrameName {
    /// Reads `ANIMATION_FRAME[_SIDE]`. A name with no number after a `_` is its animation's only frame.
    pub(super) fn exact(name: &str) -> Self {
        Self::split(name, |name| {
            let (rest, number) = name.rsplit_once('_')?;
            Some((rest, number.parse().ok()?))
        })
    }

    /// Reads what other programs write, such as `idle0`, `idle-0-1`, `idle (0)` and `0000`, if it is one of those.
    pub(super) fn loose(name: &str) -> Option<Self> {
        let exact = Self::exact(name);
        let has_own_animation = exact.animation != name && exact.animation.contains(char::is_alphabetic);
        let mut loose = Self::split(name, last_number);
        if loose.animation.is_empty() {
            loose.animation = IDLE.into();
        }
        (!has_own_animation && loose != exact).then_some(loose)
    }

    fn split(name: &str, last_number: fn(&str) -> Option<(&str, u32)>) -> Self {
        let Some((rest, last)) = last_number(name) else {
            return Self { animation: name.into(), frame: 0, side: 0 };
        };
        match last_number(rest) {
            Some((animation, frame)) => Self { animation: animation.into(), frame, side: last },
            None => Self { animation: rest.into(), frame: last, side: 0 },
        }
    }
}

/// The number that a name ends in, and what comes before that and its separator.
pub(super) fn last_number(name: &str) -> Option<(&str, u32)> {
    let name = name.trim_end_matches(')');
    let rest = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((rest.trim_end_matches(SEPARATORS), name[rest.len()..].parse().ok()?))
}
