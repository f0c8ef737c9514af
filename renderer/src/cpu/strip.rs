//! The painter's kernel: `paint.wgsl`, for a span in each of some neighbouring columns at once.
//!
//! It finds all the knots, then all the ramps, then all the texels, then the pixels. Each is a long chain of steps,
//! and the processor can work on the next while it waits only if nothing else lies between them.

mod rows;
mod stripes;

use std::ops::Range;

use embercast_shaders::{HEADROOM, LAYER, ONE, TABLE_WORDS};

use super::Inputs;
use super::fixed::quotient;
use super::knot::Knot;
use super::lanes::{Addresses, Lanes, Rgb, Xy};
use super::ramp::{Ramp, plane_footprint, table_entry};
use super::spans::{Columns, Rows, SpanLanes, Spans};

/// The most ramps in one pass. What is found for more would not stay in the nearest cache.
const MOST_RAMPS: usize = 8;

/// Room for what each step finds.
pub(super) struct Scratch<'a, N> {
    /// For each knot of a plane: its point and depth, and the light map's four words around it.
    points: [(Xy<N>, N); MOST_RAMPS + 1],
    lights: [[N; 4]; MOST_RAMPS + 1],
    knots: [Knot<N>; MOST_RAMPS + 1],
    ramps: [Ramp<N>; MOST_RAMPS],
    texels: Addresses<'a, N>,
}

impl<'a, N: Lanes> Scratch<'a, N> {
    #[inline(always)]
    pub(super) fn new(inputs: &Inputs<'a>) -> Self {
        let zero = N::from(0);
        Self {
            points: [(Xy::splat(0), zero); _],
            lights: [[zero; 4]; _],
            knots: [Knot::zero(); _],
            ramps: [Ramp::zero(); _],
            texels: Addresses::of(inputs.grid.atlas),
        }
    }
}

/// Some rows of a column for each lane.
pub(super) struct Strip<'a, 'b, N> {
    pub(super) inputs: &'a Inputs<'a>,
    pub(super) scratch: &'b mut Scratch<'a, N>,
    pub(super) columns: Columns<N>,
    /// Each lane's place across the picture.
    pub(super) x: N,
    pub(super) rows: Range<i32>,
    /// They start at its top left, and each row starts `pitch` after the one above.
    pub(super) pixels: &'b mut [u32],
    pub(super) pitch: usize,
}

/// What is painted in one go: planes alone, or uprights alone.
struct Pass<'a, N> {
    spans: &'a Spans<N>,
    rows: Rows<N>,
    /// The rows that any lane has, and those that every lane has.
    any: Range<i32>,
    all: Range<i32>,
    are_planes: bool,
    stride: i32,
    ramps: usize,
}

impl<N> Pass<'_, N> {
    /// Each lane's knots are at these rows, or at the nearest that its span has.
    #[inline(always)]
    fn knot_row(&self, number: usize) -> i32 {
        (self.any.start & -self.stride) + number as i32 * self.stride
    }

    #[inline(always)]
    fn ramp_rows(&self, number: usize) -> Range<i32> {
        self.knot_row(number).max(self.any.start)..self.knot_row(number + 1).min(self.any.end)
    }
}

