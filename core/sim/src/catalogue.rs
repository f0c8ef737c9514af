//! Writes all that the loaded mods declare as a page of Markdown.

use std::collections::{BTreeMap, BTreeSet};

use embercast_script::{Declared, Field, FieldId, Setting};
use gameplay_api::{Entity, Name, Number, Value};

use crate::Rules;

const INTRODUCTION: &str = "\
# What the mods declare

This page lists the controllers, functions, kinds and tile types of each loaded mod. `embercast mod api` writes it, for the stock
mods and any `--mod`.

A *field* is a value that a controller or a function reads. You can set one in a kind or a tile type (`momentum.speed = 4`), as a
controller's argument (`using momentum(speed to 4)`), or in a room's `vars`. A field that several of them use is explained where it
first comes. Lengths are in units, 64 to a cell, and times in ticks, 60 to a second.
";

/// The page, while it is written.
struct Catalogue<'a> {
    rules: &'a Rules,
    paragraphs: Vec<String>,
    /// The fields that have had their row.
    explained: BTreeSet<&'a str>,
}

impl Rules {
    /// A page of Markdown on each mod's controllers, tile behaviours, functions, kinds, tile types and input actions.
    pub fn catalogue(&self) -> String {
        let catalog = &self.mods.catalog;
        let mut page = Catalogue {
            rules: self,
            paragraphs: vec![INTRODUCTION.trim_end().to_owned()],
            explained: BTreeSet::new(),
        };
        for (place, info) in self.mods.list().iter().enumerate() {
            let seen = catalog.mods[place].sees.iter().filter(|other| **other != place);
            let needs = listed(seen.map(|other| catalog.mods[*other].id.as_str()));
            page.paragraphs.push(format!("## {} {}", info.id, cell(&info.version)));
            page.paragraphs.extend((!needs.is_empty()).then(|| format!("Needs {needs}.")));
            page.add_declarations(place);
            page.add_kinds(&info.id);
            page.add_tiles(&info.id);
        }
        let hud = catalog.hud.iter().map(|item| {
            let shape = item.most.map_or("a counter".into(), |most| format!("a bar, full at {most}"));
            [format!("`{}`", cell(&item.field)), cell(&item.label), shape]
        });
        page.add_titled_table("## HUD items", ["Field", "Label", "Shown as"], hud.collect());
        let actions =
            catalog.actions.iter().map(|it| [format!("`{}`", it.name), cell(&it.label), cell(&it.controls)]);
        page.add_titled_table("## Input actions", ["Action", "Label", "Default controls"], actions.collect());
        page.paragraphs.join("\n\n")
    }
}

impl<'a> Catalogue<'a> {
    /// What the library of the mod at `place` declares.
    fn add_declarations(&mut self, place: usize) {
        let catalog = &self.rules.mods.catalog;
        let plain = |all: &'a [Declared]| all.iter().map(|declared| (declared, String::new())).collect();
        let functions = catalog.functions.iter().map(|(declared, signature)| {
            let parameters: Vec<String> = signature.parameters.iter().map(|ty| ty.written()).collect();
            let result = signature.result.map_or(String::new(), |ty| format!(" -> {}", ty.written()));
            (declared, format!("({}){result}", parameters.join(", ")))
        });
        let sections: [(&str, Vec<(&Declared, String)>); 6] = [
            ("Controllers", plain(&catalog.controllers)),
            ("Tile behaviours", plain(&catalog.behaviours)),
            ("Functions and actions", functions.collect()),
            ("Game ticks", plain(&catalog.game_ticks)),
            ("Damage hooks", plain(&catalog.damage_hooks)),
            ("Room hooks", plain(&catalog.room_hooks)),
        ];
        for (title, mut entries) in sections {
            entries.retain(|(declared, _)| declared.owner == place);
            self.paragraphs.extend((!entries.is_empty()).then(|| format!("### {title}")));
            for (declared, signature) in entries {
                self.paragraphs.push(format!("#### `{}{signature}`", declared.name));
                self.paragraphs.push(cell(&declared.help));
                self.add_fields(&declared.fields);
            }
        }
    }

    fn add_fields(&mut self, fields: &'a [Field]) {
        let (new, known): (Vec<&Field>, Vec<&Field>) =
            fields.iter().partition(|field| self.explained.insert(&field.name));
        let row = |Field { name, help, initial }: &Field| {
            [format!("`{name}`"), initial.ty().written(), self.shown(*initial), cell(help)]
        };
        let verb = if new.is_empty() { "It uses" } else { "It also uses" };
        let rows = new.into_iter().map(row).collect();
        self.add_table(["Field", "Type", "Default", "Meaning"], rows);
        if !known.is_empty() {
            self.paragraphs.push(format!("{verb} {}.", listed(known.iter().map(|field| &*field.name))));
        }
    }

