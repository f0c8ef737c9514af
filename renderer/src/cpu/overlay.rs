//! Overlay: lays a screen tile's quads over it, from back to front.

use embercast_shaders::ONE;
use glam::IVec4;

use super::lanes::Lanes;
use super::paint::{channels, lit, opacity_of, over};
use super::{Band, Inputs};
use crate::data::{Bin, Quad};

impl Inputs<'_> {
    /// The texel that a quad has at one of its pixels.
    #[inline(always)]
    pub(super) fn quad_texel<N: Lanes>(&self, quad: &Quad, x: N, y: i32) -> N {
        let across = ((x - quad.at.x) * quad.step.x + quad.start.x) >> 16;
        let down = ((y - quad.at.y) * quad.step.y + quad.start.y) >> 16;
        let (table, first, row) = match quad.row {
            0 => (self.sheet, 0, self.sheet_width),
            row => (self.grid.atlas, quad.first, row),
        };
        (across + (first + down * row)).look_up_run(table)
    }
}

#[inline(always)]
pub(super) fn quad_over<N: Lanes>(quad: &Quad, texel: N, below: N) -> N {
    let tint = N::from(quad.tint as i32);
    let opacity = (opacity_of(texel) * (opacity_of(tint) * 257) + ONE / 2) >> 16;
    over(lit(texel, channels(tint) * N::from(257)), opacity, below)
}

pub(super) fn overlay(inputs: &Inputs<'_>, band: &mut Band<'_>, bounds: IVec4, bin: &Bin) {
    for quad in bin.back_to_front(inputs.quads) {
        for y in quad.at.y.max(bounds.y)..quad.end.y.min(bounds.w) {
            for x in quad.at.x.max(bounds.x)..quad.end.x.min(bounds.z) {
                let pixel = band.pixel(x, y);
                *pixel = quad_over(quad, inputs.quad_texel(quad, x, y), *pixel as i32) as u32;
            }
        }
    }
}
