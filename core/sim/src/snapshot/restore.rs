//! Restores a whole game: its rooms, the player, and what he was in the middle of.

use std::borrow::Cow;
use std::collections::BTreeMap;

use embercast_world::{Problem, Problems, Room};
use gameplay_api::{Entity, Name, Number, Value};

use super::blueprint::Blueprint;
use super::format::{Fields, SavedEntity, SavedGame, SavedRoom, SavedText, SavedWait};
use super::room::{self, RestoredRoom};
use super::{outline, scenes};
use crate::alignment::Alignment;
use crate::play::{Globals, Play};
use crate::sim::Entrance;
use crate::world::{Entities, Owner, World};
use crate::{Rooms, Rules, Sim, Start, Text, travel};

const BACK_AT_THE_SPAWN: &str = "This place has changed, so you start again from its entrance.";
const ROOM_IS_GONE: &str = "The place where you were is no longer in the game, so you go on from its start.";
const SOME_START_AFRESH: &str = "The game has changed, so some things in it start afresh.";

/// A room as some format stores it.
pub(super) trait StoredRoom {
    fn id(&self) -> &str;
    /// The player, if he is in it.
    fn player(&self) -> Option<Cow<'_, SavedEntity>>;
    /// The room in the newest format, and where its cells are in the one that its file now describes.
    fn read(&self, blueprint: &Blueprint) -> (Cow<'_, SavedRoom>, Alignment);
    /// Lets another room know what its values stand for.
    fn teach(&self, _: &mut World) {}
    fn waits(&self) -> &[SavedWait] {
        &[]
    }
}

impl StoredRoom for SavedRoom {
    fn id(&self) -> &str {
        &self.id
    }

    fn player(&self) -> Option<Cow<'_, SavedEntity>> {
        self.entities.iter().find(|entity| entity.handle == self.player).map(Cow::Borrowed)
    }

    fn read(&self, blueprint: &Blueprint) -> (Cow<'_, SavedRoom>, Alignment) {
        (Cow::Borrowed(self), outline::align(self, &blueprint.stage().room))
    }

    fn teach(&self, world: &mut World) {
        room::teach(self, world);
    }

    fn waits(&self) -> &[SavedWait] {
        &self.scripts.waits
    }
}

/// The player's saved values, under the names that his fields have now.
fn belongings(fields: &Fields, rules: &Rules) -> BTreeMap<String, Value> {
    let mut values: BTreeMap<String, Value> =
        fields.iter().map(|(name, it)| (name.clone(), (*it).into())).collect();
    for (field, former) in &rules.kind(rules.hero).former_fields {
        if let Some(value) = values.remove(former) {
            values.entry(rules.program.field(*field).name.clone()).or_insert(value);
        }
    }
    values
}

/// A game that is being put together.
struct Restoration<'a, R> {
    rooms: &'a R,
    globals: Globals,
    remembered: BTreeMap<String, World>,
    realigned: BTreeMap<String, Alignment>,
    lost_progress: bool,
}

pub(super) fn game<S: StoredRoom>(saved: &SavedGame<S>, rooms: &impl Rooms) -> Result<Sim, Problems> {
    let mut globals = Globals::new(&Start::default());
    globals.progress = (&saved.progress).into();
    globals.trace.tick = saved.ticks;
    globals.presentation.fade = saved.fade.filter(|fade| fade.is_sound());
    let texts = saved.toast_texts.iter().filter_map(SavedText::restored);
    let mut texts: BTreeMap<String, Text> = texts.map(|text| (text.to_string(), text)).collect();
    for words in &saved.toasts {
        globals.presentation.toast_text(texts.remove(words).unwrap_or(words.as_str().into()));
    }
    let mut game = Restoration {
        rooms,
        globals,
        remembered: BTreeMap::new(),
        realigned: BTreeMap::new(),
        lost_progress: false,
    };
    for left in &saved.remembered {
        game.remember(left)?;
    }
    let (world, entrance) = match rooms.stand_in_for(saved.room.id()) {
        Some(first) => game.start_again_in(&first, &saved.room)?,
        None => game.resume(saved)?,
    };
    if game.lost_progress {
        game.globals.presentation.toast(SOME_START_AFRESH.into());
    }

    let held = saved.held.iter().filter_map(|word| world.stage.rules.action(Name::of(word))).collect();
    let mut sim = Sim::at(world, game.globals, entrance);
    sim.held = held;
    sim.remembered = game.remembered;
    sim.realigned = game.realigned;
    sim.globals.rig.flashlight = saved.flashlight;
    sim.globals.rig.lens = saved.lens;
    sim.paused = saved.paused;
    Ok(sim)
}

