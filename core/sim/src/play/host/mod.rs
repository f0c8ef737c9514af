//! Calls a mod's callback, and lets the host's functions find the call that they are part of.
#![allow(unsafe_code)]

mod cells;
mod effects;
mod rules;
mod screens;
mod senses;
mod space;
mod table;
mod world;

use std::cell::Cell;
use std::ptr;

use embercast_script::FieldId;
use embercast_world::Spaces;
use gameplay_api::abi::*;
use gameplay_api::{CellPos, Entity, Name, Value, Vec3};

use self::cells::FlatView;
use self::table::HOST;
use super::Play;
use crate::Fault;
use crate::fault::Outcome;
use crate::mods::{Callback, Code, loading, raw};
use crate::world::{Actor, Path};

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
    /// Whether what it asks of the host counts among the steps of the script that called it.
    pub(crate) spends_steps: bool,
}

/// A callback in progress.
struct ActiveCall<'f, 'p> {
    play: &'f mut Play<'p>,
    about: &'f Invocation<'f>,
    /// How it sees the room, if that has storeys and its mod does not tell them apart.
    flat: Option<Box<FlatView>>,
    /// Its entity's body, which the callback may have turned.
    body: *const EcBody,
    fault: Option<String>,
    /// One for each request, and for each cell that a path has searched.
    steps: usize,
}

fn yes_if(holds: bool) -> EcStatus {
    if holds { EC_OK } else { EC_NO }
}

impl ActiveCall<'_, '_> {
    fn field(&self, index: u32) -> Result<FieldId, EcStatus> {
        self.about.fields.get(index as usize).copied().ok_or(EC_INVALID)
    }

    fn actor(&self, entity: Entity) -> Result<&Actor, EcStatus> {
        self.play.world.entities.get(entity).ok_or(EC_STALE)
    }

    /// The cell that the mod means by one that it has named.
    #[inline]
    fn meant(&self, cell: CellPos) -> CellPos {
        self.flat.as_ref().map_or(cell, |flat| flat.meant(&self.play.world.terrain, cell))
    }

    /// The same, if that is inside the room.
    fn inside(&self, cell: CellPos) -> Result<CellPos, EcStatus> {
        Some(self.meant(cell)).filter(|cell| self.play.world.terrain.contains(*cell)).ok_or(EC_INVALID)
    }

    /// A cell as the mod is given it.
    #[inline]
    fn given(&mut self, cell: CellPos) -> CellPos {
        self.flat.as_mut().map_or(cell, |flat| flat.give(cell))
    }

    /// Sets a cell from the legend. A mistake in that is the mod's fault.
    fn set_cell(&mut self, cell: CellPos, mark: char) -> Result<EcStatus, EcStatus> {
        if self.fault.is_some() {
            return Err(EC_INVALID);
        }
        self.play.set_cell(cell, mark.encode_utf8(&mut [0; 4])).map(yes_if).map_err(|error| {
            self.fault.get_or_insert_with(|| error.to_string());
            EC_INVALID
        })
    }

    /// Runs a search, and writes as many of its places as there is room for.
    ///
    /// # Safety
    ///
    /// Each pointer must be null or valid, and `count` must hold the capacity of `out`.
    unsafe fn give_path(
        &mut self,
        out: *mut Vec3,
        count: *mut u32,
        search: impl FnOnce(&Self) -> Result<Path, EcStatus>,
    ) -> Result<EcStatus, EcStatus> {
        // SAFETY: the caller vouches for it.
        let room = unsafe { raw::read(count) }.filter(|_| !out.is_null()).ok_or(EC_INVALID)?;
        let Path { places, searched } = search(self)?;
        self.steps += searched;
        if places.is_empty() {
            return Ok(EC_NO);
        }
        for (index, place) in places.iter().take(room as usize).enumerate() {
            // SAFETY: the caller vouches for `room` places.
            unsafe { raw::write(out.add(index), *place) };
        }
        // SAFETY: as above.
        Ok(unsafe { raw::write(count, places.len() as u32) })
    }

    /// A field, and a value of its type.
    fn assignment(&self, index: u32, value: Option<EcValue>) -> Result<(FieldId, Value), EcStatus> {
        let field = self.field(index)?;
        let ty = self.play.rules.program.field(field).initial.ty();
        let suits = |value: &Value| value.ty() == ty && self.play.world.store.knows(*value);
        Ok((field, value.and_then(EcValue::checked).filter(suits).ok_or(EC_INVALID)?))
    }
}

thread_local! {
    /// The call that a mod is running on this thread, and its [`ActiveCall`]; or nulls.
    static RUNNING: Cell<(*mut EcCall, *mut ())> = const { Cell::new((ptr::null_mut(), ptr::null_mut())) };
}

