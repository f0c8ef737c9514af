//! Bake: adds lights, with their shadows, into light cells.

use embercast_shaders::{BRIGHTEST, CLEAR, ONE};
use glam::{IVec2, IVec3, UVec2, UVec3};

use super::fixed::{div16, mul_fractions, mul_small, mul16, rough_length};
use super::grid::Grid;
use super::lanes::{Lanes, MOST_LANES, Rgb, Work, Xy};
use super::light::{MappedSlot, brightness, map_light};
use super::shadow::{Sight, tinted, trace};
use super::slots::from_corner;
use super::spot::Spot;
use crate::data::{Job, Light, PackedLight, SLOT_CELLS, Slot, View};

/// A light cell while lights are added to it. `lean` points toward them, weighted by what each gives.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sum {
    pub(super) floor: IVec3,
    pub(super) middle: IVec3,
    pub(super) ceiling: IVec3,
    pub(super) lean: IVec2,
}

fn unpack_rgb(words: UVec2) -> IVec3 {
    (UVec3::new(words.x, words.x >> 16, words.y) & 0xffff).as_ivec3()
}

fn pack_rgb(rgb: IVec3, spare: i32) -> UVec2 {
    IVec2::new(rgb.x | (rgb.y << 16), rgb.z | (spare << 16)).as_uvec2()
}

pub(super) fn unpack_sum(cell: &PackedLight) -> Sum {
    let lean = UVec2::new(cell.floor.y, cell.middle.y).as_ivec2() >> 16;
    Sum {
        floor: unpack_rgb(cell.floor),
        middle: unpack_rgb(cell.middle),
        ceiling: unpack_rgb(cell.ceiling),
        lean,
    }
}

pub(super) fn pack_sum(sum: Sum, joins: i32) -> PackedLight {
    PackedLight {
        floor: pack_rgb(sum.floor, sum.lean.x),
        middle: pack_rgb(sum.middle, sum.lean.y),
        ceiling: pack_rgb(sum.ceiling, joins),
    }
}

/// The square of a distance, against a light's radius.
#[inline(always)]
fn reach_squared<N: Lanes>(distance: N, light: &Light) -> N {
    let share = mul_small(distance.magnitude(), light.inverse_radius.into());
    distance.magnitude().below(light.radius).select(mul_fractions(share, share), ONE.into())
}

/// A bright core, and a long tail that meets zero at the radius without an edge.
#[inline(always)]
fn falloff<N: Lanes>(reach_squared: N) -> N {
    let t = (N::from(ONE) - reach_squared).at_least(0);
    let t2 = mul_fractions(t, t);
    let t4 = mul_fractions(t2, t2);
    let t8 = mul_fractions(t4, t4);
    t.below(ONE).select(mul_fractions(t2, (t4 * 2 + mul_fractions(t8, t8) * 3 + 3 * ONE) >> 3), ONE.into())
}

/// Where a shadow ray starts, in eighths of a light cell from its middle: a grid turned so that no two share a line.
fn ray_offset(ray: i32) -> IVec2 {
    (if ray & 1 != 0 { IVec2::new(1, -3) } else { IVec2::new(-3, -1) }) * (1 - (ray & 2))
}

#[inline(always)]
fn brighter<N: Lanes>(sum: Rgb<N>, colour: Rgb<N>, strength: N) -> Rgb<N> {
    (sum + ((colour * strength + N::from(ONE / 2)) >> 16)).at_most(Rgb::splat(BRIGHTEST))
}

/// A job's lights, to be added to its light cells.
#[derive(Clone, Copy)]
pub(super) struct Baker<'a> {
    pub(super) view: &'a View,
    pub(super) grid: &'a Grid<'a>,
    pub(super) job: &'a Job,
    pub(super) lights: &'a [Light],
    /// Shadow rays from each light cell to each light.
    pub(super) ray_count: i32,
}

/// Where each lane's light cell is.
struct Spots<N> {
    point: Xy<N>,
    heights: [N; 3],
    /// A mask of those that light can reach.
    in_air: N,
    /// The storey of each one's space.
    storey: N,
    each: [Spot; MOST_LANES],
}

/// A [`Sum`] in each lane.
pub(super) struct Sums<N> {
    /// From the bottom up.
    pub(super) light: [Rgb<N>; 3],
    pub(super) lean: Xy<N>,
    /// The spare half of the last word, where it lies in that.
    pub(super) joins: N,
}

