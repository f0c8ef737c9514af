//! Writes all that the loaded mods declare as a page of Markdown.

use std::collections::BTreeMap;

use embercast_script::{Declared, Field};
use gameplay_api::{Entity, Name, Number, Value};

use crate::Rules;

const INTRODUCTION: &str = "\
# API catalogue

What each loaded mod declares. `embercast mod api` writes this page, for the stock mods and any `--mod`.

A field is set in a kind or a tile type (`momentum.speed = 4`), as a controller's argument (`using momentum(speed to 4)`),
or in a room's `vars`. Lengths are in units, 64 to a cell, and times in ticks, 60 to a second.
";

impl Rules {
    /// A page of Markdown on each mod's controllers, tile behaviours, functions, kinds, tile types and input actions.
    pub fn catalogue(&self) -> String {
        let catalog = &self.mods.catalog;
        let mut page = vec![INTRODUCTION.trim_end().to_owned()];
        for (place, info) in self.mods.list().iter().enumerate() {
            let seen = catalog.mods[place].sees.iter().filter(|other| **other != place);
            let needs = listed(seen.map(|other| catalog.mods[*other].id.as_str()));
            page.push(format!("## {} {}", info.id, cell(&info.version)));
            page.extend((!needs.is_empty()).then(|| format!("Needs {needs}.")));

            let plain = |declared: &'_ Declared| self.entry(declared, place, String::new());
            let functions = catalog.functions.iter().filter_map(|(declared, signature)| {
                let parameters: Vec<String> = signature.parameters.iter().map(|ty| ty.written()).collect();
                let result = signature.result.map_or(String::new(), |ty| format!(" -> {}", ty.written()));
                self.entry(declared, place, format!("({}){result}", parameters.join(", ")))
            });
            for (title, entries) in [
                ("Controllers", catalog.controllers.iter().filter_map(plain).collect::<Vec<_>>()),
                ("Tile behaviours", catalog.behaviours.iter().filter_map(plain).collect()),
                ("Functions and actions", functions.collect()),
                ("Game ticks", catalog.game_ticks.iter().filter_map(plain).collect()),
                ("Damage hooks", catalog.damage_hooks.iter().filter_map(plain).collect()),
                ("Room hooks", catalog.room_hooks.iter().filter_map(plain).collect()),
            ] {
                page.extend(
                    (!entries.is_empty()).then(|| format!("### {title}\n\n{}", entries.join("\n\n"))),
                );
            }
            page.extend(self.scripted(&info.id));
        }
        let hud = catalog.hud.iter().map(|item| {
            let shape = item.most.map_or("a counter".into(), |most| format!("a bar, full at {most}"));
            [format!("`{}`", cell(&item.field)), cell(&item.label), shape]
        });
        page.extend(table("## HUD items", ["Field", "Label", "Shown as"], hud));
        let actions =
            catalog.actions.iter().map(|it| [format!("`{}`", it.name), cell(&it.label), cell(&it.controls)]);
        page.extend(table("## Input actions", ["Action", "Label", "Starts on"], actions));
        page.join("\n\n")
    }

    /// A declaration and its fields, if it is the mod's at `place`.
    fn entry(&self, declared: &Declared, place: usize, signature: String) -> Option<String> {
        let heading = format!("#### `{}{signature}`\n\n{}", declared.name, cell(&declared.help));
        let row = |Field { name, help, initial }: &Field| {
            [format!("`{name}`"), initial.ty().written(), self.shown(*initial), cell(help)]
        };
        let columns = ["Field", "Type", "Starts as", "Meaning"];
        (declared.owner == place)
            .then(|| table(&heading, columns, declared.fields.iter().map(row)).unwrap_or(heading))
    }

    /// The tables of a mod's kinds and tile types.
    fn scripted(&self, id: &str) -> impl Iterator<Item = String> {
        let program = &self.program;
        let prefix = format!("{id}:");
        let own = |names: &BTreeMap<String, usize>| -> Vec<usize> {
            names.iter().filter(|(name, _)| name.starts_with(&prefix)).map(|(_, index)| *index).collect()
        };
        let kinds = own(&program.kind_names).into_iter().map(|index| {
            let kind = &program.kinds[index];
            let variables = kind.variables.iter().map(|field| program.field(*field).name.as_str());
            [
                format!("`{}`", kind.name),
                listed(kind.states.iter().map(|state| &*state.name)),
                listed(variables),
            ]
        });
        let tiles = own(&program.tile_names).into_iter().map(|index| {
            let tile = &program.tiles[index];
            let behaviour = tile.behaviour.map(|index| self.mods.catalog.behaviours[index].name.as_str());
            let fields = tile.fields.iter().map(|field| program.field(*field).name.as_str());
            [format!("`{}`", tile.name), listed(behaviour), listed(fields)]
        });
        let kinds = table("### Kinds", ["Kind", "States", "Variables"], kinds);
        kinds.into_iter().chain(table("### Tile types", ["Tile", "Behaviour", "Fields"], tiles))
    }

    fn shown(&self, value: Value) -> String {
        match value {
            Value::Number(number) => number.to_string(),
            Value::Vector(it) => {
                format!("({}, {}, {})", Number::from(it.x), Number::from(it.y), Number::from(it.z))
            }
            Value::Entity(Entity::NOBODY) => "nobody".into(),
            Value::Name(Name::NONE) => "none".into(),
            Value::Name(name) => {
                self.program.spellings.get(&name).map_or("a name".into(), |it| format!("`{}`", cell(it)))
            }
            Value::Entity(_) => "an entity".into(),
            Value::List(..) | Value::Map(..) => "empty".into(),
        }
    }
}

/// A mod's own words, on one line and unable to end a table's cell.
fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|")
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(|name| format!("`{name}`"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// A table under some text, unless it has no rows.
fn table<const N: usize>(
    above: &str,
    columns: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Option<String> {
    let rows: Vec<String> = rows.map(|row| format!("| {} |", row.join(" | "))).collect();
    (!rows.is_empty()).then(|| {
        format!("{above}\n\n| {} |\n{}|\n{}", columns.join(" | "), "|---".repeat(N), rows.join("\n"))
    })
}
