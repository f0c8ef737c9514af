//! Where light is kept. A slot holds a patch of light cells: a storey's floors and ceilings there, one of its ledges, or
//! one tier of its air.
//!
//! The light map lays the slots out in rows. The first are those of the ground's floors and ceilings, each where its patch is.

use embercast_shaders::{CLEARANCE, LEDGES, NO_TIER, ONE, PATCH, PATCH_BITS, WALL};
use glam::{IVec2, IVec3};

use super::grid::Cell;
use super::lanes::{Lanes, Xy};
use super::words::Words;
use crate::data::{Job, View};

/// The light cell that a slot has at some index, counted from its patch's corner.
#[inline(always)]
pub(super) fn from_corner(index: usize) -> IVec2 {
    IVec2::new(index as i32 & (PATCH - 1), index as i32 >> PATCH_BITS)
}

impl Job {
    /// A bit for each light cell, from one of its slot's on, for which it has any use.
    #[inline(always)]
    pub(super) fn wanted_from(&self, first: usize) -> u64 {
        (u64::from(self.wanted.x) | u64::from(self.wanted.y) << 32) >> first
    }
}

impl View {
    pub(crate) fn light_cell_width(&self) -> i32 {
        ONE >> self.detail_shift
    }

    #[inline(always)]
    pub(super) fn light_cell_middle(&self, at: IVec2) -> IVec2 {
        at * self.light_cell_width() + (self.light_cell_width() >> 1)
    }

    #[inline(always)]
    pub(crate) fn light_cells(&self) -> IVec2 {
        self.grid << self.detail_shift
    }

    /// Columns and rows of patches.
    #[inline(always)]
    pub(crate) fn patches(&self) -> IVec2 {
        (self.light_cells() + PATCH - 1) >> PATCH_BITS
    }

    /// The size of a layer of the light map.
    #[inline(always)]
    pub(crate) fn map_size(&self) -> IVec2 {
        IVec2::new(1 << self.slot_shift, self.slot_rows) * PATCH
    }

    pub(crate) fn slots(&self) -> usize {
        (self.slot_rows << self.slot_shift) as usize
    }

    /// The slot that a storey has for a light cell: that of a tier, of a ledge, or of its floors and ceilings.
    #[inline(always)]
    pub(super) fn slot_of<N: Lanes>(&self, stacks: Words<'_>, at: Xy<N>, storey: N, tier: N) -> N {
        let place = at >> PATCH_BITS;
        let base = (place.y << self.slot_shift) + place.x;
        let ground = tier.equals(NO_TIER) & storey.equals(0);
        if ground.all() {
            return base;
        }
        let count = self.patches();
        let patch = (storey * count.y + place.y) * count.x + place.x;
        let word = (patch << 1) + (N::from(NO_TIER + LEDGES).below(tier) & 1);
        ground.select(base, word.look_up(stacks) + tier)
    }

    /// Where a slot has a light cell, in the light map.
    #[inline(always)]
    pub(super) fn map_place(&self, slot: i32, at: IVec2) -> IVec2 {
        IVec2::new(slot & ((1 << self.slot_shift) - 1), slot >> self.slot_shift) * PATCH + (at & (PATCH - 1))
    }

    /// Where a slot has a light cell, among the words of a layer of the light map.
    #[inline(always)]
    pub(crate) fn map_address(&self, slot: i32, at: IVec2) -> i32 {
        let place = self.map_place(slot, at);
        place.y * self.map_size().x + place.x
    }

    /// The three heights at which a point of a cell is lit: the bottom, the middle and the top of a tier, or of
    /// the cell.
    #[inline(always)]
    pub(super) fn heights_at(&self, cell: &Cell, point: IVec2, tier: i32) -> IVec3 {
        let floor = cell.floor_at(point);
        if tier == NO_TIER {
            return IVec3::new(floor + CLEARANCE, (floor + cell.high) >> 1, cell.high - CLEARANCE);
        }
        let heights: IVec3 = (IVec3::new(0, 1, 2) + 2 * tier) << (self.tier_shift - 1);
        heights.max(IVec3::splat(floor + CLEARANCE)).min(IVec3::splat(cell.roof() - CLEARANCE))
    }

    /// Whether there is any air in a tier of a cell, or in the cell.
    #[inline(always)]
    pub(super) fn has_air(&self, cell: &Cell, tier: i32) -> bool {
        let within = tier >= cell.low >> self.tier_shift && tier <= (cell.roof() - 1) >> self.tier_shift;
        cell.shape != WALL && (tier == NO_TIER || within)
    }
}
