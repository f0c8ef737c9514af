//! Shade: paints a band of the picture strip by strip, a column to a lane. The spans come first, then what lies over them,
//! and then the overlay. Each pass paints one span in every column.

use std::ops::Range;

use super::Inputs;
use super::bin::{Bin, pick_again};
use super::composite::Layers;
use super::lanes::{Lanes, Work};
use super::spans::Rows;
use super::strip::{Scratch, Strip};
use super::swath::Swath;
use crate::data::Quad;

/// The work of painting some rows, which one thread does.
pub(super) struct Band<'a> {
    pub(super) inputs: &'a Inputs<'a>,
    pub(super) swaths: &'a [Swath],
    pub(super) rows: Range<i32>,
    pub(super) pixels: &'a mut [u32],
}

impl Work for Band<'_> {
    #[inline(always)]
    fn run<N: Lanes>(self) {
        N::compiled(
            #[inline(always)]
            || shade_band::<N>(self),
        );
    }
}

#[inline(always)]
fn shade_band<N: Lanes>(band: Band<'_>) {
    let Band { inputs, swaths, rows, pixels: all } = band;
    let scratch = &mut Scratch::new(inputs);
    // Where a swath's last columns are too few for a strip, they are painted here and copied.
    let mut spare = Vec::new();
    let width = inputs.view.size.x as usize;
    let bin = &Bin::of_band::<N>(inputs, &rows);
    let mut in_swath = Vec::new();
    let mut in_strip = Vec::new();
    let mut quads: Vec<&Quad> = Vec::new();
    for swath in swaths {
        let right = swath.left + swath.columns.len() as i32;
        bin.pick::<N>(swath.left..right, swath.reach, &mut in_swath);
        quads.clear();
        quads.extend(bin.quads.iter().filter(|quad| quad.at.x < right && quad.end.x > swath.left));
        let strips = swath.strips::<N>();
        for (number, (rays, panes)) in strips.each.iter().zip(swath.panes.chunks(N::COUNT)).enumerate() {
            if let Some(next) = strips.each.get(number + 1) {
                strips.prefetch(next, rows.clone());
            }
            let left = swath.left as usize + number * N::COUNT;
            let narrow = panes.len() < N::COUNT;
            spare.resize(if narrow { rows.len() * N::COUNT } else { 0 }, 0);
            let (pixels, pitch) = if narrow { (&mut spare[..], N::COUNT) } else { (&mut all[left..], width) };
            let x = N::numbers() + left as i32;
            let strip =
                &mut Strip { inputs, scratch, columns: rays.columns, x, rows: rows.clone(), pixels, pitch };
            for spans in strips.crossing(rays, rows.clone()) {
                strip.paint(spans, Rows::all_in(N::mask(true)), false);
            }
            pick_again(&in_swath, left as i32..(left + panes.len()) as i32, &mut in_strip);
            Layers { strips, rays, panes, bin, sprites: &in_strip }.lay_over(strip);
            for quad in &quads {
                strip.overlay(quad);
            }
            if narrow {
                for (row, painted) in all.chunks_mut(width).zip(spare.chunks(N::COUNT)) {
                    row[left..left + panes.len()].copy_from_slice(&painted[..panes.len()]);
                }
            }
        }
    }
}
