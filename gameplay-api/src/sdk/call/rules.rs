//! A callback's safe view of the extension `embercast.rules`: lists and maps, spawns with values, and who an entity is.

use core::marker::PhantomData;

use super::{Call, is_ok};
use crate::abi::{EcIdentity, EcRules, EcSetting, EcSpawn, EcValue};
use crate::sdk::Key;
use crate::{Angle, Element, Entity, Fixed, Name, Number, Type, Value, Vec3};

/// What a list or a map can hold.
pub trait Item: Copy + From<Value> + Into<Value> {
    /// What the host takes it for.
    const ELEMENT: Element;
}

macro_rules! items {
    ($($rust:ty: $element:ident),*) => {
        $(impl Item for $rust {
            const ELEMENT: Element = Element::$element;
        })*
    };
}

items!(Number: Number, Fixed: Number, i32: Number, bool: Number, Vec3: Vector, Entity: Entity, Name: Name);

/// A list that the host keeps, as a field or an argument holds it. [`Call::items`] reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct List<T>(u64, PhantomData<T>);

/// The same for a map. [`Call::entries`] reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Map<K, V>(u64, PhantomData<(K, V)>);

impl<T: Item> List<T> {
    /// The list with no items.
    pub const EMPTY: Self = Self(0, PhantomData);
    /// Its type, for a function's parameter or result.
    pub const TYPE: Type = Type::List(T::ELEMENT);
}

impl<K: Item, V: Item> Map<K, V> {
    /// The map with no keys.
    pub const EMPTY: Self = Self(0, PhantomData);
    /// Its type, for a function's parameter or result.
    pub const TYPE: Type = Type::Map(K::ELEMENT, V::ELEMENT);
}

impl<T: Item> From<List<T>> for Value {
    fn from(list: List<T>) -> Self {
        Self::List(T::ELEMENT, list.0)
    }
}

impl<T: Item> From<Value> for List<T> {
    fn from(value: Value) -> Self {
        Self(value.contents().filter(|_| value.ty() == Self::TYPE).unwrap_or(0), PhantomData)
    }
}

impl<K: Item, V: Item> From<Map<K, V>> for Value {
    fn from(map: Map<K, V>) -> Self {
        Self::Map(K::ELEMENT, V::ELEMENT, map.0)
    }
}

impl<K: Item, V: Item> From<Value> for Map<K, V> {
    fn from(value: Value) -> Self {
        Self(value.contents().filter(|_| value.ty() == Self::TYPE).unwrap_or(0), PhantomData)
    }
}

/// An entity for [`Call::spawn`] to make.
#[derive(Clone, Debug)]
pub struct Spawn {
    kind: Name,
    at: Vec3,
    facing: Angle,
    health: Number,
    settings: Vec<EcSetting>,
}

impl Spawn {
    /// One of a kind, with its feet at a place.
    pub fn new(kind: Name, at: Vec3, facing: Angle) -> Self {
        Self { kind, at, facing, health: Number::ZERO, settings: Vec::new() }
    }

    /// With this health, in place of its kind's.
    pub fn with_health(self, health: Number) -> Self {
        Self { health, ..self }
    }

    /// With this first value for a field, if its kind has one such.
    pub fn with<T: Into<Value>>(mut self, key: Key<T>, value: T) -> Self {
        self.settings.push(EcSetting { field: key.index, reserved: 0, value: value.into().into() });
        self
    }
}

/// Calls one of the extension's functions, and gives whether it answered `EC_OK`.
macro_rules! ask_rules {
    ($call:ident.$function:ident($($argument:expr),*)) => {{
        let function = $call.rules().$function;
        // SAFETY: the call is live, and each use passes pointers to values of the declared types and sizes.
        is_ok(unsafe { function($call.raw, $($argument),*) })
    }};
}

impl Call {
    fn rules(&self) -> &EcRules {
        // SAFETY: this is the table that goes by this name.
        unsafe { self.table("embercast.rules").0 }
    }

