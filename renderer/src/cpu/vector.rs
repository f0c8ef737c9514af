//! The fast painter: the formulas of `paint`, run across all the columns of a tile at once.
//!
//! Each column is a lane, and each field of a lane's span, knot and ramp has an array of its own, so the compiler
//! turns the loops over lanes into vector code.

use std::marker::PhantomData;

use bytemuck::Pod;
use embercast_shaders::{ONE, TILE};

use super::cast::Ray;
use super::fixed::quotient;
use super::paint::{Knot, Ramp, is_plane, lit, pixel_of};
use super::shade::span_holding;
use super::{Band, Inputs};
use crate::data::{Column, Span};

const LANES: usize = TILE as usize;

/// One `T` for each lane, stored field by field. A `T` is `WORDS` words.
#[repr(align(64))]
struct Lanes<T, const WORDS: usize>([[i32; LANES]; WORDS], PhantomData<T>);

impl<T: Pod, const WORDS: usize> Lanes<T, WORDS> {
    #[inline(always)]
    fn new() -> Self {
        Self([[0; LANES]; WORDS], PhantomData)
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> T {
        let mut words = [0; WORDS];
        for (word, field) in words.iter_mut().zip(&self.0) {
            *word = field[lane];
        }
        bytemuck::must_cast(words)
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: T) {
        for (field, word) in self.0.iter_mut().zip(bytemuck::must_cast::<T, [i32; WORDS]>(value)) {
            field[lane] = word;
        }
    }
}

type Knots = Lanes<Knot, { size_of::<Knot>() / 4 }>;

struct Strip {
    columns: Lanes<Column, { size_of::<Column>() / 4 }>,
    spans: Lanes<Span, { size_of::<Span>() / 4 }>,
    ramps: Lanes<Ramp, { size_of::<Ramp>() / 4 }>,
}

impl Strip {
    /// Each lane's knot at a row, or at its span's last if that is higher.
    #[inline(always)]
    fn knots_at(&self, inputs: &Inputs<'_>, y: i32, knots: &mut Knots) {
        let planes = (0..LANES).filter(|lane| is_plane(&self.spans.get(*lane))).count();
        if planes > 0 {
            for lane in 0..LANES {
                let span = self.spans.get(lane);
                knots.set(lane, inputs.plane_knot(&self.columns.get(lane), &span, y.min(span.bottom - 1)));
            }
        }
        if planes < LANES {
            for lane in 0..LANES {
                let span = self.spans.get(lane);
                let (old, knot) = (
                    knots.get(lane),
                    inputs.upright_knot(&self.columns.get(lane), &span, y.min(span.bottom - 1)),
                );
                knots.set(lane, if is_plane(&span) { old } else { knot });
            }
        }
    }
}

/// Paints the opaque spans of one tile, whose first column is `left`.
#[inline(always)]
pub(super) fn paint_spans(inputs: &Inputs<'_>, band: &mut Band<'_>, left: i32, rays: &[Ray]) {
    let inputs = &inputs.clone();
    let mut strip = Strip { columns: Lanes::new(), spans: Lanes::new(), ramps: Lanes::new() };
    let mut index = [0; LANES];
    for lane in 0..LANES {
        let ray = &rays[lane.min(rays.len() - 1)];
        index[lane] = span_holding(ray, band.top);
        strip.columns.set(lane, ray.column);
        strip.spans.set(lane, ray.spans[index[lane]]);
    }
    let (mut a, mut b) = (&mut Knots::new(), &mut Knots::new());
    strip.knots_at(inputs, band.top, a);
    for top in (band.top..band.bottom).step_by(inputs.view.stride as usize) {
        let end = (top + inputs.view.stride).min(band.bottom);
        strip.knots_at(inputs, end, b);
        for lane in 0..LANES {
            let span = strip.spans.get(lane);
            let per_row = quotient(ONE, (end.min(span.bottom - 1) - top).max(1));
            strip.ramps.set(lane, inputs.ramp_between(&span, &a.get(lane), &b.get(lane), per_row));
        }
        for y in top..end {
            let mut row = [0; LANES];
            for lane in 0..LANES {
                let ramp = strip.ramps.get(lane);
                row[lane] = pixel_of(lit(inputs.atlas.at(ramp.texel_address()), ramp.light));
                strip.ramps.set(lane, ramp.next_row());
            }
            band.run(left, y, rays.len()).copy_from_slice(&row[..rays.len()]);
        }
        for (lane, ray) in rays.iter().enumerate() {
            let mut bottom = strip.spans.get(lane).bottom;
            while bottom <= end && bottom < band.bottom {
                index[lane] += 1;
                let span = &ray.spans[index[lane]];
                let knot_row = end.min(span.bottom - 1);
                let knot = inputs.knot_at(&ray.column, span, knot_row);
                if span.top < end {
                    let first = inputs.knot_at(&ray.column, span, span.top);
                    let mut ramp =
                        inputs.ramp_between(span, &first, &knot, quotient(ONE, (knot_row - span.top).max(1)));
                    for y in span.top..end.min(span.bottom) {
                        *band.pixel(left + lane as i32, y) =
                            pixel_of(lit(inputs.atlas.at(ramp.texel_address()), ramp.light));
                        ramp = ramp.next_row();
                    }
                }
                strip.spans.set(lane, *span);
                b.set(lane, knot);
                bottom = span.bottom;
            }
        }
        std::mem::swap(&mut a, &mut b);
    }
}
