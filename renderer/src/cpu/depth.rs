//! Which rows of a span, a pane or a sprite lie behind which.

use std::ops::Range;

use embercast_shaders::{FLOOR, LARGEST_SCALE, SCALE_BITS, Span};

use super::fixed::{div16, mul16};
use super::lanes::Lanes;
use super::spans::{Columns, Rows, Spans, across};
use crate::data::{Sprite, View};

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
    pub(super) fn of(panes: &'a [Span]) -> Self {
        Self { left: panes, done: 0 }
    }

    /// Takes the farthest pane that has any of some rows. It gives all of its rows that are left, if it is at least this
    /// deep, or else, if it may be `cut`, those that are.
    #[inline(always)]
    pub(super) fn take_behind(
        &mut self,
        view: &View,
        rows: &Range<i32>,
        depth: i32,
        cut: bool,
    ) -> Option<(&'a Span, Rows<i32>)> {
        while let [nearer @ .., farthest] = self.left
            && (farthest.bottom <= rows.start || farthest.top >= rows.end)
        {
            self.left = nearer;
        }
        let (farthest, nearer) = self.left.split_last()?;
        let rest = rest_of(farthest, self.done);
        if rest.near >= depth {
            *self = Self { left: nearer, done: 0 };
            return Some((farthest, Rows { top: rest.top, bottom: rest.bottom }));
        }
        let rows = view.rows_behind(&Spans::<i32>::from(&rest), depth);
        (cut && rows.top < rows.bottom).then(|| {
            self.done += rows.bottom - rows.top;
            (farthest, rows)
        })
    }
}

/// The rows of a span that lie behind a depth. If it is a plane, it passes that depth at `row`.
#[inline(always)]
fn rows_past<N: Lanes>(span: &Spans<N>, depth: N, row: N) -> Rows<N> {
    let Spans { top, bottom, .. } = *span;
    let behind = depth.below(span.far);
    let cut = behind & span.near.below(depth);
    let floor = span.kind.equals(FLOOR);
    Rows {
        top: (cut & !floor).select(row.at_least(top), top),
        bottom: (cut & floor).select(row.at_most(bottom), behind.select(bottom, top)),
    }
}

impl View {
    /// The rows of a span that lie behind a depth.
    #[inline(always)]
    pub(super) fn rows_behind<N: Lanes>(&self, span: &Spans<N>, depth: N) -> Rows<N> {
        let mut row = span.top;
        if (span.near.below(depth) & depth.below(span.far)).any() {
            row = self.row_below(span.base + self.eye.z + mul16(span.rate, depth), depth);
        }
        rows_past(span, depth, row)
    }

    /// The pixels that a cell spans at some depth, with [`SCALE_BITS`] after the point.
    #[inline(always)]
    pub(super) fn scale_at<N: Lanes>(&self, depth: N) -> N {
        (div16(self.focal.into(), depth) >> (8 - SCALE_BITS)).within(1, LARGEST_SCALE)
    }

    /// The rows of a span that lie behind a sprite. With its scale at hand, this needs no division.
    #[inline(always)]
    pub(super) fn rows_behind_sprite<N: Lanes>(&self, span: &Spans<N>, depth: i32, scale: i32) -> Rows<N> {
        let eye_row = (self.middle_row() + mul16(self.pitch, self.focal)) >> (8 - SCALE_BITS);
        // An upright has no height, so for one these mean nothing, and may wrap.
        let height = span.base.wrapping_add(mul16(span.rate, depth.into()));
        let row = N::from(eye_row).wrapping_sub(mul16(height, scale.into()));
        rows_past(span, depth.into(), row >> SCALE_BITS)
    }
}

/// A sprite's slice of a column.
#[inline(always)]
pub(super) fn slice_of<N: Lanes>(sprite: &Sprite, column: &Columns<N>) -> Spans<N> {
    let span = Spans::<N>::from(&sprite.span);
    Spans { u: across(span.u, sprite.u_rate.into(), column.side), ..span }
}
