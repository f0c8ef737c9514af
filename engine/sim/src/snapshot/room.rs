//! Restores one room: decides what of the snapshot still holds in it, and puts that in place.

use std::collections::BTreeSet;

use embercast_world::{Problem, limits};
use gameplay_api::abi::EC_DISCARDED;
use gameplay_api::{Entity, Fixed, Name};

use super::blueprint::{Blueprint, handles};
use super::cells::FoundCells;
use super::entities::{self, Restorer};
use super::format::{CellState, SavedRoom, cell};
use super::matching::{self, Pairs};
use super::regions::Region;
use super::rewired::NewWiring;
use crate::alignment::Alignment;
use crate::play::{Globals, Progress};
use crate::world::World;
use crate::{Fault, Stage, Start};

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
    let mut cells = FoundCells::find(&saved.cells, stage, &alignment);
    if alignment.is_lost() {
        part_wanderers(saved, &mut pairs);
    }
    let rearmed = part_rewired(saved, stage, &mut pairs, &mut cells);

    let mut world = bare_world(saved, stage, &alignment);
    cells.reshape(&mut world, blueprint);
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
    let mut strands_player = entities::is_in_new_pit(&world, saved);
    for entity in &restored {
        strands_player |= !entities::dig_out(&mut world, &reached, entity);
    }
    if let Some(problem) = world.greet(&mut globals, newcomers.iter().map(|(entity, _)| *entity)).first() {
        return Err(problem.clone());
    }
    *progress = globals.progress;
    Ok(RestoredRoom { world, lost_progress: rearmed || alignment.is_lost(), alignment, strands_player })
}

/// The room with no entity and no changed cell yet.
fn bare_world(saved: &SavedRoom, stage: &Stage, alignment: &Alignment) -> World {
    let mut world = World::empty(stage);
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
    for text in &saved.spellings {
        world.stage.learn_as_spelt(text);
    }
    world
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

/// Lets whatever works something new start again, and gives whether there is any such.
fn part_rewired(saved: &SavedRoom, stage: &Stage, pairs: &mut Pairs, cells: &mut FoundCells) -> bool {
    let room = &*stage.room;
    let had_name = |new: usize| pairs.old_of(new).is_some_and(|old| saved.placed[old].name != Name::NONE.0);
    let entities =
        room.entities.iter().enumerate().filter(|(new, _)| had_name(*new)).map(|(_, placed)| &placed.name);
    let named_cells = cells.0.iter().filter(|(_, found)| found.saved.name.is_some());
    let names = entities.chain(named_cells.filter_map(|(at, _)| Some(&room.grid.get(*at)?.name)));
    let known: BTreeSet<&str> = names.flatten().map(|name| name.as_str()).collect();
    let wiring = NewWiring::find(stage, &known);

    let mut rearmed = false;
    for (new, placed) in room.entities.iter().enumerate() {
        if pairs.old_of(new).is_some() && wiring.is_worked_by(&placed.wiring) {
            pairs.part(new);
            rearmed = true;
        }
    }
    cells.0.retain(|at, found| {
        let is_used = found.saved.play != CellState::default();
        let starts_again =
            is_used && room.grid.get(*at).is_some_and(|cell| wiring.is_worked_by(&cell.wiring));
        rearmed |= starts_again;
        !starts_again
    });
    rearmed
}
