//! Bake: adds lights, with their shadows, into light cells.

use embercast_shaders::{BRIGHTEST, CLEAR, CLEARANCE, ONE, WALL};
use glam::{IVec2, IVec3, IVec4, UVec2, UVec3};

use super::fixed::{div16, mul16, rough_length};
use super::grid::{Cell, Grid};
use super::lanes::{Lanes, MOST_LANES, Rgb, Work, Xy};
use super::shadow::{Sight, tinted, trace};
use crate::data::{Light, LightCell, View};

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

pub(super) fn unpack_sum(cell: &LightCell) -> Sum {
    let lean = UVec2::new(cell.floor.y, cell.middle.y).as_ivec2() >> 16;
    Sum {
        floor: unpack_rgb(cell.floor),
        middle: unpack_rgb(cell.middle),
        ceiling: unpack_rgb(cell.ceiling),
        lean,
    }
}

pub(super) fn pack_sum(sum: Sum, joins: i32) -> LightCell {
    LightCell {
        floor: pack_rgb(sum.floor, sum.lean.x),
        middle: pack_rgb(sum.middle, sum.lean.y),
        ceiling: pack_rgb(sum.ceiling, joins),
    }
}

impl View {
    pub(crate) fn light_cell_width(&self) -> i32 {
        ONE >> self.detail_shift
    }

    pub(super) fn light_cell_middle(&self, at: IVec2) -> IVec2 {
        at * self.light_cell_width() + (self.light_cell_width() >> 1)
    }

    #[inline(always)]
    pub(crate) fn light_cells(&self) -> IVec2 {
        self.grid << self.detail_shift
    }
}

/// The three heights at which a point of a cell is lit: floor, middle and ceiling.
pub(super) fn heights_at(cell: &Cell, point: IVec2) -> IVec3 {
    let floor = cell.floor_at(point);
    IVec3::new(floor + CLEARANCE, (floor + cell.high) >> 1, cell.high - CLEARANCE)
}

/// The square of a distance, against a light's radius.
#[inline(always)]
fn reach_squared<N: Lanes>(distance: N, light: &Light) -> N {
    let share = mul16(distance.magnitude(), light.inverse_radius.into()).at_most(ONE);
    mul16(share, share)
}

/// A bright core, and a long tail that meets zero at the radius without an edge.
#[inline(always)]
fn falloff<N: Lanes>(reach_squared: N) -> N {
    let t = (N::from(ONE) - reach_squared).at_least(0);
    let t2 = mul16(t, t);
    let t4 = mul16(t2, t2);
    let t8 = mul16(t4, t4);
    mul16(t2, (t4 * 2 + mul16(t8, t8) * 3 + 3 * ONE) >> 3)
}

/// Where a shadow ray starts, in eighths of a light cell from its middle: a grid turned so that no two share a line.
fn ray_offset(ray: i32) -> IVec2 {
    (if ray & 1 != 0 { IVec2::new(1, -3) } else { IVec2::new(-3, -1) }) * (1 - (ray & 2))
}

#[inline(always)]
fn brighter<N: Lanes>(sum: Rgb<N>, colour: Rgb<N>, strength: N) -> Rgb<N> {
    (sum + ((colour * strength + N::from(ONE / 2)) >> 16)).at_most(Rgb::splat(BRIGHTEST))
}

/// A door that is one light cell can't be lit on one side only, so it is lit as far as it is open.
pub(super) fn admitted(view: &View, cell: &Cell) -> i32 {
    if cell.is_door() && view.detail_shift == 0 { cell.open } else { ONE }
}

/// Half the mean of the channels, so that a saturated light cell's lean still fits 16 bits.
#[inline(always)]
pub(super) fn brightness<N: Lanes>(rgb: Rgb<N>) -> N {
    mul16(rgb.sum(), (ONE / 6).into())
}

/// Some lights, to be added to light cells.
#[derive(Clone, Copy)]
pub(super) struct Baker<'a> {
    pub(super) view: &'a View,
    pub(super) grid: &'a Grid<'a>,
    pub(super) lights: &'a [Light],
    /// Shadow rays from each light cell to each light.
    pub(super) ray_count: i32,
}

/// A light cell in each lane, with its [`Sum`].
struct Spots<N> {
    point: Xy<N>,
    heights: [N; 3],
    /// What one shadow ray that finds the light is worth.
    share: N,
    light: [Rgb<N>; 3],
    lean: Xy<N>,
}

