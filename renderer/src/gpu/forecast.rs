//! How many spans and panes to keep room for among storeys and prisms.
//!
//! There the most that a column could have is one in every row, and what it does have is a few dozen. So a frame gets
//! a little more room than the last ones needed, and is cast again if a ray overflows that.
//!
//! A round takes as long as its longest ray, however few columns it has. Where that would save a round, each column of
//! tiles gets only a little more than the last frame needed in its own direction. If that is too little, the second
//! cast takes the place of the second round.

use embercast_shaders::{MAX_COLUMNS, ONE, TILE};

use super::read_back::ReadBack;
use super::rounds::{Columns, LEAST_COST, cost};
use super::{Gpu, GpuError};
use crate::data::{Column, View};
use crate::plan::Crowding;

/// Half a column, as the buffer of rays has it.
type Half = [i32; 4];

/// The room for a column of the first frame.
const FIRST_GUESS: Crowding = Crowding::of(48, 8);
/// After an overflow the room is doubled, from at least this.
const LEAST_TO_DOUBLE: Crowding = Crowding::of(24, 4);
/// The least that the room for any column has spare, besides a quarter of what was needed.
const SPARE: i32 = 4;
/// The spare places for spans that a tight room may have, from the safest. It has half as many for panes.
const TIGHT_SPARES: [i32; 4] = [16, 8, 4, 2];
/// From one frame to the next, a step is taken to shift things by no more than one part in so many of the picture's width.
const DRIFT_PARTS: i32 = 30;
/// If the eye has moved farther than this, the last frame says nothing of any direction.
const LONGEST_STEP: u32 = ONE as u32 / 2;

/// A frame that has been cast.
#[derive(Clone, Debug)]
struct Seen {
    view: View,
    /// The most that a column needed, in each column of tiles where none overflowed.
    needs: Vec<Option<Crowding>>,
}

impl Seen {
    /// What it needed about where a column of another view's tiles looks, if it looked there too.
    fn need_toward(&self, view: &View, tile: i32) -> Option<Crowding> {
        let [left, right] = view.tile_edges(tile);
        let drift = self.view.size.x / DRIFT_PARTS;
        let first = (self.view.edge_toward(left)? - drift).max(0) / TILE;
        let last = (self.view.edge_toward(right)? + drift).min(self.view.size.x - 1) / TILE;
        let needs = self.needs.get(first as usize..=last as usize)?;
        needs.iter().try_fold(Crowding::default(), |most, need| Some(most.or((*need)?)))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Forecast {
    /// The room for a column that looks in any direction.
    ample: Crowding,
    last: Option<Seen>,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { ample: FIRST_GUESS, last: None }
    }
}

impl Forecast {
    /// Shares out the columns of a frame that has overflowed so many times, given the most that each column of tiles could
    /// need. It gives them as much room as it can without costing more.
    pub(super) fn share_out(&self, view: &View, most: &[Crowding], misses: u32) -> Vec<Columns> {
        let room = if misses == 0 { self.ample } else { self.ample.or(LEAST_TO_DOUBLE) };
        let ample: Vec<Crowding> =
            most.iter().map(|most| most.within(room.spans << misses, room.panes << misses)).collect();
        let mut shares = Columns::share_out(view, &ample);
        if cost(&shares) == LEAST_COST {
            return shares;
        }
        let is_near = |last: &&Seen| last.view.eye.chebyshev_distance(view.eye) <= LONGEST_STEP;
        let Some(last) = self.last.as_ref().filter(is_near) else { return shares };
        let needs: Vec<Option<Crowding>> =
            (0..view.tiles_across).map(|tile| last.need_toward(view, tile)).collect();
        for spare in TIGHT_SPARES {
            let tighten = |(ample, need): (&Crowding, &Option<Crowding>)| {
                need.map_or(*ample, |need| ample.within(need.spans + spare, need.panes + spare / 2))
            };
            let tight: Vec<Crowding> = ample.iter().zip(&needs).map(tighten).collect();
            let tight_shares = Columns::share_out(view, &tight);
            if cost(&tight_shares) < cost(&shares) {
                shares = tight_shares;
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
        let mut needs = vec![Some(Crowding::default()); view.tiles_across as usize];
        for (x, (first, second)) in firsts.iter().zip(seconds).enumerate() {
            let column: Column = bytemuck::must_cast([*first, *second]);
            let tile = x / TILE as usize;
            if column.reach < 0 {
                needs[tile] = None;
            } else if let Some(need) = &mut needs[tile] {
                *need = need.or(Crowding::of(column.spans, column.panes));
            }
        }
        let has_fitted = needs.iter().all(Option::is_some);
        if has_fitted {
            self.follow(needs.iter().flatten().copied().fold(Crowding::default(), Crowding::or));
        }
        self.last = Some(Seen { view: *view, needs });
        Ok(has_fitted)
    }

    /// The ample room falls slowly, since the view may turn back.
    fn follow(&mut self, needed: Crowding) {
        let next = |kept: i32, needed: i32| (kept - 1).max(needed + needed / 4 + SPARE);
        self.ample = Crowding::of(next(self.ample.spans, needed.spans), next(self.ample.panes, needed.panes));
    }
}
