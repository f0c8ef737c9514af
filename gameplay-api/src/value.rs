//! What a field, a script variable or an argument can hold.

use core::fmt;

use crate::{Fixed, Vec3};

/// A handle to an entity of the present room; 0 is nobody.
///
/// A handle outlives its entity harmlessly: it then gets an error, and never reaches another entity.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(pub u64);

impl Entity {
    /// No entity.
    pub const NOBODY: Self = Self(0);
}

/// A name or a short text, as the 64-bit FNV-1a hash of its UTF-8 bytes; 0 is the empty name.
///
/// It is the same in every run. Names from scripts and rooms are in lower case.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub u64);

impl Name {
    /// The empty name.
    pub const NONE: Self = Self(0);

    /// The name with this spelling. Write it in lower case, as the host keeps every name, flag and key.
    pub const fn of(text: &str) -> Self {
        const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
        const PRIME: u64 = 0x100_0000_01b3;
        let mut hash = OFFSET_BASIS;
        let mut rest = text.as_bytes();
        while let [byte, after @ ..] = rest {
            hash = (hash ^ *byte as u64).wrapping_mul(PRIME);
            rest = after;
        }
        if text.is_empty() { Self::NONE } else { Self(hash) }
    }
}

/// A 48.16 fixed-point number: as fine as a length, and wide enough for a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub i64);

impl Number {
    /// Nothing, or false.
    pub const ZERO: Self = Self(0);
    /// One, or true.
    pub const ONE: Self = Self::from_int(1);

    /// A whole number.
    pub const fn from_int(whole: i32) -> Self {
        Self((whole as i64) << Fixed::FRACTION_BITS)
    }

    /// The whole part, rounded toward zero.
    pub fn whole(self) -> i32 {
        (self.0 / Self::ONE.0).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// The least whole number that is not below it.
    pub fn rounded_up(self) -> i32 {
        self.whole().saturating_add(i32::from(self.0 % Self::ONE.0 > 0))
    }

    /// The nearest [`Fixed`].
    pub fn fixed(self) -> Fixed {
        Fixed::saturate(self.0)
    }

    /// The product, rounded toward zero.
    pub fn saturating_mul(self, other: Self) -> Self {
        Self::saturate(i128::from(self.0) * i128::from(other.0) / i128::from(Self::ONE.0))
    }

    /// The quotient, rounded toward zero, unless `divisor` is zero.
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        (i128::from(self.0) << Fixed::FRACTION_BITS).checked_div(divisor.0.into()).map(Self::saturate)
    }

    /// Reads digits with an optional sign and point, such as `-2.5`, to the nearest step.
    pub fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let places = fraction.len().min(12);
        let scaled = digits()
            .take(whole.len() + places)
            .fold(0_i128, |sum, digit| (sum * 10 + i128::from(digit - b'0')).min(1 << 100));
        let tens = 10_i128.pow(places as u32);
        let size = ((scaled << Fixed::FRACTION_BITS) + tens / 2) / tens;
        Some(Self::saturate(if text.starts_with('-') { -size } else { size }))
    }

    fn saturate(raw: i128) -> Self {
        Self(raw.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }
}

impl From<Fixed> for Number {
    fn from(value: Fixed) -> Self {
        Self(value.0.into())
    }
}

/// Shows up to three decimals, and none that is not needed.
impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let thousandths = (u128::from(self.0.unsigned_abs()) * 1000 + (1 << 15)) >> Fixed::FRACTION_BITS;
        let sign = if self.0 < 0 && thousandths > 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:03}", thousandths / 1000, thousandths % 1000);
        out.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// What a list or a map can hold. Neither holds another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Element {
    /// A [`Number`].
    Number,
    /// A [`Vec3`].
    Vector,
    /// An [`Entity`].
    Entity,
    /// A [`Name`].
    Name,
}

impl Element {
    /// All of them.
    pub const ALL: [Self; 4] = [Self::Number, Self::Vector, Self::Entity, Self::Name];

    /// The type of one on its own.
    pub const fn ty(self) -> Type {
        match self {
            Self::Number => Type::Number,
            Self::Vector => Type::Vector,
            Self::Entity => Type::Entity,
            Self::Name => Type::Name,
        }
    }

