//! Decides which tiers of each patch have light, and gives each a slot.
//!
//! Only the air that something stands in is lit: that beside a tall wall, step or pane, and that which a sprite has
//! come to. What a tier holds depends on the scene alone, so it doesn't matter when it was first wanted.

use std::ops::Range;

use embercast_scene::Shape;
use embercast_shaders::{FAR, NO_SLOT, NO_TIER, ONE, PATCH, TALL};
use glam::{IVec2, UVec2};

use super::cells::{Cells, Edge, WAYS, has_leaf, length};
use super::patches::Patches;
use crate::data::{Job, Sprite, View};

/// The heights that a tier may have, as powers of two. A room takes the least at which its light fits.
const TIER_SHIFTS: [u32; 5] = [16, 17, 18, 19, 20];
/// Two to this power slots lie in the longest row of the light map.
const WIDEST_ROW: u32 = 8;
/// As many as fit, in whole rows, in the largest buffer that every GPU allows.
const MOST_SLOTS: usize = 320 << WIDEST_ROW;
/// Slots that hold a sum of moving lights until the rest are added.
pub(super) const SPARE_SLOTS: usize = 64;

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
struct Demand {
    lit: Heights,
    air: Heights,
    /// A bit for each light cell that it is over.
    cells: u64,
}

impl Demand {
    const NONE: Self = Self { lit: Heights::NONE, air: Heights::NONE, cells: 0 };

    fn add(&mut self, other: Self) {
        self.lit = self.lit.hull(other.lit);
        self.air = self.air.hull(other.air);
        self.cells |= other.cells;
    }

    /// A probe reads the tiers above and below its own too.
    fn tiers(self, shift: u32) -> Range<i32> {
        if self == Self::NONE || shift == 0 {
            return 0..0;
        }
        let lowest = ((self.lit.low >> shift) - 1).max(self.air.low >> shift);
        let highest = ((self.lit.high >> shift) + 1).min(self.air.high >> shift);
        lowest..highest + 1
    }
}

fn halves(bits: u64) -> UVec2 {
    UVec2::new(bits as u32, (bits >> 32) as u32)
}

/// What became of the slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    /// Every tier is where it was, but for those of the patches that have grown.
    Kept,
    /// All were laid out anew.
    Moved,
}

#[derive(Debug, Default)]
pub(crate) struct Volume {
    patches: Patches,
    /// For each patch, what its cells need, and that with what this frame's sprites need.
    standing: Vec<Demand>,
    wanted: Vec<Demand>,
    /// The tiers that the cells need in all, at each height of a tier.
    standing_tiers: [usize; TIER_SHIFTS.len()],
    /// The patches that may want more than they have.
    asking: Vec<usize>,
    /// For each patch, the tiers that have slots.
    stacks: Vec<Range<i32>>,
    /// For each patch, a bit for each light cell that is baked in those.
    baked_cells: Vec<u64>,
    /// For each slot of floors and ceilings, what is added to a tier's number to give its slot.
    table: Vec<i32>,
    /// Counts the changes to the table.
    edition: u64,
    tier_shift: u32,
    slot_shift: u32,
    slot_rows: i32,
    next_slot: usize,
}

impl Volume {
    pub(crate) fn table(&self) -> &[i32] {
        &self.table
    }

    pub(crate) fn edition(&self) -> u64 {
        self.edition
    }

    fn base_slot(&self, patch: usize) -> i32 {
        let place = self.patches.place(patch);
        (place.y << self.slot_shift) + place.x
    }

    pub(super) fn tier_slot(&self, patch: usize, tier: i32) -> i32 {
        self.table[self.base_slot(patch) as usize] + tier
    }

    /// A job that writes a patch's floors and ceilings, or one of its tiers, from the ambient light.
    pub(super) fn job(&self, patch: usize, tier: i32) -> Job {
        let slot = if tier == NO_TIER { self.base_slot(patch) } else { self.tier_slot(patch, tier) };
        let wanted = halves(self.baked_cells[patch]);
        Job {
            wanted,
            corner: self.patches.place(patch) * PATCH,
            slot,
            source: NO_SLOT,
            tier,
            ..Job::default()
        }
    }

