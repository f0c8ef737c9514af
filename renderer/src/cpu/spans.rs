//! A column and a span for each lane, field by field.

pub(super) use embercast_shaders::Spans;
use embercast_shaders::{CEILING, FAR, FRACTION, Span};

use super::fixed::mul16;
use super::lanes::{Lanes, MOST_LANES, Xy};

#[derive(Clone, Copy)]
pub(super) struct Columns<N> {
    pub(super) direction: Xy<N>,
    pub(super) side: N,
}

/// What is done with a span in each lane.
pub(super) trait SpanLanes<N> {
    fn of<'a>(span: impl Fn(usize) -> &'a Span) -> Self;
    /// Writes each lane's span.
    fn put_in(&self, spans: &mut [Span; MOST_LANES]);
    /// An upright's light, from the bottom up.
    fn light(&self) -> [N; 3];
    /// A mask of the floors and ceilings.
    fn planes(&self) -> N;
    /// A row, or the nearest that the span has.
    fn nearest_row(&self, y: i32) -> N;
}

impl<N: Lanes> SpanLanes<N> for Spans<N> {
    #[inline(always)]
    fn of<'a>(span: impl Fn(usize) -> &'a Span) -> Self {
        let [a, b, c, d] = quarter(&span, 0);
        let [e, f, g, h] = quarter(&span, 1);
        let [i, j, k, l] = quarter(&span, 2);
        let [m, n, o, p] = quarter(&span, 3);
        Self::from([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p])
    }

    #[inline(always)]
    fn put_in(&self, spans: &mut [Span; MOST_LANES]) {
        put_records(self.fields().as_chunks().0, bytemuck::must_cast_mut(spans));
    }

    #[inline(always)]
    fn light(&self) -> [N; 3] {
        [self.light_low, self.light_middle, self.light_high]
    }

    #[inline(always)]
    fn planes(&self) -> N {
        self.kind.below(CEILING + 1)
    }

    #[inline(always)]
    fn nearest_row(&self, y: i32) -> N {
        (self.bottom - 1).at_most(y).at_least(self.top)
    }
}

/// A sprite's place across its picture, in a column with some tangent.
#[inline(always)]
pub(super) fn across<N: Lanes>(u: N, u_rate: N, side: N) -> N {
    u.wrapping_add(mul16(side, u_rate)).within(0, FRACTION)
}

/// Writes a record of four quarters for each lane, from their fields.
#[inline(always)]
pub(super) fn put_records<N: Lanes>(quarters: &[[N; 4]], records: &mut [[[i32; 4]; 4]; MOST_LANES]) {
    for (number, fields) in quarters.iter().enumerate() {
        N::records(
            *fields,
            #[inline(always)]
            |lane, quarter| records[lane][number] = quarter,
        );
    }
}

/// Four fields of each lane's span.
#[inline(always)]
fn quarter<'a, N: Lanes>(span: &impl Fn(usize) -> &'a Span, number: usize) -> [N; 4] {
    N::transposed(
        #[inline(always)]
        |lane| bytemuck::must_cast_ref::<_, [[i32; 4]; 4]>(span(lane))[number],
    )
}

/// The rows of each lane from `top` to just above `bottom`.
#[derive(Clone, Copy)]
pub(super) struct Rows<N> {
    pub(super) top: N,
    pub(super) bottom: N,
}

impl<N: Lanes> Rows<N> {
    /// Every row, in the lanes of a mask.
    #[inline(always)]
    pub(super) fn all_in(lanes: N) -> Self {
        Self { top: 0.into(), bottom: lanes & FAR }
    }

    /// These, in the lanes of a mask alone.
    #[inline(always)]
    pub(super) fn only_in(self, lanes: N) -> Self {
        Self { bottom: self.bottom & lanes, ..self }
    }

    /// A mask of the lanes that have any.
    #[inline(always)]
    pub(super) fn some(&self) -> N {
        self.top.below(self.bottom)
    }

    /// A mask of the lanes that have a row.
    #[inline(always)]
    pub(super) fn has_row(&self, y: i32) -> N {
        N::from(y).below(self.bottom) & !N::from(y).below(self.top)
    }

    /// How many each has.
    #[inline(always)]
    pub(super) fn count(&self) -> N {
        (self.bottom - self.top).at_least(0)
    }
}
