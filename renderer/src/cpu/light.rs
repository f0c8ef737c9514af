//! The light map: baked and moving light together, in the form that shading reads.
//!
//! A word has three channels of 10 bits, and two bits that say which neighbours it may be smoothed with.
//! Smoothing leaves the others out, so no light crosses a wall or a door.

use embercast_shaders::{
    AS_PAINTED, CEILING, CHANNEL, FLOOR, JOINS_EAST, JOINS_SOUTH, KNEE, LEAN, LIGHT_LAYERS, MIDDLE, NO_TIER,
    ONE, PATCH, PATCH_BITS, Span, Spans, UPRIGHT,
};

use super::Inputs;
use super::fixed::{div16, mul_small, quotient, rough_length};
use super::lanes::{Lanes, Rgb, Xy};
use crate::data::{SLOT_CELLS, View};

/// A slot's words in each layer of the light map.
pub(super) type MappedSlot = [[u32; SLOT_CELLS]; LIGHT_LAYERS as usize];

#[inline(always)]
pub(super) fn pack_light<N: Lanes>(rgb: Rgb<N>) -> N {
    let fitted = rgb.at_least(Rgb::splat(0)).at_most(Rgb::splat(CHANNEL));
    fitted.r | (fitted.g << 10) | (fitted.b << 20)
}

pub(super) fn with_light(span: Span, [light_low, light_middle, light_high]: [i32; 3]) -> Span {
    Span { light_low, light_middle, light_high, ..span }
}

