//! Shade: paints one column of one screen tile. The spans come first, then panes and sprites from back to front.

use embercast_shaders::{CEILING, FAR, FLOOR, FRACTION, PLAIN, RICH, SMOOTH, WET};

use super::cast::Ray;
use super::fixed::mul16;
use super::lanes::{Lanes, Xy};
use super::overlay::overlay;
use super::paint::{Knot, Ramp, lit, opacity_of, over, pixel_of};
use super::relief::with_relief;
use super::spans::{Columns, Rows, Spans};
use super::{Band, Inputs, bin};
use crate::data::{Bin, Span, Sprite, View};

/// A column's panes that are still to be painted.
#[derive(Clone, Copy, Default)]
pub(super) struct Panes<'a> {
    /// From near to far.
    left: &'a [Span],
    /// Rows of the farthest that are painted already. A sprite may stand in the middle of a sheet of water.
    done: i32,
}

/// A pane without some of its farthest rows.
fn rest_of(pane: &Span, done: i32) -> Span {
    if pane.kind == FLOOR {
        Span { top: pane.top + done, ..*pane }
    } else {
        Span { bottom: pane.bottom - done, ..*pane }
    }
}

impl<'a> Panes<'a> {
    pub(super) fn of(ray: &'a Ray) -> Self {
        Self { left: &ray.panes, done: 0 }
    }

    /// Takes the farthest pane if it is at least this deep, or else, if it may be `cut`, the part of it that is.
    #[inline(always)]
    pub(super) fn take_behind(&mut self, view: &View, depth: i32, cut: bool) -> Option<Span> {
        let (farthest, nearer) = self.left.split_last()?;
        let rest = rest_of(farthest, self.done);
        if rest.near >= depth {
            *self = Self { left: nearer, done: 0 };
            return Some(rest);
        }
        let rows = view.rows_behind(&Spans::<i32>::splat(&rest), depth);
        (cut && rows.top < rows.bottom).then(|| {
            self.done += rows.bottom - rows.top;
            Span { top: rows.top, bottom: rows.bottom, ..rest }
        })
    }
}

impl View {
    /// The rows of a span that lie behind a depth.
    #[inline(always)]
    fn rows_behind<N: Lanes>(&self, span: &Spans<N>, depth: i32) -> Rows<N> {
        let (depth, Spans { top, bottom, .. }) = (N::from(depth), *span);
        let behind = depth.below(span.far);
        let (rows, cut) = (Rows { top, bottom: behind.select(bottom, top) }, behind & span.near.below(depth));
        if !cut.any() {
            return rows;
        }
        let row = self.row_below(span.base + self.eye.z + mul16(span.rate, depth), depth);
        let floor = span.kind.equals(FLOOR);
        Rows {
            top: (cut & !floor).select(row.at_least(top), top),
            bottom: (cut & floor).select(row.at_most(bottom), rows.bottom),
        }
    }

    /// The rows `shown` behind a depth by the spans above this one, and its own.
    /// Depth rises from a column's top to its far end and then falls, so those rows are all in one piece.
    #[inline(always)]
    pub(super) fn also_behind<N: Lanes>(&self, shown: Rows<N>, span: &Spans<N>, depth: i32) -> Rows<N> {
        let rows = self.rows_behind(span, depth);
        Rows {
            top: rows.some().select(shown.top.at_most(rows.top), shown.top),
            bottom: rows.some().select(rows.bottom, shown.bottom),
        }
    }
}

/// A sprite's slice of a column, cut to the rows in which nothing is in front of it.
#[inline(always)]
pub(super) fn slice_of<N: Lanes>(sprite: &Sprite, column: &Columns<N>, shown: Rows<N>) -> Spans<N> {
    let span = Spans::<N>::splat(&sprite.span);
    Spans {
        top: span.top.at_least(shown.top),
        bottom: span.bottom.at_most(shown.bottom),
        u: span.u.wrapping_add(mul16(column.side, sprite.u_rate.into())).within(0, FRACTION),
        ..span
    }
}

