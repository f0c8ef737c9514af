//! Tries a room on the game, and takes out what the game refuses, until the rest passes.
//!
//! So the importer keeps no list of keys, kinds or textures, and a project's own scripts and art count. The room is
//! tried with each key on a line of its own: a problem's line then tells which property or object to blame.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use embercast_game::Game;
use embercast_world::{Problem, Problems, Room, Source};

use crate::drawing::Sort;
use crate::keys::{self, Fallback, Key, Keys, Origin};
use crate::room_file::{Role, RoomFile, Thing, quoted};
use crate::{Omission, Report};

/// How many open cells are tried as the start of a map that has none.
const STARTS_TRIED: usize = 32;
/// Stands in for the textures that are not in the project yet.
const STAND_IN: &str = "\"#808080\"";

/// One of a room's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Table {
    Settings,
    /// Any `[[storey]]`. The room can't do without its keys.
    Storey,
    Entry {
        storey: usize,
        index: usize,
    },
    Thing(usize),
}

/// The room as it is tried.
#[derive(Default)]
struct TrialText {
    text: String,
    /// For each line, its table and its key, unless it is the table's header.
    lines: Vec<(Table, Option<Vec<String>>)>,
}

impl TrialText {
    fn new(room: &RoomFile) -> Self {
        let mut sheet = Self::default();
        for (storey, grid) in room.grids().enumerate() {
            let marks = grid.marks(if storey == 0 { Sort::Ground } else { Sort::Storey });
            let rows = format!("grid = {}\n", grid.grid(&marks));
            match storey.checked_sub(1) {
                None => sheet.add_table(Table::Settings, &rows, &room.settings),
                Some(index) => {
                    sheet.add_table(Table::Storey, &format!("[[storey]]\n{rows}"), &room.storeys[index].keys)
                }
            }
            let legend = if storey == 0 { "legend" } else { "storey.legend" };
            for (index, (entry, mark)) in grid.entries.iter().zip(marks).enumerate() {
                let header = format!("[{legend}.{}]\n", quoted(&mark.to_string()));
                sheet.add_table(Table::Entry { storey, index }, &header, &entry.keys);
            }
        }
        for (index, thing) in room.things.iter().enumerate() {
            sheet.add_table(Table::Thing(index), &thing.role.header(), &thing.keys);
        }
        sheet
    }

    fn add_table(&mut self, table: Table, header: &str, keys: &Keys) {
        self.add(header, table, None);
        for key in keys.iter() {
            let value = match key.origin {
                Origin::NewArt if key.name() == "sprite" => continue,
                Origin::NewArt => STAND_IN.to_owned(),
                _ => key.value.to_string(),
            };
            let path: Vec<String> = key.path.iter().map(|part| quoted(part).to_string()).collect();
            self.add(&format!("{} = {value}\n", path.join(".")), table, Some(&key.path));
        }
    }

    fn add(&mut self, text: &str, table: Table, key: Option<&Vec<String>>) {
        self.text += text;
        self.lines.extend(text.matches('\n').map(|_| (table, key.cloned())));
    }
}

pub(super) struct Trial<'a> {
    game: &'a Game,
    id: &'a str,
    map: &'a Path,
    report: &'a mut Report,
    /// The fallbacks that were taken, each after its thing's label. Those of things that go anyway aren't listed.
    changes: Vec<(String, Omission)>,
}

impl<'a> Trial<'a> {
    /// A trial for the room `id`, which comes from the file `map`.
    pub(super) fn new(game: &'a Game, id: &'a str, map: &'a Path, report: &'a mut Report) -> Self {
        Self { game, id, map, report, changes: Vec::new() }
    }

