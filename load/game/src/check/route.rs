//! Walks a game from its start, taking every key on the way, to find what the player can never get to.
//!
//! Only walls, glass, doors and the floors between storeys stop the walk. Heights and conditions don't, so what it finds is
//! truly out of reach.

use std::collections::{BTreeMap, BTreeSet};

use embercast_files::Project;
use embercast_sim::{Gain, Mention};
use embercast_world::{Cell, Compass, Problem, Problems, Spaces, folded};
use gameplay_api::{CellPos, Name};

use super::ways::{self, Crossings, EVERY_SIDE, Openings, Sides};
use super::{Surveyed, doors, placing, travels};

/// A cell of the room at this place in the list.
type Place = (usize, CellPos);

/// How far the walk has come in one room.
#[derive(Default)]
struct Visit {
    /// For each cell, the sides by which it has been left.
    reached: Vec<Sides>,
    crossings: Crossings,
    openings: Openings,
    /// What is gained in each cell, until it is reached.
    waiting: BTreeMap<[i32; 2], Vec<Gain>>,
    /// Whether a teleport has opened all of it.
    is_open: bool,
    /// The names that signals have been sent to, and the doors that it has come to which wait for each other one.
    signalled: BTreeSet<Name>,
    shut: BTreeMap<Name, Vec<CellPos>>,
}

struct Walk<'a> {
    rooms: &'a [Surveyed],
    in_scripts: &'a [Mention],
    by_id: BTreeMap<String, usize>,
    visits: BTreeMap<usize, Visit>,
    /// The places to go on from, each with the side that it is entered by, if that is known.
    next: Vec<(Place, Option<Compass>)>,
    gained: BTreeSet<Gain>,
    /// The doors that it has come to, by the key that it lacks for each.
    locked: BTreeMap<Name, Vec<Place>>,
}

/// `in_scripts` is what the scripts name.
pub(super) fn dead_ends(project: &Project, rooms: &[Surveyed], in_scripts: &[Mention]) -> Problems {
    let mut walk = Walk {
        rooms,
        in_scripts,
        by_id: rooms.iter().enumerate().map(|(index, it)| (folded(&it.room.id), index)).collect(),
        visits: BTreeMap::new(),
        next: Vec::new(),
        gained: BTreeSet::new(),
        locked: BTreeMap::new(),
    };
    walk.arrive(&project.start, "");
    while let Some((place, entry)) = walk.next.pop() {
        walk.step(place, entry);
    }

    let anywhere: BTreeSet<Gain> = rooms.iter().flat_map(|it| it.survey.all_gains()).collect();
    let mut found = walk.doors_that_stay_locked(&anywhere);
    found.extend(walk.doors_that_stay_shut());
    if found.is_empty() && walk.locked.is_empty() {
        found.extend(walk.portals_out_of_reach());
    }
    if !walk.gained.contains(&Gain::Win)
        && let Some(last) = rooms.iter().find(|room| room.survey.all_gains().any(|gain| gain == Gain::Win))
    {
        let message = "the game can't be won: there is no way from its start to what wins it in this room";
        found.push(Problem::in_file(last.room.source.path(), message));
    }
    found
}

