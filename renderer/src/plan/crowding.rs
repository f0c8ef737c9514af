//! The most spans and panes that a column can have, which is the room that a GPU must keep for them.
//!
//! A ray never turns back along either axis. So it finds no more than the dearest path of that kind through the cells that
//! its screen tile looks across.

use embercast_scene::{Cell, Shape};
use embercast_shaders::{MOST_PANES, ONE, SEEN_THROUGH, TALL};
use glam::{IVec2, Vec2};

use super::Room;
use super::cells::{Edge, crest, has_leaf};
use super::sight::{QUARTERS, SLACK, Sight};
use crate::data::View;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Crowding {
    pub(crate) spans: i32,
    pub(crate) panes: i32,
    /// The prisms that may cut its window in two. Each part then has its own copy of the panes behind.
    cuts: i32,
}

/// The rays of one column of screen tiles.
struct Wedge<'a> {
    view: &'a View,
    room: Room<'a>,
    sight: &'a Sight,
    /// The ways that its left edge and its right one go.
    edges: [Vec2; 2],
}

/// For each column of screen tiles, from the left.
pub(super) fn of_tiles(view: &View, room: Room<'_>, sight: &Sight) -> Vec<Crowding> {
    // No span is less than a row. A pane is added before the farthest goes.
    let most = Crowding {
        spans: view.size.y,
        panes: if view.shaped != 0 { MOST_PANES + 1 } else { i32::MAX },
        cuts: 0,
    };
    if view.storeys > 1 {
        return vec![most; view.tiles_across as usize];
    }
    let row = &mut Vec::new();
    let of_tile = |tile: i32| {
        let wedge = Wedge { view, room, sight, edges: view.tile_edges(tile) };
        let quarters = QUARTERS.into_iter().filter(|signs| wedge.may_go(*signs));
        let found = quarters.fold(Crowding::default(), |found, signs| found.or(wedge.sweep(signs, row)));
        // One more closes a column that meets nothing.
        let spans = found.spans.saturating_add(1);
        let panes = found.panes.saturating_mul(found.cuts + 1);
        Crowding { spans: most.spans.min(spans), panes: most.panes.min(panes), ..found }
    };
    (0..view.tiles_across).map(of_tile).collect()
}

impl Wedge<'_> {
    fn may_go(&self, signs: IVec2) -> bool {
        let [left, right] = self.edges.map(|edge| edge * signs.as_vec2());
        left.max(right).min_element() > -SLACK
    }

    fn crosses(&self, at: IVec2) -> bool {
        let middle = (at * ONE + ONE / 2 - self.view.eye.truncate()).as_vec2() / ONE as f32;
        let reach = |edge: Vec2| edge.abs().element_sum() * (0.5 + SLACK);
        let [left, right] = self.edges;
        left.perp_dot(middle) >= -reach(left) && right.perp_dot(middle) <= reach(right)
    }

    /// The dearest path in one quarter round the eye. `row` has that to each cell of the row in hand.
    fn sweep(&self, signs: IVec2, row: &mut Vec<Option<Crowding>>) -> Crowding {
        let cells = self.room.cells;
        let home: IVec2 = self.view.eye.truncate() >> 16;
        let Some(own) = cells.get(home, 0) else { return Crowding::default() };
        let within = self.within(home, &own.cell);
        let mut most = within.plus(Crowding::ending(&own.cell));
        row.clear();
        row.push(Some(within));
        let mut first: usize = 1;
        for y in 0.. {
            for x in first.. {
                let before = x.checked_sub(1).and_then(|x| row[x]);
                if x == row.len() {
                    if before.is_none() {
                        break;
                    }
                    row.push(None);
                }
                let at = home + IVec2::new(x as i32, y) * signs;
                let sources = [(before, signs * IVec2::X), (row[x], signs * IVec2::Y)];
                row[x] =
                    cells.open(at, 0).filter(|_| self.crosses(at) && self.sight.sees(at)).and_then(|space| {
                        let arrivals = sources.into_iter().filter_map(|(path, step)| {
                            Some(path?.plus(Crowding::crossing(&cells.get(at - step, 0)?.cell, &space.cell)))
                        });
                        let path = arrivals.reduce(Crowding::or)?.plus(self.within(at, &space.cell));
                        most = most.or(path.plus(Crowding::ending(&space.cell)));
                        Some(path)
                    });
            }
            let Some(reached) = row.iter().position(Option::is_some) else { break };
            first = reached;
        }
        most
    }

    /// What a ray may pass inside a cell: its leaf, and its prisms.
    fn within(&self, at: IVec2, cell: &Cell) -> Crowding {
        let leaf = if has_leaf(cell) { Crowding::planes(cell) } else { Crowding::default() };
        let Room { cells, prisms, .. } = self.room;
        let first = cells.get(at, 0).map_or(0, |space| prisms.first(cells, at, space));
        let count = prisms.listing().list(first).count() as i32;
        prisms.listing().list(first).fold(leaf, |sum, listed| {
            // Where a ray enters it, leaves it, or crosses its cell's edges, each plane in that cell may be cut.
            let spans = ((listed.prism.top - listed.prism.bottom) >> 16) + 4 + 4 * (count + 2);
            let has_panes = listed.prism.is(SEEN_THROUGH) || cell.water != Cell::DRY;
            sum.plus(Crowding { spans, panes: if has_panes { MOST_PANES + 1 } else { 0 }, cuts: 1 })
        })
    }
}

