//! One tick of one entity: tiles, think, move, react.

use embercast_script::{ControllerUse, KindState, Sleep};
use gameplay_api::abi::{EC_DISCARDED, EC_EVENT, EC_FAIL, EC_FALLING};
use gameplay_api::{Entity, Vec3};

use super::{Cause, Invocation, Owner, Play};
use crate::fault::Outcome;
use crate::mods::Callback;

/// What happened to an entity in its turn, for its transitions to take.
#[derive(Clone, Copy, Default)]
pub(super) struct Report {
    pub(super) failed: bool,
    /// A bit for each place in the chain.
    pub(super) events: u32,
    /// Whether its animation ended a round.
    pub(super) done: bool,
}

/// A place in a controller's pair of callbacks, and its name.
type Phase = (usize, &'static str);
const THINK: Phase = (0, "think");
const REACT: Phase = (1, "react");

impl<'a> Play<'a> {
    pub(super) fn turn(&mut self, slot: usize) -> Outcome {
        let attached = self.world.entities[slot].body.attached;
        let carrier = if attached == Entity::NOBODY {
            None
        } else {
            self.world.entities.get(attached).map(|carrier| carrier.body.at)
        };
        let actor = &mut self.world.entities[slot];
        if actor.body.is(EC_DISCARDED) {
            return Ok(());
        }
        let entity = actor.handle;
        let kind = self.rules.kind(actor.kind);
        let state = actor.state(self.rules);
        actor.body.carried = Vec3::ZERO;
        if let Some(at) = carrier {
            actor.body.carried = at - actor.carrier_was();
            actor.set_carrier_was(at);
        }
        actor.ticks = actor.ticks.saturating_add(1);
        let thinks = match state.sleep {
            Some(Sleep::Frame) => {
                let (animation, clock) = actor.showing(kind);
                actor.ticks == 1 || animation.starts_frame(clock)
            }
            _ => actor.asleep == 0,
        };
        actor.asleep = actor.asleep.saturating_sub(1);
        let mut report = Report { done: actor.animate(kind), ..Report::default() };
        if thinks {
            actor.set_link(None);
        }

        self.world.check_support(slot);
        self.visit_tile(slot)?;
        let rising = self.world.entities[slot].body.vel.z;
        if thinks {
            self.run_chain(slot, state, THINK, &mut report)?;
        }
        let actor = &mut self.world.entities[slot];
        actor.fall(rising);
        let is_still = actor.body.vel == Vec3::ZERO && actor.body.drift == Vec3::ZERO;
        if state.chain.is_empty() && is_still && !actor.body.is(EC_FALLING) {
            self.world.rest_body(slot);
        } else {
            self.world.move_body(slot);
        }
        if thinks {
            self.run_chain(slot, state, REACT, &mut report)?;
            if let Some(Sleep::Ticks(ticks)) = &state.sleep {
                let ticks = i32::from(self.eval(Owner::Entity(entity), Entity::NOBODY, ticks)?);
                self.world.entities[slot].asleep = ticks.max(0).unsigned_abs();
            }
        }
        self.find_contacts(slot, state);
        self.take_exits(slot, report)?;
        self.carry_out()
    }

    #[inline(always)]
    fn run_chain(&mut self, slot: usize, state: &'a KindState, phase: Phase, report: &mut Report) -> Outcome {
        for (place, step) in state.chain.iter().enumerate() {
            let callback = self.rules.mods.controllers[step.controller][phase.0];
            if callback.is_none() && step.arguments.is_empty() {
                continue;
            }
            match self.run_step(slot, step, callback, phase.1)? {
                EC_EVENT => report.events |= 1 << place,
                EC_FAIL => report.failed = true,
                _ => {}
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn run_step(
        &mut self,
        slot: usize,
        step: &'a ControllerUse,
        callback: Callback,
        phase: &str,
    ) -> Outcome<u32> {
        let actor = &self.world.entities[slot];
        let entity = actor.handle;
        let declared = &self.rules.mods.catalog.controllers[step.controller];
        self.cause = Cause::callback(entity, &declared.name);
        let about = || Invocation {
            owner: declared.owner,
            title: (&declared.name, phase),
            entity,
            fields: &step.fields,
            ..Invocation::default()
        };
        if !step.arguments.is_empty() || actor.visiting.is_some() {
            return self.run_with_overrides(step, callback, about());
        }
        Ok(self.invoke_here(callback, &about())?.0)
    }

    /// Arguments are worked out even for a callback that the controller lacks, since they may draw random numbers.
    #[inline(never)]
    fn run_with_overrides(
        &mut self,
        step: &ControllerUse,
        callback: Callback,
        about: Invocation,
    ) -> Outcome<u32> {
        let mut overrides = std::mem::take(&mut self.overrides);
        overrides.clear();
        for argument in &step.arguments {
            let value = self.eval(Owner::Entity(about.entity), Entity::NOBODY, &argument.value)?;
            overrides.push((argument.field, value));
        }
        self.add_tile_values(about.entity, step, &mut overrides);
        let (answer, _) = self.invoke(callback, &Invocation { overrides: &overrides, ..about })?;
        self.overrides = overrides;
        Ok(answer)
    }
}
