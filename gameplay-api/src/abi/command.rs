//! The changes to the world that a callback can queue.

use super::EcStr;
use crate::{Angle, CellPos, Entity, Fixed, Name, Vec3};

/// What a command does. Each verb names the members of `EcCommand` that it reads.
pub type EcVerb = u32;
/// Makes an entity of the kind `name`, with its feet `at` and this `facing`, if it fits there.
pub const EC_SPAWN: EcVerb = 1;
/// Removes `entity`. Removing it twice is harmless.
pub const EC_REMOVE: EcVerb = 2;
/// Takes `number` from the health of `entity`; or, if that is 0, `amount`. `name` is its cause, such as `fire`, or 0.
pub const EC_DAMAGE: EcVerb = 3;
/// Puts the feet of `entity` `at` a place, with this `facing`, if it fits there. The player goes as by `EC_ARRIVE`.
pub const EC_TELEPORT: EcVerb = 4;
/// Attaches the call's entity to `entity`, or to nothing if that is 0. A loop is refused.
pub const EC_ATTACH: EcVerb = 5;
/// Sends the signal `name` to `entity`.
pub const EC_SIGNAL: EcVerb = 6;
/// Sends the signal `name` to every entity and cell that the room calls `target`.
pub const EC_SIGNAL_NAMED: EcVerb = 7;
/// Uses `entity`.
pub const EC_USE_ENTITY: EcVerb = 8;
/// Uses `cell`.
pub const EC_USE_CELL: EcVerb = 9;
/// Tells `cell` that it was shot.
pub const EC_SHOOT_CELL: EcVerb = 10;
/// Asks for a `tick` of the tile behaviour of `cell`, once the entities have had their turns.
pub const EC_WAKE_CELL: EcVerb = 11;
/// Opens the door of `cell` to `amount`, from 0 to 1. It never becomes solid round a body.
pub const EC_SET_DOOR: EcVerb = 12;
/// Moves the floor of `cell` to the height `amount`. It never rises into a body: it lifts one by up to its `step`, if
/// there is room, and otherwise stays where it is.
pub const EC_SET_FLOOR: EcVerb = 13;
/// Makes `cell` plain, open ground, like the room's `.`: its wall, its tile and its water are gone. A wall leaves
/// behind the heights and the water that the room gave it, if it gave any.
pub const EC_CLEAR_CELL: EcVerb = 14;
/// Sets the lights that the room calls `name` to `amount` times their authored brightness.
pub const EC_SET_LIGHT: EcVerb = 15;
/// Sets the game's flag `text` to `number`, which has the range of a script's numbers; or, if that is 0, to `amount`.
pub const EC_SET_FLAG: EcVerb = 16;
/// Gives the player the key `text`.
pub const EC_GIVE_KEY: EcVerb = 17;
/// Shows `text` for a moment.
pub const EC_TOAST: EcVerb = 18;
/// Fades the picture out over `amount` ticks, and in again. Play goes on meanwhile.
pub const EC_FADE: EcVerb = 19;
/// Shows a line of the sprite `text` from the top of the call's entity to `at`, until its next turn.
pub const EC_LINK: EcVerb = 20;
/// Wins the game.
pub const EC_WIN: EcVerb = 21;
/// Plays the sound `text` `at` a place. One at the player's feet goes with him.
pub const EC_SOUND: EcVerb = 22;
/// Plays the sound `text` over and over as this room's music, or none if that is empty.
pub const EC_MUSIC: EcVerb = 23;
/// Starts the room's cutscene `name`. No later entity acts in this tick.
pub const EC_CUTSCENE: EcVerb = 24;
/// Opens the room's dialogue `name`. No later entity acts in this tick.
pub const EC_DIALOGUE: EcVerb = 25;
/// Fades to another room, as a portal does. `text` is `ROOM`, or `ROOM/SPAWN`.
pub const EC_TRAVEL: EcVerb = 26;
/// Takes the key `text` from the player.
pub const EC_TAKE_KEY: EcVerb = 27;
/// Lights the room from the player's eyes for `amount` ticks, through a light that is kept for it.
pub const EC_FLASH: EcVerb = 28;
/// Slides the wall of `cell` by `amount`, from 0 to 1, into the next cell toward `facing`, unless that is solid or
/// holds a solid body. Both are solid meanwhile. At 1 the wall and its tile are in the next cell, and what lay
/// there is in the first.
pub const EC_SLIDE_WALL: EcVerb = 29;
/// As `EC_TELEPORT`, but no other body refuses it: it arrives on top of that if there is room, and else inside it.
pub const EC_ARRIVE: EcVerb = 30;
/// Fills `cell` with water up to the height `amount`.
pub const EC_SET_WATER: EcVerb = 31;
/// Tints the picture with the colour `text`, such as `#d02010`, which fades over `amount` ticks. Unless `entity` is 0,
/// an arc of that colour points to where it is now.
pub const EC_TINT: EcVerb = 32;
/// Puts marks round the sight, which fade over `amount` ticks.
pub const EC_MARK_SIGHT: EcVerb = 33;

/// A change to the world. Leave the members that its verb does not read zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EcCommand {
    /// `sizeof(EcCommand)`.
    pub size: u32,
    /// What to do.
    pub verb: EcVerb,
    /// To whom.
    pub entity: Entity,
    /// A kind, a signal, a light or a cause.
    pub name: Name,
    /// What the room calls the receivers.
    pub target: Name,
    /// Words to show or to keep.
    pub text: EcStr,
    /// A cell inside the room.
    pub cell: CellPos,
    /// A place.
    pub at: Vec3,
    /// How much, in 16.16 even where it counts health or ticks: 10 is `10 * EC_ONE`.
    pub amount: Fixed,
    /// A direction.
    pub facing: Angle,
    /// Zero.
    pub reserved: [u16; 3],
    /// A script's number, with 16 bits after the point, like an `EcValue`'s `word`.
    pub number: i64,
}
