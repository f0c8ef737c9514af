//! A project: its `game.toml`, and where its rooms and scripts are. A lone room file is a small project too.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_world::reader::{Item, read_toml};
use embercast_world::{Name, Problem, Problems, ProjectRules, Room, Source, limits, name_of, stem_of};

use crate::rooms::{RoomFiles, RoomFolder, no_room};
use crate::{ArtStyle, Folder, read_source};

const SETTINGS_FILE: &str = "game.toml";
const ROOMS: &str = "rooms";

/// A game's files, and its settings.
#[derive(Clone, Debug)]
pub struct Project {
    /// What saves and settings call the game.
    pub id: String,
    /// What players call it.
    pub title: String,
    /// The id of the room that play starts in.
    pub start: String,
    /// What it says about how the game plays.
    pub rules: ProjectRules,
    /// The ids of the stock mods that it is played with, unless that is all of them.
    pub stock: Option<Vec<Name>>,
    /// The ids of the installed mods that it is played with.
    pub mods: Vec<Name>,
    /// What plays on its title screen.
    pub music: Option<Name>,
    /// What it says of its art.
    pub art: ArtStyle,
    /// Its `game.toml`, which those names point into.
    pub source: Option<Arc<Source>>,
    folder: Folder,
    /// Whether `folder` has a `game.toml`, and so may have art and scripts.
    whole: bool,
    /// The room file that was opened, if it wasn't the project as a whole.
    opened_room: Option<PathBuf>,
    /// The folders of its mods that have rooms, the last mod's first, each with whether it is an episode.
    mods_with_rooms: Vec<(Folder, bool)>,
}

impl Project {
    /// The picture, at the top of its folder, that is its window's icon.
    pub const ICON_FILE: &str = "icon.png";

    /// Opens a project's folder, its `game.toml`, or one room file inside or outside a project.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        let found = embercast_disk::entry(path)
            .map_err(|error| Problem::in_file(path, format!("it can't be opened: {error}")))?;
        if found == embercast_disk::Entry::Folder {
            return Self::in_folder(Folder::Disk(path.to_owned()));
        }
        let parent = path.parent().unwrap_or(Path::new(""));
        let is_settings = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SETTINGS_FILE));
        if is_settings && !read_source(path, limits::TEXT_BYTES).is_ok_and(|file| Room::parse(&file).is_ok())
        {
            return Self::in_folder(Folder::Disk(parent.to_owned()));
        }
        let start = stem_of(path);
        let around = match project_around(parent) {
            Some(root) => Self::in_folder(Folder::Disk(root))?,
            None => Self {
                id: name_of(path),
                title: start.clone(),
                start: String::new(),
                rules: ProjectRules::default(),
                stock: None,
                mods: Vec::new(),
                music: None,
                art: ArtStyle::default(),
                source: None,
                folder: Folder::Disk(parent.to_owned()),
                whole: false,
                opened_room: None,
                mods_with_rooms: Vec::new(),
            },
        };
        Ok(Self { start, opened_room: Some(path.to_owned()), ..around })
    }

    /// Opens the project whose `game.toml` is at the top of `folder`.
    pub fn in_folder(folder: Folder) -> Result<Self, Problems> {
        let file = folder.find(SETTINGS_FILE).ok_or_else(|| match folder.lookalike("", SETTINGS_FILE) {
            Some(file) => {
                Problem::in_file(folder.shown(&file), "name this file game.toml, with nothing after that")
            }
            None => {
                let message = "this folder has no game.toml; name a project's folder, or one room file";
                Problem::in_file(folder.shown(Path::new("")), message)
            }
        })?;
        let source = folder.read_text(&file, limits::TEXT_BYTES)?;
        let rooms = room_names(&folder);
        let screens = folder.read_screens()?;
        read_toml(&source, |top| {
            let id = top.read("id", read_id);
            let title = top.read("title", Item::text).map(str::to_owned);
            let stock = top.has("stock").then(|| top.each("stock", Item::name));
            let mods = top.each("mods", Item::name);
            let music = top.read("music", Item::name);
            let art = ArtStyle::read(top);
            // The player's settings are read, over these defaults, by whoever has a window.
            top.has("settings");
            let start = match &rooms[..] {
                [only] if top.get("start").is_none() => Some(only.clone()),
                _ => top.need("start", "a project").and_then(|item| read_start(item, &folder, &rooms)),
            };
            let rules = ProjectRules { screens, ..ProjectRules::read(&source, top) };
            let id = id.unwrap_or_else(|| "game".to_owned());
            let title = title.unwrap_or_else(|| id.clone());
            let source = Some(source.clone());
            Some(Self {
                id,
                title,
                start: start?,
                rules,
                stock,
                mods,
                music,
                art,
                source,
                folder,
                whole: true,
                opened_room: None,
                mods_with_rooms: Vec::new(),
            })
        })
    }

    /// The folder whose `textures` and `sprites` replace the stock ones. A lone room file has none.
    pub fn art_folder(&self) -> Option<&Folder> {
        self.whole.then_some(&self.folder)
    }

    /// Its folder, if it is a whole project on disk.
    pub fn root(&self) -> Option<&Path> {
        if let Some(Folder::Disk(root)) = self.art_folder() { Some(root) } else { None }
    }

    /// Whether one room file was opened, and not a project as a whole.
    pub fn is_one_room(&self) -> bool {
        self.opened_room.is_some()
    }

    /// Takes in the rooms of these mods, of which the last to load comes first.
    ///
    /// A mod whose manifest has a `start` is an episode: play starts there, and its rooms come before the project's.
    pub fn add_rooms_of(&mut self, mods: &[ModFiles]) {
        for ModFiles { folder, start } in mods {
            if folder.find(ROOMS).is_some() {
                self.mods_with_rooms.push((folder.clone(), start.is_some()));
            }
        }
        if let Some(start) = mods.iter().find_map(|it| it.start.clone()).filter(|_| !self.is_one_room()) {
            self.start = start;
        }
    }

    /// Whether a file is one of a mod's rooms.
    pub fn is_a_mods_room(&self, file: &Path) -> bool {
        self.mods_with_rooms
            .iter()
            .any(|(folder, _)| file.ancestors().nth(2) == Some(&folder.shown(Path::new(""))))
    }

    /// Lists the rooms: the project's, or for a lone room file the files beside it, and those of its mods.
    pub fn room_files(&self) -> RoomFiles {
        let of_mods = |episodes: bool| {
            let chosen = self.mods_with_rooms.iter().filter(move |(_, is_episode)| *is_episode == episodes);
            chosen.map(|(folder, _)| RoomFolder::list(folder, ROOMS))
        };
        let own = RoomFolder::list(&self.folder, if self.whole { ROOMS } else { "" });
        RoomFiles::new(self.opened_room.clone(), of_mods(true).collect(), own, of_mods(false).collect())
    }

    /// The ids of its own rooms, and of its episodes'.
    pub fn room_ids(&self) -> Vec<String> {
        self.room_files().ids()
    }

    /// Reads the room called `id`.
    pub fn room(&self, id: &str) -> Result<Room, Problems> {
        self.room_files().room(id)
    }

    /// Reads each of the project's scenario files.
    pub fn scenarios(&self) -> Vec<Result<Room, Problems>> {
        let files = if self.whole { self.folder.list_files("tests", &["toml"]) } else { Vec::new() };
        files.iter().map(|file| Room::parse(&self.folder.read_text(file, limits::TEXT_BYTES)?)).collect()
    }

    /// Reads the project's scripts, and then any others that `room` names.
    pub fn scripts(&self, room: &Room) -> Result<Vec<Arc<Source>>, Problems> {
        let mut problems = Problems::default();
        let mut files = if self.whole { self.folder.script_files()? } else { Vec::new() };
        let beside = room
            .source
            .path()
            .parent()
            .and_then(|parent| if self.whole { parent.file_name()?.to_str() } else { Some("") });
        for name in &room.scripts {
            let find = |inside: &str| self.folder.find(&format!("{inside}/{}", **name));
            match beside.and_then(find).or_else(|| find("scripts")).or_else(|| find("")) {
                Some(file) if files.contains(&file) => {}
                Some(file) => files.push(file),
                None => {
                    let message = format!("there is no script `{}` in this room's folder", **name);
                    problems.push(room.source.problem(name.span.clone(), message));
                }
            }
        }
        let scripts = problems.keep(self.folder.read_scripts(&files)).unwrap_or_default();
        problems.or(scripts)
    }
}

