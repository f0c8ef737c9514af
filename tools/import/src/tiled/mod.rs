//! Imports a Tiled map as one room.
//!
//! [`reader`] loads it, [`layers`] gives each layer its role, [`storeys`] its storey, [`cells`] and [`objects`] draft
//! the room, [`trial`] takes out what the game refuses, and [`pictures`] cuts the art that is still wanted.

mod cells;
mod classes;
mod element;
mod json;
mod layers;
mod objects;
mod pictures;
mod properties;
mod reader;
mod storeys;
mod tile_data;
mod trial;

use std::path::{Path, PathBuf};

use embercast_disk::Scratch;
use embercast_files::{Folder, Project};
use embercast_game::Game;
use embercast_world::{Problem, Problems};

use crate::destination::SETTINGS_FILE;
use crate::draft::{self, Draft};
use crate::keys::{Keys, Origin};
use crate::room_file::{RoomFile, Storey};
use crate::{Destination, Report};
use classes::Classes;
use layers::Layers;
use pictures::Pictures;
use properties::Properties;
use storeys::Storeys;

/// Bytes in one of Tiled's files.
const FILE_BYTES: usize = 64 << 20;

/// The keys of a room that the map's layers make, and that its properties therefore can't.
const MADE_BY_LAYERS: [&str; 8] = ["format", "grid", "legend", "layer", "storey", "spawn", "light", "entity"];

/// What a map doesn't say of itself.
#[derive(Debug, Default)]
pub struct TiledOptions {
    /// The wall layers, if their own names don't tell.
    pub walls: Vec<String>,
    /// Its `.tiled-project` file, if that is not the nearest.
    pub project: Option<PathBuf>,
}

/// Imports the TMX or JSON map in `file`.
///
/// `open` opens a project with its mods: they decide which kinds, tile types and properties the room may have.
pub fn import_tiled<E: From<Problem> + From<Problems>>(
    file: &Path,
    options: &TiledOptions,
    destination: &Destination<'_>,
    open: impl FnOnce(&Path) -> Result<Game, E>,
) -> Result<Report, E> {
    let is_project = destination.is_project()?;
    let id = room_id(file);
    let mut draft = Draft::default();
    let report = &mut draft.report;

    let map = reader::load(file, report)?;
    let layers = Layers::new(&map, &options.walls, report)?;
    let properties = Properties::new(&layers, Classes::for_map(file, options.project.as_deref(), report)?);
    let mut pictures = Pictures::new(&id);
    let found = Storeys::find(&layers, &properties, report)?;
    let mut draw = |storey| cells::draw(&layers, &found, storey, &properties, &mut pictures, report);
    let (grid, floored) = draw(0)?;
    let mut storeys = Vec::new();
    for keys in found.keys() {
        storeys.push(Storey { keys, grid: draw(storeys.len() + 1)?.0 });
    }
    let things = objects::place(&layers, &found, &properties, &mut pictures, report)?;
    let mut settings = properties.of_map(&map, report);
    settings.retain(|key| match &key.origin {
        Origin::Author(property) if MADE_BY_LAYERS.contains(&key.name()) => {
            report.leave_out(&**property, "the import writes this key itself");
            false
        }
        _ => true,
    });
    let title = settings.get("name").and_then(|name| name.value.as_str()).unwrap_or(&id);
    let game_settings = draft::settings(title, &id);

    let heading = format!("Imported from {}.", file.file_name().unwrap_or_default().display());
    let mut room = RoomFile { heading, settings, grid, layers: Vec::new(), storeys, things };
    let empty_project = if is_project { None } else { Some(empty_project(&id, &game_settings)?) };
    let folder = empty_project.as_ref().map_or(destination.folder, |folder| folder.path());
    // The project won't open without the room that it starts in, which may be the one to be written.
    let is_absent = Folder::Disk(folder.to_owned()).find(&format!("rooms/{id}.toml")).is_none();
    let stand_in = (is_absent && Project::open(folder).is_err()).then(|| {
        tempfile::Builder::new().prefix(&id).suffix(".toml").rand_bytes(0).tempfile_in(folder.join("rooms"))
    });
    let game = open(folder)?;
    drop(stand_in);
    trial::Trial::new(&game, &id, file, report).settle(&mut room, &floored)?;

    let entries = room.grids().flat_map(|grid| &grid.entries);
    let keys = entries.map(|entry| &entry.keys).chain(room.things.iter().map(|thing| &thing.keys));
    let art = keys.flat_map(Keys::iter).filter(|key| matches!(key.origin, Origin::NewArt));
    pictures.write(art.filter_map(|key| key.value.as_str()).collect(), file, destination, &mut draft)?;
    draft.add_room(&id, &room, file)?;
    let mut report = destination.accept(draft, file, &game_settings)?;
    // It can't be refused for these: of two maps that name each other, one must be imported first.
    let broken = if is_project { game.check().problems } else { Problems::default() };
    for problem in broken.iter() {
        report.note(format!(
            "`check` now finds a mistake in {}: {}.",
            problem.file().display(),
            problem.message()
        ));
    }
    Ok(report)
}

/// The file's stem, without what would hide the room's file or keep its name from matching.
fn room_id(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().replace('\\', "_");
    match stem.trim_start_matches(|letter: char| letter == '.' || letter.is_whitespace()).trim_end() {
        "" => "map".to_owned(),
        id => id.to_owned(),
    }
}

/// What a first import's room is tried in: a project with only the stock art and mods.
fn empty_project(id: &str, settings: &str) -> Result<Scratch, Problem> {
    let make = || {
        let folder = Scratch::temporary()?;
        std::fs::create_dir(folder.path().join("rooms"))?;
        std::fs::write(folder.path().join(format!("rooms/{id}.toml")), "")?;
        std::fs::write(folder.path().join(SETTINGS_FILE), settings)?;
        Ok(folder)
    };
    make().map_err(|error: std::io::Error| {
        Problem::in_file(std::env::temp_dir(), format!("a temporary project can't be written here: {error}"))
    })
}
