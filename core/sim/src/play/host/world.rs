//! The extension `embercast.world`: changes to the room's cells and lights.
//!
//! Every `unsafe` block here takes a mod's word for a pointer that has passed the checks in [`raw`].

use embercast_world::{Colour, Paint};
use gameplay_api::abi::*;
use gameplay_api::{CellPos, Fixed, Name, Vec3};

use super::{serve, yes_if};
use crate::Surface;
use crate::mods::raw;
use crate::world::{Glide, Lamp, LampChange, Plane};

pub(super) static WORLD: EcWorld = EcWorld {
    size: size_of::<EcWorld>() as u64,
    extent,
    mark,
    set_cell,
    move_surface,
    set_texture,
    add_light,
    move_light,
    colour_light,
    remove_light,
};

unsafe extern "C" fn extent(call: *mut EcCall, out: *mut CellPos) -> EcStatus {
    serve(call, |active| {
        let terrain = &active.play.world.terrain;
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, CellPos { x: terrain.width, y: terrain.height }) })
    })
}

unsafe extern "C" fn mark(call: *mut EcCall, cell: CellPos, out: *mut u32) -> EcStatus {
    serve(call, |active| {
        let mark = active.play.world.terrain.mark(active.meant(cell)).ok_or(EC_INVALID)?;
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, mark.into()) })
    })
}

unsafe extern "C" fn set_cell(call: *mut EcCall, cell: CellPos, mark: u32) -> EcStatus {
    serve(call, |active| {
        let cell = active.inside(cell)?;
        active.set_cell(cell, char::from_u32(mark).ok_or(EC_INVALID)?)
    })
}

unsafe extern "C" fn move_surface(
    call: *mut EcCall,
    cell: CellPos,
    surface: EcSurface,
    height: Fixed,
    speed: Fixed,
) -> EcStatus {
    serve(call, |active| {
        let plane = match surface {
            EC_FLOOR => Plane::Floor,
            EC_CEILING => Plane::Ceiling,
            _ => return Err(EC_INVALID),
        };
        let cell = active.inside(cell)?;
        let glide = Glide::new(&active.play.world.terrain, height, speed);
        active.play.world.start_glide(cell, plane, glide);
        Ok(EC_OK)
    })
}

unsafe extern "C" fn set_texture(
    call: *mut EcCall,
    cell: CellPos,
    surface: EcSurface,
    texture: EcStr,
) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let texture = unsafe { raw::text(texture) }.ok_or(EC_INVALID)?;
        let surface = *Surface::ALL.get(surface as usize).ok_or(EC_INVALID)?;
        let paint = if texture.is_empty() { None } else { Some(Paint::parse(texture).ok_or(EC_INVALID)?) };
        let cell = active.inside(cell)?;
        active.play.world.terrain.paint(cell, surface, paint);
        Ok(EC_OK)
    })
}

unsafe extern "C" fn add_light(
    call: *mut EcCall,
    name: Name,
    at: Vec3,
    colour: u32,
    radius: Fixed,
    intensity: Fixed,
) -> EcStatus {
    let lamp = Lamp { name, at, colour: Colour::hex(colour), radius, intensity };
    serve(call, |active| Ok(yes_if(active.play.world.add_lamp(lamp).is_ok())))
}

unsafe extern "C" fn move_light(call: *mut EcCall, name: Name, at: Vec3) -> EcStatus {
    let change = LampChange { at: Some(at), ..LampChange::default() };
    serve(call, |active| Ok(yes_if(active.play.world.change_lamps(name, change))))
}

unsafe extern "C" fn colour_light(call: *mut EcCall, name: Name, colour: u32, radius: Fixed) -> EcStatus {
    let radius = (radius != Fixed::ZERO).then_some(radius);
    let change = LampChange { at: None, colour: Some(Colour::hex(colour)), radius };
    serve(call, |active| Ok(yes_if(active.play.world.change_lamps(name, change))))
}

unsafe extern "C" fn remove_light(call: *mut EcCall, name: Name) -> EcStatus {
    serve(call, |active| Ok(yes_if(active.play.world.remove_lamps(name))))
}
