//! Composite: lays decals over a strip's spans, and then panes and sprites from back to front.

use std::ops::Range;

use embercast_shaders::{FACING, FAR, ON_WALL, SHADOW, Span, TILE};

use super::billboard::Stripe;
use super::bin::{Bin, Listed};
use super::depth::{Panes, slice_of};
use super::lanes::{Lanes, MOST_LANES};
use super::spans::{Rows, SpanLanes, Spans};
use super::strip::Strip;
use super::swath::{StripOfRays, Strips};
use crate::data::Sprite;

/// What lies over a strip's spans.
pub(super) struct Layers<'a, N> {
    pub(super) strips: &'a Strips<N>,
    pub(super) rays: &'a StripOfRays<N>,
    /// Each lane's, from near to far.
    pub(super) panes: &'a [Vec<Span>],
    pub(super) bin: &'a Bin<'a>,
    /// The numbers of those of its sprites that touch the strip, from back to front.
    pub(super) sprites: &'a [usize],
}

/// The panes that each lane has yet to paint, in the rows of one screen tile.
struct TileOfPanes<'a> {
    rows: Range<i32>,
    lanes: [Panes<'a>; MOST_LANES],
}

fn shared(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

impl<N: Lanes> Layers<'_, N> {
    /// Panes are sorted among sprites tile by tile, as a GPU does it.
    #[inline(always)]
    pub(super) fn lay_over(&self, strip: &mut Strip<'_, '_, N>) {
        let mut top = strip.rows.start;
        while top < strip.rows.end {
            let mut panes = None;
            let mut end = strip.rows.end;
            if !shared(&self.rays.pane_rows, &(top..end)).is_empty() {
                let rows = top & -TILE..(top & -TILE) + TILE;
                end = end.min(rows.end);
                let of_lane =
                    |lane: usize| self.panes.get(lane).map(|panes| Panes::of(panes)).unwrap_or_default();
                panes = Some(TileOfPanes { rows, lanes: std::array::from_fn(of_lane) });
            }
            self.lay_over_rows(&mut strip.part(top..end), panes.as_mut());
            top = end;
        }
    }

    #[inline(always)]
    fn lay_over_rows(&self, strip: &mut Strip<'_, '_, N>, mut panes: Option<&mut TileOfPanes<'_>>) {
        for number in self.sprites {
            let listed = &self.bin.sprites[*number];
            let sprite = listed.sprite;
            let rows = shared(&strip.rows, &(sprite.span.top..sprite.span.bottom));
            if rows.is_empty() {
                continue;
            }
            let covered = strip.x.below(sprite.right) & !strip.x.below(sprite.left);
            if let Some(panes) = panes.as_mut().filter(|_| sprite.placing == FACING) {
                panes.paint_behind(strip, sprite.span.near, covered.bits());
            }
            if sprite.placing < ON_WALL {
                let stripes = &self.bin.stripes[listed.stripes.clone()];
                paint_sprite(strip, listed, stripes, covered, self.strips.crossing(self.rays, rows));
            } else {
                paint_decal(strip, sprite, covered, self.strips.crossing(self.rays, rows));
            }
        }
        if let Some(panes) = panes {
            panes.paint_behind(strip, -FAR, 0);
        }
    }
}

/// Paints each run of rows in which a sprite shows. There are several where a floor or a prism is before its middle.
#[inline(always)]
fn paint_sprite<'a, N: Lanes>(
    strip: &mut Strip<'_, '_, N>,
    listed: &Listed<'_>,
    stripes: &[Stripe],
    covered: N,
    hiders: impl Iterator<Item = &'a Spans<N>>,
) {
    let view = &strip.inputs.view;
    let sprite = listed.sprite;
    // A shadow needs none, since it shows only on what it lies on.
    let scale = match listed.billboard {
        Some(board) => Some(board.scale),
        None => (sprite.placing != SHADOW).then(|| view.scale_at(sprite.span.near)),
    };
    let mut run = Rows { top: N::from(FAR), bottom: N::from(0) };
    for hider in hiders {
        let rows = match scale {
            None => Rows { top: hider.top, bottom: hider.bottom }.only_in(view.lies_on(sprite, hider)),
            Some(scale) => view.rows_behind_sprite(hider, sprite.span.near, scale),
        };
        let apart = rows.some() & run.some() & run.bottom.below(rows.top);
        if apart.any() {
            paint_run(strip, listed, stripes, run.only_in(covered & apart));
        }
        run = Rows {
            top: rows.some().select(apart.select(rows.top, run.top.at_most(rows.top)), run.top),
            bottom: rows.some().select(rows.bottom, run.bottom),
        };
    }
    paint_run(strip, listed, stripes, run.only_in(covered));
}

#[inline(always)]
fn paint_run<N: Lanes>(strip: &mut Strip<'_, '_, N>, listed: &Listed<'_>, stripes: &[Stripe], run: Rows<N>) {
    match listed.billboard {
        Some(board) => N::compiled(
            #[inline(always)]
            || strip.paint_billboard(board, stripes, run),
        ),
        None => strip.paint(&slice_of(listed.sprite, &strip.columns), run, true),
    }
}

#[inline(always)]
fn paint_decal<'a, N: Lanes>(
    strip: &mut Strip<'_, '_, N>,
    decal: &Sprite,
    covered: N,
    spans: impl Iterator<Item = &'a Spans<N>>,
) {
    let view = &strip.inputs.view;
    let shown = Rows { top: N::from(decal.span.top), bottom: covered & decal.span.bottom };
    for span in spans {
        let piece = match decal.placing {
            ON_WALL => view.wall_piece(decal, &strip.columns, span),
            _ => view.plane_piece(decal, &strip.columns, span),
        };
        if let Some(piece) = piece {
            strip.paint(&piece, shown, true);
        }
    }
}

impl TileOfPanes<'_> {
    /// Paints each lane's panes that are at least this deep, and in the lanes with a bit in `cut`, the parts that are.
    #[inline(always)]
    fn paint_behind<N: Lanes>(&mut self, strip: &mut Strip<'_, '_, N>, depth: i32, cut: u32) {
        let view = &strip.inputs.view;
        let none = &Span::default();
        loop {
            let mut taken = [none; MOST_LANES];
            let mut tops = [0; MOST_LANES];
            let mut bottoms = [0; MOST_LANES];
            let mut any = false;
            for (lane, panes) in self.lanes[..N::COUNT].iter_mut().enumerate() {
                if let Some((pane, rows)) = panes.take_behind(view, &self.rows, depth, cut >> lane & 1 != 0) {
                    taken[lane] = pane;
                    tops[lane] = rows.top as u32;
                    bottoms[lane] = rows.bottom as u32;
                    any = true;
                }
            }
            if !any {
                return;
            }
            let spans = &Spans::<N>::of(|lane| taken[lane]);
            let shown = Rows { top: N::load(&tops), bottom: N::load(&bottoms) };
            strip.paint(spans, shown.only_in(spans.planes()), true);
            strip.paint(spans, shown.only_in(!spans.planes()), true);
        }
    }
}
