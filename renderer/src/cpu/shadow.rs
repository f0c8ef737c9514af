//! Shadow: walks a ray from a point to a light, at three heights at once.

use embercast_shaders::{CLEAR, DOOR_OVERLAP, FRACTION, GLASS, ONE, PATTERN_POWER, WALL};
use glam::{IVec2, IVec3, IVec4, UVec3, Vec2Swizzles, Vec4Swizzles};

use super::fixed::{div16, mul16, ratio, scale2, scale3};
use super::grid::{Cell, Grid};
use super::lanes::{Lanes, Rgb};
use super::paint::{self, Ramp, pixel_of};

/// Whether a cell's leaf lies between two points.
pub(super) fn leaf_between(cell: &Cell, start: IVec2, end: IVec2) -> bool {
    let leaf = cell.leaf();
    let [a, b] = [start, end]
        .map(|point| point - cell.corner)
        .map(|at| if leaf.x != 0 { at } else { at.yx() } - IVec2::new(leaf.z, 0));
    let along = a.y + mul16(b.y - a.y, div16(a.x.abs(), (b.x - a.x).abs()).min(ONE));
    let open = if cell.is_door() { cell.open } else { 0 };
    let on_leaf = along >= open - DOOR_OVERLAP && along <= ONE + DOOR_OVERLAP;
    open < FRACTION && (a.x < 0) != (b.x < 0) && on_leaf
}

/// What a shadow ray finds.
#[derive(Default)]
pub(super) struct Sight {
    /// 1 for each of its three heights from which the light can be seen.
    pub(super) seen: IVec3,
    /// For each, what the glass on the way makes of white, as a pixel.
    pub(super) tints: UVec3,
}

#[inline(always)]
pub(super) fn channels(pixel: u32) -> IVec3 {
    paint::channels(pixel as i32).into()
}

/// What is left of a colour after a pixel's has tinted it.
#[inline(always)]
pub(super) fn tinted<N: Lanes>(rgb: Rgb<N>, tint: N) -> Rgb<N> {
    (rgb * (paint::channels(tint) + (paint::channels(tint) >> 7))) >> 8
}

/// A tint, after it has passed a pane at some height. Glass gives its hue, in full once it is half opaque. It never
/// dims the strongest channel, so bars and clear glass let all the light through.
fn through_glass(grid: &Grid<'_>, tint: u32, pane: &Cell, u: i32, z: i32) -> u32 {
    let uv = IVec2::new(u, ratio(pane.high - z, (pane.high - pane.low).max(0)).clamp(0, FRACTION));
    let [start, size] = [0, 1].map(|word| grid.about(pane.face, 2 * PATTERN_POWER + word) as i32);
    let texel = grid.atlas.at(Ramp::at(uv.into()).textured(start, size).texel_address());
    let rgb = channels(texel);
    let peak = channels(texel).max_element();
    let taken = (peak - rgb) * (2 * (texel >> 24) as i32).min(255) / peak.max(1);
    pixel_of(tinted((255 - taken).into(), tint as i32)) as u32
}

pub(super) fn trace(grid: &Grid<'_>, start: IVec2, heights: IVec3, light: IVec3, clearing: IVec4) -> Sight {
    let offset = light.truncate() - start;
    let size = offset.abs();
    let back = offset.cmplt(IVec2::ZERO);
    let step = IVec2::select(back, IVec2::NEG_ONE, IVec2::ONE);
    let mut at: IVec2 = start >> 16;
    let mut left = IVec2::abs((light.truncate() >> 16) - at);
    let mut gap = IVec2::select(back, start & FRACTION, ONE - (start & FRACTION));
    // Below zero, the next line that the ray crosses is one of constant x.
    let mut turn = mul16(gap.x, size.y) - mul16(gap.y, size.x);
    let mut here = grid.cell_at(at);
    let mut seen = IVec3::ONE;
    let mut tints = UVec3::splat(CLEAR);
    loop {
        if here.shape == WALL || (here.has_leaf() && leaf_between(&here, start, light.truncate())) {
            return Sight::default();
        }
        if at.cmpge(clearing.xy()).all() && at.cmple(clearing.zw()).all() {
            break;
        }
        let across_x = left.y == 0 || (left.x != 0 && turn < 0);
        let axis = if across_x { IVec2::X } else { IVec2::Y };
        at += axis * step;
        left -= axis;
        turn += if across_x { size.y } else { -size.x };
        let next = grid.cell_at(at);
        let pane = here.shape == GLASS && (next.shape != GLASS || next.face != here.face);
        if pane || !here.level_with(&next) {
            let share = div16(gap.dot(axis), size.dot(axis)).min(ONE);
            let point = start + scale2(offset, share);
            let z = heights + scale3(light.z - heights, share);
            let sill = here.floor_at(point).max(next.floor_at(point));
            seen &= IVec3::from(
                z.cmpge(IVec3::splat(sill)) & z.cmple(IVec3::splat(here.roof().min(next.roof()))),
            );
            if seen == IVec3::ZERO {
                return Sight::default();
            }
            if pane {
                let u = point.dot(-(axis * step).perp());
                for height in 0..3 {
                    tints[height] = through_glass(grid, tints[height], &here, u, z[height]);
                }
            }
        }
        gap += axis * ONE;
        here = next;
    }
    Sight { seen: seen * i32::from(here.has_room_for(light)), tints }
}