impl<R: Rooms> Restoration<'_, R> {
    fn blueprint(&self, stored: &impl StoredRoom) -> Result<Blueprint, Problems> {
        Ok(Blueprint::new(&self.rooms.load(stored.id())?, self.globals.progress.skill))
    }

    fn room(
        &mut self,
        stored: &impl StoredRoom,
        blueprint: &mut Blueprint,
    ) -> Result<RestoredRoom, Problems> {
        let (saved, alignment) = stored.read(blueprint);
        blueprint.set_cells(&saved.edits.marks(&alignment), self.globals.progress.skill);
        let restored = room::restore(&saved, blueprint, alignment, &mut self.globals.progress)?;
        if !restored.alignment.moves_nothing() {
            self.realigned.insert(stored.id().to_owned(), restored.alignment.clone());
        }
        Ok(restored)
    }

    fn remember(&mut self, left: &impl StoredRoom) -> Result<(), Problems> {
        if self.rooms.stand_in_for(left.id()).is_some() {
            return Ok(());
        }
        let RestoredRoom { mut world, lost_progress, .. } = self.room(left, &mut self.blueprint(left)?)?;
        world.player = Entity::NOBODY;
        self.lost_progress |= lost_progress;
        self.remembered.insert(world.stage.room.id.to_lowercase(), world);
        Ok(())
    }

    /// The room that the player is in, and how he came into it.
    fn resume(&mut self, saved: &SavedGame<impl StoredRoom>) -> Result<(World, Entrance), Problems> {
        let mut blueprint = self.blueprint(&saved.room)?;
        let RestoredRoom { mut world, lost_progress, strands_player, .. } =
            self.room(&saved.room, &mut blueprint)?;
        let room = &*blueprint.stage().room;
        let rules = &*blueprint.stage().rules;
        let refuse = |message: String| Problem::in_file(room.source.path(), message);
        if world.entities.live(world.player).is_none() {
            return Err(refuse("the saved game has no player in this room".into()).into());
        }
        let spawn = room.spawn(&saved.spawn).unwrap_or(room.start());
        if strands_player {
            let hero = &mut world.entities[Entities::slot_of(world.player)];
            hero.enter_state(rules.kind(hero.kind), 0);
            hero.turn_to(spawn.facing);
            let hero = &world.entities[Entities::slot_of(world.player)];
            let at = world.arrival_for(hero, *spawn.at).unwrap_or(*spawn.at);
            world.entities.attach(world.player, Entity::NOBODY);
            world.put(world.player, at);
            world.last_cell = world.terrain.cell_of(&world.entities[Entities::slot_of(world.player)]);
            self.globals.presentation.toast(BACK_AT_THE_SPAWN.into());
        } else {
            self.lost_progress |= lost_progress;
        }

        self.globals.sequences = saved.sequences.clone();
        self.globals.sequences.screens.follow(&rules.screens);
        self.globals.sequences.passage.take_if(|(fade, _)| !fade.is_sound());
        let mut play = Play::new(rules, &mut world, &mut self.globals);
        scenes::take_up(&mut play, saved.scenes.as_ref()).map_err(|fault| refuse(fault.to_string()))?;

        let mut belongings = belongings(&saved.belongings_on_entry, rules);
        for (field, first) in rules.kind(rules.hero).fields.iter().zip(blueprint.spawned_values(rules.hero)) {
            let name = &rules.program.field(*field).name;
            if let Some(first) = first.filter(|_| saved.first_belongings_on_entry.contains(name)) {
                belongings.insert(name.clone(), first);
            }
        }
        let progress = (&saved.progress_on_entry).into();
        let waits = SavedWait::of_entities(&saved.waits_on_entry, &world.stage);
        Ok((world, Entrance { spawn: spawn.name.value.clone(), progress, belongings, waits }))
    }

    /// Brings the player from a room that has gone into another, as a portal would.
    fn start_again_in(&mut self, id: &str, gone: &impl StoredRoom) -> Result<(World, Entrance), Problems> {
        let mut world = match self.remembered.remove(&id.to_lowercase()) {
            Some(world) => world,
            None => travel::fresh(&self.rooms.load(id)?, &mut self.globals)?,
        };
        let player = gone.player().unwrap_or_default();
        let mut belongings = belongings(&player.fields, &world.stage.rules);
        belongings.retain(|_, value| travel::goes_along(*value, Entity(player.handle)));
        gone.teach(&mut world);
        let mut waits = SavedWait::of_entities(gone.waits(), &world.stage);
        waits.retain(|wait| wait.owner == Owner::Entity(Entity(player.handle)));
        let room: &Room = &world.stage.room;
        let entrance = Entrance {
            spawn: room.start().name.value.clone(),
            progress: self.globals.progress.clone(),
            belongings,
            waits,
        };
        let world = travel::arrive(world, &entrance, player.health.map(Number), &mut self.globals)?;
        self.globals.presentation.toast(ROOM_IS_GONE.into());
        Ok((world, entrance))
    }
}
