//! What a column's ray has found, and the lighting of its uprights, which is done for many columns at once.

use embercast_shaders::{GLOWING, Span, TILE};
use glam::IVec2;

use super::Inputs;
use super::lanes::{Lanes, Work};
use super::light::with_light;
use super::probe::Probe;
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ray {
    pub(crate) column: Column,
    /// From top to bottom.
    pub(crate) spans: Vec<Span>,
    /// From near to far.
    pub(crate) panes: Vec<Span>,
    /// For each row of screen tiles, the numbers of its first span and its last.
    bands: Vec<[u16; 2]>,
}

impl Ray {
    /// The spans that have rows in the row of screen tiles that starts at `top`.
    #[inline(always)]
    pub(super) fn spans_from(&self, top: i32) -> &[Span] {
        let [first, last] = self.bands[(top / TILE) as usize].map(usize::from);
        &self.spans[first..=last]
    }

    /// Adds a span next to the window.
    #[inline(always)]
    pub(super) fn add(&mut self, way: Way, span: Span) {
        self.spans.insert(self.column.uppers as usize, span);
        self.column.spans += 1;
        self.column.uppers += i32::from(way == Way::Upper);
    }

    /// Adds a pane behind those that are no farther. If there are then more than `most`, the farthest goes.
    pub(super) fn add_pane(&mut self, pane: Span, most: usize) {
        let place = self.panes.iter().rposition(|other| other.near <= pane.near).map_or(0, |place| place + 1);
        self.panes.insert(place, pane);
        self.panes.truncate(most);
        self.column.panes = self.panes.len() as i32;
    }

    /// One of its spans, or of the panes, which are numbered after those.
    fn span_mut(&mut self, number: usize) -> &mut Span {
        match number.checked_sub(self.spans.len()) {
            Some(pane) => &mut self.panes[pane],
            None => &mut self.spans[number],
        }
    }

    /// A search in each tile would read far more of the spans from memory.
    pub(super) fn find_bands(&mut self, rows: i32) {
        self.bands.resize((rows + TILE - 1) as usize / TILE as usize, [0; 2]);
        let mut index = 0;
        let mut end = self.spans[0].bottom;
        let mut holding = |y: i32| {
            while end <= y {
                index += 1;
                end = self.spans[usize::from(index)].bottom;
            }
            index
        };
        for (band, top) in self.bands.iter_mut().zip((0..).map(|band: i32| band * TILE)) {
            *band = [holding(top), holding((top + TILE).min(rows) - 1)];
        }
    }
}

/// An upright span that has yet to get its light.
#[derive(Clone, Copy)]
pub(super) struct Unlit {
    /// Its ray, among those that are cast together; and its number there.
    pub(super) ray: usize,
    pub(super) number: usize,
    pub(super) probe: Probe,
    /// A step of one cell along its texture.
    pub(super) right: IVec2,
}

/// The work of lighting some rays' uprights, one to a lane.
pub(super) struct LightUprights<'a> {
    pub(super) inputs: &'a Inputs<'a>,
    pub(super) unlit: &'a [Unlit],
    pub(super) rays: &'a mut [Ray],
}

impl Work for LightUprights<'_> {
    #[inline(always)]
    fn run<N: Lanes>(self) {
        N::compiled(
            #[inline(always)]
            || {
                for some in self.unlit.chunks(N::COUNT) {
                    // Lanes that have no span of their own work on the last again.
                    let facing = self.inputs.facing::<N>(|lane| &some[lane.min(some.len() - 1)].probe);
                    let [low, middle, high] = facing.light;
                    let low = low.each();
                    let middle = middle.each();
                    let high = high.each();
                    let lean = facing.lean.each();
                    for (lane, unlit) in some.iter().enumerate() {
                        let span = self.rays[unlit.ray].span_mut(unlit.number);
                        span.lean = lean(lane).dot(unlit.right) >> 16;
                        if span.kind != GLOWING {
                            *span = with_light(*span, [low[lane], middle[lane], high[lane]]);
                        }
                    }
                }
            },
        );
    }
}
