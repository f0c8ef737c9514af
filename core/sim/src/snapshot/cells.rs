//! Finds a snapshot's cells in a room as it is now, and changes them as play did.

use std::collections::{BTreeMap, BTreeSet};

use embercast_world::{self as file, Spaces};
use gameplay_api::{Angle, CellPos, Fixed, Name};

use super::blueprint::{Blueprint, Handles};
use super::format::{CellState, Form, Lock, SavedCell, SavedEdits, cell, pair, value_in};
use super::matching::Pairs;
use crate::Stage;
use crate::alignment::Alignment;
use crate::fault::Outcome;
use crate::play::{Globals, Owner, Play, Progress};
use crate::world::{Terrain, World};

/// A door or a secret wall that is farther than this from one that has gone is another, unless it has its name.
const FARTHEST_MOVE: Fixed = Fixed(Fixed::CELL.0 * 3);

/// What a snapshot keeps of a cell of the room's file.
pub(super) fn describe(stage: &Stage, at: CellPos, cell: &file::Cell) -> SavedCell {
    SavedCell {
        at: pair(at),
        form: Form::of(cell),
        name: cell.name.as_ref().map(|name| name.value.clone()),
        tile: stage.tile_of(cell).map(|tile| stage.rules.program.tiles[tile].name.clone()),
        lock: Lock::of(cell),
        play: CellState::default(),
    }
}

/// A cell of the room that a snapshot knows.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub(super) saved: &'a SavedCell,
    /// Whether it is where it was, as far as the rest of the room goes.
    in_place: bool,
}

/// The cells of a room that a snapshot knows.
pub(super) struct FoundCells<'a>(pub(super) BTreeMap<CellPos, Found<'a>>);

/// Whether what play did to the one can be done to the other.
fn is_alike(stage: &Stage, old: &SavedCell, new: &SavedCell) -> bool {
    let is_gone = |tile: &String| !stage.rules.program.tile_names.contains_key(tile);
    let was_renamed = old.tile.as_ref().is_some_and(is_gone) && new.tile.is_some();
    old.form == new.form
        && (old.tile == new.tile || was_renamed || matches!(old.form, Form::Door | Form::Secret))
}

impl<'a> FoundCells<'a> {
    /// Knows each cell by its name, or else by its place. A door or a secret wall may have moved a little too.
    pub(super) fn find(old: &'a [SavedCell], blueprint: &Blueprint, alignment: &Alignment) -> Self {
        let stage = blueprint.stage();
        let expected: Vec<Option<CellPos>> = old.iter().map(|saved| alignment.cell(cell(saved.at))).collect();
        let wanted: BTreeSet<CellPos> = expected.iter().flatten().copied().collect();
        let new: Vec<SavedCell> = (blueprint.laid_out.terrain.written_cells())
            .filter(|(at, cell)| wanted.contains(at) || cell.name.is_some() || can_move(Form::of(cell)))
            .map(|(at, cell)| describe(stage, at, cell))
            .collect();
        let place_of: BTreeMap<CellPos, usize> = new.iter().map(|it| cell(it.at)).zip(0..).collect();
        let alike_in_place =
            |o: usize| place_of.get(&expected[o]?).copied().filter(|n| is_alike(stage, &old[o], &new[*n]));
        let distance = |o: usize, n: usize| {
            let from = expected[o].unwrap_or(cell(old[o].at));
            let to = cell(new[n].at);
            // Another storey is too far for a door with no name to have moved.
            let storeys = to.storey().abs_diff(from.storey()) as i32;
            let apart = (to.middle() - from.middle()).length() + (FARTHEST_MOVE + Fixed::CELL) * storeys;
            is_alike(stage, &old[o], &new[n]).then_some(apart)
        };

        let mut pairs = Pairs::new(old.len(), new.len());
        pairs.round(|o| alike_in_place(o).filter(|n| new[*n].name == old[o].name), Some);
        pairs.nearest_round(|o| old[o].name.iter().collect(), |n| new[n].name.as_ref(), distance);
        pairs.round(alike_in_place, Some);
        if !alignment.is_lost() {
            let has_storey = |o: usize| alignment.storey(cell(old[o].at).storey()).is_some();
            let near = |o, n| distance(o, n).filter(|by| *by <= FARTHEST_MOVE && has_storey(o));
            let movable = |it: &SavedCell| Some(it.form).filter(|form| can_move(*form));
            pairs.nearest_round(|o| movable(&old[o]).into_iter().collect(), |n| movable(&new[n]), near);
        }

        // A gate that has been widened is as open as the rest of it.
        let gates: BTreeMap<&String, &SavedCell> = old
            .iter()
            .filter(|it| it.form == Form::Door)
            .filter_map(|it| Some((it.name.as_ref()?, it)))
            .collect();
        let mut found = BTreeMap::new();
        for (n, now) in new.iter().enumerate() {
            let at = cell(now.at);
            if let Some(o) = pairs.old_of(n) {
                found.insert(at, Found { saved: &old[o], in_place: expected[o] == Some(at) });
            } else if let Some(saved) =
                now.name.as_ref().and_then(|name| gates.get(name)).filter(|_| now.form == Form::Door)
            {
                found.insert(at, Found { saved, in_place: false });
            }
        }
        Self(found)
    }

