//! The pixels of a pass, row by row along its ramps.

use embercast_shaders::{GLOWS, SMOOTH, TABLE_WORDS, WHOLE};

use super::{Pass, Scratch, Strip};
use crate::cpu::Inputs;
use crate::cpu::colour::{Colour, opacity_of, paired, share_of, times};
use crate::cpu::lanes::{Lanes, Xy};
use crate::cpu::ramp::Ramp;
use crate::cpu::relief::relief_gain;
use crate::cpu::spans::{Rows, SpanLanes, Spans};

/// How many pixels to the right a row is fetched. Rows lie too far apart for the processor to guess.
const LOOK_AHEAD: usize = 32;

/// What changes a pass's pixels besides their light.
#[derive(Clone, Copy)]
struct Air<N> {
    fog: Option<Colour<N>>,
    /// A mask of the lanes whose texture glows, if any does.
    glows: Option<N>,
}

impl<N: Lanes> Air<N> {
    const CLEAR: Self = Self { fog: None, glows: None };

    /// In a texel that glows, what the opacity lacks is the least light that it has.
    #[inline(always)]
    fn opaque(&self, texel: N, mut light: Colour<N>, mist: N) -> N {
        if let Some(glows) = self.glows {
            let glow = paired(share_of(opacity_of(!texel) & glows));
            light = light.at_least(Colour::grey(times(glow, N::from(paired(WHOLE)) - mist)));
        }
        let colour = Colour::of_pixel(texel).lit(light);
        match self.fog {
            Some(fog) => colour.plus(fog.lit(Colour::grey(mist))).pixel(),
            None => colour.pixel(),
        }
    }

    #[inline(always)]
    fn seen_through(&self, texel: N, light: Colour<N>, mist: N, below: N) -> N {
        let opacity = opacity_of(texel);
        let mut colour = Colour::of_pixel(texel).lit(light);
        if let Some(fog) = self.fog {
            colour = colour.plus(fog.lit(Colour::grey(times(paired(share_of(opacity)), mist))));
        }
        colour.over(opacity, below)
    }
}

/// A ramp on its way down the picture.
struct Brush<'a, N, const SEE_THROUGH: bool> {
    rows: &'a Rows<N>,
    air: Air<N>,
    ramp: Ramp<N>,
    pixels: &'a mut [u32],
    /// Where its row starts among the pixels, and how far on the next does.
    at: u32,
    pitch: u32,
    y: i32,
    /// Whether every lane has all of its rows.
    is_whole: bool,
}

impl<N: Lanes, const SEE_THROUGH: bool> Brush<'_, N, SEE_THROUGH> {
    /// Paints its row with a texel in each lane, and goes on to the next.
    #[inline(always)]
    fn stroke(&mut self, texel: N) {
        let Ramp { light, mist, .. } = self.ramp;
        let row = &mut self.pixels[self.at as usize..self.at as usize + N::COUNT];
        if SEE_THROUGH {
            // A texel of nothing leaves a pixel as it is.
            let texel = if self.is_whole { texel } else { texel & self.rows.has_row(self.y) };
            if !texel.equals(0).all() {
                self.air.seen_through(texel, light, mist, N::load(row)).store(row);
            }
        } else {
            N::prefetch_to_write(row.as_ptr().wrapping_add(LOOK_AHEAD));
            let painted = self.air.opaque(texel, light, mist);
            if self.is_whole {
                painted.store(row);
            } else {
                self.rows.has_row(self.y).select(painted, N::load(row)).store(row);
            }
        }
        self.ramp = self.ramp.after(1.into());
        self.at += self.pitch;
        self.y += 1;
    }
}

impl<N: Lanes> Strip<'_, '_, N> {
    #[inline(always)]
    pub(super) fn paint_rows(&mut self, pass: &Pass<'_, N>, see_through: bool) {
        let view = &self.inputs.view;
        let fog = (view.fog_reach != 0).then_some(Colour::of(view.fog.into()));
        let glows = if see_through {
            0.into()
        } else {
            (pass.spans.texture * TABLE_WORDS + GLOWS).look_up_alike(self.inputs.grid.atlas)
        };
        let air = Air { fog, glows: glows.any().then_some(glows) };
        // Each call is compiled apart, without whatever its air is known to lack.
        match (view.finish == SMOOTH, see_through, fog, air.glows) {
            (true, ..) => N::compiled(
                #[inline(always)]
                || self.paint_smooth(pass, air, see_through),
            ),
            (_, true, ..) => N::compiled(
                #[inline(always)]
                || self.paint_sharp::<true>(pass, air),
            ),
            (.., Some(_)) => N::compiled(
                #[inline(always)]
                || self.paint_sharp::<false>(pass, air),
            ),
            (_, _, Some(fog), _) => {
                N::compiled(
                    #[inline(always)]
                    || self.paint_sharp::<false>(pass, Air { fog: Some(fog), glows: None }),
                );
            }
            _ => N::compiled(
                #[inline(always)]
                || self.paint_sharp::<false>(pass, Air::CLEAR),
            ),
        }
    }

