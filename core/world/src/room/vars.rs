//! The values that a room gives to variables and fields.

use gameplay_api::{Fixed, Vec3};
use toml::de::DeValue;

use crate::reader::Item;
use crate::units::from_number;
use crate::{Located, Name};

/// A value that a room gives to a script's variable or a tile's field.
#[derive(Clone, Debug, PartialEq)]
pub struct Var {
    /// The variable. One in a nested table is joined by dots: `swim.flow`.
    pub name: Name,
    /// Its value.
    pub value: Located<Value>,
}

/// What a room can give a variable.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Value {
    /// A number; `true` is 1 and `false` 0.
    Number(Fixed),
    /// Several values, which may be a [`vector`](Self::vector).
    List(Vec<Value>),
    /// Text, as written.
    Text(String),
}

impl Value {
    /// The vector that it is, if it is two or three numbers. z is 0 if it is left out.
    pub fn vector(&self) -> Option<Vec3> {
        let Self::List(items) = self else { return None };
        match items[..] {
            [Self::Number(x), Self::Number(y)] => Some(Vec3 { x, y, z: Fixed::ZERO }),
            [Self::Number(x), Self::Number(y), Self::Number(z)] => Some(Vec3 { x, y, z }),
            _ => None,
        }
    }

    /// The text that it is, or those that it lists.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let values = if let Self::List(items) = self { items } else { std::slice::from_ref(self) };
        values
            .iter()
            .filter_map(|value| if let Self::Text(text) = value { Some(text.as_str()) } else { None })
    }
}

pub(crate) fn read_vars(table: Item<'_>) -> Vec<Var> {
    let mut vars = Vec::new();
    for item in table.entries() {
        let name = item.key_name();
        if item.raw().is_table() {
            vars.extend(read_vars(item).into_iter().map(|mut inner| {
                inner.name.value.insert_str(0, &format!("{}.", *name));
                inner
            }));
        } else if let Some(value) = read_value(item) {
            vars.push(Var { name, value: item.located(value) });
        }
    }
    vars
}

fn read_value(item: Item<'_>) -> Option<Value> {
    match item.raw() {
        DeValue::Boolean(on) => Some(Value::Number(Fixed::from_int((*on).into()))),
        DeValue::String(text) => Some(Value::Text(text.to_string())),
        DeValue::Array(_) => item.list().map(read_value).collect::<Option<_>>().map(Value::List),
        _ => item.number(i16::MIN.into()..=i16::MAX.into()).map(from_number).map(Value::Number),
    }
}
