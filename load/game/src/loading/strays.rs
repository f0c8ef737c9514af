//! Finds the rooms, screens and scripts that lie beside `game.toml`, where nothing reads them.

use std::path::Path;

use embercast_files::Folder;
use embercast_world::{Problem, limits};
use toml_edit::DocumentMut;

/// The keys that give away what a TOML file is, and the folder for such a file.
const TELLING_KEYS: [(&str, &str); 4] =
    [("test", "tests"), ("grid", "rooms"), ("item", "screens"), ("add_to", "screens")];

/// A warning for each of them, which names its folder.
pub(super) fn unused_files(project: &Folder) -> Vec<Problem> {
    let warn = |file: &Path, home: &str| {
        let why = format!("this is not used: move it into the folder `{home}`");
        Problem::in_file(project.shown(file), why).into_warning()
    };
    let mut warnings = Vec::new();
    for file in project.list_files("", &["gob"]) {
        warnings.push(warn(&file, "scripts"));
    }
    for file in project.list_files("", &["toml"]) {
        warnings.extend(home_of(project, &file).map(|home| warn(&file, home)));
    }
    warnings
}

/// There is none for `game.toml`, or for another program's file.
fn home_of(project: &Folder, file: &Path) -> Option<&'static str> {
    let source = project.read_text(file, limits::TEXT_BYTES).ok()?;
    let document: DocumentMut = source.text().parse().ok()?;
    let (_, home) = TELLING_KEYS.into_iter().find(|(key, _)| document.contains_key(key))?;
    Some(home)
}