    /// Fetching texels is most of a pixel's cost. So a flat colour is fetched once for a ramp, and an upright whose
    /// texels are several rows high once for each so many rows.
    #[inline(always)]
    fn paint_sharp<const SEE_THROUGH: bool>(&mut self, pass: &Pass<'_, N>, air: Air<N>) {
        let Scratch { ramps, texels, .. } = self.scratch;
        for (number, ramp) in ramps[..pass.ramps].iter().enumerate() {
            let rows = pass.ramp_rows(number);
            let brush = &mut Brush::<N, SEE_THROUGH> {
                rows: &pass.rows,
                air,
                ramp: *ramp,
                pixels: self.pixels,
                at: (rows.start - self.rows.start) as u32 * self.pitch as u32,
                pitch: self.pitch as u32,
                y: rows.start,
                is_whole: pass.all.start <= rows.start && rows.end <= pass.all.end,
            };
            let run = if pass.are_planes { 1 } else { ramp.rows_to_a_texel(pass.rows.some()) };
            let mut ahead = *ramp;
            if ramp.is_flat() {
                let colour = ramp.start.look_up_alike(self.inputs.grid.atlas);
                while brush.y < rows.end {
                    brush.stroke(colour);
                }
            } else if run == 1 {
                let texels = texels.fill(
                    rows.len(),
                    #[inline(always)]
                    || ahead.take_address(1),
                );
                for number in 0..rows.len() {
                    brush.stroke(texels.at(number));
                }
            } else {
                let runs = (rows.len() + run as usize - 1) >> run.trailing_zeros();
                let texels = texels.fill(
                    runs + 1,
                    #[inline(always)]
                    || ahead.take_address(run),
                );
                let mut upper = texels.at(0);
                for number in 0..runs {
                    let lower = texels.at(number + 1);
                    let upper_row = brush.ramp.texel_row();
                    for _ in 0..run.min(rows.end - brush.y) {
                        brush.stroke(brush.ramp.texel_row().equals(upper_row).select(upper, lower));
                    }
                    upper = lower;
                }
            }
        }
    }

    #[inline(always)]
    fn paint_smooth(&mut self, pass: &Pass<'_, N>, air: Air<N>, see_through: bool) {
        // A copy, so that the compiler knows that no pixel overwrites it.
        let inputs = &self.inputs.clone();
        let spans = pass.spans;
        let relief = inputs.relief_of(spans);
        let level = relief.equals(0);
        for (number, ramp) in self.scratch.ramps[..pass.ramps].iter().enumerate() {
            let mut ramp = *ramp;
            let rows = pass.ramp_rows(number);
            let mut slant = Xy::splat(0);
            if !level.all() {
                slant = inputs.slant_at(
                    &self.columns,
                    spans,
                    spans.nearest_row(pass.knot_row(number)),
                    pass.are_planes,
                );
            }
            for y in rows {
                let row = &mut self.pixels[(y - self.rows.start) as usize * self.pitch..][..N::COUNT];
                N::prefetch_to_write(row.as_ptr().wrapping_add(LOOK_AHEAD));
                let texel = inputs.smooth_texel(&ramp, spans, 0.into());
                let mut light = ramp.light;
                if !level.all() {
                    let gain = relief_gain(inputs.smooth_texel(&ramp, spans, relief), slant);
                    light = light.or_else(level, light.gained(gain));
                }
                let below = N::load(row);
                let painted = if see_through {
                    air.seen_through(texel, light, ramp.mist, below)
                } else {
                    air.opaque(texel, light, ramp.mist)
                };
                pass.rows.has_row(y).select(painted, below).store(row);
                ramp = ramp.after(1.into());
            }
        }
    }
}

impl Inputs<'_> {
    /// `offset` leads from a texture to its normal map.
    #[inline(always)]
    fn smooth_texel<N: Lanes>(&self, ramp: &Ramp<N>, span: &Spans<N>, offset: N) -> N {
        if self.view.sharp != 0 {
            return (ramp.texel_address() + offset).look_up(self.grid.atlas);
        }
        let mut texels = ramp.texel_addresses(span);
        for texel in &mut texels {
            *texel = (*texel + offset).look_up(self.grid.atlas);
        }
        ramp.filtered(texels)
    }
}
