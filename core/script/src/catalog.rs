//! What the loaded mods declare, which scripts are checked against.

use std::sync::Arc;

use embercast_world::Source;
use gameplay_api::{Type, Value};

/// All that scripts can name besides the language's own words. Programs refer to entries by their places here.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// The mods, in the order of loading: each after those that it needs.
    pub mods: Vec<ModScripts>,
    /// Controllers.
    pub controllers: Vec<Declared>,
    /// Tile behaviours.
    pub behaviours: Vec<Declared>,
    /// Actions and functions.
    pub functions: Vec<(Declared, Signature)>,
    /// Work that is done once a tick. The player has its fields.
    pub game_ticks: Vec<Declared>,
    /// What the HUD can show.
    pub hud: Vec<HudItem>,
    /// What the player can press besides the engine's own actions.
    pub actions: Vec<InputAction>,
    /// Work that is done whenever an entity takes damage.
    pub damage_hooks: Vec<Declared>,
    /// Work that is done when the player enters or leaves a room. The player has its fields.
    pub room_hooks: Vec<Declared>,
}

/// One of the player's numbers, for the HUD.
#[derive(Clone, Debug)]
pub struct HudItem {
    /// The player's variable.
    pub field: String,
    /// What players call it.
    pub label: String,
    /// What fills its bar. With none it is a counter.
    pub most: Option<i32>,
    /// Whether a peaceful game goes without it.
    pub warlike: bool,
}

/// Something for the player to press, which a mod adds.
#[derive(Clone, Debug)]
pub struct InputAction {
    /// What input files and scripts call it.
    pub name: String,
    /// What players call it.
    pub label: String,
    /// Where it starts out, as the settings name controls, with spaces between.
    pub controls: String,
    /// Its bit in a set of actions. The first 32 are the ABI's buttons.
    pub bit: u8,
}

/// A mod, as scripts know it.
#[derive(Clone, Debug)]
pub struct ModScripts {
    /// Its id.
    pub id: String,
    /// The mods whose names its scripts can use: itself, and all that it needs, directly or not.
    pub sees: Vec<usize>,
    /// The scripts that it carries.
    pub scripts: Vec<Arc<Source>>,
}

/// A controller, a tile behaviour or a function.
#[derive(Clone, Debug)]
pub struct Declared {
    /// The mod that declares it.
    pub owner: usize,
    /// Its name, without the mod's.
    pub name: String,
    /// One line for game makers.
    pub help: String,
    /// The fields that it uses, in the order by which it names them.
    pub fields: Vec<Field>,
}

/// What a mod's function takes and gives.
#[derive(Clone, Debug)]
pub struct Signature {
    /// Its parameters.
    pub parameters: Vec<Type>,
    /// Its result. An action has none.
    pub result: Option<Type>,
}

/// A named, typed variable of an entity or a cell, from a mod or a script.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name, such as `speed` or `swim.flow`.
    pub name: String,
    /// One line for game makers; empty for a script's variable.
    pub help: String,
    /// Its type, and its value until something sets it.
    pub initial: Value,
}

/// A place in a program's `fields`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldId(pub u32);
