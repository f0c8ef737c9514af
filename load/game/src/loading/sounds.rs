//! Which file each sound of a game is.

use std::collections::BTreeMap;
use std::path::PathBuf;

use embercast_files::{Folder, Formats, Listing};
use embercast_sim::Mention;
use embercast_sounds::{Clip, ClipError};
use embercast_world::{Problem, Problems, folded, limits, unknown};

const FORMATS: Formats = Formats {
    endings: &embercast_sounds::EXTENSIONS,
    called: embercast_sounds::FORMATS,
    signatures: &[b"OggS", b"RIFF", b"fLaC", b"ID3"],
    unread: &[
        "aac", "aif", "aiff", "au", "caf", "it", "m4a", "mid", "midi", "mod", "oga", "opus", "s3m", "wma",
        "xm",
    ],
};

/// The sounds of a project, of its mods and of the stock.
#[derive(Debug, Default)]
pub(crate) struct SoundFiles {
    files: BTreeMap<String, (Folder, PathBuf)>,
    /// Files of formats that are not read, by the sound that each was meant for.
    unread: BTreeMap<String, PathBuf>,
    warnings: Problems,
}

impl SoundFiles {
    /// A name in an earlier folder hides the same name in a later one.
    pub(crate) fn list(folders: &[Folder]) -> Self {
        let mut sounds = Self::default();
        for folder in folders {
            let Some(path) = folder.find("sounds") else { continue };
            let listing = Listing::of(folder, &path, FORMATS, &mut sounds.warnings);
            for (name, file) in listing.named_files() {
                sounds.files.entry(name).or_insert_with(|| (folder.clone(), file.clone()));
            }
            for inner in listing.folders.values() {
                let message = "this is not used: a sound lies in `sounds` itself";
                sounds.warnings.push(Problem::in_file(folder.shown(inner), message).into_warning());
            }
            sounds.unread.extend(listing.unread);
        }
        sounds
    }

    /// The files that were meant to be sounds and are not used, each with the reason.
    pub(crate) fn warnings(&self) -> &Problems {
        &self.warnings
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The sound with this name, in any letter case.
    pub(crate) fn clip(&self, name: &str) -> Result<Clip, Problem> {
        let missing = || Problem::in_file("sounds", self.why_missing(name));
        let (folder, file) = self.files.get(&folded(name)).ok_or_else(missing)?;
        read(folder, file, Clip::decode)
    }

    pub(crate) fn is_on_its_way(&self, name: &str) -> bool {
        self.files.get(&folded(name)).is_some_and(|(folder, file)| !folder.has_arrived(file))
    }

    /// Why there is no sound of this name, if there is none.
    pub(crate) fn missing(&self, sound: &Mention) -> Option<Problem> {
        let is_missing = !self.files.contains_key(&folded(&sound.name));
        is_missing.then(|| sound.source.problem(sound.name.span.clone(), self.why_missing(&sound.name)))
    }

    fn why_missing(&self, name: &str) -> String {
        match self.unread.get(&folded(name)) {
            Some(file) => format!("unknown sound `{name}`; save `{}` as {}", file.display(), FORMATS.called),
            None => unknown("sound", name, self.names()),
        }
    }

    /// What is wrong with each sound that is not a stock one.
    pub(crate) fn unplayable(&self) -> Problems {
        let own = self.files.values().filter(|(folder, _)| matches!(folder, Folder::Disk(_)));
        let mut problems = Problems::default();
        problems.extend(own.filter_map(|(folder, file)| read(folder, file, Clip::check).err()));
        problems
    }
}

fn read<T>(
    folder: &Folder,
    file: &std::path::Path,
    decode: fn(&[u8]) -> Result<T, ClipError>,
) -> Result<T, Problem> {
    decode(&folder.read(file, limits::SOUND_BYTES)?)
        .map_err(|error| Problem::in_file(folder.shown(file), error.to_string()))
}
