//! The colour of a span's pixel.
//!
//! Perspective and light are worked out exactly at knots: a span's first and last rows, and every row that is a
//! multiple of `View::stride`. A ramp joins two knots, and each pixel on it costs one texel and three products.
//!
//! Everything here is inlined, so that the vector painter gets its own copy for the processor that it finds.

use bytemuck::{Pod, Zeroable};
use embercast_shaders::{
    CEILING, CLASSIC_REACH, FLASHLIGHT_FOCUS, FLASHLIGHT_REACH, FOOTPRINTS, FRACTION, GLOWING, ONE, SKY,
    SKY_FOG, TABLE_WORDS, TILED,
};
use glam::{IVec2, IVec3, UVec2, UVec3};

use super::fixed::{div16, mul16, quotient, scale2, scale3};
use super::light::light_between;
use crate::data::{Column, Span, View};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Knot {
    uv: IVec2,
    light: IVec3,
    footprint: i32,
    /// How much fog lies before it, as a depth, and the share of it that shows through that.
    depth: i32,
    clear: i32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ramp {
    uv: IVec2,
    uv_step: IVec2,
    pub(super) light: IVec3,
    light_step: IVec3,
    clear: i32,
    clear_step: i32,
    /// One size of the texture: its first texel in the atlas, its width and its height.
    start: i32,
    size: IVec2,
}

/// What is left of `ONE` at a depth, squared, fading to nothing at `reach` cells.
#[inline(always)]
fn fade(depth: i32, reach: u32) -> i32 {
    let left = (ONE - (depth as u32 / reach) as i32).max(0) >> 1;
    (left * left) >> 14
}

#[inline(always)]
pub(super) fn is_plane(span: &Span) -> bool {
    span.kind <= CEILING
}

impl View {
    /// The flashlight is held at the eye, so whatever is seen is out of its shadow.
    #[inline(always)]
    fn flashlight(&self, side: i32, up: i32, depth: i32) -> IVec3 {
        let off_centre: IVec2 = IVec2::new(side, up - self.pitch).abs().min(IVec2::splat(ONE)) >> 2;
        let cone = (ONE - (off_centre.length_squared() >> 12) * FLASHLIGHT_FOCUS).max(0) >> 1;
        let strength = (((cone * cone) >> 15) * (fade(depth, FLASHLIGHT_REACH) >> 1)) >> 14;
        (IVec3::new(20, 19, 16) * (strength * self.flashlight)) >> 4
    }

    /// What a surface at some depth is lit by, given what the light map holds for it.
    #[inline(always)]
    fn seen_by(&self, mapped: IVec3, side: i32, up: i32, depth: i32) -> IVec3 {
        let classic = ONE / 8 + ((fade(depth, CLASSIC_REACH) * 7) >> 3);
        if self.classic != 0 { IVec3::splat(classic) } else { mapped + self.flashlight(side, up, depth) }
    }

    /// The point of a plane that a row shows, with its depth as z.
    #[inline(always)]
    pub(super) fn plane_point(&self, column: &Column, span: &Span, y: i32) -> IVec3 {
        let depth =
            div16(span.base.abs(), (self.row_tangent(y) - span.rate).abs()).max(span.near).min(span.far);
        (self.eye.truncate() + scale2(column.direction, depth)).extend(depth)
    }

    /// `mapped` is what the light map holds for the point.
    #[inline(always)]
    pub(super) fn plane_knot(&self, column: &Column, y: i32, point: IVec3, mapped: IVec3) -> Knot {
        let light = self.seen_by(mapped, column.side, self.row_tangent(y), point.z);
        Knot { uv: point.truncate(), light, footprint: self.pixel_width(point.z), depth: point.z, clear: ONE }
    }

    #[inline(always)]
    pub(super) fn upright_knot(&self, column: &Column, span: &Span, y: i32) -> Knot {
        let up = self.row_tangent(y);
        let share = span.base.wrapping_add(mul16(up, span.rate)).clamp(0, FRACTION);
        let v = if span.kind == TILED { -1 - self.eye.z - mul16(up, span.near) } else { FRACTION - share };
        let mapped = light_between(span.light, share);
        let light =
            if span.kind >= GLOWING { mapped } else { self.seen_by(mapped, column.side, up, span.near) };
        let depth = if span.kind == SKY { (FRACTION - share) * SKY_FOG } else { span.near };
        Knot { uv: IVec2::new(span.u, v), light, footprint: span.footprint, depth, clear: ONE }
    }

    /// A knot whose light is dimmed by the fog before it.
    #[inline(always)]
    pub(super) fn fogged(&self, knot: &Knot) -> Knot {
        let left =
            (self.fog_start - (((knot.depth.min(self.fog_reach) >> 4) * self.fog_rate) >> 12)).max(0) >> 1;
        let clear = (left * left) >> 14;
        Knot { light: knot.light.wrapping_mul(IVec3::splat(clear >> 4)) >> 12, clear, ..*knot }
    }

    /// [`lit`], with fog and glow. In a texel that is not seen through, what the opacity lacks is the least light
    /// that it has.
    #[inline(always)]
    pub(super) fn richly_lit(&self, texel: u32, ramp: &Ramp, see_through: bool) -> IVec3 {
        let cover = ((texel >> 24) + (texel >> 31)) as i32;
        let (mut light, mut mist) = (ramp.light, ONE.wrapping_sub(ramp.clear));
        if see_through {
            mist = mist.wrapping_mul(cover) >> 8;
        } else {
            light = light.max(IVec3::splat((256 - cover).wrapping_mul(ramp.clear) >> 8));
        }
        let haze = self.fog.wrapping_mul(IVec3::splat(mist)).wrapping_add(IVec3::splat(ONE / 2));
        channels(texel).wrapping_mul(light).wrapping_add(haze) >> 16
    }
}

impl Ramp {
    /// A ramp that stays at one place, in the dark. It has no texture yet.
    pub(super) fn at(uv: IVec2) -> Self {
        Self { uv, ..Self::zeroed() }
    }

    /// The ramp from one knot to the next, so many rows below it. It has no texture yet.
    #[inline(always)]
    pub(super) fn between(a: &Knot, b: &Knot, rows: i32) -> Self {
        let per_row = quotient(ONE, rows.max(1));
        Self {
            uv: a.uv,
            uv_step: scale2(b.uv - a.uv, per_row),
            light: a.light,
            light_step: scale3(b.light - a.light, per_row),
            clear: a.clear,
            clear_step: ((b.clear - a.clear) * (per_row >> 2)) >> 14,
            start: 0,
            size: IVec2::ZERO,
        }
    }

    /// Where the atlas's table tells which size of a span's texture suits a ramp that starts at a knot.
    #[inline(always)]
    pub(super) fn table_entry(&self, span: &Span, a: &Knot) -> i32 {
        // A floor is squeezed far more down the picture than across it. Half of that is enough to keep it calm.
        let squeezed = if is_plane(span) { self.uv_step.abs().max_element() >> 1 } else { 0 };
        let power = 31 - a.footprint.max(squeezed).max(1).leading_zeros() as i32;
        span.texture * TABLE_WORDS + power.min(FOOTPRINTS - 1) * 2
    }

    /// This ramp, with the texture that the table's two words describe.
    #[inline(always)]
    pub(super) fn textured(&self, start: u32, size: u32) -> Self {
        Self { start: start as i32, size: IVec2::new(size as i32 & FRACTION, size as i32 >> 16), ..*self }
    }

    /// The ramp so many rows on. Past its knots it means nothing, and may wrap.
    #[inline(always)]
    pub(super) fn after(&self, rows: i32) -> Self {
        let uv = self.uv.wrapping_add(self.uv_step.wrapping_mul(IVec2::splat(rows)));
        let light = self.light.wrapping_add(self.light_step.wrapping_mul(IVec3::splat(rows)));
        Self { uv, light, clear: self.clear.wrapping_add(self.clear_step.wrapping_mul(rows)), ..*self }
    }

    #[inline(always)]
    pub(super) fn texel_address(&self) -> i32 {
        let texel: IVec2 = ((self.uv & FRACTION) * self.size) >> 16;
        self.start + texel.y * self.size.x + texel.x
    }

    /// Its place in 256ths of a texel, from the middle of the first.
    #[inline(always)]
    fn fine_texel(&self) -> IVec2 {
        (((self.uv & FRACTION) * self.size) >> 8) - 128
    }

    /// The four texels around its place, row by row. Past its edge, only a texture that repeats starts again.
    #[inline(always)]
    pub(super) fn texel_addresses(&self, span: &Span) -> [i32; 4] {
        let (at, last): (IVec2, IVec2) = (self.fine_texel() >> 8, self.size - 1);
        let beyond = last * i32::from(span.kind <= TILED);
        let before = IVec2::select(at.cmplt(IVec2::ZERO), beyond, at);
        let after = IVec2::select(at.cmpge(last), last - beyond, at + 1);
        let rows = IVec2::new(before.y, after.y) * self.size.x + self.start;
        [rows.x + before.x, rows.x + after.x, rows.y + before.x, rows.y + after.x]
    }

    #[inline(always)]
    pub(super) fn filtered(&self, [a, b, c, d]: [u32; 4]) -> u32 {
        let share: UVec2 = (self.fine_texel() & 255).as_uvec2();
        between_texels(between_texels(a, b, share.x), between_texels(c, d, share.x), share.y)
    }
}

/// Some 256ths of the way from one texel to another. It works on two channels at a time.
#[inline(always)]
fn between_texels(a: u32, b: u32, share: u32) -> u32 {
    let even = (a & 0xff00ff) * (256 - share) + (b & 0xff00ff) * share + 0x800080;
    let odd = ((a >> 8) & 0xff00ff) * (256 - share) + ((b >> 8) & 0xff00ff) * share + 0x800080;
    ((even >> 8) & 0xff00ff) | (odd & 0xff00ff00)
}

#[inline(always)]
pub(super) fn channels(pixel: u32) -> IVec3 {
    (UVec3::new(pixel >> 16, pixel >> 8, pixel) & 255).as_ivec3()
}

#[inline(always)]
pub(super) fn pixel_of(rgb: IVec3) -> u32 {
    let fitted = rgb.min(IVec3::splat(255));
    ((fitted.x << 16) | (fitted.y << 8) | fitted.z) as u32
}

#[inline(always)]
pub(super) fn lit(texel: u32, light: IVec3) -> IVec3 {
    channels(texel).wrapping_mul(light).wrapping_add(IVec3::splat(ONE / 2)) >> 16
}

/// A colour that is already multiplied by its opacity, of 255, laid over a pixel.
#[inline(always)]
pub(super) fn over(rgb: IVec3, opacity: i32, below: u32) -> u32 {
    pixel_of(rgb + ((channels(below) * ((255 - opacity) * 257) + ONE / 2) >> 16))
}
