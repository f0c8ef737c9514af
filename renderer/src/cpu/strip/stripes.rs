//! The pixels of a billboard, band by band.

use super::Strip;
use crate::cpu::billboard::Stripe;
use crate::cpu::colour::{Colour, channels, opacity_of, paired};
use crate::cpu::lanes::Lanes;
use crate::cpu::spans::Rows;
use crate::data::Billboard;
use embercast_shaders::{FRACTION, WHOLE};

impl<N: Lanes> Strip<'_, '_, N> {
    /// Paints so many of a billboard's rows as are in the strip and `shown`. Its stripes must cover those.
    #[inline(always)]
    pub(in crate::cpu) fn paint_stripes(&mut self, board: &Billboard, stripes: &[Stripe], shown: Rows<N>) {
        let rows = Rows {
            top: shown.top.at_least(self.rows.start.max(board.rows & FRACTION)),
            bottom: shown.bottom.at_most(self.rows.end.min(board.rows >> 16)),
        };
        let busy = rows.some();
        if !busy.any() {
            return;
        }
        let atlas = self.inputs.grid.atlas;
        let haze = Colour::of(channels(board.haze) * (WHOLE / 255)).map(N::from);
        let top = busy.select(rows.top, i32::MAX.into()).least();
        let bottom = (busy & rows.bottom).greatest();
        let is_even = (!busy | (rows.top.equals(top) & rows.bottom.equals(bottom))).all();
        let columns = board.texel_columns(self.x.within(board.columns & FRACTION, (board.columns >> 16) - 1));
        let pitch = self.pitch;
        let mut at = (top - self.rows.start) as usize * pitch;
        let pixels = &mut *self.pixels;
        let mut y = top;
        for stripe in stripes.iter().skip_while(|stripe| stripe.end <= top) {
            let end = stripe.end.min(bottom);
            let texel = (columns + stripe.texels).look_up_run(atlas) & busy;
            let hazed = Colour::grey(paired(opacity_of(texel))).lit(haze);
            let colour = Colour::of_pixel(texel).lit(stripe.light.map(N::from)).plus(hazed);
            let kept = opacity_of(!texel);
            while y < end {
                let row = &mut pixels[at..at + N::COUNT];
                let below = N::load(row);
                let painted = colour.over_kept(kept, below);
                if is_even { painted } else { rows.has_row(y).select(painted, below) }.store(row);
                at += pitch;
                y += 1;
            }
            if y >= bottom {
                break;
            }
        }
    }
}