impl Crowding {
    pub(crate) const fn of(spans: i32, panes: i32) -> Self {
        Self { spans, panes, cuts: 0 }
    }

    /// This, or so many spans and panes if that is less.
    pub(crate) fn within(self, spans: i32, panes: i32) -> Self {
        Self { spans: self.spans.min(spans), panes: self.panes.min(panes), ..self }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            spans: self.spans.saturating_add(other.spans),
            panes: self.panes.saturating_add(other.panes),
            cuts: self.cuts + other.cuts,
        }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            spans: self.spans.max(other.spans),
            panes: self.panes.max(other.panes),
            cuts: self.cuts.max(other.cuts),
        }
    }

    /// A cell's floor, its ceiling or its sky, and the surface of its water.
    fn planes(here: &Cell) -> Self {
        Self::of(2, (here.water != Cell::DRY).into())
    }

    /// Those, and a wall or a leaf.
    fn ending(here: &Cell) -> Self {
        Self::planes(here).plus(Self::of(tiers(Cell::length(here.low), Cell::length(here.high)), 0))
    }

    fn crossing(here: &Cell, next: &Cell) -> Self {
        let plain = |cell: &Cell| {
            let level = cell.shape == Shape::Open && cell.rise == 0;
            level.then_some((cell.low, cell.high, cell.sky, cell.floor, cell.ceiling, cell.water))
        };
        if plain(here).is_some() && plain(here) == plain(next) {
            return Self::default();
        }
        let edge = Edge::between(here, next);
        let low = Cell::length(here.low);
        let all = tiers(low, edge.summit);
        // Rounding may give a step or a lintel a row of one more tier.
        let between = |low: i32, high: i32| all.min((high >> 16) - (low >> 16) + 2).max(1);
        let step = if edge.step { between(low, crest(next)) } else { 0 };
        let lintel = if edge.lintel { between(Cell::length(next.high), edge.summit) } else { 0 };
        let spans = if next.shape == Shape::Sliding { step + lintel + all } else { step + lintel };
        Self::planes(here).plus(Self {
            spans,
            panes: all * (i32::from(edge.pane) + i32::from(edge.pool_side)),
            cuts: 0,
        })
    }
}

/// The most spans that an upright between two heights is cut into.
fn tiers(low: i32, high: i32) -> i32 {
    if high - low > TALL { ((high - 1) >> 16) - (low >> 16) + 1 } else { 1 }
}
