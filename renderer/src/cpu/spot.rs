//! Spot: where a light cell's light is taken. That is its middle, unless a prism stands there.

use embercast_shaders::{CLEARANCE, FAR, LEDGES, NO_TIER, OVER_LEDGE};
use glam::{IVec2, IVec3};

use super::grid::{Cell, Grid};
use crate::data::View;

/// The middle of a light cell, four places half way to its corners, and four in those.
const PLACES: i32 = 9;

#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub(super) point: IVec2,
    pub(super) heights: IVec3,
    /// Whether light can reach it.
    pub(super) in_air: bool,
    /// Whether its heights are settled by prisms, and so don't follow the floor.
    pub(super) level: bool,
    /// Whether a prism is so near that shadow rays must all start from the very point.
    pub(super) hemmed_in: bool,
}

/// What the prisms at a point make of three heights.
struct Freed {
    /// Each that is inside one is moved onto it or under it, where there is room.
    heights: IVec3,
    /// How many were inside one.
    buried: i32,
    /// How near is the nearest that has any of the heights.
    gap: i32,
}

fn freed(grid: &Grid<'_>, cell: &Cell, point: IVec2, heights: IVec3) -> Freed {
    let mut found = Freed { heights, buried: 0, gap: FAR };
    let mut buried = IVec3::ZERO;
    for listed in grid.prisms.list(cell.prisms).filter(|listed| listed.prism.stops_light()) {
        let within = listed.spanned(heights);
        if within == IVec3::ZERO {
            continue;
        }
        let gap = listed.gap_to(point);
        found.gap = found.gap.min(gap);
        if gap < 0 {
            let over = listed.prism.top + CLEARANCE;
            let under = listed.prism.bottom - CLEARANCE;
            let way_out = if over < cell.roof() { over } else { under.max(cell.floor_at(point) + CLEARANCE) };
            found.heights += within * (way_out - found.heights);
            buried |= within;
        }
    }
    Freed { buried: buried.element_sum(), ..found }
}

/// The heights of a ledge's light: on it, a little over it, and under it.
fn ledge_heights(grid: &Grid<'_>, cell: &Cell, ledge: i32) -> Option<IVec3> {
    let prism = grid.prisms.list(cell.prisms).find(|listed| listed.ledge == ledge)?.prism;
    let heights = IVec3::new(prism.top + CLEARANCE, prism.top + OVER_LEDGE, prism.bottom - CLEARANCE);
    Some(heights.max(IVec3::splat(cell.low + CLEARANCE)).min(IVec3::splat(cell.roof() - CLEARANCE)))
}

pub(super) fn is_ledge(tier: i32) -> bool {
    tier > NO_TIER && tier <= NO_TIER + LEDGES
}

impl View {
    /// For the light cell of a space that has this middle.
    #[inline(always)]
    pub(super) fn spot(&self, grid: &Grid<'_>, cell: &Cell, middle: IVec2, tier: i32) -> Spot {
        let own = if is_ledge(tier) { NO_TIER } else { tier };
        let in_air = self.has_air(cell, own) && own == tier;
        let spot = Spot {
            point: middle,
            heights: self.heights_at(cell, middle, own),
            in_air,
            level: false,
            hemmed_in: false,
        };
        if cell.prisms == 0 || !self.has_air(cell, own) {
            spot
        } else {
            self.among_prisms(grid, cell, spot, tier)
        }
    }

    /// It takes the first place at which the fewest of its heights are inside a prism.
    fn among_prisms(&self, grid: &Grid<'_>, cell: &Cell, plain: Spot, tier: i32) -> Spot {
        let mut spot = plain;
        if is_ledge(tier) {
            let Some(heights) = ledge_heights(grid, cell, tier - NO_TIER) else { return plain };
            spot = Spot { heights, in_air: true, level: true, ..plain };
        }
        let width = self.light_cell_width();
        let mut best = spot;
        let mut fewest = FAR;
        for place in 0..PLACES {
            let distance = [0, width / 4, width / 2 - width / 32][(place as usize).div_ceil(4)];
            let point = spot.point + IVec2::new(1 - 2 * (place & 1), 1 - (place & 2)) * distance;
            let heights = if spot.level { spot.heights } else { self.heights_at(cell, point, tier) };
            let found = freed(grid, cell, point, heights);
            if found.buried < fewest {
                fewest = found.buried;
                let level = spot.level || found.buried > 0;
                best = Spot {
                    point,
                    heights: found.heights,
                    level,
                    hemmed_in: place > 0 || found.gap < width / 2,
                    ..spot
                };
            }
            if fewest == 0 {
                break;
            }
        }
        best
    }
}
