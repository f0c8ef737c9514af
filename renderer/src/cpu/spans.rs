//! A column and a span for each lane, field by field. Their twins in `data` document the fields.

use embercast_shaders::CEILING;

use super::lanes::{Lanes, Xy};
use crate::data::{Column, Span};

const WORDS: usize = size_of::<Span>() / 4;

#[derive(Clone, Copy)]
pub(super) struct Columns<N> {
    pub(super) direction: Xy<N>,
    pub(super) side: N,
}

impl<N: Lanes> Columns<N> {
    #[inline(always)]
    pub(super) fn of<'a>(column: impl Fn(usize) -> &'a Column) -> Self {
        let [x, y, side, _] = N::transposed(
            #[inline(always)]
            |lane| bytemuck::must_cast_ref::<_, [[i32; 4]; 2]>(column(lane))[0],
        );
        Self { direction: Xy { x, y }, side }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Spans<N> {
    pub(super) top: N,
    pub(super) bottom: N,
    pub(super) kind: N,
    pub(super) texture: N,
    pub(super) near: N,
    pub(super) far: N,
    pub(super) base: N,
    pub(super) rate: N,
    pub(super) u: N,
    pub(super) footprint: N,
    pub(super) light: [N; 3],
    pub(super) lean: N,
}

/// Four words of each lane's span.
#[inline(always)]
fn fields<'a, N: Lanes>(span: &impl Fn(usize) -> &'a Span, first: usize) -> [N; 4] {
    N::transposed(
        #[inline(always)]
        |lane| {
            let words: &[i32; WORDS] = bytemuck::must_cast_ref(span(lane));
            bytemuck::pod_read_unaligned(bytemuck::must_cast_slice(&words[first..first + 4]))
        },
    )
}

impl<N: Lanes> Spans<N> {
    #[inline(always)]
    pub(super) fn of<'a>(span: impl Fn(usize) -> &'a Span) -> Self {
        let [top, bottom, kind, texture] = fields(&span, 0);
        let [near, far, base, rate] = fields(&span, 4);
        let [u, footprint, ..] = fields(&span, 8);
        let [low, middle, high, lean] = fields(&span, 10);
        Self {
            top,
            bottom,
            kind,
            texture,
            near,
            far,
            base,
            rate,
            u,
            footprint,
            light: [low, middle, high],
            lean,
        }
    }

    /// One span in every lane.
    #[inline(always)]
    pub(super) fn splat(span: &Span) -> Self {
        let [low, middle, high]: [i32; 3] = bytemuck::must_cast(span.light);
        Self {
            top: span.top.into(),
            bottom: span.bottom.into(),
            kind: span.kind.into(),
            texture: span.texture.into(),
            near: span.near.into(),
            far: span.far.into(),
            base: span.base.into(),
            rate: span.rate.into(),
            u: span.u.into(),
            footprint: span.footprint.into(),
            light: [low.into(), middle.into(), high.into()],
            lean: span.lean.into(),
        }
    }

    /// A mask of the floors and ceilings.
    #[inline(always)]
    pub(super) fn planes(&self) -> N {
        self.kind.below(CEILING + 1)
    }

    /// A row, or the nearest that the span has.
    #[inline(always)]
    pub(super) fn nearest_row(&self, y: i32) -> N {
        (self.bottom - 1).at_most(y).at_least(self.top)
    }
}

/// The rows of each lane from `top` to just above `bottom`.
#[derive(Clone, Copy)]
pub(super) struct Rows<N> {
    pub(super) top: N,
    pub(super) bottom: N,
}

impl<N: Lanes> Rows<N> {
    /// A mask of the lanes that have any.
    #[inline(always)]
    pub(super) fn some(&self) -> N {
        self.top.below(self.bottom)
    }
}