impl<N: Lanes> Sums<N> {
    #[inline(always)]
    fn of(cells: &[PackedLight]) -> Self {
        let [floor_rg, floor_b, middle_rg, middle_b] = Self::words(cells, 0);
        let [.., ceiling_rg, ceiling_b] = Self::words(cells, 2);
        Self {
            light: [
                Self::rgb(floor_rg, floor_b),
                Self::rgb(middle_rg, middle_b),
                Self::rgb(ceiling_rg, ceiling_b),
            ],
            lean: Xy { x: floor_b >> 16, y: middle_b >> 16 },
            joins: ceiling_b & !0xffff,
        }
    }

    /// Four words of each lane's light cell.
    #[inline(always)]
    fn words(cells: &[PackedLight], first: usize) -> [N; 4] {
        N::transposed(
            #[inline(always)]
            |lane| {
                let words: &[i32; 6] = bytemuck::must_cast_ref(&cells[lane]);
                [words[first], words[first + 1], words[first + 2], words[first + 3]]
            },
        )
    }

    #[inline(always)]
    fn rgb(red_and_green: N, blue: N) -> Rgb<N> {
        Rgb { r: red_and_green, g: red_and_green >> 16, b: blue } & N::from(0xffff)
    }

    #[inline(always)]
    fn store(&self, cells: &mut [PackedLight]) {
        let floor = self.light[0].each();
        let middle = self.light[1].each();
        let ceiling = self.light[2].each();
        let lean = self.lean.each();
        let joins = self.joins.each();
        for (lane, cell) in cells[..N::COUNT].iter_mut().enumerate() {
            let sum =
                Sum { floor: floor(lane), middle: middle(lane), ceiling: ceiling(lane), lean: lean(lane) };
            *cell = pack_sum(sum, joins[lane] >> 16);
        }
    }
}

impl Baker<'_> {
    /// How many of a light cell's rays find a light, and the tints of the last that does.
    fn sight<const SHAPED: bool>(&self, spot: &Spot, light: &Light) -> Sight {
        let grid = &self.grid.known_to_be::<SHAPED>();
        let Job { storey, tier, .. } = *self.job;
        let cell = grid.cell_under(spot.point, storey);
        let rays = if spot.hemmed_in { 1 } else { self.ray_count };
        let spread = if rays > 1 { self.view.light_cell_width() >> 3 } else { 0 };
        let mut all = Sight::default();
        for start in (0..rays).map(|ray| spot.point + ray_offset(ray) * spread) {
            let is_level = spot.level || cell.rise == 0;
            let heights = if is_level { spot.heights } else { self.view.heights_at(&cell, start, tier) };
            all.add(&trace(grid, &cell, start, heights, light));
        }
        Sight { seen: all.seen * if spot.hemmed_in { self.ray_count } else { 1 }, ..all }
    }

    /// Finds the spot, and the storey of the space, for each light cell with a bit, from one of the slot's on.
    #[inline(never)]
    fn find_spots<const SHAPED: bool>(
        &self,
        first: usize,
        mut wanted: u64,
        spots: &mut [Spot],
        storeys: &mut [u32],
    ) {
        let grid = &self.grid.known_to_be::<SHAPED>();
        while wanted != 0 {
            let lane = wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            let middle = self.view.light_cell_middle(self.job.corner + from_corner(first + lane));
            let cell = grid.cell_under(middle, self.job.storey);
            spots[lane] = self.view.spot(grid, &cell, middle, self.job.tier);
            storeys[lane] = cell.storey as u32;
        }
    }

    /// The three counts and the three tints, for the lanes in a mask. No ray is cast from the light's clearing.
    #[inline(always)]
    fn sights<N: Lanes>(&self, spots: &Spots<N>, wanted: N, light: &Light) -> [[N; 3]; 2] {
        let at = spots.point >> 16;
        let edges = light.clearing;
        let inside = at.x.within(edges.x, edges.z).equals(at.x) & at.y.within(edges.y, edges.w).equals(at.y);
        let traced = if light.in_the_open { wanted & !inside } else { wanted }.bits();
        let seen = spots.storey.equals(light.storey) & self.ray_count;
        if traced == 0 {
            return [[seen; 3], [(CLEAR as i32).into(); 3]];
        }
        let sight = if self.grid.shaped { Self::sight::<true> } else { Self::sight::<false> };
        let mut found = [[bytemuck::must_cast(seen.each()); 3], [[CLEAR; MOST_LANES]; 3]];
        for lane in (0..N::COUNT).filter(|lane| traced >> lane & 1 != 0) {
            let Sight { seen, tints } = sight(self, &spots.each[lane], light);
            for height in 0..3 {
                found[0][height][lane] = seen[height] as u32;
                found[1][height][lane] = tints[height];
            }
        }
        let [[a, b, c], [d, e, f]] = &found;
        [[N::load(a), N::load(b), N::load(c)], [N::load(d), N::load(e), N::load(f)]]
    }

    /// The share of a light that comes to a height which so many rays find it from, given its `flat` reach.
    #[inline(always)]
    fn strength<N: Lanes>(&self, light: &Light, flat: N, height: N, seen: N) -> N {
        mul16(falloff(flat + reach_squared(height - light.at.z, light)), seen * (ONE / self.ray_count))
    }

    #[inline(always)]
    fn add_light<N: Lanes>(&self, sums: &mut Sums<N>, spots: &Spots<N>, light: &Light) {
        let offset = Xy::from(light.at.truncate()) - spots.point;
        let flat = reach_squared(offset.x, light) + reach_squared(offset.y, light);
        let reached = flat.below(ONE) & spots.in_air;
        if !reached.any() {
            return;
        }
        let [seen, tints] = self.sights(spots, reached, light);
        if (seen[0] | seen[1] | seen[2]).equals(0).all() {
            return;
        }
        // Each of these is a long chain of steps. Side by side, the processor works on all three at once.
        let strengths = [
            self.strength(light, flat, spots.heights[0], seen[0] & reached),
            self.strength(light, flat, spots.heights[1], seen[1] & reached),
            self.strength(light, flat, spots.heights[2], seen[2] & reached),
        ];
        let mut colours = [Rgb::from(light.colour); 3];
        if !(tints[0] & tints[1] & tints[2]).equals(CLEAR as i32).all() {
            for (colour, tint) in colours.iter_mut().zip(tints) {
                *colour = tinted(*colour, tint);
            }
        }
        for height in 0..3 {
            sums.light[height] = brighter(sums.light[height], colours[height], strengths[height]);
        }
        let weight = mul_small(brightness(colours[1]), strengths[1]);
        let lean = (offset.scaled(div16(ONE.into(), rough_length(offset) + ONE / 4)) * weight) >> 16;
        sums.lean = (sums.lean + lean).at_least(Xy::splat(-0x7fff)).at_most(Xy::splat(0x7fff));
    }

    /// The job's light cells, from one of its slot's on. No light reaches those that are not `wanted`.
    #[inline(always)]
    fn spots<N: Lanes>(&self, first: usize, wanted: u64) -> Spots<N> {
        let mut each = [Spot::default(); MOST_LANES];
        let mut storeys = [0; MOST_LANES];
        let find_spots = if self.grid.shaped { Self::find_spots::<true> } else { Self::find_spots::<false> };
        find_spots(self, first, wanted, &mut each, &mut storeys);
        let [x, y, ..] = N::transposed(|lane| [each[lane].point.x, each[lane].point.y, 0, 0]);
        let [low, middle, high, in_air] =
            N::transposed(|lane| each[lane].heights.extend(-i32::from(each[lane].in_air)).into());
        Spots { point: Xy { x, y }, heights: [low, middle, high], in_air, storey: N::load(&storeys), each }
    }
}

