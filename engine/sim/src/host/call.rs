//! Calls a mod's callback, and lets the host's functions find the call that they are part of.

use std::cell::Cell;
use std::ptr;

use embercast_script::FieldId;
use gameplay_api::abi::*;
use gameplay_api::{CellPos, Entity, Name, Value};

use super::table::HOST;
use crate::Fault;
use crate::fault::Outcome;
use crate::play::Play;

/// The body flags that a callback may set.
const WRITABLE_FLAGS: u32 = EC_HUGS_GROUND | EC_FALLING;

/// What a callback is called for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Invocation<'a> {
    /// The mod's place in the catalog.
    pub(crate) owner: usize,
    /// What a fault calls the callback: what it belongs to, and which of its callbacks it is.
    pub(crate) title: (&'a str, &'a str),
    pub(crate) entity: Entity,
    /// The cell, for a tile behaviour.
    pub(crate) tile: Option<CellPos>,
    /// What the callback's field indices mean.
    pub(crate) fields: &'a [FieldId],
    /// A script's arguments to a controller, and what its entity's tile gives its fields.
    pub(crate) overrides: &'a [(FieldId, Value)],
    /// A script's arguments to a function.
    pub(crate) arguments: &'a [EcValue],
    pub(crate) signal: Name,
}

/// A callback in progress.
pub(super) struct Frame<'f, 'p> {
    pub(super) play: &'f mut Play<'p>,
    pub(super) about: &'f Invocation<'f>,
    pub(super) fault: Option<String>,
}

thread_local! {
    /// The call that a mod is running on this thread, and its frame; or nulls.
    static RUNNING: Cell<(*mut EcCall, *mut ())> = const { Cell::new((ptr::null_mut(), ptr::null_mut())) };
}

/// Lets `serve` work on the frame of `call`, if that is the call in progress.
#[inline]
pub(super) fn with_frame(
    call: *mut EcCall,
    serve: impl FnOnce(&mut Frame) -> Result<EcStatus, EcStatus>,
) -> EcStatus {
    let (running, frame) = RUNNING.get();
    if call.is_null() || call != running {
        return EC_INVALID;
    }
    // SAFETY: `invoke` keeps the frame alive and untouched while its call runs, and host functions never nest.
    serve(unsafe { &mut *frame.cast::<Frame>() }).unwrap_or_else(|status| status)
}

/// The mod and the callback that are running on this thread.
///
/// # Safety
///
/// The callback must never go on, since a host function may be in the middle of using its frame.
pub(super) unsafe fn interrupted<'a>() -> Option<(&'a str, (&'a str, &'a str))> {
    // SAFETY: `invoke` keeps the frame alive while its call runs.
    let frame = unsafe { RUNNING.get().1.cast::<Frame>().as_ref() }?;
    Some((&frame.play.rules.mods.list().get(frame.about.owner)?.id, frame.about.title))
}

impl Play<'_> {
    /// Runs a callback, takes what it may write of the body, and gives its answer and its result.
    pub(crate) fn invoke(
        &mut self,
        callback: EcCallback,
        about: &Invocation,
    ) -> Outcome<(EcAnswer, EcValue)> {
        let Some(callback) = callback else { return Ok(Default::default()) };
        let actor = self.world.entities.get(about.entity);
        let (mut body, state_ticks) = actor.map(|actor| (actor.body, actor.ticks)).unwrap_or_default();
        let input = EcInput::from(&self.input);
        let mut call = EcCall {
            size: size_of::<EcCall>() as u64,
            host: &raw const HOST,
            entity: about.entity,
            cell: about.tile.unwrap_or(body.at.cell()),
            body: &raw mut body,
            input: &raw const input,
            player: self.world.player,
            signal: about.signal,
            state_ticks,
            argument_count: about.arguments.len() as u32,
            arguments: about.arguments.as_ptr(),
            result: EcValue::default(),
            skill: self.progress.skill as u32,
            peaceful: self.rules.peaceful.into(),
        };
        let (pointer, mut frame) = (&raw mut call, Frame { play: self, about, fault: None });
        RUNNING.set((pointer, (&raw mut frame).cast()));
        // SAFETY: the callback was declared with this signature, and all that the call points to outlives it.
        let answer = unsafe { callback(pointer) };
        RUNNING.set((ptr::null_mut(), ptr::null_mut()));

        let nonsense = || (answer > EC_FAIL).then(|| format!("it answered {answer}, which means nothing"));
        if let Some(message) = frame.fault.or_else(nonsense) {
            return Err(self.mod_fault(about, message));
        }
        if let Some(actor) = self.world.entities.get_mut(about.entity) {
            let own = &mut actor.body;
            (own.vel, own.drift, own.facing) = (body.vel, body.drift, body.facing);
            own.flags = own.flags & !WRITABLE_FLAGS | body.flags & WRITABLE_FLAGS;
            if own.pitch != body.pitch {
                actor.look(body.pitch.signed_degrees());
            }
        }
        Ok((answer, call.result))
    }

    #[cold]
    pub(crate) fn mod_fault(&self, about: &Invocation, message: String) -> Box<Fault> {
        Box::new(Fault::Mod {
            id: self.rules.mods.list()[about.owner].id.clone(),
            callback: format!("`{}` ({})", about.title.0, about.title.1),
            entity: self.world.label_or_cell(about.entity, about.tile),
            message,
        })
    }
}
