//! The fields of a room, and of each thing in it that can be selected. The room's schema says which they are.

use embercast_world::schema::{
    self, Absent, AnyKey, Form, Names, Section, Shaped, WIRING, cell, sequences, things,
};
use embercast_world::shape_names;

use super::form::{FROM_MODS, Field, Group, Holds};
use super::variables::Variables;
use crate::editor::Editor;
use crate::preview::Declaration;
use crate::room::shapes::{self, BLOCKS};
use crate::room::{Sheet, rooms};
use crate::text::Data;

/// How much a pixel of dragging changes a number that may have a fraction.
const DRAG_STEP: f64 = 0.01;
/// A number whose range is wider than this is dragged in whole steps.
const WIDE_RANGE: f64 = 10_000.0;

pub(super) fn field(key: &str, holds: Holds, help: &str) -> Field {
    let label = key[..1].to_uppercase() + &key[1..];
    Field { label, path: vec![key.into()], help: help.into(), holds, hint: String::new(), optional: true }
}

pub(super) fn needed(field: Field) -> Field {
    Field { optional: false, ..field }
}

pub(super) fn text(key: &str, help: &str) -> Field {
    choice(key, [""; 0], help)
}

pub(super) fn choice(key: &str, choices: impl IntoIterator<Item = impl ToString>, help: &str) -> Field {
    field(key, Holds::Text(choices.into_iter().map(|it| it.to_string()).collect()), help)
}

fn number(number: schema::Number) -> Holds {
    let schema::Number { least, most, usual, whole } = number;
    Holds::Number {
        usual,
        least,
        most,
        step: if whole || most - least > WIDE_RANGE { 1.0 } else { DRAG_STEP },
    }
}

/// The manual's words, without its marks for code and links.
fn plain(words: &str) -> String {
    let mut text = words.replace('`', "");
    while let Some((before, link)) = text.split_once("](") {
        let after = link.split_once(')').map_or("", |(_, after)| after);
        text = before.replace('[', "") + after;
    }
    text
}

/// Makes the fields of one table in a room.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub(super) editor: &'a Editor,
    pub(super) sheet: &'a Sheet,
    pub(super) table: &'a Data,
}

