//! Keeps the items of lists and maps, and counts the work that scripts do.
//!
//! A list is a value: a hash of its items. So it is copied, compared and hashed as cheaply as a number, and a change
//! makes a new one. The new one takes the old one's memory, and leaves a note of how to get the old one back.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use gameplay_api::abi::EC_MAX_ITEMS;
use gameplay_api::{Entity, Name, Type, Value};

/// The most items that a list or a map may grow to.
pub const ITEM_LIMIT: usize = EC_MAX_ITEMS as usize;
/// The most steps that the scripts may take in one tick. A step is a turn of a loop, or a call of a function.
pub const STEP_LIMIT: usize = 2_000_000;
/// Going over so many items counts as a step.
pub(crate) const ITEMS_IN_A_STEP: usize = 32;
/// The same for items that are kept, which bounds the memory that a tick can take.
const KEPT_IN_A_STEP: usize = 2;
/// How many items take as much memory as an entry without any.
const ITEMS_IN_AN_ENTRY: usize = 8;
/// What a change counts as, besides its items.
const STEPS_IN_A_CHANGE: usize = 2;

/// The items of some lists and maps. A map's are each key and then its value, in the order of adding.
#[derive(Clone, Debug, Default)]
pub struct Store {
    entries: BTreeMap<Key, Entry>,
    steps: usize,
    /// About how much memory it has taken, counted in items.
    size: usize,
}

/// A list's or a map's type, and the hash of its items.
type Key = (Type, u64);

fn key_of(collection: Value) -> Key {
    (collection.ty(), collection.contents().unwrap_or(0))
}

#[derive(Clone, Debug)]
enum Entry {
    Whole(Vec<Value>),
    /// It is `later` with `items` in place of those in `range`.
    Earlier {
        later: u64,
        range: Range<usize>,
        items: Vec<Value>,
    },
}

/// The hash of some items. Saves hold it, so it must never change.
fn contents_of(items: &[Value]) -> u64 {
    let mix = |hash: u64, word: u64| {
        let mixed = (hash ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed ^ mixed >> 29).wrapping_mul(0x94d0_49bb_1331_11eb).rotate_left(31)
    };
    let add = |hash: u64, item: &Value| match *item {
        Value::Vector(it) => {
            [it.x, it.y, it.z].into_iter().fold(!hash, |hash, part| mix(hash, part.0.cast_unsigned().into()))
        }
        Value::Number(number) => mix(hash, number.0.cast_unsigned()),
        Value::Entity(Entity(word))
        | Value::Name(Name(word))
        | Value::List(_, word)
        | Value::Map(_, _, word) => mix(hash, word),
    };
    if items.is_empty() { 0 } else { items.iter().fold(items.len() as u64, add).max(1) }
}

impl Store {
    /// The list or the map of these items, which must suit its type.
    pub fn make(&mut self, ty: Type, items: Vec<Value>) -> Value {
        let contents = contents_of(&items);
        self.spend(items.len() / KEPT_IN_A_STEP);
        if contents != 0 {
            self.size += ITEMS_IN_AN_ENTRY + items.len();
            self.entries.insert((ty, contents), Entry::Whole(items));
        }
        Value::collection(ty, contents).unwrap_or(ty.zero())
    }

    /// The same for items from outside, unless they are too many, are of other types, or have a key twice.
    pub fn make_checked(&mut self, ty: Type, items: Vec<Value>, limit: usize) -> Option<Value> {
        let is_sound = match ty {
            Type::List(item) => items.len() <= limit && items.iter().all(|it| it.ty() == item.ty()),
            Type::Map(key, item) => {
                let mut keys = BTreeSet::new();
                let mut is_entry = |pair: &[Value]| {
                    matches!(pair, [a, b] if a.ty() == key.ty() && b.ty() == item.ty())
                        && keys.insert(contents_of(&pair[..1]))
                };
                items.len() <= 2 * limit && items.chunks(2).all(&mut is_entry)
            }
            _ => false,
        };
        is_sound.then(|| self.make(ty, items))
    }

    /// Whether it has the items of a value. It has those of all that is no list or map.
    pub fn knows(&self, value: Value) -> bool {
        value.contents().is_none_or(|contents| contents == 0 || self.entries.contains_key(&key_of(value)))
    }

    /// The items of a list or a map. Any other value has none.
    pub fn items(&self, collection: Value) -> Cow<'_, [Value]> {
        self.rebuilt(collection).0
    }

    /// With how many changes had to be undone.
    fn rebuilt(&self, collection: Value) -> (Cow<'_, [Value]>, usize) {
        let (ty, mut contents) = key_of(collection);
        let mut changes = Vec::new();
        let mut whole = loop {
            match self.entries.get(&(ty, contents)) {
                Some(Entry::Earlier { later, range, items }) => {
                    changes.push((range, items));
                    contents = *later;
                }
                Some(Entry::Whole(items)) => break Cow::Borrowed(items.as_slice()),
                None => break Cow::Borrowed(&[][..]),
            }
        };
        for (range, items) in changes.iter().rev() {
            whole.to_mut().splice((*range).clone(), items.iter().copied());
        }
        (whole, changes.len())
    }

    /// As [`items`](Self::items), but the next reading is quick even if the list has been changed since.
    pub fn open(&mut self, collection: Value) -> &[Value] {
        if let (Cow::Owned(items), changes) = self.rebuilt(collection) {
            self.spend(changes * (1 + items.len() / ITEMS_IN_A_STEP / ITEMS_IN_A_STEP));
            self.make(collection.ty(), items);
        }
        if let Some(Entry::Whole(items)) = self.entries.get(&key_of(collection)) { items } else { &[] }
    }

    /// A list or a map with `new` in place of its items in `range`, which must be among them.
    pub(crate) fn replace(&mut self, collection: Value, range: Range<usize>, new: &[Value]) -> Value {
        self.open(collection);
        let (ty, before) = key_of(collection);
        self.size += ITEMS_IN_AN_ENTRY;
        let mut whole = if let Some(Entry::Whole(items)) = self.entries.remove(&(ty, before)) {
            items
        } else {
            Vec::new()
        };
        let items = whole.splice(range.clone(), new.iter().copied()).collect();
        let later = contents_of(&whole);
        self.spend(STEPS_IN_A_CHANGE + whole.len() / ITEMS_IN_A_STEP);
        if before != 0 {
            self.entries.insert(
                (ty, before),
                Entry::Earlier { later, range: range.start..range.start + new.len(), items },
            );
        }
        if later != 0 {
            self.entries.insert((ty, later), Entry::Whole(whole));
        }
        Value::collection(ty, later).unwrap_or(collection)
    }

    /// Takes a value's items from another store.
    pub fn copy_from(&mut self, other: &Self, value: Value) {
        if !self.knows(value) {
            self.make(value.ty(), other.items(value).into_owned());
        }
    }

    /// About how many items it has, those that nothing holds any more too.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Forgets all but these.
    pub fn keep_only(&mut self, held: impl Iterator<Item = Value>) {
        let mut kept = Self::default();
        for value in held {
            kept.copy_from(self, value);
        }
        *self = Self { steps: self.steps, ..kept };
    }

    /// Counts some steps of work.
    pub fn spend(&mut self, steps: usize) {
        self.steps = self.steps.saturating_add(steps);
    }

    /// Whether the steps since [`start_counting`](Self::start_counting) have passed the limit.
    pub fn is_spent(&self) -> bool {
        self.steps > STEP_LIMIT
    }

    /// Starts the count of steps again.
    pub fn start_counting(&mut self) {
        self.steps = 0;
    }
}
