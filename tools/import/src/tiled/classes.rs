//! The default values of Tiled's classes. A map holds only what differs from them; they are in its `.tiled-project`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use embercast_files::Folder;
use embercast_world::Problem;
use serde_json::Value;
use tiled::{Properties, PropertyValue};

use super::FILE_BYTES;
use super::json::{self, list};
use crate::Report;

/// Values in all the classes together, with those of the classes inside them.
const MOST_VALUES: usize = 100_000;
/// How deep classes may lie inside each other.
const DEEPEST: usize = 16;

/// An enum that is stored as a number is held as a class's value whose one member has this name.
pub(super) const ENUM_INDEX: &str = "<index>";

/// What a class is given to, as `useAs` calls it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Owner {
    Map,
    Layer,
    Object,
    Tile,
    Tileset,
    Property,
}

impl Owner {
    fn word(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Layer => "layer",
            Self::Object => "object",
            Self::Tile => "tile",
            Self::Tileset => "tileset",
            Self::Property => "property",
        }
    }
}

#[derive(Default)]
pub(super) struct Classes {
    /// Each class's members, by what it may be given to and its name.
    members: HashMap<(&'static str, String), Properties>,
    /// Each enum's words in order. One whose values are flags has none.
    enums: HashMap<String, Vec<String>>,
}

impl Classes {
    /// Those of the project `named`, or else of the one in the map's folder or the nearest above it.
    pub(super) fn for_map(map: &Path, named: Option<&Path>, report: &mut Report) -> Result<Self, Problem> {
        let mut found = Vec::new();
        for file in named.map_or_else(|| projects_near(map), |named| vec![named.to_owned()]) {
            let classes = Self::read(&file)?;
            if !classes.members.is_empty() || !classes.enums.is_empty() {
                found.push((file, classes));
            }
        }
        if let [(one, _), (other, _), ..] = &found[..] {
            let [one, other] = [one, other].map(|file| file.display());
            let why = format!("both {one} and {other} have classes; name this map's with `--project`");
            return Err(Problem::in_file(map, why));
        }
        let Some((file, classes)) = found.pop() else { return Ok(Self::default()) };
        report.note(format!("The default values of classes are those in {}.", file.display()));
        Ok(classes)
    }

    fn read(file: &Path) -> Result<Self, Problem> {
        let top = json::value(&embercast_files::read_source(file, FILE_BYTES)?)?;
        // Types that are exported from a project are the bare list.
        let types = match &top {
            Value::Array(types) => &types[..],
            _ if top["propertyTypes"].is_array() || top["folders"].is_array() => list(&top["propertyTypes"]),
            _ => return Err(Problem::in_file(file, "this is not a project of Tiled's")),
        };
        // The first types were all enums, and did not say so.
        let is_known = |kind: &Value| kind.is_null() || kind == "class" || kind == "enum";
        if let Some(other) = types.iter().find(|definition| !is_known(&definition["type"])) {
            let why = format!(
                "the type of {} is {}, and should be \"class\" or \"enum\"",
                other["name"], other["type"]
            );
            return Err(Problem::in_file(file, why));
        }
        let definitions = types.iter().filter(|definition| definition["type"] == "class");
        let named: Vec<(&str, &Value)> = definitions
            .map(|definition| (definition["name"].as_str().unwrap_or_default(), definition))
            .collect();
        let for_values = named.iter().filter(|(_, definition)| is_for(definition, Owner::Property));
        let mut reader =
            Reader { file, definitions: for_values.copied().collect(), values_left: MOST_VALUES };
        let mut classes = Self::default();
        for (name, definition) in named {
            let members = reader.members(name, definition, 0)?;
            let owners =
                [Owner::Map, Owner::Layer, Owner::Object, Owner::Tile, Owner::Tileset, Owner::Property];
            for owner in owners.into_iter().filter(|owner| is_for(definition, *owner)) {
                classes.members.insert((owner.word(), name.to_owned()), members.clone());
            }
        }
        for definition in types.iter().filter(|definition| definition["type"] != "class") {
            let words = if definition["valuesAsFlags"] == true { &[] } else { list(&definition["values"]) };
            let words = words.iter().map(|word| word.as_str().unwrap_or_default().to_owned()).collect();
            classes.enums.insert(definition["name"].as_str().unwrap_or_default().to_owned(), words);
        }
        Ok(classes)
    }

