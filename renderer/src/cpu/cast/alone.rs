//! Walks one ray among storeys and prisms.

use embercast_shaders::{CEILING, FAR, FLOOR};
use glam::IVec2;

use super::among::{Among, Crossed};
use super::course::Course;
use super::edge::Hit;
use super::window::{Caster, Lists, Place};
use crate::cpu::Inputs;
use crate::cpu::grid::Cell;
use crate::cpu::ray::{Ray, Way};
use crate::cpu::spans::Rows;

pub(super) fn cast_rays(inputs: &Inputs<'_>, left: i32, rays: &mut [Ray], lists: &mut Lists) {
    let grid = inputs.grid.known_to_be::<true>();
    let eye = inputs.view.eye;
    let crossed = &mut Crossed::default();
    for (x, ray) in (left..).zip(rays.chunks_mut(1)) {
        crossed.list = 0;
        let mut caster = Caster::<i32>::new(inputs, grid, x, ray, lists);
        let home = caster.window.place.at;
        if grid.in_grid(home) {
            let course = &Course::of(eye.truncate(), caster.columns.direction);
            caster.window.place.storey = grid.cell_round(home, eye.z, 0).storey;
            loop {
                caster.walk_alone(course, crossed);
                if !caster.resume() {
                    break;
                }
            }
        }
        caster.finish();
    }
}

impl<'a> Caster<'a, '_, i32> {
    /// [`add_planes`](Self::add_planes), or the tops and undersides of the prisms in their place.
    #[inline(always)]
    fn add_planes_among(&mut self, here: &Cell, among: &Among<'_>, point: IVec2, depth: i32) {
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
                self.add_sheet(&self.cap_span(here, &glass.listed, kind, depths), level, depths);
            }
        }
        if let Some(under) = under {
            let rows = Rows { top: view.row_below(low, depth), bottom: FAR };
            self.add_span(Way::Lower, rows, &self.cap_span(here, &under.listed, FLOOR, depths));
        } else {
            self.add_floor(here, floor, depths);
        }
        if let Some(over) = over {
            let rows = Rows { top: 0, bottom: view.row_below(roof, depth) };
            self.add_span(Way::Upper, rows, &self.cap_span(here, &over.listed, CEILING, depths));
        } else {
            self.add_ceiling(here, depths);
        }
        if depth > self.window.near {
            self.window.place.last = -1;
        }
        self.advance_to(depth);
    }

    /// Of the spaces beyond an edge, the one that the window's top row comes to. The rows that come to lower ones wait.
    #[inline(always)]
    fn space_beyond(&mut self, here: &Cell, mut next: Cell, depth: i32) -> Cell {
        let at = next.corner >> 16;
        while next.end < here.roof() && self.view.row_below(next.end, depth) > self.window.top {
            next = self.grid.cell_at(at, next.top_storey + 1);
        }
        while next.start > here.low {
            let row = self.view.row_below(next.start, depth);
            if row > self.window.top {
                if row < self.window.bottom {
                    self.cut_window(row);
                }
                break;
            }
            next = self.grid.cell_at(at, next.storey - 1);
        }
        next
    }

    /// Follows the window until it has no rows left.
    #[inline(always)]
    fn walk_alone(&mut self, course: &Course<i32>, crossed: &mut Crossed<'a>) {
        let grid = self.grid;
        let step = IVec2::from(course.step);
        let stride = IVec2::from(course.stride);
        let mut at = self.window.place.at;
        // The depths at which the ray next crosses a line of constant x, and one of constant y.
        let mut crossing =
            IVec2::from(course.first) + stride * IVec2::abs(at - (self.view.eye.truncate() >> 16));
        let mut here = grid.cell_at(at, self.window.place.storey);

        while self.window.top < self.window.bottom {
            let exit = crossing.min_element();
            let mut depth = if here.has_leaf() { course.depth_of_leaf(&here, crossing.into()) } else { exit };
            let at_leaf = depth > self.window.near && depth < exit;
            let among = match here.prisms {
                0 => Among::default(),
                _ => self.among(&here, crossed, exit, if at_leaf { depth - 1 } else { exit }),
            };
            let mut axis = IVec2::ZERO;
            let mut next = here;
            if let Some(event) = among.event {
                depth = event;
            } else if at_leaf {
                axis = here.leaf().truncate();
            } else {
                loop {
                    axis = if crossing.x < crossing.y { IVec2::X } else { IVec2::Y };
                    depth = crossing.min_element();
                    crossing += stride * axis;
                    at += step * axis;
                    if !grid.passes(&here, at) {
                        break;
                    }
                }
                here = grid.cell_at(at - step * axis, here.storey);
                next = grid.cell_at(at, here.storey);
            }
            let point = self.point_at(&here, &next, axis, depth);
            self.add_planes_among(&here, &among, point.into(), depth);
            self.window.place.at = here.corner >> 16;
            if among.event.is_some() {
                if let Some(starting) = &among.starting {
                    self.window.place.last = starting.number;
                    self.meet_prism(&here, starting);
                }
                continue;
            }
            if !at_leaf {
                next = self.space_beyond(&here, next, depth);
                self.window.place =
                    Place { at, storey: next.storey, entered: depth, last: -1, in_glass: among.in_glass };
            }
            let footprint = self.footprint_at(depth, stride.dot(axis));
            self.meet(&here, &next, &Hit { point, normal: -step * axis, depth, footprint });
            here = next;
        }
    }
}
