//! A room: its grid, and the spawns, lights and entities in it.

mod air;
mod cell;
mod cell_keys;
mod grid;
mod look;
mod place;
mod placement;
mod presets;
mod scenario;
mod sequences;
mod shape_keys;
mod shared;
mod things;
mod vars;
mod wiring;

use std::sync::Arc;

pub use air::{Air, Particles};
pub use cell::{Cell, Portal, Shape};
pub use embercast_scene::{Compass, Lighting};
pub use grid::{Grid, LegendEntry};
pub use look::Look;
pub use placement::Placement;
pub use presets::{shape_corners, shape_names};
pub use scenario::Scenario;
pub use sequences::{Cutscene, Dialogue, Line, Mark};
pub use shared::SharedSequences;
pub use things::{Light, Spawn};
pub(crate) use vars::read_vars;
pub use vars::{Value, Var};
pub use wiring::Wiring;

use crate::names::{folded, stem_of};
use crate::reader::{Item, Table, read_toml};
use crate::schema::{HasDefault, cell::SPAWN, room as key};
use crate::{Colour, Located, Name, Paint, Problems, Source, limits, slips};

/// A room file, checked as far as it can be without its project and mods.
#[derive(Clone, Debug)]
pub struct Room {
    /// The file, which every span here points into.
    pub source: Arc<Source>,
    /// The file's stem: what portals and commands call the room.
    pub id: String,
    /// What players call the room.
    pub title: Option<String>,
    /// Where its light comes from.
    pub lighting: Lighting,
    /// The light that reaches everywhere.
    pub ambient: Colour,
    /// Light cells along a cell's edge: 1, 2, 4 or 8.
    pub detail: u32,
    /// What is seen above cells that are open to the sky.
    pub sky: Located<Paint>,
    /// Its bounce, fog and water.
    pub air: Air,
    /// Its cells.
    pub grid: Grid,
    /// Where the player may enter. There is at least one.
    pub spawns: Vec<Spawn>,
    /// Its sources of particles.
    pub particles: Vec<Particles>,
    /// Its authored lights.
    pub lights: Vec<Light>,
    /// The grid's entities, storey by storey and row by row, and then the listed ones.
    pub entities: Vec<Placement>,
    /// What plays while the player is here.
    pub music: Option<Name>,
    /// Its cutscenes.
    pub cutscenes: Vec<Cutscene>,
    /// Its dialogues.
    pub dialogues: Vec<Dialogue>,
    /// Script files that it names, relative to its own folder.
    pub scripts: Vec<Located<String>>,
    /// Its `[test]` table, if it is a scenario.
    pub test: Option<Scenario>,
}

impl Room {
    /// The spawn that is used when none is named.
    pub const START: &str = SPAWN.holds.usual;

    /// Reads a room, or finds every mistake in it.
    pub fn parse(source: &Arc<Source>) -> Result<Self, Problems> {
        read_toml(source, |top| read_room(source, top))
    }

    /// What players are shown: its title, or else its id in words.
    pub fn shown_title(&self) -> String {
        self.title.clone().unwrap_or_else(|| self.id.replace(['_', '-'], " "))
    }

    /// The spawn with this name, in any letter case.
    pub fn spawn(&self, name: &str) -> Option<&Spawn> {
        let name = folded(name);
        self.spawns.iter().find(|spawn| *spawn.name == name)
    }

    /// The spawn called `start`, or else the first.
    pub fn start(&self) -> &Spawn {
        self.spawn(Self::START).unwrap_or(&self.spawns[0])
    }
}

fn read_room(source: &Arc<Source>, top: &mut Table<'_>) -> Option<Room> {
    let title = key::NAME.written(top).map(|title| title.value);
    let lighting =
        key::LIGHTING.written(top).map(|word| if word == "lit" { Lighting::Lit } else { Lighting::Classic });
    let ambient = key::AMBIENT.written(top);
    let detail = key::DETAIL.value(top) as u32;
    let sky = key::SKY.value(top);
    let air = Air::read(top);
    for span in slips::legend_lines_lost_as_comments(source.text()) {
        top.complain(span, "`#` starts a comment, so this line would do nothing; write `\"#\" = { … }`");
    }
    let (grid, mut entities) =
        grid::read(top).map_or((None, Vec::new()), |(grid, placed)| (Some(grid), placed));
    let spawns = things::read_spawns(top, grid.as_ref());
    let lights = read_list(top, key::LIGHTS.name, 0, limits::LIGHTS, |it| Light::read(it, grid.as_ref()));
    let particles = read_list(top, key::PARTICLES.name, 0, limits::PARTICLE_SOURCES, |it| {
        Particles::read(it, grid.as_ref())
    });
    let listed = read_list(top, key::ENTITIES.name, entities.len(), limits::ENTITIES, |it| {
        Placement::read(it, grid.as_ref())
    });
    entities.extend(listed);
    let music = key::MUSIC.written(top);
    let cutscenes = sequences::read_named(top, key::CUTSCENES.name, |name, keys| {
        Cutscene::read(name, keys, sequences::Home::Room(grid.as_ref()))
    });
    let dialogues = sequences::read_named(top, key::DIALOGUES.name, Dialogue::read);
    let scripts = top.each(key::SCRIPTS.name, Item::located_text);
    let test = top.read(key::TEST.name, |it| Scenario::read(it, grid.as_ref()));

    let wants_light = ambient.is_some() || !lights.is_empty();
    Some(Room {
        source: source.clone(),
        id: stem_of(source.path()),
        title,
        lighting: lighting.unwrap_or(if wants_light { Lighting::Lit } else { Lighting::Classic }),
        ambient: ambient.unwrap_or(key::AMBIENT.holds.default()),
        detail,
        sky,
        air,
        grid: grid?,
        spawns,
        particles,
        lights,
        entities,
        music,
        cutscenes,
        dialogues,
        scripts,
        test,
    })
}

/// Reads the list `key`, unless with the `earlier` ones it is longer than `limit`.
fn read_list<'a, T>(
    top: &mut Table<'a>,
    key: &'static str,
    earlier: usize,
    limit: usize,
    read: impl FnMut(Item<'a>) -> Option<T>,
) -> Vec<T> {
    let list = top.get(key);
    let count = earlier + list.map_or(0, |list| list.list().len());
    if count > limit {
        let span = list.map_or(0..0, Item::key_span);
        top.complain(span, format!("this room has {count} of `{key}`, over the limit of {limit}"));
        return Vec::new();
    }
    list.into_iter().flat_map(Item::list).filter_map(read).collect()
}
