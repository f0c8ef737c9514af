//! The extension `embercast.space`: storeys, walking among shapes, and decals.
//!
//! Every `unsafe` block here takes a mod's word for a pointer that has passed the checks in [`raw`].

use embercast_world::Spaces;
use gameplay_api::abi::*;
use gameplay_api::{CellPos, Fixed, Vec3};

use super::{ActiveCall, serve, yes_if};
use crate::mods::raw;
use crate::world::{Doors, Walker, normal_of};

pub(super) static SPACE: EcSpace = EcSpace {
    size: size_of::<EcSpace>() as u64,
    level,
    cell_at,
    make_hole,
    trace,
    walk,
    route,
    add_decal,
    remove_decals,
};

impl ActiveCall<'_, '_> {
    /// A mod's walk, and the call's entity as it sets out on that.
    ///
    /// # Safety
    ///
    /// The pointer, and the one that it leads to, must be null or valid.
    unsafe fn walker(&self, walk: *const EcWalk) -> Result<(EcWalk, Walker<'_>), EcStatus> {
        // SAFETY: the caller vouches for it, a walk starts with its size, and zeros are valid in it.
        let walk = unsafe { raw::read(walk.cast::<u64>()).and_then(|size| raw::read_sized(walk, size)) };
        let walk = walk.filter(|walk| walk.avoid_count <= EC_MAX_ITEMS.into()).ok_or(EC_INVALID)?;
        if walk.avoid.is_null() && walk.avoid_count > 0 {
            return Err(EC_INVALID);
        }
        let actor = self.actor(self.about.entity)?;
        let mut walker = Walker::new(self.play.world, actor, Doors::from_options(walk.options));
        for index in 0..walk.avoid_count as usize {
            // SAFETY: the caller vouches for so many.
            walker.avoid(unsafe { raw::read(walk.avoid.add(index)) }.ok_or(EC_INVALID)?, walk.from);
        }
        Ok((walk, walker))
    }
}

unsafe extern "C" fn level(call: *mut EcCall, storey: u32, out: *mut Fixed) -> EcStatus {
    serve(call, |active| {
        let terrain = &active.play.world.terrain;
        let storey = Some(storey as usize).filter(|storey| *storey < terrain.storeys()).ok_or(EC_NO)?;
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, terrain.level(storey)) })
    })
}

unsafe extern "C" fn cell_at(call: *mut EcCall, point: Vec3, out: *mut CellPos) -> EcStatus {
    serve(call, |active| {
        let cell = active.given(active.play.world.terrain.cell_at(point));
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, cell) })
    })
}

unsafe extern "C" fn make_hole(call: *mut EcCall, cell: CellPos) -> EcStatus {
    serve(call, |active| {
        let cell = active.inside(cell)?;
        let mark = active.play.world.terrain.hole_for(cell).ok_or(EC_NO)?;
        active.set_cell(cell, mark)
    })
}

unsafe extern "C" fn trace(
    call: *mut EcCall,
    from: Vec3,
    to: Vec3,
    options: u32,
    out: *mut EcContact,
) -> EcStatus {
    serve(call, |active| {
        let hit = active.play.world.terrain.strike(from, to, options & EC_THROUGH_GLASS != 0).ok_or(EC_NO)?;
        let contact = EcContact { at: hit.at, normal: normal_of(hit.face), cell: active.given(hit.cell) };
        // SAFETY: the mod vouches for its pointer.
        Ok(unsafe { raw::write(out, contact) })
    })
}

unsafe extern "C" fn walk(call: *mut EcCall, walk: *const EcWalk, out: *mut Vec3) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointers.
        let (walk, walker) = unsafe { active.walker(walk) }?;
        let end = walker.walk(walk.from, walk.to).ok_or(EC_NO)?;
        // SAFETY: as above.
        Ok(unsafe { raw::write(out, end) })
    })
}

unsafe extern "C" fn route(
    call: *mut EcCall,
    walk: *const EcWalk,
    out: *mut Vec3,
    count: *mut u32,
) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointers.
        unsafe {
            active.give_path(out, count, |active| {
                let (walk, walker) = active.walker(walk)?;
                Ok(walker.route(walk.from, walk.to, Some(walk.range).filter(|range| *range > Fixed::ZERO)))
            })
        }
    })
}

unsafe extern "C" fn add_decal(
    call: *mut EcCall,
    sprite: EcStr,
    from: Vec3,
    to: Vec3,
    width: Fixed,
) -> EcStatus {
    serve(call, |active| {
        // SAFETY: the mod vouches for its pointer.
        let sprite = unsafe { raw::text(sprite) }.ok_or(EC_INVALID)?;
        let terrain = &mut active.play.world.terrain;
        let hit = terrain.strike(from, to, false).ok_or(EC_NO)?;
        Ok(yes_if(terrain.add_decal(sprite, hit, (to - from).heading(), width)))
    })
}

unsafe extern "C" fn remove_decals(call: *mut EcCall, at: Vec3, radius: Fixed) -> EcStatus {
    serve(call, |active| {
        active.play.world.terrain.remove_decals(at, radius);
        Ok(EC_OK)
    })
}
