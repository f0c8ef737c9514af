//! The extensions by which a callback changes the room, asks about it, and works the camera and the sounds.
//!
//! Unlike a command, each of their calls takes effect at once.

use super::{EcCall, EcStatus, EcStr};
use crate::{CellPos, Entity, Fixed, Name, Vec3};

/// One of a cell's textures.
pub type EcSurface = u32;
/// Its floor.
pub const EC_FLOOR: EcSurface = 0;
/// Its ceiling.
pub const EC_CEILING: EcSurface = 1;
/// Its wall, door, glass or portal.
pub const EC_WALL: EcSurface = 2;
/// The steps up to its floor and down to its ceiling.
pub const EC_SIDE: EcSurface = 3;

/// The extension `embercast.world`: changes to the room's cells and lights. Each takes effect at once, and is saved.
///
/// A cell outside the room is `EC_INVALID`. A colour is `0xRRGGBB`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcWorld {
    /// How many bytes of this table the host has.
    pub size: u64,
    /// Reads how many columns and rows the room has.
    pub extent: unsafe extern "C" fn(call: *mut EcCall, out: *mut CellPos) -> EcStatus,
    /// Reads the character that a cell was last set to, or else has in the room's grid, as a Unicode code point.
    pub mark: unsafe extern "C" fn(call: *mut EcCall, cell: CellPos, out: *mut u32) -> EcStatus,
    /// Makes a cell what the room's legend has for the character `mark`, with its tile and its entity. `EC_NO` if a solid
    /// body is in the way. A character that the legend lacks is a fault.
    pub set_cell: unsafe extern "C" fn(call: *mut EcCall, cell: CellPos, mark: u32) -> EcStatus,
    /// Moves `EC_FLOOR` or `EC_CEILING` to a height, by `speed` in each tick or with 0 at once. A floor lifts bodies, and
    /// both wait for one that they would crush.
    pub move_surface: unsafe extern "C" fn(
        call: *mut EcCall,
        cell: CellPos,
        surface: EcSurface,
        height: Fixed,
        speed: Fixed,
    ) -> EcStatus,
    /// Gives a surface a texture, or a colour such as `#ff0000`. The empty text gives it back its own.
    pub set_texture: unsafe extern "C" fn(
        call: *mut EcCall,
        cell: CellPos,
        surface: EcSurface,
        texture: EcStr,
    ) -> EcStatus,
    /// Adds a light that is baked. Several may have one name. `EC_NO` if the room has all the lights that it can.
    pub add_light: unsafe extern "C" fn(
        call: *mut EcCall,
        name: Name,
        at: Vec3,
        colour: u32,
        radius: Fixed,
        intensity: Fixed,
    ) -> EcStatus,
    /// Moves the lights with a name, the room's own too; `EC_NO` if there is none.
    pub move_light: unsafe extern "C" fn(call: *mut EcCall, name: Name, at: Vec3) -> EcStatus,
    /// Gives them a colour, and a radius unless that is 0; `EC_NO` if there is none.
    pub colour_light:
        unsafe extern "C" fn(call: *mut EcCall, name: Name, colour: u32, radius: Fixed) -> EcStatus,
    /// Takes them away; `EC_NO` if there is none.
    pub remove_light: unsafe extern "C" fn(call: *mut EcCall, name: Name) -> EcStatus,
}

/// Path option: a shut door is no obstacle.
pub const EC_THROUGH_DOORS: u32 = 2;

/// What is ahead of an entity.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EcAim {
    /// The entity, or 0.
    pub entity: Entity,
    /// The cell, if `has_cell` is 1.
    pub cell: CellPos,
    /// Where the line of sight ends.
    pub at: Vec3,
    /// 1 if there is a cell; else 0.
    pub has_cell: u32,
}

