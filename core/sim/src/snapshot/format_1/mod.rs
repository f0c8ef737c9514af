//! Reads a room of a save of format 1 into the newest format.
//!
//! Format 1 has every value, changed or not, no grid, and of each entity's line only a hash. So what play had changed,
//! and what the room was like, are worked out from the room and the scripts as they are now.
#![expect(clippy::disallowed_types, reason = "serde's `flatten` can read floats, though no field is one")]

mod lines;
mod written;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use embercast_world::{Spaces, limits};
use gameplay_api::abi::EC_GHOST;
use gameplay_api::{CellPos, Fixed, Name, Number, Vec3};
use serde::Deserialize;

use self::lines::Line;
use self::written::Written;
use super::blueprint::Blueprint;
use super::format::{
    Cell, Fields, Form, Lock, Placed, SavedCell, SavedEntity, SavedRoom, SavedValue, Water, pair, vector,
};
use super::regions::{Region, is_buried, is_walled};
use super::restore::StoredRoom;
use super::{cells, matching};
use crate::Stage;
use crate::alignment::Alignment;

/// A room is taken for the same one if at least one in so many of its entities, doors and tiles are found.
const FOUND_ONE_IN: usize = 3;
/// Of fewer than this, all may have been moved in a room that is otherwise the same.
const FEWEST_TO_JUDGE_BY: usize = 4;

#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct Room {
    id: String,
    /// A hash of each entity's line.
    placed: Vec<u64>,
    serial: u32,
    player: u64,
    last_cell: Cell,
    music: Option<String>,
    lights: Vec<(u64, i32)>,
    discarded: [Vec<u64>; 2],
    doors: Vec<(Cell, i32)>,
    changed: Vec<Change>,
    sliding: Vec<(Cell, u16, i32)>,
    woken: Vec<Cell>,
    /// Every cell whose tile has fields.
    tiles: Vec<(Cell, String, Fields)>,
    entities: Vec<Entity>,
}

#[derive(Clone, Debug, Deserialize)]
struct Change {
    cell: Cell,
    low: i32,
    open: i32,
    cleared: bool,
    wall: Option<Cell>,
}

#[derive(Clone, Debug, Deserialize)]
struct Entity {
    name: u64,
    /// In whole points.
    health: u8,
    #[serde(flatten)]
    rest: SavedEntity,
}

impl Entity {
    fn with_health(&self) -> SavedEntity {
        SavedEntity { health: Some(Number::from_int(self.health.into()).0), ..self.rest.clone() }
    }
}

impl StoredRoom for Room {
    fn id(&self) -> &str {
        &self.id
    }

    fn player(&self) -> Option<Cow<'_, SavedEntity>> {
        self.entities.iter().find(|it| it.rest.handle == self.player).map(|it| Cow::Owned(it.with_health()))
    }

    fn read(&self, blueprint: &Blueprint) -> (Cow<'_, SavedRoom>, Alignment) {
        let stage = blueprint.stage();
        let shift = lines::find_shift(self, &blueprint.laid_out);
        let lines = lines::recognise(self, &stage.room, shift);
        let found =
            lines.iter().flatten().filter(|line| line.in_place).count() + self.fixtures_found(stage, shift);
        let all = self.placed.len() + self.fixture_count();
        let alignment = if all < FEWEST_TO_JUDGE_BY || found * FOUND_ONE_IN >= all {
            Alignment::shifted([limits::ROOM_EDGE as i32; 2], shift)
        } else {
            Alignment::lost()
        };

        let written = Written::find(stage);
        let is_refilled = |change: &Change| {
            let now = stage.room.grid.get(shifted(change.cell, shift));
            now.is_some_and(|cell| is_plain_wall(stage, cell)) && !written.any_cell
        };
        let is_relocked = |(at, _, fields): &(Cell, String, Fields)| {
            let now = stage.room.grid.get(shifted(*at, shift)).map(Lock::of);
            lock_in(fields).is_some_and(|lock| Some(lock) != now)
        };
        let is_intact = all > 0
            && found == all
            && !self.changed.iter().any(is_refilled)
            && !self.tiles.iter().any(is_relocked);
        let migration = Migration { old: self, blueprint, shift, lines, written, is_intact };
        let has_own_music = self.music != blueprint.laid_out.music && migration.written.music;
        let room = SavedRoom {
            id: self.id.clone(),
            rows: Vec::new(),
            storeys: Vec::new(),
            spawns: Vec::new(),
            start_height: None,
            placed: migration.placed(),
            states: BTreeMap::new(),
            spellings: Vec::new(),
            serial: self.serial,
            player: self.player,
            last_cell: self.last_cell,
            music: has_own_music.then(|| self.music.clone().unwrap_or_default()),
            lights: self.lights.clone(),
            discarded: self.discarded.clone(),
            cells: migration.cells(),
            edits: Default::default(),
            entities: self.entities.iter().map(|entity| migration.entity(entity)).collect(),
            scripts: Default::default(),
        };
        (Cow::Owned(room), alignment)
    }
}