impl<'a, N: Lanes> Strip<'a, '_, N> {
    /// Some of its rows.
    #[inline(always)]
    pub(super) fn part(&mut self, rows: Range<i32>) -> Strip<'a, '_, N> {
        let pixels = &mut self.pixels[(rows.start - self.rows.start) as usize * self.pitch..];
        Strip { scratch: self.scratch, rows, pixels, ..*self }
    }

    /// Those of each lane's span that are in the strip and `shown`.
    #[inline(always)]
    fn rows_of(&self, spans: &Spans<N>, shown: Rows<N>) -> Rows<N> {
        Rows {
            top: spans.top.at_least(shown.top).at_least(self.rows.start),
            bottom: spans.bottom.at_most(shown.bottom).at_most(self.rows.end),
        }
    }

    /// Paints a span in each lane, in so many of its rows as are in the strip and `shown`. Those that have any are all
    /// planes, or none is.
    #[inline(always)]
    pub(super) fn paint(&mut self, spans: &Spans<N>, shown: Rows<N>, see_through: bool) {
        let rows = self.rows_of(spans, shown);
        let busy = rows.some();
        if !busy.any() {
            return;
        }
        N::compiled(
            #[inline(always)]
            || {
                let mut top = busy.select(rows.top, i32::MAX.into()).least();
                let end = (busy & rows.bottom).greatest();
                let are_planes = (busy & spans.planes()).any();
                let all = rows.top.greatest()..rows.bottom.least();
                while top < end {
                    let (stride, until) = self.inputs.view.stride_at(top, are_planes);
                    let first = top & -stride;
                    let bottom = end.min(until).min(first + MOST_RAMPS as i32 * stride);
                    let ramps = ((bottom - first + stride - 1) >> stride.trailing_zeros()) as usize;
                    let pass =
                        &Pass { spans, rows, any: top..bottom, all: all.clone(), are_planes, stride, ramps };
                    self.find_knots(pass);
                    self.find_ramps(pass);
                    self.paint_rows(pass, see_through);
                    top = bottom;
                }
            },
        );
    }

    #[inline(always)]
    fn find_plane_knots(&mut self, pass: &Pass<'_, N>) {
        let Self { inputs, columns, .. } = self;
        let view = &inputs.view;
        let spans = pass.spans;
        let busy = pass.rows.some();
        let Scratch { points, lights, knots, .. } = self.scratch;
        let points = &mut points[..pass.ramps + 1];
        for (number, point) in points.iter_mut().enumerate() {
            *point = view.plane_point(columns, spans, spans.nearest_row(pass.knot_row(number)));
        }
        if view.classic == 0 {
            let layer = spans.light_high & LAYER;
            let on_the_ground = (busy & (spans.light_low | spans.light_middle)).equals(0).all();
            for (words, (point, _)) in lights.iter_mut().zip(&*points) {
                *words = inputs.light_words(if on_the_ground {
                    view.light_addresses(*point, layer)
                } else {
                    inputs.plane_addresses(spans, *point, layer)
                });
            }
        }
        for (number, point) in points.iter().enumerate() {
            let mapped =
                if view.classic == 0 { view.smoothed(point.0, lights[number]) } else { Rgb::splat(0) };
            knots[number] =
                view.plane_knot(columns, spans.nearest_row(pass.knot_row(number)), *point, mapped);
        }
        if !(busy & spans.footprint).equals(0).all() {
            for knot in &mut knots[..pass.ramps + 1] {
                *knot = view.fitted(knot, spans);
            }
        }
    }

    #[inline(always)]
    fn find_knots(&mut self, pass: &Pass<'_, N>) {
        let view = &self.inputs.view;
        let spans = pass.spans;
        let count = pass.ramps + 1;
        if pass.are_planes {
            self.find_plane_knots(pass);
        } else {
            for (number, knot) in self.scratch.knots[..count].iter_mut().enumerate() {
                *knot = view.upright_knot(&self.columns, spans, spans.nearest_row(pass.knot_row(number)));
            }
        }
        let mut bright = N::from(0);
        for knot in &self.scratch.knots[..count] {
            bright = bright | knot.is_bright();
        }
        if (bright & pass.rows.some()).any() {
            let headroom = (spans.texture * TABLE_WORDS + HEADROOM).look_up_alike(self.inputs.grid.atlas);
            for knot in &mut self.scratch.knots[..count] {
                *knot = knot.within_headroom(headroom);
            }
        }
        if view.fog_reach != 0 {
            for knot in &mut self.scratch.knots[..count] {
                *knot = view.fogged(knot);
            }
        }
    }

    #[inline(always)]
    fn texture_for(&self, spans: &Spans<N>, footprint: N) -> [N; 2] {
        let entry = table_entry(spans.texture, footprint);
        [entry.look_up_alike(self.inputs.grid.atlas), (entry + 1).look_up_alike(self.inputs.grid.atlas)]
    }

    /// Each lane's ramp is wound on, or back, to the first row that any lane paints of it.
    #[inline(always)]
    fn find_ramps(&mut self, pass: &Pass<'_, N>) {
        let spans = pass.spans;
        let idle = !pass.rows.some();
        // All of an upright has one size of its texture.
        let mut texture =
            if pass.are_planes { [0.into(); 2] } else { self.texture_for(spans, spans.footprint) };
        for number in 0..pass.ramps {
            let a = &self.scratch.knots[number];
            let b = &self.scratch.knots[number + 1];
            let first = spans.nearest_row(pass.knot_row(number));
            let rows = spans.nearest_row(pass.knot_row(number + 1)) - first;
            let whole = (rows.equals(pass.stride) | idle).all();
            let per_row = if whole {
                N::from(ONE >> pass.stride.trailing_zeros())
            } else {
                quotient(ONE.into(), rows.at_least(1))
            };
            if pass.are_planes {
                texture = self.texture_for(spans, plane_footprint(a, b, per_row));
            }
            let ramp = Ramp::between(a, b, per_row, texture);
            let ahead = N::from(pass.ramp_rows(number).start) - first;
            self.scratch.ramps[number] =
                if (ahead.equals(0) | idle).all() { ramp } else { ramp.after(ahead) };
        }
    }
}
