//! The host's side of the extension `embercast.rules`. Each function checks all that it is given.
//!
//! Every `unsafe` block here takes a mod's word for a pointer that has passed the checks in [`raw`].

use embercast_script::ITEM_LIMIT;
use gameplay_api::abi::*;
use gameplay_api::{Entity, Name, Number, Type, Value};

use super::{serve, yes_if};
use crate::mods::raw;
use crate::play::spawning::Spawn;

pub(super) static RULES: EcRules =
    EcRules { size: size_of::<EcRules>() as u64, identity, is_a, spawn, set, items, collection, room };

unsafe extern "C" fn identity(
    call: *mut EcCall,
    entity: Entity,
    out: *mut EcIdentity,
    size: u64,
) -> EcStatus {
    serve(call, |active| {
        let actor = active.actor(entity)?;
        let rules = active.play.rules;
        let kind = rules.kind(actor.kind);
        let state = Name::of(&actor.state(rules).name);
        let identity = EcIdentity { kind: Name::of(&kind.name), state, cast: kind.cast, name: actor.name };
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write_sized(out, size, &identity) })
    })
}

unsafe extern "C" fn is_a(call: *mut EcCall, entity: Entity, kind: Name) -> EcStatus {
    serve(call, |active| Ok(yes_if(active.play.rules.is_a(active.actor(entity)?.kind, kind))))
}

unsafe extern "C" fn spawn(call: *mut EcCall, given: *const EcSpawn, out: *mut Entity) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointers, the struct starts with its size, and zeros are valid in it.
        let (given, settings) = unsafe {
            let size = raw::read(given.cast::<u64>()).ok_or(EC_INVALID)?;
            let given = raw::read_sized(given, size).ok_or(EC_INVALID)?;
            (given, raw::list(given.settings, given.setting_count).ok_or(EC_INVALID)?)
        };
        let play = &*active.play;
        let is_stuck = play.is_initialising || play.passed_order_limit().is_some() || active.fault.is_some();
        if out.is_null() || is_stuck || play.rules.kind_named(given.kind).is_none() {
            return Err(EC_INVALID);
        }
        let mut spawn = Spawn::new(given.kind, given.at, given.facing);
        spawn.health = Some(Number(given.health));
        for setting in settings {
            spawn.values.push(active.assignment(setting.field, Some(setting.value))?);
        }
        match active.play.spawn_now(&spawn) {
            Ok(Entity::NOBODY) => Err(EC_NO),
            // SAFETY: as above.
            Ok(entity) => Ok(unsafe { raw::write(out, entity) }),
            Err(fault) => {
                active.fault.get_or_insert_with(|| fault.to_string());
                Err(EC_INVALID)
            }
        }
    })
}

unsafe extern "C" fn set(call: *mut EcCall, entity: Entity, field: u32, value: *const EcValue) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let (field, value) = active.assignment(field, unsafe { raw::read(value) })?;
        let actor = active.play.world.entities.get_mut(entity).ok_or(EC_STALE)?;
        Ok(yes_if(actor.set_field(active.play.rules, field, value)))
    })
}

unsafe extern "C" fn items(
    call: *mut EcCall,
    collection: *const EcValue,
    out: *mut EcValue,
    count: *mut u32,
) -> EcStatus {
    serve(call, |active| {
        let store = &mut active.play.world.store;
        // SAFETY: the mod vouches for its pointers.
        let (collection, room) = unsafe { (raw::read(collection), raw::read(count)) };
        let is_known = |value: &Value| value.contents().is_some() && store.knows(*value);
        let collection = collection.and_then(EcValue::checked).filter(is_known).ok_or(EC_INVALID)?;
        let room = room.filter(|room| *room == 0 || !out.is_null()).ok_or(EC_INVALID)?;
        let items = store.open(collection);
        for (place, item) in items.iter().take(room as usize).enumerate() {
            // SAFETY: the mod vouches for `room` places.
            unsafe { raw::write(out.add(place), (*item).into()) };
        }
        // SAFETY: as above.
        Ok(unsafe { raw::write(count, items.len() as u32) })
    })
}

unsafe extern "C" fn collection(
    call: *mut EcCall,
    of: u32,
    items: *const EcValue,
    count: u32,
    out: *mut EcValue,
) -> EcStatus {
    serve(call, |active| {
        let ty = Type::from_code(of).ok_or(EC_INVALID)?;
        if count > 2 * EC_MAX_ITEMS || (items.is_null() && count > 0) {
            return Err(EC_INVALID);
        }
        // SAFETY: the mod vouches for `count` items.
        let read = |place: usize| unsafe { raw::read(items.add(place)) }?.checked();
        let items = (0..count as usize).map(read).collect::<Option<_>>().ok_or(EC_INVALID)?;
        let made = active.play.world.store.make_checked(ty, items, ITEM_LIMIT).ok_or(EC_INVALID)?;
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, made.into()) })
    })
}

unsafe extern "C" fn room(call: *mut EcCall, out: *mut Name) -> EcStatus {
    serve(call, |active| {
        let stage = &mut active.play.world.stage;
        let name = stage.learn(&stage.room.id.to_lowercase());
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, name) })
    })
}
