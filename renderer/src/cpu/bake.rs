//! Bake: adds lights, with their shadows, into light cells.

use embercast_shaders::{
    BRIGHTEST, CLEARANCE, DOOR_OVERLAP, FRACTION, GLASS, ONE, PATTERN_POWER, SHADOW_RAYS, WALL,
};
use glam::{IVec2, IVec3, UVec2, UVec3};

use super::fixed::{div16, mul16, quotient, ratio, rough_length, scale2, scale3};
use super::grid::{Cell, Grid};
use super::paint::{self, Ramp, pixel_of};
use crate::data::{Light, LightCell, View};

/// A light cell while lights are added to it. `lean` points toward them, weighted by what each gives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sum {
    pub(super) floor: IVec3,
    pub(super) middle: IVec3,
    pub(super) ceiling: IVec3,
    pub(super) lean: IVec2,
}

fn unpack_rgb(words: UVec2) -> IVec3 {
    (UVec3::new(words.x, words.x >> 16, words.y) & 0xffff).as_ivec3()
}

fn pack_rgb(rgb: IVec3, spare: i32) -> UVec2 {
    IVec2::new(rgb.x | (rgb.y << 16), rgb.z | (spare << 16)).as_uvec2()
}

pub(super) fn unpack_sum(cell: &LightCell) -> Sum {
    let lean = UVec2::new(cell.floor.y, cell.middle.y).as_ivec2() >> 16;
    Sum {
        floor: unpack_rgb(cell.floor),
        middle: unpack_rgb(cell.middle),
        ceiling: unpack_rgb(cell.ceiling),
        lean,
    }
}

pub(super) fn pack_sum(sum: Sum, joins: i32) -> LightCell {
    LightCell {
        floor: pack_rgb(sum.floor, sum.lean.x),
        middle: pack_rgb(sum.middle, sum.lean.y),
        ceiling: pack_rgb(sum.ceiling, joins),
    }
}

impl View {
    pub(crate) fn light_cell_width(&self) -> i32 {
        ONE >> self.detail_shift
    }

    pub(super) fn light_cell_middle(&self, at: IVec2) -> IVec2 {
        at * self.light_cell_width() + (self.light_cell_width() >> 1)
    }

    #[inline(always)]
    pub(crate) fn light_cells(&self) -> IVec2 {
        self.grid << self.detail_shift
    }
}

/// The three heights at which a point of a cell is lit: floor, middle and ceiling.
pub(super) fn heights_at(cell: &Cell, point: IVec2) -> IVec3 {
    let floor = cell.floor_at(point);
    IVec3::new(floor + CLEARANCE, (floor + cell.high) >> 1, cell.high - CLEARANCE)
}

/// Whether a door's leaf lies between two points.
pub(super) fn leaf_between(door: &Cell, start: IVec2, end: IVec2) -> bool {
    let a = door.through_door(start - door.corner) - IVec2::new(ONE / 2, 0);
    let b = door.through_door(end - door.corner) - IVec2::new(ONE / 2, 0);
    let along = a.y + mul16(b.y - a.y, div16(a.x.abs(), (b.x - a.x).abs()).min(ONE));
    let on_leaf = along >= door.open - DOOR_OVERLAP && along <= ONE + DOOR_OVERLAP;
    door.open < FRACTION && (a.x < 0) != (b.x < 0) && on_leaf
}

/// What a shadow ray finds.
#[derive(Default)]
struct Sight {
    /// 1 for each of its three heights from which the light can be seen.
    seen: IVec3,
    /// For each, what the glass on the way makes of white, as a pixel.
    tints: UVec3,
}

#[inline(always)]
pub(super) fn channels(pixel: u32) -> IVec3 {
    paint::channels(pixel as i32).into()
}

/// What is left of a colour after a pixel's has tinted it.
#[inline(always)]
fn tinted(rgb: IVec3, tint: u32) -> IVec3 {
    (rgb * (channels(tint) + (channels(tint) >> 7))) >> 8
}

/// A tint, after it has passed a pane at some height. Glass gives its hue, in full once it is half opaque. It never
/// dims the strongest channel, so bars and clear glass let all the light through.
fn through_glass(grid: &Grid<'_>, tint: u32, pane: &Cell, u: i32, z: i32) -> u32 {
    let uv = IVec2::new(u, ratio(pane.high - z, (pane.high - pane.low).max(0)).clamp(0, FRACTION));
    let [start, size] = [0, 1].map(|word| grid.about(pane.face, 2 * PATTERN_POWER + word) as i32);
    let texel = grid.atlas.at(Ramp::at(uv.into()).textured(start, size).texel_address());
    let (rgb, peak) = (channels(texel), channels(texel).max_element());
    let taken = (peak - rgb) * (2 * (texel >> 24) as i32).min(255) / peak.max(1);
    pixel_of::<i32>(tinted(255 - taken, tint).into()) as u32
}

