//! A game's whole state as plain data, in which everything goes by name.
//!
//! So a snapshot outlives new versions of its mods, scripts and rooms. Restoring one trusts nothing in it.
//!
//! The names of these structs' fields are a stored format, and so are those of [`Drama`] and [`Fade`]. None may be
//! renamed, and a new one needs `#[serde(default)]`.

mod room;

use std::collections::{BTreeMap, BTreeSet};

use embercast_world::{Problem, Problems};
use gameplay_api::{Entity, Fixed, Name, Number, Value, Vec3};
use room::SavedRoom;
use serde::{Deserialize, Serialize};

use crate::play::{Backstage, Drama, Fade, Progress};
use crate::travel::Entrance;
use crate::{Rooms, Sim, Skill, Start};

/// All of a game's state. It can be written and read with serde.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    ticks: u64,
    progress: SavedProgress,
    room: SavedRoom,
    remembered: Vec<SavedRoom>,
    spawn: String,
    progress_on_entry: SavedProgress,
    belongings_on_entry: Fields,
    drama: Drama,
    flashlight: bool,
    paused: bool,
    held: Vec<String>,
    toasts: Vec<String>,
    fade: Option<Fade>,
}

type Fields = BTreeMap<String, SavedValue>;

/// Lengths and numbers have 16 bits after the point.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedValue {
    Number(i64),
    Vector([i32; 3]),
    Entity(u64),
    Name(u64),
}

fn parts(vector: Vec3) -> [i32; 3] {
    [vector.x.0, vector.y.0, vector.z.0]
}

fn vector([x, y, z]: [i32; 3]) -> Vec3 {
    Vec3::new(Fixed(x), Fixed(y), Fixed(z))
}

impl From<Value> for SavedValue {
    fn from(value: Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(number.0),
            Value::Vector(vector) => Self::Vector(parts(vector)),
            Value::Entity(entity) => Self::Entity(entity.0),
            Value::Name(name) => Self::Name(name.0),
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
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedProgress {
    flags: BTreeMap<String, i64>,
    keys: BTreeSet<String>,
    won: bool,
    skill: Skill,
    seed: u64,
}

impl From<&Progress> for SavedProgress {
    fn from(&Progress { ref flags, ref keys, won, skill, seed }: &Progress) -> Self {
        let flags = flags.values().map(|(name, value)| (name.clone(), value.0)).collect();
        Self { flags, keys: keys.clone(), won, skill, seed }
    }
}

impl From<&SavedProgress> for Progress {
    fn from(&SavedProgress { ref flags, ref keys, won, skill, seed }: &SavedProgress) -> Self {
        let mut progress = Self { flags: BTreeMap::new(), keys: keys.clone(), won, skill, seed };
        flags.iter().for_each(|(name, value)| progress.set_flag(name, Number(*value)));
        progress
    }
}

impl Sim {
    /// The whole state, between two ticks.
    pub fn snapshot(&self) -> Snapshot {
        let (Backstage { progress, screen, story, drama }, entrance) = (&self.backstage, &self.entrance);
        let held = self.world.stage.rules.mods.actions().filter(|(_, action)| self.held.has(*action));
        Snapshot {
            ticks: story.tick,
            progress: progress.into(),
            room: SavedRoom::of(&self.world),
            remembered: self.remembered.values().map(SavedRoom::of).collect(),
            spawn: entrance.spawn.clone(),
            progress_on_entry: (&entrance.progress).into(),
            belongings_on_entry: entrance
                .belongings
                .iter()
                .map(|(name, value)| (name.clone(), (*value).into()))
                .collect(),
            drama: drama.clone(),
            flashlight: self.flashlight,
            paused: self.paused,
            held: held.map(|(word, _)| word.to_owned()).collect(),
            toasts: screen.toasts.iter().map(|(words, _)| words.clone()).collect(),
            fade: screen.fade,
        }
    }

    /// The game of a snapshot, in these rooms as they are now.
    ///
    /// A field that is new gets its first value, and one that has gone is dropped. An entity whose line in the
    /// room's file has changed starts again, and so do the new ones. The player, if he no longer fits, goes to the spawn.
    pub fn restore(saved: &Snapshot, rooms: &impl Rooms) -> Result<Self, Problems> {
        let mut backstage = Backstage::new(&Start::default());
        backstage.progress = (&saved.progress).into();
        let mut world = saved.room.restore(rooms, &backstage)?;
        let (room, rules) = (world.stage.room.clone(), world.stage.rules.clone());
        let Some(hero) = world.entities.live(world.player) else {
            return Err(
                Problem::in_file(room.source.path(), "the saved game has no player in this room").into()
            );
        };
        let spawn = room.spawn(&saved.spawn).unwrap_or(room.start());
        if !world.fits_grid(hero) {
            world.put(world.player, *spawn.at);
        }

        backstage.story.tick = saved.ticks;
        saved.toasts.iter().for_each(|words| backstage.screen.toast(words.clone()));
        backstage.screen.fade = saved.fade.filter(|fade| fade.is_sound());
        let drama = &mut backstage.drama;
        *drama = saved.drama.clone();
        drama.passage.take_if(|(fade, _)| !fade.is_sound());
        drama.cutscenes.retain(|name| room.cutscenes.iter().any(|cutscene| *cutscene.name == *name));
        drama.tick = drama.cutscene(&room).map_or(0, |it| drama.tick.min(it.path[it.path.len() - 1].tick));
        drama.talk.take_if(|talk| talk.lines(&room).is_none());

        let mut remembered = BTreeMap::new();
        for other in &saved.remembered {
            let mut left = other.restore(rooms, &backstage)?;
            left.player = Entity::NOBODY;
            remembered.insert(left.stage.room.id.to_lowercase(), left);
        }
        let belongings =
            saved.belongings_on_entry.iter().map(|(name, value)| (name.clone(), (*value).into())).collect();
        let entrance = Entrance {
            spawn: spawn.name.value.clone(),
            progress: (&saved.progress_on_entry).into(),
            belongings,
        };
        let mut sim = Self::at(world, backstage, entrance);
        sim.held = saved.held.iter().filter_map(|word| rules.action(Name::of(word))).collect();
        (sim.remembered, sim.flashlight, sim.paused) = (remembered, saved.flashlight, saved.paused);
        Ok(sim)
    }
}
