//! Traces a straight line through storeys and shapes.

use gameplay_api::abi::EC_CELL_GLASS;
use gameplay_api::{Angle, CellPos, Fixed, Vec3};

use super::Spaces;
use super::stack::{self, Shaft};
use crate::space::share::{END, is_before, leave, point_at};
use crate::space::{Face, Hit};

/// The side of a column that is toward the one beside it.
fn side_toward(column: CellPos, beside: CellPos) -> Face {
    Face::Wall(match [beside.x - column.x, beside.y - column.y] {
        [1, _] => Angle::EAST,
        [-1, _] => Angle::WEST,
        [_, 1] => Angle::SOUTH,
        _ => Angle::NORTH,
    })
}

/// A measure that grows along any line from `from`.
fn distance(from: Vec3, to: Vec3) -> i64 {
    let part = |from: Fixed, to: Fixed| (i64::from(to.0) - i64::from(from.0)).abs();
    part(from.x, to.x) + part(from.y, to.y) + part(from.z, to.z)
}

#[inline(never)]
pub(super) fn strike(room: &impl Spaces, from: Vec3, to: Vec3, through_glass: bool) -> Option<Hit> {
    let mut column = from.cell();
    let mut entered = from;
    let mut side = Face::Inside;
    loop {
        // Within a column, a line can't leave the space that it came into but through the floor or the ceiling.
        let shaft = Shaft::of(room, stack::cell_at(room, column, entered.z));
        let cell = shaft.owner;
        let space = &shaft.cut;
        let clearances = |point: Vec3| [point.z - space.floor_at(cell, point), space.high - point.z];
        let first = clearances(entered);
        let opaque = space.is_shut() && !(through_glass && space.is(EC_CELL_GLASS));
        let is_portal = space.has_portal() && side != Face::Inside;
        if opaque || is_portal || first.iter().any(|clearance| *clearance < Fixed::ZERO) {
            return Some(Hit { at: entered, cell, face: side, shape: None });
        }
        let (leaves, next) = leave(from, to, column);
        let goes_on = is_before(leaves, END);
        let left = if goes_on { point_at(from, to, leaves) } else { to };
        let last = clearances(left);
        let mut hit = (0..2).find(|plane| last[*plane] < Fixed::ZERO).map(|plane| {
            let share = [first[plane].0.into(), i128::from(first[plane].0) - i128::from(last[plane].0)];
            Hit {
                at: point_at(entered, left, share),
                cell,
                face: [Face::Floor, Face::Ceiling][plane],
                shape: None,
            }
        });
        shaft.each_prism(room, &mut |prism| {
            let met = if through_glass && prism.is_glass { None } else { prism.entered(from, to) };
            let Some((share, face)) = met else { return };
            let at = point_at(from, to, share);
            if hit.is_none_or(|other| distance(from, at) < distance(from, other.at)) {
                hit = Some(Hit { at, cell: prism.cell, face, shape: Some(prism.index) });
            }
        });
        if hit.is_some() || !goes_on {
            return hit;
        }
        side = side_toward(next, column);
        column = next;
        entered = left;
    }
}

#[inline(never)]
pub(super) fn walls_between(room: &impl Spaces, from: Vec3, to: Vec3, most: u32) -> u32 {
    let ends = [room.cell_at(from), room.cell_at(to)];
    let mut column = from.cell();
    let mut before = ends[0];
    let mut entered = from;
    let mut walls = 0;
    while walls < most && room.contains(column) {
        let (leaves, next) = leave(from, to, column);
        let goes_on = is_before(leaves, END);
        let left = if goes_on { point_at(from, to, leaves) } else { to };
        let first = stack::cell_at(room, column, entered.z);
        let last = stack::cell_at(room, column, left.z);
        // Two floors that meet may differ in thickness, and then a line can pass into one from below through its side.
        let [lower, upper] = if first.storey() < before.storey() { [first, before] } else { [before, first] };
        let is_in_floor = lower.storey() < upper.storey() && room.space(upper).is_under_floor(entered.z);
        walls += u32::from(is_in_floor && !room.space(lower.on(upper.storey())).is_hole());
        let lowest = first.storey().min(last.storey());
        for cell in (lowest..first.storey().max(last.storey()) + 1).map(|storey| column.on(storey)) {
            if !room.space(cell).is_hole() {
                let shaft = Shaft::of(room, cell);
                let mut is_walled = shaft.cut.is_shut() && !ends.contains(&cell);
                shaft.each_prism(room, &mut |prism| {
                    is_walled |= (prism.is_tall || prism.is_glass) && prism.entered(from, to).is_some();
                });
                walls += u32::from(is_walled) + u32::from(cell.storey() > lowest);
            }
        }
        if !goes_on {
            break;
        }
        walls += u32::from(!room.contains(next) && next != ends[1]);
        before = last;
        column = next;
        entered = left;
    }
    walls.min(most)
}
