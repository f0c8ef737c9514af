//! Relief: normal maps, which only the smooth finish has. A texel is brighter for tilting toward the light.
//!
//! A slant is where the light comes from, across and down a texture, of 256. It is found once for each ramp.

use embercast_shaders::{GLOWING, LEAN, ONE, RELIEF, UPRIGHT};
use glam::{IVec2, IVec3};

use super::Inputs;
use super::fixed::{mul16, ratio};
use super::light::light_between;
use super::paint::{Ramp, channels, is_plane};
use crate::data::{Column, Span, View};

/// `mapped` is what the light map's lean holds for a point of the plane.
#[inline(always)]
fn plane_slant(mapped: IVec3) -> IVec2 {
    ((mapped.truncate() + 128) >> 8) - UPRIGHT
}

/// The light is taken to come from above if it is brighter there than below.
#[inline(always)]
fn upright_slant(view: &View, span: &Span, y: i32) -> IVec2 {
    let share = span.base.wrapping_add(mul16(view.row_tangent(y), span.rate)).clamp(0, ONE);
    let above = light_between(span.light, (share + ONE / 4).min(ONE)).element_sum();
    let below = light_between(span.light, (share - ONE / 4).max(0)).element_sum();
    IVec2::new(span.lean, (ratio(below - above, below + above) >> 6).clamp(-256, 256))
}

/// A ramp whose light is changed by a texel of a normal map, in which green is up.
#[inline(always)]
pub(super) fn with_relief(ramp: &Ramp, normal: u32, slant: IVec2) -> Ramp {
    let tilt = (channels(normal).truncate() - 128) * IVec2::new(1, -1);
    let mut raised = *ramp;
    raised.light = ramp.light.wrapping_mul(IVec3::splat((256 + (tilt.dot(slant) >> 7)).clamp(64, 448))) >> 8;
    raised
}

impl Inputs<'_> {
    /// How far a span's normal map lies from its texture, or 0 if it has none or the light has no direction.
    #[inline(always)]
    pub(super) fn relief_of(&self, span: &Span) -> i32 {
        if self.view.classic == 0 && span.kind < GLOWING {
            self.grid.about(span.texture, RELIEF) as i32
        } else {
            0
        }
    }

    #[inline(always)]
    pub(super) fn slant_at(&self, column: &Column, span: &Span, y: i32) -> IVec2 {
        if is_plane(span) {
            return plane_slant(self.light_at(self.view.plane_point(column, span, y).truncate(), LEAN));
        }
        upright_slant(&self.view, span, y)
    }
}
