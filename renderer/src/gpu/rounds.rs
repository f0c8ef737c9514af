//! Cuts a frame into rounds, each of which fits the GPU's buffers and is soon done. Most frames are one round.

use std::ops::Range;

use embercast_shaders::{ROUND_IN_TILE, ROUND_IN_VIEW, ROUND_PANES, Span, TILE};
use glam::{IVec2, IVec4, Vec4Swizzles};

use crate::data::{Round, View};
use crate::plan::Crowding;

/// The spans that fit beside the columns, in the largest buffer that every GPU allows.
const MOST_SPANS: i32 = (127 << 20) / size_of::<Span>() as i32;
/// The most tiles that one round's sprites or quads cover between them.
const MOST_TILES: i32 = 1 << 15;
/// The most pixels that one round's panes could cover between them.
const MOST_PANE_PIXELS: i32 = 1 << 29;

/// How a frame's columns are shared out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Columns {
    /// How many are cast at once.
    at_once: i32,
    room: Crowding,
    width: i32,
}

impl Columns {
    pub(super) fn of(view: &View, crowding: Crowding) -> Self {
        // No span is less than a row.
        let room = Crowding { spans: crowding.spans.min(view.size.y), ..crowding };
        let fit = MOST_SPANS / (room.spans + room.panes);
        let quick = MOST_PANE_PIXELS / (view.size.y * room.panes.clamp(1, ROUND_PANES));
        Self { at_once: fit.min(quick).min(view.size.x), room, width: view.size.x }
    }

    /// The spans and panes that the GPU must have room for.
    pub(super) fn places(self) -> usize {
        (self.at_once * (self.room.spans + self.room.panes)) as usize
    }

    /// How often a round must be run for all of a column's panes to have their turn.
    pub(super) fn runs(self) -> i32 {
        (self.room.panes - 1) / ROUND_PANES + 1
    }

    /// A round for each share of the columns, with nothing else set.
    pub(super) fn shares(self) -> impl Iterator<Item = Round> {
        (0..self.width).step_by(self.at_once as usize).map(move |left| Round {
            left,
            right: self.width.min(left + self.at_once),
            spans: self.room.spans,
            ..Round::default()
        })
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
