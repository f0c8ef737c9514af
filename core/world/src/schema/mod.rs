//! Every key that a room may have, with its type, its default and its help.
//!
//! The reader takes its ranges and defaults from here, the studio its forms, and the manual its tables. A [`Key`] is a
//! constant, and a [`Section`] lists the keys of one kind of table.

pub mod cell;
mod holds;
mod manual;
pub mod room;
pub mod sequences;
pub mod things;

pub use holds::{
    Among, Amount, Block, Direction, Flag, Form, HasDefault, Holds, Named, Names, Number, Shaped, Side,
    Surface, Text, Tint, Word,
};
pub use manual::manual;

use crate::reader::Table;

/// One key of a table.
#[derive(Debug)]
pub struct Key<H: ?Sized> {
    /// As it is written, in lower case.
    pub name: &'static str,
    /// What it means, in whole sentences.
    pub help: &'static str,
    /// What leaving it out means.
    pub absent: Absent,
    /// The key that must be in its table too, for it to mean anything.
    pub needs: Option<&'static str>,
    /// The type of its value.
    pub holds: H,
}

/// What it means to leave a key out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absent {
    /// It has its type's default, or else nothing.
    Default,
    /// It depends on other things, as these words say.
    Means(&'static str),
    /// That is a mistake.
    Refused,
}

impl<H> Key<H> {
    const fn new(name: &'static str, holds: H, help: &'static str) -> Self {
        Self { name, help, absent: Absent::Default, needs: None, holds }
    }

    const fn or_else(mut self, means: &'static str) -> Self {
        self.absent = Absent::Means(means);
        self
    }

    const fn required(mut self) -> Self {
        self.absent = Absent::Refused;
        self
    }

    const fn with(mut self, other: &'static str) -> Self {
        self.needs = Some(other);
        self
    }
}

impl<H: Holds> Key<H> {
    /// Its value in a table, if that has a sound one.
    pub(crate) fn written(&self, table: &mut Table<'_>) -> Option<H::Value> {
        table.read(self.name, |item| self.holds.read(item))
    }

    /// The same for a key that `owner` can't do without.
    pub(crate) fn needed(&self, table: &mut Table<'_>, owner: &str) -> Option<H::Value> {
        self.holds.read(table.need(self.name, owner)?)
    }
}

impl<H: HasDefault> Key<H> {
    /// Its value in a table, or else its default.
    pub(crate) fn value(&self, table: &mut Table<'_>) -> H::Value {
        self.written(table).unwrap_or_else(|| self.holds.default())
    }
}

/// A type of value, as a form or the manual shows it.
pub trait Described: Sync {
    /// What sort of value it is.
    fn form(&self) -> Form;
}

/// A key of any type.
pub type AnyKey = &'static Key<dyn Described>;

/// The keys of one kind of table.
pub struct Section {
    /// Its heading in the manual.
    pub title: &'static str,
    /// Where such a table stands in a room.
    pub about: &'static str,
    /// Its keys, under the headings that a form shows them by.
    pub groups: &'static [(&'static str, &'static [AnyKey])],
}

impl Section {
    /// All of its keys.
    pub fn keys(&self) -> impl Iterator<Item = AnyKey> {
        self.groups.iter().flat_map(|(_, keys)| keys.iter().copied())
    }
}

/// The heading of `do` and `if`.
pub const WIRING: &str = "Wiring";
/// The heading of a place and a direction.
pub const TRANSFORM: &str = "Transform";

/// Every section, in the manual's order.
pub static SECTIONS: [&Section; 18] = [
    &room::ROOM,
    &room::LAYER,
    &room::STOREY,
    &room::FOG_TABLE,
    &room::WATER_TABLE,
    &cell::CELL,
    &cell::SHAPE_TABLE,
    &cell::FACES_TABLE,
    &things::SPAWN,
    &things::LIGHT,
    &things::ENTITY,
    &things::PARTICLES,
    &sequences::CUTSCENE,
    &sequences::MARK,
    &sequences::DIALOGUE,
    &sequences::LINE,
    &room::TEST_TABLE,
    &room::FORBID_TABLE,
];
