//! Traces a straight line through the grid.

use gameplay_api::abi::{EC_CELL_GLASS, EcHit};
use gameplay_api::{CellPos, Fixed, Vec3};

use super::Spaces;

/// A share of a line's length: `[over, under]`, with `under` above zero. Kept exact, so that corners are.
type Share = [i128; 2];

const END: Share = [1, 1];

#[inline]
fn is_before(a: Share, b: Share) -> bool {
    a[0] * b[1] < b[0] * a[1]
}

#[inline]
fn point_at(from: Vec3, to: Vec3, [over, under]: Share) -> Vec3 {
    let part = |from: Fixed, to: Fixed| {
        Fixed((i128::from(from.0) + (i128::from(to.0) - i128::from(from.0)) * over / under) as i32)
    };
    Vec3::new(part(from.x, to.x), part(from.y, to.y), part(from.z, to.z))
}

/// Where a line leaves a column or a row, and which way; far past its end if it never does.
#[inline]
fn exit(from: Fixed, to: Fixed, cell: i32) -> (Share, i32) {
    let (from, run) = (i128::from(from.0), i128::from(to.0) - i128::from(from.0));
    let edge = |cell: i32| i128::from(cell) * i128::from(Fixed::CELL.0);
    match run.signum() {
        0 => ([2, 1], 0),
        1 => ([edge(cell + 1) - from, run], 1),
        _ => ([from - edge(cell), -run], -1),
    }
}

/// Where a line leaves a cell, and for which.
#[inline]
fn leave(from: Vec3, to: Vec3, cell: CellPos) -> (Share, CellPos) {
    let ((across, dx), (down, dy)) = (exit(from.x, to.x, cell.x), exit(from.y, to.y, cell.y));
    match is_before(down, across) {
        true => (down, CellPos { y: cell.y + dy, ..cell }),
        false => (across, CellPos { x: cell.x + dx, ..cell }),
    }
}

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
