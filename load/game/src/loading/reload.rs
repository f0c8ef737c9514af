//! Opens a game again when one of its files is saved, and carries play over into the new version.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use embercast_disk::{self as disk, Change, Watcher};
use embercast_files::Folder;
use embercast_sim::Sim;
use embercast_system::clock::Stopwatch;
use embercast_world::Problems;

use super::game::Game;

/// An editor or a linker writes a file in several steps, so a change waits for this much quiet.
const QUIET: Duration = Duration::from_millis(120);
/// But no longer than this, in a folder where something else is always going on.
const PATIENCE: Duration = Duration::from_secs(2);

/// The folders of a project or a mod that a game reads, each with how many levels of folders it has inside.
const FOLDERS: [(&str, usize); 9] = [
    ("rooms", 0),
    ("scripts", 8),
    ("screens", 0),
    ("textures", 2),
    ("sounds", 0),
    ("sprites", 2),
    ("lib", 1),
    ("lang", 0),
    ("fonts", 0),
];

/// Watches the files of a game that is being played.
pub struct Reloader {
    reopen: Box<dyn FnMut() -> Result<Game, Problems>>,
    watched: Watched,
    watcher: Watcher,
    /// Since the first and the last of the changes that are waiting.
    stirred: Option<(Stopwatch, Stopwatch)>,
    /// Whether one of the watched files has changed.
    stale: bool,
    error: Option<Problems>,
}

impl Reloader {
    /// Starts to watch. `reopen` opens the same game, with its mods, from the files as they then are.
    pub fn new(game: &Game, sim: &Sim, reopen: impl FnMut() -> Result<Game, Problems> + 'static) -> Self {
        let mut reloader = Self {
            reopen: Box::new(reopen),
            watched: Watched::default(),
            watcher: Watcher::default(),
            stirred: None,
            stale: false,
            error: None,
        };
        reloader.watch(Watched::of(game, sim));
        reloader
    }

    /// Call this once a frame, between ticks. After a change it gives the game and the play that are to take the
    /// place of these; a viewer of the old ones must be made anew.
    ///
    /// If the change is broken it gives nothing, and [`error`](Self::error) says why until it is mended.
    pub fn poll(&mut self, game: &Game, sim: &Sim) -> Option<(Game, Sim)> {
        let now = Stopwatch::start();
        for change in self.watcher.changes() {
            let is_read =
                |path: &PathBuf| self.watched.files.contains(path) || self.watched.folders.contains(path);
            self.stale |= match change {
                Change::Paths(paths) => paths.iter().any(is_read),
                Change::Unknown => true,
            };
            self.stirred = Some((self.stirred.map_or(now, |(first, _)| first), now));
        }
        self.stirred.take_if(|(first, last)| last.elapsed() >= QUIET || first.elapsed() >= PATIENCE)?;
        let watched = Watched::of(game, sim);
        if !std::mem::take(&mut self.stale) && watched == self.watched {
            return None;
        }
        // Watching comes before reading, so that no change falls between the two.
        self.watch(watched);
        let reloaded = (self.reopen)().and_then(|game| sim.carried_over(&game).map(|sim| (game, sim)));
        let reloaded =
            reloaded.and_then(|(game, sim)| game.check_pictures(sim.stage()).map(|()| (game, sim)));
        let reloaded = reloaded.and_then(|(game, sim)| game.check_words().map(|()| (game, sim)));
        self.error = reloaded.as_ref().err().cloned();
        let (game, sim) = reloaded.ok()?;
        let watched = Watched::of(&game, &sim);
        if watched != self.watched {
            self.watch(watched);
        }
        Some((game, sim))
    }

    /// Has a reload follow though no file has changed: after the Mods menu has been used, for one.
    pub fn request(&mut self) {
        self.stale = true;
        self.stirred = Some((Stopwatch::start(), Stopwatch::start()));
    }

    /// Why the files as they now are can't be played. The game goes on with what it had.
    pub fn error(&self) -> Option<&Problems> {
        self.error.as_ref()
    }

    fn watch(&mut self, watched: Watched) {
        self.watcher.watch(&watched.folders);
        self.watched = watched;
    }
}

/// The files on disk that a game may read, and the folders that they are or may come to be in, by whole path.
///
/// It goes no deeper than a game does, so a mod's build folder, or all that lies below a lone room, costs nothing.
#[derive(Debug, Default, PartialEq, Eq)]
struct Watched {
    files: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

impl Watched {
    fn of(game: &Game, sim: &Sim) -> Self {
        let mut watched = Self::default();
        let room = sim.stage().room();
        for folder in game.art_folders() {
            if let Folder::Disk(root) = folder {
                watched.add_root(root);
            }
        }
        // A mod that can't be loaded yet is in no game's list, and is soon to be mended.
        for path in
            game.project().root().into_iter().flat_map(|root| watched.enter(root, "mods")).collect::<Vec<_>>()
        {
            if disk::is_folder(&path) { watched.add_root(&path) } else { watched.add_file(&path) }
        }
        game.mods()
            .list()
            .iter()
            .filter_map(|info| info.path.as_deref())
            .for_each(|path| watched.add_file(path));
        if game.project().is_one_room() {
            let beside = room.source.path().parent().unwrap_or(Path::new(""));
            for file in Folder::Disk(beside.to_owned()).list_files("", &["toml", "gob"]) {
                watched.add_file(&beside.join(file));
            }
            room.scripts.iter().for_each(|script| watched.add_file(&beside.join(&**script)));
        }
        watched
    }

    /// The folder of a project or a mod.
    fn add_root(&mut self, root: &Path) {
        let mut files = Folder::Disk(root.to_owned()).list_files("", &["toml", "gob"]);
        files.retain(|file| !file.ends_with("Cargo.toml"));
        files.iter().for_each(|file| self.add_file(&root.join(file)));
        for (name, depth) in FOLDERS {
            self.add_folder(root, name, depth);
        }
    }

    fn add_folder(&mut self, parent: &Path, name: &str, depth: usize) {
        for path in self.enter(parent, name) {
            match path.parent().zip(path.file_name().and_then(|name| name.to_str())) {
                Some((parent, name)) if depth > 0 && disk::is_folder(&path) => {
                    self.add_folder(parent, name, depth - 1)
                }
                _ => _ = self.files.insert(path),
            }
        }
    }

    /// Adds the folder called `name` in any letter case, and gives the whole paths of what is in it.
    fn enter(&mut self, parent: &Path, name: &str) -> Vec<PathBuf> {
        let found = Folder::Disk(parent.to_owned()).find(name).and_then(|inner| whole(&parent.join(inner)));
        let Some(folder) = found.filter(|folder| disk::is_folder(folder)) else { return Vec::new() };
        let paths = Folder::Disk(folder.clone()).list("").iter().map(|name| folder.join(name)).collect();
        self.folders.insert(folder);
        paths
    }

    /// A file that need not exist, since a compiler may have taken it away for the moment.
    fn add_file(&mut self, file: &Path) {
        if let Some((folder, name)) =
            file.parent().and_then(whole).zip(file.file_name()).filter(|_| !disk::is_folder(file))
        {
            self.files.insert(folder.join(name));
            self.folders.insert(folder);
        }
    }
}

fn whole(path: &Path) -> Option<PathBuf> {
    disk::real_path(path).ok()
}
