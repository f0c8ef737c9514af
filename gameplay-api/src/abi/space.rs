//! The extension for storeys, shapes and the surfaces that they have.

use super::{EcCall, EcStatus, EcStr};
use crate::{CellPos, Entity, Fixed, Vec3};

/// Walk option: a shut door is no obstacle if `use` opens it without a key.
pub const EC_THROUGH_UNLOCKED_DOORS: u32 = 4;

/// Where a line was stopped, and by what surface.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EcContact {
    /// The place.
    pub at: Vec3,
    /// A step of length 1 out of the surface. On a slope it is straight up, and it is zero if the line began in a solid.
    pub normal: Vec3,
    /// The cell that stopped it.
    pub cell: CellPos,
}

/// Where the call's body is to walk, and what it keeps clear of. Other bodies are no obstacle to it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcWalk {
    /// `sizeof(EcWalk)`.
    pub size: u64,
    /// Where its feet start.
    pub from: Vec3,
    /// Where they are to end.
    pub to: Vec3,
    /// How far from `from` a route may lead along x or y; 0 for anywhere in the room.
    pub range: Fixed,
    /// `EC_THROUGH_DOORS` or `EC_THROUGH_UNLOCKED_DOORS`, or 0.
    pub options: u32,
    /// The entities that it goes round. It may be null if there are none.
    pub avoid: *const Entity,
    /// How many there are; at most `EC_MAX_ITEMS`.
    pub avoid_count: u64,
}

/// The extension `embercast.space`: storeys, walking among shapes, and marks on surfaces.
///
/// A mod that takes cells from here must say `storeys` to its `EcRegistry`, so that the rest of the host means the same.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcSpace {
    /// How many bytes of this table the host has.
    pub size: u64,
    /// Reads the height that a storey's cells count from; `EC_NO` if there is no such storey. The ground's is 0.
    pub level: unsafe extern "C" fn(call: *mut EcCall, storey: u32, out: *mut Fixed) -> EcStatus,
    /// Reads the cell that a point is in, whether in its air or in its floor. Under a hole, that is the cell below.
    pub cell_at: unsafe extern "C" fn(call: *mut EcCall, point: Vec3, out: *mut CellPos) -> EcStatus,
    /// Takes away the floor of a cell above the ground, by setting it to the hole of its storey's legend. `EC_NO` if there
    /// is no such entry, or if the cell is over a wall, glass or a door.
    pub make_hole: unsafe extern "C" fn(call: *mut EcCall, cell: CellPos) -> EcStatus,
    /// As the host's `trace`, with the surface that is met.
    pub trace: unsafe extern "C" fn(
        call: *mut EcCall,
        from: Vec3,
        to: Vec3,
        options: u32,
        out: *mut EcContact,
    ) -> EcStatus,
    /// Whether the call's body can walk in a straight line to the x and y of `to`, up and down steps. `out` gets where it
    /// would then stand.
    pub walk: unsafe extern "C" fn(call: *mut EcCall, walk: *const EcWalk, out: *mut Vec3) -> EcStatus,
    /// Finds a short way for the call's body, up stairs and round shapes; `EC_NO` if there is none. `out` gets places
    /// with a straight walk from each to the next, of which the last is in the cell of `to` or beside `to`. `count` holds
    /// its capacity, and gets the length of the whole route.
    pub route: unsafe extern "C" fn(
        call: *mut EcCall,
        walk: *const EcWalk,
        out: *mut Vec3,
        count: *mut u32,
    ) -> EcStatus,
    /// Paints a sprite on the wall, floor, ceiling or shape that stops a line, so many units wide, or with 0 at its own
    /// size. `EC_NO` if the line meets none, or meets a door, glass or a wall that is sliding. It is saved, and no rule
    /// can read it. A room keeps its newest `EC_MAX_DECALS`.
    pub add_decal: unsafe extern "C" fn(
        call: *mut EcCall,
        sprite: EcStr,
        from: Vec3,
        to: Vec3,
        width: Fixed,
    ) -> EcStatus,
    /// Takes away those that are within a radius of a place.
    pub remove_decals: unsafe extern "C" fn(call: *mut EcCall, at: Vec3, radius: Fixed) -> EcStatus,
}

/// The most decals that play may have added to a room.
pub const EC_MAX_DECALS: u32 = 256;
