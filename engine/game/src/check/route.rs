//! Walks a game from its start, taking every key on the way, to find what the player can never get to.
//!
//! Only walls, glass and doors stop the walk. Heights and conditions don't, so what it finds is truly out of reach.

use std::collections::{BTreeMap, BTreeSet};

use embercast_files::Project;
use embercast_sim::{Gain, Mention};
use embercast_world::{Cell, Problem, Problems, Shape, folded};
use gameplay_api::{CellPos, Name};

use super::{Surveyed, is_signalled, placing, travels};

/// A cell of the room at this place in the list.
type Place = (usize, CellPos);

/// How far the walk has come in one room.
#[derive(Default)]
struct Visit {
    /// Row by row.
    reached: Vec<bool>,
    /// What is gained in each cell, until it is reached.
    pickups: BTreeMap<[i32; 2], Vec<Gain>>,
    /// Whether a teleport has opened all of it.
    is_open: bool,
}

struct Walk<'a> {
    rooms: &'a [Surveyed],
    by_id: BTreeMap<String, usize>,
    visits: BTreeMap<usize, Visit>,
    next: Vec<Place>,
    gained: BTreeSet<Gain>,
    /// The doors that it has come to, by the key that it lacks for each.
    locked: BTreeMap<Name, Vec<Place>>,
}

/// `in_scripts` may travel from anywhere.
pub(super) fn dead_ends(project: &Project, rooms: &[Surveyed], in_scripts: &[Mention]) -> Problems {
    let mut walk = Walk {
        rooms,
        by_id: rooms.iter().enumerate().map(|(index, it)| (folded(&it.room.id), index)).collect(),
        visits: BTreeMap::new(),
        next: Vec::new(),
        gained: BTreeSet::new(),
        locked: BTreeMap::new(),
    };
    walk.arrive(&project.start, "");
    walk.travel(in_scripts);
    while let Some(place) = walk.next.pop() {
        walk.step(place);
    }

    let anywhere: BTreeSet<Gain> = rooms.iter().flat_map(Surveyed::all_gains).collect();
    let mut found = walk.doors_that_stay_locked(&anywhere);
    if walk.locked.is_empty() {
        found.extend(walk.portals_out_of_reach());
    }
    if !walk.gained.contains(&Gain::Win)
        && let Some(last) = rooms.iter().find(|room| room.all_gains().any(|gain| gain == Gain::Win))
    {
        let message = "the game can't be won: there is no way from its start to what wins it in this room";
        found.push(Problem::in_file(last.room.source.path(), message));
    }
    found
}

impl Walk<'_> {
    fn arrive(&mut self, id: &str, spawn: &str) {
        let Some(&index) = self.by_id.get(&folded(id)) else { return };
        let room = &self.rooms[index].room;
        self.next.push((index, room.spawn(spawn).unwrap_or(room.start()).at.cell()));
    }

    fn travel(&mut self, mentions: &[Mention]) {
        for (room, spawn) in travels(mentions) {
            self.arrive(&room.name, &spawn);
        }
    }

    fn first_visit(&mut self, index: usize) {
        let Surveyed { room, survey, mentions, .. } = &self.rooms[index];
        let cells = room.grid.width() * room.grid.height();
        let mut visit = Visit { reached: vec![false; cells as usize], ..Visit::default() };
        for pickup in survey.pickups.iter().filter(|pickup| !pickup.gains.is_empty()) {
            for at in placing::cells_of(room, pickup) {
                visit.pickups.entry([at.x, at.y]).or_default().extend(&pickup.gains);
            }
        }
        self.visits.insert(index, visit);
        survey.gains.iter().for_each(|gain| self.gain(index, *gain));
        self.travel(mentions);
    }

    fn gain(&mut self, index: usize, gain: Gain) {
        let is_new = self.gained.insert(gain);
        match gain {
            Gain::Key(key) => self.next.extend(self.locked.remove(&key).unwrap_or_default()),
            Gain::AnyKey => self.next.extend(std::mem::take(&mut self.locked).into_values().flatten()),
            Gain::AnyRoom if is_new => {
                for (index, Surveyed { room, .. }) in self.rooms.iter().enumerate() {
                    self.next.extend(room.spawns.iter().map(|spawn| (index, spawn.at.cell())));
                }
            }
            Gain::Teleport => {
                let visit = self.visits.entry(index).or_default();
                if !std::mem::replace(&mut visit.is_open, true) {
                    let cells = self.rooms[index].room.grid.cells();
                    let floors =
                        cells.filter(|(_, cell)| matches!(cell.shape, Shape::Open | Shape::Portal(_)));
                    self.next.extend(floors.map(|(at, _)| (index, at)));
                }
            }
            Gain::AnyRoom | Gain::Win => {}
        }
    }

    fn step(&mut self, (index, at): Place) {
        if !self.visits.contains_key(&index) {
            self.first_visit(index);
        }
        let grid = &self.rooms[index].room.grid;
        let Some(cell) = grid.get(at) else { return };
        if self.has_reached((index, at)) || !self.can_enter((index, at), cell) {
            return;
        }
        let visit = self.visits.entry(index).or_default();
        visit.reached[(at.y * grid.width() + at.x) as usize] = true;
        for gain in visit.pickups.remove(&[at.x, at.y]).unwrap_or_default() {
            self.gain(index, gain);
        }
        if let Shape::Portal(portal) = &cell.shape {
            self.arrive(&portal.room, &portal.spawn);
        }
        for [east, south] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            self.next.push((index, CellPos { x: at.x + east, y: at.y + south }));
        }
    }

    fn has_reached(&self, (index, at): Place) -> bool {
        let width = self.rooms[index].room.grid.width();
        self.visits.get(&index).is_some_and(|visit| visit.reached[(at.y * width + at.x) as usize])
    }

    /// A door that only lacks its key is kept for when that is found.
    fn can_enter(&mut self, place: Place, cell: &Cell) -> bool {
        let Shape::Door(door) = &cell.shape else { return !placing::is_shut_for_good(cell) };
        if is_signalled(cell, &self.rooms[place.0].survey) {
            return true;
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
        for &(index, at) in doors.flat_map(|(_, places)| places) {
            let room = &self.rooms[index].room;
            if let Some(Shape::Door(door)) = room.grid.get(at).map(|cell| &cell.shape)
                && let Some(key) = &door.key
            {
                let message =
                    format!("this door never opens: the key `{}` is behind it, or out of reach", key.value);
                found.push(room.source.problem(key.span.clone(), message));
            }
        }
        found
    }

    /// The portals of the rooms that are entered, which are the only way to a room that is not.
    fn portals_out_of_reach(&self) -> Problems {
        let mut found = Problems::default();
        for Surveyed { room, .. } in self.visits.keys().map(|index| &self.rooms[*index]) {
            for cell in room.grid.palette() {
                if let Shape::Portal(portal) = &cell.shape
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
