//! Restores one room: decides what of the snapshot still holds in it, and puts that in place.

use std::collections::{BTreeMap, BTreeSet};

use embercast_world::{Problem, limits};
use gameplay_api::abi::{EC_DISCARDED, EC_FLOATS, EC_TARGET};
use gameplay_api::sdk::Command;
use gameplay_api::{Entity, Fixed, Name, Value};

use super::blueprint::{Blueprint, handles};
use super::cells::FoundCells;
use super::entities::{self, Restorer};
use super::format::{SavedEntity, SavedRoom, SavedValue, cell, vector};
use super::matching::{self, Pairs};
use super::regions::{Region, written_floor};
use super::rewired;
use crate::alignment::Alignment;
use crate::play::{Globals, Play, Progress};
use crate::world::World;
use crate::{Fault, Start, digest};

/// A room that has been restored.
pub(super) struct RestoredRoom {
    pub(super) world: World,
    pub(super) alignment: Alignment,
    /// Whether something that play had changed in it starts afresh.
    pub(super) lost_progress: bool,
    /// Whether the player is in it, and the place where he stood has gone.
    pub(super) strands_player: bool,
}

/// Entities that are new to the room may change `progress`, as they would have when it was first entered.
pub(super) fn restore(
    saved: &SavedRoom,
    blueprint: &Blueprint,
    alignment: Alignment,
    progress: &mut Progress,
) -> Result<RestoredRoom, Problem> {
    let stage = blueprint.stage();
    let refuse = |message: String| Problem::in_file(stage.room.source.path(), message);
    let blame = |fault: Box<Fault>| refuse(fault.to_string());

    let mut pairs = matching::entities(&saved.placed, stage, &alignment);
    let cells = FoundCells::find(&saved.cells, blueprint, &alignment);
    if alignment.is_lost() {
        part_wanderers(saved, &mut pairs);
    }
    part_misled(saved, blueprint, &alignment, &mut pairs);
    let missed = missed_openings(saved, blueprint, &pairs, &cells);

    let mut world = bare_world(saved, blueprint, &alignment);
    let has_all_waits = saved.scripts.resume_waits(&mut world, &alignment);
    for (&at, &mark) in &blueprint.laid_out.terrain.edits.marks {
        world.terrain.write(stage, at, mark);
    }
    cells.reshape(&mut world, blueprint, &saved.edits, &alignment);
    saved.edits.restore(&mut world, &alignment);
    let restorer = Restorer { room: saved, blueprint, alignment: &alignment, pairs: &pairs };
    let restored = restorer.add_saved(&mut world);
    let restored =
        restored.map_err(|entity| refuse(format!("a saved {} has an impossible handle", entity.kind)))?;
    let newcomers = restorer.add_new(&mut world);
    let is_discarded =
        |entity: &Entity| world.entities.get(*entity).is_some_and(|actor| actor.body.is(EC_DISCARDED));
    world.discarded = saved
        .discarded
        .each_ref()
        .map(|list| list.iter().copied().map(Entity).filter(is_discarded).collect());

    // What the newcomers show or sound is for a player who is just coming in, so only their progress is kept.
    let mut globals = Globals { progress: progress.clone(), ..Globals::new(&Start::default()) };
    let handles = handles(&world);
    cells.fill_tiles(&mut world, blueprint, &handles, &mut globals).map_err(blame)?;
    for entity in &restored {
        restorer.connect(&mut world, &handles, &mut globals, entity).map_err(blame)?;
    }
    for newcomer in &newcomers {
        restorer.connect_new(&mut world, &handles, &mut globals, *newcomer).map_err(blame)?;
    }
    entities::remind_followers(&mut world, &restored);

    let reached = Region::round_spawns(&world, &cells.barred(&world, progress));
    let mut strands_player = entities::is_in_new_pit(&world, saved, &alignment);
    for entity in &restored {
        strands_player |= !entities::dig_out(&mut world, &reached, entity);
    }
    if let Some(problem) = world.greet(&mut globals, newcomers.iter().map(|(entity, _)| *entity)).first() {
        return Err(problem.clone());
    }
    let mut play = Play::new(&stage.rules, &mut world, &mut globals);
    for name in missed {
        play.order(Command::SignalNamed(Name::of(name), Name::of("open")));
    }
    play.carry_out().map_err(blame)?;
    *progress = globals.progress;
    Ok(RestoredRoom {
        world,
        lost_progress: alignment.is_lost() || !has_all_waits,
        alignment,
        strands_player,
    })
}

