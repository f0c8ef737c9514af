//! Makes new entities.

use embercast_script::FieldId;
use gameplay_api::sdk::Command;
use gameplay_api::{Angle, Entity, Fixed, Name, Number, Value, Vec3};

use super::machine::Message;
use super::{Cause, Owner, Play};
use crate::fault::Outcome;
use crate::world::{Actor, World};
use crate::{Crowding, Fault};

/// The signal that a new entity gets from its maker.
const SPAWNED: Name = Name::of("spawned");
/// What a spawn that is made at once counts as, among the steps of a tick.
const STEPS_IN_A_SPAWN: usize = 16;

/// An entity that is asked for.
pub(super) struct Spawn {
    pub(super) kind: Name,
    at: Vec3,
    facing: Angle,
    /// In place of its kind's, if it is above 0.
    pub(super) health: Option<Number>,
    /// In place of those fields' first values.
    pub(super) values: Vec<(FieldId, Value)>,
}

impl Spawn {
    pub(super) fn new(kind: Name, at: Vec3, facing: Angle) -> Self {
        Self { kind, at, facing, health: None, values: Vec::new() }
    }
}

impl Play<'_> {
    /// Carries out an order to spawn.
    pub(super) fn spawn(&mut self, cause: Cause, spawn: &Spawn) -> Outcome {
        let entity = self.make(cause, spawn)?;
        self.deliver(entity, Message::Signal(SPAWNED), cause.entity())
    }

    /// Spawns in the middle of a turn, and gives the entity or nobody. Its signal waits for the end of the turn.
    pub(super) fn spawn_now(&mut self, spawn: &Spawn) -> Outcome<Entity> {
        self.world.store.spend(STEPS_IN_A_SPAWN);
        let entity = self.make(self.cause, spawn)?;
        self.order(Command::Signal(entity, SPAWNED));
        Ok(entity)
    }

    fn make(&mut self, cause: Cause, spawn: &Spawn) -> Outcome<Entity> {
        let &Spawn { kind: name, at, facing, .. } = spawn;
        let Some(kind) = self.rules.kind_named(name) else {
            self.tell_failed_spawn(cause, name, "there is no such kind");
            return Ok(Entity::NOBODY);
        };
        let rules = self.rules;
        let crowded = |world: &World, limit: Crowding| {
            let kind = rules.kind(kind).name.clone();
            Box::new(Fault::Crowded { cause: cause.who_and_what(world), kind, limit })
        };
        let mut actor = Actor::new(rules, kind, at, facing, Fixed::ONE);
        actor.set_health(spawn.health.filter(|health| *health > Number::ZERO).unwrap_or(actor.health()));
        // What is not solid may start inside its maker, as a thrown thing does.
        let in_maker = || (!rules.kind(kind).solid && self.world.fits_grid(&actor)).then_some(at);
        let Some(place) = self.world.place_for(&actor, at).or_else(in_maker) else {
            self.tell_failed_spawn(cause, name, "it does not fit there");
            return Ok(Entity::NOBODY);
        };
        if let Some(limit) = self.world.crowding_at(place) {
            return Err(crowded(self.world, limit));
        }
        actor.body.at = place;
        let entity = self.world.add(actor).ok_or_else(|| crowded(self.world, Crowding::Room))?;
        self.world.find_footing(entity);
        self.tell(entity, |world| format!("made by {}", cause.who_and_what(world)));
        self.initialise(Owner::Entity(entity), &rules.kind(kind).settings, &spawn.values)?;
        Ok(entity)
    }

    /// The empty name is how a script says that there is nothing to spawn.
    pub(super) fn tell_failed_spawn(&mut self, cause: Cause, kind: Name, why: &str) {
        if kind != Name::NONE {
            self.tell(cause.entity(), |world| {
                let kind = world.stage.spelling(kind).unwrap_or("?");
                format!("could not spawn a {kind}: {why}, in {}", cause.what())
            });
        }
    }
}
