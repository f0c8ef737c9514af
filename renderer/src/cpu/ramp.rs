//! A ramp joins two knots. Each pixel on it costs one texel and three products.

use embercast_shaders::{
    FOOTPRINTS, FRACTION, LONGEST_STRIDE, MOST_LIGHT, ONE, SHARE_BITS, TABLE_WORDS, TILED,
};

use super::colour::{Colour, paired};
use super::knot::Knot;
use super::lanes::{Lanes, Rgb, Xy};
use super::spans::Spans;

/// The size of a texture that is one colour.
const ONE_TEXEL: i32 = 0x1_0001;

#[derive(Clone, Copy)]
pub(super) struct Ramp<N> {
    /// Its place in the texture. All 32 bits are after the point.
    uv: Xy<N>,
    uv_step: Xy<N>,
    pub(super) light: Colour<N>,
    light_step: Colour<N>,
    /// The share of a pixel that is fog, in both halves of a pair.
    pub(super) mist: N,
    mist_step: N,
    /// One size of the texture: its first texel in the atlas, and its width and height as a pair.
    pub(super) start: N,
    size: N,
}

/// A number with 16 bits after the point, as a share.
#[inline(always)]
pub(super) fn as_share<N: Lanes>(number: N) -> N {
    ((number + (1 << (15 - SHARE_BITS))) >> (16 - SHARE_BITS)).at_most(MOST_LIGHT)
}

/// A row's part of the way from one share to another. It is rounded toward zero, so a ramp never passes its end.
#[inline(always)]
fn step_between<N: Lanes>(a: N, b: N, per_row: N) -> N {
    let part = (as_share(b) - as_share(a)) * per_row;
    (part + ((part >> 31) & FRACTION)) >> 16
}

/// Where the atlas's table tells which size of a texture suits a footprint.
#[inline(always)]
pub(super) fn table_entry<N: Lanes>(texture: N, footprint: N) -> N {
    texture * TABLE_WORDS + footprint.within(1, 1 << (FOOTPRINTS - 1)).highest_bit() * 2
}

/// A plane is squeezed far more down the picture than across it. Half of that is enough to keep it calm.
#[inline(always)]
pub(super) fn plane_footprint<N: Lanes>(a: &Knot<N>, b: &Knot<N>, per_row: N) -> N {
    let way = (b.uv - a.uv).magnitudes();
    a.footprint.at_least(way.x.at_least(way.y).long_mul(per_row) >> 1)
}

/// Where the atlas has the texel at some place, in a size of a texture. All 32 bits of the place are after the point.
#[inline(always)]
pub(super) fn texel_address<N: Lanes>(uv: Xy<N>, start: N, size: N) -> N {
    let pair = uv.x.unsigned_shr(16) | (uv.y & !FRACTION);
    start + pair.pair_fractions(size).pair_dot((size << 16) | 1)
}

impl<N: Lanes> Ramp<N> {
    #[inline(always)]
    pub(super) fn zero() -> Self {
        Self::between(&Knot::zero(), &Knot::zero(), 0.into(), [0.into(); 2])
    }

    /// The ramp from one knot to the next, where a row is some share of the way. It has the texture that the two
    /// words of a [`table_entry`] describe.
    #[inline(always)]
    pub(super) fn between(a: &Knot<N>, b: &Knot<N>, per_row: N, [start, size]: [N; 2]) -> Self {
        let light = Rgb { r: as_share(a.light.r), g: as_share(a.light.g), b: as_share(a.light.b) };
        let light_step = Rgb {
            r: step_between(a.light.r, b.light.r, per_row),
            g: step_between(a.light.g, b.light.g, per_row),
            b: step_between(a.light.b, b.light.b, per_row),
        };
        let mist = N::from(ONE) - a.clear;
        Self {
            uv: Xy { x: a.uv.x << 16, y: a.uv.y << 16 },
            uv_step: (b.uv - a.uv).wrapping_mul(Xy::splat(per_row)),
            light: Colour::of(light),
            light_step: Colour::of(light_step),
            mist: paired(as_share(mist)),
            mist_step: paired(step_between(mist, N::from(ONE) - b.clear, per_row)),
            start,
            size,
        }
    }

