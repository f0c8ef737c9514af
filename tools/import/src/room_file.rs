//! A room that an importer is making, and its text, laid out as a person would write it.

use toml_edit::InlineTable;

use crate::drawing::{Drawing, Sort};
use crate::keys::Keys;

/// A spawn, a light or an entity.
#[derive(Debug)]
pub(crate) struct Thing {
    /// What the source calls it.
    pub(crate) label: String,
    pub(crate) role: Role,
    pub(crate) keys: Keys,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A spawn, with its name in lower case.
    Spawn(String),
    Light,
    Entity,
}

impl Role {
    /// The line that opens such a thing's table.
    pub(crate) fn header(&self) -> String {
        match self {
            Self::Spawn(name) => format!("[spawn.{}]\n", quoted(name)),
            Self::Light => "[[light]]\n".into(),
            Self::Entity => "[[entity]]\n".into(),
        }
    }
}

/// A `[[storey]]`.
#[derive(Debug)]
pub(crate) struct Storey {
    /// All but its grid and its legend.
    pub(crate) keys: Keys,
    pub(crate) grid: Drawing,
}

#[derive(Debug)]
pub(crate) struct RoomFile {
    /// The comment on its first line.
    pub(crate) heading: String,
    pub(crate) settings: Keys,
    pub(crate) grid: Drawing,
    /// Each with the comment above it.
    pub(crate) layers: Vec<(&'static str, Drawing)>,
    /// From the lowest up.
    pub(crate) storeys: Vec<Storey>,
    pub(crate) things: Vec<Thing>,
}

impl RoomFile {
    pub(crate) fn text(&self) -> String {
        let heading: String = self.heading.chars().filter(|letter| !letter.is_control()).collect();
        let mut text = format!("# {heading}\nformat = 1\n{}", lines(&self.settings.table()));
        let marks = self.grid.marks(Sort::Ground);
        text += &format!("\ngrid = {}\n", self.grid.grid(&marks));
        for (name, role) in [("entity", Role::Entity), ("light", Role::Light)] {
            let things = self.things.iter().filter(|thing| thing.role == role);
            let list: String = things.map(|thing| format!("  {},\n", thing.keys.table())).collect();
            if !list.is_empty() {
                text += &format!("\n{name} = [\n{list}]\n");
            }
        }
        text += &legend("legend", &self.grid, &marks);
        for spawn in self.things.iter().filter(|thing| matches!(thing.role, Role::Spawn(_))) {
            text += &format!("\n{}{}", spawn.role.header(), lines(&spawn.keys.table()));
        }
        for (comment, layer) in self.layers.iter().filter(|(_, layer)| !layer.is_blank()) {
            let marks = layer.marks(Sort::Layer);
            text += &format!("\n# {comment}\n[[layer]]\ngrid = {}\n", layer.grid(&marks));
            text += &legend("layer.legend", layer, &marks);
        }
        for Storey { keys, grid } in &self.storeys {
            let marks = grid.marks(Sort::Storey);
            text += &format!("\n[[storey]]\n{}grid = {}\n", lines(&keys.table()), grid.grid(&marks));
            text += &legend("storey.legend", grid, &marks);
        }
        text
    }

    /// The ground's grid, and then each storey's.
    pub(crate) fn grids(&self) -> impl Iterator<Item = &Drawing> {
        std::iter::once(&self.grid).chain(self.storeys.iter().map(|storey| &storey.grid))
    }

    pub(crate) fn grid_mut(&mut self, storey: usize) -> &mut Drawing {
        storey.checked_sub(1).map_or(&mut self.grid, |index| &mut self.storeys[index].grid)
    }
}

/// A key's name, in quotes if it needs them.
pub(crate) fn quoted(name: &str) -> toml_edit::Key {
    toml_edit::Key::new(name)
}

fn lines(table: &InlineTable) -> String {
    table.iter().map(|(name, value)| format!("{} = {value}\n", quoted(name))).collect()
}

fn legend(header: &str, drawing: &Drawing, marks: &[char]) -> String {
    let line = |(mark, keys): (char, Keys)| format!("{} = {}\n", quoted(&mark.to_string()), keys.table());
    let entries: String = drawing.legend(marks).into_iter().map(line).collect();
    if entries.is_empty() { entries } else { format!("\n[{header}]\n{entries}") }
}
