//! Paints and raises single surfaces: a floor, a ceiling, a wall's face or a shape's.

use std::collections::BTreeMap;

use embercast_world::schema::cell::{CEILING, FLOOR, WALL};

use super::keys::{self, with_key};
use super::solids::{Facing, Part, Surface};
use super::{Cell, Cells, SIDES, Sheet, rounded, shapes};
use crate::error::EditError;
use crate::text::{Data, Keys, Toml};

/// The least height that is left to a shape, and between a floor and its ceiling.
const THINNEST: f64 = 1.0 / 32.0;

/// The keys that lead to a surface's texture, in its cell or in its shape.
fn texture_path(own: &Keys, Surface { part, facing, .. }: Surface) -> Vec<&'static str> {
    let stuff = shapes::BLOCKS[..3].iter().copied().find(|key| own.contains_key(*key));
    match (part, facing, stuff) {
        (Part::Floor, Facing::Up, _) => vec!["floor"],
        (Part::Ceiling, Facing::Down, _) | (Part::Floor, Facing::Down, _) => vec!["ceiling"],
        (Part::Block | Part::Shape(_), _, Some(stuff @ ("glass" | "door"))) => vec![stuff],
        (Part::Floor | Part::Ceiling, _, Some(_)) => vec!["side"],
        (Part::Shape(_), Facing::Up | Facing::Down, _) => vec!["faces", "top"],
        (_, Facing::Side(side), _) => vec!["faces", SIDES[side].0],
        (_, _, Some(stuff)) => vec![stuff],
        (_, _, None) => vec!["floor"],
    }
}

/// The name of the texture that shows on a surface.
pub(crate) fn texture(sheet: &Sheet, surface: Surface) -> Option<String> {
    let cells = sheet.on(surface.storey);
    let mut own = cells.get(surface.cell)?.clone();
    if let Part::Shape(index) = surface.part {
        own = shapes::listed(&own).get(index)?.keys()?.clone();
    }
    let path = texture_path(&own, surface);
    let own = Data::Table(own);
    let written = path.iter().try_fold(&own, |table, key| table.get(key)).and_then(Data::text);
    let plain = |key: &str| cells.open().get(key).and_then(Data::text);
    let wall = own.text_of("wall").or(cells.wall().get("wall").and_then(Data::text)).unwrap_or(WALL.holds.0);
    let usual = match (path[0], surface.part) {
        ("floor", _) => plain("floor").unwrap_or(FLOOR.holds.0),
        ("ceiling", _) => plain("ceiling").unwrap_or(CEILING.holds.0),
        (_, Part::Floor | Part::Ceiling) => own.text_of("side").or(plain("side")).unwrap_or(wall),
        (stuff @ ("glass" | "door"), _) => stuff,
        _ => wall,
    };
    Some(written.unwrap_or(usual).to_owned())
}

/// Changes each cell once for each of its surfaces.
fn change_each(
    toml: &mut Toml,
    surfaces: impl IntoIterator<Item = Surface>,
    change: impl Fn(&Cells, &Keys, Surface) -> Keys,
) -> Result<(), EditError> {
    let mut storeys: BTreeMap<usize, BTreeMap<Cell, Vec<Surface>>> = BTreeMap::new();
    for surface in surfaces {
        // With no place of their own, like surfaces of like cells are changed together.
        let own = Surface { cell: [0, 0], ..surface };
        storeys.entry(surface.storey).or_default().entry(surface.cell).or_default().push(own);
    }
    for (storey, of_cells) in storeys {
        let mut sorts: Vec<&Vec<Surface>> = of_cells.values().collect();
        sorts.sort();
        sorts.dedup();
        let cells = Cells::read(&toml.data(), storey)?;
        let numbered =
            of_cells.iter().filter_map(|(cell, own)| Some((*cell, sorts.binary_search(&own).ok()?)));
        Cells::paint_each(toml, storey, numbered, |number, own| {
            sorts[number].iter().fold(own.clone(), |own, surface| change(&cells, &own, *surface))
        })?;
    }
    Ok(())
}

pub(crate) fn paint(toml: &mut Toml, surfaces: &[Surface], name: &str) -> Result<(), EditError> {
    let sheet = Sheet::of(toml)?;
    let differs = |surface: &Surface| texture(&sheet, *surface).is_some_and(|old| old != name);
    change_each(toml, surfaces.iter().copied().filter(differs), |_, own, surface| {
        let painted = |own: &Keys| with_key(own, &texture_path(own, surface), Some(&name.into()));
        match surface.part {
            Part::Shape(index) => shapes::with_one(own, index, painted),
            Part::Block if !shapes::has_material(own) && !own.contains_key("door") => own.clone(),
            _ => painted(own),
        }
    })
}