/// The room with no entity and no changed cell yet.
fn bare_world(saved: &SavedRoom, blueprint: &Blueprint, alignment: &Alignment) -> World {
    let mut world = World::empty(blueprint.stage());
    world.store = blueprint.store.clone();
    world.entities.serial = saved.serial;
    world.player = Entity(saved.player);
    world.last_cell = alignment.cell(cell(saved.last_cell)).unwrap_or_default();
    if let Some(music) = &saved.music {
        world.music = Some(music.clone()).filter(|music| !music.is_empty());
    }
    let brightest = Fixed::from_int(limits::LIGHT_INTENSITY);
    for (name, level) in &saved.lights {
        world.lights.insert(Name(*name), Fixed(*level).clamp(Fixed::ZERO, brightest));
    }
    teach(saved, &mut world);
    world
}

/// Lets a room know what the values in a saved one stand for.
pub(super) fn teach(saved: &SavedRoom, world: &mut World) {
    for text in &saved.spellings {
        world.stage.learn_as_spelt(text);
    }
    saved.scripts.teach(world);
}

/// In a room that has been rebuilt, nothing can stay where play had moved or joined it, so the living among those start again.
fn part_wanderers(saved: &SavedRoom, pairs: &mut Pairs) {
    let carriers: BTreeSet<u64> = saved.entities.iter().filter_map(|entity| entity.attached).collect();
    for entity in &saved.entities {
        let has_wandered = !entity.unmoved || entity.attached.is_some() || carriers.contains(&entity.handle);
        let is_gone = entity.is_dead() || entity.flags & EC_DISCARDED != 0;
        if let Some(new) =
            entity.placed.and_then(|old| pairs.new_of(old as usize)).filter(|_| has_wandered && !is_gone)
        {
            pairs.part(new);
        }
    }
}

/// What floats steers by places that it has noted, so it starts again if its line or its floor has changed.
fn part_misled(saved: &SavedRoom, blueprint: &Blueprint, alignment: &Alignment, pairs: &mut Pairs) {
    let room = &blueprint.stage().room;
    for entity in &saved.entities {
        let Some((old, new)) =
            entity.placed.and_then(|old| Some((old as usize, pairs.new_of(old as usize)?)))
        else {
            continue;
        };
        let floats = blueprint.first(new as u32).is_some_and(|first| first.body.is(EC_FLOATS));
        let has_noted = entity.fields.values().any(|value| matches!(value, SavedValue::Vector(_)));
        if !floats || !has_noted || entity.is_dead() || entity.flags & EC_DISCARDED != 0 {
            continue;
        }
        let storey = entity.storey.into();
        let Some((at, storey)) = alignment.point_on(vector(entity.at), storey).zip(alignment.storey(storey))
        else {
            continue;
        };
        let floor_has_moved =
            written_floor(&blueprint.laid_out.terrain, at, storey).is_some_and(|floor| match entity.ground {
                Some(ground) => floor != Fixed(ground),
                None => at.z < floor && !entity.buried,
            });
        if floor_has_moved || saved.placed[old].line != digest::line(&room.entities[new]) {
            pairs.part(new);
        }
    }
}

/// The names of the doors and entities that are new, and that something which play has used up would have opened.
fn missed_openings<'a>(
    saved: &SavedRoom,
    blueprint: &'a Blueprint,
    pairs: &Pairs,
    cells: &FoundCells,
) -> BTreeSet<&'a str> {
    let stage = blueprint.stage();
    let room = &*stage.room;
    let by_line: BTreeMap<usize, &SavedEntity> =
        saved.entities.iter().filter_map(|it| Some((it.placed? as usize, it))).collect();
    // What can die acts as it dies, and anything else as it leaves its first state.
    let has_acted = |old: usize, new: usize| {
        let Some((entity, first)) = by_line.get(&old).zip(blueprint.first(new as u32)) else { return true };
        let has_left = entity.state.as_ref().is_some_and(|state| *state != first.state(&stage.rules).name);
        entity.is_dead() || entity.flags & EC_DISCARDED != 0 || has_left && !first.body.is(EC_TARGET)
    };
    let mut used = Vec::new();
    let mut known = BTreeSet::new();
    for (new, placed) in room.entities.iter().enumerate() {
        let Some(old) = pairs.old_of(new) else { continue };
        used.extend(has_acted(old, new).then_some(&placed.wiring));
        known.extend(
            placed.name.as_deref().filter(|_| saved.placed[old].name != Name::NONE.0).map(String::as_str),
        );
    }
    for (cell, found) in
        cells.0.iter().filter_map(|(at, found)| Some((blueprint.laid_out.terrain.written(*at)?, found)))
    {
        let play = &found.saved.play;
        let is_set = |value: &SavedValue| Value::from(*value).is_true();
        used.extend((play.cleared || play.fields.values().any(is_set)).then_some(&cell.wiring));
        known.extend(cell.name.as_deref().filter(|_| found.saved.name.is_some()).map(String::as_str));
    }
    &rewired::opened_by(stage, used) - &known
}
