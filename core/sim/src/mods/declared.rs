//! What mods tell the engine about their own fields, tile types and tables, since it knows none of them by name.

use gameplay_api::{Value, abi};

/// One of the player's fields that a mod wants reported.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) field: String,
    /// What is reported while he has no such field.
    pub(crate) absent: Value,
    /// Its key in JSON, if it goes there.
    pub key: Option<String>,
    /// What the end screen calls it, if it goes there.
    pub label: Option<String>,
    pub(crate) in_hash: bool,
    /// Whether the end screen of a peaceful game goes without it, while its value is `absent`.
    pub(crate) warlike: bool,
}

impl Report {
    /// The keys that the engine's own report of the player has.
    pub(super) const TAKEN_KEYS: [&str; 5] = ["at", "facing", "health", "keys", "state"];
}

/// A table of `game.toml` in which a project tunes kinds.
#[derive(Clone, Debug)]
pub struct KindTable {
    /// Its name, such as `weapons`.
    pub name: String,
    /// What one entry is called, such as `weapon`.
    pub noun: String,
    /// A variable that every such kind declares.
    pub field: String,
    /// The kind that an editor makes a new entry from.
    pub like: String,
}

/// A part of the engine that needs the name of a field or of a tile type. The ABI's `EC_ROLE_` constants say what each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Hand,
    HandAction,
    HandLowered,
    WakeDistance,
    Door,
    DoorKey,
    DoorManual,
    PushedWall,
    WiredWall,
    WiredFloor,
    TargetArea,
    WiredDoor,
    Trigger,
    TriggerSize,
    Reach,
}

impl Role {
    pub(super) fn from_abi(role: abi::EcRole) -> Option<Self> {
        Some(match role {
            abi::EC_ROLE_HAND => Self::Hand,
            abi::EC_ROLE_HAND_ACTION => Self::HandAction,
            abi::EC_ROLE_HAND_LOWERED => Self::HandLowered,
            abi::EC_ROLE_WAKE_DISTANCE => Self::WakeDistance,
            abi::EC_ROLE_DOOR => Self::Door,
            abi::EC_ROLE_DOOR_KEY => Self::DoorKey,
            abi::EC_ROLE_DOOR_MANUAL => Self::DoorManual,
            abi::EC_ROLE_PUSHED_WALL => Self::PushedWall,
            abi::EC_ROLE_WIRED_WALL => Self::WiredWall,
            abi::EC_ROLE_WIRED_FLOOR => Self::WiredFloor,
            abi::EC_ROLE_WIRED_DOOR => Self::WiredDoor,
            abi::EC_ROLE_TRIGGER => Self::Trigger,
            abi::EC_ROLE_TRIGGER_SIZE => Self::TriggerSize,
            abi::EC_ROLE_REACH => Self::Reach,
            abi::EC_ROLE_TARGET_AREA => Self::TargetArea,
            _ => return None,
        })
    }
}
