//! Cuts a frame into rounds, each of which fits the GPU's buffers and is soon done. Most frames are one round.

use std::ops::Range;

use bytemuck::Zeroable;
use embercast_shaders::{MAX_COLUMNS, ROUND_IN_TILE, ROUND_IN_VIEW, ROUND_PANES, Span, TILE};
use glam::{IVec2, IVec4, Vec4Swizzles};

use crate::data::{Column, Round, Shelf, View};
use crate::plan::Crowding;

/// The largest buffer that every GPU allows.
const LARGEST_BUFFER: usize = 127 << 20;
/// The buffer of rays is no larger, unless a frame would then take more than `MANY_ROUNDS`.
const USUAL_BUFFER: usize = 8_000_000;
const MANY_ROUNDS: usize = 8;
/// The bytes of that buffer that come before its spans.
const COLUMN_BYTES: usize = MAX_COLUMNS as usize * size_of::<Column>();
/// The most tiles that one round's sprites or quads cover between them. The table of copies has a billboard for each.
pub(super) const MOST_TILES: i32 = 1 << 15;
/// The most pixels that one round's panes could cover between them.
const MOST_PANE_PIXELS: i32 = 1 << 29;

/// About how many rounds a frame with these columns of tiles takes with the usual buffer.
pub(super) fn usual_rounds(tiles: &[Crowding]) -> usize {
    let all: usize = tiles.iter().map(|most| (most.spans + most.panes) as usize * TILE as usize).sum();
    (all * size_of::<Span>()).div_ceil(USUAL_BUFFER)
}

/// The [`cost`] of one round in the usual buffer.
pub(super) const LEAST_COST: (bool, usize) = (false, 1);

/// What ranks the ways to share out a frame's columns: whether they need the largest buffer, and then their rounds.
pub(super) fn cost(shares: &[Columns]) -> (bool, usize) {
    (shares.iter().any(|share| share.bytes() > USUAL_BUFFER), shares.len())
}

/// Some columns that are cast at once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Columns {
    /// It has them and their shelves, and nothing else set.
    pub(super) round: Round,
    /// The spans and panes that the GPU must have room for.
    places: i32,
    /// How often the round must be run for all of a column's panes to have their turn.
    pub(super) runs: i32,
    pane_pixels: i32,
}

impl Columns {
    fn starting_at(left: i32) -> Self {
        Self { round: Round { left, right: left, ..Round::zeroed() }, places: 0, runs: 1, pane_pixels: 0 }
    }

    /// Shares out a frame's columns, given the most that those of each screen tile may have.
    pub(super) fn share_out(view: &View, tiles: &[Crowding]) -> Vec<Self> {
        let buffer = if usual_rounds(tiles) <= MANY_ROUNDS { USUAL_BUFFER } else { LARGEST_BUFFER };
        let room = ((buffer - COLUMN_BYTES) / size_of::<Span>()) as i32;
        let mut shares = Vec::new();
        let mut share = Self::starting_at(0);
        while share.round.right < view.size.x {
            let left = share.round.right;
            let tile = left / TILE;
            let Crowding { spans, panes, .. } = tiles[tile as usize];
            let pane_pixels = view.size.y * panes.clamp(1, ROUND_PANES);
            let wanted = view.size.x.min((tile + 1) * TILE) - left;
            let fit = ((room - share.places) / (spans + panes))
                .min((MOST_PANE_PIXELS - share.pane_pixels) / pane_pixels);
            // A tile is cut only if it is too much for a round of its own.
            let columns = if fit < wanted && share.places > 0 { 0 } else { fit.min(wanted) };
            share.round.shelves[tile as usize] = Shelf { first: share.places * 4, spans, panes, columns };
            share.round.right += columns;
            share.places += columns * (spans + panes);
            share.pane_pixels += columns * pane_pixels;
            share.runs = share.runs.max((panes * columns.signum() - 1) / ROUND_PANES + 1);
            if columns < wanted {
                let next = Self::starting_at(share.round.right);
                shares.push(std::mem::replace(&mut share, next));
            }
        }
        shares.push(share);
        shares
    }

    /// The size of a buffer of rays for it. It grows by leaps, so that one is seldom made again.
    pub(super) fn bytes(&self) -> usize {
        let least = COLUMN_BYTES + self.places as usize * size_of::<Span>();
        least.next_power_of_two().min(if least <= USUAL_BUFFER { USUAL_BUFFER } else { LARGEST_BUFFER })
    }
}

/// Shares out sprites or quads, which are listed from front to back, and gives the shares from back to front.
/// There is always one. `covers` gives a thing's first pixel, and the one past its last.
pub(super) fn share_out<T>(view: &View, things: &[T], covers: impl Fn(&T) -> IVec4) -> Vec<Range<usize>> {
    let mut shares = Vec::new();
    let mut in_tile = vec![0; view.tiles()];
    let mut tiles = 0;
    let mut end = things.len();
    for (index, thing) in things.iter().enumerate().rev() {
        let first: IVec2 = covers(thing).xy() / TILE;
        let last: IVec2 = (covers(thing).zw() - 1) / TILE;
        let rows = (first.y..=last.y).map(|y| y * view.tiles_across);
        let touched = rows.flat_map(|row| (row + first.x) as usize..=(row + last.x) as usize);
        let area = (last - first + 1).element_product();
        let full = end - index > ROUND_IN_VIEW as usize || tiles + area > MOST_TILES;
        if full || touched.clone().any(|tile| in_tile[tile] == ROUND_IN_TILE) {
            shares.push(index + 1..end);
            in_tile.fill(0);
            tiles = 0;
            end = index + 1;
        }
        touched.for_each(|tile| in_tile[tile] += 1);
        tiles += area;
    }
    shares.push(0..end);
    shares
}
