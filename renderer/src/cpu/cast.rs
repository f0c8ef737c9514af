//! Cast: walks one column's ray through the grid, front to back, and writes the spans that it sees.
//!
//! The rows still to be filled form one window. Floors and steps narrow it from below, ceilings from above.

use embercast_shaders::{
    AS_PAINTED, CEILING, FAR, FLOOR, FRACTION, FRAMES, GLASS, GLOWING, MAX_PANES, MAX_SPANS, ONE, OPEN,
    PANEL, PORTAL, SKY, SKY_FOOT, SKY_HEIGHT, SLIDING, SPANS_PER_STEP, THINNEST, TILE, TILED,
};
use glam::IVec2;

use super::Inputs;
use super::fixed::{angle_of, div16, mul16, ratio, scale2};
use super::grid::Cell;
use super::light::{Probe, even_light};
use crate::data::{Column, Span, View};

/// What one column shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ray {
    pub(crate) column: Column,
    /// From top to bottom.
    pub(crate) spans: Vec<Span>,
    /// From near to far.
    pub(crate) panes: Vec<Span>,
    /// For each row of screen tiles, the numbers of its first span and its last.
    bands: Vec<[u8; 2]>,
}

impl Ray {
    /// The spans that have rows in the row of screen tiles that starts at `top`.
    #[inline(always)]
    pub(super) fn spans_from(&self, top: i32) -> &[Span] {
        let [first, last] = self.bands[(top / TILE) as usize].map(usize::from);
        &self.spans[first..=last]
    }

    /// A search in each tile would read far more of the spans from memory.
    fn find_bands(&mut self, rows: i32) {
        const { assert!(MAX_SPANS <= 256) };
        let mut index = 0;
        let mut holding = |y: i32| {
            index += self.spans[index..].iter().take_while(|span| span.bottom <= y).count();
            index as u8
        };
        self.bands.clear();
        self.bands.extend(
            (0..rows).step_by(TILE as usize).map(|top| [holding(top), holding((top + TILE).min(rows) - 1)]),
        );
    }
}

struct Caster<'a> {
    inputs: &'a Inputs<'a>,
    view: &'a View,
    ray: &'a mut Ray,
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

fn covered(surface: Span, kind: i32, texture: i32) -> Span {
    Span { kind, texture, ..surface }
}