    /// An enum's words, if it is known.
    pub(super) fn words(&self, name: &str) -> Option<&[String]> {
        self.enums.get(name).map(Vec::as_slice)
    }

    /// The members of a class, if there is one of this name for such an owner.
    pub(super) fn defaults(&self, owner: Owner, class: &str) -> Option<&Properties> {
        self.members.get(&(owner.word(), class.to_owned()))
    }

    /// An owner's properties over the members of its class.
    pub(super) fn filled(&self, owner: Owner, class: &str, own: &Properties) -> Properties {
        let mut all = self.defaults(owner, class).cloned().unwrap_or_default();
        all.extend(self.completed(owner, class, own));
        all
    }

    /// Only an owner's own properties, in which each value of a class has all of its members.
    pub(super) fn completed(&self, owner: Owner, class: &str, own: &Properties) -> Properties {
        let members = self.defaults(owner, class);
        let complete = |(name, value): (&String, &PropertyValue)| {
            let value = match members.and_then(|members| members.get(name)) {
                // What a member sets of its own class counts before that class's defaults.
                Some(member) if !matches!(member, PropertyValue::ListValue(_)) => {
                    typed_like(value.clone(), member)
                }
                _ => self.filled_value(value),
            };
            (name.clone(), value)
        };
        own.iter().map(complete).collect()
    }

    fn filled_value(&self, value: &PropertyValue) -> PropertyValue {
        match value {
            PropertyValue::ClassValue { property_type, properties } => PropertyValue::ClassValue {
                property_type: property_type.clone(),
                properties: self.filled(Owner::Property, property_type, properties),
            },
            PropertyValue::ListValue(items) => {
                PropertyValue::ListValue(items.iter().map(|item| self.filled_value(item)).collect())
            }
            plain => plain.clone(),
        }
    }
}

fn projects_near(map: &Path) -> Vec<PathBuf> {
    let map = embercast_disk::real_path(map).unwrap_or_else(|_| map.to_owned());
    let inside = |folder: &Path| -> Vec<PathBuf> {
        let files = Folder::Disk(folder.to_owned()).list_files("", &["tiled-project"]);
        files.into_iter().map(|file| folder.join(file)).collect()
    };
    map.ancestors().skip(1).map(inside).find(|files| !files.is_empty()).unwrap_or_default()
}

/// Before `useAs` there was none, and a class was for anything.
fn is_for(definition: &Value, owner: Owner) -> bool {
    definition["useAs"].as_array().is_none_or(|uses| uses.iter().any(|word| word == owner.word()))
}

/// A value with the type of the member that it sets. Inside a class, JSON gives values no types of their own.
fn typed_like(value: PropertyValue, member: &PropertyValue) -> PropertyValue {
    use PropertyValue::{ClassValue, ColorValue, FileValue, FloatValue, IntValue, ObjectValue, StringValue};
    match (value, member) {
        (StringValue(text), ColorValue(_)) => text.parse().map_or(StringValue(text), ColorValue),
        (StringValue(text), FileValue(_)) => FileValue(text),
        (FloatValue(index), ClassValue { property_type, properties })
            if properties.contains_key(ENUM_INDEX) =>
        {
            enum_value(property_type, index as i32)
        }
        (IntValue(index), ClassValue { property_type, properties })
            if properties.contains_key(ENUM_INDEX) =>
        {
            enum_value(property_type, index)
        }
        (FloatValue(id), ObjectValue(_)) => ObjectValue(id as u32),
        (ClassValue { properties: own, .. }, ClassValue { property_type, properties }) => {
            let mut properties = properties.clone();
            for (name, value) in own {
                let value = properties.get(&name).map_or(value.clone(), |member| typed_like(value, member));
                properties.insert(name, value);
            }
            ClassValue { property_type: property_type.clone(), properties }
        }
        (value, _) => value,
    }
}

fn enum_value(name: &str, index: i32) -> PropertyValue {
    let properties = Properties::from([(ENUM_INDEX.to_owned(), PropertyValue::IntValue(index))]);
    PropertyValue::ClassValue { property_type: name.to_owned(), properties }
}

struct Reader<'a> {
    file: &'a Path,
    /// The classes that a member may be of.
    definitions: HashMap<&'a str, &'a Value>,
    values_left: usize,
}

