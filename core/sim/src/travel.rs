//! Entering rooms: through a portal, and again on a restart. Either changes nothing if it fails.

use std::collections::BTreeMap;

use embercast_script::FieldId;
use embercast_world::{Problem, Problems, Spawn, unknown};
use gameplay_api::{Element, Entity, Fixed, Number, Value};

use crate::play::{Destination, Globals, Owner, Play, Presentation, Sequences};
use crate::rig::Rig;
use crate::sim::Entrance;
use crate::world::{Actor, World};
use crate::{Fault, Sim, Stage, Start};

impl Sim {
    /// Starts a game on a stage.
    pub fn new(stage: &Stage, start: &Start) -> Result<Self, Problems> {
        let mut globals = Globals::new(start);
        let spawn = start.spawn.as_deref().map_or(stage.room.start().name.value.clone(), str::to_lowercase);
        let entrance = Entrance {
            spawn,
            progress: globals.progress.clone(),
            belongings: BTreeMap::new(),
            waits: Vec::new(),
        };
        let world = arrive(fresh(stage, &mut globals)?, &entrance, None, &mut globals)?;
        Ok(Self::at(world, globals, entrance))
    }

    /// The id of the room that the game is waiting for: to go through a portal into, or to restart.
    pub fn wanted_room(&self) -> Option<&str> {
        if self.restarting {
            return Some(&self.world.stage.room.id);
        }
        let (fade, destination) = self.globals.sequences.passage.as_ref()?;
        let room = &destination.as_ref().filter(|_| fade.darkness() == Fixed::ONE)?.room;
        Some(room)
    }

    /// While the picture fades out, how many more ticks it takes until the player crosses over to another room.
    pub fn ticks_to_crossing(&self) -> Option<u32> {
        let (fade, destination) = self.globals.sequences.passage.as_ref()?;
        destination.as_ref().and(fade.ticks_to_darkest())
    }

    /// Hands over the [`wanted_room`](Self::wanted_room), or what is wrong with it. Then the player is told that, and
    /// stays where he is.
    pub fn supply_room(&mut self, loaded: Result<Stage, Problems>) {
        if std::mem::take(&mut self.restarting) {
            self.restart(loaded);
        } else if self.wanted_room().is_some() {
            self.cross_over(Some(loaded));
        }
    }

    /// One tick of the fade between rooms. At its darkest the player crosses over, at once if he knows the next room.
    pub(crate) fn pass_through(&mut self) {
        let passage = &mut self.globals.sequences.passage;
        *passage = passage.take().and_then(|(fade, destination)| Some((fade.next()?, destination)));
        let is_known =
            |id: &str| self.remembered.contains_key(id) || self.world.stage.room.id.to_lowercase() == id;
        if self.wanted_room().is_some_and(is_known) {
            self.cross_over(None);
        }
    }

    fn cross_over(&mut self, loaded: Option<Result<Stage, Problems>>) {
        let passage = self.globals.sequences.passage.as_mut();
        if let Some(destination) = passage.and_then(|(_, destination)| destination.take())
            && let Err(problems) =
                loaded.transpose().and_then(|stage| self.travel(&destination, stage.as_ref()))
        {
            self.report(&format!("The room \"{}\" can't be entered", destination.room), &problems);
        }
    }

    /// Enters a room that has been loaded, or else one that is known. It works on copies, so a failure changes nothing.
    fn travel(
        &mut self,
        Destination { room, spawn }: &Destination,
        loaded: Option<&Stage>,
    ) -> Result<(), Problems> {
        let rules = &self.world.stage.rules;
        let mut left = self.world.clone();
        let mut globals = self.globals.clone();
        let mut play = Play::new(rules, &mut left, &mut globals);
        play.announce_departure().map_err(|fault| blame(&self.world, &fault))?;
        let player = play.world.player;
        let health = play.world.entities.get(player).map(Actor::health);
        let belongings = belongings(play.world, rules.lasting_fields()).collect();
        play.dismiss_player().map_err(|fault| blame(&self.world, &fault))?;
        let waits = left.take_waits_of(player);
        let entrance =
            Entrance { spawn: spawn.clone(), progress: globals.progress.clone(), belongings, waits };
        // What was showing or waiting to be shown belongs to the room that is left.
        globals.presentation.leave_room();
        let screens = globals.sequences.screens.lasting(&self.world.stage.rules.screens);
        globals.sequences = Sequences { passage: globals.sequences.passage, screens, ..Sequences::default() };

        let left_id = left.stage.room.id.to_lowercase();
        let known = if left_id == *room { Some(&left) } else { self.remembered.get(room) };
        let mut next = match (known, loaded) {
            (Some(known), _) => known.clone(),
            (None, Some(stage)) => fresh(stage, &mut globals)?,
            (None, None) => return Ok(()),
        };
        next.learn_from(&left, entrance.values());
        let mut next = arrive(next, &entrance, health, &mut globals)?;
        next.take_over_loops(&self.world);

        self.remembered.insert(left_id, left);
        self.remembered.remove(room);
        self.entrance = entrance;
        self.enter(next, globals);
        Ok(())
    }

