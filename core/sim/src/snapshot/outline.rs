//! Finds a saved room's cells in its grid as that is now, though rows and columns may have come or gone.

use std::collections::{BTreeMap, BTreeSet};

use embercast_world::{Room, Spaces, limits};
use gameplay_api::{CellPos, Fixed, Name};

use super::format::{Cell, Form, SavedRoom, SavedStorey, cell, pair};
use crate::alignment::{Alignment, COLUMNS, ROWS, StoreyNow};

/// What counts for an alignment: a wall that is still one, any other cell that is, and a landmark in its place.
const WALL_SCORE: u32 = 1;
const OPEN_SCORE: u32 = 2;
const LANDMARK_SCORE: u32 = 4;
/// A landmark of which there are more than this says little about where the room has gone.
const MOST_ALIKE: usize = 8;
/// How many of the shifts that landmarks suggest are tried.
const SHIFTS_TRIED: usize = 8;
/// How many in a hundred of a room's open cells and the walls beside them must be found for it to be the same room.
const LEAST_PERCENT_FOUND: usize = 75;
/// Nor is it, though its grid is much alike, if it had this many landmarks and less than one in so many is found.
const FEWEST_TO_JUDGE_BY: usize = 8;
const LANDMARKS_FOUND_ONE_IN: usize = 3;

const WALL: u8 = Form::Wall.letter();

/// The alignment under which most of the saved room is still as it was.
pub(super) fn align(saved: &SavedRoom, room: &Room) -> Alignment {
    let ground = align_ground(saved, room);
    let storeys = align_storeys(saved, room, &ground);
    ground.with_storeys(storeys)
}

/// Where the saved room's storeys are. If some have come or gone, the rest are known by their cells, their entities
/// and their levels.
fn align_storeys(saved: &SavedRoom, room: &Room, ground: &Alignment) -> Vec<StoreyNow> {
    let old = &saved.storeys[..saved.storeys.len().min(u8::MAX.into())];
    let count = room.grid.storeys() - 1;
    let score = |was: usize, now: usize| {
        let likeness = Outline::saved(saved, Some(was + 1)).score(&Outline::of(room, Some(now + 1)), ground);
        likeness + u32::from(old[was].level == room.grid.level(now + 1).0)
    };
    let places = if old.len() == count {
        (0..count as i32).map(Some).collect()
    } else {
        line_up(old.len(), count, &score)
    };
    let storey = |(saved, place): (&SavedStorey, Option<i32>)| StoreyNow {
        was_at: Fixed(saved.level),
        now: place.map(|place| place as usize + 1).map(|storey| (storey, room.grid.level(storey))),
    };
    old.iter().zip(places).map(storey).collect()
}

/// The alignment of the columns and the rows, by the ground's cells and the landmarks of all storeys.
fn align_ground(saved: &SavedRoom, room: &Room) -> Alignment {
    let old = Outline::saved(saved, None);
    let new = Outline::of(room, None);
    let mut best = Alignment::shifted(old.size, [0, 0]);
    if old.rows == new.rows {
        return best;
    }
    let mut best_score = old.score(&new, &best);
    let mut consider = |best: &mut Alignment, candidate: Alignment| {
        let score = old.score(&new, &candidate);
        if score > best_score {
            best_score = score;
            *best = candidate;
        }
    };
    for shift in old.likely_shifts(&new) {
        consider(&mut best, Alignment::shifted(old.size, shift));
    }
    // Each axis is lined up by way of the other, so the first is done again once the second is right.
    let mut stretched = best.clone();
    for axis in [ROWS, COLUMNS, ROWS].into_iter().filter(|axis| old.size[*axis] != new.size[*axis]) {
        stretched.set_lines(axis, old.line_up(&new, axis, &stretched));
        consider(&mut best, stretched.clone());
    }
    if old.is_found_in(&new, &best) { best } else { Alignment::lost() }
}

/// A storey's grid, with a letter for each cell's [`Form`].
pub(super) fn rows_of(room: &Room, storey: usize) -> Vec<String> {
    let letter =
        |x, row| room.grid.get(CellPos::new(x, row, storey)).map(|cell| char::from(Form::of(cell).letter()));
    (0..room.grid.height())
        .map(|row| (0..room.grid.width()).filter_map(|x| letter(x, row)).collect())
        .collect()
}

/// What a room is recognised by.
struct Outline {
    rows: Vec<String>,
    size: Cell,
    /// Its spawns by their names, and its entities by their names or else their kinds.
    landmarks: BTreeSet<(Name, Cell)>,
}

