//! Puts a snapshot's entities into a room as it is now, and adds those that are new to it.

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::FieldId;
use embercast_world::Spaces;
use gameplay_api::abi::{EC_DISCARDED, EC_GHOST, EC_GROUNDED, EC_SOLID, EC_USABLE};
use gameplay_api::{Angle, CellPos, Entity, Fixed, Name, Number, Value, Vec3};

use super::blueprint::{Blueprint, Handles};
use super::capture::OWN_FLAGS;
use super::format::{SavedEntity, SavedRoom, cell, value_in, vector};
use super::matching::{Pairs, block_round};
use super::regions::{Region, is_buried, is_walled, written_floor};
use super::states;
use crate::alignment::Alignment;
use crate::fault::Outcome;
use crate::play::{Globals, Owner, Play};
use crate::world::{Actor, Degrees, Entities, World};

/// How far from where it lay, in cells, a place is sought for something spawned that an update has buried.
const SEARCH_RADIUS: i32 = 8;

/// A saved entity that is in the room again.
pub(super) struct Restored<'a> {
    pub(super) saved: &'a SavedEntity,
    /// What it began as, unless it was spawned.
    first: Option<&'a Actor>,
    /// How far it has gone along with a line of the file that has been moved, its own or its carrier's.
    dragged: Option<Vec3>,
    /// Whether its place is still in the room.
    has_place: bool,
    /// The storey that it was on, as that is numbered now.
    storey: Option<usize>,
}

impl Restored<'_> {
    fn handle(&self) -> Entity {
        Entity(self.saved.handle)
    }
}

/// A saved room's entities, and how that room lies in the new one.
pub(super) struct Restorer<'a> {
    pub(super) room: &'a SavedRoom,
    pub(super) blueprint: &'a Blueprint,
    pub(super) alignment: &'a Alignment,
    /// Of the saved room's `placed` with the new room's entities.
    pub(super) pairs: &'a Pairs,
}

impl<'a> Restorer<'a> {
    /// Adds those that are still to be had, without their fields. It fails with one whose handle is impossible.
    pub(super) fn add_saved(&self, world: &mut World) -> Result<Vec<Restored<'a>>, &'a SavedEntity> {
        let dragged = self.dragged();
        let is_dropped =
            |saved: &&SavedEntity| saved.placed.is_some_and(|old| self.pairs.new_of(old as usize).is_none());
        let dropped: BTreeSet<u64> =
            self.room.entities.iter().filter(is_dropped).map(|saved| saved.handle).collect();
        let mut restored = Vec::new();
        let mut taken = vec![false; self.room.placed.len()];
        for saved in &self.room.entities {
            let first = match saved.placed.map(|old| (old as usize, self.pairs.new_of(old as usize))) {
                Some((old, Some(new))) if !std::mem::replace(&mut taken[old], true) => {
                    self.blueprint.first(new as u32)
                }
                Some(_) => continue,
                None => None,
            };
            let dragged = dragged.get(&saved.handle).copied();
            let place = self.place(saved, first, dragged);
            let Some(mut actor) = self.actor(saved, first) else { continue };
            // A ghost that an entity has spawned and carries is a part of it. One that starts again makes new ones.
            let is_orphan = actor.body.is(EC_GHOST) && saved.attached.is_some_and(|it| dropped.contains(&it));
            let is_lost = is_orphan || place.is_none();
            if is_lost && first.is_none() && !self.is_worth_keeping(saved, &actor) {
                continue;
            }
            let fallback = first.map_or(*world.stage.room.start().at, |first| first.body.at);
            actor.body.at = world.within_room(place.unwrap_or(fallback));
            world.restore(actor).ok_or(saved)?;
            if let Some(sprite) = &saved.given_sprite {
                world.set_sprite(Entity(saved.handle), sprite);
            }
            let storey = self.alignment.storey(saved.storey.into());
            restored.push(Restored { saved, first, dragged, has_place: place.is_some(), storey });
        }
        Ok(restored)
    }

    /// Whether something that was spawned is kept though its place has gone: the player, and what lies about for him.
    fn is_worth_keeping(&self, saved: &SavedEntity, actor: &Actor) -> bool {
        let is_touched = !actor.state(&self.blueprint.stage().rules).active.is_empty();
        let is_for_him = is_touched || actor.body.is(EC_USABLE);
        let lies_about = is_for_him && !saved.is_dead() && actor.body.vel == Vec3::ZERO;
        lies_about || saved.handle == self.room.player || actor.body.is(EC_DISCARDED)
    }

