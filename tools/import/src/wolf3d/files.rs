//! Finds a game's three files in a folder, and reads numbers out of them.

use std::io::Read;
use std::path::{Path, PathBuf};

use embercast_files::Folder;
use embercast_world::Problem;

use crate::Report;

/// Bytes in one of the files. The games' largest has under 2 MiB.
const FILE_BYTES: u64 = 64 << 20;
/// Each release's file ending and title. Of several in one folder the first is taken.
const RELEASES: [(&str, Edition, &str); 8] = [
    ("WL6", Edition::Wolfenstein, "Wolfenstein 3D"),
    ("SOD", Edition::Spear, "Spear of Destiny"),
    ("SD1", Edition::Spear, "Spear of Destiny"),
    ("SD2", Edition::Spear, "Spear of Destiny: Return to Danger"),
    ("SD3", Edition::Spear, "Spear of Destiny: Ultimate Challenge"),
    ("WL3", Edition::Wolfenstein, "Wolfenstein 3D, episodes 1 to 3"),
    ("WL1", Edition::Wolfenstein, "Wolfenstein 3D, episode 1"),
    ("SDM", Edition::Spear, "Spear of Destiny demo"),
];

/// The two games share their formats, but not all of their codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edition {
    Wolfenstein,
    Spear,
}

/// A file's name and contents.
pub(crate) struct DataFile {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

impl DataFile {
    fn read(path: PathBuf) -> Result<Self, Problem> {
        let mut bytes = Vec::new();
        std::fs::File::open(&path)
            .and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::in_file(&path, format!("it can't be read: {error}")))?;
        if bytes.len() as u64 > FILE_BYTES {
            return Err(Problem::in_file(
                path,
                format!("it is larger than the limit of {} MiB", FILE_BYTES >> 20),
            ));
        }
        Ok(Self { path, bytes })
    }

    pub(super) fn damaged(&self, part: impl std::fmt::Display, why: impl std::fmt::Display) -> Problem {
        Problem::in_file(&self.path, format!("{part} is damaged: {why}"))
    }
}

pub(super) struct Release {
    pub(super) edition: Edition,
    pub(super) title: &'static str,
    pub(super) map_head: DataFile,
    pub(super) game_maps: DataFile,
    pub(super) packing: Packing,
    pub(super) pages: DataFile,
}

impl Release {
    /// `data` is the game's folder, or one of its files, whose ending then chooses the release.
    pub(super) fn read(data: &Path, report: &mut Report) -> Result<Self, Problem> {
        let found = data
            .metadata()
            .map_err(|error| Problem::in_file(data, format!("it can't be opened: {error}")))?;
        let chosen = (!found.is_dir()).then(|| data.extension().unwrap_or_default());
        let root = if found.is_dir() { data } else { data.parent().unwrap_or(Path::new("")) };
        let find = |stem: &str, ending: &str| {
            let name = format!("{stem}.{ending}");
            Folder::Disk(root.to_owned()).find(&name).map(|file| root.join(file)).ok_or(name)
        };
        let names_draft =
            chosen.is_some() && data.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("MAPTEMP"));
        let maps_file = |ending: &str| {
            let has_only_draft = find("GAMEMAPS", ending).is_err() && find("MAPTEMP", ending).is_ok();
            if names_draft || has_only_draft {
                ("MAPTEMP", Packing::Runs)
            } else {
                ("GAMEMAPS", Packing::RunsAndCopies)
            }
        };
        let files = |ending: &str| ["MAPHEAD", maps_file(ending).0, "VSWAP"].map(|stem| find(stem, ending));
        let mut present: Vec<_> = RELEASES
            .into_iter()
            .filter(|(ending, ..)| chosen.is_none_or(|chosen| chosen.eq_ignore_ascii_case(ending)))
            .filter(|(ending, ..)| files(ending).iter().any(Result::is_ok))
            .collect();
        present.sort_by_key(|(ending, ..)| files(ending).iter().any(Result::is_err));
        let Some(&(ending, edition, title)) = present.first() else {
            let endings = RELEASES.map(|(ending, ..)| ending).join(", ");
            let message =
                format!("there is no MAPHEAD, GAMEMAPS, MAPTEMP or VSWAP here that ends in one of {endings}");
            return Err(Problem::in_file(data, message));
        };
        for (other, _, title) in &present[1..] {
            report.leave_out(format!("{title} (.{other})"), "name one of its files to import it instead");
        }
        let (_, packing) = maps_file(ending);
        if packing == Packing::RunsAndCopies && find("MAPTEMP", ending).is_ok() {
            report.leave_out(format!("MAPTEMP.{ending}"), "name it to import its maps instead");
        }
        let [map_head, game_maps, pages] = files(ending).map(|file| {
            DataFile::read(
                file.map_err(|name| Problem::in_file(root.join(name), "this file of the game is missing"))?,
            )
        });
        Ok(Self { edition, title, map_head: map_head?, game_maps: game_maps?, packing, pages: pages? })
    }
}

/// What is left to read of some little-endian bytes. Reading past their end gives `None`.
pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn from(bytes: &'a [u8], offset: usize) -> Self {
        Self(bytes.get(offset..).unwrap_or_default())
    }

    pub(super) fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    pub(super) fn word(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    /// A word, as a count or an offset.
    pub(super) fn size(&mut self) -> Option<usize> {
        self.word().map(usize::from)
    }

    pub(super) fn long(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }
}

/// How the planes in a file of maps are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    /// In GAMEMAPS.
    RunsAndCopies,
    /// In MAPTEMP, which the first release and map editors write.
    Runs,
}
