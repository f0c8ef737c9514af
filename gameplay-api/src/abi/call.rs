//! What a callback is given, and what it can ask of the host.

use core::ffi::c_void;

use super::{EcCommand, EcStatus, EcStr, EcValue};
use crate::{Angle, CellPos, Entity, Fixed, Name, Vec3};

/// Body flag: it stands on a floor or on a solid body.
pub const EC_GROUNDED: u32 = 1;
/// Body flag, which a callback may set: its next move keeps to the ground, up and down steps and slopes.
pub const EC_HUGS_GROUND: u32 = 2;
/// Body flag: other bodies can't pass through it, and can stand on it.
pub const EC_SOLID: u32 = 4;
/// Body flag: nothing stops it.
pub const EC_GHOST: u32 = 8;
/// Body flag: its present state answers to `use`.
pub const EC_USABLE: u32 = 16;
/// Body flag: it was removed, and stays for one more tick so that its followers can let go.
pub const EC_DISCARDED: u32 = 32;
/// Body flag: its state answers to `damage`, `hurt` or `die`, or has the passive area that `EC_ROLE_TARGET_AREA` names.
pub const EC_TARGET: u32 = 64;
/// Body flag, which a callback may set: the engine lets it fall until it lands, or until a controller changes `vel.z`.
pub const EC_FALLING: u32 = 128;
/// Body flag: it neither rides what is under it nor falls without it.
pub const EC_FLOATS: u32 = 256;

/// An entity's box and its motion. Lengths are in units, and speeds in units a tick.
///
/// A callback may write `vel`, `drift`, `facing`, `pitch`, `EC_HUGS_GROUND` and `EC_FALLING`. The host ignores other
/// writes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EcBody {
    /// The middle of its feet.
    pub at: Vec3,
    /// Its velocity. Each part is capped at 64 when it moves.
    pub vel: Vec3,
    /// A shift that its next move makes besides, and then forgets: what a belt or a carrier adds.
    pub drift: Vec3,
    /// The signed velocity that its last move lost on each axis.
    pub impact: Vec3,
    /// How far the entity that it is attached to has moved since this body's last turn.
    pub carried: Vec3,
    /// Half the width of its box, which is square and never turns.
    pub half_width: Fixed,
    /// The height of its box.
    pub height: Fixed,
    /// The tallest step that it takes while it hugs the ground.
    pub step: Fixed,
    /// Where it faces.
    pub facing: Angle,
    /// How far it looks up; down is below zero, and wraps. The host keeps it within 40 degrees.
    pub pitch: Angle,
    /// Body flags.
    pub flags: u32,
    /// Its health, rounded up to a whole number: at least 1 while it lives, and 0 when it is dead.
    pub health: i32,
    /// How much larger than usual it is drawn.
    pub scale: Fixed,
    /// The entity that it is attached to, or 0.
    pub attached: Entity,
    /// The solid body that it stands on, or 0.
    pub support: Entity,
}

/// Button: walk forward.
pub const EC_FORWARD: u32 = 1;
/// Button: walk back.
pub const EC_BACK: u32 = 2;
/// Button: step left.
pub const EC_LEFT: u32 = 4;
/// Button: step right.
pub const EC_RIGHT: u32 = 8;
/// Button: run.
pub const EC_SPRINT: u32 = 16;
/// Button: jump.
pub const EC_JUMP: u32 = 32;
/// Button: use what is ahead.
pub const EC_USE: u32 = 64;
/// Button: attack.
pub const EC_ATTACK: u32 = 128;
/// The first button that a mod may declare. `combat` takes it and the next eight bits, for its nine weapons.
pub const EC_WEAPON_1: u32 = 4096;

/// Action state: it is down.
pub const EC_HELD: u32 = 1;
/// Action state: it went down since the last tick.
pub const EC_PRESSED: u32 = 2;

/// What the player does in this tick. Like `EcBody`, it grows only when `EcCall` does, so ask `EC_HAS` of that.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EcInput {
    /// The buttons that are down.
    pub held: u32,
    /// The buttons that went down since the last tick.
    pub pressed: u32,
    /// The stick, from -1 (back) to 1.
    pub ahead: Fixed,
    /// The stick, from -1 (left) to 1.
    pub aside: Fixed,
    /// How far to turn, clockwise.
    pub turn: Angle,
    /// How far to look up.
    pub look: Angle,
}

