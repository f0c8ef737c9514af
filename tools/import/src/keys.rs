//! The keys of one table in a room, each with the part of the source that gave it.

use std::rc::Rc;

use toml_edit::{InlineTable, Value};

/// The keys that say what a thing is come first, in this order. The others follow as they were set.
const LEADING: [&str; 9] = ["format", "kind", "wall", "door", "glass", "entity", "at", "floor", "ceiling"];

/// Who answers for a key.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// The importer.
    Importer,
    /// The importer, and the value names a picture that is not in the project yet.
    NewArt,
    /// The map's author, who knows it by this description.
    Author(Rc<str>),
}

/// What to try in place of a key that the game refuses.
#[derive(Clone, Debug)]
pub(crate) struct Fallback {
    pub(crate) keys: Keys,
    /// What the author should be told of it, such as `so it is a prop`.
    pub(crate) outcome: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Key {
    /// Its name, after those of the tables that it is in: `vars`, `speed`. Never empty.
    pub(crate) path: Vec<String>,
    pub(crate) value: Value,
    pub(crate) origin: Origin,
    pub(crate) fallback: Option<Fallback>,
}

impl Key {
    /// A name with dots in it is a path.
    pub(crate) fn new(name: &str, value: impl Into<Value>) -> Self {
        let path = name.split('.').map(|part| part.trim().to_lowercase()).collect();
        Self { path, value: value.into(), origin: Origin::Importer, fallback: None }
    }

    pub(crate) fn art(name: &str, picture: &str) -> Self {
        Self { origin: Origin::NewArt, ..Self::new(name, picture) }
    }

    pub(crate) fn or_else(self, keys: Keys, outcome: Option<&'static str>) -> Self {
        Self { fallback: Some(Fallback { keys, outcome }), ..self }
    }

    pub(crate) fn name(&self) -> &str {
        &self.path[0]
    }
}

/// No key's path starts with another's, so they always make a table.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keys(Vec<Key>);

impl Keys {
    /// Adds a key, in place of those that it would clash with.
    pub(crate) fn set(&mut self, key: Key) {
        self.0.retain(|old| !old.path.starts_with(&key.path) && !key.path.starts_with(&old.path));
        let rank = |key: &Key| LEADING.iter().position(|name| *name == key.name()).unwrap_or(LEADING.len());
        self.0.insert(self.0.partition_point(|old| rank(old) <= rank(&key)), key);
    }

    pub(crate) fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.set(Key::new(name, value));
        self
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Key> {
        self.0.iter().find(|key| key.name() == name)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&Key) -> bool) {
        self.0.retain(keep);
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &Key> {
        self.0.iter()
    }

    pub(crate) fn table(&self) -> InlineTable {
        let mut top = InlineTable::new();
        for key in &self.0 {
            insert(&mut top, &key.path, &key.value);
        }
        top
    }
}

fn insert(table: &mut InlineTable, path: &[String], value: &Value) {
    match path {
        [] => {}
        [name] => drop(table.insert(name, value.clone())),
        [name, rest @ ..] => {
            if let Some(inner) = table.get_or_insert(name, InlineTable::new()).as_inline_table_mut() {
                insert(inner, rest, value);
            }
        }
    }
}

impl Extend<Key> for Keys {
    fn extend<I: IntoIterator<Item = Key>>(&mut self, keys: I) {
        keys.into_iter().for_each(|key| self.set(key));
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let mut all = Self::default();
        all.extend(keys);
        all
    }
}

/// A number to the three places that a room is given.
pub(crate) fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// A number as a person would write it: rounded, and with no point if it is whole.
pub(crate) fn number(number: f64) -> Value {
    let rounded = rounded(number);
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}

/// A place, in cells.
pub(crate) fn place(at: [f64; 2]) -> Value {
    at.into_iter().map(number).collect()
}

/// A direction in degrees clockwise from east, as a compass word if it has one.
pub(crate) fn direction(degrees: f64) -> Value {
    const WORDS: [&str; 8] =
        ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];
    let degrees = degrees.rem_euclid(360.0);
    if degrees % 45.0 == 0.0 {
        WORDS[(degrees / 45.0) as usize % WORDS.len()].into()
    } else {
        number(degrees)
    }
}
