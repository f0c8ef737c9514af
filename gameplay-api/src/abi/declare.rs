//! How a mod introduces itself, and declares what it adds.

use super::{EcCall, EcStatus, EcStr, EcValue};

/// What a controller says of its tick. Other callbacks answer `EC_NONE`.
pub type EcAnswer = u32;
/// Nothing to report.
pub const EC_NONE: EcAnswer = 0;
/// Something happened: scripts take it with `on event CONTROLLER`.
pub const EC_EVENT: EcAnswer = 1;
/// The state can't go on after this tick: scripts take it with `on fail`. The move still happens.
pub const EC_FAIL: EcAnswer = 2;

/// The most fields that one declaration may list, and the most parameters of a function.
pub const EC_MAX_FIELDS: u32 = 64;

/// Any function that the host calls during a tick. Null where a mod has nothing to do.
///
/// It must keep no state of its own, must not unwind, and must not keep `call` or anything reached through it.
pub type EcCallback = Option<unsafe extern "C" fn(call: *mut EcCall) -> EcAnswer>;

/// A named, typed variable that the host keeps for a mod, on an entity or a cell.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcField {
    /// What scripts call it, such as `swim.flow`. Declarations that list one name and type share the field.
    pub name: EcStr,
    /// One line for game makers.
    pub help: EcStr,
    /// Its type, and its value until something sets it.
    pub initial: EcValue,
}

/// What every controller, tile behaviour, function and game tick says of itself.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcAbout {
    /// What scripts call it: lower-case letters, digits and `_`. In full it is `mod:name`.
    /// A controller, tile behaviour or function replaces the one of its name in a mod that this mod needs.
    pub name: EcStr,
    /// One line for game makers.
    pub help: EcStr,
    /// The fields that its callbacks use. They name a field by its index in this list.
    pub fields: *const EcField,
    /// How many there are; at most `EC_MAX_FIELDS`.
    pub field_count: u64,
}

/// One job that an entity's state can do each tick. It reads the world, and writes its own entity.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcController {
    /// `sizeof(EcController)`.
    pub size: u64,
    /// Its name and fields. A kind that uses it gets the fields.
    pub about: EcAbout,
    /// Before the body moves: sets its velocity.
    pub think: EcCallback,
    /// After the body has moved: sees `impact`.
    pub react: EcCallback,
}

/// What a type of tile does. It writes its cell's fields and the visiting body, which is the call's entity.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcTile {
    /// `sizeof(EcTile)`.
    pub size: u64,
    /// Its name and fields. Each cell of a tile type that names it gets the fields.
    pub about: EcAbout,
    /// A body's middle has come into the cell. Called at the start of the body's turn.
    pub enter: EcCallback,
    /// A body's middle is in the cell. Called at the start of each of its turns, after `enter`.
    pub stay: EcCallback,
    /// A body's middle has left the cell.
    pub leave: EcCallback,
    /// The call's entity used the cell.
    pub used: EcCallback,
    /// The call's entity shot the cell.
    pub shot: EcCallback,
    /// A signal was sent to the cell's name.
    pub signal: EcCallback,
    /// The tick that `EC_WAKE_CELL` asked for has come. There is no entity.
    pub tick: EcCallback,
}

/// An action or a function for scripts. It writes the entity whose script called it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcFunction {
    /// `sizeof(EcFunction)`.
    pub size: u64,
    /// Its name and fields. A kind that calls it gets the fields.
    pub about: EcAbout,
    /// The `EC_TYPE_` code of each parameter.
    pub parameters: *const u32,
    /// How many there are; at most `EC_MAX_FIELDS`.
    pub parameter_count: u32,
    /// The `EC_TYPE_` code of its result; `EC_TYPE_NONE` makes it an action.
    pub result: u32,
    /// Reads the call's `arguments`, and sets its `result`.
    pub run: EcCallback,
}

/// Work that is done once a tick, after every entity's turn. It writes the player, who is the call's entity.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcGameTick {
    /// `sizeof(EcGameTick)`.
    pub size: u64,
    /// Its name and fields. The player gets the fields.
    pub about: EcAbout,
    /// Does it.
    pub run: EcCallback,
}

/// Work that is done whenever an entity takes damage. That entity is the call's. Hooks run in the order of loading.
///
/// Each callback has three arguments: the amount; the entity that deals it, which is 0 for a tile; and the name of its
/// cause, which may be 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcDamageHook {
    /// `sizeof(EcDamageHook)`.
    pub size: u64,
    /// Its name and fields. An entity has those fields only if its kind declares them.
    pub about: EcAbout,
    /// Before it lands. A number left in `result` takes the amount's place, and one of 0 or less cancels the damage.
    pub before: EcCallback,
    /// Once the health has been taken, and before the entity's script is told.
    pub after: EcCallback,
}

