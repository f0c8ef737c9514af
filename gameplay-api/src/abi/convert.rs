//! Turns types and values into their form in the ABI, and back.

use super::*;
use crate::{Element, Entity, Name, Number, Type, Value};

impl Type {
    /// The type that an `EC_TYPE_` code stands for.
    pub fn from_code(code: u32) -> Option<Self> {
        let element = |code: u32| Element::ALL.into_iter().find(|element| element.ty().code() == code);
        let item = element(code % EC_LIST_OF)?;
        match code - item.ty().code() {
            0 => Some(item.ty()),
            EC_LIST_OF => Some(Self::List(item)),
            keys if keys % EC_KEYED_BY == 0 => Some(Self::Map(element(keys / EC_KEYED_BY)?, item)),
            _ => None,
        }
    }

    /// Its `EC_TYPE_` code.
    pub const fn code(self) -> u32 {
        match self {
            Self::Number => EC_TYPE_NUMBER,
            Self::Vector => EC_TYPE_VECTOR,
            Self::Entity => EC_TYPE_ENTITY,
            Self::Name => EC_TYPE_NAME,
            Self::List(item) => EC_LIST_OF + item.ty().code(),
            Self::Map(key, item) => EC_KEYED_BY * key.ty().code() + item.ty().code(),
        }
    }
}

impl From<Value> for EcValue {
    fn from(value: Value) -> Self {
        let (vector, word) = match value {
            Value::Number(number) => (Vec3::ZERO, number.0),
            Value::Vector(vector) => (vector, 0),
            Value::Entity(Entity(bits))
            | Value::Name(Name(bits))
            | Value::List(_, bits)
            | Value::Map(_, _, bits) => (Vec3::ZERO, bits.cast_signed()),
        };
        Self { ty: value.ty().code(), vector, word }
    }
}

impl EcValue {
    /// What this holds, unless its type code is unknown.
    #[inline]
    pub fn checked(self) -> Option<Value> {
        match self.ty {
            EC_TYPE_NUMBER => Some(Value::Number(Number(self.word))),
            EC_TYPE_VECTOR => Some(Value::Vector(self.vector)),
            EC_TYPE_ENTITY => Some(Value::Entity(Entity(self.word.cast_unsigned()))),
            EC_TYPE_NAME => Some(Value::Name(Name(self.word.cast_unsigned()))),
            code => Value::collection(Type::from_code(code)?, self.word.cast_unsigned()),
        }
    }
}
