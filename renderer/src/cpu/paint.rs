//! The colour of a span's pixel.
//!
//! Perspective and light are worked out exactly at knots: a span's first and last rows, and every row that is a
//! multiple of `View::stride`. A ramp joins two knots, and each pixel on it costs one texel and three products.

use embercast_shaders::{
    CLASSIC_REACH, FLASHLIGHT_FOCUS, FLASHLIGHT_REACH, FOOTPRINTS, FRACTION, GLOWING, ONE, SKY, SKY_FOG,
    TABLE_WORDS, TILED, UNLIT,
};
use glam::IVec3;

use super::fixed::{div16, mul16, quotient};
use super::lanes::{Lanes, Rgb, Xy};
use super::light::light_between;
use super::spans::{Columns, SpanLanes, Spans};
use crate::data::View;

#[derive(Clone, Copy)]
pub(super) struct Knot<N> {
    uv: Xy<N>,
    light: Rgb<N>,
    footprint: N,
    /// How much fog lies before it, as a depth, and the share of it that shows through that.
    depth: N,
    clear: N,
}

#[derive(Clone, Copy)]
pub(super) struct Ramp<N> {
    uv: Xy<N>,
    uv_step: Xy<N>,
    pub(super) light: Rgb<N>,
    light_step: Rgb<N>,
    clear: N,
    clear_step: N,
    /// One size of the texture: its first texel in the atlas, its width and its height.
    start: N,
    size: Xy<N>,
}

/// What is left of `ONE` at a depth, squared, fading to nothing at `REACH` cells.
#[inline(always)]
fn fade<N: Lanes, const REACH: u32>(depth: N) -> N {
    const { assert!(REACH.is_power_of_two()) };
    let left = (N::from(ONE) - depth.unsigned_shr(REACH.ilog2())).at_least(0) >> 1;
    (left * left) >> 14
}

impl View {
    /// The flashlight is held at the eye, so whatever is seen is out of its shadow.
    #[inline(always)]
    fn flashlight<N: Lanes>(&self, side: N, up: N, depth: N) -> Rgb<N> {
        let off_centre = Xy { x: side, y: up - self.pitch }.magnitudes().at_most(Xy::splat(ONE)) >> 2;
        let cone = (N::from(ONE) - (off_centre.dot(off_centre) >> 12) * FLASHLIGHT_FOCUS).at_least(0) >> 1;
        let strength = (((cone * cone) >> 15) * (fade::<N, FLASHLIGHT_REACH>(depth) >> 1)) >> 14;
        (Rgb::<N>::from(IVec3::new(20, 19, 16)) * strength) >> 4
    }

    /// What a surface at some depth is lit by, given what the light map holds for it.
    #[inline(always)]
    fn seen_by<N: Lanes>(&self, mapped: Rgb<N>, side: N, up: N, depth: N) -> Rgb<N> {
        if self.classic != 0 {
            Rgb::splat(((fade::<N, CLASSIC_REACH>(depth) * 7) >> 3) + ONE / 8)
        } else if self.flashlight != 0 {
            mapped + self.flashlight(side, up, depth)
        } else {
            mapped
        }
    }

    /// The point of a plane that a row shows, and its depth.
    #[inline(always)]
    pub(super) fn plane_point<N: Lanes>(&self, column: &Columns<N>, span: &Spans<N>, y: N) -> (Xy<N>, N) {
        let steepness = (self.row_tangent(y) - span.rate).magnitude();
        let depth = div16(span.base.magnitude(), steepness).within(span.near, span.far);
        (Xy::from(self.eye.truncate()) + column.direction.scaled(depth), depth)
    }

    /// `mapped` is what the light map holds for the point.
    #[inline(always)]
    pub(super) fn plane_knot<N: Lanes>(
        &self,
        column: &Columns<N>,
        y: N,
        (point, depth): (Xy<N>, N),
        mapped: Rgb<N>,
    ) -> Knot<N> {
        let light = self.seen_by(mapped, column.side, self.row_tangent(y), depth);
        Knot { uv: point, light, footprint: self.pixel_width(depth), depth, clear: ONE.into() }
    }

    /// A knot of a plane that has its own way of laying its texture, or gives its own light.
    #[inline(always)]
    pub(super) fn fitted<N: Lanes>(&self, knot: &Knot<N>, plane: &Spans<N>) -> Knot<N> {
        let usual = plane.footprint.equals(0);
        let own = Xy { x: plane.u, y: plane.v }
            .wrapping_add(Xy { x: plane.lean, y: plane.v_rate }.scaled(knot.depth));
        Knot {
            uv: knot.uv.or_else(usual, own),
            light: knot.light.or_else((plane.light_high & UNLIT).equals(0), Rgb::splat(ONE)),
            footprint: usual.select(knot.footprint, mul16(knot.footprint, plane.footprint)),
            ..*knot
        }
    }

