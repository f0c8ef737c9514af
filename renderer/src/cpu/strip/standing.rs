//! The ramps of the sprites that face the eye, found once for a band.
//!
//! Such a sprite has the same knots in every column. So here a lane is one of its ramps, and a strip then only adds its
//! own places across the picture. The pixels are those of the general kernel, which the reference keeps to.

use std::ops::Range;

use embercast_shaders::{FACING, HEADROOM, ONE, SMOOTH, TABLE_WORDS};

use crate::cpu::Inputs;
use crate::cpu::fixed::quotient;
use crate::cpu::lanes::{Lanes, MOST_LANES, Xy};
use crate::cpu::ramp::{Ramp, table_entry};
use crate::cpu::spans::{Columns, Spans};
use crate::data::Sprite;

/// Some rows of a sprite, with their ramp at the first of them and at the left edge of its picture.
pub(in crate::cpu) struct Stretch {
    pub(super) rows: Range<i32>,
    pub(super) ramp: Ramp<i32>,
}

/// Adds a sprite's stretches in some rows, from the top down. It adds none if its columns differ in more than their texels.
#[inline(always)]
pub(in crate::cpu) fn add_stretches<N: Lanes>(
    inputs: &Inputs<'_>,
    sprite: &Sprite,
    rows: &Range<i32>,
    stretches: &mut Vec<Stretch>,
) {
    let view = &inputs.view;
    if N::COUNT == 1 || sprite.placing != FACING || view.flashlight != 0 || view.finish == SMOOTH {
        return;
    }
    let span = &sprite.span;
    let end = span.bottom.min(rows.end);
    let mut top = span.top.max(rows.start);
    while top < end {
        let mut firsts = [span.top as u32; MOST_LANES];
        let mut lasts = firsts;
        let mut ends = [0; MOST_LANES];
        let mut count = 0;
        while top < end && count < N::COUNT {
            let (stride, _) = view.stride_at(top, false);
            firsts[count] = (top & -stride).max(span.top) as u32;
            top = (top & -stride) + stride;
            lasts[count] = top.min(span.bottom - 1) as u32;
            ends[count] = top.min(end);
            count += 1;
        }
        let ramps = ramps_between(inputs, sprite, [N::load(&firsts), N::load(&lasts)]).map(N::each);
        for lane in 0..count {
            let ramp = ramps.map(|field| field[lane]);
            stretches.push(Stretch { rows: firsts[lane] as i32..ends[lane], ramp });
        }
    }
}

/// Each lane's ramp from one row of a sprite to another.
#[inline(always)]
fn ramps_between<N: Lanes>(inputs: &Inputs<'_>, sprite: &Sprite, [first, last]: [N; 2]) -> Ramp<N> {
    let view = &inputs.view;
    let atlas = inputs.grid.atlas;
    let span = &Spans { u: N::from(0), ..Spans::from(&sprite.span) };
    let column = &Columns { direction: Xy::splat(0), side: N::from(0) };
    let mut knots = [view.upright_knot(column, span, first), view.upright_knot(column, span, last)];
    for knot in &mut knots {
        if knot.is_bright().any() {
            *knot =
                knot.within_headroom((sprite.span.texture * TABLE_WORDS + HEADROOM).look_up(atlas).into());
        }
        if view.fog_reach != 0 {
            *knot = view.fogged(knot);
        }
    }
    let entry = table_entry(sprite.span.texture, sprite.span.footprint);
    let texture = [entry.look_up(atlas).into(), (entry + 1).look_up(atlas).into()];
    Ramp::between(&knots[0], &knots[1], quotient(ONE.into(), (last - first).at_least(1)), texture)
}
