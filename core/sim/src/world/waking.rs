//! Which entities are awake. The rest are frozen, and a tick never looks at them.

use std::ops::ControlFlow;

use gameplay_api::{Entity, Fixed};

use super::{Bounds, Entities, Slots, World};
use crate::mods::Role;

/// How far from the player entities are awake, unless a field of his says.
const WAKE_DISTANCE: Fixed = Fixed(Fixed::CELL.0 * 32);

impl World {
    /// Those near the player, the restless, and all that are joined to either by attachments.
    pub(crate) fn awake(&self) -> Slots {
        let entities = &self.entities;
        let mut awake = entities.restless.clone();
        let mut joined = Vec::<Entity>::new();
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
            let neighbours = actor.followers().iter().chain([&actor.body.attached]);
            joined.extend(
                neighbours
                    .filter(|other| **other != Entity::NOBODY && awake.insert(Entities::slot_of(**other))),
            );
        }
        awake
    }
}