fn glowing(surface: Span, light: i32) -> Span {
    Span { kind: GLOWING, light: even_light(light), ..surface }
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

    /// Fills the window from its top down to a row.
    fn fill_down_to(&mut self, row: i32, surface: Span) {
        let span = Span { top: self.top, bottom: row.min(self.bottom), ..self.animated(surface) };
        if span.top < span.bottom {
            self.ray.spans.insert(self.ray.column.uppers as usize, span);
            self.ray.column.uppers += 1;
            self.ray.column.spans += 1;
            self.top = span.bottom;
        }
    }

    /// Fills the window from its bottom up to a row.
    fn fill_up_to(&mut self, row: i32, surface: Span) {
        let span = Span { top: row.max(self.top), bottom: self.bottom, ..self.animated(surface) };
        if span.top < span.bottom {
            self.ray.spans.insert(self.ray.column.uppers as usize, span);
            self.ray.column.spans += 1;
            self.bottom = span.top;
        }
    }

    /// Hangs something that is seen through in the window, without narrowing it.
    fn hang_pane(&mut self, top: i32, bottom: i32, surface: Span) {
        let span = Span { top: top.max(self.top), bottom: bottom.min(self.bottom), ..self.animated(surface) };
        if span.top < span.bottom && self.ray.column.panes < MAX_PANES {
            self.ray.panes.push(span);
            self.ray.column.panes += 1;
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

    /// An upright surface from `low` to `high`. It is lit as if it faced along `normal`.
    fn upright_span(&self, hit: &Hit, probe: &Probe, low: i32, high: i32, normal: IVec2) -> Span {
        let height = (high - low).max(THINNEST);
        let surface = Span {
            base: ratio(self.view.eye.z - low, height),
            rate: div16(hit.depth, height),
            u: hit.point.dot(-hit.normal.perp()) & FRACTION,
            footprint: hit.footprint,
            light: probe.light_upright(low, height, normal),
            lean: probe.lean.truncate().dot(-hit.normal.perp()),
            ..Span::default()
        };
        at_depth(surface, hit.depth)
    }

    /// The sky is a cylinder around the eye, so it is the same at any depth.
    fn sky_span(&self) -> Span {
        let side = self.ray.column.side;
        let length = ((ONE + mul16(side, side)) << 8).isqrt() << 4;
        let span = Span {
            base: div16(SKY_FOOT, SKY_HEIGHT),
            rate: div16(ONE, mul16(length, SKY_HEIGHT)),
            u: (self.view.facing + angle_of(side)) & FRACTION,
            footprint: self.view.pixel_width(ONE / 6),
            ..Span::default()
        };
        covered(glowing(span, AS_PAINTED), SKY, self.view.sky)
    }

    /// Draws what stands where the ray leaves `here` for `next`. At a door's leaf they are the same cell.
    fn meet(&mut self, here: &Cell, next: &Cell, hit: &Hit) {
        let view = self.view;
        let at_leaf = here.corner == next.corner;
        let past_edge = here.through_door(hit.point - here.corner).y - here.open;
        let on_leaf = at_leaf && here.is_door() && here.open < FRACTION && past_edge >= 0;
        let closed = if at_leaf { on_leaf || here.shape == SLIDING } else { next.walled_at(hit.point) };
        let (foot, sill) = (here.floor_at(hit.point), next.floor_at(hit.point));
        let step = !closed && sill > foot;
        let lintel = !closed && !next.sky && next.high < here.high;
        let pane = (next.shape == GLASS || next.shape == PORTAL)
            && (next.shape != here.shape || next.face != here.face);
        let sill_row = view.row_below(sill, hit.depth);
        let lintel_row = view.row_below(next.high, hit.depth);
        let shown = closed || pane || (step && sill_row < self.bottom) || (lintel && lintel_row > self.top);
        if !shown && !here.sky {
            return;
        }

        // A door that is one light cell is dark while it is shut, so its leaf takes the light of the cell in front.
        let in_front =
            if at_leaf && view.detail_shift == 0 { ONE * 3 / 4 } else { view.light_cell_width() >> 1 };
        let point = hit.point.clamp(here.corner, here.corner + FRACTION) + hit.normal * in_front;
        let probe = if shown { self.inputs.probe_at(point) } else { Probe::default() };
        let mut face = self.upright_span(hit, &probe, foot, here.high, hit.normal * ONE);
        let wall = if here.framed && !at_leaf { here.side } else { next.face };
        face = covered(face, if on_leaf { PANEL } else { TILED }, if closed { wall } else { next.side });
        face.u = if on_leaf { (FRACTION - past_edge).max(0) } else { face.u };
        face.lean = if on_leaf { -here.through_door(probe.lean.truncate()).y } else { face.lean };

        if step {
            self.fill_up_to(sill_row, face);
        }
        if here.sky && (closed || !next.sky) {
            let skyline = if closed { here.high } else { here.high.max(next.high) };
            self.fill_down_to(view.row_below(skyline, hit.depth), at_depth(self.sky_span(), hit.depth));
        }
        if closed || lintel {
            self.fill_down_to(if closed { FAR } else { lintel_row }, face);
        }
        if pane {
            let span =
                covered(self.upright_span(hit, &probe, sill, next.high, IVec2::ZERO), PANEL, next.face);
            self.hang_pane(
                lintel_row,
                sill_row,
                if next.shape == PORTAL { glowing(span, AS_PAINTED) } else { span },
            );
        }
    }

    /// Hangs the surface of a cell's water, between two depths, where its floor is under it.
    fn hang_water(&mut self, cell: &Cell, near: i32, far: i32) {
        let (view, level) = (self.view, cell.water);
        if level <= cell.low || level >= cell.roof() {
            return;
        }
        let bed = self.floor_span(cell, near, far);
        let shore =
            ratio((level - view.eye.z - bed.base) * bed.rate.signum(), bed.rate.abs()).max(near).min(far);
        let (start, end) = (if bed.rate < 0 { shore } else { near }, if bed.rate > 0 { shore } else { far });
        let rows = IVec2::new(view.row_below(level, start), view.row_below(level, end));
        let (top, bottom) = (rows.min_element().max(self.top), rows.max_element().min(self.bottom));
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
                (last.top, last.bottom, last.far) = (last.top.min(top), last.bottom.max(bottom), sheet.far);
            }
            _ => self.hang_pane(top, bottom, sheet),
        }
    }

    fn walk(&mut self) {
        let (view, grid, eye) = (self.view, self.inputs.grid, self.view.eye.truncate());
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

        while self.top < self.bottom && self.ray.column.spans + SPANS_PER_STEP <= MAX_SPANS {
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
            self.fill_up_to(view.row_below(here.floor_at(point), depth), self.floor_span(&here, near, depth));
            if !here.sky {
                let ceiling = self.plane_span(CEILING, here.ceiling, near, depth, here.high, 0);
                self.fill_down_to(view.row_below(here.high, depth), ceiling);
            }
            self.meet(&here, &next, &hit);
            self.ray.column.reach = depth;
            here = next;
        }
    }
}

pub(super) fn cast_ray(inputs: &Inputs<'_>, x: i32, ray: &mut Ray) {
    let view = &inputs.view;
    let side = view.column_tangent(x);
    ray.column =
        Column { direction: view.forward + scale2(view.forward.perp(), side), side, ..Column::default() };
    ray.spans.clear();
    ray.panes.clear();
    let mut caster = Caster { inputs, view, ray, top: 0, bottom: view.size.y };
    if inputs.grid.in_grid(view.eye.truncate() >> 16) {
        caster.walk();
    }
    caster.fill_down_to(FAR, at_depth(glowing(Span::default(), 0), caster.ray.column.reach));
    ray.find_bands(view.size.y);
}