impl Walk<'_> {
    fn go_to(&mut self, places: impl IntoIterator<Item = Place>) {
        self.next.extend(places.into_iter().map(|place| (place, None)));
    }

    fn arrive(&mut self, id: &str, spawn: &str) {
        let Some(&index) = self.by_id.get(&folded(id)) else { return };
        let room = &self.rooms[index].room;
        self.go_to([(index, room.grid.cell_at(*room.spawn(spawn).unwrap_or(room.start()).at))]);
    }

    fn first_visit(&mut self, index: usize) {
        let Surveyed { room, survey, .. } = &self.rooms[index];
        let cells = room.grid.width() * room.grid.height() * room.grid.storeys() as i32;
        let mut visit = Visit {
            reached: vec![0; cells as usize],
            openings: Openings::of(&room.grid),
            ..Visit::default()
        };
        let mut at_once = survey.gains.clone();
        let mut wait = |at: CellPos, gains: &BTreeSet<Gain>| {
            visit.waiting.entry([at.x, at.y]).or_default().extend(gains)
        };
        for giver in survey.givers.iter().filter(|giver| !giver.gains.is_empty()) {
            match placing::cells_for_giver(room, giver) {
                Some(cells) => cells.into_iter().for_each(|at| wait(at, &giver.gains)),
                None => at_once.extend(&giver.gains),
            }
        }
        for (at, cell) in room.grid.cells() {
            if let Some(gains) = room.grid.palette_index(at).and_then(|written| survey.cells.get(&written)) {
                placing::cells_for_cell(&room.grid, at, cell).for_each(|at| wait(at, gains));
            }
        }
        self.visits.insert(index, visit);
        at_once.into_iter().for_each(|gain| self.gain(index, gain));
    }

    fn gain(&mut self, index: usize, gain: Gain) {
        let is_new = self.gained.insert(gain);
        match gain {
            Gain::Key(key) => {
                let unlocked = self.locked.remove(&key).unwrap_or_default();
                self.go_to(unlocked);
            }
            Gain::AnyKey => {
                let unlocked = std::mem::take(&mut self.locked);
                self.go_to(unlocked.into_values().flatten());
            }
            Gain::Signal(name) => {
                let visit = self.visits.entry(index).or_default();
                visit.signalled.insert(name);
                let opened = visit.shut.remove(&name).unwrap_or_default();
                self.go_to(opened.into_iter().map(|at| (index, at)));
            }
            Gain::Room(name) => {
                let all = travels(&self.rooms[index].mentions).chain(travels(self.in_scripts));
                for (room, spawn) in all.filter(|(room, _)| Name::of(&room.name) == name) {
                    self.arrive(&room.name, &spawn);
                }
            }
            Gain::AnyRoom if is_new => {
                for (index, Surveyed { room, .. }) in self.rooms.iter().enumerate() {
                    self.go_to(room.spawns.iter().map(|spawn| (index, room.grid.cell_at(*spawn.at))));
                }
            }
            Gain::Teleport => {
                let visit = self.visits.entry(index).or_default();
                if !std::mem::replace(&mut visit.is_open, true) {
                    let cells = self.rooms[index].room.grid.cells();
                    let floors = cells.filter(|(_, cell)| !cell.space.is_shut() && !cell.space.is_hole());
                    self.go_to(floors.map(|(at, _)| (index, at)));
                }
            }
            Gain::AnyRoom | Gain::Win => {}
        }
    }

    fn step(&mut self, (index, at): Place, entry: Option<Compass>) {
        if !self.visits.contains_key(&index) {
            self.first_visit(index);
        }
        let grid = &self.rooms[index].room.grid;
        let Some((cell, number)) = grid.get(at).zip(grid.index(at)) else { return };
        let visit = self.visits.entry(index).or_default();
        let exits = entry.map_or(EVERY_SIDE, |entry| visit.crossings.exits(grid, at, entry));
        let new_exits = exits & !visit.reached[number];
        if new_exits == 0 || !self.can_enter((index, at), cell) {
            return;
        }
        let visit = self.visits.entry(index).or_default();
        visit.reached[number] |= exits;
        for gain in visit.waiting.remove(&[at.x, at.y]).unwrap_or_default() {
            self.gain(index, gain);
        }
        if let Some(portal) = &cell.portal {
            self.arrive(&portal.room, &portal.spawn);
        }
        let Visit { openings, reached, .. } = &self.visits[&index];
        openings.each_beyond(grid, at, new_exits, |next, entry| {
            if grid.index(next).is_some_and(|number| reached[number] != EVERY_SIDE) {
                self.next.push(((index, next), Some(entry)));
            }
        });
        self.go_to(ways::through_floors(grid, at).map(|next| (index, next)));
    }

    fn has_reached(&self, (index, at): Place) -> bool {
        let number = self.rooms[index].room.grid.index(at);
        self.visits.get(&index).zip(number).is_some_and(|(visit, number)| visit.reached[number] != 0)
    }

    /// A door that only lacks its key or its signal is kept for when that comes.
    fn can_enter(&mut self, place @ (index, at): Place, cell: &Cell) -> bool {
        let Some(door) = &cell.door else { return !placing::is_shut_for_good(cell) };
        if doors::may_open_itself(cell, &self.rooms[index].survey) {
            return true;
        }
        if let Some(name) = doors::name_of(cell) {
            let visit = self.visits.entry(index).or_default();
            if visit.signalled.contains(&name) {
                return true;
            }
            visit.shut.entry(name).or_default().push(at);
        }
        let Some(key) = door.key.as_ref().filter(|_| door.manual).map(|key| Name::of(key)) else {
            return door.manual;
        };
        let has_key = self.gained.contains(&Gain::Key(key)) || self.gained.contains(&Gain::AnyKey);
        if !has_key {
            self.locked.entry(key).or_default().push(place);
        }
        has_key
    }

    /// A key that is nowhere at all has been reported already.
    fn doors_that_stay_locked(&self, anywhere: &BTreeSet<Gain>) -> Problems {
        let mut found = Problems::default();
        let doors = self.locked.iter().filter(|(key, _)| anywhere.contains(&Gain::Key(**key)));
        for &(index, at) in doors.flat_map(|(_, places)| places).filter(|place| !self.has_reached(**place)) {
            let room = &self.rooms[index].room;
            if let Some(key) = room.grid.get(at).and_then(Cell::key) {
                let message =
                    format!("this door never opens: the key `{}` is behind it, or out of reach", key.value);
                found.push(room.source.problem(key.span.clone(), message));
            }
        }
        found
    }

    /// A door that nothing at all opens may be there for its looks.
    fn doors_that_stay_shut(&self) -> Problems {
        let mut found = Problems::default();
        for (index, visit) in &self.visits {
            let Surveyed { room, survey, .. } = &self.rooms[*index];
            let gains: BTreeSet<Gain> = survey.all_gains().collect();
            let wired = visit.shut.iter().filter(|(name, _)| gains.contains(&Gain::Signal(**name)));
            for at in wired.flat_map(|(_, cells)| cells).filter(|at| !self.has_reached((*index, **at))) {
                if let Some(name) = room.grid.get(*at).and_then(|cell| cell.name.as_ref()) {
                    let message = "this door never opens: what opens it is behind it, or out of reach";
                    found.push(room.source.problem(name.span.clone(), message));
                }
            }
        }
        found
    }

    /// The portals of the rooms that are entered, which are the only way to a room that is not.
    fn portals_out_of_reach(&self) -> Problems {
        let mut found = Problems::default();
        for Surveyed { room, .. } in self.visits.keys().map(|index| &self.rooms[*index]) {
            for cell in room.grid.palette() {
                if let Some(portal) = &cell.portal
                    && self.by_id.get(&folded(&portal.room)).is_some_and(|to| !self.visits.contains_key(to))
                {
                    let message =
                        format!("there is no way to this portal, so `{}` is never entered", *portal.room);
                    found.push(room.source.problem(portal.room.span.clone(), message));
                }
            }
        }
        found
    }
}