impl Reader<'_> {
    fn members(&mut self, class: &str, definition: &Value, depth: usize) -> Result<Properties, Problem> {
        let mut members = Properties::new();
        for member in list(&definition["members"]) {
            let name = member["name"].as_str().unwrap_or_default();
            members.insert(name.to_owned(), self.typed(class, member, depth)?);
        }
        Ok(members)
    }

    /// A member, or an item of a list: its `type`, its `value`, and perhaps its `propertyType`.
    fn typed(&mut self, class: &str, member: &Value, depth: usize) -> Result<PropertyValue, Problem> {
        let refuse = |why: String| Problem::in_file(self.file, format!("class `{class}` {why}"));
        if depth > DEEPEST {
            return Err(refuse(format!("is inside itself, or nested over the limit of {DEEPEST} deep")));
        }
        let left = self.values_left.checked_sub(1);
        self.values_left =
            left.ok_or_else(|| refuse(format!("takes it over the limit of {MOST_VALUES} values")))?;
        let value = &member["value"];
        let wrong =
            |what: &str| refuse(format!("has {value} for {}, which should be {what}", member["name"]));
        Ok(match (member["type"].as_str().unwrap_or_default(), value) {
            ("class", _) => {
                let name =
                    member["propertyType"].as_str().or(member["propertytype"].as_str()).unwrap_or_default();
                let properties = match self.definitions.get(name).copied() {
                    Some(definition) => self.members(name, definition, depth + 1)?,
                    None => Properties::new(),
                };
                let default = PropertyValue::ClassValue { property_type: name.to_owned(), properties };
                if value.is_null() { default } else { typed_like(bare(value), &default) }
            }
            ("int", _) if let Some(name) = member["propertyType"].as_str() => {
                enum_value(name, value.as_i64().unwrap_or_default() as i32)
            }
            ("list", _) => {
                let items = list(value).iter().map(|item| self.typed(class, item, depth + 1));
                PropertyValue::ListValue(items.collect::<Result<_, _>>()?)
            }
            ("color", Value::String(text)) if !text.is_empty() => {
                PropertyValue::ColorValue(text.parse().map_err(|()| wrong("a colour"))?)
            }
            ("color", _) => UNSET_COLOUR,
            ("file", _) => PropertyValue::FileValue(value.as_str().unwrap_or_default().to_owned()),
            ("object", _) => PropertyValue::ObjectValue(0),
            _ => bare(value),
        })
    }
}

/// Stands for a member that is a colour, and has none yet. No key has a use for clear black.
pub(super) const UNSET_COLOUR: PropertyValue =
    PropertyValue::ColorValue(tiled::Color { alpha: 0, red: 0, green: 0, blue: 0 });

fn bare(value: &Value) -> PropertyValue {
    match value {
        Value::Bool(on) => PropertyValue::BoolValue(*on),
        Value::Number(number) => match number.as_i64().and_then(|whole| i32::try_from(whole).ok()) {
            Some(whole) => PropertyValue::IntValue(whole),
            None => PropertyValue::FloatValue(number.as_f64().unwrap_or_default() as f32),
        },
        Value::Array(items) => PropertyValue::ListValue(
            items.iter().map(|item| bare(item.get("value").unwrap_or(item))).collect(),
        ),
        Value::Object(members) => PropertyValue::ClassValue {
            property_type: String::new(),
            properties: members.iter().map(|(name, value)| (name.clone(), bare(value))).collect(),
        },
        Value::String(text) => PropertyValue::StringValue(text.clone()),
        Value::Null => PropertyValue::StringValue(String::new()),
    }
}
