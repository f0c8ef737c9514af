//! The extension `embercast.effects`: the camera, the flashlight, sprites and sounds.
//!
//! Every `unsafe` block here takes a mod's word for a pointer that has passed the checks in [`raw`].

use embercast_world::Colour;
use gameplay_api::abi::*;
use gameplay_api::sdk::Emitter;
use gameplay_api::{Entity, Fixed, Name};

use super::{serve, yes_if};
use crate::Lens;
use crate::mods::raw;

pub(super) static EFFECTS: EcEffects = EcEffects {
    size: size_of::<EcEffects>() as u64,
    shake,
    zoom,
    tint,
    flashlight,
    set_flashlight,
    sprite,
    set_sprite,
    sound_on,
    loop_sound,
    fade_sound,
};

fn with_lens(call: *mut EcCall, change: impl FnOnce(&mut Lens)) -> EcStatus {
    serve(call, |active| {
        change(&mut active.play.rig.lens);
        Ok(EC_OK)
    })
}

unsafe extern "C" fn shake(call: *mut EcCall, strength: Fixed, ticks: u32) -> EcStatus {
    with_lens(call, |lens| lens.start_shake(strength, ticks))
}

unsafe extern "C" fn zoom(call: *mut EcCall, zoom: Fixed, ticks: u32) -> EcStatus {
    with_lens(call, |lens| lens.zoom_to(zoom, ticks))
}

unsafe extern "C" fn tint(call: *mut EcCall, colour: u32, ticks: u32) -> EcStatus {
    let [alpha, ..] = colour.to_be_bytes();
    let colour =
        (colour != 0).then(|| Colour::hex(colour).with_alpha(if alpha == 0 { u8::MAX } else { alpha }));
    with_lens(call, |lens| lens.set_tint(colour, ticks))
}

unsafe extern "C" fn flashlight(call: *mut EcCall) -> EcStatus {
    serve(call, |active| Ok(yes_if(active.play.rig.flashlight)))
}

unsafe extern "C" fn set_flashlight(call: *mut EcCall, on: u32) -> EcStatus {
    serve(call, |active| {
        active.play.rig.flashlight = on != 0;
        Ok(EC_OK)
    })
}

unsafe extern "C" fn sprite(call: *mut EcCall, entity: Entity, out: *mut Name) -> EcStatus {
    serve(call, |active| {
        let sprite = active.play.world.sprite_of(active.actor(entity)?).unwrap_or_default().to_owned();
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, active.play.world.stage.learn(&sprite)) })
    })
}

unsafe extern "C" fn set_sprite(call: *mut EcCall, entity: Entity, sprite: EcStr) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let sprite = unsafe { raw::text(sprite) }.ok_or(EC_INVALID)?;
        active.actor(entity)?;
        active.play.world.set_sprite(entity, sprite);
        Ok(EC_OK)
    })
}

unsafe extern "C" fn sound_on(call: *mut EcCall, sound: EcStr, entity: Entity) -> EcStatus {
    serve(call, |active| {
        active.actor(entity)?;
        // SAFETY: the mod vouches for its pointer.
        active.play.sound_on(unsafe { raw::text(sound) }.ok_or(EC_INVALID)?, entity);
        Ok(EC_OK)
    })
}

unsafe extern "C" fn loop_sound(
    call: *mut EcCall,
    sound: EcStr,
    from: *const EcEmitter,
    volume: Fixed,
) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointers.
        let (sound, from) = unsafe { raw::text(sound).zip(raw::read(from)) }.ok_or(EC_INVALID)?;
        if from.entity != Entity::NOBODY {
            active.actor(from.entity)?;
        }
        Ok(yes_if(active.play.world.start_loop(sound.to_lowercase(), from.into(), volume).is_ok()))
    })
}

unsafe extern "C" fn fade_sound(
    call: *mut EcCall,
    sound: EcStr,
    from: *const EcEmitter,
    volume: Fixed,
    ticks: u32,
) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointers.
        let (sound, from) = unsafe { raw::text(sound).zip(raw::read(from)) }.ok_or(EC_INVALID)?;
        let from = Some(Emitter::from(from)).filter(|from| *from != Emitter::Everywhere);
        active.play.fade_sound(sound, from, volume, ticks);
        Ok(EC_OK)
    })
}
