//! The light map: baked and moving light together, in the form that shading reads.
//!
//! A word has three channels of 10 bits, and two bits that say which neighbours it may be smoothed with.
//! Smoothing leaves the others out, so no light crosses a wall or a door.

use embercast_shaders::{
    AS_PAINTED, CEILING, CHANNEL, FLOOR, JOINS_EAST, JOINS_SOUTH, KNEE, LEAN, LIGHT_LAYERS, MIDDLE, ONE,
    THINNEST, UPRIGHT,
};
use glam::{IVec2, IVec3};

use super::Inputs;
use super::bake::{Sum, brightness};
use super::fixed::{div16, quotient, ratio, rough_length, scale2, scale3};
use super::lanes::{Lanes, Rgb, Xy};
use crate::data::{LightCell, View};

fn pack_light(rgb: IVec3) -> u32 {
    let fitted = rgb.clamp(IVec3::ZERO, IVec3::splat(CHANNEL));
    (fitted.x | (fitted.y << 10) | (fitted.z << 20)) as u32
}

/// An upright's light, where it is white and the same all the way up.
pub(super) fn even_light(level: i32) -> [u32; 3] {
    [pack_light(IVec3::splat(level)); 3]
}

#[inline(always)]
fn unpack_light<N: Lanes>(word: N) -> Rgb<N> {
    Rgb { r: word, g: word >> 10, b: word >> 20 } & N::from(CHANNEL)
}

/// A mask of the words that have one of the two bits for joins.
#[inline(always)]
fn joins<N: Lanes>(word: N, bit: u32) -> N {
    (word << bit.leading_zeros()).below(0)
}

/// Dims the three channels alike, so that bright light keeps its hue.
fn roll_off(rgb: IVec3) -> IVec3 {
    let peak = rgb.max_element();
    if peak <= KNEE {
        return rgb;
    }
    scale3(rgb, div16(2 * KNEE - quotient(KNEE * KNEE, peak), peak))
}

/// One light cell's word in each layer of the light map. `sum` is what it holds with the moving lights added.
pub(super) fn map_light(baked: &LightCell, sum: Sum) -> [u32; LIGHT_LAYERS as usize] {
    let [floor, ceiling] =
        [baked.ceiling.y, baked.ceiling.y << 2].map(|bits| bits & (JOINS_EAST | JOINS_SOUTH));
    let lean = scale2(
        sum.lean,
        div16(AS_PAINTED, brightness::<i32>(sum.middle.into()).max(rough_length(sum.lean.into())).max(1)),
    );
    let mut words = [0; LIGHT_LAYERS as usize];
    words[FLOOR as usize] = pack_light(roll_off(sum.floor)) | floor;
    words[CEILING as usize] = pack_light(roll_off(sum.ceiling)) | ceiling;
    words[MIDDLE as usize] = pack_light(roll_off(sum.middle)) | (floor & ceiling);
    words[LEAN as usize] = pack_light((lean + UPRIGHT).extend(rough_length(lean.into()))) | (floor & ceiling);
    words
}

impl View {
    /// A point in 256ths of a light cell.
    #[inline(always)]
    fn fine<N: Lanes>(&self, point: Xy<N>) -> Xy<N> {
        point >> (8 - self.detail_shift)
    }

    /// Where in one layer of the light map the four light cells nearest to a point are: its own, the one beside that,
    /// the one ahead of it, and the diagonal one.
    #[inline(always)]
    pub(super) fn light_addresses<N: Lanes>(&self, point: Xy<N>, layer: N) -> [N; 4] {
        let (fine, size) = (self.fine(point), self.light_cells());
        let (first, last) = (Xy::splat(0), Xy::from(size - 1));
        let at = (fine >> 8).at_least(first).at_most(last);
        let other = (at + ((fine >> 6) & N::from(2)) - N::from(1)).at_least(first).at_most(last);
        let (row, other_row) = ((layer * size.y + at.y) * size.x, (layer * size.y + other.y) * size.x);
        [row + at.x, row + other.x, other_row + at.x, other_row + other.x]
    }