/// The surfaces of the same sort and texture in the space that one is seen from, as far as its walls and doors.
pub(crate) fn alike(sheet: &Sheet, from: Surface) -> Vec<Surface> {
    let cells = sheet.on(from.storey);
    let is_outdoors = cells.get(from.front()).is_some_and(keys::has_sky);
    let space = cells
        .region_of(from.front(), |own| shapes::block(own).is_none() && keys::has_sky(own) == is_outdoors);
    let walls_round = |[x, y]: Cell| {
        let face = move |(side, (_, step)): (usize, (&str, Cell))| Surface {
            cell: [x - step[0], y - step[1]],
            facing: Facing::Side(side),
            ..from
        };
        SIDES.into_iter().enumerate().map(face)
    };
    let block_at = |cell: Cell| cells.get(cell).and_then(shapes::block);
    let mut found: Vec<Surface> = match (from.part, from.facing) {
        (Part::Block, Facing::Side(_)) => space
            .into_iter()
            .flat_map(walls_round)
            .filter_map(|it| match block_at(it.cell) {
                own if own == block_at(from.cell) => Some(it),
                // What is over a door is a part of the wall.
                Some("door") => Some(Surface { part: Part::Ceiling, ..it }),
                _ => None,
            })
            .collect(),
        (Part::Block, _) => {
            cells.region(from.cell).into_iter().map(|cell| Surface { cell, ..from }).collect()
        }
        (Part::Floor, Facing::Up) => {
            let floored =
                space.into_iter().filter(|cell| cells.get(*cell).is_some_and(|own| !keys::is_hole(own)));
            floored.map(|cell| Surface { cell, ..from }).collect()
        }
        (Part::Ceiling, Facing::Down) => space.into_iter().map(|cell| Surface { cell, ..from }).collect(),
        (Part::Shape(_), _) => {
            let mut found = Vec::new();
            for cell in cells.region_of(from.cell, shapes::is_shaped) {
                for index in 0..cells.get(cell).map_or(0, |own| shapes::listed(own).len()) {
                    let facings = (0..SIDES.len()).map(Facing::Side).chain([Facing::Up]);
                    found.extend(facings.map(|facing| Surface {
                        cell,
                        part: Part::Shape(index),
                        facing,
                        ..from
                    }));
                }
            }
            found
        }
        _ => vec![from],
    };
    let wanted = texture(sheet, from);
    found.retain(|surface| texture(sheet, *surface) == wanted);
    found
}

/// Moves floors, ceilings, the tops of walls, and the tops or the undersides of shapes.
pub(crate) fn raise(toml: &mut Toml, surfaces: &[Surface], by: f64) -> Result<(), EditError> {
    change_each(toml, surfaces.iter().copied(), |cells, own, surface| {
        let [low, high] = cells.heights(own);
        let set = |own: &Keys, key: &str, height: f64| with_key(own, &[key], Some(&rounded(height).into()));
        let is_wall = shapes::has_material(own) && !shapes::is_shaped(own);
        // A height that the cell would have anyway is left out, so that it is a plain one again.
        let set_height = |key: &str, index: usize, height: f64| {
            let bare = with_key(own, &[key], None);
            if cells.heights(&bare)[index] == rounded(height) { bare } else { set(own, key, height) }
        };
        match surface.part {
            Part::Floor if is_wall || keys::is_hole(own) => own.clone(),
            Part::Floor if keys::has_sky(own) => set_height("low", 0, low + by),
            Part::Floor => set_height("low", 0, (low + by).min(high.max(low))),
            Part::Ceiling if is_wall => own.clone(),
            Part::Ceiling | Part::Block if !is_wall => set_height("high", 1, (high + by).max(low)),
            Part::Shape(index) => shapes::with_one(own, index, |shape| {
                let height = |key: &str, usual: f64| shape.get(key).and_then(Data::number).unwrap_or(usual);
                let [bottom, top] = [height("bottom", low), height("top", high)];
                match surface.facing {
                    Facing::Down => set(shape, "bottom", (bottom + by).min(top - THINNEST).max(low)),
                    _ if top + by >= high && !keys::has_sky(own) => with_key(shape, &["top"], None),
                    _ => set(shape, "top", (top + by).max(bottom + THINNEST)),
                }
            }),
            _ if is_wall && by < 0.0 => set(own, "top", (high + by).max(low + THINNEST)),
            _ => own.clone(),
        }
    })
}