impl Fields<'_> {
    /// A section's groups, with the keys that a row of widgets can hold.
    pub(super) fn of(self, section: &Section) -> Vec<Group> {
        let group = |(heading, keys): &(&'static str, &[AnyKey])| {
            (*heading, keys.iter().filter_map(|key| self.field(key)).collect())
        };
        section.groups.iter().map(group).collect()
    }

    fn field(self, key: AnyKey) -> Option<Field> {
        let is_idle = key.name == things::STOREY.name
            && self.sheet.data.get(schema::room::STOREYS.name).is_none()
            && self.table.get(key.name).is_none();
        if is_idle || key.needs.is_some_and(|other| self.table.get(other).is_none()) {
            return None;
        }
        let textures = || Holds::Text(self.editor.preview.textures.keys().cloned().collect());
        let words = |words: &[&str]| Holds::Text(words.iter().map(ToString::to_string).collect());
        let (holds, usual) = match key.holds.form() {
            Form::Number(height) if key.name == things::Z.name && key.absent != Absent::Refused => {
                (number(self.height(height)), "")
            }
            Form::Number(range) => (number(range), ""),
            Form::Amount(amount) => (number(amount.number), ""),
            Form::Among(among) => (Holds::Among(among.choices, among.usual), ""),
            Form::Flag(flag) => (Holds::Flag(flag.0), ""),
            Form::Tint(tint) => (Holds::Colour(tint.text()), ""),
            Form::Surface(surface) => (textures(), surface.0),
            Form::Block(block) => (textures(), block.0),
            Form::Named(named) => (Holds::Text(self.names(named.of)), named.usual),
            Form::Word(word) => (words(word.0), ""),
            Form::Side(_) => (words(&schema::Side::WORDS), ""),
            Form::Text(_) if key.name == "if" => (Holds::Code, ""),
            Form::Shaped(Shaped::Actions) => (Holds::Code, ""),
            Form::Text(_) => (words(&[]), ""),
            Form::Direction(_) => (Holds::Direction, ""),
            Form::Shaped(Shaped::Place) => (Holds::Vector(vec![0.0; 2]), ""),
            Form::Shaped(Shaped::Outline) => (Holds::Text(shape_names().map(String::from).collect()), ""),
            Form::Shaped(Shaped::Other(_)) => return None,
        };
        let hint = match (key.absent, &holds) {
            _ if let Some(Data::List(corners)) =
                self.table.get(key.name).filter(|_| key.name == cell::SHAPE.name) =>
            {
                format!("{} corners", corners.len())
            }
            (Absent::Means(words), Holds::Text(_) | Holds::Code) => plain(words),
            (Absent::Means(words), _) if shapes::EXTENT.contains(&key.name) => plain(words),
            _ => usual.to_owned(),
        };
        Some(Field {
            hint,
            optional: key.absent != Absent::Refused,
            ..field(key.name, holds, &plain(key.help))
        })
    }

    /// With no height of its own, a thing is the key's default above its cell's floor.
    fn height(self, key: schema::Number) -> schema::Number {
        let at = |axis: usize| self.table.list(things::AT.name).get(axis).and_then(Data::number);
        let storey = self.table.number_of(things::STOREY.name).unwrap_or(0.0) as usize;
        let floor = self.sheet.on(storey).floor([0, 1].map(|axis| at(axis).unwrap_or(-1.0).floor() as i32));
        schema::Number { usual: at(2).unwrap_or(floor + key.usual), ..key }
    }

    fn names(self, of: Names) -> Vec<String> {
        let preview = &self.editor.preview;
        match of {
            Names::Anything => Vec::new(),
            Names::Kind => preview.declared.kinds.keys().cloned().collect(),
            Names::Tile => preview.declared.tiles.keys().cloned().collect(),
            Names::Sprite => preview.sprites.keys().cloned().collect(),
            Names::Sound => preview.sounds.to_vec(),
            Names::Room => {
                self.editor.document.rooms().iter().map(|room| rooms::id(room).to_string()).collect()
            }
            Names::Spawn => self.editor.spawns_of(self.table.text_of(cell::PORTAL.name).unwrap_or_default()),
            Names::Entity => entity_names(self.sheet).into_iter().map(String::from).collect(),
        }
    }

    /// Adds the groups for a kind's or a tile type's `vars`, and takes out wiring that it has no use for.
    fn add_declared(self, groups: &mut Vec<Group>, declaration: Option<&Declaration>) {
        // Wiring that is written always shows, so that it can be taken off.
        if !is_wired(self.table) && !declaration.is_some_and(|it| it.acts) {
            groups.retain(|(heading, _)| *heading != WIRING);
        }
        let Some(declaration) = declaration else { return };
        let entities = entity_names(self.sheet);
        let preview = &self.editor.preview;
        let variables =
            Variables { preview, declaration, table: self.table, place: &["vars"], entities: &entities };
        groups.extend([("Variables", variables.fields(true)), (FROM_MODS, variables.fields(false))]);
    }

    pub(super) fn room(self) -> Vec<Group> {
        let within = |table: &str, labels: &[&str], section: &Section| {
            let (heading, mut fields) = self.of(section).remove(0);
            for (field, label) in fields.iter_mut().zip(labels) {
                field.label = (*label).into();
                field.path.insert(0, table.into());
            }
            (heading, fields)
        };
        let mut fog = within(schema::room::FOG.name, &["Fog", "Fog distance"], &schema::room::FOG_TABLE);
        // Until it needs a table, fog is written as its colour alone.
        if self.table.get(schema::room::FOG.name).and_then(Data::keys).is_none() {
            fog.1[0].path.truncate(1);
        }
        let water = within(
            schema::room::WATER.name,
            &["Surface", "Murk", "Murk distance"],
            &schema::room::WATER_TABLE,
        );
        [self.of(&schema::room::ROOM), vec![fog, water]].concat()
    }

    pub(super) fn cell(self) -> Vec<Group> {
        let has = |key: &str| self.table.get(key).is_some_and(|value| *value != Data::Flag(false));
        let has_material = has(cell::WALL.name) || has(cell::GLASS.name);
        let mut groups = self.of(&cell::CELL);
        for (_, fields) in &mut groups {
            // A row of buttons above the form chooses the shape.
            fields.retain(|field| match field.path[0].as_str() {
                key if BLOCKS.contains(&key) || key == cell::ENTITY.name => has(key),
                key if shapes::EXTENT.contains(&key) => has(key) || has_material,
                // The ground has no holes.
                key if key == cell::HOLE.name => has(key) || self.editor.storey > 0,
                key => key != cell::KEY.name || has(key) || has(cell::DOOR.name),
            });
            for field in fields.iter_mut().filter(|field| BLOCKS.contains(&&*field.path[0])) {
                field.label = if field.path == [cell::PORTAL.name] { "Leads to" } else { "Texture" }.into();
                field.optional = false;
            }
        }
        if has(cell::WALL.name) || has(cell::FACES.name) {
            let (heading, mut fields) = self.of(&cell::FACES_TABLE).remove(0);
            let is_shaped = self.table.keys().is_some_and(shapes::is_shaped);
            fields.retain(|field| is_shaped || field.path != [cell::TOP_FACE.name]);
            for field in &mut fields {
                field.label += " face";
                field.path.insert(0, cell::FACES.name.into());
            }
            groups.push((heading, fields));
        }
        // With a `do` or an `if`, a cell that is nothing else is a switch or a trigger.
        let implied = match () {
            () if has("door") => Some("door"),
            () if has("push") => Some("secret"),
            () if has("wall") || has("glass") => Some("switch"),
            () if has("portal") || has("entity") => None,
            () => Some("trigger"),
        };
        let declared = &self.editor.preview.declared;
        let tile =
            self.table.text_of("tile").or(implied).and_then(|tile| declared.tiles.get(&tile.to_lowercase()));
        let declaration = tile.or_else(|| declared.kinds.get(&self.table.text_of("entity")?.to_lowercase()));
        let is_plain = !has("tile") && matches!(implied, Some("switch" | "trigger")) && !is_wired(self.table);
        if !is_plain {
            self.add_declared(&mut groups, declaration);
        }
        groups
    }

    pub(super) fn entity(self) -> Vec<Group> {
        let kind = self.table.text_of(things::KIND.name).unwrap_or_default().to_lowercase();
        let declaration = self.editor.preview.declared.kinds.get(&kind);
        let key = things::KEY.name;
        let is_key = self.table.get(key).is_some()
            || declaration.is_some_and(|it| it.variables.iter().any(|variable| variable.name == key));
        let mut groups = self.of(&things::ENTITY);
        for (_, fields) in &mut groups {
            fields.retain(|field| is_key || field.path != [key]);
            for field in fields.iter_mut().filter(|field| field.path == [things::HEALTH.name]) {
                let usual = declaration.map_or(0.0, |it| it.health);
                field.holds = number(schema::Number { usual, ..things::HEALTH.holds });
            }
        }
        self.add_declared(&mut groups, declaration);
        groups
    }

    /// A page or a choice. Only a page has a speaker.
    pub(super) fn line(self, is_page: bool) -> Vec<Field> {
        let fields = self.of(&sequences::LINE).into_iter().flat_map(|(_, fields)| fields);
        fields.filter(|field| is_page || field.path != [sequences::LINE_SPEAKER.name]).collect()
    }
}

fn is_wired(table: &Data) -> bool {
    table.get("do").is_some() || table.get("if").is_some()
}

fn entity_names(sheet: &Sheet) -> Vec<&str> {
    sheet.data.list("entity").iter().filter_map(|entity| entity.text_of("name")).collect()
}
