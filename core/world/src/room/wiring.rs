//! What makes something in a room act, and what it then does.

use crate::Located;
use crate::reader::{Item, Table};
use crate::schema::things::{DO, IF};

/// An `if` and a `do`, in the script language. Only the scripts' checker can tell whether they make sense.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wiring {
    /// What must hold.
    pub condition: Option<Located<String>>,
    /// What is then done, in one piece or several.
    pub actions: Vec<Located<String>>,
    /// Whether it stands in the project's `game.toml`, and not in a room's file.
    pub of_game: bool,
}

impl Wiring {
    pub(super) fn read(keys: &mut Table<'_>) -> Self {
        Self { condition: IF.written(keys), actions: keys.each(DO.name, Item::located_text), of_game: false }
    }

    /// Its first text, unless it has none and so does nothing.
    pub fn first(&self) -> Option<&Located<String>> {
        self.actions.first().or(self.condition.as_ref())
    }
}
