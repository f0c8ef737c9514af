//! Checked scripts, as the tables that the simulation runs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use embercast_world::{Colour, Located, Paint, Problem, Room, Source};
use gameplay_api::{Fixed, Name, Number, Type, Vec3};

use crate::eval::Function;
use crate::{Action, Builtin, Expr, Field, FieldId, Mentioned, Phrase, Sequel};

/// The kind that the player is.
pub const HERO: &str = "hero";

/// The locals of a rule `on damage`, in order. Only the amount can be set.
pub const DAMAGE_LOCALS: [(&str, Type); 3] =
    [("damage.amount", Type::Number), ("damage.cause", Type::Name), ("damage.victim", Type::Entity)];

/// The scripts of the mods and of a project, checked together.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Every kind, replaced ones too.
    pub kinds: Vec<Kind>,
    /// Every tile type, replaced ones too.
    pub tiles: Vec<Tile>,
    /// Every field, once for each name and type.
    pub fields: Vec<Field>,
    /// Each kind's place by its name, and by `mod:name` if it is a mod's. A later kind takes the bare name.
    pub kind_names: BTreeMap<String, usize>,
    /// The same for tile types.
    pub tile_names: BTreeMap<String, usize>,
    /// The tile properties: the first is bit 0 of [`Properties`].
    pub properties: Vec<String>,
    /// How each name that the scripts use is spelt.
    pub spellings: BTreeMap<Name, String>,
    /// For each of the catalog's tile behaviours, the fields that it lists.
    pub behaviour_fields: Vec<Vec<FieldId>>,
    /// For each of the catalog's functions, the fields that it lists.
    pub function_fields: Vec<Vec<FieldId>>,
    /// For each of the catalog's game ticks, the fields that it lists.
    pub tick_fields: Vec<Vec<FieldId>>,
    /// For each of the catalog's damage hooks, the fields that it lists.
    pub hook_fields: Vec<Vec<FieldId>>,
    /// The fields that some script takes for the name of a kind.
    pub kind_fields: BTreeSet<FieldId>,
    /// What the scripts name that they don't define.
    pub mentions: Vec<Mention>,
    /// The fields that some script assigns to.
    pub assigned: BTreeSet<FieldId>,
    /// The language's own functions and actions that some script says.
    pub said: BTreeSet<Builtin>,
    /// What is likely to be a mistake, though the scripts can run.
    pub warnings: Vec<Problem>,
    /// For each of the catalog's room hooks, the fields that it lists.
    pub room_hook_fields: Vec<Vec<FieldId>>,
    /// The mods whose libraries or scripts declare each field.
    pub field_owners: BTreeMap<FieldId, BTreeSet<usize>>,
    /// What the `game` blocks say, if there are any.
    pub game: Option<GameScript>,
    /// The functions that stand outside any kind, by name.
    pub(crate) functions: BTreeMap<String, Arc<Callable>>,
    /// What follows each `wait`, by its id.
    pub sequels: BTreeMap<Name, Arc<Sequel>>,
    /// The texts that may be shown to the player.
    pub phrases: Vec<Phrase>,
}

/// What a room's strings have been found to need.
#[derive(Debug, Default)]
pub struct RoomNeeds {
    /// How each name in them is spelt.
    pub spellings: BTreeMap<Name, String>,
    /// The names in them that may be those of kinds to spawn.
    pub spawns: Vec<Name>,
    /// What they name that scripts don't define, in order.
    pub mentions: Vec<Mention>,
    /// The fields that they assign to.
    pub assigned: BTreeSet<FieldId>,
    /// The language's own functions and actions that they say.
    pub said: BTreeSet<Builtin>,
    /// What follows each of their waits, by its id.
    pub sequels: BTreeMap<Name, Arc<Sequel>>,
    /// The texts in them that may be shown to the player.
    pub phrases: Vec<Phrase>,
    /// What is likely to be a mistake in them, though they can run.
    pub warnings: Vec<Problem>,
}

/// A script's function, and what it needs of a caller whose script it is not in.
#[derive(Debug)]
pub(crate) struct Callable {
    pub(crate) function: Arc<Function>,
    pub(crate) needs: Needs,
}

