//! Makes fields of the variables that a kind or a tile type declares, so that a new mod's appear by themselves.

use super::form::{Field, Holds};
use crate::preview::{Declaration, Preview, Variable};
use crate::text::Data;

/// Shows in place of a value that is not known until the room starts.
const COMPUTED: &str = "by its script";

/// A declaration's variables, as one table of a file gives them values.
pub(super) struct Variables<'a> {
    pub(super) preview: &'a Preview,
    pub(super) declaration: &'a Declaration,
    /// The table that the form shows, and the keys that lead from it to the values.
    pub(super) table: &'a Data,
    pub(super) place: &'a [&'a str],
    /// What a variable that holds an entity may name.
    pub(super) entities: &'a [&'a str],
}

impl Variables<'_> {
    /// Those that a script declares, or else those that only a mod does.
    pub(super) fn fields(&self, scripted: bool) -> Vec<Field> {
        let field = |variable: &Variable| Field {
            label: variable.name.clone(),
            path: self.path(&variable.name),
            help: variable.help.clone(),
            holds: self.holds(variable),
            hint: match &variable.initial {
                _ if variable.computed => COMPUTED.into(),
                initial => initial.as_ref().and_then(Data::text).unwrap_or_default().into(),
            },
            optional: true,
        };
        self.declaration.variables.iter().filter(|it| it.scripted == scripted).map(field).collect()
    }

    fn holds(&self, variable: &Variable) -> Holds {
        let among = |names: Vec<&String>| Holds::Text(names.into_iter().cloned().collect());
        match &variable.initial {
            Some(Data::Number(usual)) => {
                Holds::Number { usual: *usual, least: -32768.0, most: 32767.0, step: 0.05 }
            }
            Some(Data::List(parts)) => Holds::Vector(parts.iter().filter_map(Data::number).collect()),
            Some(_) if variable.names_kind => among(self.preview.declared.kinds.keys().collect()),
            Some(_) if variable.name.ends_with("sprite") => among(self.preview.sprites.keys().collect()),
            Some(_) if variable.name.ends_with("sound") => among(self.preview.sounds.iter().collect()),
            Some(_) => Holds::Text(Vec::new()),
            None => Holds::Text(self.entities.iter().map(|name| name.to_string()).collect()),
        }
    }

    /// Where its value is, or would be put. `swim.flow` may be written as one key, as a table in a table, or as
    /// `flow` if no other variable ends so.
    fn path(&self, name: &str) -> Vec<String> {
        let end = name.rsplit('.').next().unwrap_or(name);
        let alike = self.declaration.variables.iter().filter(|it| it.name.rsplit('.').next() == Some(end));
        let short = if alike.count() == 1 { end } else { name };
        let spellings =
            [vec![short], vec![name], name.split('.').collect()].map(|keys| [self.place, &keys].concat());
        let is_written = |path: &&Vec<&str>| {
            path.iter()
                .try_fold(self.table, |table, key| table.get(key))
                .is_some_and(|it| it.keys().is_none())
        };
        spellings.iter().find(is_written).unwrap_or(&spellings[0]).iter().map(|key| key.to_string()).collect()
    }
}
