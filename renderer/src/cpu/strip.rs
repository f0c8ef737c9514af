//! The painter's kernel: `paint` in `shade.wgsl`, for a span in each of some neighbouring columns at once.
//!
//! It finds all the knots, then all the ramps, then all the texels, then the pixels. Each is a long chain of steps,
//! and the processor can work on the next while it waits only if nothing else lies between them.

use std::ops::Range;

use embercast_shaders::{HEADROOM, LAYER, PLAIN, RICH, SMOOTH, TABLE_WORDS, TILE, WET};

use super::Inputs;
use super::lanes::{Lanes, Xy};
use super::paint::{Knot, Ramp, lit, opacity_of, over, pixel_of};
use super::relief::with_relief;
use super::spans::{Columns, Rows, SpanLanes, Spans};

/// A stride is at least two rows.
const MOST_RAMPS: usize = TILE as usize / 2;
/// How many pixels to the right a row is fetched. Rows lie too far apart for the processor to guess.
const LOOK_AHEAD: usize = 32;

/// Room for what each step finds, for a tile's height.
pub(super) struct Scratch<N> {
    /// For each knot of a plane: its point and depth, and the light map's four words around it.
    points: [(Xy<N>, N); MOST_RAMPS + 1],
    lights: [[N; 4]; MOST_RAMPS + 1],
    knots: [Knot<N>; MOST_RAMPS + 1],
    ramps: [Ramp<N>; MOST_RAMPS],
    texels: [N; TILE as usize],
}

impl<N: Lanes> Scratch<N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let zero = N::from(0);
        let origin = Xy::splat(0);
        Self {
            points: [(origin, zero); _],
            lights: [[zero; 4]; _],
            knots: [Knot::zero(); _],
            ramps: [Ramp::at(origin); _],
            texels: [zero; _],
        }
    }
}

/// A column for each lane, as high as a tile.
pub(super) struct Strip<'a, N> {
    pub(super) inputs: &'a Inputs<'a>,
    pub(super) scratch: &'a mut Scratch<N>,
    pub(super) columns: Columns<N>,
    /// Each lane's place across the picture.
    pub(super) x: N,
    pub(super) rows: Range<i32>,
    /// They start at its top left, and each row starts `pitch` after the one above.
    pub(super) pixels: &'a mut [u32],
    pub(super) pitch: usize,
}

/// What is painted in one go.
struct Pass<'a, N> {
    spans: &'a Spans<N>,
    rows: Rows<N>,
    /// The rows that any lane has, and those that every lane has.
    any: Range<i32>,
    all: Range<i32>,
}

/// The row of the next knot.
#[inline(always)]
pub(super) fn next_knot(y: i32, stride: i32) -> i32 {
    (y | (stride - 1)) + 1
}

