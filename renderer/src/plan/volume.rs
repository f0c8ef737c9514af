//! Gives a slot to each floor, ledge and tier that needs light.
//!
//! Only the air that something stands in is lit. What a slot holds depends on the scene alone, so it doesn't matter when
//! it was first wanted.

mod survey;

use std::ops::Range;

use embercast_shaders::{NO_SLOT, NO_TIER, PATCH};
use glam::{IVec2, UVec2};

use super::cells::Cells;
use super::demand::{Demand, Surveyor};
use super::floors::Floors;
use super::outline::Extent;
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

/// The slots that are left when the ground's floors have theirs.
fn slots_left(patches: Patches) -> usize {
    MOST_SLOTS - SPARE_SLOTS - ((patches.count().y as usize) << WIDEST_ROW)
}

/// Whether floors that take so many more slots leave a quarter of those for tiers.
pub(super) fn has_room_for_floors(slots: usize, patches: Patches) -> bool {
    slots <= slots_left(patches) * 3 / 4
}

fn hull(stack: Range<i32>, more: Range<i32>) -> Range<i32> {
    if stack.is_empty() { more } else { stack.start.min(more.start)..stack.end.max(more.end) }
}

pub(super) fn halves(bits: u64) -> UVec2 {
    UVec2::new(bits as u32, (bits >> 32) as u32)
}

/// Some of a scene's sprites and moving prisms, which may come into view.
#[derive(Debug, Default)]
pub(super) struct Coming {
    pub(super) sprites: Vec<Sprite>,
    pub(super) prisms: Vec<Extent>,
}

/// What became of the slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slots {
    /// Every tier is where it was, but for those of the patches that have grown.
    Kept,
    /// All were laid out anew.
    Moved,
}

/// What a patch has more of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Growth {
    Floors,
    Tiers,
}

#[derive(Debug, Default)]
pub(crate) struct Volume {
    patches: Patches,
    /// For each patch, the floors that it needs, and those that have slots.
    floors_wanted: Vec<Floors>,
    floors: Vec<Floors>,
    /// The slots that the floors which are needed take.
    floor_slots: usize,
    /// For each patch, what its cells need, and that with what this frame's sprites and moving prisms need.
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
    /// For each patch, what is added to `NO_TIER` or a ledge to give its slot, and what is added to a tier.
    table: Vec<[i32; 2]>,
    /// Counts the changes to the table.
    edition: u64,
    tier_shift: u32,
    slot_shift: u32,
    slot_rows: i32,
    next_slot: usize,
    /// The slots from this one on are kept for what a frame needs.
    end_of_reserve: usize,
}

/// A patch's floors and ceilings, or one of its ledges or tiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub(super) patch: u32,
    pub(super) tier: i32,
}

impl Volume {
    pub(crate) fn table(&self) -> &[[i32; 2]] {
        &self.table
    }

    pub(crate) fn edition(&self) -> u64 {
        self.edition
    }

    fn base_slot(&self, patch: usize) -> i32 {
        let place = self.patches.place(patch);
        (place.y << self.slot_shift) + place.x
    }

    /// The slot of a patch's floors and ceilings, of one of its ledges, or of one of its tiers.
    pub(super) fn slot(&self, patch: usize, tier: i32) -> i32 {
        if tier == NO_TIER && patch < self.patches.places() {
            return self.base_slot(patch);
        }
        self.table[patch][usize::from(!self.floors(patch).contains(&tier))] + tier
    }

    /// A job that writes such a slot, from the ambient light.
    pub(super) fn job(&self, patch: usize, tier: i32) -> Job {
        Job {
            wanted: halves(self.cells_of(patch, tier, self.baked_cells[patch])),
            corner: self.patches.place(patch) * PATCH,
            slot: self.slot(patch, tier),
            source: NO_SLOT,
            storey: self.patches.storey(patch) as i32,
            tier,
            ..Job::default()
        }
    }

    /// The light cells that a slot lights, given those that a tier would.
    fn cells_of(&self, patch: usize, tier: i32, of_tiers: u64) -> u64 {
        if tier == NO_TIER {
            u64::MAX
        } else if self.floors(patch).contains(&tier) {
            self.floors[patch].ledge_cells
        } else {
            of_tiers
        }
    }