impl Inputs<'_> {
    fn knot_at<const FINISH: i32>(&self, column: &Columns<i32>, span: &Spans<i32>, y: i32) -> Knot<i32> {
        let knot = if span.planes().any() {
            let point = self.view.plane_point(column, span, y);
            self.view.plane_knot(column, y, point, self.light_at(point.0, span.kind & CEILING))
        } else {
            self.view.upright_knot(column, span, y)
        };
        if FINISH == PLAIN { knot } else { self.view.fogged(&knot) }
    }

    /// `offset` leads from a texture to its normal map.
    #[inline(always)]
    fn smooth_texel<N: Lanes>(&self, ramp: &Ramp<N>, span: &Spans<N>, offset: N) -> N {
        let mut texels = ramp.texel_addresses(span);
        for texel in &mut texels {
            *texel = (*texel + offset).look_up(self.grid.atlas);
        }
        ramp.filtered(texels)
    }

    /// What is seen through is mostly a sprite, whose lanes all read one row of it.
    #[inline(always)]
    pub(super) fn texel_of<N: Lanes, const FINISH: i32>(
        &self,
        ramp: &Ramp<N>,
        span: &Spans<N>,
        see_through: bool,
    ) -> N {
        match (FINISH, see_through) {
            (SMOOTH, _) => self.smooth_texel(ramp, span, 0.into()),
            (_, true) => ramp.texel_address().look_up_run(self.grid.atlas),
            (_, false) => ramp.texel_address().look_up(self.grid.atlas),
        }
    }

    /// The pixel that a texel makes. If it is seen through, it is laid over the one `below`.
    #[inline(always)]
    pub(super) fn shaded<N: Lanes, const FINISH: i32>(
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

    /// Paints the rows that a span has in a band.
    fn paint(
        &self,
        band: &mut Band<'_>,
        x: i32,
        column: &Columns<i32>,
        span: &Spans<i32>,
        see_through: bool,
    ) {
        match self.view.finish {
            PLAIN => self.paint_as::<PLAIN>(band, x, column, span, see_through),
            RICH | WET => self.paint_as::<RICH>(band, x, column, span, see_through),
            _ => self.paint_as::<SMOOTH>(band, x, column, span, see_through),
        }
    }

    fn paint_as<const FINISH: i32>(
        &self,
        band: &mut Band<'_>,
        x: i32,
        column: &Columns<i32>,
        span: &Spans<i32>,
        see_through: bool,
    ) {
        let relief = if FINISH == SMOOTH { self.relief_of(span) } else { 0 };
        let (mut y, bottom) = (span.top.max(band.top), span.bottom.min(band.bottom));
        if y >= bottom {
            return;
        }
        let mut a = self.knot_at::<FINISH>(column, span, y);
        while y < bottom {
            let end = ((y | (self.view.stride - 1)) + 1).min(bottom);
            let knot_row = end.min(span.bottom - 1);
            let b = self.knot_at::<FINISH>(column, span, knot_row);
            let mut ramp = Ramp::between(&a, &b, knot_row - y);
            let entry = ramp.table_entry(span, &a);
            ramp = ramp.textured(entry.look_up(self.grid.atlas), (entry + 1).look_up(self.grid.atlas));
            let slant = if relief != 0 { self.slant_at(column, span, y) } else { Xy::splat(0) };
            while y < end {
                let (texel, pixel) = (self.texel_of::<_, FINISH>(&ramp, span, see_through), band.pixel(x, y));
                let below = see_through.then_some(*pixel as i32);
                *pixel = self.shaded::<_, FINISH>(texel, &ramp, span, (relief, slant), below) as u32;
                ramp = ramp.after(1);
                y += 1;
            }
            a = b;
        }
    }

    fn shade(&self, band: &mut Band<'_>, x: i32, ray: &Ray, bin: &Bin) {
        let (view, column, spans) = (&self.view, &Columns::of(|_| &ray.column), ray.spans_from(band.top));
        for span in spans {
            self.paint(band, x, column, &Spans::splat(span), false);
        }
        let mut panes = Panes::of(ray);
        for sprite in
            bin.back_to_front(self.sprites).filter(|sprite| (sprite.left..sprite.right).contains(&x))
        {
            while let Some(pane) = panes.take_behind(view, sprite.span.near, true) {
                self.paint(band, x, column, &Spans::splat(&pane), true);
            }
            let shown = spans.iter().fold(Rows { top: FAR, bottom: 0 }, |shown, span| {
                view.also_behind(shown, &Spans::splat(span), sprite.span.near)
            });
            self.paint(band, x, column, &slice_of(sprite, column, shown), true);
        }
        while let Some(pane) = panes.take_behind(view, -FAR, false) {
            self.paint(band, x, column, &Spans::splat(&pane), true);
        }
    }
}

/// The reference painter.
pub(super) fn shade_band(inputs: &Inputs<'_>, band: &mut Band<'_>) {
    for tile in bin::tiles_of(inputs, band.top) {
        for x in tile.bounds.x..tile.bounds.z {
            inputs.shade(band, x, &inputs.rays[x as usize], &tile.sprites);
        }
        overlay(inputs, band, tile.bounds, &tile.quads);
    }
}
