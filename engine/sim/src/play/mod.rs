//! One tick of play in a room. This file decides whose turn it is.

mod backstage;
mod contact;
mod machine;
mod orders;
mod scripting;
mod tiles;
mod turn;

use std::collections::VecDeque;
use std::ops::ControlFlow;

pub(crate) use backstage::{Backstage, Fade, Progress, Screen};
use embercast_script::FieldId;
use gameplay_api::abi::EcInput;
use gameplay_api::{Entity, Fixed, Value};
use orders::{Cause, Order};
pub(crate) use scripting::Owner;

use crate::Rules;
use crate::fault::Outcome;
use crate::host::Invocation;
use crate::story::Story;
use crate::world::{Bounds, Entities, World};

/// How far from the player entities are awake, in cells, unless his script has a `wake_distance` in units.
const WAKE_CELLS: i32 = 32;

/// A room, with all else that its entities can read and change.
pub(crate) struct Play<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) world: &'a mut World,
    pub(crate) progress: &'a mut Progress,
    pub(crate) screen: &'a mut Screen,
    pub(crate) story: &'a mut Story,
    pub(crate) input: EcInput,
    /// What is running now.
    cause: Cause<'a>,
    /// What waits for the end of this turn.
    orders: VecDeque<(Cause<'a>, Order)>,
    /// Whom the present entity's active areas touch, each with the area's place in its state.
    contacts: Vec<(usize, Entity)>,
    /// Room for a controller's arguments, kept from one call to the next.
    overrides: Vec<(FieldId, Value)>,
}

impl<'a> Play<'a> {
    pub(crate) fn new(rules: &'a Rules, world: &'a mut World, backstage: &'a mut Backstage) -> Self {
        let Backstage { progress, screen, story } = backstage;
        let (input, cause, orders, contacts, overrides) = Default::default();
        Self { rules, world, progress, screen, story, input, cause, orders, contacts, overrides }
    }

    /// Runs the player, the other entities, the woken cells and the mods' game ticks, until the player dies.
    pub(crate) fn tick(&mut self) -> Outcome {
        let mut waiting = self.awake();
        self.turn_after_carriers(self.world.player, &mut waiting)?;
        for word in 0..waiting.0.len() {
            while waiting.0[word] != 0 {
                let slot = word * Slots::WORD + waiting.0[word].trailing_zeros() as usize;
                self.turn_after_carriers(self.world.entities[slot].handle, &mut waiting)?;
            }
        }
        self.tick_cells()?;
        for &(owner, callback) in &self.rules.mods.game_ticks {
            if self.player_lives() {
                let id = &self.rules.mods.list()[owner].id;
                self.cause = Cause::callback(Entity::NOBODY, id);
                self.invoke(
                    callback,
                    &Invocation { owner, title: (id, "game tick"), ..Invocation::default() },
                )?;
                self.carry_out()?;
            }
        }
        self.world.sweep();
        Ok(())
    }

    fn player_lives(&self) -> bool {
        self.world.entities.get(self.world.player).is_some_and(|player| player.body.health > 0)
    }

    fn turn_after_carriers(&mut self, entity: Entity, waiting: &mut Slots) -> Outcome {
        let carriers = self.world.entities.carriers(entity).map(|carrier| Entities::slot_of(carrier.handle));
        let first: Vec<usize> = carriers.take_while(|slot| waiting.has(*slot)).collect();
        for slot in first.into_iter().rev().chain([Entities::slot_of(entity)]) {
            waiting.remove(slot);
            if self.player_lives() {
                self.turn(slot)?;
            }
        }
        Ok(())
    }

    /// Those near the player, the restless, and all that are joined to either by attachments.
    pub(crate) fn awake(&self) -> Slots {
        let (entities, mut joined) = (&self.world.entities, Vec::new());
        let mut awake = Slots(vec![0; entities.slot_count().div_ceil(Slots::WORD)]);
        let mut wake = |slot: usize, joined: &mut Vec<Entity>| {
            if awake.insert(slot) {
                let actor = &entities[slot];
                joined.extend(entities.get(actor.body.attached).map(|carrier| carrier.handle));
                joined.extend(&actor.followers);
            }
        };
        if let Some(player) = entities.get(self.world.player) {
            let own = self.rules.variable(player, "wake_distance").map(Fixed::from);
            let distance = own.unwrap_or(Fixed::CELL * WAKE_CELLS).abs();
            let square = |length: Fixed| i64::from(length.0).pow(2);
            self.world.space.each_in(&Bounds::standing(player.body.at, distance, Fixed::ZERO), |slot, _| {
                let apart = entities[slot].body.at - player.body.at;
                if square(apart.x) + square(apart.y) <= square(distance) {
                    wake(slot, &mut joined);
                }
                ControlFlow::Continue(())
            });
        }
        entities.restless.iter().for_each(|slot| wake(*slot, &mut joined));
        while let Some(entity) = joined.pop() {
            wake(Entities::slot_of(entity), &mut joined);
        }
        awake
    }

    /// Adds a line to an entity's story, if the story is being kept.
    #[inline]
    pub(crate) fn tell(&mut self, entity: Entity, what: impl FnOnce(&World) -> String) {
        if self.story.is_kept() {
            self.story.add(&self.world.label_or_cell(entity, None), &what(self.world));
        }
    }
}

/// A set of entities' slots, a bit for each.
pub(crate) struct Slots(Vec<u64>);

impl Slots {
    const WORD: usize = u64::BITS as usize;

    pub(crate) fn has(&self, slot: usize) -> bool {
        self.0.get(slot / Self::WORD).is_some_and(|word| word >> (slot % Self::WORD) & 1 != 0)
    }

    /// Gives whether it is new.
    fn insert(&mut self, slot: usize) -> bool {
        let new = !self.has(slot);
        self.0[slot / Self::WORD] |= 1 << (slot % Self::WORD);
        new
    }

    fn remove(&mut self, slot: usize) {
        self.0[slot / Self::WORD] &= !(1 << (slot % Self::WORD));
    }
}