fn shifted([x, y]: Cell, by: Cell) -> CellPos {
    CellPos { x: x.saturating_add(by[0]), y: y.saturating_add(by[1]) }
}

fn is_plain_wall(stage: &Stage, cell: &embercast_world::Cell) -> bool {
    matches!(Form::of(cell), Form::Wall | Form::Glass) && stage.tile_of(cell).is_none()
}

/// The lock that a door's fields show.
fn lock_in(fields: &Fields) -> Option<Lock> {
    match (fields.get("door.key")?, fields.get("door.manual")?) {
        (SavedValue::Name(key), SavedValue::Number(manual)) => {
            Some(Lock { key: *key, needs_signal: *manual == 0 })
        }
        _ => None,
    }
}

fn in_units([x, y]: Cell) -> Vec3 {
    Vec3::new(Fixed::CELL * x, Fixed::CELL * y, Fixed::ZERO)
}

impl Room {
    /// Its tiles, but for those of its doors.
    fn other_tiles(&self) -> impl Iterator<Item = &(Cell, String, Fields)> {
        let doors: BTreeSet<Cell> = self.doors.iter().map(|(at, _)| *at).collect();
        self.tiles.iter().filter(move |(at, ..)| !doors.contains(at))
    }

    fn fixture_count(&self) -> usize {
        self.doors.len() + self.other_tiles().count()
    }

    /// How many of its doors and tiles are in the new room, if all has moved by `shift`.
    fn fixtures_found(&self, stage: &Stage, shift: Cell) -> usize {
        let now = |was: Cell| stage.room.grid.get(shifted(was, shift));
        let slid: BTreeMap<Cell, Cell> =
            self.changed.iter().filter_map(|it| Some((it.cell, it.wall?))).collect();
        let doors =
            self.doors.iter().filter(|(at, _)| now(*at).is_some_and(|cell| Form::of(cell) == Form::Door));
        let tiles = self.other_tiles().filter(|(at, name, _)| {
            let tile = now(*slid.get(at).unwrap_or(at)).and_then(|cell| stage.tile_of(cell));
            tile.is_some_and(|tile| stage.rules.program.tiles[tile].name == *name)
        });
        doors.count() + tiles.count()
    }
}

struct Migration<'a> {
    old: &'a Room,
    blueprint: &'a Blueprint,
    /// How far the room's cells have moved.
    shift: Cell,
    /// For each line that the room had, the one that it is now, if it is known by its hash.
    lines: Vec<Option<Line>>,
    written: Written,
    /// Whether all that the save knows of the room is still there.
    is_intact: bool,
}