    /// Leaves a room that passes `check`. `floored` says which cells to prefer if a start must be picked.
    pub(super) fn settle(mut self, room: &mut RoomFile, floored: &[bool]) -> Result<(), Problems> {
        let mut starts = None;
        let mut picked = None;
        // Each round takes out a key or a thing, or uses up a fallback or a start.
        loop {
            if !room.things.iter().any(|thing| matches!(thing.role, Role::Spawn(_))) {
                let starts =
                    starts.get_or_insert_with(|| free_cells(room, floored).into_iter().take(STARTS_TRIED));
                let message = "this map has no start, and no open cell that the player fits in";
                let at = room.grid.middle(starts.next().ok_or_else(|| Problem::in_file(self.map, message))?);
                let keys = Keys::default().with("at", keys::place(at));
                room.things.push(Thing { label: String::new(), role: Role::Spawn(Room::START.into()), keys });
                picked = Some(at);
            }
            if self.passes(room)? {
                break;
            }
        }
        for storey in 0..=room.storeys.len() {
            let grid = room.grid_mut(storey);
            *grid = grid.merged();
        }
        let kept: HashSet<&str> = room.things.iter().map(|thing| thing.label.as_str()).chain([""]).collect();
        for (_, Omission { what, why }) in
            self.changes.iter().filter(|(owner, _)| kept.contains(owner.as_str()))
        {
            self.report.leave_out(what, why);
        }
        let spawns = || {
            room.things
                .iter()
                .filter_map(|thing| if let Role::Spawn(name) = &thing.role { Some(name) } else { None })
        };
        if let Some(first) = spawns().next().filter(|_| spawns().all(|name| name != Room::START)) {
            self.report.note(format!("The map has no start, so the player starts at the spawn `{first}`."));
        }
        if let Some([x, y]) = picked {
            self.report.note(format!(
                "The map has no start, so the player starts at {x}, {y}. An object of class `start` moves him."
            ));
        }
        Ok(())
    }

    /// Tries the room once, and deals with all that the game finds.
    fn passes(&mut self, room: &mut RoomFile) -> Result<bool, Problems> {
        let TrialText { text, lines } = TrialText::new(room);
        let file = PathBuf::from(format!("{}.toml", self.id));
        let problems = match Room::parse(&Source::new(&file, text)) {
            Ok(parsed) => self.game.check_room(Arc::new(parsed)),
            Err(problems) => problems,
        };
        let mut blamed = BTreeMap::new();
        let mut unexplained = Problems::default();
        for problem in problems.iter() {
            let line = problem.line().filter(|_| problem.file() == file).and_then(|line| lines.get(line - 1));
            let culprit = line.and_then(|(table, key)| {
                Some((*table, culprit(room, *table, key.as_deref(), problem.message())?.path.clone()))
            });
            match culprit {
                Some(culprit) => drop(blamed.entry(culprit).or_insert(problem.message())),
                None if problem.file() == file => {
                    unexplained.push(Problem::in_file(self.map, problem.message()))
                }
                None => unexplained.push(problem.clone()),
            }
        }
        if blamed.is_empty() {
            return unexplained.or(true);
        }
        let mut gone = HashSet::new();
        for ((table, path), why) in blamed {
            match table {
                Table::Settings => drop(self.replace(&mut room.settings, &path, "", why)),
                Table::Storey => {}
                Table::Entry { storey, index } => {
                    self.replace(&mut room.grid_mut(storey).entries[index].keys, &path, "", why);
                }
                Table::Thing(index) if gone.contains(&index) => {}
                Table::Thing(index) if let Some(other) = body_on_spawn(room, index, why) => {
                    self.report.leave_out(&room.things[other].label, "it stands where the player starts");
                    gone.insert(other);
                }
                Table::Thing(index) => {
                    let Thing { label, keys, .. } = &mut room.things[index];
                    gone.extend((!self.replace(keys, &path, label, why)).then_some(index));
                }
            }
        }
        let kept = std::mem::take(&mut room.things).into_iter().enumerate();
        room.things = kept.filter(|(index, _)| !gone.contains(index)).map(|(_, thing)| thing).collect();
        Ok(false)
    }