    /// Opens, clears, raises and slides the cells of a world that is as its file has it.
    pub(super) fn reshape(
        &self,
        world: &mut World,
        blueprint: &Blueprint,
        edits: &SavedEdits,
        alignment: &Alignment,
    ) {
        let ceilings: BTreeMap<_, _> = edits.ceilings().collect();
        let terrain = &mut world.terrain;
        let first = &blueprint.laid_out.terrain;
        let in_place: BTreeMap<_, _> = self
            .0
            .iter()
            .filter(|(_, found)| found.in_place)
            .map(|(at, found)| (found.saved.at, *at))
            .collect();
        for (&at, found) in &self.0 {
            let play = &found.saved.play;
            let origin = play.wall.and_then(|origin| in_place.get(&origin)).filter(|_| found.in_place);
            if play.open != 0 {
                terrain.set_door(at, Fixed(play.open), false);
            }
            if play.cleared {
                terrain.clear(at);
            }
            let rise = alignment.rise(cell(found.saved.at).storey());
            move_planes(
                terrain,
                at,
                play.risen.map(Fixed),
                ceilings.get(&found.saved.at).map(|high| *high + rise),
            );
            if let Some(water) = play.water {
                terrain.set_water(at, water.surface().map(|surface| surface + rise));
            }
            if let Some(&origin) = origin {
                terrain.put_wall(at, *first.at(origin), origin);
            }
            if play.woken {
                terrain.woken.insert(at);
            }
        }
        for (&from, found) in &self.0 {
            let Some((way, amount)) = found.saved.play.sliding else { continue };
            let way = Angle(way).quarter();
            if terrain.space(from).is_shut() && terrain.space(from.toward(way)).is_empty() {
                terrain.set_sliding(from, way, Fixed(amount).clamp(Fixed::ZERO, Fixed::ONE));
            }
        }
    }

    /// Gives every tile its fields, once the entities that those may hold are there.
    pub(super) fn fill_tiles(
        &self,
        world: &mut World,
        blueprint: &Blueprint,
        handles: &Handles,
        globals: &mut Globals,
    ) -> Outcome {
        let stage = blueprint.stage();
        let program = &stage.rules.program;
        for (at, _) in stage.room.grid.cells() {
            let Some(tile) = world.terrain.tile(at).map(|state| &program.tiles[state.tile]) else { continue };
            let origin = world.terrain.origin(at);
            // The fields of a wall that had slid here are not for the tile that lies here if the wall does not.
            let play = self
                .0
                .get(&at)
                .map(|found| &found.saved.play)
                .filter(|play| play.wall.is_some() == (origin != at));
            let mut given = Vec::new();
            for (&field, first) in tile.fields.iter().zip(blueprint.tile_values(handles, origin)) {
                let saved = play.and_then(|play| value_in(&play.fields, program, field, &tile.former_fields));
                given.extend(saved.or(first).map(|value| (field, value)));
            }
            Play::new(&stage.rules, world, globals).initialise(Owner::Cell(at), &tile.settings, &given)?;
        }
        Ok(())
    }

    /// The doors that are new or have another lock, and that the player can't open.
    pub(super) fn barred(&self, world: &World, progress: &Progress) -> BTreeSet<CellPos> {
        let is_barred = |at: &CellPos| {
            let Some(door) = world.terrain.written(*at).and_then(|cell| cell.door.as_ref()) else {
                return false;
            };
            let opens = door.manual && door.key.as_ref().is_none_or(|key| progress.has_key(Name::of(key)));
            let lock = world.terrain.written(*at).map(Lock::of);
            let is_new = self.0.get(at).is_none_or(|found| !found.in_place || Some(found.saved.lock) != lock);
            is_new && !opens && world.terrain.space(*at).is_shut()
        };
        world.terrain.doors.iter().copied().filter(is_barred).collect()
    }
}

/// Moves a cell's floor by so much, and its ceiling to a height.
fn move_planes(terrain: &mut Terrain, at: CellPos, risen: Option<Fixed>, ceiling: Option<Fixed>) {
    let foot = risen.map(|risen| terrain.space(at).foot() + risen);
    if !terrain.is_alone(at) {
        // What stopped them in play depends on the other storeys, as those were then.
        if let Some(foot) = foot {
            terrain.set_space(at, terrain.space(at).with_foot_anywhere(foot));
            terrain.changed.entry(at).or_default();
        }
        if let Some(high) = ceiling {
            terrain.put_ceiling(at, terrain.space(at).with_top_anywhere(high));
        }
        return;
    }
    // The ceiling is out of the way while the floor moves, since each stops at the other.
    if ceiling.is_some() {
        terrain.set_ceiling(at, terrain.highest());
    }
    if let Some(foot) = foot {
        terrain.set_floor(at, foot);
    }
    if let Some(high) = ceiling {
        terrain.set_ceiling(at, high);
    }
}

/// Whether a snapshot lists all cells of this form, so that it can tell one that has moved from one that is new.
fn can_move(form: Form) -> bool {
    matches!(form, Form::Door | Form::Secret)
}