    /// By handle, how far each entity goes because its line has been moved. What was spawned goes with its attachments.
    fn dragged(&self) -> BTreeMap<u64, Vec3> {
        let lines = &self.blueprint.stage().room.entities;
        let player = self.room.player;
        let own = |saved: &SavedEntity| {
            let old = saved.placed? as usize;
            let line = &lines[self.pairs.new_of(old)?];
            let was = self.room.placed[old].place();
            let is = Vec3::new(line.x, line.y, Fixed::ZERO);
            let is_in_hand = saved.attached == Some(player) && player != Entity::NOBODY.0;
            let expected = self.alignment.point_on(was, self.room.placed[old].storey.into());
            (expected.map(Vec3::level) != Some(is) && !is_in_hand).then_some((saved.handle, is - was))
        };
        let moved: BTreeMap<u64, Vec3> = self.room.entities.iter().filter_map(own).collect();
        let spawned: BTreeMap<u64, &SavedEntity> =
            self.room.entities.iter().filter(|it| it.placed.is_none()).map(|it| (it.handle, it)).collect();
        let mut dragged = moved.clone();
        for saved in &self.room.entities {
            let Some(carrier) = saved.attached else { continue };
            if let Some(by) = moved.get(&carrier).filter(|_| spawned.contains_key(&saved.handle)) {
                dragged.insert(saved.handle, *by);
            }
            if let Some(by) = moved.get(&saved.handle).filter(|_| spawned.contains_key(&carrier)) {
                dragged.insert(carrier, *by);
            }
        }
        dragged
    }

    /// Where an entity is now, as far above the floor as it was.
    fn place(&self, saved: &SavedEntity, first: Option<&Actor>, dragged: Option<Vec3>) -> Option<Vec3> {
        if let Some(first) = first.filter(|_| saved.unmoved) {
            return Some(first.body.at);
        }
        let was = vector(saved.at);
        let at = Vec3 { z: was.z, ..self.point(was.level(), dragged)? };
        let floor =
            written_floor(&self.blueprint.laid_out.terrain, at, self.alignment.storey(saved.storey.into())?)?;
        Some(at + Vec3::up(saved.ground.map_or(Fixed::ZERO, |ground| floor - Fixed(ground))))
    }

    fn point(&self, was: Vec3, dragged: Option<Vec3>) -> Option<Vec3> {
        match dragged {
            Some(by) if !self.alignment.is_lost() => Some(was + by),
            _ => self.alignment.point(was),
        }
    }

    /// An entity without its place, fields and attachment; unless its kind has gone, or it is dead and leaves no body.
    fn actor(&self, saved: &SavedEntity, first: Option<&Actor>) -> Option<Actor> {
        let rules = &*self.blueprint.stage().rules;
        let is_player = saved.handle == self.room.player;
        let mut actor = match first {
            Some(first) => copy_of(self.blueprint, first),
            None => {
                let bare = saved.kind.rsplit(':').next().unwrap_or_default();
                let named =
                    [&saved.kind[..], bare].into_iter().find_map(|name| rules.kind_named(Name::of(name)));
                Actor::new(
                    rules,
                    if is_player { rules.hero } else { named? },
                    Vec3::ZERO,
                    Angle::EAST,
                    Fixed::ONE,
                )
            }
        };
        let kind = rules.kind(actor.kind);
        let before = self.room.states.get(&saved.kind).map_or(&[][..], Vec::as_slice);
        let state = match &saved.state {
            None => Some(actor.state_index()),
            Some(name) if saved.is_dead() && !is_player => {
                let at_rest = states::named(kind, name).or_else(|| states::of_the_dead(kind));
                Some(at_rest.or_else(|| states::find(kind, name, before))?)
            }
            Some(name) => states::find(kind, name, before),
        };
        if let Some(state) = state {
            actor.enter_state(kind, state);
            actor.ticks = saved.ticks;
            actor.asleep = saved.asleep;
            actor.clock = saved.clock;
        }
        let animation = |(name, clock): &(String, u32)| {
            Some((kind.animations.iter().position(|it| it.name == *name)? as u32, *clock))
        };
        actor.handle = Entity(saved.handle);
        actor.interlude = saved.interlude.as_ref().and_then(animation);
        actor.look(Angle(saved.pitch).signed_degrees());

        if let Some(facing) = saved.facing {
            actor.turn_to(Angle(facing));
        }
        if let Some([facing, pitch]) = saved.degrees {
            actor.degrees = Degrees { facing: Fixed(facing), pitch: Fixed(pitch) };
        }
        actor.set_health(saved.health.map_or(actor.health(), Number));
        actor.sweep = vector(saved.sweep);

        let body = &mut actor.body;
        body.vel = vector(saved.vel);
        body.drift = vector(saved.drift);
        body.impact = vector(saved.impact);
        body.carried = vector(saved.carried);
        body.support = Entity(saved.support);
        body.flags |= saved.flags & OWN_FLAGS;
        if body.is(EC_DISCARDED) {
            body.flags &= !EC_SOLID;
        }
        Some(actor)
    }

