//! Saves and restores what scripts have made besides plain values: lists, maps, texts with values, and waits.
//!
//! The names of the fields here are a stored format.

use std::sync::Arc;

use embercast_script::Sequel;
use embercast_world::limits;
use gameplay_api::{Entity, Name, Number, Value};
use serde::{Deserialize, Serialize};

use super::{Cell, SavedValue, cell, pair, parts, vector};
use crate::alignment::Alignment;
use crate::play::WAIT_LIMIT;
use crate::world::{Owner, Wait, World};
use crate::{Blank, Stage, Text};

/// All of that in one room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::snapshot) struct SavedScripts {
    /// Each list and map that something holds, with its items.
    collections: Vec<(SavedValue, Vec<SavedValue>)>,
    texts: Vec<SavedText>,
    pub(in crate::snapshot) waits: Vec<SavedWait>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::snapshot) struct SavedText {
    template: String,
    blanks: Vec<(String, SavedBlank)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedBlank {
    Number(i64),
    Vector([i32; 3]),
    Text(SavedText),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::snapshot) struct SavedWait {
    ticks_left: u32,
    sequel: u64,
    halves: [u64; 2],
    entity: u64,
    /// Its owner, if that is no entity.
    cell: Option<Cell>,
    other: u64,
    locals: Vec<SavedValue>,
}

impl From<&Text> for SavedText {
    fn from(text: &Text) -> Self {
        let saved = |blank: &Blank| match blank {
            Blank::Number(number) => SavedBlank::Number(number.0),
            Blank::Vector(vector) => SavedBlank::Vector(parts(*vector)),
            Blank::Text(inner) => SavedBlank::Text(inner.into()),
        };
        let blanks = text.blanks.iter().map(|(inside, blank)| (inside.clone(), saved(blank))).collect();
        Self { template: text.template.clone(), blanks }
    }
}

impl SavedText {
    /// Unless it would be longer than any text that play can make.
    pub(in crate::snapshot) fn restored(&self) -> Option<Text> {
        let mut text = Text::from(self.template.as_str());
        for (inside, blank) in &self.blanks {
            let blank = match blank {
                SavedBlank::Number(number) => Blank::Number(Number(*number)),
                SavedBlank::Vector(parts) => Blank::Vector(vector(*parts)),
                SavedBlank::Text(inner) => Blank::Text(inner.restored()?),
            };
            text.blanks.push((inside.clone(), blank));
        }
        text.within_limit().ok().map(|_| text)
    }
}

fn saved_values(values: &[Value]) -> Vec<SavedValue> {
    values.iter().copied().map(SavedValue::from).collect()
}

fn values(saved: &[SavedValue]) -> Vec<Value> {
    saved.iter().copied().map(Value::from).collect()
}

impl SavedScripts {
    pub(in crate::snapshot) fn capture(
        world: &World,
        collections: &[Value],
        names: impl Iterator<Item = Name>,
    ) -> Self {
        let texts = names.filter_map(|name| world.texts.get(name)).filter(|text| !text.blanks.is_empty());
        Self {
            collections: collections
                .iter()
                .map(|it| ((*it).into(), saved_values(&world.store.items(*it))))
                .collect(),
            texts: texts.map(SavedText::from).collect(),
            waits: world.waits.iter().map(SavedWait::from).collect(),
        }
    }

    /// Lets a room know what the saved lists, maps and texts stand for.
    pub(in crate::snapshot) fn teach(&self, world: &mut World) {
        for (collection, items) in &self.collections {
            world.store.make_checked(Value::from(*collection).ty(), values(items), limits::ENTITIES + 1);
        }
        for text in self.texts.iter().filter_map(SavedText::restored) {
            let words = text.to_string();
            world.learn_text(text, &words);
        }
    }

    /// Starts the waits again, and gives whether each is still in the scripts.
    pub(in crate::snapshot) fn resume_waits(&self, world: &mut World, alignment: &Alignment) -> bool {
        let resumed = |saved: &SavedWait| {
            let owner = match saved.cell {
                Some(at) => Owner::Cell(alignment.cell(cell(at))?),
                None => Owner::Entity(Entity(saved.entity)),
            };
            saved.restored(&world.stage, owner)
        };
        world.waits = self.waits.iter().take(WAIT_LIMIT).filter_map(resumed).collect();
        world.waits.len() == self.waits.len()
    }
}

impl From<&Wait> for SavedWait {
    fn from(wait: &Wait) -> Self {
        Self {
            ticks_left: wait.ticks_left,
            sequel: wait.sequel.id.0,
            halves: wait.sequel.halves.map(|half| half.0),
            entity: wait.owner.entity().0,
            cell: wait.owner.cell().map(pair),
            other: wait.other.0,
            locals: saved_values(&wait.locals),
        }
    }
}

impl SavedWait {
    /// Those of the entities among some, as far as they are still in the scripts.
    pub(in crate::snapshot) fn of_entities(saved: &[Self], stage: &Stage) -> Vec<Wait> {
        let saved = saved.iter().take(WAIT_LIMIT).filter(|wait| wait.cell.is_none());
        saved.filter_map(|wait| wait.restored(stage, Owner::Entity(Entity(wait.entity)))).collect()
    }

    fn restored(&self, stage: &Stage, owner: Owner) -> Option<Wait> {
        let locals = values(&self.locals);
        let sequel = self.sequel_in(stage)?;
        let suits = sequel.locals.iter().copied().eq(locals.iter().map(|local| local.ty()));
        suits.then_some(Wait {
            ticks_left: self.ticks_left,
            sequel,
            owner,
            other: Entity(self.other),
            locals,
        })
    }

    /// The same actions; or else the only ones with the same text after their `wait`, or before it.
    fn sequel_in(&self, stage: &Stage) -> Option<Arc<Sequel>> {
        let only = |half: usize| {
            let all = stage.sequels().into_iter().flat_map(|sequels| sequels.values());
            let mut alike = all.filter(|sequel| sequel.halves[half].0 == self.halves[half]);
            alike.next().filter(|_| alike.next().is_none())
        };
        let same = stage.sequels().into_iter().find_map(|sequels| sequels.get(&Name(self.sequel)));
        same.or_else(|| only(1)).or_else(|| only(0)).cloned()
    }
}
