//! The values that a room's scripts hold: in the fields of its entities and tiles, and in the actions that wait.
//!
//! Names, texts, lists and maps are hashes, and the room keeps what they stand for as long as something holds them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use embercast_script::Sequel;
use gameplay_api::{CellPos, Element, Entity, Name, Value};

use super::{Entities, World};
use crate::Text;

/// How many bytes of spellings, and how many items of lists, play may add before those that nothing holds are looked for.
const SPARE_SPELLINGS: usize = 256 << 10;
const SPARE_ITEMS: usize = 4096;

/// Whose script is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    /// A condition that stands in the room is nobody's.
    Entity(Entity),
    Cell(CellPos),
}

impl Owner {
    pub(crate) fn entity(self) -> Entity {
        if let Self::Entity(entity) = self { entity } else { Entity::NOBODY }
    }

    pub(crate) fn cell(self) -> Option<CellPos> {
        if let Self::Cell(cell) = self { Some(cell) } else { None }
    }
}

/// Actions that follow a `wait`, and have not run yet.
#[derive(Clone, Debug)]
pub(crate) struct Wait {
    pub(crate) ticks_left: u32,
    pub(crate) sequel: Arc<Sequel>,
    pub(crate) owner: Owner,
    pub(crate) other: Entity,
    pub(crate) locals: Vec<Value>,
}

/// The texts with values that have been made in a room. No rule reads them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Texts {
    /// By the name that each is once it is filled in.
    filled: BTreeMap<Name, Text>,
    /// How many bytes of spellings, and how many items, were held when the rest were last forgotten.
    held: (usize, usize),
}

impl Texts {
    pub(crate) fn get(&self, name: Name) -> Option<&Text> {
        self.filled.get(&name)
    }
}

fn name_in(value: Value) -> Option<Name> {
    if let Value::Name(name) = value { Some(name) } else { None }
}

