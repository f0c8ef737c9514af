//! Shade: paints one column of one screen tile. The spans come first, then panes and sprites from back to front.

use embercast_shaders::{CEILING, FAR, FLOOR, FRACTION, PLAIN, RICH, SMOOTH};
use glam::IVec2;

use super::cast::Ray;
use super::fixed::mul16;
use super::paint::{Knot, Ramp, is_plane, lit, over, pixel_of};
use super::relief::with_relief;
use super::{Band, Inputs};
use crate::data::{Bin, Column, Span, Sprite};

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
    pub(super) fn take_behind(&mut self, inputs: &Inputs<'_>, depth: i32, cut: bool) -> Option<Span> {
        let (farthest, nearer) = self.left.split_last()?;
        let rest = rest_of(farthest, self.done);
        if rest.near >= depth {
            *self = Self { left: nearer, done: 0 };
            return Some(rest);
        }
        let rows = Some(inputs.rows_behind(&rest, depth)).filter(|rows| cut && rows.x < rows.y)?;
        self.done += rows.y - rows.x;
        Some(Span { top: rows.x, bottom: rows.y, ..rest })
    }
}

impl Inputs<'_> {
    fn knot_at<const FINISH: i32>(&self, column: &Column, span: &Span, y: i32) -> Knot {
        let knot = if is_plane(span) {
            let point = self.view.plane_point(column, span, y);
            self.view.plane_knot(column, y, point, self.light_at(point.truncate(), span.kind & CEILING))
        } else {
            self.view.upright_knot(column, span, y)
        };
        if FINISH == PLAIN { knot } else { self.view.fogged(&knot) }
    }

    /// `offset` leads from a texture to its normal map.
    #[inline(always)]
    fn smooth_texel(&self, ramp: &Ramp, span: &Span, offset: i32) -> u32 {
        ramp.filtered(ramp.texel_addresses(span).map(|address| self.grid.atlas.at(address + offset)))
    }

    /// Paints the rows that a span has in a band.
    fn paint(&self, band: &mut Band<'_>, x: i32, column: &Column, span: &Span, see_through: bool) {
        match self.view.finish {
            PLAIN => self.paint_as::<PLAIN>(band, x, column, span, see_through),
            RICH => self.paint_as::<RICH>(band, x, column, span, see_through),
            _ => self.paint_as::<SMOOTH>(band, x, column, span, see_through),
        }
    }

    fn paint_as<const FINISH: i32>(
        &self,
        band: &mut Band<'_>,
        x: i32,
        column: &Column,
        span: &Span,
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
            ramp = ramp.textured(self.grid.atlas.at(entry), self.grid.atlas.at(entry + 1));
            let slant = if relief != 0 { self.slant_at(column, span, y) } else { IVec2::ZERO };
            while y < end {
                let texel = match FINISH {
                    SMOOTH => self.smooth_texel(&ramp, span, 0),
                    _ => self.grid.atlas.at(ramp.texel_address()),
                };
                let shown = match relief {
                    0 => ramp,
                    _ => with_relief(&ramp, self.smooth_texel(&ramp, span, relief), slant),
                };
                let rgb = match FINISH {
                    PLAIN => lit(texel, ramp.light),
                    _ => self.view.richly_lit(texel, &shown, see_through),
                };
                let pixel = band.pixel(x, y);
                *pixel = if see_through { over(rgb, (texel >> 24) as i32, *pixel) } else { pixel_of(rgb) };
                ramp = ramp.after(1);
                y += 1;
            }
            a = b;
        }
    }

    /// The rows of a span that lie behind a depth.
    fn rows_behind(&self, span: &Span, depth: i32) -> IVec2 {
        if depth > span.near && depth < span.far {
            let row = self.view.row_below(self.view.eye.z + span.base + mul16(span.rate, depth), depth);
            let floor = span.kind == FLOOR;
            return if floor {
                IVec2::new(span.top, row.min(span.bottom))
            } else {
                IVec2::new(row.max(span.top), span.bottom)
            };
        }
        IVec2::new(span.top, if depth < span.far { span.bottom } else { span.top })
    }

    /// A sprite's slice of a column, cut to the rows of `spans` in which nothing is in front of it.
    /// Depth rises from a column's top to its far end and then falls, so those rows are all in one piece.
    pub(super) fn slice_of(&self, sprite: &Sprite, column: &Column, spans: &[Span]) -> Span {
        let mut shown = IVec2::new(FAR, 0);
        for rows in spans.iter().map(|span| self.rows_behind(span, sprite.span.near)) {
            if rows.x < rows.y {
                shown = IVec2::new(shown.x.min(rows.x), rows.y);
            }
        }
        Span {
            top: sprite.span.top.max(shown.x),
            bottom: sprite.span.bottom.min(shown.y),
            u: sprite.span.u.wrapping_add(mul16(column.side, sprite.u_rate)).clamp(0, FRACTION),
            ..sprite.span
        }
    }

    pub(super) fn shade(&self, band: &mut Band<'_>, x: i32, ray: &Ray, bin: &Bin, sprites: &[Sprite]) {
        for span in band.spans_of(ray) {
            self.paint(band, x, &ray.column, span, false);
        }
        let mut panes = Panes::of(ray);
        for sprite in bin.back_to_front(sprites).filter(|sprite| (sprite.left..sprite.right).contains(&x)) {
            while let Some(pane) = panes.take_behind(self, sprite.span.near, true) {
                self.paint(band, x, &ray.column, &pane, true);
            }
            self.paint(band, x, &ray.column, &self.slice_of(sprite, &ray.column, band.spans_of(ray)), true);
        }
        while let Some(pane) = panes.take_behind(self, -FAR, false) {
            self.paint(band, x, &ray.column, &pane, true);
        }
    }
}
