//! The extension that gives a library what scripts have: lists and maps, spawns with values, and who an entity is.

use super::{EcCall, EcStatus, EcValue};
use crate::{Angle, Entity, Name, Vec3};

/// Who an entity is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EcIdentity {
    /// Its kind, without its mod's id.
    pub kind: Name,
    /// Its present state.
    pub state: Name,
    /// Its cast, or 0.
    pub cast: Name,
    /// What the room calls it, or 0.
    pub name: Name,
}

/// A field, and a value for it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcSetting {
    /// An index in the `fields` of the declaration that the callback belongs to.
    pub field: u32,
    /// Zero.
    pub reserved: u32,
    /// Of the field's type.
    pub value: EcValue,
}

/// An entity to make.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcSpawn {
    /// `sizeof(EcSpawn)`.
    pub size: u64,
    /// Its kind.
    pub kind: Name,
    /// Its feet.
    pub at: Vec3,
    /// Where it faces.
    pub facing: Angle,
    /// Zero.
    pub reserved: u16,
    /// Its health, with 16 bits after the point; or 0 for its kind's.
    pub health: i64,
    /// What some of its fields start as. One that its kind lacks is passed over.
    pub settings: *const EcSetting,
    /// How many there are; at most `EC_MAX_FIELDS`.
    pub setting_count: u64,
}

/// The extension `embercast.rules`.
///
/// A list or a map is a value that never changes: to change one, read its items, make another and set the field. One
/// that no field holds lasts until the callback returns.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcRules {
    /// How many bytes of this table the host has.
    pub size: u64,
    /// Reads who an entity is. `size` is `sizeof(EcIdentity)`.
    pub identity:
        unsafe extern "C" fn(call: *mut EcCall, entity: Entity, out: *mut EcIdentity, size: u64) -> EcStatus,
    /// Whether an entity is of a kind, or of one that inherits from it.
    pub is_a: unsafe extern "C" fn(call: *mut EcCall, entity: Entity, kind: Name) -> EcStatus,
    /// Makes an entity at once, and gives it; `EC_NO` if it does not fit. It gets the signal `spawned` after this turn.
    /// It is `EC_INVALID` for an unknown kind, and while a variable's first value is being worked out.
    pub spawn: unsafe extern "C" fn(call: *mut EcCall, spawn: *const EcSpawn, out: *mut Entity) -> EcStatus,
    /// Writes a field of any entity; `EC_NO` if its kind has none such.
    pub set: unsafe extern "C" fn(
        call: *mut EcCall,
        entity: Entity,
        field: u32,
        value: *const EcValue,
    ) -> EcStatus,
    /// Reads a list's items, or a map's keys and values in turn. `count` holds the capacity of `out`, which may be null
    /// if that is 0, and gets how many there are, though no more than fit are written.
    pub items: unsafe extern "C" fn(
        call: *mut EcCall,
        collection: *const EcValue,
        out: *mut EcValue,
        count: *mut u32,
    ) -> EcStatus,
    /// Makes the list or the map with the type code `of` from `count` values, laid out as `items` gives them. It is
    /// `EC_INVALID` for a value of another type, a key that comes twice, or more than `EC_MAX_ITEMS` items.
    pub collection: unsafe extern "C" fn(
        call: *mut EcCall,
        of: u32,
        items: *const EcValue,
        count: u32,
        out: *mut EcValue,
    ) -> EcStatus,
    /// Reads the id of the room, in lower case.
    pub room: unsafe extern "C" fn(call: *mut EcCall, out: *mut Name) -> EcStatus,
}