fn spawn_mark(name: &str) -> Name {
    Name::of(&format!("spawn {name}"))
}

impl Outline {
    fn new(rows: Vec<String>, landmarks: BTreeSet<(Name, Cell)>) -> Self {
        let width = rows.first().map_or(0, String::len).min(limits::ROOM_EDGE);
        let size = [width as i32, rows.len() as i32];
        let inside =
            |at: &Cell| (0..size[COLUMNS]).contains(&at[COLUMNS]) && (0..size[ROWS]).contains(&at[ROWS]);
        let landmarks = landmarks.into_iter().filter(|(_, at)| inside(at)).collect();
        Self { rows, size, landmarks }
    }

    /// That of one storey, with its entities; or with none, that of the ground with every landmark.
    fn saved(room: &SavedRoom, storey: Option<usize>) -> Self {
        let spawns =
            room.spawns.iter().filter(|_| storey.is_none()).map(|(name, at)| (spawn_mark(name), *at));
        let placed =
            room.placed.iter().filter(|placed| storey.is_none_or(|it| it == usize::from(placed.storey)));
        let entities = placed.map(|placed| {
            let mark = if placed.name == Name::NONE.0 { Name::of(&placed.kind) } else { Name(placed.name) };
            (mark, pair(placed.place().cell()))
        });
        let rows = storey.map_or(&room.rows, |storey| &room.storeys[storey - 1].rows);
        Self::new(rows.iter().take(limits::ROOM_EDGE).cloned().collect(), spawns.chain(entities).collect())
    }

    /// The same of a room as it is now.
    fn of(room: &Room, storey: Option<usize>) -> Self {
        let spawns = room.spawns.iter().filter(|_| storey.is_none());
        let spawns = spawns.map(|spawn| (spawn_mark(&spawn.name), pair(spawn.at.cell())));
        let placed = room.entities.iter().filter(|placed| storey.is_none_or(|it| it == placed.storey));
        let entities = placed.map(|placed| {
            (Name::of(placed.name.as_ref().unwrap_or(&placed.kind)), [placed.x.cell(), placed.y.cell()])
        });
        Self::new(rows_of(room, storey.unwrap_or(0)), spawns.chain(entities).collect())
    }