/// The project whose `rooms` or `tests` folder this is.
fn project_around(folder: &Path) -> Option<PathBuf> {
    let named = |folder: &Path| {
        folder
            .file_name()
            .is_some_and(|name| ["rooms", "tests"].iter().any(|known| name.eq_ignore_ascii_case(known)))
    };
    let folder = if named(folder) { folder.to_owned() } else { embercast_disk::real_path(folder).ok()? };
    let root = folder.parent().filter(|_| named(&folder))?;
    Folder::Disk(root.to_owned()).find(SETTINGS_FILE).map(|_| root.to_owned())
}

fn room_names(folder: &Folder) -> Vec<String> {
    folder.list_files(ROOMS, &["toml"]).iter().map(|file| name_of(file)).collect()
}

/// A mod's folder, as a game takes it in.
#[derive(Clone, Debug)]
pub struct ModFiles {
    /// All that is in it.
    pub folder: Folder,
    /// The room that its manifest starts play in, if it is an episode.
    pub start: Option<String>,
}

/// Whether a mod's folder has the room that its manifest starts play in.
pub fn check_episode_start(folder: &Folder, manifest: &Arc<Source>, start: &Name) -> Result<(), Problem> {
    let rooms = room_names(folder);
    if rooms.contains(&start.value) {
        return Ok(());
    }
    Err(manifest.problem(start.span.clone(), no_room(folder, ROOMS, start, &rooms)))
}

fn read_id(item: Item<'_>) -> Option<String> {
    let id = item.name()?.value;
    let plain =
        id.len() <= 64 && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'));
    if plain { Some(id) } else { item.expected("at most 64 letters from a to z, digits, `_` and `-`") }
}

fn read_start(item: Item<'_>, folder: &Folder, rooms: &[String]) -> Option<String> {
    let start = item.name()?.value;
    if rooms.contains(&start) {
        return Some(start);
    }
    item.refuse(no_room(folder, ROOMS, &start, rooms))
}
