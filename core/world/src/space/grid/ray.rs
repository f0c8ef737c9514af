//! Traces a straight line through a room that has no storeys and no shapes.

use gameplay_api::abi::{EC_CELL_GLASS, EcHit};
use gameplay_api::{Fixed, Vec3};

use super::Spaces;
use crate::space::share::{END, is_before, leave, point_at};

pub(super) fn walls_between(room: &impl Spaces, from: Vec3, to: Vec3, most: u32) -> u32 {
    let mut cell = from.cell();
    let mut walls = 0;
    while walls < most && room.contains(cell) {
        let (leaves, next) = leave(from, to, cell);
        if !is_before(leaves, END) || next == to.cell() {
            break;
        }
        cell = next;
        walls += u32::from(room.space(next).is_shut());
    }
    walls
}

#[inline]
pub(super) fn trace(room: &impl Spaces, from: Vec3, to: Vec3, through_glass: bool) -> Option<EcHit> {
    let mut cell = from.cell();
    let mut entered = from;
    loop {
        let space = room.space(cell);
        let opaque = space.is_shut() && !(through_glass && space.is(EC_CELL_GLASS));
        if opaque || (space.has_portal() && cell != from.cell()) {
            return Some(EcHit { at: entered, cell });
        }
        let (leaves, next) = leave(from, to, cell);
        let goes_on = is_before(leaves, END);
        let left = if goes_on { point_at(from, to, leaves) } else { to };
        let clearances = |point: Vec3| [point.z - space.floor_at(cell, point), space.high - point.z];
        let first = clearances(entered);
        let last = clearances(left);
        if first.iter().any(|clearance| *clearance < Fixed::ZERO) {
            return Some(EcHit { at: entered, cell });
        }
        if let Some((first, last)) = first.into_iter().zip(last).find(|(_, last)| *last < Fixed::ZERO) {
            let share = [first.0.into(), i128::from(first.0) - i128::from(last.0)];
            return Some(EcHit { at: point_at(entered, left, share), cell });
        }
        if !goes_on {
            return None;
        }
        cell = next;
        entered = left;
    }
}