impl Migration<'_> {
    /// Of a line that is not known by its hash, there is only what its entity tells, if that is still in the room.
    fn placed(&self) -> Vec<Placed> {
        let room = &self.blueprint.stage().room;
        let survivors: BTreeMap<usize, &Entity> =
            self.old.entities.iter().filter_map(|it| Some((it.rest.placed? as usize, it))).collect();
        let describe = |(old, line): (usize, &Option<Line>)| match (line, survivors.get(&old)) {
            (Some(line), survivor) if line.in_place || survivor.is_none() => {
                let now = matching::describe(&room.entities[line.index]);
                let was = now.place() - in_units(self.shift);
                Placed { at: [was.x.0, was.y.0], storey: 0, ..now }
            }
            (_, Some(Entity { name, rest, .. })) => Placed {
                kind: rest.kind.clone(),
                name: *name,
                at: [rest.at[0], rest.at[1]],
                storey: 0,
                line: matching::UNKNOWN_LINE,
            },
            (_, None) => Placed { at: [i32::MIN; 2], ..Placed::default() },
        };
        self.lines.iter().enumerate().map(describe).collect()
    }

    fn entity(&self, old: &Entity) -> SavedEntity {
        let world = &self.blueprint.laid_out;
        let rules = &*self.blueprint.stage().rules;
        let mut entity = old.with_health();
        let at = vector(entity.at) + in_units(self.shift);
        let is_player = entity.handle == self.old.player;
        let line = entity.placed.and_then(|old| *self.lines.get(old as usize)?);
        let first = line.and_then(|line| self.blueprint.first(line.index as u32));

        let index = rules.kind_named(Name::of(&entity.kind));
        let kind = index.map(|index| rules.kind(index));
        if let Some((index, kind)) = index.zip(kind) {
            // Other rooms may have changed what the player has brought along.
            let kept = if is_player { &kind.kept[..] } else { &[] };
            self.written.drop_tuning(
                &mut entity.fields,
                rules,
                &kind.fields,
                self.blueprint.of_kind(index),
                kept,
            );
        }
        // A line that has gained a `storey` has another height.
        let is_upstairs = line.is_some_and(|line| world.stage.room.entities[line.index].storey > 0);
        let is_here = |place: Vec3| if is_upstairs { place.level() == at.level() } else { place == at };
        entity.unmoved = first.is_some_and(|first| is_here(first.body.at));
        // Scenery is often sunk into a wall or a floor on purpose. What is there to be touched is not.
        let is_scenery =
            kind.is_some_and(|kind| kind.ghost && kind.states.iter().all(|it| it.active.is_empty()));
        entity.buried = match first {
            Some(first) => is_buried(world, first) || first.body.is(EC_GHOST) && is_walled(world, at),
            None => is_scenery,
        };
        entity.cut_off = !is_player || self.is_intact && self.has_something_near(at.cell());
        entity.attached.take_if(|carrier| *carrier == 0 && first.is_some_and(|it| it.body.attached.0 == 0));
        entity
    }

    /// Whether the open cells round one hold anything to have come for. If so, it may be meant to be shut off.
    fn has_something_near(&self, at: CellPos) -> bool {
        let world = &self.blueprint.laid_out;
        let region = Region::round(world, vec![at], &BTreeSet::new());
        let is_beside = |at: CellPos| {
            [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]]
                .iter()
                .any(|by| region.has(world, shifted(pair(at), *by).middle()))
        };
        let mut cells = world.stage.room.grid.cells();
        world.entities.iter().any(|actor| is_beside(actor.body.at.cell()))
            || cells.any(|(at, cell)| {
                (world.terrain.tile(at).is_some() || Form::of(cell) == Form::Portal) && is_beside(at)
            })
    }

    fn cells(&self) -> Vec<SavedCell> {
        let old = self.old;
        let stage = self.blueprint.stage();
        let program = &stage.rules.program;
        // Unless the save shows otherwise, a cell is taken to have been what it is now.
        let as_now = |at: Cell| {
            let now = shifted(at, self.shift);
            let described = stage.room.grid.get(now).map(|cell| cells::describe(stage, now, cell));
            SavedCell { at, ..described.unwrap_or_default() }
        };
        let mut saved = BTreeMap::<Cell, SavedCell>::new();
        for (now, cell) in stage.room.grid.cells() {
            if Form::of(cell) != Form::Door && (cell.name.is_some() || Form::of(cell) == Form::Secret) {
                let at = [now.x - self.shift[0], now.y - self.shift[1]];
                saved.insert(at, as_now(at));
            }
        }
        for (at, open) in &old.doors {
            let door = saved.entry(*at).or_insert_with(|| as_now(*at));
            if door.form != Form::Door {
                // It has moved, and may have had a name.
                *door = SavedCell {
                    at: *at,
                    form: Form::Door,
                    name: Some(String::new()),
                    ..SavedCell::default()
                };
            }
            door.play.open = *open;
        }
        for change in &old.changed {
            let changed = saved.entry(change.cell).or_insert_with(|| as_now(change.cell));
            self.reshape(changed, change);
        }
        for (at, name, fields) in &old.tiles {
            let cell = saved.entry(*at).or_insert_with(|| as_now(*at));
            cell.play.fields = fields.clone();
            cell.lock = lock_in(fields).unwrap_or(cell.lock);
            if cell.play.wall.is_none() {
                cell.tile = Some(name.clone());
            }
            if let Some(&index) = program.tile_names.get(name) {
                let firsts = self.blueprint.of_tile(index);
                self.written.drop_tuning(
                    &mut cell.play.fields,
                    &stage.rules,
                    &program.tiles[index].fields,
                    firsts,
                    &[],
                );
            }
        }
        for (at, way, amount) in &old.sliding {
            saved.entry(*at).or_insert_with(|| as_now(*at)).play.sliding = Some((*way, *amount));
        }
        for at in &old.woken {
            saved.entry(*at).or_insert_with(|| as_now(*at)).play.woken = true;
        }
        saved.into_values().collect()
    }

    /// A plain wall stays whole and a plain floor level, unless the game has something that could have changed them.
    fn reshape(&self, saved: &mut SavedCell, change: &Change) {
        let is_plain = saved.tile.is_none();
        if is_plain && matches!(saved.form, Form::Wall | Form::Glass) && !self.written.any_cell {
            // It was something else, so it is not this one.
            saved.form = Form::Open;
        }
        let cleared = change.cleared || change.wall.is_some() && Fixed(change.open) == Fixed::ONE;
        let space = self.blueprint.laid_out.terrain.space(shifted(change.cell, self.shift));
        let may_have_moved =
            saved.form == Form::Open && !space.is_shut() && (!is_plain || self.written.any_cell);
        saved.play.cleared = cleared;
        saved.play.wall = change.wall;
        // Where a wall had only passed through, or a floor had given way, the water stayed.
        if cleared && !space.is_shut() {
            saved.play.water = Some(Water::of(space.water()));
        }
        saved.play.risen = Some(if may_have_moved { (Fixed(change.low) - space.foot()).0 } else { 0 });
    }
}