fn trace(grid: &Grid<'_>, start: IVec2, heights: IVec3, light: IVec3) -> Sight {
    let offset = light.truncate() - start;
    let (size, back) = (offset.abs(), offset.cmplt(IVec2::ZERO));
    let step = IVec2::select(back, IVec2::NEG_ONE, IVec2::ONE);
    let mut at: IVec2 = start >> 16;
    let mut left = IVec2::abs((light.truncate() >> 16) - at);
    let mut gap = IVec2::select(back, start & FRACTION, ONE - (start & FRACTION));
    // Below zero, the next line that the ray crosses is one of constant x.
    let mut turn = mul16(gap.x, size.y) - mul16(gap.y, size.x);
    let mut here = grid.cell_at(at);
    let (mut seen, mut tints) = (IVec3::ONE, UVec3::splat(0xffffff));
    loop {
        if here.shape == WALL || (here.is_door() && leaf_between(&here, start, light.truncate())) {
            return Sight::default();
        }
        if left == IVec2::ZERO {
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
    Sight {
        seen: seen * i32::from(light.z >= here.floor_at(light.truncate()) && light.z <= here.roof()),
        tints,
    }
}

/// The square of a distance, against a light's radius.
fn reach_squared(distance: i32, light: &Light) -> i32 {
    let share = mul16(distance.abs(), light.inverse_radius).min(ONE);
    mul16(share, share)
}

/// A bright core, and a long tail that meets zero at the radius without an edge.
fn falloff(reach_squared: i32) -> i32 {
    let t = (ONE - reach_squared).max(0);
    let t2 = mul16(t, t);
    let t4 = mul16(t2, t2);
    let t8 = mul16(t4, t4);
    mul16(t2, (3 * ONE + 2 * t4 + 3 * mul16(t8, t8)) >> 3)
}

/// Where a shadow ray starts, in eighths of a light cell from its middle: a grid turned so that no two share a line.
fn ray_offset(ray: i32) -> IVec2 {
    (if ray & 1 != 0 { IVec2::new(1, -3) } else { IVec2::new(-3, -1) }) * (1 - (ray & 2))
}

fn brighter(sum: IVec3, colour: IVec3, strength: i32) -> IVec3 {
    IVec3::min(sum + ((colour * strength + ONE / 2) >> 16), IVec3::splat(BRIGHTEST))
}

/// A door that is one light cell can't be lit on one side only, so it is lit as far as it is open.
pub(super) fn admitted(view: &View, cell: &Cell) -> i32 {
    if cell.is_door() && view.detail_shift == 0 { cell.open } else { ONE }
}

fn add_light(view: &View, grid: &Grid<'_>, sum: Sum, at: IVec2, light: &Light, ray_count: i32) -> Sum {
    let point = view.light_cell_middle(at);
    let cell = grid.cell_under(point);
    let offset = light.at.truncate() - point;
    let flat = reach_squared(offset.x, light) + reach_squared(offset.y, light);
    if flat >= ONE {
        return sum;
    }
    let (mut seen, mut tints) = (IVec3::ZERO, UVec3::ZERO);
    for ray in 0..ray_count {
        let start = point + ray_offset(ray) * if ray_count > 1 { view.light_cell_width() >> 3 } else { 0 };
        let sight = trace(grid, start, heights_at(&cell, start), light.at);
        seen += sight.seen;
        tints = UVec3::select(sight.seen.cmpne(IVec3::ZERO), sight.tints, tints);
    }
    if seen == IVec3::ZERO {
        return sum;
    }
    let share = quotient(admitted(view, &cell), ray_count);
    let rise = light.at.z - heights_at(&cell, point);
    let floor = mul16(falloff(flat + reach_squared(rise.x, light)), seen.x * share);
    let middle = mul16(falloff(flat + reach_squared(rise.y, light)), seen.y * share);
    let ceiling = mul16(falloff(flat + reach_squared(rise.z, light)), seen.z * share);
    let colour = tinted(light.colour, tints.y);
    let weight = mul16(brightness(colour), middle);
    let lean = scale2(scale2(offset, div16(ONE, rough_length(offset) + ONE / 4)), weight);
    Sum {
        floor: brighter(sum.floor, tinted(light.colour, tints.x), floor),
        middle: brighter(sum.middle, colour, middle),
        ceiling: brighter(sum.ceiling, tinted(light.colour, tints.z), ceiling),
        lean: (sum.lean + lean).clamp(IVec2::splat(-0x7fff), IVec2::splat(0x7fff)),
    }
}

/// Half the mean of the channels, so that a saturated light cell's lean still fits 16 bits.
pub(super) fn brightness(rgb: IVec3) -> i32 {
    mul16(rgb.element_sum(), ONE / 6)
}

pub(super) fn add_lights(
    view: &View,
    grid: &Grid<'_>,
    before: Sum,
    at: IVec2,
    lights: &[Light],
    ray_count: i32,
) -> Sum {
    lights.iter().fold(before, |sum, light| add_light(view, grid, sum, at, light, ray_count))
}

/// One light cell with a job's lights added to what it held `before`, or else to the ambient light.
pub(super) fn bake(
    view: &View,
    grid: &Grid<'_>,
    at: IVec2,
    before: Option<&LightCell>,
    lights: &[Light],
) -> LightCell {
    let ambient = Sum { floor: view.ambient, middle: view.ambient, ceiling: view.ambient, lean: IVec2::ZERO };
    pack_sum(add_lights(view, grid, before.map_or(ambient, unpack_sum), at, lights, SHADOW_RAYS), 0)
}
