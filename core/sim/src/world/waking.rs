//! Which entities are awake. The rest are frozen, and a tick never looks at them.

use std::ops::ControlFlow;

use gameplay_api::{Entity, Fixed};

use super::{Bounds, Entities, World};
use crate::mods::Role;

/// How far from the player entities are awake, unless a field of his says.
const WAKE_DISTANCE: Fixed = Fixed(Fixed::CELL.0 * 32);

impl World {
    /// Those near the player, the restless, and all that are joined to either by attachments.
    pub(crate) fn awake(&self) -> Slots {
        let entities = &self.entities;
        let (mut awake, mut joined) = (entities.restless.clone(), Vec::<Entity>::new());
        if let Some(player) = entities.get(self.player) {
            let own = player.field_for(&self.stage.rules, Role::WakeDistance);
            let distance = own.map_or(WAKE_DISTANCE, Fixed::from).abs();
            let square = |length: Fixed| i64::from(length.0).pow(2);
            let is_near = |slot: usize| {
                let apart = entities[slot].body.at - player.body.at;
                square(apart.x) + square(apart.y) <= square(distance)
            };
            self.blockmap.each_in(
                &Bounds::standing(player.body.at, distance, Fixed::ZERO),
                Entity::NOBODY,
                |slot| {
                    if !awake.has(slot) && is_near(slot) {
                        awake.insert(slot);
                    }
                    ControlFlow::Continue(())
                },
            );
        }
        joined.extend(awake.shared_with(&entities.joined).map(|slot| entities[slot].handle));
        while let Some(entity) = joined.pop() {
            let actor = &entities[Entities::slot_of(entity)];
            let neighbours = actor.followers.iter().chain([&actor.body.attached]);
            joined.extend(
                neighbours
                    .filter(|other| **other != Entity::NOBODY && awake.insert(Entities::slot_of(**other))),
            );
        }
        awake
    }
}

/// A set of entities' slots, a bit for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots(Vec<u64>);

impl Slots {
    const WORD: usize = u64::BITS as usize;

    #[inline]
    pub(crate) fn has(&self, slot: usize) -> bool {
        self.0.get(slot / Self::WORD).is_some_and(|word| word >> (slot % Self::WORD) & 1 != 0)
    }

    /// Gives whether it is new.
    pub(super) fn insert(&mut self, slot: usize) -> bool {
        let new = !self.has(slot);
        self.0.resize(self.0.len().max(slot / Self::WORD + 1), 0);
        self.0[slot / Self::WORD] |= 1 << (slot % Self::WORD);
        new
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: usize) {
        if let Some(word) = self.0.get_mut(slot / Self::WORD) {
            *word &= !(1 << (slot % Self::WORD));
        }
    }

    /// The lowest slot, given that none is below `from`.
    #[inline]
    pub(crate) fn first_from(&self, from: usize) -> Option<usize> {
        let (index, word) =
            self.0.iter().enumerate().skip(from / Self::WORD).find(|(_, word)| **word != 0)?;
        Some(index * Self::WORD + word.trailing_zeros() as usize)
    }

    fn shared_with(&self, other: &Self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().zip(&other.0).map(|(own, other)| own & other).enumerate();
        words.filter(|(_, word)| *word != 0).flat_map(|(index, word)| {
            (0..Self::WORD).filter(move |bit| word >> bit & 1 != 0).map(move |bit| index * Self::WORD + bit)
        })
    }
}
