//! Joins a game's files and the stock ones into a few packs, in the order in which a page needs them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use embercast_files::Formats;
use embercast_game::{Game, SERVED_STOCK};
use embercast_view::Viewer;
use embercast_world::{Problems, name_of};

use crate::contents::{Contents, Origin};
use crate::listing;

/// A pack is closed once it has so many bytes. If a picture is needed before it has come, the game waits for its pack.
const FULL: usize = 512 << 10;
/// A larger sound is taken for music.
const LARGEST_EFFECT: usize = 128 << 10;

/// When a file is needed, from the soonest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Needed {
    /// Every text, font and mod, and the first room's pictures.
    Start,
    /// The short sounds, and the first music.
    Soon,
    /// The other pictures.
    Rooms,
    /// The other music.
    Later,
}

impl Needed {
    /// What the page's scripts call it.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Soon => "soon",
            Self::Rooms => "rooms",
            Self::Later => "later",
        }
    }
}

/// Some files, one straight after another.
pub(super) struct Pack {
    pub(super) needed: Needed,
    /// Each one's path and length.
    pub(super) holds: Vec<(String, usize)>,
    pub(super) bytes: Vec<u8>,
}

/// What the title and the first room show and play.
struct Opening {
    pictures: BTreeSet<PathBuf>,
    music: Vec<String>,
}

impl Opening {
    fn of(game: &Game) -> Result<Self, Problems> {
        let sim = game.start(None)?;
        let room = Viewer::new(game, &sim)?.room_loader().load(game, &sim);
        let of_title = game.project().music.as_ref().map(|name| name.as_str());
        let music = of_title.into_iter().chain(sim.music()).map(str::to_owned).collect();
        Ok(Self { pictures: room.picture_files().collect(), music })
    }

    fn when_needed(&self, origin: &Origin, length: usize) -> Needed {
        let Origin::Inside(folder, path) = origin else { return Needed::Start };
        let is_in = |name: &str| path.iter().next().is_some_and(|top| top.eq_ignore_ascii_case(name));
        let ending = path.extension().unwrap_or_default();
        let is_picture = Formats::PICTURES.endings.iter().any(|known| ending.eq_ignore_ascii_case(known));
        if is_in("sounds") {
            let is_first = length <= LARGEST_EFFECT || self.music.contains(&name_of(path));
            if is_first { Needed::Soon } else { Needed::Later }
        } else if is_picture && !self.pictures.contains(&folder.shown(path)) {
            Needed::Rooms
        } else {
            Needed::Start
        }
    }
}

/// The packs of `played`, which are the files of `game`.
pub(super) fn of(game: &Game, mut played: Contents) -> Result<Vec<Pack>, Problems> {
    let stock = embercast_game::stock();
    for path in stock.files_under(Path::new("")) {
        played.files.insert(Path::new(SERVED_STOCK).join(&path), Origin::Inside(stock.clone(), path));
    }
    let opening = Opening::of(game)?;
    let mut packs: BTreeMap<Needed, Vec<Pack>> = BTreeMap::new();
    for (path, origin) in &played.files {
        let bytes = origin.read()?;
        let needed = opening.when_needed(origin, bytes.len());
        let alike = packs.entry(needed).or_default();
        let open = alike.pop_if(|pack| pack.bytes.len() < FULL);
        let mut pack = open.unwrap_or(Pack { needed, holds: Vec::new(), bytes: Vec::new() });
        pack.holds.push((listing::name(path), bytes.len()));
        pack.bytes.extend_from_slice(&bytes);
        alike.push(pack);
    }
    Ok(packs.into_values().flatten().collect())
}
