//! A room's entities, their handles and their attachments.
//!
//! A handle is a slot and a serial number that is never used again. Which slot comes next depends only on which
//! are free, so a saved room needs no more than its entities to go on the same way.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

use embercast_world::limits;
use gameplay_api::abi::EC_DISCARDED;
use gameplay_api::{Entity, Name};

use super::{Actor, Slots};

/// A full room, and the player.
const SLOT_LIMIT: usize = limits::ENTITIES + 1;

/// Entities, by handle or by slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entities {
    /// A free one holds a vacant actor. An `Option` would put its mark in a cache line that nothing else needs.
    slots: Vec<Actor>,
    free: BTreeSet<usize>,
    /// The last serial number that was given out.
    pub(crate) serial: u32,
    /// The slots of those that never freeze.
    pub(super) restless: Slots,
    /// The slots of those that are, or have been, at either end of an attachment.
    pub(super) joined: Slots,
    named: BTreeMap<Name, Vec<Entity>>,
}

impl Entities {
    #[inline]
    pub(crate) fn slot_of(entity: Entity) -> usize {
        entity.0 as u32 as usize
    }

    pub(super) fn insert(&mut self, mut actor: Actor, restless: bool) -> Option<&mut Actor> {
        let serial = self.serial.checked_add(1)?;
        let slot = self.free.pop_first().or(Some(self.slots.len()).filter(|next| *next < SLOT_LIMIT))?;
        self.serial = serial;
        actor.handle = Entity(u64::from(serial) << u32::BITS | slot as u64);
        Some(self.seat(actor, restless))
    }

    /// Puts back a saved entity under its own handle, unless that can't be. They come in the order of their serials.
    pub(super) fn restore(&mut self, actor: Actor, restless: bool) -> Option<&mut Actor> {
        let slot = Self::slot_of(actor.handle);
        if slot >= SLOT_LIMIT
            || !(1..=self.serial).contains(&actor.id())
            || self.slots.get(slot).is_some_and(|other| !other.is_vacant())
        {
            return None;
        }
        self.free.extend(self.slots.len()..slot);
        self.free.remove(&slot);
        Some(self.seat(actor, restless))
    }

    fn seat(&mut self, actor: Actor, restless: bool) -> &mut Actor {
        let handle = actor.handle;
        let slot = Self::slot_of(actor.handle);
        self.slots.resize_with(self.slots.len().max(slot + 1), Actor::vacant);
        if restless {
            self.restless.insert(slot);
        }
        if actor.name != Name::NONE {
            self.named.entry(actor.name).or_default().push(handle);
        }
        self.slots[slot] = actor;
        &mut self.slots[slot]
    }

    /// Ends an entity for good, and all its attachments.
    pub(crate) fn free(&mut self, entity: Entity) {
        self.attach(entity, Entity::NOBODY);
        let slot = Self::slot_of(entity);
        let Some(actor) = self.get_mut(entity) else { return };
        let actor = std::mem::replace(actor, Actor::vacant());
        for &follower in actor.followers() {
            self[Self::slot_of(follower)].body.attached = Entity::NOBODY;
        }
        self.free.insert(slot);
        self.restless.remove(slot);
        self.joined.remove(slot);
    }

    /// An entity, even one that was just discarded.
    #[inline]
    pub(crate) fn get(&self, entity: Entity) -> Option<&Actor> {
        self.slots.get(Self::slot_of(entity)).filter(|actor| actor.handle == entity)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut Actor> {
        self.slots.get_mut(Self::slot_of(entity)).filter(|actor| actor.handle == entity)
    }

    /// An entity that is still in play.
    #[inline]
    pub(crate) fn live(&self, entity: Entity) -> Option<&Actor> {
        self.get(entity).filter(|actor| !actor.body.is(EC_DISCARDED))
    }

    /// How many there are, discarded ones too.
    pub(crate) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Every entity, discarded ones too, in the order of their slots.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Actor> {
        self.slots.iter().filter(|actor| !actor.is_vacant())
    }

    /// Those in play that the room gave this name.
    pub(crate) fn named(&self, name: Name) -> impl Iterator<Item = Entity> {
        self.named.get(&name).into_iter().flatten().copied().filter(|entity| self.live(*entity).is_some())
    }

    /// What an entity is attached to, what that is attached to, and so on.
    pub(crate) fn carriers(&self, entity: Entity) -> impl Iterator<Item = &Actor> {
        std::iter::successors(self.get(entity), |actor| self.get(actor.body.attached)).skip(1)
    }

    /// Attaches `entity` to `carrier`, or to nothing if there is none such. Gives false if that would be a loop.
    pub(crate) fn attach(&mut self, entity: Entity, carrier: Entity) -> bool {
        let Some(actor) = self.get(entity) else { return true };
        let leads_back =
            !actor.followers().is_empty() && self.carriers(carrier).any(|above| above.handle == entity);
        let before = actor.body.attached;
        if carrier == entity || leads_back {
            return false;
        }
        if before == carrier {
            return true;
        }
        if let Some(old) = self.get_mut(before) {
            old.remove_follower(entity);
        }
        let found = self.get_mut(carrier).map(|new| {
            new.add_follower(entity);
            (carrier, new.body.at)
        });
        if found.is_some() {
            self.joined.insert(Self::slot_of(entity));
            self.joined.insert(Self::slot_of(carrier));
        }
        let actor = &mut self[Self::slot_of(entity)];
        let (carrier, at) = found.unwrap_or_default();
        actor.body.attached = carrier;
        actor.set_carrier_was(at);
        true
    }
}

/// By a slot that is known to be in use.
impl Index<usize> for Entities {
    type Output = Actor;
    #[inline]
    fn index(&self, slot: usize) -> &Actor {
        assert!(!self.slots[slot].is_vacant(), "the slot is free");
        &self.slots[slot]
    }
}

impl IndexMut<usize> for Entities {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Actor {
        assert!(!self.slots[slot].is_vacant(), "the slot is free");
        &mut self.slots[slot]
    }
}
