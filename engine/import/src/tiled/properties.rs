//! Turns Tiled's custom properties into a room's keys.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use tiled::{PropertyValue, Tileset};
use toml_edit::Value;

use super::layers::{Layers, Lineage};
use crate::Report;
use crate::keys::{Key, Keys, Origin};

/// The most parts that a property's name may have between dots.
const DEEPEST: usize = 16;

pub(super) struct Properties {
    /// The name of each object that has one or needs one, by its id.
    names: HashMap<u32, String>,
}

impl Properties {
    pub(super) fn new(layers: &Layers<'_>) -> Self {
        let objects = || layers.objects.iter().flat_map(|(_, layer)| layer.objects());
        let mut linked = HashSet::new();
        objects()
            .for_each(|object| object.properties.values().for_each(|value| add_links(value, &mut linked)));
        let named = objects().filter_map(|object| match object.name.trim() {
            "" => linked.contains(&object.id()).then(|| (object.id(), format!("object{}", object.id()))),
            name => Some((object.id(), name.to_owned())),
        });
        Self { names: named.collect() }
    }

    /// What the room calls an object: its own name, or one made up so that another can link to it.
    pub(super) fn name_of<'a>(&'a self, object: &'a tiled::ObjectData) -> Option<&'a str> {
        let own = Some(object.name.trim()).filter(|name| !name.is_empty());
        own.or_else(|| self.names.get(&object.id()).map(String::as_str))
    }

    /// The properties of a layer's groups, and then its own.
    pub(super) fn of_layer(&self, lineage: &Lineage<'_>, report: &mut Report) -> Keys {
        let mut keys = Keys::default();
        for layer in &lineage.0 {
            self.add(&mut keys, "", &layer.properties, &format!("layer `{}`", layer.name), report);
        }
        keys
    }

    /// The properties of a tile's tileset, and then its own.
    pub(super) fn of_tile(&self, tileset: &Tileset, id: u32, report: &mut Report) -> Keys {
        let mut keys = self.keys(&tileset.properties, &format!("tileset `{}`", tileset.name), report);
        if let Some(tile) = tileset.get_tile(id) {
            self.add(&mut keys, "", &tile.properties, &tile_label(tileset, id), report);
        }
        keys
    }

    pub(super) fn keys(&self, properties: &tiled::Properties, owner: &str, report: &mut Report) -> Keys {
        let mut keys = Keys::default();
        self.add(&mut keys, "", properties, owner, report);
        keys
    }

    /// A class's members are a table's keys, as if their names had the class's and a dot before them.
    fn add(
        &self,
        keys: &mut Keys,
        prefix: &str,
        properties: &tiled::Properties,
        owner: &str,
        report: &mut Report,
    ) {
        let mut sorted: Vec<_> = properties.iter().collect();
        sorted.sort_by_key(|(name, _)| *name);
        for (name, value) in sorted {
            let name = format!("{prefix}{name}");
            let label: Rc<str> = format!("property `{name}` of {owner}").into();
            let key = |value: Value| Key { origin: Origin::Author(label.clone()), ..Key::new(&name, value) };
            if name.split('.').count() > DEEPEST {
                report.leave_out(&*label, format!("it is nested over the limit of {DEEPEST} deep"));
            } else if let PropertyValue::ClassValue { properties, .. } = value {
                self.add(keys, &format!("{name}."), properties, owner, report);
            } else if !is_unset(value) {
                match self.value(value) {
                    Some(value) => keys.set(match value.as_str().and_then(meant_by) {
                        Some(meant) => key(value).or_else(Keys::from_iter([key(meant)]), None),
                        None => key(value),
                    }),
                    None => report.leave_out(&*label, "it leads to no object with a name"),
                }
            }
        }
    }

    fn value(&self, value: &PropertyValue) -> Option<Value> {
        Some(match value {
            PropertyValue::BoolValue(on) => (*on).into(),
            PropertyValue::IntValue(whole) => i64::from(*whole).into(),
            // By way of its digits, or 0.1 would be written as 0.10000000149011612.
            PropertyValue::FloatValue(number) => meant_by(&number.to_string())?,
            PropertyValue::StringValue(text) => text.into(),
            PropertyValue::ColorValue(tiled::Color { red, green, blue, alpha }) => {
                let opacity = if *alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") };
                format!("#{red:02x}{green:02x}{blue:02x}{opacity}").into()
            }
            // Rooms, textures and sounds all go by their files' stems.
            PropertyValue::FileValue(file) => Path::new(&file.replace('\\', "/"))
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .as_ref()
                .into(),
            PropertyValue::ObjectValue(id) => self.names.get(id)?.into(),
            PropertyValue::ListValue(items) => {
                items.iter().map(|item| self.value(item)).collect::<Option<_>>()?
            }
            PropertyValue::ClassValue { properties, .. } => {
                let mut members: Vec<_> = properties.iter().collect();
                members.sort_by_key(|(name, _)| *name);
                members
                    .into_iter()
                    .map(|(name, value)| Some((name, self.value(value)?)))
                    .collect::<Option<_>>()?
            }
        })
    }
}

pub(super) fn tile_label(tileset: &Tileset, id: u32) -> String {
    format!("tile {id} in tileset `{}`", tileset.name)
}

/// Whether a key says yes or no, as a Boolean or in words.
pub(super) fn as_flag(key: &Key) -> Option<bool> {
    key.value.as_bool().or_else(|| meant_by(key.value.as_str()?)?.as_bool())
}

/// A new property is text in Tiled, so numbers and Booleans are often typed into one.
fn meant_by(text: &str) -> Option<Value> {
    let text = text.trim().to_lowercase();
    let whole = || text.parse::<i64>().map(Value::from).ok();
    text.parse::<bool>()
        .map(Value::from)
        .ok()
        .or_else(whole)
        .or_else(|| text.parse::<f64>().map(Value::from).ok())
}

/// Whether it is as Tiled leaves a property that was added and never given a value.
fn is_unset(value: &PropertyValue) -> bool {
    match value {
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.is_empty(),
        PropertyValue::ObjectValue(id) => *id == 0,
        _ => false,
    }
}

fn add_links(value: &PropertyValue, linked: &mut HashSet<u32>) {
    match value {
        PropertyValue::ObjectValue(id) if *id != 0 => drop(linked.insert(*id)),
        PropertyValue::ListValue(items) => items.iter().for_each(|item| add_links(item, linked)),
        PropertyValue::ClassValue { properties, .. } => {
            properties.values().for_each(|value| add_links(value, linked))
        }
        _ => {}
    }
}
