//! How rays cross the grid's lines.

use embercast_shaders::{FAR, FRACTION, ONE};
use glam::IVec2;

use crate::cpu::fixed::{div16, mul16};
use crate::cpu::grid::Cell;
use crate::cpu::lanes::{Lanes, Xy};

pub(super) struct Course<N> {
    pub(super) step: Xy<N>,
    /// The depth from one line of constant x to the next, and from one of constant y.
    pub(super) stride: Xy<N>,
    /// The depths at which a ray crosses the first of each.
    pub(super) first: Xy<N>,
}

/// The step, the stride and the first depth along one axis.
#[inline(always)]
fn along<N: Lanes>(eye: i32, direction: N) -> [N; 3] {
    let back = direction.below(0);
    let stride = div16(ONE.into(), direction.magnitude());
    let gap = back.select((eye & FRACTION).into(), (ONE - (eye & FRACTION)).into());
    [back | 1, stride, direction.equals(0).select(FAR.into(), mul16(gap, stride))]
}

impl<N: Lanes> Course<N> {
    #[inline(always)]
    pub(super) fn of(eye: IVec2, direction: Xy<N>) -> Self {
        let x = along(eye.x, direction.x);
        let y = along(eye.y, direction.y);
        Self {
            step: Xy { x: x[0], y: y[0] },
            stride: Xy { x: x[1], y: y[1] },
            first: Xy { x: x[2], y: y[2] },
        }
    }

    /// The depth of a cell's leaf, for rays that next cross the grid's lines at some depths.
    #[inline(always)]
    pub(super) fn depth_of_leaf(&self, cell: &Cell, crossing: Xy<N>) -> N {
        let leaf = cell.leaf();
        let axis = Xy::from(leaf.truncate());
        let beyond = self.step.dot(axis).below(0).select(leaf.z.into(), (ONE - leaf.z).into());
        crossing.dot(axis) - mul16(self.stride.dot(axis), beyond)
    }
}