    #[inline(always)]
    pub(super) fn upright_knot<N: Lanes>(&self, column: &Columns<N>, span: &Spans<N>, y: N) -> Knot<N> {
        let up = self.row_tangent(y);
        let share = span.base.wrapping_add(mul16(up, span.rate)).within(0, FRACTION);
        let height = span.v.wrapping_add(mul16(up, span.v_rate));
        let from_top = N::from(FRACTION) - height.within(0, FRACTION);
        let tiled = N::from(-1).wrapping_sub(height);
        let mapped = light_between(span.light(), share);
        Knot {
            uv: Xy { x: span.u, y: span.kind.equals(TILED).select(tiled, from_top) },
            light: self.seen_by(mapped, column.side, up, span.near).or_else(span.kind.below(GLOWING), mapped),
            footprint: span.footprint,
            depth: span.kind.equals(SKY).select(from_top * SKY_FOG, span.near),
            clear: ONE.into(),
        }
    }

    /// A knot whose light is dimmed by the fog before it.
    #[inline(always)]
    pub(super) fn fogged<N: Lanes>(&self, knot: &Knot<N>) -> Knot<N> {
        let hidden = ((knot.depth.at_most(self.fog_reach) >> 4) * self.fog_rate) >> 12;
        let left = (N::from(self.fog_start) - hidden).at_least(0) >> 1;
        let clear = (left * left) >> 14;
        Knot { light: knot.light.wrapping_mul(Rgb::splat(clear >> 4)) >> 12, clear, ..*knot }
    }

    /// [`lit`], with fog and glow. In a texel that is not seen through, what the opacity lacks is the least light
    /// that it has.
    #[inline(always)]
    pub(super) fn richly_lit<N: Lanes>(&self, texel: N, ramp: &Ramp<N>, see_through: bool) -> Rgb<N> {
        let cover = opacity_of(texel) + texel.unsigned_shr(31);
        if self.fog_reach == 0 {
            let glow = (N::from(256) - cover) << 8;
            return lit(texel, if see_through { ramp.light } else { ramp.light.at_least(Rgb::splat(glow)) });
        }
        let mut light = ramp.light;
        let mut mist = N::from(ONE).wrapping_sub(ramp.clear);
        if see_through {
            mist = mist.wrapping_mul(cover) >> 8;
        } else {
            light = light.at_least(Rgb::splat((N::from(256) - cover).wrapping_mul(ramp.clear) >> 8));
        }
        let haze = Rgb::from(self.fog).wrapping_mul(Rgb::splat(mist)).wrapping_add(Rgb::splat(ONE / 2));
        channels(texel).wrapping_mul(light).wrapping_add(haze) >> 16
    }
}

impl<N: Lanes> Knot<N> {
    #[inline(always)]
    pub(super) fn zero() -> Self {
        let zero = N::from(0);
        Self { uv: Xy::splat(zero), light: Rgb::splat(zero), footprint: zero, depth: zero, clear: zero }
    }

    /// A mask of the lanes with more light than shows a texture as painted.
    #[inline(always)]
    pub(super) fn is_bright(&self) -> N {
        N::from(ONE).below(self.light.r.at_least(self.light.g).at_least(self.light.b))
    }

    /// This knot with its light above `ONE` rolled off toward its texture's headroom, so that pale texels keep their
    /// detail.
    ///
    /// An excess of e in the strongest channel becomes headroom × (1 - q⁸), where q = 1 - e ÷ 4, unless that is more.
    /// All three are dimmed by one factor, so the light keeps its hue. It also pales by half of what it loses, as on
    /// film, or a warm flash would make a white floor darker.
    #[inline(always)]
    pub(super) fn within_headroom(&self, headroom: N) -> Self {
        let peak = self.light.r.at_least(self.light.g).at_least(self.light.b).at_least(ONE);
        let q = (N::from(4096) - ((peak - ONE) >> 6)).at_least(0);
        let q2 = (q * q) >> 12;
        // (1 - q⁸) ÷ e is (1 + q)(1 + q²)(1 + q⁴) ÷ 4.
        let per_excess = ((((q + 4096) * (q2 + 4096)) >> 12) * (((q2 * q2) >> 12) + 4096)) >> 14;
        let lost = (N::from(4096) - ((headroom * per_excess) >> 8)).at_least(0);
        let taken = ((peak - ONE) * lost) >> 12;
        if taken.equals(0).all() {
            return *self;
        }
        let top = peak - taken;
        let factor = quotient(top << 12, peak);
        let short = ((Rgb::splat(peak) - self.light) * ((factor * (factor + 4096)) >> 13)) >> 12;
        Self { light: Rgb::splat(top) - short, ..*self }
    }

    /// This where a mask holds, and `other` elsewhere.
    #[inline(always)]
    pub(super) fn or_else(&self, mask: N, other: &Self) -> Self {
        Self {
            uv: self.uv.or_else(mask, other.uv),
            light: self.light.or_else(mask, other.light),
            footprint: mask.select(self.footprint, other.footprint),
            depth: mask.select(self.depth, other.depth),
            clear: mask.select(self.clear, other.clear),
        }
    }
}