    /// Adds the room's entities that the snapshot does not know, without their fields, and gives what each began as.
    pub(super) fn add_new(&self, world: &mut World) -> Vec<(Entity, &'a Actor)> {
        let new =
            (0..self.blueprint.stage().room.entities.len()).filter(|new| self.pairs.old_of(*new).is_none());
        let firsts = new.filter_map(|new| self.blueprint.newcomer(new as u32));
        firsts.filter_map(|first| Some((world.add(copy_of(self.blueprint, first))?, first))).collect()
    }

    /// Gives a saved entity all that refers to other entities or to places.
    pub(super) fn connect(
        &self,
        world: &mut World,
        handles: &Handles,
        globals: &mut Globals,
        restored: &Restored,
    ) -> Outcome {
        let entity = restored.handle();
        let saved = restored.saved;
        let rules = &*self.blueprint.stage().rules;
        let first_carrier =
            restored.first.map(|first| self.blueprint.handle_in(handles, first.body.attached));
        world.entities.attach(entity, saved.attached.map(Entity).or(first_carrier).unwrap_or_default());

        let slot = Entities::slot_of(entity);
        let index = world.entities[slot].kind;
        let firsts = match restored.first {
            Some(first) => self.blueprint.placed_values(handles, first),
            None => self.blueprint.spawned_values(index),
        };
        let value = |(field, first): (&FieldId, Option<Value>)| {
            let saved = value_in(&saved.fields, &rules.program, *field, &rules.kind(index).former_fields);
            Some((*field, saved.map(|value| self.followed(world, value, restored.dragged)).or(first)?))
        };
        let given: Vec<_> = rules.kind(index).fields.iter().zip(firsts).filter_map(value).collect();

        let actor = &mut world.entities[slot];
        let moved = actor.body.at - vector(saved.at);
        let visited = |was| {
            let storey = self.alignment.storey(cell(was).storey()).unwrap_or(0);
            if moved.level() == Vec3::ZERO { cell(was) } else { actor.body.at.cell() }.on(storey)
        };
        actor.visiting = saved.visiting.map(visited);
        actor.set_link(saved.link.as_ref().map(|(sprite, to)| (sprite.clone(), vector(*to) + moved)));
        Play::new(rules, world, globals).initialise(
            Owner::Entity(entity),
            &rules.kind(index).settings,
            &given,
        )
    }

    /// A vector that points at an open cell is taken for a place, and follows that cell. Velocities are too short to.
    fn followed(&self, world: &World, value: Value, dragged: Option<Vec3>) -> Value {
        let Value::Vector(was) = value else { return value };
        let is_clear_of_axes = was.x >= Fixed::CELL && was.y >= Fixed::CELL;
        let now = self.point(was, dragged).filter(|now| is_clear_of_axes && !is_walled(world, *now));
        now.map_or(value, Value::from)
    }

    /// Gives an entity that is new its attachment and its fields.
    pub(super) fn connect_new(
        &self,
        world: &mut World,
        handles: &Handles,
        globals: &mut Globals,
        (entity, first): (Entity, &Actor),
    ) -> Outcome {
        let rules = &*self.blueprint.stage().rules;
        let kind = rules.kind(first.kind);
        world.find_footing(entity);
        world.entities.attach(entity, self.blueprint.handle_in(handles, first.body.attached));
        let firsts = kind.fields.iter().zip(self.blueprint.placed_values(handles, first));
        let given: Vec<_> = firsts.filter_map(|(field, value)| Some((*field, value?))).collect();
        Play::new(rules, world, globals).initialise(Owner::Entity(entity), &kind.settings, &given)
    }
}

/// One of a blueprint's entities as far as its line in the file describes it.
fn copy_of(blueprint: &Blueprint, first: &Actor) -> Actor {
    let rules = &*blueprint.stage().rules;
    let mut actor = Actor::new(rules, first.kind, first.body.at, first.body.facing, first.body.scale);
    actor.enter_state(rules.kind(first.kind), first.state_index());
    actor.name = first.name;
    actor.sprite = first.sprite;
    actor.placed = first.placed;
    actor.degrees = first.degrees;
    actor.set_health(first.health());
    actor
}

