//! Holds back the actions that follow a `wait`, and runs them when their time has come.

use gameplay_api::{Entity, Value};

use super::{Cause, Owner, Play};
use crate::fault::Outcome;
use crate::world::Wait;

/// The most lists of actions that may be waiting in a room.
pub(crate) const WAIT_LIMIT: usize = 1 << 16;

/// Why a wait can't begin.
#[derive(Debug, thiserror::Error)]
pub(super) enum CannotWait {
    #[error("this passes the limit of {WAIT_LIMIT} waits in a room")]
    TooMany,
    #[error("`wait` can't be used here")]
    Unknown,
}

impl Play<'_> {
    /// Takes the arguments of [`Builtin::Wait`](embercast_script::Builtin::Wait).
    pub(super) fn start_wait(
        &mut self,
        owner: Owner,
        other: Entity,
        arguments: &[Value],
    ) -> Result<(), CannotWait> {
        if self.world.waits.len() >= WAIT_LIMIT {
            return Err(CannotWait::TooMany);
        }
        let sequel =
            self.world.stage.sequels().into_iter().find_map(|sequels| sequels.get(&arguments[1].into()));
        let sequel = sequel.ok_or(CannotWait::Unknown)?.clone();
        let ticks_left = i32::from(arguments[0]).max(1).unsigned_abs();
        self.world.waits.push(Wait { ticks_left, sequel, owner, other, locals: arguments[2..].to_vec() });
        Ok(())
    }

    /// Counts a tick off each wait, and runs those that are over, the oldest first, until the gate shuts.
    pub(super) fn tick_waits(&mut self) -> Outcome {
        for wait in &mut self.world.waits {
            wait.ticks_left = wait.ticks_left.saturating_sub(1);
        }
        let over: Vec<Wait> = self.world.waits.extract_if(.., |wait| wait.ticks_left == 0).collect();
        let mut over = over.into_iter();
        let mut outcome = Ok(());
        while outcome.is_ok()
            && self.goes_on()
            && let Some(Wait { sequel, owner, other, mut locals, .. }) = over.next()
        {
            self.cause = Cause::callback(owner.entity(), "the actions after a `wait`");
            outcome =
                self.run_with(owner, other, &sequel.actions, &mut locals).and_then(|()| self.carry_out());
        }
        self.world.waits.splice(..0, over);
        outcome
    }
}
