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
    /// The variables that the player keeps from room to room, by name.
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
            self.report(&format!("The room `{}` can't be entered", destination.room), &problems);
        }
    }

    /// The player's values of some fields, by name.
    fn belongings(&self, fields: &[FieldId]) -> impl Iterator<Item = (String, Value)> {
        let rules = &self.world.stage.rules;
        fields.iter().filter_map(|field| {
            Some((rules.program.field(*field).name.clone(), self.hero().field(rules, *field)?))
        })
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
        let belongings = self.belongings(&rules.kind(hero.kind).kept).collect();
        let entrance = Entrance { spawn: spawn.clone(), progress: backstage.progress.clone(), belongings };
        // What was waiting to be shown belongs to the room that is left.
        backstage.drama = Drama { passage: backstage.drama.passage, ..Drama::default() };

        let left_id = left.stage.room.id.to_lowercase();
        let known = if left_id == *room { Some(&left) } else { self.remembered.get(room) };
        let next =
            known.map_or_else(|| fresh(&rooms.load(room)?, &mut backstage), |known| Ok(known.clone()))?;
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
        entrance.belongings.extend(self.belongings(&self.world.stage.rules.kind(self.hero().kind).retained));
        let world = rooms.load(&self.world.stage.room.id).and_then(|stage| fresh(&stage, &mut backstage));
        match world.and_then(|world| arrive(world, &entrance, None, &mut backstage)) {
            Ok(world) => {
                (self.paused, self.fault, self.broke_time) = (false, None, true);
                self.enter(world, backstage);
            }
            Err(problems) => self.report("The room can't be restarted", &problems),
        }
    }

    fn enter(&mut self, world: World, backstage: Backstage) {
        (self.world, self.backstage, self.visit) = (world, backstage, self.visit.wrapping_add(1));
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

    fn report(&mut self, what: &str, problems: &Problems) {
        let place = |problem: &Problem| problem.line().map_or(String::new(), |line| format!(", line {line}"));
        let why = problems
            .first()
            .map(|first| format!("{}{}: {}", first.file().display(), place(first), first.message()));
        let message = format!("{what}. {}", why.unwrap_or_default());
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
    // Something solid may have been left on the spawn. He stands on it if he can, and else walks out of it.
    let (ground, mut raised) = (world.on_slope(&hero), hero.clone());
    world.stack(&mut raised);
    hero.body.at =
        [ground, raised.body.at].into_iter().find_map(|at| world.place_for(&hero, at)).unwrap_or(ground);
    let full =
        || stage.room.source.problem(spawn.at.span.clone(), "the room is too full for the player to enter");
    let player: Entity = world.add(hero).ok_or_else(full)?;
    (world.player, world.last_cell) = (player, spawn.at.cell());
    world.find_footing(player);

    let kind = rules.kind(rules.hero);
    let kept = |id: &_| {
        let field = rules.program.field(*id);
        Some((*id, *entrance.belongings.get(&field.name).filter(|value| value.ty() == field.initial.ty())?))
    };
    let given: Vec<_> = kind.kept.iter().filter_map(kept).collect();
    let settled =
        Play::new(rules, &mut world, backstage).initialise(Owner::Entity(player), &kind.settings, &given);
    settled.map_err(|fault| blame(&world, &fault))?;
    Ok(world)
}
