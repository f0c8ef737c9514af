//! Adds a storey on top of a room, and takes the highest away.

use embercast_world::limits;
use embercast_world::schema::room::THICKNESS;

pub(crate) use super::cells::owner_of;
use super::things::{self, Sort};
use super::{Area, Cell, Cells, Sheet, keys, rounded, shapes};
use crate::error::EditError;
use crate::text::{Address, Data, Keys, Toml};

/// From the highest plain ceiling to the floor over it.
const FLOOR_DEPTH: f64 = 0.25;
/// The least room that a raised floor is left under the new storey.
const HEADROOM: f64 = 1.0;

/// Adds one whose floor is at `z`, or else just over the ceilings. Gives its number.
///
/// It has walls over walls, angled ones too, and floor over rooms. Where the sky shows, or a hall is too tall for it, it has holes.
pub(crate) fn add(toml: &mut Toml, z: Option<f64>) -> Result<usize, EditError> {
    let sheet = Sheet::of(toml)?;
    if sheet.top() == limits::STOREYS {
        return Err(EditError::TooManyStoreys);
    }
    let below = sheet.on(sheet.top());
    let level = sheet.level(sheet.top());
    let z = rounded(z.unwrap_or(level + usual_ceiling(below) + FLOOR_DEPTH));
    let [width, height] = sheet.area().size().map(|edge| edge as usize);
    let grid = format!("{}\n", ".".repeat(width)).repeat(height);
    toml.push(&Address::of("storey"), &Data::table([("z", z.into()), ("grid", Data::Text(grid))]))?;
    let storey = sheet.top() + 1;

    let is_outdoors = |own: &Keys| keys::has_sky(own) || keys::is_hole(own) && keys::has_sky(below.open());
    let is_indoors = |own: &Keys| shapes::block(own).is_none() && !is_outdoors(own);
    // The ground's plain cells may be a lawn under the sky, and a floor over a room is not.
    let inherited = Cells::read(&toml.data(), storey)?.open().clone();
    let mut floor = inherited.clone();
    floor.retain(|key, _| {
        !keys::has_sky(&inherited) && ["floor", "ceiling", "side", "high"].contains(&&**key)
    });
    if floor != inherited {
        toml.set(&owner_of(storey).key("legend").key("."), &Data::Table(floor.clone()))?;
    }
    let has_outdoors = below.palette.iter().any(is_outdoors);
    // The room's edge is as high as the cell before it, so a garden's wall would otherwise grow by a storey.
    let wall_top = keys::keys([("ceiling", "sky".into()), ("high", 0.0.into())]);
    let is_by_a_room = |cell: Cell| {
        let mut around = Area::between(cell.map(|it| it - 1), cell.map(|it| it + 1)).cells();
        !has_outdoors || around.any(|other| below.get(other).is_some_and(is_indoors))
    };
    let above = Cells::read(&toml.data(), storey)?;
    let over = |own: &Keys, is_by_a_room: bool| {
        let [low, high] = below.heights(own);
        let is_tall = level + high.max(low + HEADROOM) > z - THICKNESS.holds.usual;
        let bearing = bearing_shapes(own);
        // A window is a wall with a gap in it.
        let is_wall =
            shapes::block(own).is_some() || bearing.iter().any(|shape| shape.get("shape").is_none());
        match () {
            () if is_wall && is_by_a_room => below.wall().clone(),
            () if is_wall => wall_top.clone(),
            () if !bearing.is_empty() && is_by_a_room && !is_tall => above.with_shapes(&floor, bearing),
            () if is_outdoors(own) || is_tall => keys::hole(),
            () => floor.clone(),
        }
    };
    // Each sort of cell has two numbers: one by a room, and one away from any.
    let case = |cell: Cell| Some((cell, below.index(cell)? * 2 + usize::from(is_by_a_room(cell))));
    let cells = sheet.area().cells().filter_map(case);
    Cells::paint_each(toml, storey, cells, |case, _| over(&below.palette[case / 2], case % 2 == 1))?;
    Ok(storey)
}

/// A cell's shapes that reach its ceiling, as the angled walls and the pillars that carry them on above.
fn bearing_shapes(own: &Keys) -> Vec<Data> {
    let listed = shapes::listed(own);
    let bearing = listed.iter().filter(|shape| shape.get("top").is_none()).filter_map(Data::keys);
    bearing.map(|shape| Data::Table(keys::with_key(shape, &["bottom"], None))).collect()
}

/// The height of the ceiling that most of its roofed cells have.
fn usual_ceiling(cells: &Cells) -> f64 {
    let mut counts: Vec<(f64, usize)> = Vec::new();
    for own in cells.indices.iter().map(|index| &cells.palette[*index as usize]) {
        if shapes::block(own).is_none() && !keys::has_sky(own) && !keys::is_hole(own) {
            let [_, high] = cells.heights(own);
            match counts.iter_mut().find(|(known, _)| *known == high) {
                Some((_, count)) => *count += 1,
                None => counts.push((high, 1)),
            }
        }
    }
    let commonest = counts.into_iter().max_by_key(|(_, count)| *count);
    commonest.map_or(cells.heights(cells.open())[1], |(high, _)| high).max(HEADROOM)
}

/// What stands on it goes too. A spawn there is refused, since portals may lead to it.
pub(crate) fn remove_top(toml: &mut Toml) -> Result<(), EditError> {
    let sheet = Sheet::of(toml)?;
    if sheet.top() == 0 {
        return Err(EditError::Gone("storey"));
    }
    let standing = || sheet.things.iter().filter(|thing| thing.storey() == sheet.top());
    if let Some(spawn) = standing().find(|thing| thing.sort == Sort::Spawn) {
        return Err(EditError::Outside(spawn.label.clone()));
    }
    things::remove(toml, &standing().map(|thing| thing.address.clone()).collect::<Vec<_>>())?;
    toml.remove(&owner_of(sheet.top()))
}
