//! The fast painter: `shade`, for a strip of columns at a time. Each round paints one span in every column.

use std::ops::Range;

use embercast_shaders::FAR;

use super::cast::Ray;
use super::lanes::{LANES, Strip};
use super::shade::Panes;
use super::{Band, Inputs};
use crate::data::{Bin, Span, Sprite};

/// Paints the columns of one tile, the first of which is `left`. `paint` is [`Strip::paint`], however compiled.
pub(super) fn shade(
    inputs: &Inputs<'_>,
    band: &mut Band<'_>,
    strip: &mut Strip,
    (left, rays): (i32, &[Ray]),
    (bin, sprites): (&Bin, &[Sprite]),
    paint: impl Fn(&mut Strip, bool),
) {
    for (left, rays) in (left..).step_by(LANES).zip(rays.chunks(LANES)) {
        strip.place(left, rays.iter().map(|ray| ray.column));
        let (mut spans, mut panes): ([&[Span]; LANES], _) = ([&[]; LANES], [Panes::default(); LANES]);
        for (lane, ray) in rays.iter().enumerate() {
            (spans[lane], panes[lane]) = (band.spans_of(ray), Panes::of(ray));
        }
        for round in 0..spans.iter().map(|spans| spans.len()).max().unwrap_or(0) {
            for (lane, span) in
                spans.iter().enumerate().filter_map(|(lane, spans)| Some((lane, spans.get(round)?)))
            {
                strip.load(band, lane, span);
            }
            paint(strip, false);
        }

        let any_panes = rays.iter().any(|ray| !ray.panes.is_empty());
        let mut paint_panes_behind = |strip: &mut Strip, depth: i32, cut: &Range<usize>| {
            while any_panes && load_farthest(inputs, strip, band, &mut panes, depth, cut) {
                paint(strip, true);
            }
        };
        for sprite in bin.back_to_front(sprites) {
            let covered = (sprite.left - left).max(0) as usize
                ..(sprite.right - left).clamp(0, rays.len() as i32) as usize;
            if !covered.is_empty() {
                paint_panes_behind(strip, sprite.span.near, &covered);
                covered.for_each(|lane| {
                    strip.load(band, lane, &inputs.slice_of(sprite, &rays[lane].column, spans[lane]))
                });
                paint(strip, true);
            }
        }
        paint_panes_behind(strip, -FAR, &(0..0));
        strip.finish(band);
    }
}

/// Takes from each lane a pane that is at least this deep, or in the lanes to `cut` a part of one, and tells whether
/// any had one.
fn load_farthest(
    inputs: &Inputs<'_>,
    strip: &mut Strip,
    band: &Band<'_>,
    panes: &mut [Panes<'_>; LANES],
    depth: i32,
    cut: &Range<usize>,
) -> bool {
    let mut any = false;
    for (lane, panes) in panes.iter_mut().enumerate() {
        if let Some(pane) = panes.take_behind(inputs, depth, cut.contains(&lane)) {
            strip.load(band, lane, &pane);
            any = true;
        }
    }
    any
}
