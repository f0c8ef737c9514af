//! Cast: walks one column's ray through the grid, front to back, and writes the spans that it sees.
//!
//! The rows still to be filled form one window. Floors and steps narrow it from below, ceilings from above.

use embercast_shaders::{
    AS_PAINTED, CEILING, FAR, FLOOR, FRACTION, FRAMES, GLASS, GLOWING, NO_TIER, ONE, OPEN, PANEL, PORTAL,
    SKY, SKY_FOOT, SKY_HEIGHT, SLIDING, Span, THINNEST, TILED, WALL,
};
use glam::IVec2;

use super::fixed::{angle_of, div16, mul16, ratio, scale2};
use super::grid::Cell;
use super::light::{even_light, with_light};
use super::probe::{Probe, Tiers};
use super::ray::{LightUprights, Ray, Unlit, Way};
use super::{Inputs, Painter};
use crate::data::{Column, View};

struct Caster<'a> {
    inputs: &'a Inputs<'a>,
    view: &'a View,
    ray: &'a mut Ray,
    /// The ray's number, among those that are cast together, and their spans that have no light yet.
    number: usize,
    unlit: &'a mut Vec<Unlit>,
    top: i32,
    bottom: i32,
}

/// Where a ray meets a cell's edge or a door's leaf.
struct Hit {
    point: IVec2,
    normal: IVec2,
    depth: i32,
    footprint: i32,
}

/// Something that stands at a hit, from `low` to `high`.
#[derive(Clone, Copy)]
struct Upright {
    way: Way,
    kind: i32,
    texture: i32,
    low: i32,
    high: i32,
    /// Its first row, and the one after its last.
    top: i32,
    bottom: i32,
    u: i32,
    /// The way that its texture runs, and the way that it faces: zero if the light's direction is nothing to it.
    right: IVec2,
    normal: IVec2,
}

fn glowing(surface: Span, light: i32) -> Span {
    Span { kind: GLOWING, ..with_light(surface, even_light(light)) }
}

fn at_depth(surface: Span, depth: i32) -> Span {
    Span { near: depth, far: depth, ..surface }
}

/// Whether a ray can pass from one cell to the next with nothing to draw between them.
fn alike(a: &Cell, b: &Cell) -> bool {
    let plain = (a.shape | b.shape) == OPEN && a.level_with(b) && a.high == b.high;
    plain && a.floor == b.floor && a.ceiling == b.ceiling && a.water == b.water
}

