//! Bounce: finishes a light cell from the direct light around it. Nearby surfaces pass on their light, in their own
//! colours, and corners darken.

use embercast_shaders::{
    ALBEDO, BOUNCE_STEPS, BRIGHTEST, CORNER_STEP, JOINS_EAST, JOINS_SOUTH, ONE, SMOOTH_STEP, WALL,
};
use glam::{BVec2, IVec2, IVec3, UVec2};

use super::bake::{Sum, admitted, heights_at, pack_sum, unpack_sum};
use super::fixed::{mul16, quotient, scale2, scale3};
use super::grid::{Cell, Grid};
use super::shadow::{channels, leaf_between};
use crate::data::{LightCell, View};

/// Light on its way up from floors and down from ceilings, of 256 × 256. A wall's goes both ways.
#[derive(Default)]
struct Gathered {
    rising: IVec3,
    falling: IVec3,
}

/// What the stage reads.
pub(super) struct Bouncer<'a> {
    pub(super) view: &'a View,
    pub(super) grid: &'a Grid<'a>,
    pub(super) direct: &'a [LightCell],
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
            let (beside, ahead) = (IVec2::new(end.x, start.y), IVec2::new(start.x, end.y));
            let passed = [beside, ahead].into_iter().map(|point| self.grid.cell_under(point));
            return passed.filter(stops_bounce).map(|cell| cell.face).next();
        }
        None
    }

    #[inline(always)]
    fn direct_at(&self, point: IVec2) -> Sum {
        let at: IVec2 = point >> (16 - self.view.detail_shift);
        unpack_sum(&self.direct[(at.y * self.view.light_cells().x + at.x) as usize])
    }

    /// What lies along one ray. What it strikes counts for all the steps that are left.
    fn gather(&self, cell: &Cell, middle: IVec2, step: IVec2) -> Gathered {
        let height = heights_at(cell, middle).y;
        let (mut found, mut here, mut point) = (Gathered::default(), *cell, middle);
        for left in (1..=BOUNCE_STEPS).rev() {
            let next = self.grid.cell_under(point + step);
            if let Some(texture) = self.struck(&here, &next, point, point + step, height) {
                let wall = self.reflected(self.direct_at(point).middle, texture) * left;
                return Gathered { rising: found.rising + wall, falling: found.falling + wall };
            }
            point += step;
            here = next;
            let light = self.direct_at(point);
            found.rising += self.reflected(light.floor, here.floor);
            found.falling += self.reflected(light.ceiling, here.ceiling) * i32::from(!here.sky);
        }
        found
    }

    fn with_bounce(&self, sum: Sum, cell: &Cell, point: IVec2) -> Sum {
        let mut total = Gathered::default();
        for ray in 0..8 {
            let found = self.gather(cell, point, bounce_step(ray));
            total = Gathered { rising: total.rising + found.rising, falling: total.falling + found.falling };
        }
        let share = quotient(mul16(self.view.bounce, admitted(self.view, cell)), 8 * BOUNCE_STEPS);
        let [rising, falling]: [IVec3; 2] =
            [total.rising, total.falling].map(|light| scale3(light, share) >> 8);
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

    /// Floors and ceilings darken within half a cell of a wall, and walls where two of them meet.
    fn with_corners(&self, sum: Sum, cell: &Cell, point: IVec2) -> Sum {
        let from_middle = point - cell.corner - ONE / 2;
        let (way, near) = (from_middle.signum(), from_middle.abs() * 2);
        let both = mul16(near.x, near.y);
        let (beside, ahead) =
            (self.hems(cell, point, way * IVec2::X), self.hems(cell, point, way * IVec2::Y));
        let jutting = self.hems(cell, point, way) * (IVec2::ONE - beside) * (IVec2::ONE - ahead);
        let shade = beside * near.x + ahead * near.y + (jutting - beside * ahead) * both;
        let lost = scale3(IVec3::new(shade.x, beside.x * ahead.x * both, shade.y), self.view.corners);
        Sum {
            floor: scale3(sum.floor, ONE - lost.x),
            middle: scale3(sum.middle, ONE - lost.y),
            ceiling: scale3(sum.ceiling, ONE - lost.z),
            lean: scale2(sum.lean, ONE - lost.y),
        }
    }

    /// One finished light cell.
    pub(super) fn bounce(&self, at: IVec2) -> LightCell {
        let point = self.view.light_cell_middle(at);
        let (cell, mut sum) = (self.grid.cell_under(point), self.direct_at(point));
        if self.view.bounce > 0 && cell.shape != WALL {
            sum = self.with_bounce(sum, &cell, point);
        }
        if self.view.corners > 0 && cell.shape != WALL {
            sum = self.with_corners(sum, &cell, point);
        }
        pack_sum(sum, join_bits(self.view, self.grid, at))
    }
}

/// Whether the floor, and whether the ceiling, runs on from a light cell to the next along `axis`.
#[inline(always)]
fn joins(view: &View, grid: &Grid<'_>, at: IVec2, axis: IVec2) -> BVec2 {
    let (start, end) = (view.light_cell_middle(at), view.light_cell_middle(at + axis));
    let (a, b) = (grid.cell_under(start), grid.cell_under(end));
    let edge = (start + end) >> 1;
    let floors = IVec2::new(a.floor_at(edge), b.floor_at(edge));
    let open = a.shape != WALL && b.shape != WALL && floors.max_element() < a.roof().min(b.roof());
    let parted = a.corner == b.corner && a.has_leaf() && leaf_between(&a, start, end);
    let steps = IVec2::new(floors.x - floors.y, a.high - b.high).abs();
    steps.cmple(IVec2::splat(SMOOTH_STEP)) & BVec2::splat(open && !parted)
}

/// The floor's two bits of the light map, and below them the ceiling's, in half a word.
fn join_bits(view: &View, grid: &Grid<'_>, at: IVec2) -> i32 {
    let east = UVec2::from(joins(view, grid, at, IVec2::X)) * JOINS_EAST;
    let bits = east | (UVec2::from(joins(view, grid, at, IVec2::Y)) * JOINS_SOUTH);
    ((bits.x | (bits.y >> 2)) >> 16) as i32
}