#[derive(Debug, Default)]
pub(crate) struct Needs {
    /// The mods that define a function of its name, and so may call it.
    pub(crate) owners: Vec<Option<usize>>,
    pub(crate) acts: bool,
    pub(crate) fields: Vec<FieldId>,
    pub(crate) spawns: BTreeSet<Name>,
    pub(crate) sprites: BTreeSet<Name>,
    pub(crate) room_names: Vec<RoomName>,
}

/// The script of the game as a whole. It runs as the player's, and he keeps its variables, as `game.NAME`.
#[derive(Clone, Debug)]
pub struct GameScript {
    /// Those of all mods and then the project's, in order.
    pub rules: Vec<GameRule>,
    /// How many ticks have been played.
    pub ticks: FieldId,
    /// Whether `on start` has run.
    pub started: FieldId,
}

/// An `on …` line of a `game` block.
#[derive(Clone, Debug)]
pub struct GameRule {
    /// When it runs.
    pub event: GameEvent,
    /// What must hold.
    pub condition: Option<Expr>,
    /// What it does.
    pub actions: Vec<Action>,
    /// Its trigger, its file's name and its line.
    pub origin: String,
    /// The mod that carries it; none for a project's.
    pub owner: Option<usize>,
}

/// What happens in a game.
#[derive(Clone, Debug)]
pub enum GameEvent {
    /// It begins.
    Start,
    /// The player has come into a room.
    Arrive,
    /// He is leaving one.
    Depart,
    /// Every tick.
    Tick,
    /// Every so many ticks.
    After(Expr),
    /// Any entity is about to take damage.
    Damage,
    /// Any entity has lost its last health.
    Die,
    /// The player was sent this signal.
    Signal(Name),
}

/// A name that a kind or a tile type counts on finding in the room that it is in.
#[derive(Clone, Debug)]
pub enum RoomName {
    /// Its script spells it out.
    Written(Mention),
    /// One of its own fields holds it.
    InField(Mentioned, FieldId),
}

/// A name that only a room or a project can vouch for.
#[derive(Clone, Debug)]
pub struct Mention {
    /// What it should be the name of.
    pub what: Mentioned,
    /// The name, and where it stands.
    pub name: Located<String>,
    /// The file.
    pub source: Arc<Source>,
}

impl Mentioned {
    /// What messages call one.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Receiver => "entity or cell",
            Self::Entity => "entity",
            Self::Light => "light",
            Self::Cutscene => "cutscene",
            Self::Dialogue => "dialogue",
            Self::Sound => "sound",
            Self::Sprite => "sprite",
            Self::Room => "room",
            Self::Spawn => "spawn",
            Self::Action => "input action",
            Self::Key => "key",
            Self::Flag => "flag",
            Self::Screen => "screen",
            Self::Control => "control",
        }
    }

    /// The names of this sort that a room has, if they are for a room to give.
    pub fn names_in(self, room: &Room) -> Option<BTreeSet<&str>> {
        let entities = || room.entities.iter().flat_map(|placed| &placed.name);
        let names: Vec<&Located<String>> = match self {
            Self::Receiver => {
                entities().chain(room.grid.palette().iter().flat_map(|cell| &cell.name)).collect()
            }
            Self::Entity => entities().collect(),
            Self::Light => room.lights.iter().flat_map(|light| &light.name).collect(),
            Self::Cutscene => room.cutscenes.iter().map(|cutscene| &cutscene.name).collect(),
            Self::Dialogue => room.dialogues.iter().map(|dialogue| &dialogue.name).collect(),
            Self::Sound
            | Self::Sprite
            | Self::Room
            | Self::Spawn
            | Self::Action
            | Self::Key
            | Self::Flag
            | Self::Screen
            | Self::Control => {
                return None;
            }
        };
        Some(names.into_iter().map(|name| name.as_str()).collect())
    }
}

impl Mention {
    /// What is wrong, unless it is one of `known`.
    pub fn among<'a>(&self, known: impl Iterator<Item = &'a str> + Clone) -> Option<Problem> {
        let what = self.what.noun();
        let missing = known.clone().all(|known| known != self.name.value);
        missing.then(|| {
            self.source.problem(self.name.span.clone(), embercast_world::unknown(what, &self.name, known))
        })
    }
}

