//! The blockmap: which entities are in each block of cells, in an order that depends on the state alone.

mod block;
mod spot;

use std::ops::ControlFlow;

use block::{Block, GROUP};
use gameplay_api::abi::EC_DISCARDED;
use gameplay_api::{Entity, Fixed, Vec3};
pub(crate) use spot::Patch;
use spot::Spot;

use super::actor::Blocks;
use super::{Actor, Bounds, Entities};
use crate::prefetch::prefetch;

/// Cells along a block's edge. With two, most searches stay inside one block.
const BLOCK: i32 = 2;
const BLOCK_UNITS: u64 = (BLOCK * (Fixed::CELL.0 >> Fixed::FRACTION_BITS)) as u64;

/// For each block, the entities that reach into it.
#[derive(Clone, Debug)]
pub(crate) struct Blockmap {
    columns: usize,
    rows: usize,
    blocks: Vec<Block>,
    /// By slot. Their number is a power of two, so that a mask can stand for a check of the index.
    spots: Vec<Spot>,
}

impl Blockmap {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let [columns, rows] = [width, height].map(|cells| ((cells + BLOCK - 1) / BLOCK) as usize);
        Self { columns, rows, blocks: vec![Block::default(); columns * rows], spots: vec![Spot::NOWHERE] }
    }

    #[inline]
    fn column(&self, x: u64) -> usize {
        ((x / BLOCK_UNITS) as usize).min(self.columns - 1)
    }

    #[inline]
    fn row(&self, y: u64) -> usize {
        ((y / BLOCK_UNITS) as usize).min(self.rows - 1)
    }

    #[inline]
    fn covered(&self, Patch { left, top, right, bottom }: Patch) -> Blocks {
        [[self.column(left) as u8, self.column(right) as u8], [self.row(top) as u8, self.row(bottom) as u8]]
    }

    fn edit(&mut self, [[left, right], [top, bottom]]: Blocks, mut change: impl FnMut(&mut Block, u8, u8)) {
        for y in top..=bottom {
            for x in left..=right {
                change(&mut self.blocks[usize::from(y) * self.columns + usize::from(x)], x, y);
            }
        }
    }

    pub(super) fn enter(&mut self, actor: &mut Actor) {
        let slot = Entities::slot_of(actor.handle);
        self.spots.resize(self.spots.len().max((slot + 1).next_power_of_two()), Spot::NOWHERE);
        let patch = actor.patch();
        self.spots[slot] = patch.spot();
        actor.listed = self.covered(patch);
        self.edit(actor.listed, |block, _, _| block.insert(slot as u16));
    }

    pub(super) fn leave(&mut self, actor: &Actor) {
        let slot = Entities::slot_of(actor.handle) as u16;
        self.edit(actor.listed, |block, _, _| block.remove(slot));
    }

    /// Follows an entity that has moved.
    #[inline]
    pub(super) fn update(&mut self, actor: &mut Actor) {
        let patch = actor.patch();
        if actor.listed != self.covered(patch) {
            return self.relist(actor);
        }
        self.spots[Entities::slot_of(actor.handle)] = patch.spot();
    }

    /// Most of an entity's blocks stay the same when it crosses a line between two.
    #[inline(never)]
    fn relist(&mut self, actor: &mut Actor) {
        let slot = Entities::slot_of(actor.handle);
        let patch = actor.patch();
        let before = actor.listed;
        let now = self.covered(patch);
        if actor.body.is(EC_DISCARDED) {
            return;
        }
        let has = |[[left, right], [top, bottom]]: Blocks, x, y| {
            (left..=right).contains(&x) && (top..=bottom).contains(&y)
        };
        self.edit(before, |block, x, y| {
            if !has(now, x, y) {
                block.remove(slot as u16);
            }
        });
        self.edit(now, |block, x, y| {
            if !has(before, x, y) {
                block.insert(slot as u16);
            }
        });
        self.spots[slot] = patch.spot();
        actor.listed = now;
    }

    /// Fetches the blocks at an entity's corners, which its searches are about to read.
    #[inline]
    pub(super) fn prefetch_blocks(&self, actor: &Actor) {
        let [columns, rows] = actor.listed;
        for y in rows {
            for x in columns {
                prefetch(&self.blocks[usize::from(y) * self.columns + usize::from(x)]);
            }
        }
    }

    /// The slots of the entities that reach into the block in which a place lies.
    pub(super) fn listed_at(&self, at: Vec3) -> impl ExactSizeIterator<Item = usize> {
        let Patch { left, top, .. } = Patch::over(&Bounds::point(at));
        self.blocks[self.row(top) * self.columns + self.column(left)]
            .slots()
            .iter()
            .map(|slot| *slot as usize)
    }

    /// Visits, once each, the slots of the entities but `except` that reach over `bounds`, or within a unit of it.
    #[inline]
    pub(crate) fn each_in(
        &self,
        bounds: &Bounds,
        except: Entity,
        visit: impl FnMut(usize) -> ControlFlow<()>,
    ) {
        self.each_on(Patch::over(bounds), except, visit);
    }

    /// The same, for those that reach over a patch.
    #[inline]
    pub(crate) fn each_on(
        &self,
        sought: Patch,
        except: Entity,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) {
        let probe = sought.probe();
        let spots = &self.spots[..];
        let Some(mask) = spots.len().checked_sub(1) else { return };
        let except = if except == Entity::NOBODY { usize::MAX } else { Entities::slot_of(except) };
        let left = self.column(sought.left);
        let right = self.column(sought.right);
        let top = self.row(sought.top);
        for y in top..self.row(sought.bottom) + 1 {
            for x in left..right + 1 {
                for (group, counted) in self.blocks[y * self.columns + x].groups() {
                    let meets = |slot: usize| probe.meets(spots[slot & mask]) & (slot != except);
                    let mut found = group
                        .iter()
                        .rev()
                        .fold(0, |found: u32, slot| 2 * found + u32::from(meets(usize::from(*slot))));
                    found &= counted;
                    while found != 0 {
                        let slot = group[found.trailing_zeros() as usize % GROUP] as usize;
                        found &= found - 1;
                        // One that is in several of these blocks is visited in the first.
                        let (its_left, its_top) = spots[slot & mask].corner();
                        let is_first =
                            self.column(its_left).max(left) == x && self.row(its_top).max(top) == y;
                        if is_first && visit(slot).is_break() {
                            return;
                        }
                    }
                }
            }
        }
    }
}