/// Cell flag: no body can enter it now. A wall, glass, a door that is not open enough, or outside the room.
pub const EC_CELL_SOLID: u32 = 1;
/// Cell flag: it is glass.
pub const EC_CELL_GLASS: u32 = 2;
/// Cell flag: it holds a door.
pub const EC_CELL_DOOR: u32 = 4;
/// Cell flag: it leads to another room.
pub const EC_CELL_PORTAL: u32 = 8;
/// Cell flag: it holds water.
pub const EC_CELL_WATER: u32 = 16;
/// Cell flag: its tile answers to `use`.
pub const EC_CELL_USABLE: u32 = 32;
/// Cell flag: it has no floor. Its heights and its water are those of the cell below.
pub const EC_CELL_HOLE: u32 = 64;
/// Cell flag: shapes stand in it.
pub const EC_CELL_SHAPED: u32 = 128;

/// A cell as it is now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EcCell {
    /// Cell flags.
    pub flags: u32,
    /// The height of its floor; of a slope, at its foot.
    pub low: Fixed,
    /// How much its floor climbs; 0 unless it is a slope.
    pub rise: Fixed,
    /// The height of its ceiling, as the storeys above leave it.
    pub high: Fixed,
    /// The height of its water's surface, with `EC_CELL_WATER`.
    pub water: Fixed,
    /// How far its door is open, from 0 to 1.
    pub open: Fixed,
    /// Where its tile faces.
    pub facing: Angle,
    /// Where its slope climbs to.
    pub uphill: Angle,
}

/// Trace option: glass does not stop it.
pub const EC_THROUGH_GLASS: u32 = 1;

/// Where a trace was stopped.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EcHit {
    /// The place.
    pub at: Vec3,
    /// The cell that stopped it.
    pub cell: CellPos,
}

/// What a callback can ask of the host, on its own thread and until it returns.
///
/// Each function checks all that it is given, and writes through a pointer only when it answers `EC_OK`. `call` is
/// the callback's own. No pointer may be null. `EC_OK` is 0, so compare an answer with it: `if (has_key(…))` reads
/// the wrong way round. A `field` is an index in the `fields` of the declaration that the callback belongs to.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcHost {
    /// How many bytes of this table the host has. It only ever grows at the end.
    pub size: u64,
    /// The table of the extension with this name, such as `EcNotes`, or null if the host has none. It never moves.
    pub extension: unsafe extern "C" fn(call: *mut EcCall, name: EcStr) -> *const c_void,
    /// Reports a bug in the mod. The host pauses the game, and names the mod, the callback and the entity.
    pub fault: unsafe extern "C" fn(call: *mut EcCall, message: EcStr) -> EcStatus,
    /// Queues a change to the world, to be applied after this entity's turn. A stale entity is `EC_STALE`, and an
    /// unknown kind or a cell outside the room `EC_INVALID`. Any other name that leads nowhere does nothing.
    pub queue: unsafe extern "C" fn(call: *mut EcCall, command: *const EcCommand) -> EcStatus,
    /// Reads an entity's field; `EC_NO` if its kind has none such. For the call's own entity, an argument that the
    /// script gives the controller, as in `using momentum(speed to 2)`, or a value from the tile that it is in, is read
    /// in the field's place.
    pub get:
        unsafe extern "C" fn(call: *mut EcCall, entity: Entity, field: u32, out: *mut EcValue) -> EcStatus,
    /// Writes a field of the call's entity; `EC_NO` if its kind has none such.
    pub set: unsafe extern "C" fn(call: *mut EcCall, field: u32, value: *const EcValue) -> EcStatus,
    /// Reads a cell's field; `EC_NO` if its tile gives that field no value.
    pub get_cell:
        unsafe extern "C" fn(call: *mut EcCall, cell: CellPos, field: u32, out: *mut EcValue) -> EcStatus,
    /// Writes a field of the call's cell. Only for a tile behaviour.
    pub set_cell: unsafe extern "C" fn(call: *mut EcCall, field: u32, value: *const EcValue) -> EcStatus,
    /// Reads an entity's body. `size` is `sizeof(EcBody)`; any members that this host lacks are zeroed.
    pub body:
        unsafe extern "C" fn(call: *mut EcCall, entity: Entity, out: *mut EcBody, size: u64) -> EcStatus,
    /// Reads a cell, inside the room or not. `size` is `sizeof(EcCell)`, as for `body`.
    pub cell: unsafe extern "C" fn(call: *mut EcCall, cell: CellPos, out: *mut EcCell, size: u64) -> EcStatus,
    /// Whether a cell has a property, such as `climbable`.
    pub has_property: unsafe extern "C" fn(call: *mut EcCall, cell: CellPos, property: Name) -> EcStatus,
    /// Whether the call's body would fit at a place, a step up if need be. `floor` gets what it would stand on.
    pub fits: unsafe extern "C" fn(call: *mut EcCall, at: Vec3, floor: *mut Fixed) -> EcStatus,
    /// `EC_OK` and where, if the grid stops a straight line; else `EC_NO`. Bodies don't. `options` are trace options.
    pub trace: unsafe extern "C" fn(
        call: *mut EcCall,
        from: Vec3,
        to: Vec3,
        options: u32,
        out: *mut EcHit,
    ) -> EcStatus,
    /// Lists the entities whose boxes overlap a square around `at`, at any height, in a fixed order.
    /// `count` holds the capacity of `out`, at most 65,536, and gets how many were written; the rest are left out.
    /// The call's own entity is listed like any other.
    pub nearby: unsafe extern "C" fn(
        call: *mut EcCall,
        at: Vec3,
        half_width: Fixed,
        out: *mut Entity,
        count: *mut u32,
    ) -> EcStatus,
    /// Draws from the game's random numbers. Any other source of chance breaks saves and recordings.
    pub random: unsafe extern "C" fn(call: *mut EcCall, out: *mut u32) -> EcStatus,
    /// The name with this spelling. One word is put in lower case, as it is in a room.
    pub name: unsafe extern "C" fn(call: *mut EcCall, text: EcStr, out: *mut Name) -> EcStatus,
    /// How a name from a script or a room is spelt; `EC_NO` for any other. It lasts until the callback returns.
    pub spelling: unsafe extern "C" fn(call: *mut EcCall, name: Name, out: *mut EcStr) -> EcStatus,
    /// Reads one of the game's flags, which is a number. One that was never set is 0.
    pub flag: unsafe extern "C" fn(call: *mut EcCall, flag: Name, out: *mut EcValue) -> EcStatus,
    /// Whether the player has a key.
    pub has_key: unsafe extern "C" fn(call: *mut EcCall, key: Name) -> EcStatus,
    /// Reads what a kind's field starts as, with no entity made; `EC_NO` if there is no such kind or field.
    pub get_kind:
        unsafe extern "C" fn(call: *mut EcCall, kind: Name, field: u32, out: *mut EcValue) -> EcStatus,
    /// Reads the action states of an input action, the engine's or any mod's; `EC_NO` if none has this name.
    pub action: unsafe extern "C" fn(call: *mut EcCall, action: Name, out: *mut u32) -> EcStatus,
}