/// Tells each follower where its carrier was, so that it does not take an update's move for a ride.
pub(super) fn remind_followers(world: &mut World, restored: &[Restored]) {
    let was_at: BTreeMap<Entity, Vec3> =
        restored.iter().map(|it| (it.handle(), vector(it.saved.at))).collect();
    for follower in restored {
        let slot = Entities::slot_of(follower.handle());
        let carrier = world.entities.get(world.entities[slot].body.attached);
        let moved = match carrier {
            Some(carrier) => was_at.get(&carrier.handle).map(|was| carrier.body.at - *was),
            None => Some(Vec3::ZERO),
        };
        if let Some(moved) = moved {
            world.entities[slot].set_carrier_was(vector(follower.saved.carrier_was) + moved);
        }
    }
}

/// Moves an entity out of whatever an update has built round it. It gives false for a player who has no place left.
pub(super) fn dig_out(world: &mut World, reached: &Region, restored: &Restored) -> bool {
    let entity = restored.handle();
    let saved = restored.saved;
    let Some(actor) = world.entities.live(entity) else { return true };
    let at = actor.body.at;
    let home = restored.first.map(|first| first.body.at);
    let is_reached = |at: &Vec3| saved.cut_off || reached.has(world, *at);
    let is_free = saved.buried || !is_buried(world, actor);
    if home == Some(at) || restored.has_place && is_free && is_reached(&at) {
        let is_over_new_hole = Some(world.terrain.cell_at(at).storey()) < restored.storey;
        if is_over_new_hole && home != Some(at) && saved.ground == Some(saved.at[2]) {
            world.entities[Entities::slot_of(entity)].let_fall();
        }
        return true;
    }
    let raised = standing_at(world, actor, at).filter(|at| restored.has_place && is_reached(at));
    if entity == world.player && raised.is_none() {
        return false;
    }
    let nearby = || {
        rings_round(at.cell())
            .filter_map(|cell| standing_at(world, actor, Vec3 { z: at.z, ..cell.middle() }))
            .find(is_reached)
    };
    let place = raised.or(home).or_else(nearby).unwrap_or(*world.stage.room.start().at);
    world.put(entity, place);
    true
}

/// Whether the ground that the player stood on has sunk by more than his height, besides what the whole room has.
/// He might never climb out.
pub(super) fn is_in_new_pit(world: &World, saved: &SavedRoom, alignment: &Alignment) -> bool {
    let stood = saved.entities.iter().find(|it| it.handle == saved.player);
    let stood = stood.filter(|it| it.flags & EC_GROUNDED != 0 && it.support == Entity::NOBODY.0);
    let Some((stood, player)) = stood.zip(world.entities.live(world.player)) else { return false };
    // A floor that has just given way leaves him grounded for a tick, and that pit is play's own.
    let terrain = &world.terrain;
    let is_changed =
        |cell: CellPos| terrain.changed.contains_key(&cell) || terrain.edits.marks.contains_key(&cell);
    if (0..terrain.storeys()).any(|storey| block_round(player.body.at.cell().on(storey)).any(is_changed)) {
        return false;
    }
    let start = world.stage.room.start().at.z;
    let all_sunk = saved.start_height.map_or(Fixed::ZERO, |was| Fixed(was) - start).max(Fixed::ZERO);
    let all_sunk = all_sunk.max(-alignment.rise(stood.storey.into()));
    let floor = world.floor_for(player, player.body.at, Fixed::ZERO);
    floor.is_some_and(|floor| vector(stood.at).z - floor - all_sunk > player.body.height)
}

/// Where an entity would stand on the floor above or below a point, if it fits there.
fn standing_at(world: &World, actor: &Actor, point: Vec3) -> Option<Vec3> {
    let mut moved = actor.clone();
    moved.body.at = Vec3 { z: world.terrain.floor_at(point), ..point };
    moved.body.at.z = world.floor_for(&moved, moved.body.at, Fixed::CELL)?;
    (!is_buried(world, &moved)).then_some(moved.body.at)
}

/// The cells near one, the nearest first.
fn rings_round(middle: CellPos) -> impl Iterator<Item = CellPos> {
    let span = || -SEARCH_RADIUS..=SEARCH_RADIUS;
    let mut steps: Vec<(i32, i32)> = span().flat_map(|dy| span().map(move |dx| (dx, dy))).collect();
    steps.sort_by_key(|(dx, dy)| dx * dx + dy * dy);
    steps.into_iter().map(move |(dx, dy)| CellPos { x: middle.x + dx, y: middle.y + dy })
}
