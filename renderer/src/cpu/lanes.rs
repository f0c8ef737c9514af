//! The fast painter's kernel: the formulas of `paint`, run across neighbouring columns at once.
//!
//! Each column is a lane, and each field of a lane's span, knot and ramp has an array of its own, so the compiler
//! turns the loops over lanes into vector code. Tables are read in loops of their own, which leaves the rest pure
//! arithmetic. Everything is inlined into the caller that chose the instruction set.

use std::marker::PhantomData;

use bytemuck::Pod;
use embercast_shaders::{CEILING, PLAIN, RICH, SMOOTH, TILE};
use glam::{IVec2, IVec3};

use super::paint::{Knot, Ramp, is_plane, lit, over, pixel_of};
use super::relief::with_relief;
use super::words::Words;
use super::{Band, Inputs};
use crate::data::{Column, Span};

/// More lanes fill the vector units better, and fewer waste less where a span's edge slants.
pub(super) const LANES: usize = 32;

/// One `T` for each lane, stored field by field. A `T` is `WORDS` words.
#[repr(align(64))]
struct Lanes<T, const WORDS: usize>([[i32; LANES]; WORDS], PhantomData<T>);

macro_rules! lanes {
    ($type:ty) => { Lanes<$type, { size_of::<$type>() / 4 }> };
}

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

    /// Takes every field for an address in a table, and replaces it with the word there.
    #[inline(always)]
    fn look_up(&mut self, table: Words<'_>) {
        for address in self.0.as_flattened_mut() {
            *address = table.at(*address) as i32;
        }
    }
}

/// Neighbouring columns, each with at most one span to paint.
pub(super) struct Strip {
    left: i32,
    width: usize,
    columns: lanes!(Column),
    spans: lanes!(Span),
    /// Each lane's first row, and the one after its last. A lane that rests has none, and keeps its last span.
    rows: lanes!(IVec2),
    /// The same, over all the lanes.
    all_rows: IVec2,
    planes: bool,
    uprights: bool,
    knots: [lanes!(Knot); 2],
    points: lanes!(IVec3),
    light_words: lanes!([i32; 4]),
    entries: lanes!([i32; 2]),
    ramps: lanes!(Ramp),
    texels: lanes!(i32),
    /// For the smooth finish: the texels around a place, each normal map's offset, and what is read from it.
    quartets: lanes!([i32; 4]),
    reliefs: lanes!(i32),
    slants: lanes!(IVec2),
    normals: lanes!(i32),
    /// A band's rows, which stay in the nearest cache until they are finished.
    pixels: [lanes!(u32); TILE as usize],
}

const NO_ROWS: IVec2 = IVec2::new(i32::MAX, 0);

impl Strip {
    pub(super) fn new() -> Self {
        Self {
            left: 0,
            width: 0,
            columns: Lanes::new(),
            spans: Lanes::new(),
            rows: Lanes::new(),
            all_rows: NO_ROWS,
            planes: false,
            uprights: false,
            knots: [Lanes::new(), Lanes::new()],
            points: Lanes::new(),
            light_words: Lanes::new(),
            entries: Lanes::new(),
            ramps: Lanes::new(),
            texels: Lanes::new(),
            quartets: Lanes::new(),
            reliefs: Lanes::new(),
            slants: Lanes::new(),
            normals: Lanes::new(),
            pixels: std::array::from_fn(|_| Lanes::new()),
        }
    }

    /// Moves to these columns, the first of which is `left`.
    pub(super) fn place(&mut self, left: i32, columns: impl ExactSizeIterator<Item = Column>) {
        (self.left, self.width) = (left, columns.len());
        columns.enumerate().for_each(|(lane, column)| self.columns.set(lane, column));
    }

