//! Knows an entity's line by the hash that format 1 has of it, though the line may have been edited or moved.

use std::collections::{BTreeMap, BTreeSet};

use embercast_world::{self as file, Placement, Value};
use gameplay_api::{Angle, Fixed, Number};

use super::{Room, in_units};
use crate::Stage;
use crate::digest::{fingerprint, numbered};
use crate::snapshot::format::{Cell, Form, vector};
use crate::snapshot::regions::Region;
use crate::world::World;

/// Every shift of up to so many cells each way is tried.
const NEAR: i32 = 8;
/// How many of a room's entities, and of its doors, a shift is judged by.
const SAMPLE: usize = 24;
/// How many edited lines have their earlier versions guessed at.
const MOST_GUESSED: usize = 512;
/// How far an entity with a name is guessed to have been moved, in half cells each way.
const HALF_CELLS_GUESSED: i32 = 24;
/// The same for one without.
const HALF_CELLS_NUDGED: i32 = 2;
/// So many things that have moved alike are no sign that the room has.
const MOST_MOVED_BY_CHANCE: usize = 2;

/// The hash that a line had if all has since moved by `shift`, but for its number among its twins.
fn hash_before(line: &Placement, shift: Cell) -> u64 {
    let by = in_units(shift);
    fingerprint(line, line.x - by.x, line.y - by.y)
}

/// How far the room's cells have moved: the shift under which most of its entities, doors and tiles are found.
pub(super) fn find_shift(old: &Room, world: &World) -> Cell {
    let stage = &world.stage;
    let lines = &stage.room.entities;
    let hashes: BTreeSet<u64> = old.placed.iter().copied().collect();
    let sample: Vec<&Placement> = lines.iter().step_by(lines.len() / SAMPLE + 1).collect();
    let fixtures = Room {
        doors: old.doors.iter().take(SAMPLE).cloned().collect(),
        tiles: old.tiles.iter().step_by(old.tiles.len() / SAMPLE + 1).cloned().collect(),
        changed: old.changed.iter().filter(|change| change.wall.is_some()).take(SAMPLE).cloned().collect(),
        ..Room::default()
    };
    let lines_found = |shift: Cell| {
        sample.iter().filter(|line| hashes.contains(&numbered(hash_before(line, shift), 1))).count()
    };
    let score = |shift: Cell| lines_found(shift) + fixtures.fixtures_found(stage, shift);

    let mut shifts: BTreeSet<Cell> =
        (-NEAR..=NEAR).flat_map(|y| (-NEAR..=NEAR).map(move |x| [x, y])).collect();
    for entity in old.entities.iter().filter(|entity| entity.rest.placed.is_some()).take(SAMPLE) {
        let was = vector(entity.rest.at).cell();
        let alike = lines.iter().filter(|line| *line.kind == entity.rest.kind).take(SAMPLE);
        shifts.extend(alike.map(|line| [line.x.cell() - was.x, line.y.cell() - was.y]));
    }
    let doors = stage.room.grid.cells().filter(|(_, cell)| Form::of(cell) == Form::Door).take(SAMPLE);
    for (now, _) in doors {
        shifts.extend(
            fixtures.doors.first().map(|([x, y], _)| [now.x.saturating_sub(*x), now.y.saturating_sub(*y)]),
        );
    }
    let edge = file::limits::ROOM_EDGE as i32;
    shifts.retain(|shift| shift.iter().all(|part| (-edge..=edge).contains(part)));
    // A door or two will fall on others by chance, so a shift must explain most of the room.
    let in_place = score([0, 0]);
    let all = sample.len().min(old.placed.len()) + fixtures.fixture_count();
    // A few things may each have been moved. That all has is then believed only if it saves the player from a wall.
    let reached = Region::round_spawns(world, &BTreeSet::new());
    let player = old.entities.iter().find(|entity| entity.rest.handle == old.player);
    let can_stay = player.is_some_and(|player| reached.has(world, vector(player.rest.at)));
    let least = in_place.max(all / 2).max(if can_stay { MOST_MOVED_BY_CHANCE } else { 0 });
    let is_likely = |shift: &Cell| score(*shift) > least && fits_player(old, stage, *shift);
    let best =
        shifts.into_iter().filter(is_likely).max_by_key(|[x, y]| (score([*x, *y]), -x.abs() - y.abs()));
    best.unwrap_or([0, 0])
}

/// Whether the player, if he is in the room, is in an open cell after this shift.
fn fits_player(old: &Room, stage: &Stage, shift: Cell) -> bool {
    old.entities.iter().filter(|entity| entity.rest.handle == old.player).all(|player| {
        let now = stage.room.grid.get((vector(player.rest.at) + in_units(shift)).cell());
        now.is_some_and(|cell| Form::of(cell) != Form::Wall)
    })
}