    fn add_kinds(&mut self, id: &str) {
        let program = &self.rules.program;
        let own = own_places(&program.kind_names, id);
        self.paragraphs.extend((!own.is_empty()).then(|| "### Kinds".to_owned()));
        for kind in own.into_iter().map(|index| &program.kinds[index]) {
            self.paragraphs.push(format!("#### `{}`", kind.name));
            let mut about = format!("Its health is {}.", kind.health);
            if let Some(sprite) = kind.sprite.as_ref().filter(|sprite| *sprite != "none") {
                about += &format!(" Its sprite is `{}`.", cell(sprite));
            }
            about += &format!(" Its states are {}.", listed(kind.states.iter().map(|state| &*state.name)));
            self.paragraphs.push(about);
            let is_own = |field: &&FieldId| {
                kind.variables.contains(field) || kind.settings.iter().any(|it| it.field == **field)
            };
            self.add_values(kind.fields.iter().filter(is_own), &kind.settings);
        }
    }

    fn add_tiles(&mut self, id: &str) {
        let program = &self.rules.program;
        let own = own_places(&program.tile_names, id);
        self.paragraphs.extend((!own.is_empty()).then(|| "### Tile types".to_owned()));
        for tile in own.into_iter().map(|index| &program.tiles[index]) {
            self.paragraphs.push(format!("#### `{}`", tile.name));
            self.paragraphs.push(match tile.behaviour {
                Some(index) => {
                    let behaviour = &self.rules.mods.catalog.behaviours[index].name;
                    format!("It has the behaviour `{behaviour}`, and that one's fields.")
                }
                None => "Its script alone says what it does.".into(),
            });
            let is_own = |field: &&FieldId| {
                program.field(**field).help.is_empty() || tile.settings.iter().any(|it| it.field == **field)
            };
            self.add_values(tile.fields.iter().filter(is_own), &tile.settings);
        }
    }

    /// What a kind's or a tile type's script makes its variables start as.
    fn add_values<'f>(&mut self, fields: impl Iterator<Item = &'f FieldId>, settings: &[Setting]) {
        let row = |id: &FieldId| {
            let field = self.rules.declared_field(*id, settings, true);
            let default =
                if field.computed { "its script works it out".into() } else { self.shown(field.initial) };
            [format!("`{}`", field.name), field.initial.ty().written(), default]
        };
        let rows = fields.map(row).collect();
        self.add_table(["Variable", "Type", "Default"], rows);
    }

    fn shown(&self, value: Value) -> String {
        match value {
            // No script can write this number, so a mod takes it for one that is not set.
            Value::Number(Number(i64::MIN)) => "not set".into(),
            Value::Number(number) => number.to_string(),
            Value::Vector(it) => {
                format!("({}, {}, {})", Number::from(it.x), Number::from(it.y), Number::from(it.z))
            }
            Value::Entity(Entity::NOBODY) => "nobody".into(),
            Value::Name(Name::NONE) => "none".into(),
            Value::Name(name) => match self.rules.program.spellings.get(&name) {
                Some(spelling) => format!("`{}`", cell(spelling)),
                None => "a name".into(),
            },
            Value::Entity(_) => "an entity".into(),
            Value::List(..) | Value::Map(..) => "empty".into(),
        }
    }

    fn add_titled_table<const N: usize>(&mut self, title: &str, columns: [&str; N], rows: Vec<[String; N]>) {
        self.paragraphs.extend((!rows.is_empty()).then(|| title.to_owned()));
        self.add_table(columns, rows);
    }

    /// Adds nothing if there are no rows.
    fn add_table<const N: usize>(&mut self, columns: [&str; N], rows: Vec<[String; N]>) {
        if rows.is_empty() {
            return;
        }
        let rows: Vec<String> = rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
        self.paragraphs.push(format!(
            "| {} |\n{}|\n{}",
            columns.join(" | "),
            "|---".repeat(N),
            rows.join("\n")
        ));
    }
}

/// The places of the kinds or the tile types that the mod `id` defines.
fn own_places(names: &BTreeMap<String, usize>, id: &str) -> Vec<usize> {
    let prefix = format!("{id}:");
    names.iter().filter(|(name, _)| name.starts_with(&prefix)).map(|(_, index)| *index).collect()
}

/// A mod's own words, on one line and unable to end a table's cell.
fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|")
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names = names.into_iter().filter(|name| !name.is_empty());
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