    pub(super) fn spare_slot(&self, number: usize) -> i32 {
        (self.patches.count().y << self.slot_shift) + number as i32
    }

    /// The tiers of a patch that have slots.
    pub(super) fn stack(&self, patch: usize) -> Range<i32> {
        self.stacks[patch].clone()
    }

    /// Those of them that this frame may read.
    pub(super) fn wanted(&self, patch: usize) -> Range<i32> {
        self.wanted[patch].tiers(self.tier_shift)
    }

    /// The light cells of those that it may read.
    pub(super) fn wanted_cells(&self, patch: usize) -> UVec2 {
        halves(self.wanted[patch].cells)
    }

    /// The slots with the light over a light cell.
    pub(crate) fn slots_over(&self, at: IVec2) -> impl Iterator<Item = i32> {
        let patch = self.patches.holding(at);
        self.stack(patch).map(move |tier| self.tier_slot(patch, tier)).chain([self.base_slot(patch)])
    }

    /// Starts again, for another room.
    pub(super) fn reset(&mut self, patches: Patches) {
        *self = Self { patches, edition: self.edition, ..Self::default() };
    }

    /// Finds what the walls, steps and panes of tall cells need.
    pub(super) fn survey(&mut self, view: &View, cells: Cells<'_>) {
        self.standing.clear();
        self.standing.resize(self.patches.len(), Demand::NONE);
        let half = view.light_cell_width() / 2;
        for at in cells.places().filter(|_| view.classic == 0) {
            let Some(here) = cells.open(at) else { continue };
            let middle = at * ONE + ONE / 2;
            let mut stand = |summit: i32, middle: IVec2, extent: IVec2| {
                if summit - length(here.low) > TALL {
                    let air = Heights { low: length(here.low), high: summit - 1 };
                    for patch in self.patches.touching(middle - extent, middle + extent) {
                        let cells = self.patches.light_cells_in(patch, middle - extent, middle + extent);
                        self.standing[patch].add(Demand { lit: air, air, cells });
                    }
                }
            };
            if has_leaf(here) {
                stand(length(here.high), middle, IVec2::splat(ONE / 2 + 3 * half));
            }
            for way in WAYS {
                let next = cells.open(at + way);
                let edge = next.map(|next| Edge::between(here, next));
                if edge.is_none_or(|edge| !edge.is_bare())
                    || next.is_some_and(|next| next.shape == Shape::Sliding)
                {
                    // It is lit from the middles of the light cells along it, and of one more at each end.
                    let summit = edge.map_or(length(here.high), |edge| edge.summit);
                    stand(summit, middle + way * (ONE / 2 - half), way.perp().abs() * (ONE / 2 + half));
                }
            }
        }
        self.standing_tiers =
            TIER_SHIFTS.map(|shift| self.standing.iter().map(|it| it.tiers(shift).len()).sum());
        self.wanted.clone_from(&self.standing);
        self.asking.clear();
        self.asking.extend(0..self.patches.len());
    }

    /// Finds slots for all that a frame needs, and tells the view where they are. `grown` gets each patch that has more.
    pub(super) fn fit(&mut self, view: &mut View, sprites: &[Sprite], grown: impl FnMut(usize)) -> Fit {
        self.add_sprites(view, sprites);
        let tier_shift = if view.classic == 0 { self.finest_tiers() } else { 0 };
        let kept = !self.stacks.is_empty() && tier_shift == self.tier_shift && self.grow(grown);
        if !kept {
            self.tier_shift = tier_shift;
            self.lay_out();
        }
        self.asking.retain(|patch| self.wanted[*patch] != self.standing[*patch]);
        view.tier_shift = self.tier_shift;
        view.slot_shift = self.slot_shift;
        view.slot_rows = self.slot_rows;
        if kept { Fit::Kept } else { Fit::Moved }
    }

