//! The pixels of a billboard, stripe by stripe.

use std::ops::Range;

use super::Strip;
use crate::cpu::billboard::Stripe;
use crate::cpu::colour::{Colour, channels, opacity_of, paired, share_of};
use crate::cpu::lanes::{Lanes, Rgb};
use crate::cpu::spans::Rows;
use crate::data::Billboard;

/// What a stripe does to each lane's pixels.
#[derive(Clone, Copy)]
struct Coat<N> {
    colour: N,
    /// The 256ths of a pixel that it takes away, in both halves of a pair. That is rounded down.
    hidden: N,
}

impl<N: Lanes> Coat<N> {
    #[inline(always)]
    fn of(texel: N, light: Colour<N>, haze: Colour<N>) -> Self {
        let opacity = paired(opacity_of(texel));
        let colour = Colour::of_pixel(texel).lit(light).plus(Colour::grey(opacity).lit(haze));
        Self { colour: colour.pixel(), hidden: opacity + paired(1) }
    }

    /// This is `colours_over` in the shaders.
    #[inline(always)]
    fn over(self, below: N) -> N {
        let red_and_blue = ((below & 0xff00ff) << 8).pair_fractions(self.hidden);
        let green = (below & 0xff00).pair_fractions(self.hidden) << 8;
        (below - (red_and_blue | green)).pixel_plus(self.colour)
    }
}

impl<N: Lanes> Strip<'_, '_, N> {
    /// Paints so many of a billboard's rows as are in the strip and `shown`. Its stripes must cover those.
    #[inline(always)]
    pub(in crate::cpu) fn paint_billboard(&mut self, board: &Billboard, stripes: &[Stripe], shown: Rows<N>) {
        let top = self.rows.start.max(board.own_rows().start);
        let bottom = self.rows.end.min(board.own_rows().end);
        let rows = Rows { top: shown.top.at_least(top), bottom: shown.bottom.at_most(bottom) };
        let busy = rows.some();
        if !busy.any() {
            return;
        }
        if (!busy | (rows.top.equals(top) & rows.bottom.equals(bottom))).all() {
            self.paint_stripes::<true>(board, stripes, rows, top..bottom);
        } else {
            let any = busy.select(rows.top, i32::MAX.into()).least()..(busy & rows.bottom).greatest();
            self.paint_stripes::<false>(board, stripes, rows, any);
        }
    }

    /// `any` are the rows that any lane has. If they are `EVEN`, each lane has all of them or none.
    #[inline(always)]
    fn paint_stripes<const EVEN: bool>(
        &mut self,
        board: &Billboard,
        stripes: &[Stripe],
        rows: Rows<N>,
        any: Range<i32>,
    ) {
        let atlas = self.inputs.grid.atlas;
        let Rgb { r, g, b } = channels(board.haze);
        let haze = Colour::of(Rgb { r: share_of(r), g: share_of(g), b: share_of(b) }).map(N::from);
        let columns =
            board.texel_columns(self.x.within(board.own_columns().start, board.own_columns().end - 1));
        let pixels = &mut *self.pixels;
        let pitch = self.pitch as u32;
        let mut at = (any.start - self.rows.start) as u32 * pitch;
        let mut y = any.start;
        for stripe in stripes {
            let end = stripe.end.min(any.end);
            if end <= y {
                continue;
            }
            // A texel of nothing leaves a pixel as it is.
            let texel = (columns + stripe.texels).look_up_run(atlas) & rows.some();
            let coat = Coat::of(texel, stripe.light.map(N::from), haze);
            while y < end {
                let row = &mut pixels[at as usize..at as usize + N::COUNT];
                let below = N::load(row);
                let painted =
                    if EVEN { coat.over(below) } else { rows.has_row(y).select(coat.over(below), below) };
                painted.store(row);
                at += pitch;
                y += 1;
            }
        }
    }
}
