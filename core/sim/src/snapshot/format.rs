//! The structs that a snapshot is made of.
//!
//! The names of their fields are a stored format, and so are those of [`Sequences`] and [`Fade`]. None may be renamed, and
//! a new one needs `#[serde(default)]`. Lengths and numbers have 16 bits after the point.

mod edits;
mod scripts;

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::{FieldId, Program};
use embercast_world as file;
use gameplay_api::{CellPos, Entity, Fixed, Name, Number, Type, Value, Vec3};
use serde::{Deserialize, Serialize};

pub(super) use self::edits::{Rgb, SavedDecal, SavedEdits, SavedLamp, SavedLampChange, SavedLoop};
pub(super) use self::scripts::{SavedScripts, SavedText, SavedWait};
use crate::play::{Fade, Progress, Sequences};
use crate::{Lens, Skill};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A whole game, whose rooms are stored as `R`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedGame<R> {
    pub(super) ticks: u64,
    pub(super) progress: SavedProgress,
    pub(super) room: R,
    pub(super) remembered: Vec<R>,
    /// The spawn by which the player came into his room.
    pub(super) spawn: String,
    pub(super) progress_on_entry: SavedProgress,
    /// Those that play had changed.
    pub(super) belongings_on_entry: Fields,
    /// The names of those that still had their first values.
    #[serde(default)]
    pub(super) first_belongings_on_entry: Vec<String>,
    /// The waits that he brought into it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) waits_on_entry: Vec<SavedWait>,
    #[serde(rename = "drama")]
    pub(super) sequences: Sequences,
    /// The open dialogue and the running cutscene as they were written. Format 1 has none.
    #[serde(default)]
    pub(super) scenes: Option<SavedScenes>,
    pub(super) flashlight: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) lens: Lens,
    pub(super) paused: bool,
    pub(super) held: Vec<String>,
    pub(super) toasts: Vec<String>,
    /// Those of the toasts that have values in them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) toast_texts: Vec<SavedText>,
    pub(super) fade: Option<Fade>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedProgress {
    flags: BTreeMap<String, i64>,
    keys: BTreeSet<String>,
    won: bool,
    skill: Skill,
    seed: u64,
}

impl From<&Progress> for SavedProgress {
    fn from(progress: &Progress) -> Self {
        Self {
            flags: progress.flags.values().map(|(name, value)| (name.clone(), value.0)).collect(),
            keys: progress.keys.clone(),
            won: progress.won,
            skill: progress.skill,
            seed: progress.seed,
        }
    }
}

impl From<&SavedProgress> for Progress {
    fn from(saved: &SavedProgress) -> Self {
        let mut progress = Self {
            flags: BTreeMap::new(),
            keys: saved.keys.clone(),
            won: saved.won,
            skill: saved.skill,
            seed: saved.seed,
        };
        for (name, value) in &saved.flags {
            progress.set_flag(name, Number(*value));
        }
        progress
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedScenes {
    pub(super) pages: Vec<Beat>,
    pub(super) choices: Vec<Beat>,
    pub(super) marks: Vec<Beat>,
}

/// A page, a choice or a cutscene's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Beat {
    /// A hash of its text, or a mark's tick.
    pub(super) label: u64,
    /// A hash of its `do`, if it has one.
    pub(super) deed: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedRoom {
    pub(super) id: String,
    /// Its grid, with a letter for each cell's [`Form`].
    pub(super) rows: Vec<String>,
    /// Those above the ground.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) storeys: Vec<SavedStorey>,
    pub(super) spawns: Vec<(String, Cell)>,
    /// The height of the spawn at which it starts.
    pub(super) start_height: Option<i32>,
    /// The entities that its file had, those that have been taken too.
    pub(super) placed: Vec<Placed>,
    /// The states of each kind that is in it, in order.
    pub(super) states: BTreeMap<String, Vec<String>>,
    /// How the names that its fields hold are spelt.
    pub(super) spellings: Vec<String>,
    pub(super) serial: u32,
    pub(super) player: u64,
    pub(super) last_cell: Cell,
    /// What plays, if play has changed that. It is empty for silence.
    pub(super) music: Option<String>,
    pub(super) lights: Vec<(u64, i32)>,
    pub(super) discarded: [Vec<u64>; 2],
    /// Its doors, its secret walls, its named cells, and all that play has changed.
    pub(super) cells: Vec<SavedCell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) edits: SavedEdits,
    /// In the order of their handles.
    pub(super) entities: Vec<SavedEntity>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) scripts: SavedScripts,
}

/// A storey as the room's file had it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedStorey {
    pub(super) level: i32,
    /// As those of the ground.
    pub(super) rows: Vec<String>,
}

/// What stands in a cell, as far as that tells one cell from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Form {
    #[default]
    Open,
    Wall,
    Secret,
    Glass,
    Door,
    Portal,
    Hole,
}

impl Form {
    pub(super) fn of(cell: &file::Cell) -> Self {
        let all = [Self::Wall, Self::Secret, Self::Glass, Self::Door, Self::Portal, Self::Hole];
        all.into_iter().find(|form| char::from(form.letter()) == cell.symbol()).unwrap_or(Self::Open)
    }

    pub(super) const fn letter(self) -> u8 {
        match self {
            Self::Open => b'.',
            Self::Wall => b'#',
            Self::Secret => b'S',
            Self::Glass => b'=',
            Self::Door => b'D',
            Self::Portal => b'O',
            Self::Hole => b'_',
        }
    }
}

/// An entity's line in a room's file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Placed {
    pub(super) kind: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) name: u64,
    pub(super) at: [i32; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) storey: u8,
    /// A hash of all of it but its place, to tell apart those that stand together.
    pub(super) line: u64,
}

