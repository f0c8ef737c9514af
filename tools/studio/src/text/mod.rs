//! Reads and edits TOML through its own text. An edit replaces the bytes that it concerns, and no others.

mod data;
mod splice;
mod tree;

pub(crate) use data::{Data, Keys};
pub(crate) use splice::Toml;

/// One step of the way to a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Segment {
    Key(String),
    Index(usize),
}

/// The way from the top of a file to a value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Address(pub(crate) Vec<Segment>);

impl Address {
    pub(crate) fn of(key: &str) -> Self {
        Self::default().key(key)
    }

    pub(crate) fn key(&self, key: &str) -> Self {
        Self([&self.0[..], &[Segment::Key(key.to_owned())]].concat())
    }

    pub(crate) fn index(&self, index: usize) -> Self {
        Self([&self.0[..], &[Segment::Index(index)]].concat())
    }

    /// Its first so many steps.
    pub(crate) fn start(&self, steps: usize) -> Self {
        Self(self.0.iter().take(steps).cloned().collect())
    }

    /// The key at one of its steps; empty for an index.
    pub(crate) fn name(&self, step: usize) -> &str {
        if let Some(Segment::Key(key)) = self.0.get(step) { key } else { "" }
    }
}

/// The entry called `key`. Names match in any letter case, but a legend's characters don't.
fn entry<'a, T>(entries: impl Iterator<Item = (&'a String, T)> + Clone, key: &str) -> Option<T> {
    let alike = |name: &str| key.len() > 1 && name.eq_ignore_ascii_case(key);
    let exact = entries.clone().find(|(name, _)| *name == key);
    exact.or_else(|| entries.clone().find(|(name, _)| alike(name))).map(|(_, found)| found)
}
