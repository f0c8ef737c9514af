//! A swath is up to a tile's width of columns, from the top of the picture to the bottom. One thread casts their rays, and
//! sorts the spans into passes, which a painter takes with a span in each lane.

use std::any::Any;
use std::ops::Range;

use embercast_shaders::{FAR, FRACTION, Span};

use super::Inputs;
use super::cast::{Lists, cast_rays};
use super::lanes::{Lanes, MOST_LANES, Work, Xy};
use super::ray::{Ray, Unlit, light_panes, light_uprights};
use super::spans::{Columns, SpanLanes, Spans};
use crate::data::Column;

/// The bytes that a processor fetches at once.
pub(super) const CACHE_LINE: usize = 64;
/// Spans that miss each other by fewer rows than this may still be one surface, seen at a slant.
const SLANT: i32 = 16;

#[derive(Debug, Default)]
pub(super) struct Swath {
    pub(super) left: i32,
    /// What each ray found, and its panes from near to far.
    pub(super) columns: Vec<Column>,
    pub(super) panes: Vec<Vec<Span>>,
    /// The greatest depth that any ray came to.
    pub(super) reach: i32,
    /// The [`Strips`] of the lanes that it was last cast for.
    strips: Option<Box<dyn Any + Send + Sync>>,
    /// The rays of the strip in hand.
    rays: [Ray; MOST_LANES],
    lists: Lists,
}

/// A pass has planes alone, or uprights alone. A lane that takes no part in it has no rows.
pub(super) struct Strips<N> {
    pub(super) each: Vec<StripOfRays<N>>,
    passes: Vec<Spans<N>>,
    /// The rows that any lane has in each pass.
    rows: Vec<Range<i32>>,
}

/// A ray for each lane. Lanes that are left over have the last again.
pub(super) struct StripOfRays<N> {
    pub(super) columns: Columns<N>,
    /// The rows in which any has a pane.
    pub(super) pane_rows: Range<i32>,
    /// The numbers of its passes, which have each lane's spans from the top down.
    passes: Range<usize>,
}

/// The work of casting a swath of some columns.
pub(super) struct Cast<'a> {
    pub(super) inputs: &'a Inputs<'a>,
    pub(super) columns: Range<i32>,
    pub(super) swath: &'a mut Swath,
}

impl Work for Cast<'_> {
    #[inline(always)]
    fn run<N: Lanes>(self) {
        let Self { inputs, columns, swath } = self;
        swath.left = columns.start;
        let kept = swath.strips.take().and_then(|strips| strips.downcast::<Strips<N>>().ok());
        let mut strips =
            kept.unwrap_or_else(|| Box::new(Strips { each: vec![], passes: vec![], rows: vec![] }));
        strips.each.clear();
        strips.passes.clear();
        strips.rows.clear();
        swath.columns.clear();
        swath.panes.resize_with(columns.len(), Vec::new);
        for (number, panes) in swath.panes.chunks_mut(N::COUNT).enumerate() {
            let rays = &mut swath.rays[..panes.len()];
            cast_rays::<N>(inputs, swath.left + (number * N::COUNT) as i32, rays, &mut swath.lists);
            N::compiled(
                #[inline(always)]
                || strips.add(inputs, rays, &swath.lists.unlit),
            );
            for (ray, panes) in rays.iter_mut().zip(panes) {
                swath.columns.push(ray.column);
                std::mem::swap(&mut ray.panes, panes);
            }
        }
        swath.reach = swath.columns.iter().map(|column| column.reach).max().unwrap_or(0);
        swath.strips = Some(strips);
    }
}

impl Swath {
    /// # Panics
    ///
    /// If it was last cast for other lanes.
    #[inline(always)]
    pub(super) fn strips<N: Lanes>(&self) -> &Strips<N> {
        let strips = self.strips.as_ref().and_then(|strips| strips.downcast_ref());
        strips.expect("rays are painted by the painter that they were cast for")
    }

    /// For each ray that was cast for the reference: what it found, its spans from the top down, and then its panes.
    pub(super) fn rays(&self) -> impl Iterator<Item = (Column, Vec<Span>)> {
        let strips = self.strips::<i32>();
        strips.each.iter().enumerate().map(|(number, strip)| {
            let spans = strips.passes[strip.passes.clone()].iter().map(Span::from);
            (self.columns[number], spans.chain(self.panes[number].iter().copied()).collect())
        })
    }
}

impl<N: Lanes> Strips<N> {
    #[inline(always)]
    fn add(&mut self, inputs: &Inputs<'_>, rays: &mut [Ray], unlit: &[Unlit]) {
        light_panes::<N>(inputs, rays, unlit);
        let ray = |lane: usize| &rays[lane.min(rays.len() - 1)];
        let [x, y, side, count] = N::transposed(
            #[inline(always)]
            |lane| {
                let Column { direction, side, spans, .. } = ray(lane).column;
                [direction.x, direction.y, side, spans]
            },
        );
        let [panes, ..] = N::transposed(
            #[inline(always)]
            |lane| [ray(lane).column.pane_rows, 0, 0, 0],
        );
        let pane_rows = (panes & FRACTION).least()..(panes >> 16).greatest();
        let first = self.passes.len();
        let mut done = N::from(0);
        while done.below(count).any() {
            let numbers = done.at_most(count - 1).each();
            let mut next = [&rays[0].spans[0]; MOST_LANES];
            for (lane, span) in next[..N::COUNT].iter_mut().enumerate() {
                *span = &ray(lane).spans[numbers[lane] as usize];
            }
            let spans = self.passes.push_mut(Spans::<N>::of(|lane| next[lane]));
            let taken = lanes_to_take(spans, done.below(count));
            spans.bottom = taken.select(spans.bottom, spans.top);
            light_uprights(inputs, spans, unlit);
            self.rows.push(taken.select(spans.top, FAR.into()).least()..(taken & spans.bottom).greatest());
            done = done - taken;
        }
        let columns = Columns { direction: Xy { x, y }, side };
        self.each.push(StripOfRays { columns, pane_rows, passes: first..self.passes.len() });
    }

    /// Starts to bring those of a strip's passes into the cache that have any of some rows.
    #[inline(always)]
    pub(super) fn prefetch(&self, strip: &StripOfRays<N>, rows: Range<i32>) {
        for spans in self.crossing(strip, rows) {
            let first: *const u32 = std::ptr::from_ref(spans).cast();
            for word in (0..size_of::<Spans<N>>() / 4).step_by(CACHE_LINE / 4) {
                N::prefetch(first.wrapping_add(word));
            }
        }
    }

    /// A strip's passes that have any of some rows.
    #[inline(always)]
    pub(super) fn crossing(
        &self,
        strip: &StripOfRays<N>,
        rows: Range<i32>,
    ) -> impl Iterator<Item = &Spans<N>> {
        let passes = self.passes[strip.passes.clone()].iter().zip(&self.rows[strip.passes.clone()]);
        passes.filter(move |(_, own)| (own.start < rows.end) & (own.end > rows.start)).map(|(spans, _)| spans)
    }
}

/// Of the lanes in a mask, that with the highest span, and those whose spans are like it and beside it.
#[inline(always)]
fn lanes_to_take<N: Lanes>(spans: &Spans<N>, lanes: N) -> N {
    let tops = lanes.select(spans.top, FAR.into());
    let highest = tops.equals(tops.least());
    let alike = lanes & if (highest & spans.planes()).any() { spans.planes() } else { !spans.planes() };
    let end = (highest & alike).select(spans.bottom, FAR.into()).least();
    alike & spans.top.below(end + SLANT)
}