    /// What scripts call it.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Vector => "vector",
            Self::Entity => "entity",
            Self::Name => "name",
        }
    }
}

/// The type of a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    /// A [`Number`], which also serves for yes and no.
    Number,
    /// A [`Vec3`].
    Vector,
    /// An [`Entity`].
    Entity,
    /// A [`Name`].
    Name,
    /// A list of these.
    List(Element),
    /// A map with keys of the first sort, and values of the second.
    Map(Element, Element),
}

impl Type {
    /// Zero, nobody, the empty name, or an empty list or map.
    pub const fn zero(self) -> Value {
        match self {
            Self::Number => Value::Number(Number::ZERO),
            Self::Vector => Value::Vector(Vec3::ZERO),
            Self::Entity => Value::Entity(Entity::NOBODY),
            Self::Name => Value::Name(Name::NONE),
            Self::List(item) => Value::List(item, 0),
            Self::Map(key, item) => Value::Map(key, item, 0),
        }
    }

    /// What it is as an item, unless it is a list or a map.
    pub fn element(self) -> Option<Element> {
        Element::ALL.into_iter().find(|element| element.ty() == self)
    }

    /// Whether it is a list or a map with items or keys of this sort.
    pub fn holds(self, element: Element) -> bool {
        match self {
            Self::List(item) => item == element,
            Self::Map(key, item) => key == element || item == element,
            _ => false,
        }
    }

    /// How a script writes it, such as `list of name`.
    pub fn written(self) -> String {
        match self {
            Self::List(item) => format!("list of {}", item.word()),
            Self::Map(key, item) => format!("map of {} to {}", key.word(), item.word()),
            plain => plain.element().map_or("", Element::word).into(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", if *self == Self::Entity { "an" } else { "a" }, self.written())
    }
}

/// A value of any [`Type`]. Asked for as another type, it gives that type's zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A number.
    Number(Number),
    /// A place or a velocity.
    Vector(Vec3),
    /// A handle.
    Entity(Entity),
    /// A name or a text.
    Name(Name),
    /// A list, by a hash of its items, which the host keeps. The empty list is 0.
    List(Element, u64),
    /// A map, in the same way.
    Map(Element, Element, u64),
}

impl Value {
    /// Its type.
    pub const fn ty(self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Vector(_) => Type::Vector,
            Self::Entity(_) => Type::Entity,
            Self::Name(_) => Type::Name,
            Self::List(item, _) => Type::List(item),
            Self::Map(key, item, _) => Type::Map(key, item),
        }
    }

    /// The hash of its items, if it is a list or a map.
    pub const fn contents(self) -> Option<u64> {
        match self {
            Self::List(_, contents) | Self::Map(_, _, contents) => Some(contents),
            _ => None,
        }
    }

    /// The list or the map of this type whose items have this hash.
    pub const fn collection(ty: Type, contents: u64) -> Option<Self> {
        match ty {
            Type::List(item) => Some(Self::List(item, contents)),
            Type::Map(key, item) => Some(Self::Map(key, item, contents)),
            _ => None,
        }
    }

    /// Whether it is anything but its type's zero.
    pub fn is_true(self) -> bool {
        self != self.ty().zero()
    }
}

/// Makes a Rust type convertible to and from [`Value`].
macro_rules! stored_as {
    ($rust:ty, $variant:ident, $to:expr, $from:expr) => {
        impl From<$rust> for Value {
            fn from(value: $rust) -> Self {
                Self::$variant($to(value))
            }
        }

        impl From<Value> for $rust {
            fn from(value: Value) -> Self {
                if let Value::$variant(held) = value { $from(held) } else { Self::default() }
            }
        }
    };
}

stored_as!(Number, Number, Number::from, Number::from);
stored_as!(Fixed, Number, Number::from, Number::fixed);
stored_as!(i32, Number, Number::from_int, Number::whole);
stored_as!(bool, Number, |yes| Number::from_int(i32::from(yes)), |held| held != Number::ZERO);
stored_as!(Vec3, Vector, Vec3::from, Vec3::from);
stored_as!(Entity, Entity, Entity::from, Entity::from);
stored_as!(Name, Name, Name::from, Name::from);
