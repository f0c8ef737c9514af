//! Entering rooms: through a portal, and again on a restart. Either changes nothing if it fails.

use std::collections::BTreeMap;

use embercast_script::FieldId;
use embercast_world::{Problem, Problems, Spawn, unknown};
use gameplay_api::{CellPos, Entity, Fixed, Number, Value};

use crate::play::{Backstage, Destination, Drama, Owner, Play, Progress, Screen};
use crate::world::{Actor, World};
use crate::{Fault, Rooms, Sim, Stage};

/// How the present room was entered: what a restart goes back to.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Entrance {
    pub(crate) spawn: String,
    pub(crate) progress: Progress,
    /// The fields that the player keeps from room to room, by name. One that holds an entity holds him.
    pub(crate) belongings: BTreeMap<String, Value>,
}

impl Sim {
    /// One tick of the fade. The next room is loaded at its darkest.
    pub(crate) fn pass_through(&mut self, rooms: &impl Rooms) {
        let passage = &mut self.backstage.drama.passage;
        *passage = passage.take().and_then(|(fade, destination)| Some((fade.next()?, destination)));
        let darkest = passage.as_mut().filter(|(fade, _)| fade.darkness() == Fixed::ONE);
        if let Some(destination) = darkest.and_then(|(_, destination)| destination.take())
            && let Err(problems) = self.travel(&destination, rooms)
        {
            self.report(&format!("The room \"{}\" can't be entered", destination.room), &problems);
        }
    }

    /// The player's values of some fields, by name. Every entity but he stays in its room, so its fields are left out.
    fn belongings(&self, fields: impl Iterator<Item = FieldId>) -> impl Iterator<Item = (String, Value)> {
        let rules = &self.world.stage.rules;
        let goes_along =
            |value: &Value| !matches!(value, Value::Entity(entity) if *entity != self.world.player);
        fields.filter_map(move |field| {
            let value = self.hero().field(rules, field).filter(goes_along)?;
            Some((rules.program.field(field).name.clone(), value))
        })
    }

    /// Lets the next room spell the names that the player brings into it.
    fn pass_on_spellings(&self, entrance: &Entrance, next: &mut World) {
        for spelling in self.world.stage.spellings_of(entrance.belongings.values().copied()) {
            next.stage.learn_as_spelt(spelling);
        }
    }

    /// Works on copies, so that a failure changes nothing.
    fn travel(
        &mut self,
        Destination { room, spawn }: &Destination,
        rooms: &impl Rooms,
    ) -> Result<(), Problems> {
        let (hero, rules) = (self.hero(), &self.world.stage.rules);
        let (mut left, mut backstage) = (self.world.clone(), self.backstage.clone());
        Play::new(rules, &mut left, &mut backstage)
            .dismiss_player()
            .map_err(|fault| blame(&self.world, &fault))?;
        let belongings = self.belongings(rules.lasting_fields()).collect();
        let entrance = Entrance { spawn: spawn.clone(), progress: backstage.progress.clone(), belongings };
        // What was showing or waiting to be shown belongs to the room that is left.
        backstage.screen.leave_room();
        backstage.drama = Drama { passage: backstage.drama.passage, ..Drama::default() };

        let left_id = left.stage.room.id.to_lowercase();
        let known = if left_id == *room { Some(&left) } else { self.remembered.get(room) };
        let mut next =
            known.map_or_else(|| fresh(&rooms.load(room)?, &mut backstage), |known| Ok(known.clone()))?;
        self.pass_on_spellings(&entrance, &mut next);
        let next = arrive(next, &entrance, Some(hero.health()), &mut backstage)?;

        self.remembered.insert(left_id, left);
        self.remembered.remove(room);
        self.entrance = entrance;
        self.enter(next, backstage);
        Ok(())
    }