impl Caster<'_> {
    /// A span with the frame of its texture that shows now.
    fn animated(&self, span: Span) -> Span {
        let frames = self.inputs.grid.about(span.texture, FRAMES).max(1);
        Span { texture: span.texture + (self.view.frame as u32 % frames) as i32, ..span }
    }

    /// Adds those of a surface's rows that are in the window.
    #[inline(always)]
    fn add_span(&mut self, way: Way, top: i32, bottom: i32, surface: Span) {
        let top = top.max(self.top);
        let bottom = bottom.min(self.bottom);
        if top >= bottom {
            return;
        }
        self.ray.add(way, Span { top, bottom, ..self.animated(surface) });
        match way {
            Way::Upper => self.top = bottom,
            Way::Lower => self.bottom = top,
            Way::Pane => {}
        }
    }

    /// `slant` is how many times wider than head-on a pixel falls on the surface.
    fn hit_at(&self, point: IVec2, normal: IVec2, depth: i32, slant: i32) -> Hit {
        Hit {
            point,
            normal,
            depth,
            footprint: mul16(self.view.pixel_width(depth), (slant >> 1).clamp(ONE, 8 * ONE)),
        }
    }

    fn plane_span(&self, kind: i32, texture: i32, near: i32, far: i32, base: i32, rate: i32) -> Span {
        // Rounding must not carry a point of the plane over the edge, into another cell's light.
        let inset = ((far >> 12) + 2).min((far - near) >> 1);
        let start = near + inset.min((near >> 12) + 2);
        Span {
            kind,
            texture,
            near: start,
            far: far - inset,
            base: base - self.view.eye.z,
            rate,
            ..Span::default()
        }
    }

    fn floor_span(&self, cell: &Cell, near: i32, far: i32) -> Span {
        let rate = mul16(cell.rise, cell.uphill.dot(self.ray.column.direction));
        self.plane_span(FLOOR, cell.floor, near, far, cell.floor_at(self.view.eye.truncate()), rate)
    }

    /// The sky is a cylinder around the eye, so it is the same at any depth.
    fn sky_span(&self) -> Span {
        let side = self.ray.column.side;
        let length = ((ONE + mul16(side, side)) << 8).isqrt() << 4;
        let span = Span {
            kind: SKY,
            texture: self.view.sky,
            v: div16(SKY_FOOT, SKY_HEIGHT),
            v_rate: div16(ONE, mul16(length, SKY_HEIGHT)),
            u: (self.view.facing + angle_of(side)) & FRACTION,
            footprint: self.view.pixel_width(ONE / 6),
            ..Span::default()
        };
        with_light(span, even_light(AS_PAINTED))
    }

    /// Adds an upright that is lit from the side of `here`, with a span for each tier of light that it shows.
    fn add_upright(&mut self, here: &Cell, hit: &Hit, lit_at: IVec2, upright: &Upright) {
        let view = self.view;
        let top = upright.top.max(self.top);
        let bottom = upright.bottom.min(self.bottom);
        if top >= bottom {
            return;
        }
        let Upright { kind, texture, u, .. } = *upright;
        let mut span = Span {
            kind,
            texture,
            u,
            footprint: hit.footprint,
            v: view.eye.z,
            v_rate: hit.depth,
            ..Span::default()
        };
        span = with_light(at_depth(span, hit.depth), even_light(AS_PAINTED));
        if kind != TILED {
            let height = (upright.high - upright.low).max(THINNEST);
            span.v = ratio(view.eye.z - upright.low, height);
            span.v_rate = div16(hit.depth, height);
        }

        let summit = if here.sky { here.high.max(upright.high) } else { here.high };
        let foot = here.floor_at(hit.point);
        let unlit = here.shape == WALL || kind == GLOWING;
        let tiers = if unlit { Tiers::NONE } else { Tiers::between(view, here.low, summit) };
        let tier_at = |y: i32| tiers.nearest(view, view.eye.z + mul16(view.row_tangent(y), hit.depth));
        let highest = tier_at(top);
        let lowest = tier_at(bottom - 1);
        for count in 0..highest - lowest + 1 {
            let tier = if upright.way == Way::Lower { lowest + count } else { highest - count };
            let low = if tier == NO_TIER { foot } else { tier << view.tier_shift };
            let extent =
                if tier == NO_TIER { (here.high - foot).max(THINNEST) } else { 1 << view.tier_shift };
            span.base = ratio(view.eye.z - low, extent);
            span.rate = div16(hit.depth, extent);
            let first = if tier == highest { top } else { view.row_below(low + extent, hit.depth).max(top) };
            let end = if tier == lowest { bottom } else { view.row_below(low, hit.depth).min(bottom) };
            if first < end {
                let Upright { way, normal, right, .. } = *upright;
                let probe = Probe { point: lit_at, normal, tier, tiers };
                self.unlit.push(Unlit { ray: self.number, way, number: self.ray.count(way), probe, right });
                self.add_span(way, first, end, span);
            }
        }
    }

    /// Draws what stands where the ray leaves `here` for `next`. At a door's leaf they are the same cell.
    fn meet(&mut self, here: &Cell, next: &Cell, hit: &Hit) {
        let view = self.view;
        let row_below = |height: i32| view.row_below(height, hit.depth);
        let at_leaf = here.corner == next.corner;
        let past_edge = here.through_door(hit.point - here.corner).y - here.open;
        let on_leaf = at_leaf && here.is_door() && here.open < FRACTION && past_edge >= 0;
        let closed = if at_leaf { on_leaf || here.shape == SLIDING } else { next.walled_at(hit.point) };
        let foot = here.floor_at(hit.point);
        let sill = next.floor_at(hit.point);
        let step = !closed && sill > foot;
        let lintel = !closed && !next.sky && next.high < here.high;
        let pane = (next.shape == GLASS || next.shape == PORTAL)
            && (next.shape != here.shape || next.face != here.face);
        let pool_low = here.water.min(next.water).max(foot.max(sill));
        let pool_high = here.water.max(next.water);

        if !(closed || step || lintel || pane || pool_low < pool_high || (here.sky && !next.sky)) {
            return;
        }

        // A sliding wall that is one light cell may be dark, so its face takes the light of the cell in front.
        let in_front =
            if at_leaf && view.detail_shift == 0 { ONE * 3 / 4 } else { view.light_cell_width() >> 1 };
        let lit_at = hit.point + hit.normal * in_front;
        let right = -hit.normal.perp();
        let side = Upright {
            way: Way::Lower,
            kind: TILED,
            texture: next.side,
            low: foot,
            high: sill,
            top: if step { row_below(sill) } else { FAR },
            bottom: FAR,
            u: hit.point.dot(right) & FRACTION,
            right,
            normal: hit.normal * ONE,
        };

        if here.sky && (closed || !next.sky) {
            let skyline = row_below(if closed { here.high } else { here.high.max(next.high) });
            self.add_span(Way::Upper, 0, skyline.min(side.top), at_depth(self.sky_span(), hit.depth));
        }
        if step {
            self.add_upright(here, hit, lit_at, &side);
        }
        if closed || lintel {
            let mut face = Upright { way: Way::Upper, high: here.high, top: 0, ..side };
            if on_leaf {
                face.kind = PANEL;
                face.u = (FRACTION - past_edge).max(0);
                face.right = -here.through_door(IVec2::Y);
            }
            if closed {
                face.texture = if here.framed && !at_leaf { here.side } else { next.face };
            } else {
                face.bottom = row_below(next.high);
            }
            self.add_upright(here, hit, lit_at, &face);
        }
        let hung = |kind: i32, texture: i32, low: i32, high: i32| {
            let top = row_below(high);
            let bottom = row_below(low);
            Upright { way: Way::Pane, kind, texture, low, high, top, bottom, normal: IVec2::ZERO, ..side }
        };
        if pane {
            let kind = if next.shape == PORTAL { GLOWING } else { PANEL };
            self.add_upright(here, hit, lit_at, &hung(kind, next.face, sill, next.high));
        }
        if !closed && pool_low < pool_high {
            self.add_upright(here, hit, lit_at, &hung(TILED, view.water, pool_low, pool_high));
        }
    }

    /// Hangs the surface of a cell's water, between two depths, where its floor is under it.
    fn hang_water(&mut self, cell: &Cell, near: i32, far: i32) {
        let view = self.view;
        let level = cell.water;
        if level <= cell.low || level >= cell.roof() {
            return;
        }
        let bed = self.floor_span(cell, near, far);
        let shore =
            ratio((level - view.eye.z - bed.base) * bed.rate.signum(), bed.rate.abs()).max(near).min(far);
        let start = if bed.rate < 0 { shore } else { near };
        let end = if bed.rate > 0 { shore } else { far };
        let rows = IVec2::new(view.row_below(level, start), view.row_below(level, end));
        let top = rows.min_element().max(self.top);
        let bottom = rows.max_element().min(self.bottom);
        if top >= bottom || (bed.rate == 0 && level <= view.eye.z + bed.base) {
            return;
        }
        let kind = if level < view.eye.z { FLOOR } else { CEILING };
        let sheet = self.plane_span(kind, view.water, start, end, level, 0);
        // One pool is one pane, however uneven its bed.
        match self.ray.panes.last_mut() {
            Some(last)
                if last.kind == kind
                    && last.base == sheet.base
                    && (last.top == bottom || last.bottom == top) =>
            {
                last.top = last.top.min(top);
                last.bottom = last.bottom.max(bottom);
                last.far = sheet.far;
            }
            _ => self.add_span(Way::Pane, top, bottom, sheet),
        }
    }

    fn walk(&mut self) {
        let view = self.view;
        let grid = self.inputs.grid;
        let eye = self.view.eye.truncate();
        let direction = self.ray.column.direction;
        let back = direction.cmplt(IVec2::ZERO);
        let step = IVec2::select(back, IVec2::NEG_ONE, IVec2::ONE);
        let stride = IVec2::new(div16(ONE, direction.x.abs()), div16(ONE, direction.y.abs()));
        let gap = IVec2::select(back, eye & FRACTION, ONE - (eye & FRACTION));
        // The depths at which the ray next crosses a line of constant x, and one of constant y.
        let mut crossing = IVec2::new(mul16(gap.x, stride.x), mul16(gap.y, stride.y));
        crossing = IVec2::select(direction.cmpeq(IVec2::ZERO), IVec2::splat(FAR), crossing);
        let mut at: IVec2 = eye >> 16;
        let mut here = grid.cell_at(at);

        while self.top < self.bottom {
            let near = self.ray.column.reach;
            let mut next = here;
            let leaf = here.leaf();
            let mut axis = leaf.truncate();
            let mut depth = crossing.dot(axis)
                - mul16(stride.dot(axis), if step.dot(axis) < 0 { leaf.z } else { ONE - leaf.z });
            let mut line = here.corner + leaf.z;
            if !here.has_leaf() || depth <= near || depth >= crossing.min_element() {
                loop {
                    axis = if crossing.x < crossing.y { IVec2::X } else { IVec2::Y };
                    depth = crossing.dot(axis);
                    crossing += stride * axis;
                    at += step * axis;
                    here = next;
                    next = grid.cell_at(at);
                    if !alike(&here, &next) {
                        break;
                    }
                }
                line = here.corner.max(next.corner);
            }
            let reached = (eye + scale2(direction, depth)).clamp(here.corner + 1, here.corner + FRACTION);
            let point = IVec2::select(axis.cmpeq(IVec2::ONE), line, reached);
            let hit = self.hit_at(point, -step * axis, depth, stride.dot(axis));
            self.hang_water(&here, near, depth);
            let floor_row = view.row_below(here.floor_at(point), depth);
            if floor_row < self.bottom {
                self.add_span(Way::Lower, floor_row, FAR, self.floor_span(&here, near, depth));
            }
            let ceiling_row = if here.sky { 0 } else { view.row_below(here.high, depth) };
            if ceiling_row > self.top {
                let ceiling = self.plane_span(CEILING, here.ceiling, near, depth, here.high, 0);
                self.add_span(Way::Upper, 0, ceiling_row, ceiling);
            }
            self.meet(&here, &next, &hit);
            self.ray.column.reach = depth;
            here = next;
        }
    }
}

/// Casts the rays of some columns, from `left` on.
pub(super) fn cast_rays(inputs: &Inputs<'_>, painter: Painter, left: usize, rays: &mut [Ray]) {
    let mut unlit = Vec::with_capacity(4 * rays.len());
    for (number, ray) in rays.iter_mut().enumerate() {
        cast_ray(inputs, (left + number) as i32, ray, number, &mut unlit);
    }
    painter.run(LightUprights { inputs, unlit: &unlit, rays });
}

fn cast_ray(inputs: &Inputs<'_>, x: i32, ray: &mut Ray, number: usize, unlit: &mut Vec<Unlit>) {
    let view = &inputs.view;
    let side = view.column_tangent(x);
    ray.column =
        Column { direction: view.forward + scale2(view.forward.perp(), side), side, ..Column::default() };
    ray.spans.clear();
    ray.panes.clear();
    let mut caster = Caster { inputs, view, ray, number, unlit, top: 0, bottom: view.size.y };
    if inputs.grid.in_grid(view.eye.truncate() >> 16) {
        caster.walk();
    }
    caster.add_span(Way::Upper, 0, FAR, at_depth(glowing(Span::default(), 0), caster.ray.column.reach));
    ray.find_bands(view.size.y);
}