/// Work that is done when the player, who is the call's entity, enters or leaves a room.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcRoomHook {
    /// `sizeof(EcRoomHook)`.
    pub size: u64,
    /// Its name and fields. The player gets the fields, and keeps them from room to room.
    pub about: EcAbout,
    /// He has come in: at the start of the game, through a portal, or by a restart. Loading a save is none of those.
    pub arrive: EcCallback,
    /// He is about to be taken to another room.
    pub depart: EcCallback,
}

/// HUD option: the item is the sight in the middle of the picture. It has no field, and `hud` in `game.toml` keeps it.
pub const EC_SIGHT: u32 = 2;
/// HUD option: a peaceful game goes without this item.
pub const EC_WARLIKE: u32 = 1;

/// One of the player's numbers, for the HUD to show.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcHudItem {
    /// `sizeof(EcHudItem)`.
    pub size: u64,
    /// The name of the player's field, or `health`. While he has none such, the item is not shown.
    pub field: EcStr,
    /// What players call it.
    pub label: EcStr,
    /// The value that fills its bar; 0 for a plain counter.
    pub most: i32,
    /// HUD options.
    pub options: u32,
}

/// The most input actions that all mods together may add.
pub const EC_MAX_ACTIONS: u32 = 32;

/// Something more for the player to press. It can be rebound, and is recorded like any other.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcAction {
    /// `sizeof(EcAction)`.
    pub size: u64,
    /// What input files and scripts call it: lower-case letters, digits and `_`. Mods that give one name share it.
    pub name: EcStr,
    /// What players call it.
    pub label: EcStr,
    /// Where it starts out, as the settings name controls, with spaces between: `G PadNorth`.
    pub controls: EcStr,
}

/// Report option: a recording's hashes cover it. Adding or removing it ends the mod's earlier recordings.
pub const EC_IN_HASH: u32 = 1;
/// Report option: the end screen of a peaceful game goes without it, while it has its `initial` value. `EC_WARLIKE` is
/// for HUD items alone.
pub const EC_WARLIKE_REPORT: u32 = 2;

/// One of the player's fields, for the engine to report.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcReport {
    /// `sizeof(EcReport)`.
    pub size: u64,
    /// The field. While the player has none such, its `initial` is reported.
    pub field: EcField,
    /// Its key under `player` in the JSON of `embercast sim`, or empty to leave it out.
    pub key: EcStr,
    /// What the end screen calls it, or empty to leave it out.
    pub label: EcStr,
    /// Report options.
    pub options: u32,
    /// Zero.
    pub reserved: u32,
}

/// A table of `game.toml` in which a project tunes kinds. Each `[NAME.KIND]` gives that kind's fields other first
/// values, and with `like = "OTHER"` makes a new kind from another.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcKindTable {
    /// `sizeof(EcKindTable)`.
    pub size: u64,
    /// The table's name, such as `weapons`: lower-case letters, digits and `_`.
    pub name: EcStr,
    /// What messages call one entry, such as `weapon`. A kind of this name is their parent, and is not listed.
    pub noun: EcStr,
    /// A variable that every such kind declares, by which the studio lists them.
    pub field: EcStr,
    /// The kind that the studio makes a new entry from.
    pub like: EcStr,
}

/// A part of the engine that needs the name of a field or of a tile type. The last mod to give one wins.
pub type EcRole = u32;
/// The player's field that names the sprite which is drawn in front of him.
pub const EC_ROLE_HAND: EcRole = 1;
/// His field for how much of that sprite's animation `attack` is left to play, from 1 down to 0.
pub const EC_ROLE_HAND_ACTION: EcRole = 2;
/// His field for how far that sprite is below the picture, from 0 to 1.
pub const EC_ROLE_HAND_LOWERED: EcRole = 3;
/// His field for how far from him entities are awake, in units. With none, that is 32 cells.
pub const EC_ROLE_WAKE_DISTANCE: EcRole = 4;
/// The tile type of a room's `door`.
pub const EC_ROLE_DOOR: EcRole = 5;
/// The field of that tile type which takes the door's `key`.
pub const EC_ROLE_DOOR_KEY: EcRole = 6;
/// The field of that tile type which takes the door's `manual`.
pub const EC_ROLE_DOOR_MANUAL: EcRole = 7;
/// The tile type of a wall with `push`.
pub const EC_ROLE_PUSHED_WALL: EcRole = 8;
/// The tile type of a wall that has a `do` and no `tile`.
pub const EC_ROLE_WIRED_WALL: EcRole = 9;
/// The tile type of an open cell that has a `do` and no `tile`.
pub const EC_ROLE_WIRED_FLOOR: EcRole = 10;
/// The tile type of a `door` that has a `do` or an `if`, and no `tile`.
pub const EC_ROLE_WIRED_DOOR: EcRole = 11;
/// A kind that acts when the player is in its cell, so that `check` knows where he has to go.
pub const EC_ROLE_TRIGGER: EcRole = 12;
/// The vector of that kind which gives the sides of a rectangle round it, which counts besides its cell.
pub const EC_ROLE_TRIGGER_SIZE: EcRole = 13;
/// The player's field for how far ahead he can use things, in units. With none, that is 96.
pub const EC_ROLE_REACH: EcRole = 14;
/// The name of the passive area that makes a state `EC_TARGET`.
pub const EC_ROLE_TARGET_AREA: EcRole = 15;