    /// Takes out a key, puts in its fallback, and lists it. Says whether its table still makes sense.
    fn replace(&mut self, keys: &mut Keys, path: &[String], owner: &str, why: &str) -> bool {
        let Some(key) = keys.iter().find(|key| key.path == path).cloned() else { return true };
        keys.retain(|other| other.path != path);
        let what = match (&key.origin, key.name(), &key.fallback) {
            (Origin::Author(property), ..) => property.to_string(),
            (_, "kind", Some(_)) => format!("the class of {owner}"),
            (_, "at", Some(_)) => format!("the place of {owner}"),
            (_, "kind" | "at", None) => owner.to_owned(),
            (_, name, _) => format!("the {name} of {owner}"),
        };
        // The list of all that the name might have been is long, and would follow each such object.
        let why = why.split("; the choices are").next().unwrap_or(why);
        match key.fallback {
            Some(Fallback { keys: instead, outcome }) => {
                keys.extend(instead.iter().cloned());
                let outcome = outcome.map(|outcome| format!("{why} ({outcome})"));
                self.changes.extend(outcome.map(|why| (owner.to_owned(), Omission { what, why })));
                return true;
            }
            None if what.is_empty() => {}
            None => self.report.leave_out(what, why),
        }
        !matches!((&key.origin, path[0].as_str()), (Origin::Importer, "kind" | "at"))
    }
}

/// The key to take out for a problem in `table`, at the key with this path or at the table as a whole.
fn culprit<'r>(room: &'r RoomFile, table: Table, path: Option<&[String]>, message: &str) -> Option<&'r Key> {
    let keys = match table {
        Table::Settings => &room.settings,
        Table::Storey => return None,
        Table::Entry { storey, index } => &room.grids().nth(storey)?.entries[index].keys,
        Table::Thing(index) => &room.things[index].keys,
    };
    if let Some(path) = path {
        return keys.iter().find(|key| key.path == path);
    }
    let authored = || keys.iter().filter(|key| matches!(key.origin, Origin::Author(_)));
    let mentioned = authored().filter_map(|key| Some((message.find(&format!("`{}`", key.name()))?, key)));
    // Cells that contradict themselves without naming a key do so by their heights, or by what stands in them.
    let likely = || {
        ["entity", "rise", "low", "high"].iter().find_map(|name| authored().find(|key| key.name() == *name))
    };
    match table {
        Table::Settings | Table::Storey => None,
        Table::Thing(_) => keys.get("at"),
        Table::Entry { .. } => {
            let first_mentioned = mentioned.min_by_key(|(at, _)| *at).map(|(_, key)| key);
            first_mentioned.or_else(likely).or_else(|| authored().next_back())
        }
    }
}

/// A thing's place, in cells.
fn place_of(thing: &Thing) -> Option<[f64; 2]> {
    let at = thing.keys.get("at")?.value.as_array()?;
    let part =
        |axis: usize| at.get(axis).and_then(|it| it.as_float().or(it.as_integer().map(|whole| whole as f64)));
    Some([part(0)?, part(1)?])
}

fn storey_of(thing: &Thing) -> i64 {
    thing.keys.get("storey").and_then(|key| key.value.as_integer()).unwrap_or(0)
}

/// The nearest entity to a spawn, if `why` says that a body is in the way there. The spawn matters more.
fn body_on_spawn(room: &RoomFile, spawn: usize, why: &str) -> Option<usize> {
    let blocked = matches!(room.things[spawn].role, Role::Spawn(_)) && why.ends_with("which is solid");
    let [x, y] = place_of(&room.things[spawn]).filter(|_| blocked && !room.things[spawn].label.is_empty())?;
    let is_named = |thing: &Thing| {
        let kind = thing.keys.get("kind").and_then(|kind| kind.value.as_str());
        kind.is_some_and(|kind| why.contains(&format!(" {kind}#")))
    };
    let is_beside = |thing: &Thing| storey_of(thing) == storey_of(&room.things[spawn]);
    let bodies = room.things.iter().enumerate().filter(|(_, thing)| is_named(thing) && is_beside(thing));
    let distances =
        bodies.filter_map(|(index, it)| place_of(it).map(|at| (index, (at[0] - x).hypot(at[1] - y))));
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// The open cells that no entity stands in, the best start first, and then those that one does.
fn free_cells(room: &RoomFile, floored: &[bool]) -> Vec<usize> {
    let cell_of = |thing: &Thing| place_of(thing).map(|[x, y]| y as usize * room.grid.width + x as usize);
    let taken: HashSet<usize> = room
        .things
        .iter()
        .filter(|thing| thing.role == Role::Entity && storey_of(thing) == 0)
        .filter_map(cell_of)
        .collect();
    room.grid.open_cells(|cell| floored[cell] && !taken.contains(&cell))
}
