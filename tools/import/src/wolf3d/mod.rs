//! Imports every map of Wolfenstein 3D or Spear of Destiny, with the game's own pictures and sounds.
//!
//! [`maps`] and [`pages`] decode the files. [`level`] makes a room of each map, from the tables in [`objects`],
//! [`enemies`] and [`routes`], and [`assets`] collects the art and the kinds that the rooms turn out to need.

mod assets;
mod enemies;
pub(crate) mod files;
mod level;
pub(crate) mod maps;
mod objects;
pub(crate) mod pages;
mod palette;
mod routes;
mod sounds;

use std::path::Path;

use embercast_sim::Skill;
use embercast_world::Problem;

use crate::draft::{self, Draft};
use crate::{Destination, Report};
use assets::Assets;
use files::Release;
use level::Level;
use maps::room_id;
use pages::Pages;
use routes::Routes;

/// Imports the game whose files are in the folder `data`. Of several there, naming one's file chooses it.
pub fn import_wolf3d(data: &Path, skill: Skill, destination: &Destination<'_>) -> Result<Report, Problem> {
    destination.is_project()?;
    let mut draft = Draft::default();
    let Release { edition, title, map_head, game_maps, packing, pages } =
        Release::read(data, &mut draft.report)?;
    let mut maps = maps::decode(&map_head, &game_maps, packing)?;
    for full in maps.extract_if(.., |map| !(0..map.ground.len()).any(|cell| level::is_vacant(map, cell))) {
        draft.report.leave_out(room_id(full.slot), "it has no cell for the player to stand in");
    }
    let Some(first) = maps.first() else {
        return Err(Problem::in_file(game_maps.path, "no map has a cell for the player to stand in"));
    };
    for part in ["music and synthesised sounds", "menus", "the status bar"] {
        draft.report.leave_out(part, "the engine has its own");
    }

    let routes = Routes { edition, slots: maps.iter().map(|map| map.slot).collect() };
    let mut assets = Assets::new(edition, Pages::new(&pages)?, draft);
    for (place, stock_sprite) in ["knife_view", "pistol_view"].into_iter().enumerate() {
        assets.held_weapon(stock_sprite, place);
    }
    for map in destination.counting("Converting maps", maps.iter()) {
        let room = Level::new(map, &routes, skill, &mut assets).room(title);
        assets.draft.add_room(&room_id(map.slot), &room, &game_maps.path)?;
    }
    destination.accept(assets.finish(), &game_maps.path, &draft::settings(title, &room_id(first.slot)))
}
