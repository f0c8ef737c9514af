//! Bounce: finishes a light cell from the direct light around it. Nearby surfaces pass on their light, in their own
//! colours, and corners darken.

use embercast_shaders::{
    ALBEDO, BOUNCE_HEIGHT, BOUNCE_STEPS, BRIGHTEST, CLEARANCE, JOINS_EAST, JOINS_SOUTH, NO_TIER, ONE,
    SMOOTH_STEP, WALL,
};
use glam::{BVec2, IVec2, IVec3, UVec2, Vec3Swizzles};

use super::bake::{Sum, pack_sum, unpack_sum};
use super::corners::{Losses, corner_losses};
use super::fixed::{mul16, scale2, scale3};
use super::grid::{Cell, Grid};
use super::shadow::{channels, leaf_between};
use super::slots::from_corner;
use super::spot::Spot;
use crate::data::{Job, SLOT_CELLS, Slot, View, within_slot};

/// What lies round a light cell.
#[derive(Default)]
struct Gathered {
    /// The light that floors, ceilings and walls pass on, of 256 × 256.
    floors: IVec3,
    ceilings: IVec3,
    walls: IVec3,
    /// What the walls would make of white, of 256.
    albedo: IVec3,
}

/// A space that a bounce ray is in.
#[derive(Clone, Copy)]
struct Ground {
    cell: Cell,
    /// What its floor and its ceiling would make of white, of 256.
    floor: IVec3,
    ceiling: IVec3,
    /// Whether a step that stays in it can strike nothing.
    is_clear: bool,
}

/// What the stage reads.
pub(super) struct Bouncer<'a> {
    pub(super) view: &'a View,
    pub(super) grid: Grid<'a>,
    pub(super) direct: &'a [Slot],
}

/// One step of a bounce ray: half a cell, in one of eight directions, none of them along the grid.
fn bounce_step(ray: i32) -> IVec2 {
    let step = if ray & 1 != 0 { IVec2::new(12540, 30274) } else { IVec2::new(30274, 12540) };
    step * IVec2::new(1 - (ray & 2), 1 - ((ray & 4) >> 1))
}

fn stops_bounce(cell: &Cell) -> bool {
    cell.shape == WALL || cell.has_leaf()
}

