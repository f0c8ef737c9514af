//! Bounce: finishes a light cell from the direct light around it. Nearby surfaces pass on their light, in their own
//! colours, and corners darken.

use embercast_shaders::{
    ALBEDO, BOUNCE_HEIGHT, BOUNCE_STEPS, BRIGHTEST, CLEARANCE, CORNER_STEP, JOINS_EAST, JOINS_SOUTH, NO_TIER,
    ONE, SMOOTH_STEP, WALL,
};
use glam::{BVec2, IVec2, IVec3, UVec2, Vec3Swizzles};

use super::bake::{Sum, pack_sum, unpack_sum};
use super::fixed::{mul16, scale2, scale3};
use super::grid::{Cell, Grid};
use super::shadow::{channels, leaf_between};
use super::slots::from_corner;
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

/// What the stage reads.
pub(super) struct Bouncer<'a> {
    pub(super) view: &'a View,
    pub(super) grid: &'a Grid<'a>,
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
    /// The ambient light is left out: it is what the room's author wants, bounces and all.
    #[inline(always)]
    fn reflected(&self, light: IVec3, texture: i32) -> IVec3 {
        (light - self.view.ambient) * channels(self.grid.about(texture, ALBEDO))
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
        if next.floor_at(end) > height || next.roof() < height {
            return Some(next.side);
        }
        if here.corner.cmpne(next.corner).all() {
            let beside = IVec2::new(end.x, start.y);
            let ahead = IVec2::new(start.x, end.y);
            let passed = [beside, ahead].into_iter().map(|point| self.grid.cell_under(point));
            return passed.filter(stops_bounce).map(|cell| cell.face).next();
        }
        None
    }

    #[inline(always)]
    fn direct_at(&self, point: IVec2) -> Sum {
        let at: IVec2 = point >> (16 - self.view.detail_shift);
        unpack_sum(&self.direct[self.view.base_slot(at) as usize][within_slot(at)])
    }

    /// What lies along eight rays. What a ray strikes counts for all the steps that are left.
    fn gather(&self, cell: &Cell, middle: IVec2) -> Gathered {
        let height = self.view.heights_at(cell, middle, NO_TIER).y;
        let mut found = Gathered::default();
        for step in (0..8).map(bounce_step) {
            let mut here = *cell;
            let mut point = middle;
            for left in (1..=BOUNCE_STEPS).rev() {
                let next = self.grid.cell_under(point + step);
                if let Some(texture) = self.struck(&here, &next, point, point + step, height) {
                    let albedo = channels(self.grid.about(texture, ALBEDO)) * left;
                    found.walls += (self.direct_at(point).middle - self.view.ambient) * albedo;
                    found.albedo += albedo;
                    break;
                }
                point += step;
                here = next;
                let light = self.direct_at(point);
                found.floors += self.reflected(light.floor, here.floor);
                found.ceilings += self.reflected(light.ceiling, here.ceiling) * i32::from(!here.sky);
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

    /// 1 if the neighbour one way makes a corner with a cell's floor, and 1 if it makes one with its ceiling.
    fn hems(&self, cell: &Cell, point: IVec2, way: IVec2) -> IVec2 {
        let other = self.grid.cell_under(point + way * ONE);
        let edge = point.clamp(other.corner, other.corner + ONE);
        let step = other.floor_at(edge) - cell.floor_at(edge) > CORNER_STEP;
        let lintel = cell.high - other.roof() > CORNER_STEP;
        BVec2::new(other.shape == WALL || step, (other.shape == WALL || lintel) && !cell.sky).into()
    }

    /// The share of its light that a point loses at the floor, between floor and ceiling, and at the ceiling.
    /// Floors and ceilings darken within half a cell of a wall, and walls where two of them meet.
    fn corner_losses(&self, cell: &Cell, point: IVec2) -> IVec3 {
        let from_middle = point - cell.corner - ONE / 2;
        let way = from_middle.signum();
        let near = from_middle.abs() * 2;
        let both = mul16(near.x, near.y);
        let beside = self.hems(cell, point, way * IVec2::X);
        let ahead = self.hems(cell, point, way * IVec2::Y);
        let jutting = self.hems(cell, point, way) * (IVec2::ONE - beside) * (IVec2::ONE - ahead);
        let shade = beside * near.x + ahead * near.y + (jutting - beside * ahead) * both;
        scale3(IVec3::new(shade.x, beside.x * ahead.x * both, shade.y), self.view.corners)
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
        lost: IVec3,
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
        darkened(lit, [0, 1, 2].map(|height| loss_between(lost, up[height], down[height])).into())
    }

    /// Whether the bottom, and whether the top, of a tier or a cell runs on from a light cell to the next along `axis`.
    #[inline(always)]
    fn joins(&self, at: IVec2, axis: IVec2, tier: i32) -> BVec2 {
        let view = self.view;
        let start = view.light_cell_middle(at);
        let end = view.light_cell_middle(at + axis);
        let a = &self.grid.cell_under(start);
        let b = &self.grid.cell_under(end);
        let edge = (start + end) >> 1;
        let open = a.floor_at(edge).max(b.floor_at(edge)) < a.roof().min(b.roof());
        let parted = a.corner == b.corner && a.has_leaf() && leaf_between(a, start, end);
        let steps = (view.heights_at(a, edge, tier).xz() - view.heights_at(b, edge, tier).xz()).abs();
        let joined = view.has_air(a, tier) && view.has_air(b, tier) && open && !parted;
        steps.cmple(IVec2::splat(SMOOTH_STEP)) & BVec2::splat(joined)
    }

    /// The bottom's two bits of the light map, and below them the top's, in half a word.
    fn join_bits(&self, at: IVec2, tier: i32) -> i32 {
        let east = UVec2::from(self.joins(at, IVec2::X, tier)) * JOINS_EAST;
        let bits = east | (UVec2::from(self.joins(at, IVec2::Y, tier)) * JOINS_SOUTH);
        ((bits.x | (bits.y >> 2)) >> 16) as i32
    }

    /// Finishes a patch: first its floors and ceilings, and then each of its tiers.
    pub(super) fn bounce(&self, job: &Job, slots: &mut [Slot]) {
        for index in 0..SLOT_CELLS {
            let at = job.corner + from_corner(index);
            let point = self.view.light_cell_middle(at);
            let cell = &self.grid.cell_under(point);
            let open = cell.shape != WALL;
            let found =
                &if open && self.view.bounce > 0 { self.gather(cell, point) } else { Gathered::default() };
            let lost =
                if open && self.view.corners > 0 { self.corner_losses(cell, point) } else { IVec3::ZERO };
            let sum = darkened(self.with_bounce(self.direct_at(point), found), lost);
            slots[0][index] = pack_sum(sum, self.join_bits(at, NO_TIER));
            let directs = &self.direct[job.source as usize..];
            for (tier, (slot, direct)) in (job.tier..).zip(slots[1..].iter_mut().zip(directs)) {
                slot[index] = direct[index];
                if job.wanted_from(index, tier) & 1 != 0 && self.view.has_air(cell, tier) {
                    let sum = self.finished_tier(unpack_sum(&direct[index]), cell, point, tier, found, lost);
                    slot[index] = pack_sum(sum, self.join_bits(at, tier));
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
fn loss_between(lost: IVec3, above_floor: i32, below_ceiling: i32) -> i32 {
    let low = lost.y + mul16(lost.x - lost.y, (ONE - 2 * above_floor).clamp(0, ONE));
    low + mul16(lost.z - low, (ONE - 2 * below_ceiling).clamp(0, ONE))
}