impl Program {
    /// Takes in what the strings of a file need that is played in every room.
    pub fn absorb(&mut self, needs: RoomNeeds) {
        self.spellings.extend(needs.spellings);
        self.sequels.extend(needs.sequels);
        self.mentions.extend(needs.mentions);
        self.assigned.extend(needs.assigned);
        self.said.extend(needs.said);
        self.phrases.extend(needs.phrases);
        if let Some(hero) = self.kind_names.get(HERO) {
            self.kinds[*hero].spawns.extend(needs.spawns);
        }
    }

    /// Makes a target of each state that answers to damage, or has a passive area of this name.
    pub fn mark_targets(&mut self, area: Option<Name>) {
        for state in self.kinds.iter_mut().flat_map(|kind| &mut kind.states) {
            state.is_target =
                state.exits.iter().any(|(trigger, _)| matches!(trigger, Trigger::Hurt | Trigger::Die))
                    || !state.damage_hooks.is_empty()
                    || state.passive.iter().any(|passive| Some(passive.name) == area);
        }
    }

    /// A field's name and type.
    pub fn field(&self, id: FieldId) -> &Field {
        &self.fields[id.0 as usize]
    }

    /// The tile property with this name.
    pub fn property(&self, name: Name) -> Option<Properties> {
        self.properties.iter().position(|known| Name::of(known) == name).map(|bit| Properties(1 << bit))
    }
}

/// A set of tile properties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Properties(pub u64);

impl Properties {
    pub(crate) const STANDARD: [&str; 5] = ["solid", "floor", "air", "water", "climbable"];
    /// No body can enter it.
    pub const SOLID: Self = Self(1);
    /// Dry ground.
    pub const FLOOR: Self = Self(2);
    /// Open space.
    pub const AIR: Self = Self(4);
    /// It holds water.
    pub const WATER: Self = Self(8);

    /// Both sets together.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the sets share a property.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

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
    pub states: Vec<State>,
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
pub struct State {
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
    /// The mod that carries it; none for a project's.
    pub owner: Option<usize>,
}

/// What an entity looks like over time.
#[derive(Clone, Debug)]
pub struct Animation {
    /// Its name.
    pub name: String,
    /// The sprites that it is made of. With none, the art's frames of this name play in turn.
    pub tracks: Vec<Track>,
    /// How many ticks one round lasts; at least 1.
    pub ticks: u32,
}

impl Animation {
    /// How long a frame lasts where no script says.
    pub const PLAIN_FRAME_TICKS: u32 = 8;
    /// How long a round lasts where no script says.
    pub(crate) const PLAIN_TICKS: u32 = 3 * Self::PLAIN_FRAME_TICKS;

    /// Whether a frame starts when it has run for `clock` ticks.
    pub fn starts_frame(&self, clock: u32) -> bool {
        match &self.tracks[..] {
            [] => clock.is_multiple_of(Self::PLAIN_FRAME_TICKS),
            tracks => tracks.iter().any(|track| track.at(clock % self.ticks).1 == 0),
        }
    }
}

/// One sprite of an animation.
#[derive(Clone, Debug)]
pub struct Track {
    /// The sprite, unless it is the entity's own.
    pub sprite: Option<String>,
    /// Which of that sprite's sets of frames it shows.
    pub frames: String,
    /// What it shows in turn; at least one.
    pub keys: Vec<Keyframe>,
}

impl Track {
    /// What shows after `clock` ticks, and for how many it has shown. A track repeats.
    pub fn at(&self, clock: u32) -> (&Keyframe, u32) {
        let clock = clock % self.keys[self.keys.len() - 1].end;
        let index = self.keys.partition_point(|key| key.end <= clock);
        (&self.keys[index], clock - index.checked_sub(1).map_or(0, |before| self.keys[before].end))
    }
}

/// One frame of a track.
#[derive(Clone, Copy, Debug)]
pub struct Keyframe {
    /// The frame's number in the art.
    pub frame: u32,
    /// The tick of the track at which it gives way to the next.
    pub end: u32,
    /// From the entity's feet: x ahead of it, y to its right, z up.
    pub offset: Vec3,
}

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