/// Lets `work` answer a mod's request, if `call` is the call in progress.
#[inline]
fn serve(call: *mut EcCall, work: impl FnOnce(&mut ActiveCall) -> Result<EcStatus, EcStatus>) -> EcStatus {
    let (running, active) = RUNNING.get();
    if call.is_null() || call != running {
        return EC_INVALID;
    }
    // SAFETY: `invoke` keeps it alive and untouched while its call runs, and only the innermost call is served.
    let active = unsafe { &mut *active.cast::<ActiveCall>() };
    active.steps += 1;
    work(active).unwrap_or_else(|status| status)
}

/// How many requests the callback that is running on this thread has made, with the cells that its paths have searched.
#[inline]
pub fn steps_of_call() -> usize {
    let active = RUNNING.get().1.cast::<ActiveCall>();
    // SAFETY: `invoke` keeps it alive while its call runs, and no request of that call is being served.
    if active.is_null() { 0 } else { unsafe { (*active).steps } }
}

/// Hands `tell` the words, in pieces, for the mod that this thread is running, if it is running one.
///
/// It neither allocates nor locks, so that it can be called while the process is crashing.
///
/// # Safety
///
/// Call it only from a handler of a crash or of `exit`, after which the code that it interrupted never goes on. That
/// code may be in the middle of using the call.
pub unsafe fn name_running_mod<T>(tell: impl FnOnce(&[&str]) -> T) -> Option<T> {
    if let Some(what) = loading::in_progress() {
        // SAFETY: `while_loading` is still borrowing it.
        return Some(tell(&[unsafe { &*what }]));
    }
    // SAFETY: `invoke` keeps it alive while its call runs, and the caller vouches that it is never used again.
    let active = unsafe { RUNNING.get().1.cast::<ActiveCall>().as_ref() }?;
    let id = &active.play.rules.mods.list().get(active.about.owner)?.id;
    let (name, callback) = active.about.title;
    Some(tell(&["mod `", id, "`, in `", name, "` (", callback, ")"]))
}

impl Play<'_> {
    /// Runs a callback, takes what it may write of the body, and gives its answer and its result.
    pub(crate) fn invoke(&mut self, callback: Callback, about: &Invocation) -> Outcome<(EcAnswer, EcValue)> {
        self.invoke_here(callback, about)
    }

    /// The same, compiled into its caller. That is worth its size for controllers, whose calls are nearly all there are.
    #[inline(always)]
    pub(crate) fn invoke_here(
        &mut self,
        callback: Callback,
        about: &Invocation,
    ) -> Outcome<(EcAnswer, EcValue)> {
        let Some(callback) = callback else { return Ok(Default::default()) };
        let actor = self.world.entities.get(about.entity);
        let (mut body, state_ticks) = actor.map(|actor| (actor.body, actor.ticks)).unwrap_or_default();
        let terrain = &self.world.terrain;
        let storeys = terrain.storeys();
        let cell = about.tile.unwrap_or_else(|| terrain.cell_at(body.at));
        let is_flat = storeys > 1 && !self.rules.mods.knowing_storeys.contains(&about.owner);
        let mut flat = is_flat.then(|| Box::new(FlatView::new(terrain, about.tile, actor)));
        let input = self.input_for_mods;
        let mut call = EcCall {
            size: size_of::<EcCall>() as u64,
            host: &raw const HOST,
            entity: about.entity,
            cell: flat.as_mut().map_or(cell, |flat| flat.give(cell)),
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
            storeys: storeys as u32,
            is_plain: terrain.is_plain().into(),
        };
        let guests = &self.rules.mods.guests;
        let mut active = ActiveCall { play: self, about, flat, body: call.body, fault: None, steps: 0 };
        let pointer = &raw mut call;
        // A spawn, or a cell that is set, works out first values, which may call a function within the call that asked.
        let outer = RUNNING.replace((pointer, (&raw mut active).cast()));
        // SAFETY: the callback was declared with this signature, and all that the call points to outlives it.
        let answer = unsafe {
            match callback {
                Code::Native(callback) => callback(pointer),
                Code::Guest { guest, number } => guests[guest as usize].1.call(number, pointer),
            }
        };
        RUNNING.set(outer);
        if about.spends_steps {
            active.play.world.store.spend(active.steps);
        }

        let nonsense = || (answer > EC_FAIL).then(|| format!("it answered {answer}, which means nothing"));
        if let Some(message) = active.fault.or_else(nonsense) {
            return Err(self.mod_fault(about, message));
        }
        if let Some(actor) = self.world.entities.get_mut(about.entity) {
            let own = &mut actor.body;
            own.vel = body.vel;
            own.drift = body.drift;
            own.facing = body.facing;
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
