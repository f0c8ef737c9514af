//! Checked scripts, as the tables that the simulation runs.

mod animation;
mod game;
mod kind;
mod tile;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use animation::*;
use embercast_world::{Located, Problem, Room, Source};
pub use game::*;
use gameplay_api::{Name, Type};
pub use kind::*;
pub use tile::*;

use crate::eval::Function;
use crate::{Builtin, Field, FieldId, Mentioned, Phrase, Sequel};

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
    /// The functions that stand outside any kind, by name, in the order of loading.
    pub(crate) functions: BTreeMap<String, Vec<(Heading, Arc<Callable>)>>,
    /// The casts that scripts may name.
    pub(crate) casts: BTreeSet<String>,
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

impl RoomNeeds {
    /// Takes on what the strings of another file need.
    pub fn add(&mut self, more: Self) {
        let Self { spellings, spawns, mentions, assigned, said, sequels, phrases, warnings } = more;
        self.spellings.extend(spellings);
        self.spawns.extend(spawns);
        self.mentions.extend(mentions);
        self.assigned.extend(assigned);
        self.said.extend(said);
        self.sequels.extend(sequels);
        self.phrases.extend(phrases);
        self.warnings.extend(warnings);
    }
}

/// What tells a script's function from others of its name.
#[derive(Clone, Debug)]
pub(crate) struct Heading {
    /// The mod that defines it; none for the project.
    pub(crate) owner: Option<usize>,
    pub(crate) parameters: Vec<Type>,
    pub(crate) has_result: bool,
}

/// A script's function, and what it needs of a caller whose script it is not in.
#[derive(Debug)]
pub(crate) struct Callable {
    pub(crate) function: Arc<Function>,
    pub(crate) needs: Needs,
}

#[derive(Debug, Default)]
pub(crate) struct Needs {
    pub(crate) acts: bool,
    pub(crate) fields: Vec<FieldId>,
    pub(crate) spawns: BTreeSet<Name>,
    pub(crate) sprites: BTreeSet<Name>,
    pub(crate) room_names: Vec<RoomName>,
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
            Self::Light | Self::NewLight => "light",
            Self::Mark => "character of the legend",
            Self::Texture => "texture",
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
                let cells =
                    room.grid.palette().iter().chain(room.grid.legend_entries().map(|entry| &entry.cell));
                entities().chain(cells.flat_map(|cell| &cell.name)).collect()
            }
            Self::Entity => entities().collect(),
            Self::Light => room.lights.iter().flat_map(|light| &light.name).collect(),
            Self::Cutscene => room.cutscenes.iter().map(|cutscene| &cutscene.name).collect(),
            Self::Dialogue => room.dialogues.iter().map(|dialogue| &dialogue.name).collect(),
            Self::Mark => {
                return Some(room.grid.legend_entries().map(|entry| entry.mark.as_str()).collect());
            }
            Self::NewLight
            | Self::Texture
            | Self::Sound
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
        self.warnings.extend(needs.warnings);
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
