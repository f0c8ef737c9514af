//! What scripts can ask of a list or a map, and do to one.

use embercast_world::Problem;
use gameplay_api::{Fixed, Number, Type, Value};

use super::Written;
use crate::store::ITEMS_IN_A_STEP;
use crate::{ITEM_LIMIT, Store};

/// A question about a list or a map, which is its first argument.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Query {
    Length,
    Contains,
    IndexOf,
    Keys,
}

/// A change to one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    Add,
    Insert,
    Remove,
    RemoveAt,
}

/// How many values make one of its items.
fn stride(collection: Value) -> usize {
    if let Value::Map(..) = collection { 2 } else { 1 }
}

fn length(store: &mut Store, collection: Value) -> usize {
    store.open(collection).len() / stride(collection)
}

/// The place among its values of a list's first such item, or of a map's key.
fn find(store: &mut Store, collection: Value, wanted: Value) -> Option<usize> {
    let stride = stride(collection);
    let values = store.open(collection);
    let found = values.iter().step_by(stride).position(|value| *value == wanted);
    let searched = found.unwrap_or(values.len());
    store.spend(searched / ITEMS_IN_A_STEP);
    found.map(|index| index * stride)
}

/// An index as a place in a list, which may lie so far past its last item.
fn place(
    store: &mut Store,
    list: Value,
    index: Value,
    past: usize,
    written: &Written,
) -> Result<usize, Problem> {
    let length = length(store, list);
    let index = Number::from(index);
    let place = usize::try_from(index.0 >> Fixed::FRACTION_BITS).ok().filter(|place| *place < length + past);
    place.ok_or_else(|| match length {
        0 => written.problem(format!("there is no item {index}: the list is empty")),
        _ => written.problem(format!("there is no item {index}: the list's are 0 to {}", length - 1)),
    })
}

fn make_room(store: &mut Store, collection: Value, written: &Written) -> Result<(), Problem> {
    if length(store, collection) < ITEM_LIMIT {
        return Ok(());
    }
    Err(written.problem(format!("this passes the limit of {ITEM_LIMIT} items in a list or a map")))
}

/// A list or a map as it is written out. Of two values for one key, the later counts.
pub(super) fn of_items(
    store: &mut Store,
    ty: Type,
    values: Vec<Value>,
    written: &Written,
) -> Result<Value, Problem> {
    if let Type::List(_) = ty {
        return Ok(store.make(ty, values));
    }
    values.chunks(2).try_fold(ty.zero(), |map, pair| with_item(store, map, pair[0], pair[1], written))
}

/// A list's item, or a map's value, which is zero for a key that it lacks.
pub(super) fn item(
    store: &mut Store,
    collection: Value,
    key: Value,
    written: &Written,
) -> Result<Value, Problem> {
    let place = match collection {
        Value::Map(_, item, _) => match find(store, collection, key) {
            Some(place) => place + 1,
            None => return Ok(item.ty().zero()),
        },
        _ => place(store, collection, key, 0, written)?,
    };
    Ok(store.open(collection)[place])
}

pub(super) fn with_item(
    store: &mut Store,
    collection: Value,
    key: Value,
    value: Value,
    written: &Written,
) -> Result<Value, Problem> {
    let place = match collection {
        Value::Map(..) => find(store, collection, key).map(|place| place + 1),
        _ => Some(place(store, collection, key, 0, written)?),
    };
    if let Some(place) = place {
        return Ok(store.replace(collection, place..place + 1, &[value]));
    }
    make_room(store, collection, written)?;
    let end = store.open(collection).len();
    Ok(store.replace(collection, end..end, &[key, value]))
}

impl Query {
    pub(super) fn answer(self, store: &mut Store, arguments: &[Value]) -> Value {
        let collection = arguments[0];
        match (self, collection) {
            (Self::Length, _) => (length(store, collection) as i32).into(),
            (Self::Contains, _) => find(store, collection, arguments[1]).is_some().into(),
            (Self::IndexOf, _) => {
                find(store, collection, arguments[1]).map_or(-1, |place| place as i32).into()
            }
            (Self::Keys, Value::Map(key, ..)) => {
                let keys = store.open(collection).iter().step_by(2).copied().collect();
                store.make(Type::List(key), keys)
            }
            (Self::Keys, _) => collection,
        }
    }
}

impl Edit {
    /// The list or the map after it.
    pub(super) fn apply(
        self,
        store: &mut Store,
        collection: Value,
        arguments: &[Value],
        written: &Written,
    ) -> Result<Value, Problem> {
        let (range, new) = match self {
            Self::Add => {
                make_room(store, collection, written)?;
                let end = length(store, collection);
                (end..end, arguments)
            }
            Self::Insert => {
                make_room(store, collection, written)?;
                let place = place(store, collection, arguments[0], 1, written)?;
                (place..place, &arguments[1..])
            }
            Self::Remove => match find(store, collection, arguments[0]) {
                Some(place) => (place..place + stride(collection), &[][..]),
                None => return Ok(collection),
            },
            Self::RemoveAt => {
                let place = place(store, collection, arguments[0], 0, written)?;
                (place..place + 1, &[][..])
            }
        };
        Ok(store.replace(collection, range, new))
    }
}
