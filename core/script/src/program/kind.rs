//! A checked kind: its body, its states and its transitions.

use embercast_world::{Colour, Look};
use gameplay_api::{Fixed, Name, Number, Vec3};

use super::{Animation, Properties, RoomName};
use crate::{Action, Expr, FieldId, Written};

/// A sort of entity: a body, variables and a state machine.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// Its name, without its mod's.
    pub name: String,
    /// Its own name, and those of all that it inherits from.
    pub lineage: Vec<Name>,
    /// How it is drawn, if it is.
    pub sprite: Option<String>,
    /// How many of its sprites' texels go to a cell, if it says.
    pub texels_per_cell: Option<u32>,
    /// How its sprite is held, or the box that is drawn in its place.
    pub look: Look,
    /// Whether it casts a shadow, if it says.
    pub shadow: Option<bool>,
    /// Half the width of its box.
    pub half_width: Fixed,
    /// The height of its box.
    pub height: Fixed,
    /// The tallest step that it walks up or down.
    pub step: Fixed,
    /// What it starts with; above 0.
    pub health: Number,
    /// The group that active areas look for it in.
    pub cast: Name,
    /// Whether other bodies can't pass through it.
    pub solid: bool,
    /// The casts that pass through it although it is solid.
    pub lets_through: Vec<Name>,
    /// Whether nothing stops it.
    pub ghost: bool,
    /// Whether it neither rides what is under it nor falls without it.
    pub floats: bool,
    /// Whether it stays awake however far the player is.
    pub restless: bool,
    /// If there are any, each cell that it covers must have one of these.
    pub keeps_to: Properties,
    /// Its fields, in order. An entity holds their values in the same order.
    pub fields: Vec<FieldId>,
    /// What its fields start as, in the order to work that out.
    pub settings: Vec<Setting>,
    /// The fields that its script declares with `var` or `keep`.
    pub variables: Vec<FieldId>,
    /// Those declared with `keep`, which the player takes from room to room.
    pub kept: Vec<FieldId>,
    /// Those declared with `retain`, which he keeps through a restart too.
    pub retained: Vec<FieldId>,
    /// Whether its script says `act` or `allowed`, and so has a use for a room's `do` and `if`.
    pub acts: bool,
    /// Its animations.
    pub animations: Vec<Animation>,
    /// Its states; at least one. The first is the start.
    pub states: Vec<KindState>,
    /// Its transitions.
    pub transitions: Vec<Transition>,
    /// The kinds that its script names.
    pub spawns: Vec<Name>,
    /// The names that it gives to fields called `sprite` or `….sprite`.
    pub other_sprites: Vec<Name>,
    /// The dialogues, cutscenes, lights and receivers that its script names.
    pub room_names: Vec<RoomName>,
    /// What some of its fields were called, the latest names first.
    pub former_fields: Vec<(FieldId, String)>,
    /// The same for its states, by place.
    pub former_states: Vec<(usize, String)>,
}

impl Kind {
    /// Where an entity of this kind holds a field.
    #[inline]
    pub fn slot(&self, field: FieldId) -> Option<usize> {
        self.fields.binary_search(&field).ok()
    }
}

/// A field, and what to set it to.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The field.
    pub field: FieldId,
    /// Its value.
    pub value: Expr,
}

/// One state of a kind.
#[derive(Clone, Debug, Default)]
pub struct KindState {
    /// Its name.
    pub name: String,
    /// A place in the kind's animations.
    pub animation: usize,
    /// Its controllers, in order; at most 32.
    pub chain: Vec<ControllerUse>,
    /// How long it rests after each thought.
    pub sleep: Option<Sleep>,
    /// Whether other bodies pass through it in this state, though its kind is solid.
    pub passable: bool,
    /// The light that it gives.
    pub glow: Option<Glow>,
    /// The areas with which it looks for others.
    pub active: Vec<Area>,
    /// The areas by which others find it.
    pub passive: Vec<Area>,
    /// Its ways out, in the order to try them, each with a place in the kind's transitions.
    pub exits: Vec<(Trigger, usize)>,
    /// The places of its transitions `on damage`, in the order of loading.
    pub damage_hooks: Vec<usize>,
    /// Whether it is there to be hit. [`Program::mark_targets`] works that out.
    pub is_target: bool,
}

/// A light that an entity carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glow {
    /// Its colour.
    pub colour: Colour,
    /// The distance at which it has faded to nothing.
    pub radius: Fixed,
}

/// One controller of a chain.
#[derive(Clone, Debug)]
pub struct ControllerUse {
    /// A place in the catalog's controllers.
    pub controller: usize,
    /// What `on event` calls it.
    pub label: String,
    /// The fields that the controller lists, in its order.
    pub fields: Vec<FieldId>,
    /// Values that hide some of those fields, worked out each time that it runs.
    pub arguments: Vec<Setting>,
}

/// How long a state goes without thinking.
#[derive(Clone, Debug)]
pub enum Sleep {
    /// So many ticks.
    Ticks(Expr),
    /// Until its animation's next frame.
    Frame,
}

/// A box by which entities touch.
#[derive(Clone, Debug)]
pub struct Area {
    /// Only areas of one name meet.
    pub name: Name,
    /// The casts that an active area looks in. With none it looks in all.
    pub casts: Vec<Name>,
    /// Whether it only meets entities that are attached to its owner.
    pub attached_only: bool,
    /// Its half-width and height, unless it is the body's box.
    pub size: Option<(Fixed, Fixed)>,
    /// From the owner's feet to the middle of its bottom.
    pub offset: Vec3,
}

/// What sets a transition off.
#[derive(Clone, Debug)]
pub enum Trigger {
    /// A controller failed.
    Fail,
    /// The controller at this place in the chain raised an event.
    Event(usize),
    /// The active area at this place in the state touched a passive one.
    Found(usize),
    /// An animation ended.
    Done,
    /// The state has lasted so many ticks.
    After(Expr),
    /// Every tick.
    Tick,
    /// An active area touched the passive one with this name.
    Hit(Name),
    /// It was used.
    Use,
    /// It lost health, and lives.
    Hurt,
    /// It lost its last health.
    Die,
    /// It was sent this signal.
    Signal(Name),
    /// The player has come into its room.
    Arrive,
    /// He is leaving it.
    Depart,
    /// It is about to take damage.
    Damage,
}

/// A way from some states to another.
#[derive(Clone, Debug)]
pub struct Transition {
    /// A place in the kind's states; none to stay in the same state.
    pub to: Option<usize>,
    /// What must hold.
    pub condition: Option<Expr>,
    /// What it does.
    pub actions: Vec<Action>,
    /// A place in the kind's animations, to play once first.
    pub animation: Option<usize>,
    /// Its trigger as written, such as `hit kick`.
    pub trigger_text: String,
    /// Its file's name and its line, such as `shell.gob:17`.
    pub origin: String,
    /// Where its trigger is written.
    pub written: Box<Written>,
    /// The mod that carries it; none for a project's.
    pub owner: Option<usize>,
}
