//! Changes to the keys of one cell.

use embercast_world::schema::cell::HOLE;

use super::shapes::{self, BLOCKS};
use crate::text::{Data, Keys};

/// The keys that say what a cell's floor and ceiling are.
const GROUND: [&str; 8] = ["floor", "ceiling", "side", "low", "high", "slope", "rise", "water"];

pub(crate) fn keys<const N: usize>(entries: [(&str, Data); N]) -> Keys {
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

pub(crate) fn hole() -> Keys {
    keys([(HOLE.name, Data::Flag(true))])
}

pub(crate) fn is_hole(keys: &Keys) -> bool {
    keys.get(HOLE.name) == Some(&Data::Flag(true))
}

pub(crate) fn has_sky(keys: &Keys) -> bool {
    keys.get("ceiling").and_then(Data::text).is_some_and(|name| name.eq_ignore_ascii_case("sky"))
}

/// Only those that say what its floor and its ceiling are.
pub(crate) fn ground_of(keys: &Keys) -> Keys {
    let mut ground = keys.clone();
    ground.retain(|key, _| GROUND.contains(&&**key));
    ground
}

/// `below` with a layer's keys added, as the game adds them.
pub(crate) fn overlaid(below: &Keys, layer: &Keys) -> Keys {
    if is_hole(layer) {
        return layer.clone();
    }
    let mut keys = below.clone();
    let mut layer = layer.clone();
    if shapes::block(&layer).is_some() {
        keys.remove(HOLE.name);
    }
    shapes::join(&mut keys, &mut layer);
    for rivals in [&BLOCKS[..3], &["do", "if"]] {
        if rivals.iter().any(|key| layer.contains_key(*key)) {
            keys.retain(|key, _| !rivals.contains(&&**key));
        }
    }
    for (key, value) in &layer {
        match (keys.get_mut(key), value) {
            (Some(Data::Table(old)), Data::Table(new)) => old.extend(new.clone()),
            _ => drop(keys.insert(key.clone(), value.clone())),
        }
    }
    keys
}

/// A cell with a brush's keys added. A wall, a door or the like takes the place of another.
pub(crate) fn with_brush(old: &Keys, brush: &Keys) -> Keys {
    let mut below = old.clone();
    if shapes::block(brush).is_some() {
        below.retain(|key, _| !BLOCKS.contains(&&**key));
    }
    // A hole has no floor to change, so it gets one.
    if ["floor", "low", "slope", "water", "tile"].iter().any(|key| brush.contains_key(*key)) {
        below.remove(HOLE.name);
    }
    tidied(old, overlaid(&below, brush))
}

/// `keys` with a change of one. A wall, a door or the like drives out the others.
pub(crate) fn with_key(keys: &Keys, path: &[impl AsRef<str>], value: Option<&Data>) -> Keys {
    let mut keys = keys.clone();
    let [key, inner @ ..] = path else { return keys };
    let key = key.as_ref();
    let nested = (!inner.is_empty())
        .then(|| with_key(&keys.get(key).and_then(Data::keys).cloned().unwrap_or_default(), inner, value));
    let value = nested.map_or(value.cloned(), |table| (!table.is_empty()).then_some(Data::Table(table)));
    if inner.is_empty() && value.is_some() && BLOCKS.contains(&key) {
        keys.retain(|other, _| !BLOCKS.contains(&&**other));
    }
    match value {
        Some(value) => keys.insert(key.to_owned(), value),
        None => keys.remove(key),
    };
    keys
}

/// Drops the keys that need one that is gone, and adds the half of a slope that is missing.
pub(crate) fn tidied(before: &Keys, mut keys: Keys) -> Keys {
    let needs: [(&str, &[&str]); 6] = [
        ("door", &["key", "manual", "frame", "opens", "hinge"]),
        ("wall", &["push"]),
        ("portal", &["spawn"]),
        ("slope", &["rise"]),
        ("rise", &["slope"]),
        ("tile", &["vars"]),
    ];
    for (needed, needy) in needs {
        if before.contains_key(needed) && !keys.contains_key(needed) {
            keys.retain(|key, _| !needy.contains(&&**key));
        }
    }
    if shapes::has_material(before) && !shapes::has_material(&keys) {
        keys.retain(|key, _| !shapes::EXTENT.contains(&&**key) && key != "faces");
    }
    if shapes::block(&keys).is_some() {
        keys.remove(HOLE.name);
    }
    let is_new = |key: &str| keys.get(key).is_some_and(|value| before.get(key) != Some(value));
    if is_new("opens") && keys["opens"].text() != Some("swing") {
        keys.remove("hinge");
    }
    if keys.contains_key("slope") || keys.contains_key("rise") {
        keys.entry("slope".into()).or_insert("north".into());
        keys.entry("rise".into()).or_insert(0.25.into());
    }
    keys
}
