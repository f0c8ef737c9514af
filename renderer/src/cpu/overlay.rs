//! Overlay: lays a screen tile's quads over it, from back to front.

use super::Inputs;
use super::colour::{Colour, channels, opacity_of, share_of, times};
use super::lanes::{Lanes, Rgb};
use super::strip::Strip;
use crate::data::Quad;

impl Inputs<'_> {
    /// The texel that a quad has at one of its pixels.
    #[inline(always)]
    fn quad_texel<N: Lanes>(&self, quad: &Quad, x: N, y: i32) -> N {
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
fn quad_over<N: Lanes>(quad: &Quad, texel: N, below: N) -> N {
    let tint = N::from(quad.tint as i32);
    let Rgb { r, g, b } = channels(tint);
    let light = Colour::of(Rgb { r: share_of(r), g: share_of(g), b: share_of(b) });
    Colour::of_pixel(texel).lit(light).over(times(opacity_of(texel), share_of(opacity_of(tint))), below)
}

impl<N: Lanes> Strip<'_, '_, N> {
    #[inline(always)]
    pub(super) fn overlay(&mut self, quad: &Quad) {
        let x = self.x.within(quad.at.x, quad.end.x - 1);
        let covered = x.equals(self.x);
        if !covered.any() {
            return;
        }
        for y in quad.at.y.max(self.rows.start)..quad.end.y.min(self.rows.end) {
            let row = &mut self.pixels[(y - self.rows.start) as usize * self.pitch..];
            // A texel of nothing leaves a pixel as it is.
            let texel = self.inputs.quad_texel(quad, x, y) & covered;
            if !texel.equals(0).all() {
                quad_over(quad, texel, N::load(row)).store(row);
            }
        }
    }
}