/// An upright's light, where it is white and the same all the way up.
pub(super) fn even_light(level: i32) -> [i32; 3] {
    [pack_light(Rgb::splat(level)); 3]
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

/// Half the mean of the channels, so that a saturated light cell's lean still fits 16 bits.
#[inline(always)]
pub(super) fn brightness<N: Lanes>(rgb: Rgb<N>) -> N {
    mul_small(rgb.sum(), (ONE / 6).into())
}

/// Dims the three channels alike, so that bright light keeps its hue.
#[inline(always)]
fn roll_off<N: Lanes>(rgb: Rgb<N>) -> Rgb<N> {
    let peak = rgb.strongest().at_least(KNEE);
    if peak.equals(KNEE).all() {
        return rgb;
    }
    rgb.scaled(div16(N::from(2 * KNEE) - quotient((KNEE * KNEE).into(), peak), peak))
}

/// Each lane's word in each layer of the light map.
#[inline(always)]
pub(super) fn map_light<N: Lanes>(
    [low, middle, high]: [Rgb<N>; 3],
    lean: Xy<N>,
    joins: N,
) -> [N; LIGHT_LAYERS as usize] {
    const JOINS: i32 = (JOINS_EAST | JOINS_SOUTH) as i32;
    let floor = joins & JOINS;
    let ceiling = (joins << 2) & JOINS;
    let whole = brightness(middle).at_least(rough_length(lean)).at_least(1);
    let lean = lean.scaled(div16(AS_PAINTED.into(), whole));
    let leaning = Rgb { r: lean.x + UPRIGHT, g: lean.y + UPRIGHT, b: rough_length(lean) };
    let mut words = [N::from(0); LIGHT_LAYERS as usize];
    words[FLOOR as usize] = pack_light(roll_off(low)) | floor;
    words[CEILING as usize] = pack_light(roll_off(high)) | ceiling;
    words[MIDDLE as usize] = pack_light(roll_off(middle)) | (floor & ceiling);
    words[LEAN as usize] = pack_light(leaning) | (floor & ceiling);
    words
}

#[inline(always)]
pub(super) fn weighted<N: Lanes>(words: [N; 4], weights: [N; 4]) -> Rgb<N> {
    unpack_light(words[0]) * weights[0]
        + unpack_light(words[1]) * weights[1]
        + unpack_light(words[2]) * weights[2]
        + unpack_light(words[3]) * weights[3]
}

impl View {
    /// A point in 256ths of a light cell.
    #[inline(always)]
    fn fine<N: Lanes>(&self, point: Xy<N>) -> Xy<N> {
        point >> (8 - self.detail_shift)
    }

    /// The light cell that a point is in, and the diagonal neighbour that it is nearest to.
    #[inline(always)]
    pub(super) fn nearest_light_cells<N: Lanes>(&self, point: Xy<N>) -> [Xy<N>; 2] {
        let fine = self.fine(point);
        let first = Xy::splat(0);
        let last = Xy::from(self.light_cells() - 1);
        let at = (fine >> 8).at_least(first).at_most(last);
        [at, (at + ((fine >> 6) & N::from(2)) - N::from(1)).at_least(first).at_most(last)]
    }

    /// Where one layer of the light map has the four light cells of the ground that are nearest to a point: its own, the one beside that,
    /// the one ahead of it, and the diagonal one.
    #[inline(always)]
    pub(super) fn light_addresses<N: Lanes>(&self, point: Xy<N>, layer: N) -> [N; 4] {
        let [at, other] = self.nearest_light_cells(point);
        let size = self.map_size();
        let row = (layer * size.y + at.y) * size.x;
        let other_row = (layer * size.y + other.y) * size.x;
        [row + at.x, row + other.x, other_row + at.x, other_row + other.x]
    }

    /// What each of those four counts for, by their words. If all are joined, the sum is `ONE`.
    #[inline(always)]
    pub(super) fn weights_at<N: Lanes>(
        &self,
        point: Xy<N>,
        [own, beside, ahead, diagonal]: [N; 4],
    ) -> [N; 4] {
        let from_middle = (self.fine(point) & N::from(255)) - N::from(128);
        let back = Xy { x: from_middle.x.below(0), y: from_middle.y.below(0) };
        let to_beside = joins(back.x.select(beside, own), JOINS_EAST);
        let to_ahead = joins(back.y.select(ahead, own), JOINS_SOUTH);
        let by_beside = to_beside & joins(back.y.select(diagonal, beside), JOINS_SOUTH);
        let by_ahead = to_ahead & joins(back.x.select(diagonal, ahead), JOINS_EAST);
        let far = from_middle.magnitudes();
        let near = Xy::splat(256) - far;
        [
            near.x * near.y,
            to_beside & (far.x * near.y),
            to_ahead & (near.x * far.y),
            (by_beside | by_ahead) & (far.x * far.y),
        ]
    }

    /// The light at a point, smoothed between those four. `AS_PAINTED` becomes `ONE`.
    #[inline(always)]
    pub(super) fn smoothed<N: Lanes>(&self, point: Xy<N>, words: [N; 4]) -> Rgb<N> {
        let weights = self.weights_at(point, words);
        let inverse = quotient(N::from(1 << 28), weights[0] + weights[1] + weights[2] + weights[3]);
        ((weighted(words, weights) >> 10) * inverse) >> 10
    }
}

impl Inputs<'_> {
    /// Where a layer of the light map has a light cell's tier.
    #[inline(always)]
    fn address_in<N: Lanes>(&self, at: Xy<N>, storey: N, tier: N) -> N {
        let shift = self.view.slot_shift;
        let slot = self.view.slot_of(self.grid.stacks, at, storey, tier);
        let x = ((slot & ((1 << shift) - 1)) << PATCH_BITS) + (at.x & (PATCH - 1));
        let y = ((slot >> shift) << PATCH_BITS) + (at.y & (PATCH - 1));
        (y << (shift + PATCH_BITS)) + x
    }

    /// Where it has that of the four light cells nearest to a point, in the order of [`View::light_addresses`].
    #[inline(always)]
    pub(super) fn addresses_in<N: Lanes>(&self, point: Xy<N>, storey: N, tier: N) -> [N; 4] {
        let [own, other] = self.view.nearest_light_cells(point);
        [
            self.address_in(own, storey, tier),
            self.address_in(Xy { x: other.x, y: own.y }, storey, tier),
            self.address_in(Xy { x: own.x, y: other.y }, storey, tier),
            self.address_in(other, storey, tier),
        ]
    }

    /// Where the light map has the light round a point of a plane, in any storey, ledge or tier.
    #[inline(always)]
    pub(super) fn plane_addresses<N: Lanes>(&self, plane: &Spans<N>, point: Xy<N>, layer: N) -> [N; 4] {
        let start = layer * self.view.map_size().element_product();
        let [a, b, c, d] = self.addresses_in(point, plane.light_low, plane.light_middle + NO_TIER);
        [a + start, b + start, c + start, d + start]
    }

    /// The words at those four addresses. Neighbouring columns most often have the same.
    #[inline(always)]
    pub(super) fn light_words<N: Lanes>(&self, [a, b, c, d]: [N; 4]) -> [N; 4] {
        let map = self.light_map;
        if (a.equals(a.first()) & d.equals(d.first())).all() {
            let [a, b, c, d] = [a.first(), b.first(), c.first(), d.first()];
            return [
                a.look_up(map).into(),
                b.look_up(map).into(),
                c.look_up(map).into(),
                d.look_up(map).into(),
            ];
        }
        [a.look_up(map), b.look_up(map), c.look_up(map), d.look_up(map)]
    }

    #[inline(always)]
    pub(super) fn light_at<N: Lanes>(&self, plane: &Spans<N>, point: Xy<N>, layer: N) -> Rgb<N> {
        self.view.smoothed(point, self.light_words(self.plane_addresses(plane, point, layer)))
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
