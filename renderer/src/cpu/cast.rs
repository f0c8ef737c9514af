//! Cast: walks each column's ray through the grid, front to back, and writes the spans that it sees.
//!
//! Neighbouring rays mostly meet the same things, so in a flat room they go together, one to a lane. Among storeys and
//! prisms each goes alone.

mod alone;
mod among;
mod course;
mod edge;
mod surface;
mod window;

use course::Course;
use edge::Hit;
use embercast_shaders::FAR;
use glam::IVec2;
use window::Caster;
pub(super) use window::Lists;

use super::Inputs;
use super::grid::Cell;
use super::lanes::{Lanes, Xy};
use super::ray::Ray;

/// Casts the rays of some columns, from `left` on: at most one for each lane. Their uprights have yet to get their light.
#[inline(always)]
pub(super) fn cast_rays<N: Lanes>(inputs: &Inputs<'_>, left: i32, rays: &mut [Ray], lists: &mut Lists) {
    lists.unlit.clear();
    if inputs.grid.shaped {
        return alone::cast_rays(inputs, left, rays, lists);
    }
    N::compiled(
        #[inline(always)]
        || {
            let mut caster = Caster::<N>::new(inputs, inputs.grid.known_to_be::<false>(), left, rays, lists);
            if inputs.grid.in_grid(caster.window.place.at) {
                caster.walk();
            }
            caster.finish();
        },
    );
}

/// What the first of the lanes in a mask holds, and a mask of those of them that hold the same.
#[inline(always)]
fn first_alike<N: Lanes>(values: Xy<N>, lanes: N) -> (IVec2, N) {
    let first = values.each()(lanes.bits().trailing_zeros() as usize);
    (first, lanes & values.x.equals(first.x) & values.y.equals(first.y))
}

impl<N: Lanes> Caster<'_, '_, N> {
    /// Follows the rays of a flat room until none has rows left. Those that have crossed the fewest lines go first, so
    /// rays that part round a cell's corner join again behind it.
    #[inline(always)]
    fn walk(&mut self) {
        let grid = self.grid;
        let course = &Course::of(self.view.eye.truncate(), self.columns.direction);
        let mut at = Xy::<N>::from(self.window.place.at);
        let mut crossed = N::from(0);
        // The depths at which each ray next crosses a line of constant x, and one of constant y.
        let mut crossing = course.first;
        while self.window.top.below(self.window.bottom).any() {
            let ranks = self.window.top.below(self.window.bottom).select(crossed, FAR.into());
            let (place, _) = first_alike(at, ranks.equals(ranks.least()));
            let lanes = ranks.below(FAR) & at.x.equals(place.x) & at.y.equals(place.y);
            let here = &grid.cell_at(place, 0);
            let exit = crossing.x.at_most(crossing.y);
            if here.has_leaf() {
                let depth = course.depth_of_leaf(here, crossing);
                let at_leaf = lanes & self.window.near.below(depth) & depth.below(exit);
                if at_leaf.any() {
                    let (way, lanes) = first_alike(course.step * Xy::from(here.leaf().truncate()), at_leaf);
                    self.arrive(course, lanes, [here, here], way, depth);
                    continue;
                }
            }
            let across_x = crossing.x.below(crossing.y);
            let axis = Xy { x: across_x, y: !across_x };
            let (way, lanes) = first_alike(course.step & axis, lanes);
            crossing = crossing + (course.stride & axis & lanes);
            at = at + (Xy::from(way) & lanes);
            crossed = crossed - lanes;
            if !grid.passes(here, place + way) {
                self.arrive(course, lanes, [here, &grid.cell_at(place + way, 0)], way, exit);
            }
        }
    }

    /// Takes some rays along a way through one cell, to the next or to its own leaf.
    #[inline(always)]
    fn arrive(&mut self, course: &Course<N>, lanes: N, [here, next]: [&Cell; 2], way: IVec2, depth: N) {
        N::compiled(
            #[inline(always)]
            || {
                self.lanes = lanes;
                let point = self.point_at(here, next, way, depth);
                self.add_planes(here, point, depth);
                let footprint = self.footprint_at(depth, course.stride.dot(way.abs().into()));
                self.meet(here, next, &Hit { point, normal: -way, depth, footprint });
            },
        );
    }
}
