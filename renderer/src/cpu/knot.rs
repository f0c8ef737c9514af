//! Knots: the rows of a span at which perspective and light are worked out exactly.
//!
//! They are its first and last rows, and every row that is a multiple of a stride.

use embercast_shaders::{
    CLASSIC_REACH, FLASHLIGHT_FOCUS, FLASHLIGHT_REACH, FRACTION, GLOWING, LONGEST_STRIDE, ONE, SKY, SKY_FOG,
    TILED, UNLIT,
};
use glam::IVec3;

use super::fixed::{mul16, quotient};
use super::lanes::{Lanes, Rgb, Xy};
use super::light::light_between;
use super::spans::{Columns, SpanLanes, Spans};
use crate::data::View;

#[derive(Clone, Copy)]
pub(super) struct Knot<N> {
    pub(super) uv: Xy<N>,
    pub(super) light: Rgb<N>,
    pub(super) footprint: N,
    /// How much fog lies before it, as a depth, and the share of it that shows through that.
    depth: N,
    pub(super) clear: N,
}

/// What is left of `ONE` at a depth, squared, fading to nothing at `REACH` cells.
#[inline(always)]
fn fade<N: Lanes, const REACH: u32>(depth: N) -> N {
    const { assert!(REACH.is_power_of_two()) };
    let left = (N::from(ONE) - depth.unsigned_shr(REACH.ilog2())).at_least(0) >> 1;
    (left * left) >> 14
}

impl View {
    /// The rows from one knot to the next, at a row; and the first row at which that may be another number.
    ///
    /// Only a plane has perspective down a column, and it has little once it is away from the horizon.
    #[inline(always)]
    pub(super) fn stride_at(&self, y: i32, of_plane: bool) -> (i32, i32) {
        let [first, end] = self.horizon.to_array();
        let is_far = y < first || y >= end;
        let stride = (self.stride << (u32::from(is_far) + u32::from(!of_plane))).min(LONGEST_STRIDE);
        (
            stride,
            if y < first {
                first
            } else if y < end {
                end
            } else {
                self.size.y
            },
        )
    }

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
        let height = span.base.magnitude();
        let steepness = (self.row_tangent(y) - span.rate).magnitude().at_least((height >> 13) + 1);
        let depth = (mul16(height, quotient(i32::MAX.into(), steepness)) << 1).within(span.near, span.far);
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
        let glowing = !span.kind.below(GLOWING);
        let is_mapped = self.classic == 0 || glowing.any();
        let mapped = if is_mapped { light_between(span.light(), share) } else { Rgb::splat(0) };
        Knot {
            uv: Xy { x: span.u, y: span.kind.equals(TILED).select(tiled, from_top) },
            light: mapped.or_else(glowing, self.seen_by(mapped, column.side, up, span.near)),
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
        N::from(ONE).below(self.light.strongest())
    }

    /// This knot with its light above `ONE` rolled off toward its texture's headroom, so that pale texels keep their
    /// detail.
    ///
    /// An excess of e in the strongest channel becomes headroom × (1 - q⁸), where q = 1 - e ÷ 4, unless that is more.
    /// All three are dimmed by one factor, so the light keeps its hue. It also pales by half of what it loses, as on
    /// film, or a warm flash would make a white floor darker.
    #[inline(always)]
    pub(super) fn within_headroom(&self, headroom: N) -> Self {
        let peak = self.light.strongest().at_least(ONE);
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
}