    pub(crate) fn restart(&mut self, rooms: &impl Rooms) {
        let mut backstage = Backstage {
            progress: self.entrance.progress.clone(),
            screen: Screen::default(),
            story: self.backstage.story.clone(),
            drama: Drama::default(),
        };
        let mut entrance = self.entrance.clone();
        let retained = &self.world.stage.rules.kind(self.hero().kind).retained;
        entrance.belongings.extend(self.belongings(retained.iter().copied()));
        let world = rooms.load(&self.world.stage.room.id).and_then(|stage| fresh(&stage, &mut backstage));
        let entered = world.and_then(|mut world| {
            self.pass_on_spellings(&entrance, &mut world);
            arrive(world, &entrance, None, &mut backstage)
        });
        match entered {
            Ok(world) => {
                self.paused = false;
                self.fault = None;
                self.broke_time = true;
                self.enter(world, backstage);
            }
            Err(problems) => self.report("The room can't be restarted", &problems),
        }
    }

    fn enter(&mut self, world: World, backstage: Backstage) {
        self.world = world;
        self.backstage = backstage;
        self.visit = self.visit.wrapping_add(1);
        self.backstage.screen.jumped = true;
        self.tell_cast();
    }

    /// Starts the story of everyone in the room.
    pub(crate) fn tell_cast(&mut self) {
        let (world, story) = (&self.world, &mut self.backstage.story);
        for actor in world.entities.iter().take(if story.is_kept() { usize::MAX } else { 0 }) {
            let (CellPos { x, y }, state) = (actor.body.at.cell(), &actor.state(&world.stage.rules).name);
            story.add(
                &world.label(actor.handle),
                &format!("is in `{}` at [{x}, {y}], in state {state}", world.stage.room.id),
            );
        }
    }

    /// Tells the player and the trace of a room that is broken.
    fn report(&mut self, what: &str, problems: &Problems) {
        let why = problems.first().map_or(String::new(), |first| {
            let (file, cause) = (first.file().display(), first.message().replace('`', "\""));
            match first.line() {
                Some(line) => format!(" ({file}, line {line}): {cause}"),
                None if first.file().as_os_str().is_empty() => format!(": {cause}"),
                None => format!(" ({file}): {cause}"),
            }
        });
        let message = format!("{what}{why}");
        self.backstage.story.add("the game", &message);
        self.backstage.screen.toast(message);
    }
}

fn find_spawn<'a>(stage: &'a Stage, name: &str) -> Result<&'a Spawn, Problem> {
    let (room, known) = (&stage.room, stage.room.spawns.iter().map(|spawn| spawn.name.as_str()));
    room.spawn(name).ok_or_else(|| Problem::in_file(room.source.path(), unknown("spawn", name, known)))
}

fn blame(world: &World, fault: &Fault) -> Problem {
    Problem::in_file(world.stage.room.source.path(), fault.to_string())
}

pub(crate) fn fresh(stage: &Stage, backstage: &mut Backstage) -> Result<World, Problems> {
    let (world, problems) = World::build(stage, backstage);
    problems.or(world)
}

/// Puts the player in a room, with this health or else his kind's.
pub(crate) fn arrive(
    mut world: World,
    entrance: &Entrance,
    health: Option<Number>,
    backstage: &mut Backstage,
) -> Result<World, Problems> {
    let stage = world.stage.clone();
    let (rules, spawn) = (&*stage.rules, find_spawn(&stage, &entrance.spawn)?);
    let mut hero = Actor::new(rules, rules.hero, *spawn.at, spawn.facing, Fixed::ONE);
    hero.set_health(health.unwrap_or(hero.health()));
    hero.body.at = world.arrival_for(&hero, world.on_slope(&hero)).unwrap_or(*spawn.at);
    let full =
        || stage.room.source.problem(spawn.at.span.clone(), "the room is too full for the player to enter");
    let player: Entity = world.add(hero).ok_or_else(full)?;
    world.player = player;
    world.last_cell = spawn.at.cell();
    if let Some(departed) = departed_player(&world) {
        world.replace_in_fields(departed, player);
    }
    world.find_footing(player);

    let brought = |id: FieldId| {
        let field = rules.program.field(id);
        let value = *entrance.belongings.get(&field.name).filter(|value| value.ty() == field.initial.ty())?;
        Some((id, if matches!(value, Value::Entity(_)) { player.into() } else { value }))
    };
    let given: Vec<_> = rules.lasting_fields().filter_map(brought).collect();
    let settings = &rules.kind(rules.hero).settings;
    let settled = Play::new(rules, &mut world, backstage).initialise(Owner::Entity(player), settings, &given);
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
