//! The shapes that a cell's keys describe.

use embercast_world::schema::cell::{BOTTOM, DOOR, FACES, GLASS, PORTAL, SHAPE, SHAPES, TOP, WALL};
use embercast_world::{limits, shape_corners, shape_names, units};

use super::{Point, rounded};
use crate::room::edges_of;
use crate::text::{Data, Keys};

/// The keys of which a cell has at most one.
pub(crate) const BLOCKS: [&str; 4] = [WALL.name, GLASS.name, DOOR.name, PORTAL.name];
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

/// The key of what fills it, if anything does.
pub(crate) fn block(keys: &Keys) -> Option<&'static str> {
    BLOCKS.into_iter().find(|key| keys.contains_key(*key) && !(MATERIALS.contains(key) && is_shaped(keys)))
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

/// The same, with glass last, so that from above a window's pane shows through its lintel.
pub(crate) fn in_drawing_order(keys: &Keys) -> Vec<Data> {
    let mut all = listed(keys);
    all.sort_by_key(|shape| shape.get(GLASS.name).is_some());
    all
}

/// Takes away its wall or glass, and all its shapes.
fn strip(keys: &mut Keys) {
    let had_material = has_material(keys);
    keys.retain(|key, _| {
        let key = key.as_str();
        !(EXTENT.contains(&key)
            || MATERIALS.contains(&key)
            || key == SHAPES.name
            || (had_material && key == FACES.name))
    });
}

/// A cell with these shapes in place of its own. Past the limit, the last are left out.
pub(crate) fn replaced(keys: &Keys, mut shapes: Vec<Data>) -> Keys {
    let mut keys = keys.clone();
    strip(&mut keys);
    shapes.truncate(limits::CELL_SHAPES);
    let stuff = |shape: &Data| MATERIALS.map(|key| shape.get(key).cloned());
    match &shapes[..] {
        [] => {}
        [Data::Table(only)] if has_material(only) && block(&keys).is_none() => {
            keys.extend(only.clone());
        }
        [first, ..] => {
            // What they are all made of is said once.
            if block(&keys).is_none() && shapes.iter().all(|shape| stuff(shape) == stuff(first)) {
                for shape in &mut shapes {
                    if let Data::Table(own) = shape {
                        keys.extend(own.extract_if(.., |key, _| MATERIALS.contains(&&**key)));
                    }
                }
            }
            keys.insert(SHAPES.name.into(), Data::List(shapes));
        }
    }
    keys
}

/// A cell with one of its [`listed`] shapes changed.
pub(crate) fn with_one(keys: &Keys, index: usize, change: impl FnOnce(&Keys) -> Keys) -> Keys {
    let mut shapes = listed(keys);
    if let Some(Data::Table(shape)) = shapes.get_mut(index) {
        *shape = change(shape);
    }
    replaced(keys, shapes)
}

/// Makes the keys of a cell and of a layer ready to be added up, so that their shapes are as the game has them: a whole
/// wall replaces those below it, and other shapes join them.
pub(super) fn join(below: &mut Keys, layer: &mut Keys) {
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
pub(crate) fn corners(shape: &Data) -> Vec<Point> {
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

/// Whether a point, from the cell's corner, is within the outline of one of the [`listed`] shapes.
pub(crate) fn covers(shape: &Data, [x, y]: Point) -> bool {
    let corners = corners(shape);
    let turns = || edges_of(&corners).map(|(a, b)| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
    turns().all(|turn| turn >= 0.0) || turns().all(|turn| turn <= 0.0)
}

/// The value of `shape` for some corners: the name that they have, or else their list.
pub(crate) fn outline(wanted: &[Point]) -> Data {
    const SAME: f64 = 1e-3;
    let is_it = |name: &&str| {
        let own = corners(&Data::table([(SHAPE.name, (*name).into())]));
        let has = |corner: &Point| own.iter().any(|it| (it[0] - corner[0]).hypot(it[1] - corner[1]) < SAME);
        own.len() == wanted.len() && wanted.iter().all(has)
    };
    let listed = || Data::List(wanted.iter().map(|corner| corner.map(rounded).into()).collect());
    shape_names().find(is_it).map_or_else(listed, Data::from)
}

/// The corners of the least convex outline round some points, in order. With no area it has fewer than three.
pub(crate) fn hull(mut points: Vec<Point>) -> Vec<Point> {
    /// Twice the area of the least triangle that counts as one.
    const LEAST_TURN: f64 = 1e-4;
    points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let chain = |points: &[Point]| {
        let mut chain: Vec<Point> = Vec::new();
        for c in points {
            while let [.., a, b] = chain[..]
                && (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) < LEAST_TURN
            {
                chain.pop();
            }
            chain.push(*c);
        }
        chain.pop();
        chain
    };
    let mut corners = chain(&points);
    points.reverse();
    corners.extend(chain(&points));
    corners
}