    /// An entity's kind, state, cast and name, unless it is gone.
    pub fn identity(&self, entity: Entity) -> Option<EcIdentity> {
        let mut identity = EcIdentity::default();
        ask_rules!(self.identity(entity, &raw mut identity, size_of::<EcIdentity>() as u64))
            .then_some(identity)
    }

    /// Whether an entity is of a kind, or of one that inherits from it.
    pub fn is_a(&self, entity: Entity, kind: Name) -> bool {
        ask_rules!(self.is_a(entity, kind))
    }

    /// The id of the room, in lower case.
    pub fn room(&self) -> Name {
        let mut room = Name::NONE;
        ask_rules!(self.room(&raw mut room));
        room
    }

    /// The cause of the damage, in a [`DamageHook`](crate::sdk::DamageHook). It may be the empty name.
    pub fn damage_cause(&self) -> Name {
        self.argument(2)
    }

    /// Makes an entity at once, unless it does not fit or there is no such kind.
    pub fn spawn(&mut self, spawn: &Spawn) -> Option<Entity> {
        let spawn = EcSpawn {
            size: size_of::<EcSpawn>() as u64,
            kind: spawn.kind,
            at: spawn.at,
            facing: spawn.facing,
            reserved: 0,
            health: spawn.health.0,
            settings: spawn.settings.as_ptr(),
            setting_count: spawn.settings.len() as u64,
        };
        let mut entity = Entity::NOBODY;
        ask_rules!(self.spawn(&raw const spawn, &raw mut entity)).then_some(entity)
    }

    /// Writes a field of any entity, and gives whether it is there and has one such.
    pub fn set_on<T: Into<Value>>(&mut self, entity: Entity, key: Key<T>, value: T) -> bool {
        let value = EcValue::from(value.into());
        ask_rules!(self.set(entity, key.index, &raw const value))
    }

    /// A list's items.
    pub fn items<T: Item>(&self, list: List<T>) -> Vec<T> {
        self.values_of(list.into()).into_iter().map(T::from).collect()
    }

    /// A map's keys and values, in the order in which the keys were added.
    pub fn entries<K: Item, V: Item>(&self, map: Map<K, V>) -> Vec<(K, V)> {
        self.values_of(map.into()).chunks(2).map(|pair| (pair[0].into(), pair[1].into())).collect()
    }

    /// The list of these items, unless they are more than `EC_MAX_ITEMS`.
    pub fn list<T: Item>(&mut self, items: &[T]) -> Option<List<T>> {
        self.collection_of(List::<T>::TYPE, items.iter().map(|item| (*item).into())).map(List::from)
    }

    /// The map of these keys and values, unless they are more than `EC_MAX_ITEMS` or a key comes twice.
    pub fn map<K: Item, V: Item>(&mut self, entries: &[(K, V)]) -> Option<Map<K, V>> {
        let values = entries.iter().flat_map(|(key, value)| [(*key).into(), (*value).into()]);
        self.collection_of(Map::<K, V>::TYPE, values).map(Map::from)
    }

    fn values_of(&self, collection: Value) -> Vec<Value> {
        let collection = EcValue::from(collection);
        let mut count = 0;
        ask_rules!(self.items(&raw const collection, std::ptr::null_mut(), &raw mut count));
        let mut values = vec![EcValue::default(); count as usize];
        ask_rules!(self.items(&raw const collection, values.as_mut_ptr(), &raw mut count));
        values.into_iter().filter_map(EcValue::checked).collect()
    }

    fn collection_of(&mut self, ty: Type, values: impl Iterator<Item = Value>) -> Option<Value> {
        let values: Vec<EcValue> = values.map(EcValue::from).collect();
        let count = u32::try_from(values.len()).ok()?;
        let mut made = EcValue::default();
        ask_rules!(self.collection(ty.code(), values.as_ptr(), count, &raw mut made))
            .then(|| made.checked())?
    }
}