/// The extension `embercast.senses`: paths, lines of sight, and what things are called. It changes nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcSenses {
    /// How many bytes of this table the host has.
    pub size: u64,
    /// Finds a shortest walk from cell to cell, past any bodies; `EC_NO` if there is none. `out` gets the middle of each
    /// cell's floor, from the next to the goal's. `count` holds its capacity, and gets the length of the whole path.
    pub path: unsafe extern "C" fn(
        call: *mut EcCall,
        walker: Entity,
        goal: Vec3,
        options: u32,
        out: *mut Vec3,
        count: *mut u32,
    ) -> EcStatus,
    /// Whether the middle or the eyes of `target` can be seen from the eyes of `viewer`, whichever way that faces.
    pub can_see: unsafe extern "C" fn(call: *mut EcCall, viewer: Entity, target: Entity) -> EcStatus,
    /// What an entity's line of sight meets first within a range: a solid, usable or vulnerable body, or a cell.
    pub aim:
        unsafe extern "C" fn(call: *mut EcCall, viewer: Entity, range: Fixed, out: *mut EcAim) -> EcStatus,
    /// The usable entity and the usable cell that the call's body, as it is now, has ahead within a range.
    pub in_reach: unsafe extern "C" fn(call: *mut EcCall, range: Fixed, out: *mut EcAim) -> EcStatus,
    /// What players call an entity. `spelling` gives the words.
    pub title: unsafe extern "C" fn(call: *mut EcCall, entity: Entity, out: *mut Name) -> EcStatus,
    /// What players call a key.
    pub key_title: unsafe extern "C" fn(call: *mut EcCall, key: Name, out: *mut Name) -> EcStatus,
}

/// Where a sound comes from: `entity` unless that is 0; else `at` if `is_placed` is 1; else everywhere.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EcEmitter {
    /// The entity that it goes with, or 0.
    pub entity: Entity,
    /// The place.
    pub at: Vec3,
    /// 1 if it is at that place; else 0.
    pub is_placed: u32,
}

/// The extension `embercast.effects`: the camera, the flashlight, sprites and sounds. All of it is saved.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcEffects {
    /// How many bytes of this table the host has.
    pub size: u64,
    /// Throws the eye about by up to so many units, at most 12, and less in each of `ticks`.
    pub shake: unsafe extern "C" fn(call: *mut EcCall, strength: Fixed, ticks: u32) -> EcStatus,
    /// Brings things so many times nearer, over `ticks`. It stays so.
    pub zoom: unsafe extern "C" fn(call: *mut EcCall, zoom: Fixed, ticks: u32) -> EcStatus,
    /// Lays `0xAARRGGBB` over the world. It fades over `ticks`, or with 0 stays. The colour 0 fades the last one out.
    pub tint: unsafe extern "C" fn(call: *mut EcCall, colour: u32, ticks: u32) -> EcStatus,
    /// Whether the flashlight is on.
    pub flashlight: unsafe extern "C" fn(call: *mut EcCall) -> EcStatus,
    /// Switches it off with 0, and else on.
    pub set_flashlight: unsafe extern "C" fn(call: *mut EcCall, on: u32) -> EcStatus,
    /// Reads the name of an entity's sprite.
    pub sprite: unsafe extern "C" fn(call: *mut EcCall, entity: Entity, out: *mut Name) -> EcStatus,
    /// Gives an entity a sprite. `none` hides it, and the empty text gives it its kind's.
    pub set_sprite: unsafe extern "C" fn(call: *mut EcCall, entity: Entity, sprite: EcStr) -> EcStatus,
    /// Plays a sound once, wherever an entity goes.
    pub sound_on: unsafe extern "C" fn(call: *mut EcCall, sound: EcStr, entity: Entity) -> EcStatus,
    /// Plays a sound over and over, at a volume from 0 to 1. `EC_NO` if the room has all the loops that it can.
    pub loop_sound: unsafe extern "C" fn(
        call: *mut EcCall,
        sound: EcStr,
        from: *const EcEmitter,
        volume: Fixed,
    ) -> EcStatus,
    /// Takes a sound to a volume over `ticks`; at 0 it ends. If `from` is everywhere, it takes all of that name.
    pub fade_sound: unsafe extern "C" fn(
        call: *mut EcCall,
        sound: EcStr,
        from: *const EcEmitter,
        volume: Fixed,
        ticks: u32,
    ) -> EcStatus,
}