    fn restart(&mut self, loaded: Result<Stage, Problems>) {
        let mut globals = Globals {
            progress: self.entrance.progress.clone(),
            presentation: Presentation::default(),
            trace: self.globals.trace.clone(),
            sequences: Sequences::default(),
            rig: Rig { flashlight: self.flashlight(), ..Rig::default() },
        };
        let mut entrance = self.entrance.clone();
        let retained = &self.world.stage.rules.kind(self.hero().kind).retained;
        entrance.belongings.extend(belongings(&self.world, retained.iter().copied()));
        let world = loaded.and_then(|stage| fresh(&stage, &mut globals));
        let entered = world.and_then(|mut world| {
            world.learn_from(&self.world, entrance.values());
            arrive(world, &entrance, None, &mut globals)
        });
        match entered {
            Ok(world) => {
                self.paused = false;
                self.fault = None;
                self.resets_clock = true;
                self.enter(world, globals);
            }
            Err(problems) => self.report("The room can't be restarted", &problems),
        }
    }

    fn enter(&mut self, world: World, globals: Globals) {
        self.world = world;
        self.globals = globals;
        self.visit = self.visit.wrapping_add(1);
        self.globals.presentation.jumped = true;
        self.trace_entities();
    }

    /// Adds a line to the trace for everyone in the room.
    pub(crate) fn trace_entities(&mut self) {
        let world = &self.world;
        let trace = &mut self.globals.trace;
        for actor in world.entities.iter().take(if trace.is_kept() { usize::MAX } else { 0 }) {
            let cell = world.terrain.cell_of(actor);
            let state = &actor.state(&world.stage.rules).name;
            trace.add(
                &world.label(actor.handle),
                &format!("is in `{}` at {cell}, in state {state}", world.stage.room.id),
            );
        }
    }

    /// Tells the player and the trace of a room that is broken.
    fn report(&mut self, what: &str, problems: &Problems) {
        let why = problems.first().map_or(String::new(), |first| {
            let file = first.file().display();
            let cause = first.message().replace('`', "\"");
            match first.line() {
                Some(line) => format!(" ({file}, line {line}): {cause}"),
                None if first.file().as_os_str().is_empty() => format!(": {cause}"),
                None => format!(" ({file}): {cause}"),
            }
        });
        let message = format!("{what}{why}");
        self.globals.trace.add("the game", &message);
        self.globals.presentation.toast(message);
    }
}

/// The player's values of some fields, by name. Every entity but he stays in its room, so its fields are left out.
fn belongings(world: &World, fields: impl Iterator<Item = FieldId>) -> impl Iterator<Item = (String, Value)> {
    let rules = &world.stage.rules;
    fields.filter_map(move |field| {
        let value = world.entities.get(world.player)?.field(rules, field)?;
        goes_along(value, world.player).then(|| (rules.program.field(field).name.clone(), value))
    })
}

/// Whether a value means anything in the player's next room.
pub(crate) fn goes_along(value: Value, player: Entity) -> bool {
    !matches!(value, Value::Entity(entity) if entity != player) && !value.ty().holds(Element::Entity)
}

fn find_spawn<'a>(stage: &'a Stage, name: &str) -> Result<&'a Spawn, Problem> {
    let room = &stage.room;
    let known = stage.room.spawns.iter().map(|spawn| spawn.name.as_str());
    room.spawn(name).ok_or_else(|| Problem::in_file(room.source.path(), unknown("spawn", name, known)))
}

fn blame(world: &World, fault: &Fault) -> Problem {
    match fault {
        Fault::Script { problem, .. } => problem.clone(),
        Fault::Runaway { written: Some(written), .. } => written.problem(fault.to_string()),
        other => Problem::in_file(world.stage.room.source.path(), other.to_string()),
    }
}

pub(crate) fn fresh(stage: &Stage, globals: &mut Globals) -> Result<World, Problems> {
    let (world, problems) = World::build(stage, globals);
    problems.or(world)
}

/// Puts the player in a room, with this health or else his kind's.
pub(crate) fn arrive(
    mut world: World,
    entrance: &Entrance,
    health: Option<Number>,
    globals: &mut Globals,
) -> Result<World, Problems> {
    let stage = world.stage.clone();
    let rules = &*stage.rules;
    let spawn = find_spawn(&stage, &entrance.spawn)?;
    let mut hero = Actor::new(rules, rules.hero, *spawn.at, spawn.facing, Fixed::ONE);
    hero.set_health(health.unwrap_or(hero.health()));
    hero.body.at = world.arrival_for(&hero, *spawn.at).unwrap_or(*spawn.at);
    let full =
        || stage.room.source.problem(spawn.at.span.clone(), "the room is too full for the player to enter");
    let player: Entity = world.add(hero).ok_or_else(full)?;
    world.player = player;
    world.last_cell = world.terrain.cell_named_by(*spawn.at, rules.kind(rules.hero).step);
    if let Some(departed) = departed_player(&world) {
        world.replace_in_fields(departed, player);
    }
    world.find_footing(player);
    world.go_on_with(&entrance.waits);

    let brought = |id: FieldId| {
        let field = rules.program.field(id);
        let value = *entrance.belongings.get(&field.name).filter(|value| value.ty() == field.initial.ty())?;
        Some((id, if matches!(value, Value::Entity(_)) { player.into() } else { value }))
    };
    let given: Vec<_> = rules.lasting_fields().filter_map(brought).collect();
    let settings = &rules.kind(rules.hero).settings;
    let mut play = Play::new(rules, &mut world, globals);
    let settled =
        play.initialise(Owner::Entity(player), settings, &given).and_then(|()| play.announce_arrival());
    settled.map_err(|fault| blame(&world, &fault))?;
    Ok(world)
}

/// The player's body from when he was last in a room. It was removed as he left, and the room has not run since.
fn departed_player(world: &World) -> Option<Entity> {
    let is_hero = |entity: &Entity| {
        world.entities.get(*entity).is_some_and(|actor| actor.kind == world.stage.rules.hero)
    };
    world.discarded[0].iter().copied().rfind(is_hero)
}