    /// The ramp so many rows on. Past its knots it means nothing, and may wrap.
    #[inline(always)]
    pub(super) fn after(&self, rows: N) -> Self {
        Self {
            uv: self.uv.wrapping_add(self.uv_step.wrapping_mul(Xy::splat(rows))),
            light: self.light.plus(self.light_step.repeated(rows)),
            mist: self.mist.wrapping_add(self.mist_step.wrapping_mul(rows)),
            ..*self
        }
    }

    /// The row of its texture that it is in.
    #[inline(always)]
    pub(super) fn texel_row(&self) -> N {
        self.uv.y.pair_fractions(self.size & !FRACTION)
    }

    /// Some power of two of rows, in which none of the lanes of a mask comes to more than one new row of its texture.
    #[inline(always)]
    pub(super) fn rows_to_a_texel(&self, lanes: N) -> i32 {
        let per_row = (self.uv_step.y >> 16).magnitude() + 2;
        let fastest = ((per_row * (self.size >> 16)) & lanes).greatest();
        (ONE >> (fastest as u32).next_power_of_two().ilog2().min(16)).min(LONGEST_STRIDE)
    }

    /// Whether every lane's texture is one colour.
    #[inline(always)]
    pub(super) fn is_flat(&self) -> bool {
        self.size.equals(ONE_TEXEL).all()
    }

    #[inline(always)]
    pub(super) fn texel_address(&self) -> N {
        texel_address(self.uv, self.start, self.size)
    }

    /// Gives its texel's address, and goes on by some rows.
    #[inline(always)]
    pub(super) fn take_address(&mut self, rows: i32) -> N {
        let address = self.texel_address();
        *self = self.after(rows.into());
        address
    }

    #[inline(always)]
    fn sides(&self) -> Xy<N> {
        Xy { x: self.size & FRACTION, y: self.size >> 16 }
    }

    /// Its place in 256ths of a texel, from the middle of the first.
    #[inline(always)]
    fn fine_texel(&self) -> Xy<N> {
        ((((self.uv >> 16) & N::from(FRACTION)) * self.sides()) >> 8) - N::from(128)
    }

    /// The four texels around its place, row by row. Past its edge, only a texture that repeats starts again.
    #[inline(always)]
    pub(super) fn texel_addresses(&self, span: &Spans<N>) -> [N; 4] {
        let at = self.fine_texel() >> 8;
        let size = self.sides();
        let repeats = span.kind.below(TILED + 1);
        let (left, right) = neighbours(at.x, size.x - 1, repeats);
        let (upper, lower) = neighbours(at.y, size.y - 1, repeats);
        let upper = upper * size.x + self.start;
        let lower = lower * size.x + self.start;
        [upper + left, upper + right, lower + left, lower + right]
    }

    #[inline(always)]
    pub(super) fn filtered(&self, [a, b, c, d]: [N; 4]) -> N {
        let share = self.fine_texel() & N::from(255);
        between_texels(between_texels(a, b, share.x), between_texels(c, d, share.x), share.y)
    }
}

/// A texel and the next one, along an axis that ends at `last`.
#[inline(always)]
fn neighbours<N: Lanes>(at: N, last: N, repeats: N) -> (N, N) {
    let beyond = last & repeats;
    (at.below(0).select(beyond, at), at.below(last).select(at + 1, last - beyond))
}

/// Some 256ths of the way from one texel to another. It works on two channels at a time.
#[inline(always)]
fn between_texels<N: Lanes>(a: N, b: N, share: N) -> N {
    ((between_pairs(a, b, share) >> 8) & 0xff00ff) | (between_pairs(a >> 8, b >> 8, share) & !0xff00ff)
}

#[inline(always)]
fn between_pairs<N: Lanes>(a: N, b: N, share: N) -> N {
    let a = (a & 0xff00ff).wrapping_mul(N::from(256) - share);
    let b = (b & 0xff00ff).wrapping_mul(share);
    a.wrapping_add(b).wrapping_add(0x800080.into())
}
