//! Knows an entity's line by the hash that format 1 has of it, though the line may have been edited or moved.

use std::collections::{BTreeMap, BTreeSet};

use embercast_world::{self as file, Placement};
use gameplay_api::{Angle, Fixed};

use super::{Room, in_units};
use crate::Stage;
use crate::digest::{fingerprint, numbered};
use crate::snapshot::format::{Cell, Form, vector};

/// Every shift of up to so many cells each way is tried.
const NEAR: i32 = 8;
/// How many of a room's entities, and of its doors, a shift is judged by.
const SAMPLE: usize = 24;
/// How many edited lines have their earlier versions guessed at.
const MOST_GUESSED: usize = 512;

/// The hash that a line had if all has since moved by `shift`, but for its number among its twins.
fn hash_before(line: &Placement, shift: Cell) -> u64 {
    let by = in_units(shift);
    fingerprint(line, line.x - by.x, line.y - by.y)
}

/// How far the room's cells have moved: the shift under which most of its entities, doors and tiles are found.
pub(super) fn find_shift(old: &Room, stage: &Stage) -> Cell {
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
    // One door or entity that has moved along its passage is no sign that the room has.
    let in_place = score([0, 0]);
    let is_likely =
        |shift: &Cell| score(*shift) > in_place && (in_place > 0 || fits_player(old, stage, *shift));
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

/// For each hash, the place among the room's entities of the line that had it.
pub(super) fn recognise(hashes: &[u64], room: &file::Room, shift: Cell) -> Vec<Option<usize>> {
    let places: BTreeMap<u64, usize> = hashes.iter().copied().zip(0..).collect();
    let mut lines = vec![None; hashes.len()];
    let mut twins = BTreeMap::<u64, u64>::new();
    let mut claim = |hash: u64, new: usize| {
        let number = twins.get(&hash).map_or(1, |earlier| earlier + 1);
        let old = places.get(&numbered(hash, number))?;
        twins.insert(hash, number);
        lines[*old] = Some(new);
        Some(())
    };
    let mut edited = Vec::new();
    for (new, line) in room.entities.iter().enumerate() {
        if claim(hash_before(line, shift), new).is_none() {
            edited.push((new, line));
        }
    }
    let has_unknown = room.entities.len() - edited.len() < hashes.len();
    for (new, line) in edited.into_iter().take(if has_unknown { MOST_GUESSED } else { 0 }) {
        earlier_versions(line).iter().find_map(|version| claim(hash_before(version, shift), new));
    }
    lines
}

/// What a line may have been: without any of its keys, and facing any way of the compass.
fn earlier_versions(line: &Placement) -> Vec<Placement> {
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
