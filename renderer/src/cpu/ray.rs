//! What a column's ray has found, and the lighting of its uprights, which is done for many columns at once.

use embercast_shaders::{FLOOR, FRACTION, GLOWING, Span};
use glam::IVec2;

use super::Inputs;
use super::lanes::{Lanes, Xy};
use super::probe::Probe;
use super::spans::{SpanLanes, Spans};
use crate::data::Column;

/// How a span enters its column's window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// It fills it from the top.
    Upper,
    /// It fills it from the bottom.
    Lower,
    /// It is seen through.
    Pane,
}

/// What one column shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Ray {
    pub(super) column: Column,
    /// From top to bottom.
    pub(super) spans: Vec<Span>,
    /// While it is cast, the spans below its window, from the bottom up.
    pub(super) lowers: Vec<Span>,
    /// From near to far.
    pub(super) panes: Vec<Span>,
}

impl Ray {
    /// Takes in the spans below its last window, which is full, and counts what it has.
    #[inline(always)]
    pub(super) fn finish(&mut self) {
        self.column.uppers = self.spans.len() as i32;
        while let Some(span) = self.lowers.pop() {
            self.spans.push(span);
        }
        self.column.spans = self.spans.len() as i32;
        self.column.panes = self.panes.len() as i32;
        let top = self.panes.iter().map(|pane| pane.top).min().unwrap_or(FRACTION);
        let bottom = self.panes.iter().map(|pane| pane.bottom).max().unwrap_or(0);
        self.column.pane_rows = top | (bottom << 16);
    }

    /// Adds a level pane, or joins it to the last. So one pool is one pane, however uneven its bed.
    pub(super) fn add_sheet(&mut self, sheet: Span, most: usize) {
        let lie = |it: &Span| (it.kind, it.texture, it.base, it.light_low, it.light_middle, it.light_high);
        let adjoins = |last: &Span| {
            if sheet.kind == FLOOR { last.top == sheet.bottom } else { last.bottom == sheet.top }
        };
        match self.panes.last_mut() {
            Some(last) if lie(last) == lie(&sheet) && adjoins(last) => {
                last.top = last.top.min(sheet.top);
                last.bottom = last.bottom.max(sheet.bottom);
                last.far = sheet.far;
            }
            _ => self.add_pane(sheet, most),
        }
    }

    /// Adds a pane behind those that are no farther. If there are then more than `most`, the farthest goes.
    pub(super) fn add_pane(&mut self, pane: Span, most: usize) {
        let place = self.panes.iter().rposition(|other| other.near <= pane.near).map_or(0, |place| place + 1);
        self.panes.insert(place, pane);
        self.panes.truncate(most);
    }
}

/// What an upright needs to get its light. Until it has, its `lean` is one more than the number of this in a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unlit {
    pub(super) probe: Probe,
    /// A step of one cell along its texture.
    pub(super) right: IVec2,
}

/// Lights those of some spans that have rows and wait for light.
#[inline(always)]
pub(super) fn light_uprights<N: Lanes>(inputs: &Inputs<'_>, spans: &mut Spans<N>, unlit: &[Unlit]) {
    let waiting = spans.top.below(spans.bottom) & !spans.planes() & !spans.lean.equals(0);
    if !waiting.any() {
        return;
    }
    // The other lanes work on one of those again.
    let numbers = (waiting.select(spans.lean, (waiting & spans.lean).greatest().into()) - 1).each();
    let of_lane = |lane: usize| &unlit[numbers[lane] as usize];
    let facing = inputs.facing(&Probe::<N>::of(|lane| &of_lane(lane).probe));
    let [x, y, ..] = N::transposed(
        #[inline(always)]
        |lane| [of_lane(lane).right.x, of_lane(lane).right.y, 0, 0],
    );
    spans.lean = waiting.select(facing.lean.dot(Xy { x, y }) >> 16, spans.lean);
    let lit = waiting & !spans.kind.equals(GLOWING);
    spans.light_low = lit.select(facing.light[0], spans.light_low);
    spans.light_middle = lit.select(facing.light[1], spans.light_middle);
    spans.light_high = lit.select(facing.light[2], spans.light_high);
}

/// Lights the panes of a ray in each lane.
#[inline(always)]
pub(super) fn light_panes<N: Lanes>(inputs: &Inputs<'_>, rays: &mut [Ray], unlit: &[Unlit]) {
    let none = &Span::default();
    for number in 0..rays.iter().map(|ray| ray.panes.len()).max().unwrap_or(0) {
        let mut spans =
            Spans::<N>::of(|lane| rays.get(lane).and_then(|ray| ray.panes.get(number)).unwrap_or(none));
        light_uprights(inputs, &mut spans, unlit);
        let light_low = spans.light_low.each();
        let light_middle = spans.light_middle.each();
        let light_high = spans.light_high.each();
        let lean = spans.lean.each();
        for (lane, ray) in rays.iter_mut().enumerate() {
            let Some(pane) = ray.panes.get_mut(number) else { continue };
            pane.light_low = light_low[lane];
            pane.light_middle = light_middle[lane];
            pane.light_high = light_high[lane];
            pane.lean = lean[lane];
        }
    }
}
