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
    /// Two or three numbers; z is 0 if left out.
    Vector(Vec3),
    /// Text, as written.
    Text(String),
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
    let number = |item: Item<'_>| item.number(i16::MIN.into()..=i16::MAX.into()).map(from_number);
    match item.raw() {
        DeValue::Boolean(on) => Some(Value::Number(Fixed::from_int((*on).into()))),
        DeValue::String(text) => Some(Value::Text(text.to_string())),
        DeValue::Array(_) => match item.list().map(number).collect::<Option<Vec<Fixed>>>()?[..] {
            [x, y] => Some(Value::Vector(Vec3 { x, y, z: Fixed::ZERO })),
            [x, y, z] => Some(Value::Vector(Vec3 { x, y, z })),
            _ => item.expected("a list of two or three numbers"),
        },
        _ => number(item).map(Value::Number),
    }
}