    /// The job that finishes a patch's ledge, or its floors and ceilings with all its tiers.
    pub(super) fn bounce_job(&self, patch: usize, tier: i32) -> Job {
        let stack = self.stack(patch);
        let own = Job { source: 0, lowest: stack.start, ..self.job(patch, tier) };
        if tier != NO_TIER || stack.is_empty() {
            return own;
        }
        let lowest = self.job(patch, stack.start);
        Job { source: lowest.slot, wanted: lowest.wanted, tiers: stack.len() as i32, ..own }
    }

    /// `NO_TIER` and the ledges, as far as a patch has slots for them.
    pub(super) fn floors(&self, patch: usize) -> Range<i32> {
        NO_TIER..NO_TIER + self.floors[patch].count
    }

    /// All the slots of a patch.
    pub(super) fn parts(&self, patch: usize) -> impl Iterator<Item = Part> + use<> {
        self.floors(patch).chain(self.stack(patch)).map(move |tier| Part { patch: patch as u32, tier })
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

    /// The light cells of a slot that it may read.
    pub(super) fn wanted_cells(&self, patch: usize, tier: i32) -> u64 {
        self.cells_of(patch, tier, self.wanted[patch].cells)
    }

    /// The slot with the floor that a storey has at a light cell.
    pub(crate) fn floor_slot(&self, at: IVec2, storey: usize) -> i32 {
        match storey {
            0 => ((at.y / PATCH) << self.slot_shift) + at.x / PATCH,
            _ => self.slot(self.patches.on(storey, self.patches.holding(at)), NO_TIER),
        }
    }

    /// The slots with the light over a light cell, in all storeys.
    pub(crate) fn slots_over(&self, at: IVec2) -> impl Iterator<Item = i32> {
        let slots = move |patch: usize| {
            self.stack(patch).chain(self.floors(patch)).map(move |tier| self.slot(patch, tier))
        };
        self.patches.stack(self.patches.holding(at)).flat_map(slots)
    }

    /// Starts again, for another room.
    pub(super) fn reset(&mut self, patches: Patches) {
        *self = Self { patches, edition: self.edition, ..Self::default() };
    }

    /// Finds slots for all that a frame needs, and tells the view where they are. `grown` gets each patch that has more.
    pub(super) fn fit(&mut self, view: &mut View, grown: impl FnMut(usize, Growth)) -> Slots {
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
        if kept { Slots::Kept } else { Slots::Moved }
    }

    /// Notes what a frame's sprites and moving prisms need.
    pub(super) fn want(&mut self, view: &View, cells: Cells<'_>, sprites: &[Sprite], prisms: &[Extent]) {
        for patch in &self.asking {
            self.wanted[*patch] = self.standing[*patch];
        }
        let add = &mut |patch: usize, demand: Demand| {
            if self.wanted[patch] == self.standing[patch] {
                self.asking.push(patch);
            }
            self.wanted[patch].add(demand);
        };
        if view.classic == 0 {
            let mut surveyor = Surveyor { view, patches: self.patches, cells, add };
            sprites.iter().for_each(|sprite| surveyor.sprite(sprite));
            prisms.iter().for_each(|prism| surveyor.prism(prism));
        }
        self.asking.sort_unstable();
        self.asking.dedup();
    }

    /// Finds slots for what is yet to be seen, as far as there are plenty. `grown` gets each patch that has more.
    pub(super) fn reserve(
        &mut self,
        view: &View,
        cells: Cells<'_>,
        coming: &Coming,
        mut grown: impl FnMut(usize),
    ) {
        let mut demands = Vec::new();
        let add = &mut |patch: usize, demand: Demand| demands.push((patch, demand));
        let mut surveyor = Surveyor { view, patches: self.patches, cells, add };
        coming.sprites.iter().for_each(|sprite| surveyor.sprite(sprite));
        coming.prisms.iter().for_each(|prism| surveyor.prism(prism));
        for (patch, demand) in demands {
            let tiers = demand.tiers(self.tier_shift);
            let both = hull(self.stack(patch), tiers.clone());
            let is_placed = both == self.stack(patch);
            let is_baked = is_placed && self.baked_cells[patch] == u64::MAX;
            if tiers.is_empty()
                || is_baked
                || (!is_placed && self.next_slot + both.len() > self.end_of_reserve)
            {
                continue;
            }
            if !is_placed {
                self.place(patch, both);
            }
            self.baked_cells[patch] = u64::MAX;
            grown(patch);
        }
    }

    fn finest_tiers(&self) -> u32 {
        let room = slots_left(self.patches) - self.floor_slots;
        let fits = |(shift, standing): &(u32, usize)| {
            let more = |patch: &usize| {
                self.wanted[*patch].tiers(*shift).len() - self.standing[*patch].tiers(*shift).len()
            };
            standing + self.asking.iter().map(more).sum::<usize>() <= room
        };
        TIER_SHIFTS.into_iter().zip(self.standing_tiers).find(fits).map_or(0, |(shift, _)| shift)
    }

    /// Moves each stack that is too short into free slots, notes the light cells that it lacks, and tells whether there were enough.
    fn grow(&mut self, mut grown: impl FnMut(usize, Growth)) -> bool {
        for index in 0..self.asking.len() {
            let patch = self.asking[index];
            let floors = self.floors[patch].with(self.floors_wanted[patch]);
            if floors != self.floors[patch] {
                if !self.has_free(floors.count as usize) {
                    return false;
                }
                self.place_floors(patch, floors);
                grown(patch, Growth::Floors);
            }
            if self.wanted[patch].cells & !self.baked_cells[patch] != 0 {
                self.want_cells(patch);
                grown(patch, Growth::Tiers);
            }
            let wanted = self.wanted(patch);
            let stack = self.stack(patch);
            if wanted.is_empty() || (stack.start <= wanted.start && wanted.end <= stack.end) {
                continue;
            }
            let both = hull(stack, wanted);
            if !self.has_free(both.len()) {
                return false;
            }
            self.place(patch, both);
            grown(patch, Growth::Tiers);
        }
        true
    }

    /// A sprite that has come to a patch is likely to move on across it, so then all its light cells are baked.
    fn want_cells(&mut self, patch: usize) {
        let wanted = self.wanted[patch].cells;
        self.baked_cells[patch] |= if wanted == self.standing[patch].cells { wanted } else { u64::MAX };
    }

    fn has_free(&self, slots: usize) -> bool {
        self.next_slot + slots <= (self.slot_rows << self.slot_shift) as usize
    }

    /// A patch with no floors has the ground's, for an eye that is inside a wall.
    fn place_floors(&mut self, patch: usize, floors: Floors) {
        let direct = i32::from(patch < self.patches.places());
        let first =
            if floors.count > direct { self.next_slot as i32 - direct } else { self.base_slot(patch) };
        self.table[patch][0] = first - NO_TIER;
        self.next_slot += (floors.count - direct) as usize;
        self.floors[patch] = floors;
        self.edition += 1;
    }

    fn place(&mut self, patch: usize, tiers: Range<i32>) {
        self.table[patch][1] = self.next_slot as i32 - tiers.start;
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
        let floored = self.floors_wanted.iter().filter(|floors| floors.count > 0).count();
        let extra =
            SPARE_SLOTS + self.floor_slots + needed * 3 / 2 + (floored * FREE_FOR_A_PATCH).min(MOST_FREE);
        let across = (count.x as usize).max(extra.isqrt()).next_power_of_two();
        self.slot_shift = across.ilog2().min(WIDEST_ROW);
        let rows = count.y as usize + extra.div_ceil(1 << self.slot_shift);
        self.slot_rows = rows.min(MOST_SLOTS >> self.slot_shift) as i32;
        self.next_slot = self.spare_slot(SPARE_SLOTS) as usize;
        self.table = vec![[0; 2]; patches];
        self.floors = vec![Floors::default(); patches];
        self.stacks = vec![0..0; patches];
        self.baked_cells = vec![0; patches];
        for patch in 0..patches {
            self.place_floors(patch, self.floors_wanted[patch]);
            self.want_cells(patch);
            self.place(patch, self.wanted(patch));
        }
        self.end_of_reserve = self.next_slot.midpoint((self.slot_rows << self.slot_shift) as usize);
    }
}