    /// Gives a lane the rows that a span has in a band.
    #[inline(always)]
    pub(super) fn load(&mut self, band: &Band<'_>, lane: usize, span: &Span) {
        let rows = IVec2::new(span.top.max(band.top), span.bottom.min(band.bottom));
        if rows.x < rows.y {
            self.spans.set(lane % LANES, *span);
            self.rows.set(lane % LANES, rows);
            self.all_rows = IVec2::new(self.all_rows.x.min(rows.x), self.all_rows.y.max(rows.y));
            (self.planes, self.uprights) = (self.planes | is_plane(span), self.uprights | !is_plane(span));
        }
    }

    /// Paints what the lanes were given, and leaves them at rest.
    #[inline(always)]
    pub(super) fn paint(&mut self, inputs: &Inputs<'_>, see_through: bool) {
        let (IVec2 { x: first, y: bottom }, inputs) = (self.all_rows, &inputs.clone());
        let mut top = first;
        if top < bottom {
            self.find_knots(inputs, top);
        }
        while top < bottom {
            let end = (top | (inputs.view.stride - 1)) + 1;
            self.knots[0].0 = self.knots[1].0;
            self.find_knots(inputs, end);
            self.find_ramps(inputs, top, end);
            if inputs.view.finish == SMOOTH {
                self.find_slants(inputs, top);
            }
            for y in top..end.min(bottom) {
                self.find_texels(inputs);
                match (see_through, inputs.view.finish) {
                    (false, PLAIN) => self.paint_row(inputs, y, false, PLAIN),
                    (true, PLAIN) => self.paint_row(inputs, y, true, PLAIN),
                    (false, RICH) => self.paint_row(inputs, y, false, RICH),
                    (true, RICH) => self.paint_row(inputs, y, true, RICH),
                    (false, _) => self.paint_row(inputs, y, false, SMOOTH),
                    (true, _) => self.paint_row(inputs, y, true, SMOOTH),
                }
            }
            top = end;
        }
        (self.rows, self.all_rows, self.planes, self.uprights) = (Lanes::new(), NO_ROWS, false, false);
    }

    /// Each lane's knot at a row, or at the nearest that its span has.
    #[inline(always)]
    fn find_knots(&mut self, inputs: &Inputs<'_>, y: i32) {
        let view = &inputs.view;
        if self.planes {
            for lane in 0..LANES {
                let span = self.spans.get(lane);
                let point = view.plane_point(&self.columns.get(lane), &span, nearest_row(&span, y));
                self.points.set(lane, point);
                self.light_words.set(lane, view.light_addresses(point.truncate(), span.kind & CEILING));
            }
            self.light_words.look_up(inputs.light_map);
            for lane in 0..LANES {
                let (point, [a, b, c, d]) = (self.points.get(lane), self.light_words.get(lane));
                let mapped = view.smoothed(point.truncate(), [a as u32, b as u32, c as u32, d as u32]);
                let y = nearest_row(&self.spans.get(lane), y);
                self.knots[1].set(lane, view.plane_knot(&self.columns.get(lane), y, point, mapped));
            }
        }
        if self.uprights {
            for lane in 0..LANES {
                let span = self.spans.get(lane);
                let knot = view.upright_knot(&self.columns.get(lane), &span, nearest_row(&span, y));
                if !is_plane(&span) {
                    self.knots[1].set(lane, knot);
                }
            }
        }
        if view.finish != PLAIN {
            for lane in 0..LANES {
                self.knots[1].set(lane, view.fogged(&self.knots[1].get(lane)));
            }
        }
    }

    /// Each lane's ramp from `top` to `end`. One whose span starts lower is wound back to `top`.
    #[inline(always)]
    fn find_ramps(&mut self, inputs: &Inputs<'_>, top: i32, end: i32) {
        for lane in 0..LANES {
            let (span, a) = (self.spans.get(lane), self.knots[0].get(lane));
            let first = nearest_row(&span, top);
            let ramp = Ramp::between(&a, &self.knots[1].get(lane), nearest_row(&span, end) - first);
            let entry = ramp.table_entry(&span, &a);
            self.entries.set(lane, [entry, entry + 1]);
            self.ramps.set(lane, ramp.after(top - first));
        }
        self.entries.look_up(inputs.grid.atlas);
        for lane in 0..LANES {
            let [start, size] = self.entries.get(lane);
            self.ramps.set(lane, self.ramps.get(lane).textured(start as u32, size as u32));
        }
    }

