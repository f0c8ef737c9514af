//! Shade: paints a strip of columns of one screen tile, a column to a lane. The spans come first, then decals, then panes and
//! sprites from back to front, and then the overlay. Each pass paints one span in every column.

use embercast_shaders::{FACING, FAR, ON_WALL, SHADOW, Span, TILE};

use super::bin::Bin;
use super::depth::{Panes, slice_of};
use super::lanes::{Lanes, MOST_LANES, Work};
use super::ray::Ray;
use super::spans::{Columns, Rows, SpanLanes, Spans};
use super::strip::{Scratch, Strip, next_knot};
use super::{Band, Inputs};
use crate::data::Sprite;

/// Spans that end within this many rows of each other are taken to share an edge, and end in one pass.
const SLANT: i32 = 16;

/// The work of painting a band.
pub(super) struct Shade<'a, 'b>(pub(super) &'a Inputs<'a>, pub(super) &'a mut Band<'b>);

impl Work for Shade<'_, '_> {
    #[inline(always)]
    fn run<N: Lanes>(self) {
        N::compiled(
            #[inline(always)]
            || shade_band::<N>(self.0, self.1),
        );
    }
}

#[inline(always)]
fn shade_band<N: Lanes>(inputs: &Inputs<'_>, band: &mut Band<'_>) {
    let (scratch, hiders) = (&mut Scratch::new(), &mut [Spans::from(&Span::default()); TILE as usize]);
    // Where the picture's last columns are too few for a strip, they are painted here and copied.
    let mut spare = [0; TILE as usize * MOST_LANES];
    let width = band.width as usize;
    let in_band = Bin::of_band(inputs, band.top);
    let mut tile = Bin::default();
    for first in (0..band.width).step_by(TILE as usize) {
        let end = band.width.min(first + TILE);
        tile.fill(&in_band, inputs, first, end);
        for left in (first as usize..end as usize).step_by(N::COUNT) {
            let rays = &inputs.rays[left..width.min(left + N::COUNT)];
            prefetch_spans::<N>(&inputs.rays[left + rays.len()..], band.top);
            let narrow = rays.len() < N::COUNT;
            let (pixels, pitch) =
                if narrow { (&mut spare[..], N::COUNT) } else { (&mut band.pixels[left..], width) };
            let mut lanes = [&rays[rays.len() - 1]; MOST_LANES];
            lanes.iter_mut().zip(rays).for_each(|(lane, ray)| *lane = ray);
            let columns = Columns::of(|lane| &lanes[lane].column);
            let x = N::numbers() + left as i32;
            let strip =
                &mut Strip { inputs, scratch, columns, x, rows: band.top..band.bottom, pixels, pitch };
            shade_strip(strip, &lanes[..N::COUNT], &tile, hiders);
            if narrow {
                for (row, painted) in band.pixels.chunks_mut(width).zip(spare.chunks(N::COUNT)) {
                    row[left..].copy_from_slice(&painted[..rays.len()]);
                }
            }
        }
    }
}

/// Fetches the next strip's first spans. Each ray has its own place in memory, which the processor can't guess.
#[inline(always)]
fn prefetch_spans<N: Lanes>(rays: &[Ray], top: i32) {
    for ray in rays.iter().take(N::COUNT) {
        let first = ray.spans_from(top).as_ptr();
        N::prefetch(first.cast());
        N::prefetch(first.wrapping_add(1).cast());
    }
}

#[inline(always)]
fn shade_strip<N: Lanes>(strip: &mut Strip<'_, N>, rays: &[&Ray], tile: &Bin<'_>, hiders: &mut [Spans<N>]) {
    let rows = strip.rows.clone();
    let mut spans: [&[Span]; MOST_LANES] = [&[]; MOST_LANES];
    spans.iter_mut().zip(rays).for_each(|(spans, ray)| *spans = ray.spans_from(rows.start));
    paint_spans(strip, spans);

    let in_band = |pane: &Span| pane.top < rows.end && pane.bottom > rows.start;
    let mut panes = rays
        .iter()
        .any(|ray| ray.panes.iter().any(in_band))
        .then(|| std::array::from_fn(|lane| rays.get(lane).map(|ray| Panes::of(ray)).unwrap_or_default()));
    let left = strip.x.first();
    let mut loaded = 0;
    for sprite in &tile.sprites {
        if sprite.right <= left || sprite.left >= left + N::COUNT as i32 {
            continue;
        }
        let covered = strip.x.below(sprite.right) & !strip.x.below(sprite.left);
        if let Some(panes) = panes.as_mut().filter(|_| sprite.placing == FACING) {
            paint_panes_behind(strip, panes, sprite.span.near, covered.bits());
        }
        if loaded == 0 {
            loaded = spans.iter().map(|spans| spans.len()).max().unwrap_or(0);
            for (round, hider) in hiders[..loaded].iter_mut().enumerate() {
                // A column with fewer spans has its last again, which hides nothing more.
                *hider = Spans::of(|lane| &spans[lane][round.min(spans[lane].len() - 1)]);
            }
        }
        if sprite.placing < ON_WALL {
            paint_sprite(strip, sprite, covered, &hiders[..loaded]);
        } else {
            paint_decal(strip, sprite, covered, &hiders[..loaded]);
        }
    }
    if let Some(panes) = &mut panes {
        paint_panes_behind(strip, panes, -FAR, 0);
    }
    for quad in &tile.quads {
        strip.overlay(quad);
    }
}

