//! The extension `embercast.senses`: paths, lines of sight and titles.
//!
//! Every `unsafe` block here takes a mod's word for a pointer that has passed the checks in [`raw`].

use gameplay_api::abi::*;
use gameplay_api::sdk::Aim;
use gameplay_api::{Entity, Fixed, Name, Vec3};

use super::{serve, yes_if};
use crate::mods::raw;
use crate::world::Doors;

pub(super) static SENSES: EcSenses =
    EcSenses { size: size_of::<EcSenses>() as u64, path, can_see, aim, in_reach, title, key_title };

unsafe extern "C" fn path(
    call: *mut EcCall,
    walker: Entity,
    goal: Vec3,
    options: u32,
    out: *mut Vec3,
    count: *mut u32,
) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointers.
        unsafe {
            active.give_path(out, count, |active| {
                Ok(active.play.world.path(active.actor(walker)?, goal, Doors::from_options(options)))
            })
        }
    })
}

unsafe extern "C" fn can_see(call: *mut EcCall, viewer: Entity, target: Entity) -> EcStatus {
    serve(call, |active| {
        Ok(yes_if(active.play.world.can_see(active.actor(viewer)?.body.eye(), active.actor(target)?)))
    })
}

unsafe extern "C" fn aim(call: *mut EcCall, viewer: Entity, range: Fixed, out: *mut EcAim) -> EcStatus {
    serve(call, |active| {
        let aim = active.play.world.aim(active.actor(viewer)?, range);
        let aim = Aim { cell: aim.cell.map(|cell| active.given(cell)), ..aim };
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, aim.into()) })
    })
}

unsafe extern "C" fn in_reach(call: *mut EcCall, range: Fixed, out: *mut EcAim) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the body outlives the call, and the callback is waiting for this answer.
        let aim = active.play.world.in_reach(active.about.entity, unsafe { &*active.body }, range);
        let aim = Aim { cell: aim.cell.map(|cell| active.given(cell)), ..aim };
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, aim.into()) })
    })
}

unsafe extern "C" fn title(call: *mut EcCall, entity: Entity, out: *mut Name) -> EcStatus {
    serve(call, |active| {
        let title = active.play.world.title_of(active.actor(entity)?).into_owned();
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, active.play.world.stage.learn_words(&title)) })
    })
}

unsafe extern "C" fn key_title(call: *mut EcCall, key: Name, out: *mut Name) -> EcStatus {
    serve(call, |active| {
        let stage = &mut active.play.world.stage;
        let title = active.play.rules.key_title(stage.spelling(key).unwrap_or_default());
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, stage.learn_words(&title)) })
    })
}
