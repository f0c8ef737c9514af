//! Finds the passive areas that an entity's active ones touch, or have passed through in a long move.

use std::ops::ControlFlow;

use embercast_script::{Area, KindState};
use embercast_world::Spaces;
use gameplay_api::{Entity, Fixed, Vec3};

use super::{Cause, Order, Play};
use crate::world::{Actor, Bounds};

/// A meeting of one of an entity's active areas with another entity.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    /// The area's place in its state.
    pub(super) area: usize,
    pub(super) other: Entity,
    /// How much of the move had been made, from 0 to 1.
    when: Fixed,
}

/// When in their last moves an entity's active box, which is now at `own`, met another's passive area.
#[inline]
fn meeting(actor: &Actor, own: &Bounds, other: &Actor, passive: &Area) -> Option<Fixed> {
    let theirs = other.area(passive);
    let touches = theirs.overlaps(own);
    if actor.sweep == other.sweep {
        return touches.then_some(Fixed::ONE);
    }
    let when = (other.sweep - actor.sweep).enters(Vec3::ZERO, theirs.min - own.max, theirs.max - own.min);
    // What it was in before the move was met then, unless the area is new.
    let is_news = |when: &Fixed| touches || *when > Fixed::ZERO || actor.ticks == 1;
    when.filter(is_news).or(touches.then_some(Fixed::ONE))
}

impl<'a> Play<'a> {
    /// Lists the contacts of the entity in this slot, the earliest first, and queues a `hit` for each one's other side.
    pub(super) fn find_contacts(&mut self, slot: usize, state: &'a KindState) {
        self.contacts.clear();
        let world = &*self.world;
        let entities = &world.entities;
        let rules = self.rules;
        let actor = &entities[slot];
        for (place, area) in state.active.iter().enumerate() {
            self.world.blockmap.each_on(actor.patch_of(area), actor.handle, |other_slot| {
                let other = &entities[other_slot];
                let pairs = |passive: &&Area| {
                    passive.name == area.name
                        && (!area.attached_only || other.body.attached == actor.handle)
                        && (!passive.attached_only || actor.body.attached == other.handle)
                };
                if area.casts.is_empty() || area.casts.contains(&rules.kind(other.kind).cast) {
                    let passives = other.state(rules).passive.iter().filter(pairs);
                    let met = |passive: &Area| {
                        let by_bodies = area.size.is_none() && passive.size.is_none();
                        meeting(actor, &actor.area(area), other, passive).filter(|_| {
                            world.terrain.is_plain() || !world.are_parted(actor, other, by_bodies)
                        })
                    };
                    let when = passives.filter_map(met).min();
                    self.contacts.extend(when.map(|when| Contact { area: place, other: other.handle, when }));
                }
                ControlFlow::Continue(())
            });
        }
        if self.contacts.is_empty() {
            return;
        }
        if actor.sweep != Vec3::ZERO {
            self.contacts.sort_by_key(|contact| (contact.area, contact.when));
        }
        let cause = Cause::callback(actor.handle, "a contact");
        for contact in &self.contacts {
            self.orders.push_back((cause, Order::Hit(contact.other, state.active[contact.area].name)));
        }
    }
}