/// One call of a callback. The host owns it, and it ends when the callback returns.
#[repr(C)]
#[derive(Debug)]
pub struct EcCall {
    /// How many bytes of this struct the host has. It only ever grows at the end.
    pub size: u64,
    /// The host's functions.
    pub host: *const EcHost,
    /// The controller's entity, the tile's visitor, the script's owner, or in a game tick the player; 0 if there is none.
    pub entity: Entity,
    /// That entity's body, to read and write. Never null: with no entity it is blank.
    pub body: *mut EcBody,
    /// This tick's input. Never null.
    pub input: *const EcInput,
    /// The player.
    pub player: Entity,
    /// The tile's cell, or else the cell under the entity's middle.
    pub cell: CellPos,
    /// The signal, in a tile behaviour's `signal`.
    pub signal: Name,
    /// How many ticks the entity has been in its state; 1 in its first.
    pub state_ticks: u32,
    /// How many `arguments` there are.
    pub argument_count: u32,
    /// A function's arguments, of the types that it declared.
    pub arguments: *const EcValue,
    /// Where a function leaves its result, with the type that it declared. The rest of the call is read-only.
    pub result: EcValue,
    /// The skill level: 1 (easy), 2 or 3.
    pub skill: u32,
    /// 1 if the game is peaceful, so that nothing may attack; else 0.
    pub peaceful: u32,
    /// How many storeys the room has, with the ground.
    pub storeys: u32,
    /// 1 if the room has only the ground, and no shape in its grid or its legend; else 0.
    pub is_plain: u32,
}

/// The extension `embercast.notes`: lines for the trace, to debug a mod with.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcNotes {
    /// How many bytes of this table the host has.
    pub size: u64,
    /// Adds a line to the story of the call's entity. It changes no state.
    pub note: unsafe extern "C" fn(call: *mut EcCall, text: EcStr) -> EcStatus,
}
