//! The functions that a mod can call during a tick. Each checks all that it is given.
//!
//! Every `unsafe` block here takes a mod's word for a pointer that has passed the checks in [`raw`].

use std::ffi::c_void;
use std::ops::ControlFlow;

use embercast_world::Spaces;
use gameplay_api::abi::*;
use gameplay_api::sdk::Command;
use gameplay_api::{CellPos, Entity, Fixed, Name, Value, Vec3};

use super::effects::EFFECTS;
use super::rules::RULES;
use super::senses::SENSES;
use super::space::SPACE;
use super::world::WORLD;
use super::{serve, yes_if};
use crate::mods::raw;

pub(super) static HOST: EcHost = EcHost {
    size: size_of::<EcHost>() as u64,
    extension,
    fault,
    queue,
    get,
    set,
    get_cell,
    set_cell,
    body,
    cell,
    has_property,
    fits,
    trace,
    nearby,
    random,
    name,
    spelling,
    flag,
    has_key,
    get_kind,
    action,
};

static NOTES: EcNotes = EcNotes { size: size_of::<EcNotes>() as u64, note };

/// The most room that `nearby` believes in.
const NEARBY_LIMIT: u32 = 1 << 16;

unsafe extern "C" fn extension(call: *mut EcCall, name: EcStr) -> *const c_void {
    let mut table = std::ptr::null();
    serve(call, |_| {
        // SAFETY: the mod vouches for its pointer.
        table = match unsafe { raw::text(name) } {
            Some("embercast.notes") => (&raw const NOTES).cast(),
            Some("embercast.rules") => (&raw const RULES).cast(),
            Some("embercast.world") => (&raw const WORLD).cast(),
            Some("embercast.senses") => (&raw const SENSES).cast(),
            Some("embercast.effects") => (&raw const EFFECTS).cast(),
            Some("embercast.space") => (&raw const SPACE).cast(),
            Some("embercast.screens") => (&raw const super::screens::SCREENS).cast(),
            _ => return Err(EC_NO),
        };
        Ok(EC_OK)
    });
    table
}

unsafe extern "C" fn note(call: *mut EcCall, text: EcStr) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let text = unsafe { raw::text(text) }.ok_or(EC_INVALID)?;
        active.play.tell(active.about.entity, |_| format!("{} notes: {text}", active.about.title.0));
        Ok(EC_OK)
    })
}

unsafe extern "C" fn fault(call: *mut EcCall, message: EcStr) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let message = unsafe { raw::text(message) };
        active.fault.get_or_insert_with(|| message.unwrap_or("its message can't be read").into());
        message.and(Some(EC_OK)).ok_or(EC_INVALID)
    })
}

unsafe extern "C" fn queue(call: *mut EcCall, command: *const EcCommand) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointers, a command starts with its size, and zeros are valid in it.
        let (command, text) = unsafe {
            let size = raw::read(command.cast::<u32>()).ok_or(EC_INVALID)?;
            let command = raw::read_sized(command, size.into()).ok_or(EC_INVALID)?;
            (command, raw::text(command.text).ok_or(EC_INVALID)?)
        };
        let command = EcCommand { cell: active.meant(command.cell), ..command };
        let command = Command::from_abi(&command, text.to_owned()).ok_or(EC_INVALID)?;
        active.play.vet(&command)?;
        active.play.order(command);
        Ok(EC_OK)
    })
}

unsafe extern "C" fn get(call: *mut EcCall, entity: Entity, field: u32, out: *mut EcValue) -> EcStatus {
    serve(call, |active| {
        let field = active.field(field)?;
        let actor = active.actor(entity)?;
        let argument = active
            .about
            .overrides
            .iter()
            .find(|(hidden, _)| *hidden == field && entity == active.about.entity);
        let value = argument
            .map(|(_, value)| *value)
            .or_else(|| actor.field(active.play.rules, field))
            .ok_or(EC_NO)?;
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, value.into()) })
    })
}

unsafe extern "C" fn set(call: *mut EcCall, field: u32, value: *const EcValue) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let (field, value) = active.assignment(field, unsafe { raw::read(value) })?;
        let actor = active.play.world.entities.get_mut(active.about.entity).ok_or(EC_STALE)?;
        Ok(yes_if(actor.set_field(active.play.rules, field, value)))
    })
}

unsafe extern "C" fn get_cell(call: *mut EcCall, cell: CellPos, field: u32, out: *mut EcValue) -> EcStatus {
    serve(call, |active| {
        let cell = active.meant(cell);
        let value =
            active.play.world.terrain.field(active.play.rules, cell, active.field(field)?).ok_or(EC_NO)?;
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, value.into()) })
    })
}

unsafe extern "C" fn set_cell(call: *mut EcCall, field: u32, value: *const EcValue) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let (field, value) = active.assignment(field, unsafe { raw::read(value) })?;
        let cell = active.about.tile.ok_or(EC_INVALID)?;
        Ok(yes_if(active.play.world.terrain.set_field(active.play.rules, cell, field, value)))
    })
}