    fn letter(&self, [x, y]: Cell) -> Option<u8> {
        self.rows.get(usize::try_from(y).ok()?)?.as_bytes().get(usize::try_from(x).ok()?).copied()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    /// What it counts for that a cell of this outline lies on that one of the new.
    fn cell_score(&self, new: &Self, was: Cell, now: Cell) -> u32 {
        match self.letter(was).filter(|letter| new.letter(now) == Some(*letter)) {
            None => 0,
            Some(WALL) => WALL_SCORE,
            Some(_) => OPEN_SCORE,
        }
    }

    fn score(&self, new: &Self, alignment: &Alignment) -> u32 {
        let now = |[x, y]: Cell| alignment.cell(CellPos { x, y }).map(pair);
        let cells: u32 = self.cells().filter_map(|was| Some(self.cell_score(new, was, now(was)?))).sum();
        cells + LANDMARK_SCORE * self.landmarks_found(new, alignment) as u32
    }

    fn landmarks_found(&self, new: &Self, alignment: &Alignment) -> usize {
        let is_found = |(mark, was): &&(Name, Cell)| {
            alignment.cell(cell(*was)).is_some_and(|now| new.landmarks.contains(&(*mark, pair(now))))
        };
        self.landmarks.iter().filter(is_found).count()
    }

    fn places_of(&self, mark: Name) -> Vec<Cell> {
        let alike = self.landmarks.range((mark, [i32::MIN; 2])..=(mark, [i32::MAX; 2]));
        alike.map(|(_, at)| *at).take(MOST_ALIKE + 1).collect()
    }

    /// The shifts that keep a corner of the grid in its corner, and those that most landmarks have made.
    fn likely_shifts(&self, new: &Self) -> Vec<Cell> {
        let mut votes = BTreeMap::<Cell, usize>::new();
        for mark in self.landmarks.iter().map(|(mark, _)| *mark).collect::<BTreeSet<_>>() {
            let before = self.places_of(mark);
            let after = new.places_of(mark);
            if before.len().max(after.len()) <= MOST_ALIKE {
                for (was, now) in before.iter().flat_map(|was| after.iter().map(move |now| (was, now))) {
                    *votes.entry([now[COLUMNS] - was[COLUMNS], now[ROWS] - was[ROWS]]).or_default() += 1;
                }
            }
        }
        let mut voted: Vec<(Cell, usize)> = votes.into_iter().collect();
        voted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let [wider, taller] = [COLUMNS, ROWS].map(|axis| new.size[axis] - self.size[axis]);
        let corners = [[wider, 0], [0, taller], [wider, taller]];
        corners.into_iter().chain(voted.into_iter().take(SHIFTS_TRIED).map(|(shift, _)| shift)).collect()
    }

    /// The best way to put in or take out as many lines along an axis as the room has gained or lost, if the other
    /// axis stays as it is in `alignment`.
    fn line_up(&self, new: &Self, axis: usize, alignment: &Alignment) -> Vec<Option<i32>> {
        let other = 1 - axis;
        let at = |line: i32, along: i32| if axis == COLUMNS { [line, along] } else { [along, line] };
        let mut marks_on = vec![Vec::new(); self.size[axis] as usize];
        for (mark, was) in &self.landmarks {
            marks_on[was[axis] as usize]
                .extend(alignment.line(other, was[other]).map(|along| (*mark, along)));
        }
        let likeness = |was: usize, now: usize| {
            let marks = &marks_on[was];
            let was = was as i32;
            let now = now as i32;
            let score =
                |along| Some(self.cell_score(new, at(was, along), at(now, alignment.line(other, along)?)));
            let found =
                marks.iter().filter(|(mark, along)| new.landmarks.contains(&(*mark, at(now, *along))));
            (0..self.size[other]).filter_map(score).sum::<u32>() + LANDMARK_SCORE * found.count() as u32
        };
        line_up(self.size[axis] as usize, new.size[axis] as usize, &likeness)
    }

    /// The open cells and the walls that face one. Solid rock looks the same in every room.
    fn shown_cells(&self) -> impl Iterator<Item = Cell> {
        let is_open = |at: Cell| self.letter(at).is_some_and(|letter| letter != WALL);
        self.cells().filter(move |&[x, y]| {
            [[x, y], [x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().any(is_open)
        })
    }

    /// Whether most of the smaller of the two rooms is part of the other.
    fn is_found_in(&self, new: &Self, alignment: &Alignment) -> bool {
        let is_found = |&[x, y]: &Cell| {
            alignment.cell(CellPos { x, y }).is_some_and(|now| self.cell_score(new, [x, y], pair(now)) > 0)
        };
        let found = self.shown_cells().filter(is_found).count();
        let smaller = self.shown_cells().count().min(new.shown_cells().count());
        let landmarks = self.landmarks.len().min(new.landmarks.len());
        let has_landmarks = landmarks < FEWEST_TO_JUDGE_BY
            || LANDMARKS_FOUND_ONE_IN * self.landmarks_found(new, alignment) >= landmarks;
        has_landmarks && found > 0 && 100 * found >= LEAST_PERCENT_FOUND * smaller
    }
}

/// For each of so many things `before`, its place among those `after`, if it has one.
fn line_up(before: usize, after: usize, likeness: &dyn Fn(usize, usize) -> u32) -> Vec<Option<i32>> {
    if before <= after {
        return best_places(before, after, likeness).into_iter().map(|now| Some(now as i32)).collect();
    }
    let mut lines = vec![None; before];
    for (was, now) in best_places(after, before, |now, was| likeness(was, now)).into_iter().zip(0..) {
        lines[was] = Some(now);
    }
    lines
}

/// For each of `few` things, its place among `many`, in order, so that their likenesses add up to most.
/// Where that leaves a choice, the gaps come as late as they can.
fn best_places(few: usize, many: usize, likeness: impl Fn(usize, usize) -> u32) -> Vec<usize> {
    let gaps = many - few;
    // The most that the things from this one on can add, after so many gaps.
    let mut best = vec![vec![0; gaps + 2]; few + 1];
    for thing in (0..few).rev() {
        for gap in (0..=gaps).rev() {
            let here = likeness(thing, thing + gap) + best[thing + 1][gap];
            best[thing][gap] = here.max(best[thing][gap + 1]);
        }
    }
    let mut places = Vec::new();
    let mut gap = 0;
    for thing in 0..few {
        while likeness(thing, thing + gap) + best[thing + 1][gap] < best[thing][gap] {
            gap += 1;
        }
        places.push(thing + gap);
    }
    places
}
