//! Finds the air that needs light tier by tier: that beside a tall wall, step, pane or prism, and that round a sprite.

use std::ops::Range;

use embercast_scene::{Cell, Compass, Shape};
use embercast_shaders::{FAR, ONE, TALL};
use glam::IVec2;

use super::cells::{Cells, Edge, Space, has_leaf};
use super::outline::Extent;
use super::patches::Patches;
use crate::data::{Sprite, View};

/// Heights from `low` to `high`, with both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Heights {
    low: i32,
    high: i32,
}

impl Heights {
    const NONE: Self = Self { low: FAR, high: -FAR };

    fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// What is lit over a patch, and the air that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Demand {
    lit: Heights,
    air: Heights,
    /// A bit for each light cell that it is over.
    pub(super) cells: u64,
}

impl Demand {
    pub(super) const NONE: Self = Self { lit: Heights::NONE, air: Heights::NONE, cells: 0 };

    pub(super) fn add(&mut self, other: Self) {
        self.lit = self.lit.hull(other.lit);
        self.air = self.air.hull(other.air);
        self.cells |= other.cells;
    }

    /// A probe reads the tiers above and below its own too.
    pub(super) fn tiers(self, shift: u32) -> Range<i32> {
        if self == Self::NONE || shift == 0 {
            return 0..0;
        }
        let lowest = ((self.lit.low >> shift) - 1).max(self.air.low >> shift);
        let highest = ((self.lit.high >> shift) + 1).min(self.air.high >> shift);
        lowest..highest + 1
    }
}

/// Tells `add` of each patch that something needs, and what it needs there.
pub(super) struct Surveyor<'a> {
    pub(super) view: &'a View,
    pub(super) patches: Patches,
    pub(super) cells: Cells<'a>,
    pub(super) add: &'a mut dyn FnMut(usize, Demand),
}

impl Surveyor<'_> {
    fn half_a_light_cell(&self) -> i32 {
        self.view.light_cell_width() / 2
    }

    fn need(&mut self, storey: usize, [least, most]: [IVec2; 2], lit: Heights, air: Heights) {
        if air.high - air.low < TALL {
            return;
        }
        let lit = Heights { low: lit.low.clamp(air.low, air.high), high: lit.high.clamp(air.low, air.high) };
        self.patches.touching_cells(least, most).for_each(|(place, cells)| {
            (self.add)(self.patches.on(storey, place), Demand { lit, air, cells });
        });
    }

    /// What the walls, steps and panes round a space need.
    pub(super) fn space(&mut self, at: IVec2, here: &Space) {
        let half = self.half_a_light_cell();
        let cells = self.cells;
        let middle = at * ONE + ONE / 2;
        let low = Cell::length(here.cell.low);
        let high = Cell::length(here.cell.high);
        if high - low <= TALL && !here.cell.sky {
            return;
        }
        let mut stand = |summit: i32, middle: IVec2, extent: IVec2| {
            let air = Heights { low, high: summit - 1 };
            self.need(here.storey.into(), [middle - extent, middle + extent], air, air);
        };
        if has_leaf(&here.cell) {
            stand(high, middle, IVec2::splat(ONE / 2 + 3 * half));
        }
        for way in Compass::ALL.map(Compass::step) {
            let mut summit = high;
            let mut bare = 0;
            let mut count = 0;
            for next in cells.stack_between(at + way, low, here.roof() - 1) {
                count += 1;
                if next.is_open() {
                    let edge = Edge::between(&here.cell, &next.cell);
                    summit = summit.max(edge.summit);
                    bare += i32::from(edge.is_bare() && next.cell.shape != Shape::Sliding);
                }
            }
            if (count, bare) != (1, 1) {
                // It is lit from the middles of the light cells along it, and of one more at each end.
                stand(summit, middle + way * (ONE / 2 - half), way.perp().abs() * (ONE / 2 + half));
            }
        }
    }

    /// A prism's sides are lit from a little in front of them, in whichever space is there.
    pub(super) fn prism(&mut self, extent: &Extent) {
        const ROUNDING: i32 = ONE / 16;
        let half = self.half_a_light_cell();
        let cells = self.cells;
        let least = extent.least.truncate() - 2 * half;
        let most = extent.most.truncate() + 2 * half;
        let lit = Heights { low: extent.least.z - ROUNDING, high: extent.most.z + ROUNDING };
        for at in cells.touching(least, most) {
            let near = [least.max(at * ONE) - half, most.min((at + 1) * ONE) + half];
            for space in cells.stack_between(at, lit.low, lit.high).filter(|space| space.is_open()) {
                let high = Cell::length(space.cell.high);
                let summit = if space.cell.sky { high.max(extent.summit).max(extent.most.z) } else { high };
                self.need(
                    space.storey.into(),
                    near,
                    lit,
                    Heights { low: Cell::length(space.cell.low), high: summit - 1 },
                );
            }
        }
    }

    pub(super) fn sprite(&mut self, sprite: &Sprite) {
        let half = self.half_a_light_cell();
        let foot = sprite.at.truncate();
        let lit = Heights { low: sprite.at.z, high: sprite.at.z + sprite.height };
        let air = Heights { low: sprite.air_low, high: sprite.air_high - 1 };
        self.need(sprite.storey as usize, [foot - half, foot + half], lit, air);
    }
}
