//! A checked tile type.

use embercast_world::Paint;
use gameplay_api::Name;

use super::{Properties, RoomName, Setting};
use crate::{Action, Expr, FieldId};

/// A sort of ground.
#[derive(Clone, Debug, Default)]
pub struct Tile {
    /// Its name, without its mod's.
    pub name: String,
    /// How it is shown.
    pub paint: Option<Paint>,
    /// The properties that it lists.
    pub properties: Properties,
    /// A place in the catalog's tile behaviours.
    pub behaviour: Option<usize>,
    /// The fields of each of its cells, in order.
    pub fields: Vec<FieldId>,
    /// What they start as, in the order to work that out.
    pub settings: Vec<Setting>,
    /// What its script does.
    pub handlers: Vec<Handler>,
    /// The kinds that its script names.
    pub spawns: Vec<Name>,
    /// Whether its script says `act` or `allowed`.
    pub acts: bool,
    /// The dialogues, cutscenes, lights and receivers that its script names.
    pub room_names: Vec<RoomName>,
    /// What some of its fields were called, the latest names first.
    pub former_fields: Vec<(FieldId, String)>,
}

/// What happens to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileEvent {
    /// A body's middle came in.
    Enter,
    /// A body's middle is in it.
    Stay,
    /// A body's middle went out.
    Leave,
    /// It was used.
    Use,
    /// It was shot.
    Shot,
    /// It was sent this signal.
    Signal(Name),
}

/// A tile's `on …` line.
#[derive(Clone, Debug)]
pub struct Handler {
    /// When it runs.
    pub event: TileEvent,
    /// What must hold.
    pub condition: Option<Expr>,
    /// What it does.
    pub actions: Vec<Action>,
    /// Its file's name and its line.
    pub origin: String,
}