/// Paints each lane's spans from the top down. A pass stops at the next edge, so that the lanes keep in step.
#[inline(always)]
fn paint_spans<N: Lanes>(strip: &mut Strip<'_, N>, mut left: [&[Span]; MOST_LANES]) {
    let mut top = N::from(strip.rows.start);
    let end = strip.rows.end;
    loop {
        let spans = Spans::<N>::of(|lane| &left[lane][0]);
        let ends = spans.bottom.at_most(end);
        let soonest = ends.least();
        let edge = (ends.below(soonest + SLANT) & ends).greatest();
        let bottom = ends.at_most(next_knot(edge - 1, strip.inputs.view.stride)).at_least(top);
        strip.paint(&spans, Rows { top, bottom }, false);
        if soonest == end {
            return;
        }
        let finished = (bottom.equals(ends) & ends.below(end)).bits();
        for (lane, left) in left[..N::COUNT].iter_mut().enumerate() {
            *left = &left[(finished >> lane & 1) as usize..];
        }
        top = bottom;
    }
}

/// Lays a span over the rows that it has in the strip, in the lanes of a mask.
#[inline(always)]
fn paint_over<N: Lanes>(strip: &mut Strip<'_, N>, spans: &Spans<N>, lanes: N) {
    let rows = Rows {
        top: spans.top.at_least(strip.rows.start),
        bottom: spans.bottom.at_most(strip.rows.end) & lanes,
    };
    strip.paint(spans, rows, true);
}

/// Paints each run of rows in which a sprite shows. There are several where a floor or a prism is before its middle.
#[inline(always)]
fn paint_sprite<N: Lanes>(strip: &mut Strip<'_, N>, sprite: &Sprite, covered: N, hiders: &[Spans<N>]) {
    let view = &strip.inputs.view;
    let mut run = Rows { top: N::from(FAR), bottom: N::from(0) };
    for hider in hiders {
        let rows = match sprite.placing {
            SHADOW => Rows { top: hider.top, bottom: hider.bottom & view.lies_on(sprite, hider) },
            _ => view.rows_behind(hider, sprite.span.near.into()),
        };
        let apart = rows.some() & run.some() & run.bottom.below(rows.top);
        if apart.any() {
            paint_over(strip, &slice_of(sprite, &strip.columns, run), covered & apart);
        }
        run = Rows {
            top: rows.some().select(apart.select(rows.top, run.top.at_most(rows.top)), run.top),
            bottom: rows.some().select(rows.bottom, run.bottom),
        };
    }
    paint_over(strip, &slice_of(sprite, &strip.columns, run), covered);
}

#[inline(always)]
fn paint_decal<N: Lanes>(strip: &mut Strip<'_, N>, decal: &Sprite, covered: N, spans: &[Spans<N>]) {
    let view = &strip.inputs.view;
    let mut before = N::from(-1);
    for span in spans {
        let piece = match decal.placing {
            ON_WALL => view.wall_piece(decal, &strip.columns, span),
            _ => view.plane_piece(decal, &strip.columns, span),
        };
        if let Some(piece) = piece {
            paint_over(strip, &piece, covered & !span.top.equals(before));
        }
        before = span.top;
    }
}

/// Paints each lane's panes that are at least this deep, and in the lanes with a bit in `cut`, the parts that are.
#[inline(always)]
fn paint_panes_behind<N: Lanes>(
    strip: &mut Strip<'_, N>,
    panes: &mut [Panes<'_>; MOST_LANES],
    depth: i32,
    cut: u32,
) {
    loop {
        let (mut taken, mut any) = ([Span::default(); MOST_LANES], false);
        for (lane, panes) in panes[..N::COUNT].iter_mut().enumerate() {
            if let Some(pane) =
                panes.take_behind(&strip.inputs.view, &strip.rows, depth, cut >> lane & 1 != 0)
            {
                taken[lane] = pane;
                any = true;
            }
        }
        if !any {
            return;
        }
        let spans = Spans::<N>::of(|lane| &taken[lane]);
        paint_over(strip, &spans, (-1).into());
    }
}
