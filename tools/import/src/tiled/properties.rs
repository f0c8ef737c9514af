//! Turns Tiled's custom properties into a room's keys.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use tiled::{PropertyValue, Tileset};
use toml_edit::Value;

use super::classes::{Classes, ENUM_INDEX, Owner, UNSET_COLOUR};
use super::layers::Layers;
use crate::Report;
use crate::keys::{Key, Keys, Origin};

/// The most parts that a property's name may have between dots.
const DEEPEST: usize = 16;
const IN_THE_PROJECT: &str = "they are in the map's `.tiled-project`; name that with `--project`";

pub(super) struct Properties {
    /// The name of each object that has one or needs one, by its id.
    names: HashMap<u32, String>,
    classes: Classes,
}

impl Properties {
    pub(super) fn new(layers: &Layers<'_>, classes: Classes) -> Self {
        let objects = || layers.objects.iter().flat_map(|(_, layer)| layer.objects());
        let mut linked = HashSet::new();
        for object in objects() {
            let own = classes.filled(Owner::Object, &object.user_type, &object.properties);
            own.values().for_each(|value| add_links(value, &mut linked));
        }
        let named = objects().filter_map(|object| match object.name.trim() {
            "" => linked.contains(&object.id()).then(|| (object.id(), format!("object{}", object.id()))),
            name => Some((object.id(), name.to_owned())),
        });
        Self { names: named.collect(), classes }
    }

    /// What the room calls an object: its own name, or one made up so that another can link to it.
    pub(super) fn name_of<'a>(&'a self, object: &'a tiled::ObjectData) -> Option<&'a str> {
        let own = Some(object.name.trim()).filter(|name| !name.is_empty());
        own.or_else(|| self.names.get(&object.id()).map(String::as_str))
    }

    /// The properties of a layer, without its groups'.
    pub(super) fn of_one_layer(&self, layer: &tiled::Layer<'_>, report: &mut Report) -> Keys {
        let own = self.classes.filled(Owner::Layer, &layer.user_type, &layer.properties);
        self.keys(&own, &format!("layer `{}`", layer.name), report)
    }

    /// The properties of a tile's tileset, and then its own.
    pub(super) fn of_tile(&self, tileset: &Tileset, id: u32, report: &mut Report) -> Keys {
        let mut keys = self.of_tileset(tileset, report);
        if let Some(tile) = tileset.get_tile(id) {
            let own = self.classes.filled(Owner::Tile, &tile.user_type, &tile.properties);
            self.add(&mut keys, "", &own, &tile_label(tileset, id), report);
        }
        keys
    }

    fn of_tileset(&self, tileset: &Tileset, report: &mut Report) -> Keys {
        let own = self.classes.filled(Owner::Tileset, &tileset.user_type, &tileset.properties);
        self.keys(&own, &format!("tileset `{}`", tileset.name), report)
    }

    pub(super) fn of_map(&self, map: &tiled::Map, report: &mut Report) -> Keys {
        self.keys(&self.classes.filled(Owner::Map, &map.user_type, &map.properties), "the map", report)
    }

    /// An object's properties, over its tile's, over its class's. `shown` are the keys that its name, rotation and
    /// size give, which were set for this object and so come before its class's defaults.
    pub(super) fn of_object(
        &self,
        object: &tiled::Object<'_>,
        label: &str,
        shown: &Keys,
        report: &mut Report,
    ) -> Keys {
        let placed = object.get_tile();
        let tile = placed.and_then(|placed| placed.get_tile());
        let tile_class = tile.as_ref().map_or("", |tile| &tile.user_type);
        let (class, defaults) = match object.user_type.as_str() {
            "" => {
                let for_object = self.classes.defaults(Owner::Object, tile_class);
                (tile_class, for_object.or(self.classes.defaults(Owner::Tile, tile_class)))
            }
            class => (class, self.classes.defaults(Owner::Object, class)),
        };
        let mut defaults = defaults.cloned().unwrap_or_default();
        let mut of_tile = tile.as_ref().map(|tile| tile.properties.clone()).unwrap_or_default();
        // Emptying a property is how a default is taken away.
        defaults.retain(|name, _| !object.properties.contains_key(name) && !of_tile.contains_key(name));

        let mut keys = placed.map(|placed| self.of_tileset(placed.get_tileset(), report)).unwrap_or_default();
        let mut inherited = self.keys(&defaults, &format!("class `{class}`"), report);
        inherited.retain(|key| shown.iter().all(|own| own.path != key.path));
        keys.extend(inherited.iter().cloned());
        if let Some(placed) = placed {
            of_tile = self.classes.completed(Owner::Tile, tile_class, &of_tile);
            self.add(&mut keys, "", &of_tile, &tile_label(placed.get_tileset(), placed.id()), report);
        }
        let own = self.classes.completed(Owner::Object, class, &object.properties);
        self.add(&mut keys, "", &own, label, report);
        keys
    }

    fn keys(&self, properties: &tiled::Properties, owner: &str, report: &mut Report) -> Keys {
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
            } else if let Some((enum_name, index)) = as_enum(value) {
                let words = self.classes.words(enum_name);
                if words.is_none() {
                    report.leave_out(format!("the words of enum `{enum_name}`"), IN_THE_PROJECT);
                }
                // The word is what its author chose. A variable that holds a number takes its place in the list.
                let number = key(i64::from(index).into());
                keys.set(match words.and_then(|words| words.get(usize::try_from(index).ok()?)) {
                    Some(word) => {
                        key(meant_by(word).unwrap_or(word.into())).or_else(Keys::from_iter([number]), None)
                    }
                    None => number,
                });
            } else if let PropertyValue::ClassValue { property_type, properties } = value {
                if !property_type.is_empty()
                    && self.classes.defaults(Owner::Property, property_type).is_none()
                {
                    report
                        .leave_out(format!("the default values of class `{property_type}`"), IN_THE_PROJECT);
                }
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
            _ if let Some((_, index)) = as_enum(value) => i64::from(index).into(),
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

/// The name and the index of an enum that is stored as a number.
fn as_enum(value: &PropertyValue) -> Option<(&str, i32)> {
    let PropertyValue::ClassValue { property_type, properties } = value else { return None };
    let PropertyValue::IntValue(index) = properties.get(ENUM_INDEX)? else { return None };
    Some((property_type, *index))
}

pub(super) fn tile_label(tileset: &Tileset, id: u32) -> String {
    format!("tile {id} in tileset `{}`", tileset.name)
}

/// Whether a key says yes or no, as a Boolean or in words.
pub(super) fn as_flag(key: &Key) -> Option<bool> {
    key.value.as_bool().or_else(|| meant_by(key.value.as_str()?)?.as_bool())
}

/// A key's finite number, whether or not it was typed as text.
pub(super) fn as_number(key: &Key) -> Option<f64> {
    let value = key.value.as_str().and_then(meant_by).unwrap_or(key.value.clone());
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).filter(|number| number.is_finite())
}

/// A new property is text in Tiled, so numbers and Booleans are often typed into one. So are lists, as TOML has them.
fn meant_by(text: &str) -> Option<Value> {
    if text.trim().starts_with('[') {
        return text.trim().parse().ok();
    }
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
        other => *other == UNSET_COLOUR,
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
