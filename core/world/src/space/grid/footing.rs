//! What points and bodies stand on and are stopped by, in a room with storeys or shapes.

use gameplay_api::{Angle, CellPos, Fixed, Vec3};

use super::stack::{self, Shaft};
use super::{Spaces, cells_under};
use crate::space::{Bounds, HEIGHT_LIMIT, Prism, Space};

/// The way between two cells' middles is tried in so many strides, where either has shapes.
const STRIDES: i32 = 16;

/// The floor and the ceiling that a point is between, or inside.
pub(super) fn round_point(room: &impl Spaces, point: Vec3) -> (Fixed, Fixed) {
    let shaft = Shaft::round(room, point);
    let mut floor = shaft.cut.floor_at(shaft.owner, point);
    let mut ceiling = shaft.cut.high;
    shaft.each_prism(room, &mut |prism| match prism.covers(point) {
        true if prism.bottom <= point.z => floor = floor.max(prism.top),
        true => ceiling = ceiling.min(prism.bottom),
        false => {}
    });
    (floor, ceiling)
}

/// A shape that a point is inside; one that is not glass, if it is in several.
pub(super) fn prism_round(room: &impl Spaces, point: Vec3) -> Option<Prism<'_>> {
    let mut found: Option<Prism<'_>> = None;
    Shaft::round(room, point).each_prism(room, &mut |prism| {
        if found.is_none_or(|other| other.is_glass) && prism.holds(point) {
            found = Some(prism);
        }
    });
    found
}

pub(super) fn ground_on(room: &impl Spaces, column: Vec3, storey: usize) -> Vec3 {
    let storey = storey.min(room.storeys() - 1);
    let cell = column.cell().on(storey);
    let shaft = Shaft::of(room, cell);
    let mut feet = Vec3 { z: shaft.cut.floor_at(shaft.owner, column), ..column };
    if cell != shaft.owner {
        feet.z = feet.z.max(room.level(storey));
    }
    while let Some(furniture) = prism_round(room, feet).filter(|prism| !prism.is_tall) {
        feet.z = furniture.top;
    }
    feet
}

/// The shaft of a column that a box is in or would step up into: the first from its head up that is not `closed`.
fn shaft_for(
    room: &impl Spaces,
    column: CellPos,
    bounds: &Bounds,
    closed: fn(&Space) -> bool,
) -> Option<Shaft> {
    let mut shaft = Shaft::of(room, stack::cell_for(room, column, bounds));
    while closed(&shaft.cut) {
        shaft = Shaft::of(room, stack::above(room, shaft.roof)?);
    }
    Some(shaft)
}

#[inline(never)]
pub(super) fn gap(
    room: &impl Spaces,
    bounds: &Bounds,
    closed: fn(&Space) -> bool,
    allowed: &dyn Fn(CellPos) -> bool,
) -> Option<(Fixed, Fixed)> {
    let mut floor = -HEIGHT_LIMIT;
    let mut ceiling = room.highest();
    for column in cells_under(bounds) {
        let shaft = shaft_for(room, column, bounds, closed).filter(|shaft| allowed(shaft.owner))?;
        floor = floor.max(shaft.cut.floor_under(shaft.owner, bounds));
        ceiling = ceiling.min(shaft.cut.high);
        shaft.each_prism(room, &mut |prism| {
            let is_overhead = prism.bottom >= bounds.max.z && prism.bottom > bounds.min.z;
            if is_overhead && prism.bottom < ceiling && prism.overlaps_from_above(bounds) {
                ceiling = prism.bottom;
            } else if !is_overhead && prism.top > floor && prism.overlaps_from_above(bounds) {
                floor = prism.top;
            }
        });
    }
    Some((floor, ceiling))
}

#[inline(never)]
pub(super) fn even_gap(
    room: &impl Spaces,
    bounds: &Bounds,
    allowed: &dyn Fn(CellPos) -> bool,
) -> Option<(Fixed, Fixed)> {
    let mut gaps = cells_under(bounds).map(|column| {
        if room.is_plain() {
            return room.space(column).even_gap().filter(|_| allowed(column));
        }
        let shaft = Shaft::of(room, stack::cell_for(room, column, bounds));
        shaft.cut.even_gap().filter(|_| !shaft.has_shapes && allowed(shaft.owner))
    });
    let first = gaps.next()??;
    gaps.all(|gap| gap == Some(first)).then_some(first)
}

#[inline(never)]
pub(super) fn floor_below(room: &impl Spaces, feet: Vec3, bounds: &Bounds) -> Fixed {
    if Shaft::round(room, feet).cut.is_filled() {
        return feet.z;
    }
    let mut floor = round_point(room, feet).0.min(feet.z);
    let mut rest_on = |height: Fixed| floor = if height <= feet.z { floor.max(height) } else { floor };
    for column in cells_under(bounds) {
        let shaft = Shaft::of(room, stack::cell_at(room, column, feet.z));
        if column != feet.cell() && !shaft.cut.is_shut() {
            rest_on(shaft.cut.floor_under(shaft.owner, bounds));
        }
        shaft.each_prism(room, &mut |prism| {
            if prism.overlaps_from_above(bounds) {
                rest_on(prism.top);
            }
        });
    }
    floor
}

#[inline(never)]
pub(super) fn walk_on(
    room: &impl Spaces,
    feet: Vec3,
    way: Angle,
    height: Fixed,
    step: Fixed,
) -> Option<Vec3> {
    let here = Shaft::round(room, feet);
    let edge = feet + way.step(Fixed(Fixed::CELL.0 / 2));
    let out = here.cut.floor_at(here.owner, edge);
    let to = feet.cell().toward(way);
    let at_edge = Bounds::standing(
        Vec3 { z: if here.has_shapes() { out.max(feet.z) } else { out }, ..edge },
        Fixed::ZERO,
        height,
    );
    let there = shaft_for(room, to, &at_edge, Space::is_filled)?;
    if here.has_shapes() || there.has_shapes() {
        return walk_among_shapes(room, feet, way, height, step, here.cut.rise.max(there.cut.rise));
    }
    let into = there.cut.floor_at(to, edge);
    let fits = (into - out).abs() <= step && here.cut.high.min(there.cut.high) - out.max(into) >= height;
    fits.then(|| Vec3 { z: there.cut.floor_at(to, to.middle()), ..to.middle() })
}

/// Each stride's box covers all of the stride, so that no shape is too thin to stop it.
fn walk_among_shapes(
    room: &impl Spaces,
    mut feet: Vec3,
    way: Angle,
    height: Fixed,
    step: Fixed,
    steepest: Fixed,
) -> Option<Vec3> {
    let stride = way.quarter().step(Fixed(Fixed::CELL.0 / STRIDES));
    let most = step + Fixed(steepest.0 / STRIDES);
    for _ in 0..STRIDES {
        feet += stride;
        let bounds = Bounds::standing(feet, Fixed(1), height).swept(stride);
        let (floor, ceiling) = gap(room, &bounds, Space::is_filled, &|_| true)?;
        if (floor - feet.z).abs() > most || floor.max(feet.z) + height > ceiling {
            return None;
        }
        feet.z = floor;
    }
    Some(Vec3 { z: round_point(room, feet).0, ..feet })
}
