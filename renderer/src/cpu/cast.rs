//! Cast: walks one column's ray through the grid, front to back, and writes the spans that it sees.

mod among;
mod edge;
mod surface;
mod window;

use among::{Among, Crossed};
use edge::Hit;
use embercast_shaders::{CEILING, FAR, FLOOR, FRACTION, GLOWING, ONE, OPEN, SKY, Span, TILED};
use glam::{IVec2, IVec3};
use window::{Caster, Lists, Window};

use super::fixed::{div16, mul16, scale2};
use super::grid::Cell;
use super::ray::{LightUprights, Ray, Unlit, Way};
use super::{Inputs, Painter};
use crate::data::Column;

/// How a ray crosses the grid's lines.
struct Course {
    step: IVec2,
    /// The depth from one line of constant x to the next, and from one of constant y.
    stride: IVec2,
    /// The depths at which it crosses the first of each.
    first: IVec2,
}

impl Course {
    #[inline(always)]
    fn of(eye: IVec2, direction: IVec2) -> Self {
        let back = direction.cmplt(IVec2::ZERO);
        let stride = IVec2::new(div16(ONE, direction.x.abs()), div16(ONE, direction.y.abs()));
        let gap = IVec2::select(back, eye & FRACTION, ONE - (eye & FRACTION));
        let first = IVec2::new(mul16(gap.x, stride.x), mul16(gap.y, stride.y));
        Self {
            step: IVec2::select(back, IVec2::NEG_ONE, IVec2::ONE),
            stride,
            first: IVec2::select(direction.cmpeq(IVec2::ZERO), IVec2::splat(FAR), first),
        }
    }
}

/// Whether a ray can pass from one cell to the next with nothing to draw between them.
#[inline(always)]
fn alike(a: &Cell, b: &Cell) -> bool {
    let plain = (a.shape | b.shape) == OPEN && a.level_with(b) && a.high == b.high;
    let bare = (a.prisms | b.prisms) == 0 && a.storey == b.storey && a.top_storey == b.top_storey;
    plain && bare && a.floor == b.floor && a.ceiling == b.ceiling && a.water == b.water
}

