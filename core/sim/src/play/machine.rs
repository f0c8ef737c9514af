//! Tries an entity's transitions, in its own turn and when something is done to it.

use embercast_script::{GameEvent, Trigger};
use gameplay_api::{Entity, Name, Value};

use super::turn::Report;
use super::{Cause, Owner, Play};
use crate::fault::Outcome;
use crate::trace::TakenTransition;
use crate::world::Entities;

/// Something that is done to an entity. It answers at once, even when it is frozen.
#[derive(Clone, Copy)]
pub(super) enum Message {
    Hit(Name),
    Use,
    Hurt,
    Die,
    Signal(Name),
    Arrive,
    Depart,
}

impl Message {
    fn sets_off(self, trigger: &Trigger) -> bool {
        match (self, trigger) {
            (Self::Hit(name), Trigger::Hit(wanted)) | (Self::Signal(name), Trigger::Signal(wanted)) => {
                name == *wanted
            }
            (Self::Use, Trigger::Use) | (Self::Hurt, Trigger::Hurt) | (Self::Die, Trigger::Die) => true,
            (Self::Arrive, Trigger::Arrive) | (Self::Depart, Trigger::Depart) => true,
            _ => false,
        }
    }
}

impl Play<'_> {
    /// Tries the transitions that an entity's own turn can set off, each once, until one changes its state.
    pub(super) fn take_exits(&mut self, slot: usize, report: Report) -> Outcome {
        let actor = &self.world.entities[slot];
        let entity = actor.handle;
        let kind = self.rules.kind(actor.kind);
        let from = actor.state_index();
        let ticks = actor.ticks;
        // Once a transition takes a controller's event, later controllers' events lapse.
        let mut events = report.events;
        for (trigger, index) in &kind.states[from].exits {
            let stays = || kind.transitions[*index].to.is_none_or(|to| to == from);
            let due = match trigger {
                Trigger::Tick => true,
                Trigger::Fail => report.failed,
                Trigger::Done => report.done,
                Trigger::Event(place) => events >> place & 1 != 0,
                Trigger::Found(_) => !self.contacts.is_empty(),
                Trigger::After(wait) => {
                    let wait = i32::from(self.eval(Owner::Entity(entity), Entity::NOBODY, wait)?)
                        .max(1)
                        .unsigned_abs();
                    if stays() { ticks.is_multiple_of(wait) } else { ticks >= wait }
                }
                _ => false,
            };
            if !due {
                continue;
            }
            let taken = match trigger {
                Trigger::Found(area) => self.try_contacts(slot, *index, *area)?,
                _ => self.try_transition(slot, *index, Entity::NOBODY)?,
            };
            match trigger {
                _ if taken && !stays() => break,
                Trigger::Event(place) if taken => events &= 1 << place,
                _ => {}
            }
        }
        Ok(())
    }

    /// Takes a transition with the first of an area's contacts for which its condition holds.
    fn try_contacts(&mut self, slot: usize, transition: usize, area: usize) -> Outcome<bool> {
        for place in 0..self.contacts.len() {
            let contact = self.contacts[place];
            if contact.area == area && self.try_transition(slot, transition, contact.other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries the transitions that a message sets off, until one changes the state.
    pub(super) fn deliver(&mut self, entity: Entity, message: Message, other: Entity) -> Outcome {
        let Some(actor) = self.world.entities.live(entity) else { return Ok(()) };
        let slot = Entities::slot_of(entity);
        let from = actor.state_index();
        for (_, index) in
            actor.state(self.rules).exits.iter().filter(|(trigger, _)| message.sets_off(trigger))
        {
            if self.try_transition(slot, *index, other)? && self.world.entities[slot].state_index() != from {
                break;
            }
        }
        match message {
            Message::Signal(name) if entity == self.world.player => {
                self.tell_game(other, |event| matches!(event, GameEvent::Signal(wanted) if *wanted == name))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn try_transition(&mut self, slot: usize, index: usize, other: Entity) -> Outcome<bool> {
        self.try_transition_with(slot, index, other, &mut Vec::new())
    }

    /// Takes a transition if its condition holds, and gives whether it did.
    pub(super) fn try_transition_with(
        &mut self,
        slot: usize,
        index: usize,
        other: Entity,
        locals: &mut Vec<Value>,
    ) -> Outcome<bool> {
        let actor = &self.world.entities[slot];
        let entity = actor.handle;
        let kind = self.rules.kind(actor.kind);
        let from = actor.state_index();
        let transition = &kind.transitions[index];
        let to = transition.to.unwrap_or(from);
        self.cause = Cause::transition(entity, kind, from, index);
        if !self.holds_with(Owner::Entity(entity), other, transition.condition.as_ref(), locals)? {
            return Ok(false);
        }
        if self.trace.is_kept() {
            let cause = self.cause;
            self.tell(entity, |_| cause.what());
            self.trace.steps.push(TakenTransition {
                entity,
                from,
                to,
                cell: self.world.terrain.cell_of(&self.world.entities[slot]),
            });
        }
        self.run_with(Owner::Entity(entity), other, &transition.actions, locals)?;

        let actor = &mut self.world.entities[slot];
        if to != from {
            actor.enter_state(kind, to);
        }
        if let Some(animation) = transition.animation {
            actor.interlude = Some((animation as u32, 0));
        }
        actor.recent.note(self.trace.tick, from, index);
        Ok(true)
    }
}
