//! A value from a file, apart from how it was written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml_edit::Value;

use super::{Address, Segment, entry};

/// A table's values by their keys.
pub(crate) type Keys = BTreeMap<String, Data>;

/// The keys that are written first in a new table, as people write them. The rest follow by the alphabet.
const LEADING: [&str; 12] =
    ["kind", "name", "input", "tick", "text", "wall", "door", "glass", "portal", "at", "z", "grid"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Data {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Data>),
    Table(Keys),
}

impl Data {
    pub(crate) fn table<const N: usize>(entries: [(&str, Data); N]) -> Self {
        Self::Table(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        entry(self.keys()?.iter(), key)
    }

    pub(crate) fn at(&self, address: &Address) -> Option<&Self> {
        address.0.iter().try_fold(self, |data, step| match step {
            Segment::Key(key) => data.get(key),
            Segment::Index(index) => data.items().get(*index),
        })
    }

    pub(crate) fn keys(&self) -> Option<&Keys> {
        if let Self::Table(keys) = self { Some(keys) } else { None }
    }

    /// A list's items. As in a room, a value alone is a list of one.
    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// The items of the list `key`.
    pub(crate) fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// The entries of the table `key`.
    pub(crate) fn named(&self, key: &str) -> impl Iterator<Item = (&String, &Self)> + use<'_> {
        self.get(key).and_then(Self::keys).into_iter().flatten()
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(crate) fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Flag(on) => Some(f64::from(*on)),
            _ => None,
        }
    }

    pub(crate) fn number_of(&self, key: &str) -> Option<f64> {
        self.get(key)?.number()
    }

    /// As TOML, on one line unless a text has several.
    pub(crate) fn written(&self) -> Value {
        match self {
            Self::Flag(on) => (*on).into(),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => (*number as i64).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.into(),
            Self::List(items) => items.iter().map(Self::written).collect(),
            Self::Table(keys) => in_order(keys).map(|(key, value)| (key, value.written())).collect(),
        }
    }
}

pub(super) fn in_order(keys: &Keys) -> impl Iterator<Item = (&str, &Data)> {
    let mut entries: Vec<_> = keys.iter().map(|(key, value)| (key.as_str(), value)).collect();
    entries.sort_by_key(|(key, _)| LEADING.iter().position(|known| known == key).unwrap_or(LEADING.len()));
    entries.into_iter()
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<f64> for Data {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<[f64; 2]> for Data {
    fn from(place: [f64; 2]) -> Self {
        Self::List(place.map(Self::Number).into())
    }
}
