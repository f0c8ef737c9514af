//! Shadow: walks a ray from a point to a light, at three heights at once.

use embercast_shaders::{
    CASTS_SHADOW, CLEAR, DOOR_OVERLAP, FRACTION, GLASS, ONE, PATTERN_POWER, SEEN_THROUGH, WALL,
};
use glam::{IVec2, IVec3, UVec3, Vec2Swizzles, Vec4Swizzles};

use super::colour::{self, Colour};
use super::fixed::{div16, mul16, ratio, scale2, scale3};
use super::grid::{Cell, Grid};
use super::lanes::{Lanes, Rgb};
use super::ramp::texel_address;
use crate::data::Light;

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

impl Sight {
    /// Counts another's rays too. A height keeps the tint of the last that finds the light.
    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        self.seen += other.seen;
        self.tints = UVec3::select(other.seen.cmpne(IVec3::ZERO), other.tints, self.tints);
    }
}

#[inline(always)]
pub(super) fn channels(pixel: u32) -> IVec3 {
    colour::channels(pixel as i32).into()
}

/// What is left of a colour after a pixel's has tinted it.
#[inline(always)]
pub(super) fn tinted<N: Lanes>(rgb: Rgb<N>, tint: N) -> Rgb<N> {
    (rgb * (colour::channels(tint) + (colour::channels(tint) >> 7))) >> 8
}

/// The column of a pane that a ray passes.
struct Pane {
    texture: i32,
    u: i32,
    low: i32,
    high: i32,
}

/// A tint, after it has passed a pane at some height. Glass gives its hue, in full once it is half opaque. It never
/// dims the strongest channel, so bars and clear glass let all the light through.
fn through_glass(grid: &Grid<'_>, tint: u32, pane: &Pane, z: i32) -> u32 {
    let uv = IVec2::new(pane.u, ratio(pane.high - z, (pane.high - pane.low).max(0)).clamp(0, FRACTION));
    let [start, size] = [0, 1].map(|word| grid.about(pane.texture, 2 * PATTERN_POWER + word) as i32);
    let texel = grid.atlas.at(texel_address((uv << 16_i32).into(), start, size));
    let rgb = channels(texel);
    let peak = channels(texel).max_element();
    let taken = (peak - rgb) * (2 * (texel >> 24) as i32).min(255) / peak.max(1);
    Colour::of(tinted((255 - taken).into(), tint as i32)).pixel() as u32
}

/// Takes from a sight what a space's prisms stop, and tints it by those of glass.
fn past_prisms(grid: &Grid<'_>, first: i32, start: IVec2, heights: IVec3, light: IVec3, sight: &mut Sight) {
    let offset = light.truncate() - start;
    for listed in grid.prisms.list(first).filter(|listed| listed.prism.is(CASTS_SHADOW)) {
        let Some(struck) = listed.struck_by(start, offset, heights, IVec3::splat(light.z)) else { continue };
        if !listed.prism.is(SEEN_THROUGH) {
            sight.seen &= IVec3::ONE - struck.rays;
            continue;
        }
        let side = struck.cut.side;
        let u = side.u_at(start + scale2(offset, struck.cut.enter.max(0)));
        let pane = Pane { texture: side.texture, u, low: listed.prism.bottom, high: listed.prism.summit };
        for height in (0..3).filter(|height| struck.rays[*height] != 0) {
            sight.tints[height] = through_glass(grid, sight.tints[height], &pane, struck.heights[height]);
        }
    }
}

/// Follows the `wanted` rays from a space for as long as they share their spaces with the first of them.
/// It also gives those that have gone their own way.
#[inline(always)]
fn follow(
    grid: &Grid<'_>,
    cell: &Cell,
    start: IVec2,
    heights: IVec3,
    light: &Light,
    wanted: IVec3,
) -> (Sight, IVec3) {
    let end = light.at;
    let offset = end.truncate() - start;
    let size = offset.abs();
    let back = offset.cmplt(IVec2::ZERO);
    let step = IVec2::select(back, IVec2::NEG_ONE, IVec2::ONE);
    let mut at: IVec2 = start >> 16;
    let mut left = IVec2::abs((end.truncate() >> 16) - at);
    let mut gap = IVec2::select(back, start & FRACTION, ONE - (start & FRACTION));
    // Below zero, the next line that the ray crosses is one of constant x.
    let mut turn = mul16(gap.x, size.y) - mul16(gap.y, size.x);
    let mut here = *cell;
    let mut sight = Sight { seen: wanted, tints: UVec3::splat(CLEAR) };
    let mut parted = IVec3::ZERO;
    loop {
        if here.shape == WALL || (here.has_leaf() && leaf_between(&here, start, end.truncate())) {
            return (Sight::default(), parted);
        }
        if here.prisms != 0 {
            past_prisms(grid, here.prisms, start, heights, end, &mut sight);
            if sight.seen == IVec3::ZERO {
                return (Sight::default(), parted);
            }
        }
        if at.cmpge(light.clearing.xy()).all() && at.cmple(light.clearing.zw()).all() {
            break;
        }
        let across_x = left.y == 0 || (left.x != 0 && turn < 0);
        let axis = if across_x { IVec2::X } else { IVec2::Y };
        at += axis * step;
        left -= axis;
        turn += if across_x { size.y } else { -size.x };
        let mut next = grid.cell_at(at, here.storey);
        if here.shape == GLASS || !here.level_with(&next) {
            let share = div16(gap.dot(axis), size.dot(axis)).min(ONE);
            let point = start + scale2(offset, share);
            let z = heights + scale3(end.z - heights, share);
            let within =
                |low: i32, high: i32| IVec3::from(z.cmpge(IVec3::splat(low)) & z.cmple(IVec3::splat(high)));
            sight.seen &= within(here.floor_at(point), here.roof());
            if grid.shaped {
                let first = if sight.seen.x != 0 {
                    z.x
                } else if sight.seen.y != 0 {
                    z.y
                } else {
                    z.z
                };
                next = grid.cell_round(at, first, next.storey);
                let elsewhere = sight.seen
                    & IVec3::from(z.cmpne(IVec3::splat(first)))
                    & (1 - within(next.start, next.end - 1));
                parted |= elsewhere;
                sight.seen -= elsewhere;
            }
            sight.seen &= within(next.floor_at(point), next.roof());
            if sight.seen == IVec3::ZERO {
                return (Sight::default(), parted);
            }
            if here.shape == GLASS && (next.shape != GLASS || next.face != here.face) {
                let pane = Pane {
                    texture: here.face,
                    u: point.dot(-(axis * step).perp()),
                    low: here.low,
                    high: here.high,
                };
                for height in 0..3 {
                    sight.tints[height] = through_glass(grid, sight.tints[height], &pane, z[height]);
                }
            }
        }
        gap += axis * ONE;
        here = next;
    }
    sight.seen *= i32::from(here.storey == light.storey);
    (sight, parted)
}

/// `cell` is the space in which the rays start.
#[inline(always)]
pub(super) fn trace(grid: &Grid<'_>, cell: &Cell, start: IVec2, heights: IVec3, light: &Light) -> Sight {
    let mut all = Sight::default();
    let mut wanted = IVec3::ONE;
    loop {
        let (sight, parted) = follow(grid, cell, start, heights, light, wanted);
        if !grid.shaped {
            return sight;
        }
        all.add(&sight);
        wanted = parted;
        if wanted == IVec3::ZERO {
            return all;
        }
    }
}