impl Bouncer<'_> {
    #[inline(always)]
    fn albedo(&self, texture: i32) -> IVec3 {
        channels(self.grid.about(texture, ALBEDO))
    }

    #[inline(always)]
    fn ground_of(&self, cell: Cell, height: i32) -> Ground {
        Ground {
            cell,
            floor: self.albedo(cell.floor),
            ceiling: if cell.sky { IVec3::ZERO } else { self.albedo(cell.ceiling) },
            is_clear: !cell.has_leaf()
                && (cell.prisms | cell.rise) == 0
                && (cell.low.max(cell.start)..cell.roof().min(cell.end)).contains(&height),
        }
    }

    /// The texture of a prism, in either of two spaces, that stops a level step at some height.
    #[inline(always)]
    fn prism_between(&self, a: &Cell, b: &Cell, start: IVec2, end: IVec2, height: i32) -> Option<i32> {
        if (a.prisms | b.prisms) == 0 {
            return None;
        }
        let heights = IVec3::splat(height);
        let mut listed = self.grid.prisms.list(a.prisms).chain(self.grid.prisms.list(b.prisms));
        listed.find_map(|listed| {
            let struck =
                listed.prism.stops_light().then(|| listed.struck_by(start, end - start, heights, heights))?;
            Some(struck?.cut.side.texture)
        })
    }

    /// The texture that a step at some height runs into.
    #[inline(always)]
    fn struck(&self, here: &Cell, next: &Cell, start: IVec2, end: IVec2, height: i32) -> Option<i32> {
        if here.has_leaf() && leaf_between(here, start, end) {
            return Some(here.face);
        }
        if next.shape == WALL || (next.has_leaf() && leaf_between(next, start, end)) {
            return Some(next.face);
        }
        if let Some(texture) = self.prism_between(here, next, start, end, height) {
            return Some(texture);
        }
        if next.floor_at(end) > height || next.roof() < height {
            return Some(next.side);
        }
        if here.corner.cmpne(next.corner).all() {
            let beside = self.grid.cell_round(IVec2::new(end.x, start.y) >> 16, height, here.storey);
            let ahead = self.grid.cell_round(IVec2::new(start.x, end.y) >> 16, height, here.storey);
            let wall = [&beside, &ahead].into_iter().find(|cell| stops_bounce(cell)).map(|cell| cell.face);
            return wall.or_else(|| self.prism_between(&beside, &ahead, start, end, height));
        }
        None
    }

    #[inline(always)]
    fn direct_at(&self, point: IVec2, storey: i32) -> Sum {
        let at: IVec2 = point >> (16 - self.view.detail_shift);
        let slot = self.view.slot_of(self.grid.stacks, at.into(), storey, NO_TIER);
        unpack_sum(&self.direct[slot as usize][within_slot(at)])
    }

    /// What lies along eight rays. What a ray strikes counts for all the steps that are left.
    #[inline(always)]
    fn gather(&self, cell: &Cell, spot: &Spot) -> Gathered {
        let height = spot.heights.y;
        let mut found = Gathered::default();
        let own = self.ground_of(*cell, height);
        for step in (0..8).map(bounce_step) {
            let mut here = own;
            let mut point = spot.point;
            for left in (1..=BOUNCE_STEPS).rev() {
                let end = point + step;
                if !here.is_clear || (end & -ONE) != here.cell.corner {
                    let next = self.grid.cell_round(end >> 16, height, here.cell.storey);
                    if let Some(texture) = self.struck(&here.cell, &next, point, end, height) {
                        let albedo = self.albedo(texture) * left;
                        found.walls +=
                            (self.direct_at(point, here.cell.storey).middle - self.view.ambient) * albedo;
                        found.albedo += albedo;
                        break;
                    }
                    here = self.ground_of(next, height);
                }
                point = end;
                // The ambient light is left out: it is what the room's author wants, bounces and all.
                let light = self.direct_at(point, here.cell.storey);
                found.floors += (light.floor - self.view.ambient) * here.floor;
                found.ceilings += (light.ceiling - self.view.ambient) * here.ceiling;
            }
        }
        found
    }

    /// What a light cell gets of the light that was gathered round it.
    #[inline(always)]
    fn bounced(&self, light: IVec3) -> IVec3 {
        scale3(light, self.view.bounce / (8 * BOUNCE_STEPS)) >> 8
    }

    fn with_bounce(&self, sum: Sum, found: &Gathered) -> Sum {
        let rising = self.bounced(found.floors + found.walls);
        let falling = self.bounced(found.ceilings + found.walls);
        let brightest = IVec3::splat(BRIGHTEST);
        Sum {
            floor: brightest.min(sum.floor + falling),
            middle: brightest.min(sum.middle + ((rising + falling) >> 1)),
            ceiling: brightest.min(sum.ceiling + rising),
            lean: sum.lean,
        }
    }

    /// One height of a tier, with its bounce. The walls nearby are taken to be lit there as it is itself.
    #[inline(always)]
    fn bounce_between(&self, light: IVec3, found: &Gathered, above_floor: i32, below_ceiling: i32) -> IVec3 {
        let planes =
            scale3(found.floors, arriving(above_floor)) + scale3(found.ceilings, arriving(below_ceiling));
        let walls = (light - self.view.ambient) * found.albedo;
        (light + self.bounced(planes + walls)).min(IVec3::splat(BRIGHTEST))
    }

    fn finished_tier(
        &self,
        sum: Sum,
        cell: &Cell,
        point: IVec2,
        tier: i32,
        found: &Gathered,
        lost: Losses,
    ) -> Sum {
        let heights = self.view.heights_at(cell, point, tier);
        let up = heights - cell.floor_at(point) - CLEARANCE;
        let down = cell.high - CLEARANCE - heights;
        let lit = Sum {
            floor: self.bounce_between(sum.floor, found, up.x, down.x),
            middle: self.bounce_between(sum.middle, found, up.y, down.y),
            ceiling: self.bounce_between(sum.ceiling, found, up.z, down.z),
            lean: sum.lean,
        };
        darkened(
            lit,
            [0, 1, 2].map(|height| loss_between(lost, heights[height], up[height], down[height])).into(),
        )
    }

    /// Whether the bottom, and whether the top, of a slot's light runs on from a light cell to the next along `axis`.
    #[inline(always)]
    fn joins(&self, a: &Cell, own: &Spot, middle: IVec2, axis: IVec2, storey: i32, tier: i32) -> BVec2 {
        let view = self.view;
        let end = middle + axis * view.light_cell_width();
        let b = &self.grid.cell_under(end, storey);
        let other = &view.spot(&self.grid, b, end, tier);
        let edge = (middle + end) >> 1;
        let open = a.floor_at(edge).max(b.floor_at(edge)) < a.roof().min(b.roof());
        let parted = a.corner == b.corner && a.has_leaf() && leaf_between(a, middle, end);
        if !(own.in_air && other.in_air && open && !parted) {
            return BVec2::FALSE;
        }
        let heights = |cell: &Cell, spot: &Spot| {
            if spot.level { spot.heights } else { view.heights_at(cell, edge, tier) }
        };
        let steps = (heights(a, own).xz() - heights(b, other).xz()).abs();
        let is_clear =
            |from: i32, to: i32| self.prism_between(a, b, own.point, other.point, (from + to) >> 1).is_none();
        let clear =
            BVec2::new(is_clear(own.heights.x, other.heights.x), is_clear(own.heights.z, other.heights.z));
        steps.cmple(IVec2::splat(SMOOTH_STEP)) & clear
    }

    /// The bottom's two bits of the light map, and below them the top's, in half a word.
    #[inline(always)]
    fn join_bits(&self, cell: &Cell, spot: &Spot, middle: IVec2, storey: i32, tier: i32) -> i32 {
        let east = UVec2::from(self.joins(cell, spot, middle, IVec2::X, storey, tier)) * JOINS_EAST;
        let bits = east | (UVec2::from(self.joins(cell, spot, middle, IVec2::Y, storey, tier)) * JOINS_SOUTH);
        ((bits.x | (bits.y >> 2)) >> 16) as i32
    }

    /// Finishes a patch: first its floors and ceilings, or a ledge, and then each of its tiers.
    pub(super) fn bounce(&self, job: &Job, slots: &mut [Slot]) {
        if self.grid.shaped {
            Self { grid: self.grid.known_to_be::<true>(), ..*self }.finish(job, slots);
        } else {
            Self { grid: self.grid.known_to_be::<false>(), ..*self }.finish(job, slots);
        }
    }

    #[inline(always)]
    fn finish(&self, job: &Job, slots: &mut [Slot]) {
        let view = self.view;
        for index in 0..SLOT_CELLS {
            slots[0][index] = self.direct[job.slot as usize][index];
            if job.tier != NO_TIER && job.wanted_from(index) & 1 == 0 {
                continue;
            }
            let middle = view.light_cell_middle(job.corner + from_corner(index));
            let cell = &self.grid.cell_under(middle, job.storey);
            let spot = &view.spot(&self.grid, cell, middle, job.tier);
            let found =
                &if spot.in_air && view.bounce > 0 { self.gather(cell, spot) } else { Gathered::default() };
            let has_corners = spot.in_air && view.corners > 0 && job.tier == NO_TIER;
            let lost = if has_corners {
                corner_losses(&self.grid, cell, middle, view.corners)
            } else {
                Losses::default()
            };
            let shares = IVec3::new(lost.floor, lost.between(spot.heights.y), lost.ceiling);
            let sum = darkened(self.with_bounce(unpack_sum(&slots[0][index]), found), shares);
            slots[0][index] = pack_sum(sum, self.join_bits(cell, spot, middle, job.storey, job.tier));
            let directs = &self.direct[job.source as usize..];
            for (tier, (slot, direct)) in (job.lowest..).zip(slots[1..].iter_mut().zip(directs)) {
                slot[index] = direct[index];
                if job.wanted_from(index) & 1 != 0 && view.has_air(cell, tier) {
                    let spot = &view.spot(&self.grid, cell, middle, tier);
                    let sum = self.finished_tier(unpack_sum(&direct[index]), cell, middle, tier, found, lost);
                    slot[index] = pack_sum(sum, self.join_bits(cell, spot, middle, job.storey, tier));
                }
            }
        }
    }
}

#[inline(always)]
fn darkened(sum: Sum, lost: IVec3) -> Sum {
    Sum {
        floor: scale3(sum.floor, ONE - lost.x),
        middle: scale3(sum.middle, ONE - lost.y),
        ceiling: scale3(sum.ceiling, ONE - lost.z),
        lean: scale2(sum.lean, ONE - lost.y),
    }
}

/// The share of a floor's or a ceiling's bounce that arrives so far from it. None grazes the surface itself.
fn arriving(distance: i32) -> i32 {
    distance.min((BOUNCE_HEIGHT - distance) >> 1).max(0)
}

/// What one height of a tier loses to corners.
fn loss_between(lost: Losses, height: i32, above_floor: i32, below_ceiling: i32) -> i32 {
    let between = lost.between(height);
    let low = between + mul16(lost.floor - between, (ONE - 2 * above_floor).clamp(0, ONE));
    low + mul16(lost.ceiling - low, (ONE - 2 * below_ceiling).clamp(0, ONE))
}