impl Baker<'_> {
    /// How many of a light cell's rays find a light, and the tints of the last that does.
    fn sight(&self, point: IVec2, light: &Light) -> Sight {
        let (cell, mut all) = (self.grid.cell_under(point), Sight::default());
        let spread = if self.ray_count > 1 { self.view.light_cell_width() >> 3 } else { 0 };
        for start in (0..self.ray_count).map(|ray| point + ray_offset(ray) * spread) {
            let sight = trace(self.grid, start, heights_at(&cell, start), light.at, light.clearing);
            all.seen += sight.seen;
            all.tints = UVec3::select(sight.seen.cmpne(IVec3::ZERO), sight.tints, all.tints);
        }
        all
    }

    /// The three counts and the three tints, for the lanes in a mask. No ray is cast from the light's clearing.
    #[inline(always)]
    fn sights<N: Lanes>(&self, point: Xy<N>, wanted: N, light: &Light) -> [[N; 3]; 2] {
        let (at, home, edges) = (point >> 16, self.grid.cell_under(light.at.truncate()), light.clearing);
        let inside = at.x.within(edges.x, edges.z).equals(at.x) & at.y.within(edges.y, edges.w).equals(at.y);
        let traced = if home.shape == WALL || home.has_leaf() { wanted } else { wanted & !inside }.bits();
        let seen = self.ray_count * i32::from(home.has_room_for(light.at));
        if traced == 0 {
            return [[seen.into(); 3], [(CLEAR as i32).into(); 3]];
        }
        let (x, y) = (point.x.each(), point.y.each());
        let mut found = [[[seen as u32; MOST_LANES]; 3], [[CLEAR; MOST_LANES]; 3]];
        for lane in (0..N::COUNT).filter(|lane| traced >> lane & 1 != 0) {
            let Sight { seen, tints } = self.sight(IVec2::new(x[lane], y[lane]), light);
            for height in 0..3 {
                (found[0][height][lane], found[1][height][lane]) = (seen[height] as u32, tints[height]);
            }
        }
        let [[a, b, c], [d, e, f]] = &found;
        [[N::load(a), N::load(b), N::load(c)], [N::load(d), N::load(e), N::load(f)]]
    }

    #[inline(always)]
    fn add_light<N: Lanes>(&self, spots: &mut Spots<N>, light: &Light) {
        let offset = Xy::from(light.at.truncate()) - spots.point;
        let flat = reach_squared(offset.x, light) + reach_squared(offset.y, light);
        if !flat.below(ONE).any() {
            return;
        }
        let [seen, tints] = self.sights(spots.point, flat.below(ONE), light);
        if (seen[0] | seen[1] | seen[2]).equals(0).all() {
            return;
        }
        let mut weight = N::from(0);
        for height in 0..3 {
            let rise = reach_squared(spots.heights[height] - light.at.z, light);
            let strength = mul16(falloff(flat + rise), seen[height] * spots.share);
            let colour = tinted(light.colour.into(), tints[height]);
            spots.light[height] = brighter(spots.light[height], colour, strength);
            if height == 1 {
                weight = mul16(brightness(colour), strength);
            }
        }
        let lean = offset.scaled(div16(ONE.into(), rough_length(offset) + ONE / 4)).scaled(weight);
        spots.lean = (spots.lean + lean).at_least(Xy::splat(-0x7fff)).at_most(Xy::splat(0x7fff));
    }

    /// Lanes that have no light cell of their own work on the last again.
    #[inline(always)]
    fn add_lights<N: Lanes>(&self, cells: &mut [(IVec2, Sum)]) {
        let mut records = [[[0; 4]; 5]; MOST_LANES];
        for (lane, record) in records[..N::COUNT].iter_mut().enumerate() {
            let (at, Sum { floor, middle, ceiling, lean }) = cells[lane.min(cells.len() - 1)];
            let point = self.view.light_cell_middle(at);
            let cell = self.grid.cell_under(point);
            let heights = heights_at(&cell, point).extend(admitted(self.view, &cell) / self.ray_count);
            *record = [(point, lean).into(), heights, floor.extend(0), middle.extend(0), ceiling.extend(0)]
                .map(IVec4::into);
        }
        let ([x, y, east, south], [low, half, high, share]) =
            (N::transposed(|lane| records[lane][0]), N::transposed(|lane| records[lane][1]));
        let mut spots = Spots {
            point: Xy { x, y },
            heights: [low, half, high],
            share,
            light: [Rgb::splat(0); 3],
            lean: Xy { x: east, y: south },
        };
        for (height, light) in spots.light.iter_mut().enumerate() {
            let [r, g, b, _] = N::transposed(|lane| records[lane][2 + height]);
            *light = Rgb { r, g, b };
        }
        for light in self.lights {
            self.add_light(&mut spots, light);
        }
        let ([floor, middle, ceiling], lean) = (spots.light, spots.lean.each());
        let (floor, middle, ceiling) = (floor.each(), middle.each(), ceiling.each());
        for (lane, (_, sum)) in cells.iter_mut().enumerate() {
            *sum = Sum { floor: floor(lane), middle: middle(lane), ceiling: ceiling(lane), lean: lean(lane) };
        }
    }
}

/// The work of adding a baker's lights to some light cells, each at its place.
pub(super) struct AddLights<'a>(pub(super) Baker<'a>, pub(super) &'a mut [(IVec2, Sum)]);

impl Work for AddLights<'_> {
    #[inline(always)]
    fn run<N: Lanes>(self) {
        N::compiled(
            #[inline(always)]
            || {
                for cells in self.1.chunks_mut(N::COUNT) {
                    self.0.add_lights::<N>(cells);
                }
            },
        );
    }
}
