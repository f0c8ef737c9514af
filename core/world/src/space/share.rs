//! Places along a straight line, and the cells that it crosses.

use gameplay_api::{CellPos, Fixed, Vec3};

/// A share of a line's length: `[over, under]`, with `under` above zero. Kept exact, so that corners are.
pub(super) type Share = [i128; 2];

pub(super) const START: Share = [0, 1];
pub(super) const END: Share = [1, 1];

#[inline]
pub(super) fn is_before(a: Share, b: Share) -> bool {
    a[0] * b[1] < b[0] * a[1]
}

#[inline]
pub(super) fn point_at(from: Vec3, to: Vec3, [over, under]: Share) -> Vec3 {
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
pub(super) fn leave(from: Vec3, to: Vec3, cell: CellPos) -> (Share, CellPos) {
    let ((across, dx), (down, dy)) = (exit(from.x, to.x, cell.x), exit(from.y, to.y, cell.y));
    match is_before(down, across) {
        true => (down, CellPos { y: cell.y + dy, ..cell }),
        false => (across, CellPos { x: cell.x + dx, ..cell }),
    }
}