impl World {
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        let of_entities = self.entities.iter().flat_map(|actor| actor.values.iter());
        let of_tiles = self.terrain.cells().filter_map(|(_, tile)| tile).flat_map(|tile| tile.values.iter());
        of_entities.chain(of_tiles).chain(self.waits.iter().flat_map(|wait| &wait.locals)).copied()
    }

    /// The lists and maps among some values, each once, and the names among those values and in those.
    pub(crate) fn hashes_in(&self, values: impl Iterator<Item = Value>) -> (Vec<Value>, BTreeSet<Name>) {
        let mut collections = BTreeMap::new();
        let mut names = BTreeSet::new();
        for value in values {
            names.extend(name_in(value));
            if let Some(contents) = value.contents().filter(|contents| *contents != 0)
                && collections.insert((value.ty(), contents), value).is_none()
            {
                names.extend(self.store.items(value).iter().copied().filter_map(name_in));
            }
        }
        (collections.into_values().collect(), names)
    }

    /// What a name is, as a text.
    pub(crate) fn text(&self, name: Name) -> Text {
        self.texts.get(name).cloned().unwrap_or_else(|| self.stage.spelling(name).unwrap_or_default().into())
    }

    /// The name that a text is, given its words filled in.
    pub(crate) fn learn_text(&mut self, text: Text, words: &str) -> Name {
        let name = Name::of(words);
        if self.stage.spelling(name).is_none() {
            self.stage.learn_as_spelt(words);
        }
        self.texts.filled.insert(name, text);
        name
    }

    /// Takes from another room what these values of its stand for.
    pub(crate) fn learn_from(&mut self, other: &Self, values: impl Iterator<Item = Value>) {
        let (collections, names) = other.hashes_in(values);
        collections.into_iter().for_each(|collection| self.store.copy_from(&other.store, collection));
        for name in names {
            other.stage.spelling(name).into_iter().for_each(|spelling| self.stage.learn_as_spelt(spelling));
            self.texts.filled.extend(other.texts.get(name).map(|text| (name, text.clone())));
        }
    }

    /// Once there is enough of it, forgets what play has brought in and neither these values nor its own hold.
    #[inline]
    pub(crate) fn forget_unheld(&mut self, others: impl Iterator<Item = Value>) {
        let (spellings, items) = self.texts.held;
        if self.stage.learnt_bytes() <= spellings + SPARE_SPELLINGS
            && self.store.size() <= 2 * items + SPARE_ITEMS
        {
            return;
        }
        let sprites = self.entities.iter().map(|actor| actor.sprite.into());
        let (collections, names) = self.hashes_in(self.values().chain(others).chain(sprites));
        self.store.keep_only(collections.into_iter());
        self.stage.forget_all_but(&names);
        self.texts.filled.retain(|name, _| names.contains(name));
        self.texts.held = (self.stage.learnt_bytes(), self.store.size());
    }

    /// Takes out the waits that go with the player: all of his but those that stand in the room's own file.
    pub(crate) fn take_waits_of(&mut self, player: Entity) -> Vec<Wait> {
        let sequels = &self.stage.rules.program.sequels;
        let is_his =
            |wait: &mut Wait| wait.owner == Owner::Entity(player) && sequels.contains_key(&wait.sequel.id);
        self.waits.extract_if(.., is_his).collect()
    }

    /// Takes up the waits that the player has brought from another room. Every entity but he has stayed there.
    pub(crate) fn go_on_with(&mut self, waits: &[Wait]) {
        let player = self.player;
        for wait in waits {
            let Some(sequel) = self.stage.rules.program.sequels.get(&wait.sequel.id).cloned() else {
                continue;
            };
            let here = |entity| if wait.owner == Owner::Entity(entity) { player } else { Entity::NOBODY };
            let locals = wait.locals.iter().map(|local| self.with_entities(*local, here)).collect();
            let owner = Owner::Entity(player);
            let other = here(wait.other);
            self.waits.push(Wait { ticks_left: wait.ticks_left, sequel, owner, other, locals });
        }
    }

    /// A value with each of its entities exchanged. One that becomes nobody drops out of a list, or of a map's keys.
    fn with_entities(&mut self, value: Value, exchange: impl Fn(Entity) -> Entity) -> Value {
        let exchanged =
            |item: Value| if let Value::Entity(entity) = item { exchange(entity).into() } else { item };
        if !value.ty().holds(Element::Entity) {
            return exchanged(value);
        }
        let is_lost = |item: Value| exchanged(item) != item && exchanged(item) == Entity::NOBODY.into();
        let items = self.store.items(value);
        let entries = items.chunks(if let Value::Map(..) = value { 2 } else { 1 });
        let kept = entries.filter(|entry| !is_lost(entry[0])).flatten().copied().map(exchanged).collect();
        self.store.make(value.ty(), kept)
    }

    /// Makes all that holds one entity hold another.
    pub(crate) fn replace_in_fields(&mut self, old: Entity, new: Entity) {
        let replaced = |entity| if entity == old { new } else { entity };
        for wait in &mut self.waits {
            wait.other = replaced(wait.other);
            if wait.owner == Owner::Entity(old) {
                wait.owner = Owner::Entity(new);
            }
        }
        self.change_values(|world, value| world.with_entities(value, replaced));
    }

    /// Takes the entities that have been removed out of lists, and out of the keys of maps.
    pub(crate) fn drop_removed_from_collections(&mut self) {
        self.change_values(|world, value| {
            if !value.ty().holds(Element::Entity) {
                return value;
            }
            let is_gone = |item: &Value| {
                matches!(*item, Value::Entity(it) if it != Entity::NOBODY && world.entities.live(it).is_none())
            };
            let items = world.store.items(value);
            if !items.iter().any(is_gone) {
                return value;
            }
            let entries = items.chunks(if let Value::Map(..) = value { 2 } else { 1 });
            let kept = entries.filter(|entry| !is_gone(&entry[0])).flatten();
            let kept = kept.map(|item| if is_gone(item) { Entity::NOBODY.into() } else { *item }).collect();
            world.store.make(value.ty(), kept)
        });
    }

    fn change_values(&mut self, mut change: impl FnMut(&mut Self, Value) -> Value) {
        for slot in self.entities.iter().map(|actor| Entities::slot_of(actor.handle)).collect::<Vec<_>>() {
            for place in 0..self.entities[slot].values.len() {
                self.entities[slot].values[place] = change(self, self.entities[slot].values[place]);
            }
        }
        for wait in 0..self.waits.len() {
            for place in 0..self.waits[wait].locals.len() {
                self.waits[wait].locals[place] = change(self, self.waits[wait].locals[place]);
            }
        }
        let rules = self.stage.rules.clone();
        let room = self.stage.room.clone();
        for (at, _) in room.grid.cells() {
            let Some(tile) = self.terrain.tile(at).map(|state| &rules.program.tiles[state.tile]) else {
                continue;
            };
            for &field in &tile.fields {
                let Some(old) = self.terrain.field(&rules, at, field) else { continue };
                let new = change(self, old);
                if new != old {
                    self.terrain.set_field(&rules, at, field, new);
                }
            }
        }
    }
}
