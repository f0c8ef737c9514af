//! How many spans and panes to keep room for among storeys and prisms.
//!
//! There the most that a column could have is one in every row, and what it does have is a few dozen. So a frame gets
//! a little more room than the last ones needed, and is cast again if a ray overflows that.
//!
//! A round takes as long as its longest ray, however few columns it has. So if it saves a round, each column of tiles
//! gets only a little more than the last frame needed in its own direction.

use embercast_shaders::{MAX_COLUMNS, ONE, OUT_OF_PANES, OUT_OF_SPANS, TILE};

use super::read_back::ReadBack;
use super::rounds::Columns;
use super::{Gpu, GpuError};
use crate::data::{Column, View};
use crate::plan::Crowding;

/// Half a column, as the buffer of rays has it.
type Half = [i32; 4];

/// The room for any column at first, and the least after one has overflowed.
const FIRST_GUESS: Places = Places { spans: 48, panes: 8 };
/// The room that is no longer needed, divided by this, is given up after each frame. The view may turn back.
const DECAY_SHARE: i32 = 8;
/// The least that the room for any column has spare, besides a quarter of what was needed.
const SPARE: i32 = 4;
/// The places that the room for one direction may have spare for spans, from the safest. Half as many are for panes.
const TIGHT_SPARES: [i32; 4] = [16, 8, 4, 2];
/// What a step brings into a column of tiles was at most the picture's width, divided by this, to one side of it.
const DRIFT_SHARE: i32 = 30;
/// If the eye has moved farther than this, the last frame says nothing of any direction.
const LONGEST_STEP: u32 = ONE as u32 / 2;

#[derive(Clone, Copy, Debug, Default)]
struct Places {
    spans: i32,
    panes: i32,
}

impl Places {
    fn or(self, other: Self) -> Self {
        Self { spans: self.spans.max(other.spans), panes: self.panes.max(other.panes) }
    }
}

/// A frame that has been cast.
#[derive(Clone, Debug)]
struct Seen {
    view: View,
    /// The most that a column needed, in each column of tiles where none overflowed.
    needs: Vec<Option<Places>>,
}

impl Seen {
    /// What it needed about where a column of another view's tiles looks, if it looked there too.
    fn need_toward(&self, view: &View, tile: i32) -> Option<Places> {
        let [left, right] = view.tile_edges(tile);
        let drift = self.view.size.x / DRIFT_SHARE;
        let first = (self.view.edge_toward(left)? - drift).max(0) / TILE;
        let last = (self.view.edge_toward(right)? + drift).min(self.view.size.x - 1) / TILE;
        let needs = self.needs.get(first as usize..=last as usize)?;
        needs.iter().try_fold(Places::default(), |most, need| Some(most.or((*need)?)))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Forecast {
    /// The room for a column that looks in any direction.
    ample: Places,
    last: Option<Seen>,
    /// The room that each column of tiles has in the frame in hand.
    given: Vec<Crowding>,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { ample: FIRST_GUESS, last: None, given: Vec::new() }
    }
}

impl Forecast {
    /// Shares out a frame's columns, given the most that each column of tiles could need. Of the ways that take the fewest
    /// rounds, it is that with the most room.
    pub(super) fn share_out(&mut self, view: &View, most: &[Crowding]) -> Vec<Columns> {
        let ample: Vec<Crowding> =
            most.iter().map(|most| most.within(self.ample.spans, self.ample.panes)).collect();
        let mut shares = Columns::share_out(view, &ample);
        self.given.clone_from(&ample);
        let is_near = |last: &&Seen| last.view.eye.chebyshev_distance(view.eye) <= LONGEST_STEP;
        let Some(last) = self.last.as_ref().filter(is_near) else { return shares };
        let needs: Vec<Option<Places>> =
            (0..view.tiles_across).map(|tile| last.need_toward(view, tile)).collect();
        for spare in TIGHT_SPARES {
            let tighten = |(ample, need): (&Crowding, &Option<Places>)| {
                need.map_or(*ample, |need| ample.within(need.spans + spare, need.panes + spare / 2))
            };
            let tight: Vec<Crowding> = ample.iter().zip(&needs).map(tighten).collect();
            let tight_shares = Columns::share_out(view, &tight);
            if tight_shares.len() < shares.len() {
                shares = tight_shares;
                self.given = tight;
            }
        }
        shares
    }

    /// Starts to read what so many columns have found, once all have been cast.
    pub(super) fn ask(gpu: &Gpu, rays: &wgpu::Buffer, columns: i32) -> ReadBack {
        let bytes = |count: i32| count as u64 * size_of::<Half>() as u64;
        gpu.read_back(bytes(2 * columns), |encoder, to| {
            encoder.copy_buffer_to_buffer(rays, 0, to, 0, bytes(columns));
            encoder.copy_buffer_to_buffer(rays, bytes(MAX_COLUMNS), to, bytes(columns), bytes(columns));
        })
    }

    /// Waits for that, and tells whether all of it fitted.
    pub(super) fn learn(&mut self, view: &View, found: ReadBack) -> Result<bool, GpuError> {
        let halves: Vec<Half> = pollster::block_on(found.arrived())?;
        let (firsts, seconds) = halves.split_at(halves.len() / 2);
        let mut needs = vec![Some(Places::default()); view.tiles_across as usize];
        for (x, (first, second)) in firsts.iter().zip(seconds).enumerate() {
            let column: Column = bytemuck::must_cast([*first, *second]);
            let tile = x / TILE as usize;
            if column.reach < 0 {
                self.grow(tile, -column.reach);
                needs[tile] = None;
            } else if let Some(need) = &mut needs[tile] {
                *need = need.or(Places { spans: column.spans, panes: column.panes });
            }
        }
        let has_fitted = needs.iter().all(Option::is_some);
        if has_fitted {
            self.follow(needs.iter().flatten().copied().fold(Places::default(), Places::or));
        }
        self.last = Some(Seen { view: *view, needs });
        Ok(has_fitted)
    }

    /// Makes sure that a column of tiles gets twice as much of what it has run out of.
    fn grow(&mut self, tile: usize, out_of: i32) {
        let given = self.given[tile];
        self.ample = self.ample.or(FIRST_GUESS).or(Places {
            spans: if out_of & OUT_OF_SPANS != 0 { 2 * given.spans } else { 0 },
            panes: if out_of & OUT_OF_PANES != 0 { 2 * given.panes } else { 0 },
        });
    }

    fn follow(&mut self, needed: Places) {
        let next = |kept: i32, needed: i32| {
            let wanted = needed + needed / 4 + SPARE;
            wanted.max(kept - 1 - (kept - wanted) / DECAY_SHARE)
        };
        self.ample = Places {
            spans: next(self.ample.spans, needed.spans),
            panes: next(self.ample.panes, needed.panes),
        };
    }
}