/// Where a job's light goes.
pub(super) enum Output<'a> {
    Cells(&'a mut Slot),
    Words(&'a mut MappedSlot),
}

/// The work of adding a baker's lights to a slot, or to the ambient light.
pub(super) struct AddLights<'a, 'b> {
    pub(super) baker: Baker<'a>,
    pub(super) before: Option<&'a Slot>,
    pub(super) output: Output<'b>,
}

impl AddLights<'_, '_> {
    /// For one lane's worth of light cells each, from one of the slot's on.
    #[inline(always)]
    fn add<N: Lanes>(&mut self, first: usize) {
        let baker = self.baker;
        let mut sums = match self.before {
            Some(slot) => Sums::<N>::of(&slot[first..first + N::COUNT]),
            None => Sums { light: [baker.view.ambient.into(); 3], lean: Xy::splat(0), joins: 0.into() },
        };
        let wanted = baker.job.wanted_from(first) & ((1 << N::COUNT) - 1);
        if !baker.lights.is_empty() && wanted != 0 {
            let spots = baker.spots(first, wanted);
            for light in baker.lights {
                baker.add_light(&mut sums, &spots, light);
            }
        }
        match &mut self.output {
            Output::Cells(slot) => sums.store(&mut slot[first..]),
            Output::Words(layers) => {
                for (layer, words) in layers.iter_mut().zip(map_light(sums.light, sums.lean, sums.joins)) {
                    words.store(&mut layer[first..]);
                }
            }
        }
    }
}

impl Work for AddLights<'_, '_> {
    #[inline(always)]
    fn run<N: Lanes>(mut self) {
        N::compiled(
            #[inline(always)]
            || {
                for first in (0..SLOT_CELLS).step_by(N::COUNT) {
                    self.add::<N>(first);
                }
            },
        );
    }
}