    /// The light at a point, smoothed between those four. `AS_PAINTED` becomes `ONE`.
    #[inline(always)]
    pub(super) fn smoothed<N: Lanes>(&self, point: Xy<N>, [own, beside, ahead, diagonal]: [N; 4]) -> Rgb<N> {
        let from_middle = (self.fine(point) & N::from(255)) - N::from(128);
        let back = Xy { x: from_middle.x.below(0), y: from_middle.y.below(0) };
        let to_beside = joins(back.x.select(beside, own), JOINS_EAST);
        let to_ahead = joins(back.y.select(ahead, own), JOINS_SOUTH);
        let by_beside = to_beside & joins(back.y.select(diagonal, beside), JOINS_SOUTH);
        let by_ahead = to_ahead & joins(back.x.select(diagonal, ahead), JOINS_EAST);
        let far = from_middle.magnitudes();
        let near = Xy::splat(256) - far;
        let weights = [
            near.x * near.y,
            to_beside & (far.x * near.y),
            to_ahead & (near.x * far.y),
            (by_beside | by_ahead) & (far.x * far.y),
        ];
        let sum = unpack_light(own) * weights[0]
            + unpack_light(beside) * weights[1]
            + unpack_light(ahead) * weights[2]
            + unpack_light(diagonal) * weights[3];
        let inverse = quotient(N::from(1 << 28), weights[0] + weights[1] + weights[2] + weights[3]);
        ((sum >> 10) * inverse) >> 10
    }
}

impl Inputs<'_> {
    #[inline(always)]
    pub(super) fn light_at<N: Lanes>(&self, point: Xy<N>, layer: N) -> Rgb<N> {
        let ([a, b, c, d], map) = (self.view.light_addresses(point, layer), self.light_map);
        self.view.smoothed(point, [a.look_up(map), b.look_up(map), c.look_up(map), d.look_up(map)])
    }

    #[inline(always)]
    fn whole_light(&self, point: IVec2, layer: i32) -> IVec3 {
        ((self.light_at(point.into(), layer) + 128) >> 8).into()
    }

    pub(super) fn probe_at(&self, point: IVec2) -> Probe {
        if self.view.classic != 0 {
            return Probe::default();
        }
        let cell = self.grid.cell_under(point);
        let low = cell.floor_at(point);
        let light = [
            pack_light(self.whole_light(point, FLOOR)),
            pack_light(self.whole_light(point, MIDDLE)),
            pack_light(self.whole_light(point, CEILING)),
        ];
        let lean = self.whole_light(point, LEAN) - IVec3::new(UPRIGHT, UPRIGHT, 0);
        Probe { light, lean, low, height: (cell.high - low).max(THINNEST) }
    }
}

/// The light at some share of the way up a curve through three lights: at the bottom, the middle and the top.
#[inline(always)]
pub(super) fn light_between<N: Lanes>(light: [N; 3], share: N) -> Rgb<N> {
    let k = share >> 4;
    let rest = N::from(4096) - k;
    let bulge = (k * rest) >> 11;
    let sum = unpack_light(light[0]) * (rest - bulge)
        + unpack_light(light[1]) * (bulge * 2)
        + unpack_light(light[2]) * (k - bulge);
    sum.at_least(Rgb::splat(0)) >> 4
}

/// The light that stands over a point of the floor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Probe {
    light: [u32; 3],
    pub(super) lean: IVec3,
    low: i32,
    height: i32,
}

impl Probe {
    /// A surface is brighter for facing the light, and darker for being grazed by it.
    /// `normal` may be short, for less of both.
    fn gain(&self, normal: IVec2) -> i32 {
        let facing = self.lean.truncate().dot(normal) >> 8;
        let grazed = (self.lean.z * rough_length::<i32>(normal.into())) >> 8;
        ONE + ((5 * facing - 3 * grazed) >> 3)
    }

    #[inline(always)]
    fn probed(&self, height: i32, gain: i32) -> u32 {
        let share = ratio(height - self.low, self.height).clamp(0, ONE);
        pack_light(((light_between(self.light.map(u32::cast_signed), share).scaled(gain) + 128) >> 8).into())
    }

    /// The light at the bottom, the middle and the top of something upright.
    pub(super) fn light_upright(&self, low: i32, height: i32, normal: IVec2) -> [u32; 3] {
        let gain = self.gain(normal);
        [self.probed(low, gain), self.probed(low + (height >> 1), gain), self.probed(low + height, gain)]
    }
}