impl<'a> Caster<'a, '_> {
    /// Draws what the window sees of a space's water, floor and ceiling, or of the prisms in their place, up to a point.
    #[inline(always)]
    fn add_planes(&mut self, here: &Cell, among: &Among<'_>, point: IVec2, depth: i32) {
        let view = self.view;
        let depths = [self.window.near, depth];
        let floor = here.floor_at(point);
        let under = among.under.filter(|under| under.listed.prism.top > floor);
        let over = among.over.filter(|over| over.listed.prism.bottom < here.roof());
        let low = under.map_or(here.low, |under| under.listed.prism.top);
        let roof = over.map_or(here.roof(), |over| over.listed.prism.bottom);
        if here.water > low && here.water < roof {
            self.hang_water(here, depths);
        }
        if let Some(glass) = among.glass {
            let prism = glass.listed.prism;
            let (kind, level) =
                if prism.top < view.eye.z { (FLOOR, prism.top) } else { (CEILING, prism.bottom) };
            if level > low && level < roof {
                self.add_sheet(self.cap_span(here, &glass.listed, kind, depths), level, depths);
            }
        }
        let floor_row = view.row_below(if under.is_some() { low } else { floor }, depth);
        if floor_row < self.window.bottom {
            let span = match under {
                Some(under) => self.cap_span(here, &under.listed, FLOOR, depths),
                None => self.floor_span(here, depths),
            };
            self.add_span(Way::Lower, floor_row, FAR, span);
        }
        let ceiling_row = if roof == FAR { 0 } else { view.row_below(roof, depth) };
        if ceiling_row > self.window.top {
            let span = match over {
                Some(over) => self.cap_span(here, &over.listed, CEILING, depths),
                None => self.ceiling_span(here, depths),
            };
            self.add_span(Way::Upper, 0, ceiling_row, span);
        }
        self.ray.column.reach = self.ray.column.reach.max(depth);
        if depth > self.window.near {
            self.window.near = depth;
            self.window.last = -1;
        }
    }

    /// Follows the window until it has no rows left.
    #[inline(always)]
    fn walk(&mut self, course: &Course, crossed: &mut Crossed<'a>) {
        let grid = self.grid;
        let eye = self.view.eye.truncate();
        let direction = self.ray.column.direction;
        let Course { step, stride, first } = *course;
        let mut at = self.window.at;
        // The depths at which the ray next crosses a line of constant x, and one of constant y.
        let mut crossing = first + stride * IVec2::abs(at - (eye >> 16));
        let mut here = grid.cell_at(at, self.window.storey);

        while self.window.top < self.window.bottom {
            let exit = crossing.min_element();
            let leaf = if here.has_leaf() { here.leaf() } else { IVec3::ZERO };
            let mut axis = leaf.truncate();
            let mut depth = crossing.dot(axis)
                - mul16(stride.dot(axis), if step.dot(axis) < 0 { leaf.z } else { ONE - leaf.z });
            let at_leaf = here.has_leaf() && depth > self.window.near && depth < exit;
            let among = match here.prisms {
                0 => Among::default(),
                _ => self.among(&here, crossed, exit, if at_leaf { depth - 1 } else { exit }),
            };
            let mut next = here;
            let mut line = here.corner + leaf.z;
            if let Some(event) = among.event {
                axis = IVec2::ZERO;
                depth = event;
            } else if !at_leaf {
                loop {
                    axis = if crossing.x < crossing.y { IVec2::X } else { IVec2::Y };
                    depth = crossing.dot(axis);
                    crossing += stride * axis;
                    at += step * axis;
                    here = next;
                    next = grid.cell_at(at, here.storey);
                    if !alike(&here, &next) {
                        break;
                    }
                }
                line = here.corner.max(next.corner);
            }
            let reached = (eye + scale2(direction, depth)).clamp(here.corner + 1, here.corner + FRACTION);
            let point = IVec2::select(axis.cmpeq(IVec2::ONE), line, reached);
            self.add_planes(&here, &among, point, depth);
            self.window.at = here.corner >> 16;
            if among.event.is_some() {
                if let Some(starting) = &among.starting {
                    self.window.last = starting.number;
                    self.meet_prism(&here, starting);
                }
                continue;
            }
            if grid.shaped && !at_leaf {
                next = self.space_beyond(&here, next, depth);
                let Window { top, bottom, near, .. } = self.window;
                let in_glass = among.in_glass;
                self.window =
                    Window { top, bottom, at, storey: next.storey, near, entered: depth, last: -1, in_glass };
            }
            let footprint = self.footprint_at(depth, stride.dot(axis));
            self.meet(&here, &next, &Hit { point, normal: -step * axis, depth, footprint });
            here = next;
        }
    }
}

/// Casts the rays of some columns, from `left` on.
pub(super) fn cast_rays(inputs: &Inputs<'_>, painter: Painter, left: usize, rays: &mut [Ray]) {
    let mut unlit = Vec::with_capacity(4 * rays.len());
    let lists = &mut Lists::default();
    let crossed = &mut Crossed::default();
    let cast_ray = if inputs.grid.shaped { cast_ray::<true> } else { cast_ray::<false> };
    for (number, ray) in rays.iter_mut().enumerate() {
        cast_ray(inputs, (left + number) as i32, ray, lists, crossed);
        for (place, span) in ray.spans.iter().chain(&ray.panes).enumerate() {
            if (TILED..SKY).contains(&span.kind) && span.lean != 0 {
                unlit.push(Unlit { ray: number, number: place, ..lists.unlit[span.lean as usize - 1] });
            }
        }
    }
    painter.run(LightUprights { inputs, unlit: &unlit, rays });
}

fn cast_ray<'a, const SHAPED: bool>(
    inputs: &'a Inputs<'a>,
    x: i32,
    ray: &mut Ray,
    lists: &mut Lists,
    crossed: &mut Crossed<'a>,
) {
    let view = &inputs.view;
    let grid = inputs.grid.known_to_be::<SHAPED>();
    let side = view.column_tangent(x);
    let direction = view.forward + scale2(view.forward.perp(), side);
    ray.column = Column { direction, side, ..Column::default() };
    ray.spans.clear();
    ray.panes.clear();
    lists.unlit.clear();
    crossed.list = 0;
    let mut caster = Caster::new(inputs, grid, ray, lists);
    if grid.in_grid(caster.window.at) {
        let course = &Course::of(view.eye.truncate(), direction);
        caster.window.storey = grid.cell_round(caster.window.at, view.eye.z, 0).storey;
        loop {
            caster.walk(course, crossed);
            if !(SHAPED && caster.resume()) {
                break;
            }
        }
    }
    caster.add_span(Way::Upper, 0, FAR, Span { kind: GLOWING, ..Span::default() });
    ray.find_bands(view.size.y);
}
