//! Corners: how much light is lost where a wall, a step or a prism meets a floor or a ceiling.

use embercast_shaders::{CORNER_STEP, FAR, ONE, WALL};
use glam::{BVec2, IVec2, IVec3};

use super::fixed::mul16;
use super::grid::{Cell, Grid};

/// The share of its light that a point loses to corners.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    pub(super) floor: i32,
    pub(super) ceiling: i32,
    /// What it loses where two walls or steps meet, up to the `crest` of the lower one.
    upright: i32,
    crest: i32,
}

impl Losses {
    /// At some height that is far from the floor and the ceiling.
    #[inline(always)]
    pub(super) fn between(&self, height: i32) -> i32 {
        if height < self.crest { self.upright } else { 0 }
    }
}

/// 1 if the neighbour one way makes a corner with a cell's floor, and 1 if it makes one with its ceiling. As z, how high
/// the first goes.
#[inline(always)]
fn hems(grid: &Grid<'_>, cell: &Cell, point: IVec2, way: IVec2) -> IVec3 {
    let at = (point >> 16) + way;
    let edge = point.clamp(at * ONE, at * ONE + ONE);
    let over_floor = cell.floor_at(edge) + CORNER_STEP;
    let under_ceiling = cell.high - CORNER_STEP;
    let low = grid.cell_round(at, over_floor, cell.storey);
    let high = grid.cell_round(at, under_ceiling, cell.top_storey);
    let step = low.floor_at(edge) > over_floor || (low.end != FAR && low.high < over_floor);
    let lintel = high.roof() < under_ceiling || (high.start != -FAR && high.low > under_ceiling);
    let crest = if low.shape == WALL { low.end } else { low.floor_at(edge) };
    IVec2::from(BVec2::new(low.shape == WALL || step, (high.shape == WALL || lintel) && !cell.sky))
        .extend(crest)
}

/// How deep a point is in the corner that some prisms make with its floor, and with its ceiling: up to `ONE`.
fn by_prisms(grid: &Grid<'_>, cell: &Cell, point: IVec2, way: IVec2) -> IVec2 {
    let heights = IVec3::new(cell.floor_at(point) + CORNER_STEP, cell.high - CORNER_STEP, 0);
    let mut deepest = IVec2::ZERO;
    for beside in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
        let first = grid.cell_at((point >> 16) + way * beside, cell.storey).prisms;
        for listed in grid.prisms.list(first).filter(|listed| listed.prism.stops_light()) {
            let near = ONE - 2 * listed.gap_to(point).clamp(0, ONE / 2);
            deepest = deepest.max(listed.spanned(heights).truncate() * mul16(near, listed.prism.bulk));
        }
    }
    deepest * IVec2::new(1, (!cell.sky).into())
}

/// The deepest corner loses `most`. Floors and ceilings darken within half a cell of a wall, and walls where two of them
/// meet.
#[inline(always)]
pub(super) fn corner_losses(grid: &Grid<'_>, cell: &Cell, point: IVec2, most: i32) -> Losses {
    let from_middle = point - cell.corner - ONE / 2;
    let way = from_middle.signum();
    let near = from_middle.abs() * 2;
    let both = mul16(near.x, near.y);
    let beside = hems(grid, cell, point, way * IVec2::X);
    let ahead = hems(grid, cell, point, way * IVec2::Y);
    let crest = beside.z.min(ahead.z);
    let beside = beside.truncate();
    let ahead = ahead.truncate();
    let jutting = hems(grid, cell, point, way).truncate() * (IVec2::ONE - beside) * (IVec2::ONE - ahead);
    let mut shade = beside * near.x + ahead * near.y + (jutting - beside * ahead) * both;
    if grid.shaped {
        shade = shade.max(by_prisms(grid, cell, point, way));
    }
    Losses {
        floor: mul16(shade.x, most),
        ceiling: mul16(shade.y, most),
        upright: mul16(beside.x * ahead.x * both, most),
        crest,
    }
}