unsafe extern "C" fn body(call: *mut EcCall, entity: Entity, out: *mut EcBody, size: u64) -> EcStatus {
    // SAFETY: the mod vouches for its pointer.
    serve(call, |active| Ok(unsafe { raw::write_sized(out, size, &active.actor(entity)?.body) }))
}

unsafe extern "C" fn cell(call: *mut EcCall, cell: CellPos, out: *mut EcCell, size: u64) -> EcStatus {
    serve(call, |active| {
        let told = active.play.world.terrain.told(active.meant(cell));
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write_sized(out, size, &told) })
    })
}

unsafe extern "C" fn has_property(call: *mut EcCall, cell: CellPos, property: Name) -> EcStatus {
    serve(call, |active| Ok(yes_if(active.play.world.has_property(active.meant(cell), property))))
}

unsafe extern "C" fn fits(call: *mut EcCall, at: Vec3, floor: *mut Fixed) -> EcStatus {
    serve(call, |active| {
        let actor = active.actor(active.about.entity)?;
        let found = active.play.world.floor_for(actor, at, actor.body.step).ok_or(EC_NO)?;
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(floor, found) })
    })
}

unsafe extern "C" fn trace(
    call: *mut EcCall,
    from: Vec3,
    to: Vec3,
    options: u32,
    out: *mut EcHit,
) -> EcStatus {
    serve(call, |active| {
        let hit = active.play.world.terrain.trace(from, to, options & EC_THROUGH_GLASS != 0).ok_or(EC_NO)?;
        let hit = EcHit { cell: active.given(hit.cell), ..hit };
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, hit) })
    })
}

unsafe extern "C" fn nearby(
    call: *mut EcCall,
    at: Vec3,
    half_width: Fixed,
    out: *mut Entity,
    count: *mut u32,
) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let room = unsafe { raw::read(count) }
            .filter(|room| *room <= NEARBY_LIMIT && !out.is_null())
            .ok_or(EC_INVALID)?;
        let mut listed = 0;
        active.play.world.each_near(at, half_width, |actor| {
            if listed == room {
                return ControlFlow::Break(());
            }
            // SAFETY: the mod vouches for `room` places.
            unsafe { raw::write(out.add(listed as usize), actor.handle) };
            listed += 1;
            ControlFlow::Continue(())
        });
        // SAFETY: as above.
        Ok(unsafe { raw::write(count, listed) })
    })
}

unsafe extern "C" fn random(call: *mut EcCall, out: *mut u32) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        Ok(if out.is_null() { EC_INVALID } else { unsafe { raw::write(out, active.play.progress.random()) } })
    })
}

/// The most memory for the spellings that play has brought into a room.
const MOST_NAME_BYTES: usize = 64 << 20;

unsafe extern "C" fn name(call: *mut EcCall, text: EcStr, out: *mut Name) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let text = unsafe { raw::text(text) }.ok_or(EC_INVALID)?;
        let stage = &mut active.play.world.stage;
        if stage.learnt_bytes() + text.len() > MOST_NAME_BYTES {
            let why = || format!("its names take more than the limit of {} MiB", MOST_NAME_BYTES >> 20);
            active.fault.get_or_insert_with(why);
            return Err(EC_INVALID);
        }
        let name = stage.learn(text);
        // SAFETY: as above.
        Ok(unsafe { raw::write(out, name) })
    })
}

unsafe extern "C" fn spelling(call: *mut EcCall, name: Name, out: *mut EcStr) -> EcStatus {
    serve(call, |active| {
        let text = EcStr::new(active.play.world.stage.spelling(name).ok_or(EC_NO)?);
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, text) })
    })
}

unsafe extern "C" fn flag(call: *mut EcCall, flag: Name, out: *mut EcValue) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, Value::from(active.play.progress.flag(flag)).into()) })
    })
}

unsafe extern "C" fn has_key(call: *mut EcCall, key: Name) -> EcStatus {
    serve(call, |active| Ok(yes_if(active.play.progress.has_key(key))))
}

unsafe extern "C" fn get_kind(call: *mut EcCall, kind: Name, field: u32, out: *mut EcValue) -> EcStatus {
    serve(call, |active| {
        let value = active.play.rules.template(kind, active.field(field)?).ok_or(EC_NO)?;
        active.play.world.store.copy_from(&active.play.rules.template_store, value);
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, value.into()) })
    })
}

unsafe extern "C" fn action(call: *mut EcCall, action: Name, out: *mut u32) -> EcStatus {
    serve(call, |active| {
        let action = active.play.rules.action(action).ok_or(EC_NO)?;
        let input = &active.play.input;
        let state = |holds: bool, state: u32| if holds { state } else { 0 };
        let states = state(input.held.has(action), EC_HELD) | state(input.pressed.has(action), EC_PRESSED);
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, states) })
    })
}