    #[inline(always)]
    fn find_slants(&mut self, inputs: &Inputs<'_>, top: i32) {
        for lane in 0..LANES {
            let span = self.spans.get(lane);
            let relief = inputs.relief_of(&span);
            self.reliefs.set(lane, relief);
            // With no slant, whatever is read in place of a normal map changes nothing.
            let slant = (relief != 0)
                .then(|| inputs.slant_at(&self.columns.get(lane), &span, nearest_row(&span, top)));
            self.slants.set(lane, slant.unwrap_or_default());
        }
    }

    /// Each lane's filtered texel, of its texture or of its `normal` map.
    #[inline(always)]
    fn filter(&mut self, inputs: &Inputs<'_>, normal: bool) {
        for lane in 0..LANES {
            let [a, b, c, d] = self.ramps.get(lane).texel_addresses(&self.spans.get(lane));
            let offset = if normal { self.reliefs.get(lane) } else { 0 };
            self.quartets.set(lane, [a + offset, b + offset, c + offset, d + offset]);
        }
        self.quartets.look_up(inputs.grid.atlas);
        let found = if normal { &mut self.normals } else { &mut self.texels };
        for lane in 0..LANES {
            found.set(
                lane,
                self.ramps.get(lane).filtered(bytemuck::must_cast(self.quartets.get(lane))) as i32,
            );
        }
    }

    #[inline(always)]
    fn find_texels(&mut self, inputs: &Inputs<'_>) {
        if inputs.view.finish == SMOOTH {
            self.filter(inputs, false);
            if self.slants.0 != [[0; LANES]; 2] {
                self.filter(inputs, true);
            }
        } else {
            for lane in 0..LANES {
                self.texels.set(lane, self.ramps.get(lane).texel_address());
            }
            self.texels.look_up(inputs.grid.atlas);
        }
    }

    #[inline(always)]
    fn paint_row(&mut self, inputs: &Inputs<'_>, y: i32, see_through: bool, finish: i32) {
        let row = &mut self.pixels[(y & (TILE - 1)) as usize];
        for lane in 0..LANES {
            let (ramp, rows, texel) =
                (self.ramps.get(lane), self.rows.get(lane), self.texels.get(lane) as u32);
            let rgb = match finish {
                PLAIN => lit(texel, ramp.light),
                RICH => inputs.view.richly_lit(texel, &ramp, see_through),
                _ => {
                    let shown = with_relief(&ramp, self.normals.get(lane) as u32, self.slants.get(lane));
                    inputs.view.richly_lit(texel, &shown, see_through)
                }
            };
            let below = row.get(lane);
            let painted = if see_through { over(rgb, (texel >> 24) as i32, below) } else { pixel_of(rgb) };
            // A mask, since a branch would become a masked store, which some processors are slow at.
            let shown = u32::from((rows.x <= y) & (y < rows.y)).wrapping_neg();
            row.set(lane, below ^ ((below ^ painted) & shown));
            self.ramps.set(lane, ramp.after(1));
        }
    }

    /// Copies what was painted into the frame.
    pub(super) fn finish(&self, band: &mut Band<'_>) {
        for (y, row) in (band.top..band.bottom).zip(&self.pixels) {
            let (run, row): (_, &[u32; LANES]) =
                (band.run(self.left, y, self.width), bytemuck::must_cast_ref(&row.0));
            match <&mut [u32; LANES]>::try_from(&mut *run) {
                Ok(whole) => *whole = *row,
                Err(_) => run.copy_from_slice(&row[..self.width]),
            }
        }
    }
}

#[inline(always)]
fn nearest_row(span: &Span, y: i32) -> i32 {
    y.min(span.bottom - 1).max(span.top)
}