/// What a mod declares things through. It lasts for one call of `declare`.
///
/// The host copies all that it is given. A refused declaration stops the mod from loading, with the reason.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcRegistry {
    /// How many bytes of this table the host has. It only ever grows at the end.
    pub size: u64,
    /// Adds a controller.
    pub controller:
        unsafe extern "C" fn(registry: *const EcRegistry, controller: *const EcController) -> EcStatus,
    /// Adds a tile behaviour.
    pub tile: unsafe extern "C" fn(registry: *const EcRegistry, tile: *const EcTile) -> EcStatus,
    /// Adds an action or a function.
    pub function: unsafe extern "C" fn(registry: *const EcRegistry, function: *const EcFunction) -> EcStatus,
    /// Adds a script. `file` is what its errors call it.
    pub script: unsafe extern "C" fn(registry: *const EcRegistry, file: EcStr, text: EcStr) -> EcStatus,
    /// Adds work that is done once a tick. Mods' game ticks run in the order of loading.
    pub game_tick: unsafe extern "C" fn(registry: *const EcRegistry, tick: *const EcGameTick) -> EcStatus,
    /// Adds an item to the HUD.
    pub hud_item: unsafe extern "C" fn(registry: *const EcRegistry, item: *const EcHudItem) -> EcStatus,
    /// Adds an input action.
    pub action: unsafe extern "C" fn(registry: *const EcRegistry, action: *const EcAction) -> EcStatus,
    /// Gives up on loading, and says why.
    pub refuse: unsafe extern "C" fn(registry: *const EcRegistry, reason: EcStr) -> EcStatus,
    /// Adds an input action that is also a button of `EcInput`: one bit, from `EC_WEAPON_1` up, which no other has.
    pub button:
        unsafe extern "C" fn(registry: *const EcRegistry, action: *const EcAction, bit: u32) -> EcStatus,
    /// Adds work that is done whenever an entity takes damage.
    pub damage_hook: unsafe extern "C" fn(registry: *const EcRegistry, hook: *const EcDamageHook) -> EcStatus,
    /// Has one of the player's fields reported.
    pub report: unsafe extern "C" fn(registry: *const EcRegistry, report: *const EcReport) -> EcStatus,
    /// Adds a table to `game.toml`.
    pub kind_table: unsafe extern "C" fn(registry: *const EcRegistry, table: *const EcKindTable) -> EcStatus,
    /// Gives a part of the engine the name that it needs.
    pub role: unsafe extern "C" fn(registry: *const EcRegistry, role: EcRole, name: EcStr) -> EcStatus,
    /// Adds work that is done when the player enters or leaves a room.
    pub room_hook: unsafe extern "C" fn(registry: *const EcRegistry, hook: *const EcRoomHook) -> EcStatus,
    /// Adds a screen. `file`, such as `hud.toml`, gives it its name.
    pub screen: unsafe extern "C" fn(registry: *const EcRegistry, file: EcStr, text: EcStr) -> EcStatus,
    /// Says that the mod tells storeys apart, so that each `EcCellPos` which it gives or gets has its storey. Without this
    /// a cell is a column and a row, and means the one at the height of the call's tile or entity.
    pub storeys: unsafe extern "C" fn(registry: *const EcRegistry) -> EcStatus,
}

/// A mod's manifest: the one symbol that it exports, as `ec_mod_entry`. It is checked before `declare` runs.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct EcMod {
    /// `sizeof(EcMod)`.
    pub size: u32,
    /// `EC_ABI_VERSION`.
    pub abi: u32,
    /// From 1 to 64 of `a-z`, `0-9`, `_` and `-`.
    pub id: EcStr,
    /// The mod's own version, such as `1.2.0`.
    pub version: EcStr,
    /// The mods that it needs, with spaces between: `base wind@1.2`, where `@1.2` takes 1.2.0 and any later 1.x.
    /// They load first, and its scripts can use what they declare.
    pub needs: EcStr,
    /// Declares all that the mod adds. Called each time that a game loads or reloads the mod.
    pub declare: Option<unsafe extern "C" fn(registry: *const EcRegistry)>,
}

// SAFETY: a manifest is never written, and its strings are constants.
#[allow(unsafe_code)]
unsafe impl Sync for EcMod {}