    fn add_sprites(&mut self, view: &View, sprites: &[Sprite]) {
        for patch in &self.asking {
            self.wanted[*patch] = self.standing[*patch];
        }
        let half = view.light_cell_width() / 2;
        for sprite in sprites.iter().filter(|sprite| sprite.air_high - sprite.air_low > TALL) {
            let air = Heights { low: sprite.air_low, high: sprite.air_high - 1 };
            let least = sprite.at.truncate() - half;
            let most = sprite.at.truncate() + half;
            let [low, high] = [sprite.at.z, sprite.at.z + sprite.height].map(|z| z.clamp(air.low, air.high));
            for patch in self.patches.touching(least, most) {
                if self.wanted[patch] == self.standing[patch] {
                    self.asking.push(patch);
                }
                let cells = self.patches.light_cells_in(patch, least, most);
                self.wanted[patch].add(Demand { lit: Heights { low, high }, air, cells });
            }
        }
        self.asking.sort_unstable();
        self.asking.dedup();
    }

    fn finest_tiers(&self) -> u32 {
        let room = MOST_SLOTS - SPARE_SLOTS - ((self.patches.count().y as usize) << WIDEST_ROW);
        let fits = |(shift, standing): &(u32, usize)| {
            let more = |patch: &usize| {
                self.wanted[*patch].tiers(*shift).len() - self.standing[*patch].tiers(*shift).len()
            };
            standing + self.asking.iter().map(more).sum::<usize>() <= room
        };
        TIER_SHIFTS.into_iter().zip(self.standing_tiers).find(fits).map_or(0, |(shift, _)| shift)
    }

    /// Moves each stack that is too short into free slots, notes the light cells that it lacks, and tells whether there were enough.
    fn grow(&mut self, mut grown: impl FnMut(usize)) -> bool {
        for index in 0..self.asking.len() {
            let patch = self.asking[index];
            if self.wanted[patch].cells & !self.baked_cells[patch] != 0 {
                self.want_cells(patch);
                grown(patch);
            }
            let wanted = self.wanted(patch);
            let stack = self.stack(patch);
            if wanted.is_empty() || (stack.start <= wanted.start && wanted.end <= stack.end) {
                continue;
            }
            let both = if stack.is_empty() {
                wanted
            } else {
                stack.start.min(wanted.start)..stack.end.max(wanted.end)
            };
            if self.next_slot + both.len() > (self.slot_rows << self.slot_shift) as usize {
                return false;
            }
            self.place(patch, both);
            grown(patch);
        }
        true
    }

    /// A sprite that has come to a patch is likely to move on across it, so then all its light cells are baked.
    fn want_cells(&mut self, patch: usize) {
        let wanted = self.wanted[patch].cells;
        self.baked_cells[patch] |= if wanted == self.standing[patch].cells { wanted } else { u64::MAX };
    }

    fn place(&mut self, patch: usize, tiers: Range<i32>) {
        let base = self.base_slot(patch) as usize;
        self.table[base] = self.next_slot as i32 - tiers.start;
        self.next_slot += tiers.len();
        self.stacks[patch] = tiers;
        self.edition += 1;
    }

    /// It leaves slots free for sprites to come to, since to run out of them is to bake everything again.
    fn lay_out(&mut self) {
        const FREE_FOR_A_PATCH: usize = 4;
        const MOST_FREE: usize = 4096;
        let count = self.patches.count();
        let patches = self.patches.len();
        let needed: usize = (0..patches).map(|patch| self.wanted(patch).len()).sum();
        let extra = SPARE_SLOTS + needed * 3 / 2 + (patches * FREE_FOR_A_PATCH).min(MOST_FREE);
        let across = (count.x as usize).max(extra.isqrt()).next_power_of_two();
        self.slot_shift = across.ilog2().min(WIDEST_ROW);
        let rows = count.y as usize + extra.div_ceil(1 << self.slot_shift);
        self.slot_rows = rows.min(MOST_SLOTS >> self.slot_shift) as i32;
        self.next_slot = self.spare_slot(SPARE_SLOTS) as usize;
        self.table = vec![0; (count.y << self.slot_shift) as usize];
        self.stacks = vec![0..0; patches];
        self.baked_cells = vec![0; patches];
        for patch in 0..patches {
            self.want_cells(patch);
            self.place(patch, self.wanted(patch));
        }
    }
}
