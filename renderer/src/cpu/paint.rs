//! The colour of a span's pixel.
//!
//! Perspective and light are worked out exactly at knots: a span's first and last rows, and every row that is a
//! multiple of `View::stride`. A ramp joins two knots, and each pixel on it costs one texel and three products.
//!
//! Everything here is inlined, so that the vector painter gets its own copy for the processor that it finds.

use bytemuck::{Pod, Zeroable};
use embercast_shaders::{
    CEILING, CLASSIC_REACH, FLASHLIGHT_FOCUS, FLASHLIGHT_REACH, FOOTPRINTS, FRACTION, GLOWING, ONE, TILED,
};
use glam::{IVec2, IVec3, UVec3};

use super::Inputs;
use super::fixed::{div16, mul16, scale2, scale3};
use super::light::light_between;
use crate::data::{Column, Span};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Knot {
    uv: IVec2,
    light: IVec3,
    footprint: i32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ramp {
    uv: IVec2,
    uv_step: IVec2,
    pub(super) light: IVec3,
    light_step: IVec3,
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

impl Inputs<'_> {
    /// The flashlight is held at the eye, so whatever is seen is out of its shadow.
    #[inline(always)]
    fn flashlight(&self, side: i32, up: i32, depth: i32) -> IVec3 {
        let off_centre: IVec2 = IVec2::new(side, up - self.view.pitch).abs().min(IVec2::splat(ONE)) >> 2;
        let cone = (ONE - (off_centre.length_squared() >> 12) * FLASHLIGHT_FOCUS).max(0) >> 1;
        let strength = (((cone * cone) >> 15) * (fade(depth, FLASHLIGHT_REACH) >> 1)) >> 14;
        (IVec3::new(20, 19, 16) * (strength * self.view.flashlight)) >> 4
    }

    /// What a surface at some depth is lit by, given what the light map holds for it.
    #[inline(always)]
    fn seen_by(&self, mapped: IVec3, side: i32, up: i32, depth: i32) -> IVec3 {
        let classic = ONE / 8 + ((fade(depth, CLASSIC_REACH) * 7) >> 3);
        if self.view.classic != 0 { IVec3::splat(classic) } else { mapped + self.flashlight(side, up, depth) }
    }

    #[inline(always)]
    pub(super) fn plane_knot(&self, column: &Column, span: &Span, y: i32) -> Knot {
        let up = self.view.row_tangent(y);
        let depth = div16(span.base.abs(), (up - span.rate).abs()).max(span.near).min(span.far);
        let point = self.view.eye.truncate() + scale2(column.direction, depth);
        let light = self.seen_by(self.light_at(point, span.kind & CEILING), column.side, up, depth);
        Knot { uv: point, light, footprint: self.view.pixel_width(depth) }
    }

    #[inline(always)]
    pub(super) fn upright_knot(&self, column: &Column, span: &Span, y: i32) -> Knot {
        let up = self.view.row_tangent(y);
        let share = span.base.wrapping_add(mul16(up, span.rate)).clamp(0, FRACTION);
        let v =
            if span.kind == TILED { -1 - self.view.eye.z - mul16(up, span.near) } else { FRACTION - share };
        let mapped = light_between(span.light, share);
        let light =
            if span.kind == GLOWING { mapped } else { self.seen_by(mapped, column.side, up, span.near) };
        Knot { uv: IVec2::new(span.u, v), light, footprint: span.footprint }
    }

    /// The ramp from one knot to the next. `per_row` is one over the rows between them.
    #[inline(always)]
    pub(super) fn ramp_between(&self, span: &Span, a: &Knot, b: &Knot, per_row: i32) -> Ramp {
        let uv_step = scale2(b.uv - a.uv, per_row);
        // A floor is squeezed far more down the picture than across it. Half of that is enough to keep it calm.
        let squeezed = if is_plane(span) { uv_step.abs().max_element() >> 1 } else { 0 };
        let power = (31 - a.footprint.max(squeezed).max(1).leading_zeros() as i32).min(FOOTPRINTS - 1);
        let entry = (span.texture * FOOTPRINTS + power) * 2;
        let size = self.atlas.at(entry + 1) as i32;
        Ramp {
            uv: a.uv,
            uv_step,
            light: a.light,
            light_step: scale3(b.light - a.light, per_row),
            start: self.atlas.at(entry) as i32,
            size: IVec2::new(size & FRACTION, size >> 16),
        }
    }
}

impl Ramp {
    #[inline(always)]
    pub(super) fn next_row(&self) -> Self {
        Self { uv: self.uv + self.uv_step, light: self.light + self.light_step, ..*self }
    }

    #[inline(always)]
    pub(super) fn texel_address(&self) -> i32 {
        let texel: IVec2 = ((self.uv & FRACTION) * self.size) >> 16;
        self.start + texel.y * self.size.x + texel.x
    }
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
    (channels(texel) * light + ONE / 2) >> 16
}

/// A colour that is already multiplied by its opacity, of 255, laid over a pixel.
#[inline(always)]
pub(super) fn over(rgb: IVec3, opacity: i32, below: u32) -> u32 {
    pixel_of(rgb + ((channels(below) * ((255 - opacity) * 257) + ONE / 2) >> 16))
}
