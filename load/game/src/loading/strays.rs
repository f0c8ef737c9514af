//! Finds the rooms, scenarios, screens and scripts of a project that are not in their folders, so that nothing reads them.

use std::path::{Path, PathBuf};

use embercast_files::{Folder, Project};
use embercast_world::{Problem, limits};
use toml_edit::DocumentMut;

/// Where a TOML file is saved by a slip. The first is beside `game.toml`.
const WRONG_FOR_TOML: [&str; 5] = ["", "room", "screen", "script", "scripts"];
/// The same for a script.
const WRONG_FOR_SCRIPTS: [&str; 4] = ["", "screen", "screens", "script"];
/// The keys that give away what a TOML file is, and the folder for such a file.
const TELLING_KEYS: [(&str, &str); 4] =
    [("test", "tests"), ("grid", "rooms"), ("item", "screens"), ("add_to", "screens")];

/// A warning for each of them, which names its folder.
pub(super) fn unused_files(project: &Project) -> Vec<Problem> {
    let Some(folder) = project.art_folder().filter(|_| !project.is_one_room()) else { return Vec::new() };
    let warn = |file: &Path, home: &str| {
        let why = format!("this is not used: move it into the folder `{home}`");
        Problem::in_file(folder.shown(file), why).into_warning()
    };
    let mut warnings = Vec::new();
    for file in WRONG_FOR_TOML.iter().flat_map(|place| folder.list_files(place, &["toml"])) {
        warnings.extend(home_of(folder, &file).map(|home| warn(&file, home)));
    }
    let scripts: Vec<PathBuf> =
        WRONG_FOR_SCRIPTS.iter().flat_map(|place| folder.list_files(place, &["gob"])).collect();
    if !scripts.is_empty()
        && let Some(used) = used_scripts(project)
    {
        let unused = scripts.iter().filter(|file| !used.contains(&folder.shown(file)));
        warnings.extend(unused.map(|file| warn(file, "scripts")));
    }
    warnings
}

/// There is none for `game.toml`, or for another program's file.
fn home_of(folder: &Folder, file: &Path) -> Option<&'static str> {
    let source = folder.read_text(file, limits::TEXT_BYTES).ok()?;
    let document: DocumentMut = source.text().parse().ok()?;
    let (_, home) = TELLING_KEYS.into_iter().find(|(key, _)| document.contains_key(key))?;
    Some(home)
}

/// A room may list a script from anywhere in the project. So they are not known while any room has a mistake.
fn used_scripts(project: &Project) -> Option<Vec<PathBuf>> {
    let rooms = project.room_ids().into_iter().map(|id| project.room(&id));
    let mut used = Vec::new();
    for room in rooms.chain(project.scenarios()) {
        let room = room.ok()?;
        if !room.scripts.is_empty() {
            used.extend(project.scripts(&room).ok()?.iter().map(|script| script.path().to_owned()));
        }
    }
    Some(used)
}