/// A cell as the room's file had it, and what play has made of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedCell {
    pub(super) at: Cell,
    pub(super) form: Form,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) tile: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) lock: Lock,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) play: CellState,
}

/// What keeps the player from opening a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Lock {
    /// The name of its key.
    pub(super) key: u64,
    pub(super) needs_signal: bool,
}

impl Lock {
    pub(super) fn of(cell: &file::Cell) -> Self {
        let Some(door) = &cell.door else { return Self::default() };
        Self { key: door.key.as_ref().map_or(Name::NONE, |key| Name::of(key)).0, needs_signal: !door.manual }
    }
}

/// What play has made of a cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct CellState {
    /// How far its door is open.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) open: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) cleared: bool,
    /// The cell whose wall has slid into this one.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) wall: Option<Cell>,
    /// How far its floor has risen, if its shape has been touched at all.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) risen: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) water: Option<Water>,
    /// Which way its wall is sliding, and how far it has come.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) sliding: Option<(u16, i32)>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) woken: bool,
    /// Those of its tile that have left their first values.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) fields: Fields,
}

/// What play has made of a cell's water.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Water {
    Dry,
    /// The height of its surface.
    UpTo(i32),
}

impl Water {
    pub(super) fn of(surface: Option<Fixed>) -> Self {
        surface.map_or(Self::Dry, |height| Self::UpTo(height.0))
    }

    pub(super) fn surface(self) -> Option<Fixed> {
        if let Self::UpTo(height) = self { Some(Fixed(height)) } else { None }
    }
}

/// An entity. Each `Option` that is empty stands for the first value, whatever that is by now.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedEntity {
    pub(super) handle: u64,
    pub(super) kind: String,
    /// A place in the room's `placed`, unless it was spawned.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) placed: Option<u32>,
    pub(super) at: [i32; 3],
    /// That of the cell which it is in.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) storey: u8,
    /// Whether that is where the room's file put it.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) unmoved: bool,
    /// The height that the room's file gave the floor below it.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) ground: Option<i32>,
    /// Whether it was inside a wall or a floor already, so that no update is to blame for that.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) buried: bool,
    /// Whether walls lay between it and every spawn already.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) cut_off: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) state: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) facing: Option<u16>,
    /// Its facing and its pitch as scripts read them.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) degrees: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) health: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) attached: Option<u64>,
    /// Those that have left their first values.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) fields: Fields,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) vel: [i32; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) drift: [i32; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) impact: [i32; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) carried: [i32; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) carrier_was: [i32; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) sweep: [i32; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub(super) pitch: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) flags: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) support: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) ticks: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) asleep: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) clock: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) interlude: Option<(String, u32)>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) visiting: Option<Cell>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) link: Option<(String, [i32; 3])>,
    /// It is empty for its kind's.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) given_sprite: Option<String>,
}

impl SavedEntity {
    pub(super) fn is_dead(&self) -> bool {
        self.health.is_some_and(|health| health <= 0)
    }
}

pub(super) type Fields = BTreeMap<String, SavedValue>;

/// The value that these hold for a field, under its name or a former one, if it has kept its type.
pub(super) fn value_in(
    fields: &Fields,
    program: &Program,
    id: FieldId,
    former: &[(FieldId, String)],
) -> Option<Value> {
    let field = program.field(id);
    let former = former.iter().filter(|(renamed, _)| *renamed == id).map(|(_, name)| name);
    let value = Value::from(*[&field.name].into_iter().chain(former).find_map(|name| fields.get(name))?);
    (value.ty() == field.initial.ty()).then_some(value)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SavedValue {
    Number(i64),
    Vector([i32; 3]),
    Entity(u64),
    Name(u64),
    /// A list or a map: its type's code in the ABI, and the hash of its items.
    Collection(u32, u64),
}

impl From<Value> for SavedValue {
    fn from(value: Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(number.0),
            Value::Vector(vector) => Self::Vector(parts(vector)),
            Value::Entity(entity) => Self::Entity(entity.0),
            Value::Name(name) => Self::Name(name.0),
            Value::List(_, contents) | Value::Map(_, _, contents) => {
                Self::Collection(value.ty().code(), contents)
            }
        }
    }
}

impl From<SavedValue> for Value {
    fn from(value: SavedValue) -> Self {
        match value {
            SavedValue::Number(number) => Number(number).into(),
            SavedValue::Vector(parts) => vector(parts).into(),
            SavedValue::Entity(entity) => Entity(entity).into(),
            SavedValue::Name(name) => Name(name).into(),
            SavedValue::Collection(code, contents) => {
                Type::from_code(code).and_then(|ty| Self::collection(ty, contents)).unwrap_or(0.into())
            }
        }
    }
}

/// The `x` and the `y` of a [`CellPos`], of which the second tells its storey too.
pub(super) type Cell = [i32; 2];

pub(super) fn cell([x, y]: Cell) -> CellPos {
    CellPos { x, y }
}

pub(super) fn pair(CellPos { x, y }: CellPos) -> Cell {
    [x, y]
}

pub(super) fn parts(vector: Vec3) -> [i32; 3] {
    [vector.x.0, vector.y.0, vector.z.0]
}

pub(super) fn vector([x, y, z]: [i32; 3]) -> Vec3 {
    Vec3::new(Fixed(x), Fixed(y), Fixed(z))
}

impl Placed {
    /// Its place, at height 0.
    pub(super) fn place(&self) -> Vec3 {
        vector([self.at[0], self.at[1], 0])
    }
}
