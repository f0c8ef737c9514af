//! The shapes that a cell's keys describe.

use embercast_world::schema::cell::{BOTTOM, DOOR, FACES, GLASS, SHAPE, SHAPES, TOP, WALL};
use embercast_world::{shape_corners, units};

use crate::text::{Data, Keys};

/// The keys that make a wall or glass a shape.
pub(crate) const EXTENT: [&str; 3] = [SHAPE.name, BOTTOM.name, TOP.name];
const MATERIALS: [&str; 2] = [WALL.name, GLASS.name];

fn has_any(keys: &Keys, names: &[&str]) -> bool {
    names.iter().any(|name| keys.contains_key(*name))
}

/// Whether it has a wall or glass, whole or shaped.
pub(crate) fn has_material(keys: &Keys) -> bool {
    has_any(keys, &MATERIALS)
}

/// Whether its wall or glass, if it has any, is only the stuff of shapes.
pub(crate) fn is_shaped(keys: &Keys) -> bool {
    has_any(keys, &EXTENT) || keys.contains_key(SHAPES.name)
}

/// Each of a cell's shapes, as a table that needs none of the cell's keys.
pub(crate) fn listed(keys: &Keys) -> Vec<Data> {
    let those = |names: &[&str]| -> Keys {
        keys.iter()
            .filter(|(key, _)| names.contains(&key.as_str()))
            .map(|(k, v)| (k.clone(), v.clone()))
            .collect()
    };
    let own = has_any(keys, &EXTENT).then(|| those(&EXTENT));
    let others = keys.get(SHAPES.name).into_iter().flat_map(Data::items).filter_map(Data::keys).cloned();
    let complete = |mut shape: Keys| {
        if !has_material(&shape) {
            shape.extend(those(&MATERIALS));
        }
        if let Some(faces) = keys.get(FACES.name).and_then(Data::keys).filter(|_| has_material(keys)) {
            let mut faces = faces.clone();
            faces.extend(shape.get(FACES.name).and_then(Data::keys).cloned().unwrap_or_default());
            shape.insert(FACES.name.into(), Data::Table(faces));
        }
        Data::Table(shape)
    };
    own.into_iter().chain(others).map(complete).collect()
}

/// Makes the keys of a cell and of a layer ready to be added up, so that their shapes are as the game has them: a whole
/// wall replaces those below it, and other shapes join them.
pub(super) fn join(below: &mut Keys, layer: &mut Keys) {
    let strip = |keys: &mut Keys| {
        let had_material = has_material(keys);
        keys.retain(|key, _| {
            let key = key.as_str();
            !(EXTENT.contains(&key)
                || MATERIALS.contains(&key)
                || key == SHAPES.name
                || (had_material && key == FACES.name))
        });
    };
    let adds_shapes = layer.contains_key(SHAPES.name) || has_material(layer);
    if !is_shaped(below) || !(adds_shapes || layer.contains_key(DOOR.name)) {
        return;
    }
    let mut all = listed(below);
    strip(below);
    if has_material(layer) && !is_shaped(layer) {
        return;
    }
    for shape in listed(layer) {
        if !all.contains(&shape) {
            all.push(shape);
        }
    }
    strip(layer);
    layer.insert(SHAPES.name.into(), Data::List(all));
}

/// The corners of one of the [`listed`] shapes, in its cell.
pub(crate) fn corners(shape: &Data) -> Vec<[f64; 2]> {
    let corner = |corner: &Data| Some([corner.items().first()?.number()?, corner.items().get(1)?.number()?]);
    let name = match shape.get(SHAPE.name) {
        Some(Data::List(corners)) => return corners.iter().filter_map(corner).collect(),
        other => other.and_then(Data::text).unwrap_or("full"),
    };
    shape_corners(name)
        .into_iter()
        .flatten()
        .map(|corner| [corner.x, corner.y].map(units::to_cells))
        .collect()
}

/// Whether a point, from a cell's corner, is inside one of its shapes.
pub(crate) fn holds(keys: &Keys, [x, y, z]: [f64; 3]) -> bool {
    listed(keys).iter().any(|shape| {
        let corners = corners(shape);
        let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
        let turns = || sides().map(|(a, b)| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
        shape.number_of(BOTTOM.name).is_none_or(|bottom| bottom <= z)
            && shape.number_of(TOP.name).is_none_or(|top| z <= top)
            && (turns().all(|turn| turn >= 0.0) || turns().all(|turn| turn <= 0.0))
    })
}