/// A line that is known by its hash.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// Its place among the room's entities.
    pub(super) index: usize,
    /// Whether it stands where it stood.
    pub(super) in_place: bool,
}

/// For each of the saved room's hashes, the line that had it.
pub(super) fn recognise(old: &Room, room: &file::Room, shift: Cell) -> Vec<Option<Line>> {
    let hashes = &old.placed;
    let places: BTreeMap<u64, usize> = hashes.iter().copied().zip(0..).collect();
    let mut lines = vec![None; hashes.len()];
    let mut twins = BTreeMap::<u64, u64>::new();
    let mut claim = |hash: u64, index: usize, in_place: bool| {
        let number = twins.get(&hash).map_or(1, |earlier| earlier + 1);
        let old = places.get(&numbered(hash, number))?;
        twins.insert(hash, number);
        lines[*old] = Some(Line { index, in_place });
        Some(())
    };
    let mut edited = Vec::new();
    for (new, line) in room.entities.iter().enumerate() {
        if claim(hash_before(line, shift), new, true).is_none() {
            edited.push((new, line));
        }
    }
    let has_unknown = room.entities.len() - edited.len() < hashes.len();
    for (new, line) in edited.into_iter().take(if has_unknown { MOST_GUESSED } else { 0 }) {
        let mut edits = with_keys_undone(line).into_iter().chain(with_another_number(line));
        if edits.any(|version| claim(hash_before(&version, shift), new, true).is_some()) {
            continue;
        }
        let half_cells = if line.name.is_some() { HALF_CELLS_GUESSED } else { HALF_CELLS_NUDGED };
        earlier_places(line, shift, half_cells).find_map(|hash| claim(hash, new, false));
    }
    lines
}

/// What a line may have been: without any of its keys, and facing any way of the compass.
fn with_keys_undone(line: &Placement) -> Vec<Placement> {
    let undone: [fn(&mut Placement); 11] = [
        |line| line.scale = Fixed::ONE,
        |line| line.name = None,
        |line| line.sprite = None,
        |line| line.link = None,
        |line| line.key = None,
        |line| line.z = None,
        |line| line.health = None,
        |line| line.vars.clear(),
        |line| line.facing = Angle::EAST,
        |line| line.facing = line.facing + Angle::SOUTH,
        |line| line.facing = line.facing + Angle::WEST,
    ];
    let mut versions = vec![line.clone()];
    let mut seen = BTreeSet::from([hash_before(line, [0, 0])]);
    for undo in undone {
        for mut version in versions.clone() {
            undo(&mut version);
            if seen.insert(hash_before(&version, [0, 0])) {
                versions.push(version);
            }
        }
    }
    for left_out in 0..line.vars.len() {
        let mut version = line.clone();
        version.vars.remove(left_out);
        versions.push(version);
    }
    versions
}

/// What a line may have been if one of its numbers has been changed from another that people commonly write.
fn with_another_number(line: &Placement) -> impl Iterator<Item = Placement> {
    let edited = |edit: &dyn Fn(&mut Placement)| {
        let mut version = line.clone();
        edit(&mut version);
        version
    };
    let amounts = || (0..=255).chain((260..=1000).step_by(10)).chain((1100..=10_000).step_by(100));
    let twentieths = (1..=80).map(|count| Fixed((Fixed::ONE.0 * count + 10) / 20));
    let scales = twentieths.map(move |scale| edited(&|line| line.scale = scale));
    let turns = (0..24).map(|count| Angle::from_degrees(Fixed::from_int(15 * count)));
    let facings = turns.map(move |facing| edited(&|line| line.facing = facing));
    let healths =
        (1..=u8::MAX).map(move |health| edited(&|line| line.health = Some(Number::from_int(health.into()))));
    let numbers = (0..line.vars.len()).filter(|place| matches!(*line.vars[*place].value, Value::Number(_)));
    let vars = numbers.flat_map(move |place| {
        amounts().map(move |amount| {
            edited(&|line| line.vars[place].value.value = Value::Number(Fixed::from_int(amount)))
        })
    });
    scales.chain(facings).chain(healths).chain(vars)
}

/// The hashes that a line had if it stood up to so many half cells away, in line with its place or with the grid.
fn earlier_places(line: &Placement, shift: Cell, half_cells: i32) -> impl Iterator<Item = u64> {
    let half = Fixed(Fixed::CELL.0 / 2);
    let by = in_units(shift);
    let near = move |part: Fixed| {
        let starts = BTreeSet::from([part, Fixed(part.0 - part.0.rem_euclid(half.0))]);
        starts
            .into_iter()
            .flat_map(move |start| (-half_cells..=half_cells).map(move |count| start + half * count))
    };
    near(line.y - by.y).flat_map(move |y| near(line.x - by.x).map(move |x| fingerprint(line, x, y)))
}