impl<N: Lanes> Strip<'_, N> {
    /// Paints some rows of each lane's span. They start at a knot, and end just above one or with the span.
    #[inline(always)]
    pub(super) fn paint(&mut self, spans: &Spans<N>, rows: Rows<N>, see_through: bool) {
        let busy = rows.some();
        if !busy.any() {
            return;
        }
        let any = busy.select(rows.top, i32::MAX.into()).least()..(busy & rows.bottom).greatest();
        let pass = &Pass { spans, rows, any, all: rows.top.greatest()..rows.bottom.least() };
        N::compiled(
            #[inline(always)]
            || self.find_ramps(pass),
        );
        match (self.inputs.view.finish, see_through) {
            (PLAIN, false) => self.paint_rows::<PLAIN, false>(pass),
            (PLAIN, true) => self.paint_rows::<PLAIN, true>(pass),
            (RICH | WET, false) => self.paint_rows::<RICH, false>(pass),
            (RICH | WET, true) => self.paint_rows::<RICH, true>(pass),
            (_, false) => self.paint_rows::<SMOOTH, false>(pass),
            (_, true) => self.paint_rows::<SMOOTH, true>(pass),
        }
    }

    /// Each lane's knots are at the same rows, or at the nearest that its span has. Tells how many ramps join them.
    #[inline(always)]
    fn find_knots(&mut self, pass: &Pass<'_, N>) -> usize {
        let inputs = self.inputs;
        let columns = &self.columns;
        let spans = pass.spans;
        let busy = pass.rows.some();
        let view = &inputs.view;
        let planes = spans.planes();
        let bits = view.stride.trailing_zeros();
        let count = (((pass.any.end - 1) >> bits) - (pass.any.start >> bits) + 1) as usize;
        let Scratch { points, lights, knots, .. } = self.scratch;
        let points = &mut points[..=count];
        let lights = &mut lights[..=count];
        let knots = &mut knots[..=count];
        let rows = std::iter::successors(Some(pass.any.start), |y| Some(next_knot(*y, view.stride)));
        let any_planes = (busy & planes).any();
        if any_planes {
            for (point, y) in points.iter_mut().zip(rows.clone()) {
                *point = view.plane_point(columns, spans, spans.nearest_row(y));
            }
            let layer = spans.light_high & LAYER;
            if (busy & planes & (spans.light_low | spans.light_middle)).equals(0).all() {
                for (addresses, (point, _)) in lights.iter_mut().zip(&*points) {
                    *addresses = view.light_addresses(*point, layer);
                }
            } else {
                for (addresses, (point, _)) in lights.iter_mut().zip(&*points) {
                    *addresses = inputs.plane_addresses(spans, *point, layer);
                }
            }
            N::look_up_all(lights.as_flattened_mut(), inputs.light_map);
            for (index, y) in (0..=count).zip(rows.clone()) {
                let mapped = view.smoothed(points[index].0, lights[index]);
                knots[index] = view.plane_knot(columns, spans.nearest_row(y), points[index], mapped);
            }
            if !(busy & planes & spans.footprint).equals(0).all() {
                for knot in &mut *knots {
                    *knot = view.fitted(knot, spans);
                }
            }
        }
        if (busy & !planes).any() {
            for (knot, y) in knots.iter_mut().zip(rows) {
                let upright = view.upright_knot(columns, spans, spans.nearest_row(y));
                *knot = if any_planes { knot.or_else(planes, &upright) } else { upright };
            }
        }
        let mut bright = N::from(0);
        for knot in &*knots {
            bright = bright | knot.is_bright();
        }
        if (bright & busy).any() {
            let headroom = (spans.texture * TABLE_WORDS + HEADROOM).look_up(inputs.grid.atlas);
            for knot in &mut *knots {
                *knot = knot.within_headroom(headroom);
            }
        }
        if view.fog_reach != 0 {
            for knot in knots {
                *knot = view.fogged(knot);
            }
        }
        count
    }

    /// A ramp whose span starts below the others' is wound back to their first row.
    #[inline(always)]
    fn find_ramps(&mut self, pass: &Pass<'_, N>) {
        let count = self.find_knots(pass);
        let spans = pass.spans;
        let idle = !pass.rows.some();
        let stride = self.inputs.view.stride;
        let atlas = self.inputs.grid.atlas;
        let mut top = pass.any.start;
        for (ramp, knots) in self.scratch.ramps[..count].iter_mut().zip(self.scratch.knots.windows(2)) {
            let first = spans.nearest_row(top);
            let end = next_knot(top, stride);
            let rows = spans.nearest_row(end) - first;
            let whole = (rows.equals(stride) | idle).all();
            let found = if whole {
                Ramp::a_stride_apart(&knots[0], &knots[1], stride)
            } else {
                Ramp::between(&knots[0], &knots[1], rows).after(N::from(top) - first)
            };
            let entry = found.table_entry(spans, &knots[0]);
            *ramp = if entry.equals(entry.first()).all() {
                let entry = entry.first();
                found.textured(entry.look_up(atlas).into(), entry.wrapping_add(1).look_up(atlas).into())
            } else {
                found.textured(entry.look_up(atlas), (entry + 1).look_up(atlas))
            };
            top = end;
        }
    }

    /// A wall or a floor takes one texel from anywhere, so its look-ups are best left until every address is known.
    #[inline(always)]
    fn find_texels<const FINISH: i32, const SEE_THROUGH: bool>(
        &mut self,
        inputs: &Inputs<'_>,
        pass: &Pass<'_, N>,
    ) {
        let (Scratch { ramps, texels, .. }, Range { start, end }) = (&mut *self.scratch, pass.any.clone());
        let later = FINISH != SMOOTH && !SEE_THROUGH;
        let mut y = start;
        for ramp in ramps {
            let mut ramp = *ramp;
            let next = next_knot(y, inputs.view.stride).min(end);
            for texel in &mut texels[(y - start) as usize..(next - start) as usize] {
                *texel = if later {
                    ramp.texel_address()
                } else {
                    inputs.texel_of::<N, FINISH>(&ramp, pass.spans, SEE_THROUGH)
                };
                ramp = ramp.after(1.into());
            }
            y = next;
            if y == end {
                break;
            }
        }
        if later {
            N::look_up_all(&mut texels[..pass.any.len()], inputs.grid.atlas);
        }
    }

    #[inline(always)]
    fn paint_rows<const FINISH: i32, const SEE_THROUGH: bool>(&mut self, pass: &Pass<'_, N>) {
        N::compiled(
            #[inline(always)]
            || {
                // A copy, so that the compiler knows that no pixel overwrites it.
                let inputs = &self.inputs.clone();
                let spans = pass.spans;
                let pitch = self.pitch;
                self.find_texels::<FINISH, SEE_THROUGH>(inputs, pass);
                let relief = if FINISH == SMOOTH { inputs.relief_of(spans) } else { 0.into() };
                let mut y = pass.any.start;
                let pixels = &mut *self.pixels;
                let mut at = (y - self.rows.start) as usize * pitch;
                for ramp in &self.scratch.ramps {
                    let mut ramp = *ramp;
                    let end = next_knot(y, inputs.view.stride).min(pass.any.end);
                    let whole = pass.all.start <= y && end <= pass.all.end;
                    let mut slant = Xy::splat(0);
                    if !relief.equals(0).all() {
                        // With no slant, whatever is read in place of a normal map changes nothing.
                        slant =
                            inputs.slant_at(&self.columns, spans, spans.nearest_row(y)) & !relief.equals(0);
                    }
                    while y < end {
                        let row = &mut pixels[at..at + N::COUNT];
                        let texel = self.scratch.texels[(y - pass.any.start) as usize];
                        if !SEE_THROUGH {
                            N::prefetch(row.as_ptr().wrapping_add(LOOK_AHEAD));
                        }
                        if !(SEE_THROUGH && texel.equals(0).all()) {
                            let below = N::load(row);
                            let lie = (relief, slant);
                            let painted = inputs.shaded::<N, FINISH>(
                                texel,
                                &ramp,
                                spans,
                                lie,
                                SEE_THROUGH.then_some(below),
                            );
                            if whole {
                                painted.store(row);
                            } else {
                                let rows = pass.rows;
                                let y = N::from(y);
                                (y.below(rows.bottom) & !y.below(rows.top)).select(painted, below).store(row);
                            }
                        }
                        ramp = ramp.after(1.into());
                        y += 1;
                        at += pitch;
                    }
                    if y == pass.any.end {
                        break;
                    }
                }
            },
        );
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

    /// What is seen through is mostly a sprite, whose lanes all read one row of it.
    #[inline(always)]
    fn texel_of<N: Lanes, const FINISH: i32>(&self, ramp: &Ramp<N>, span: &Spans<N>, see_through: bool) -> N {
        match (FINISH, see_through) {
            (SMOOTH, _) => self.smooth_texel(ramp, span, 0.into()),
            (_, true) => ramp.texel_address().look_up_run(self.grid.atlas),
            (_, false) => ramp.texel_address().look_up(self.grid.atlas),
        }
    }

    /// The pixel that a texel makes. If it is seen through, it is laid over the one `below`.
    #[inline(always)]
    fn shaded<N: Lanes, const FINISH: i32>(
        &self,
        texel: N,
        ramp: &Ramp<N>,
        span: &Spans<N>,
        (relief, slant): (N, Xy<N>),
        below: Option<N>,
    ) -> N {
        let rgb = if FINISH == PLAIN {
            lit(texel, ramp.light)
        } else if FINISH == SMOOTH && !relief.equals(0).all() {
            let raised = with_relief(ramp, self.smooth_texel(ramp, span, relief), slant);
            self.view.richly_lit(texel, &raised, below.is_some())
        } else {
            self.view.richly_lit(texel, ramp, below.is_some())
        };
        match below {
            Some(below) => over(rgb, opacity_of(texel), below),
            None => pixel_of(rgb),
        }
    }
}