impl<N: Lanes> Ramp<N> {
    /// A ramp that stays at one place, in the dark. It has no texture yet.
    #[inline(always)]
    pub(super) fn at(uv: Xy<N>) -> Self {
        let knot = Knot { uv, ..Knot::zero() };
        Self::a_stride_apart(&knot, &knot, 2)
    }

    /// The ramp from one knot to the next, so many rows below it. It has no texture yet.
    #[inline(always)]
    pub(super) fn between(a: &Knot<N>, b: &Knot<N>, rows: N) -> Self {
        let per_row = quotient(ONE.into(), rows.at_least(1));
        Self {
            uv_step: (b.uv - a.uv).scaled(per_row),
            light_step: (b.light - a.light).scaled(per_row),
            clear_step: ((b.clear - a.clear) * (per_row >> 2)) >> 14,
            ..Self::a_stride_apart(a, a, 2)
        }
    }

    /// [`between`](Self::between), for a power of two of rows, which needs no division.
    #[inline(always)]
    pub(super) fn a_stride_apart(a: &Knot<N>, b: &Knot<N>, rows: i32) -> Self {
        let bits = rows.trailing_zeros();
        Self {
            uv: a.uv,
            uv_step: (b.uv - a.uv) >> bits,
            light: a.light,
            light_step: (b.light - a.light) >> bits,
            clear: a.clear,
            clear_step: (b.clear - a.clear) >> bits,
            start: 0.into(),
            size: Xy::splat(0),
        }
    }

    /// Where the atlas's table tells which size of a span's texture suits a ramp that starts at a knot.
    #[inline(always)]
    pub(super) fn table_entry(&self, span: &Spans<N>, a: &Knot<N>) -> N {
        // A floor is squeezed far more down the picture than across it. Half of that is enough to keep it calm.
        let step = self.uv_step.magnitudes();
        let squeezed = span.planes() & (step.x.at_least(step.y) >> 1);
        let power = a.footprint.at_least(squeezed).within(1, 1 << (FOOTPRINTS - 1)).highest_bit();
        span.texture * TABLE_WORDS + power * 2
    }

    /// This ramp, with the texture that the table's two words describe.
    #[inline(always)]
    pub(super) fn textured(&self, start: N, size: N) -> Self {
        Self { start, size: Xy { x: size & FRACTION, y: size >> 16 }, ..*self }
    }

    /// The ramp so many rows on. Past its knots it means nothing, and may wrap.
    #[inline(always)]
    pub(super) fn after(&self, rows: N) -> Self {
        let uv = self.uv.wrapping_add(self.uv_step.wrapping_mul(Xy::splat(rows)));
        let light = self.light.wrapping_add(self.light_step.wrapping_mul(Rgb::splat(rows)));
        Self { uv, light, clear: self.clear.wrapping_add(self.clear_step.wrapping_mul(rows)), ..*self }
    }

    #[inline(always)]
    pub(super) fn texel_address(&self) -> N {
        let texel = ((self.uv & N::from(FRACTION)) * self.size) >> 16;
        self.start + texel.y * self.size.x + texel.x
    }

    /// Its place in 256ths of a texel, from the middle of the first.
    #[inline(always)]
    fn fine_texel(&self) -> Xy<N> {
        (((self.uv & N::from(FRACTION)) * self.size) >> 8) - N::from(128)
    }

    /// The four texels around its place, row by row. Past its edge, only a texture that repeats starts again.
    #[inline(always)]
    pub(super) fn texel_addresses(&self, span: &Spans<N>) -> [N; 4] {
        let at = self.fine_texel() >> 8;
        let repeats = span.kind.below(TILED + 1);
        let (left, right) = neighbours(at.x, self.size.x - 1, repeats);
        let (upper, lower) = neighbours(at.y, self.size.y - 1, repeats);
        let upper = upper * self.size.x + self.start;
        let lower = lower * self.size.x + self.start;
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

#[inline(always)]
pub(super) fn channels<N: Lanes>(pixel: N) -> Rgb<N> {
    Rgb { r: pixel >> 16, g: pixel >> 8, b: pixel } & N::from(255)
}

#[inline(always)]
pub(super) fn opacity_of<N: Lanes>(texel: N) -> N {
    texel.unsigned_shr(24)
}

#[inline(always)]
pub(super) fn pixel_of<N: Lanes>(rgb: Rgb<N>) -> N {
    let fitted = rgb.at_most(Rgb::splat(255));
    (fitted.r << 16) | (fitted.g << 8) | fitted.b
}

#[inline(always)]
pub(super) fn lit<N: Lanes>(texel: N, light: Rgb<N>) -> Rgb<N> {
    channels(texel).wrapping_mul(light).wrapping_add(Rgb::splat(ONE / 2)) >> 16
}

/// A colour that is already multiplied by its opacity, of 255, laid over a pixel.
#[inline(always)]
pub(super) fn over<N: Lanes>(rgb: Rgb<N>, opacity: N, below: N) -> N {
    pixel_of(rgb + ((channels(below) * ((N::from(255) - opacity) * 257) + N::from(ONE / 2)) >> 16))
}
