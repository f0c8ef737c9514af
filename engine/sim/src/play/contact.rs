//! Finds the passive areas that an entity's active ones touch.

use std::ops::ControlFlow;

use embercast_script::State;

use super::{Cause, Order, Play};

/// The most others that one area meets in a tick.
const CONTACT_LIMIT: usize = 64;

impl<'a> Play<'a> {
    /// Lists the contacts of the entity in this slot, and queues a `hit` for each one's other side.
    pub(super) fn find_contacts(&mut self, slot: usize, state: &'a State) {
        self.contacts.clear();
        let (entities, rules) = (&self.world.entities, self.rules);
        let actor = &entities[slot];
        for (place, area) in state.active.iter().enumerate() {
            let (bounds, limit) = (actor.area(area), self.contacts.len() + CONTACT_LIMIT);
            self.world.space.each_in(&bounds, actor.handle, |other_slot| {
                let other = &entities[other_slot];
                let meets = |passive: &embercast_script::Area| {
                    passive.name == area.name
                        && other.area(passive).overlaps(&bounds)
                        && (!area.attached_only || other.body.attached == actor.handle)
                        && (!passive.attached_only || actor.body.attached == other.handle)
                };
                let in_cast = || area.casts.is_empty() || area.casts.contains(&rules.kind(other.kind).cast);
                if in_cast() && other.state(rules).passive.iter().any(meets) {
                    self.contacts.push((place, other.handle));
                    self.orders.push_back((
                        Cause::callback(actor.handle, "a contact"),
                        Order::Hit(other.handle, area.name),
                    ));
                }
                if self.contacts.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
    }
}
