//! What a ray sees on its way through a space, and what stands where it leaves.

use embercast_shaders::{CEILING, FAR, FLOOR, FRACTION, GLASS, GLOWING, ONE, PANEL, PORTAL, SLIDING, TILED};
use glam::IVec2;

use super::surface::Upright;
use super::window::Caster;
use crate::cpu::fixed::ratio;
use crate::cpu::grid::Cell;
use crate::cpu::lanes::{Lanes, Xy};
use crate::cpu::ray::Way;
use crate::cpu::spans::{Rows, Spans};

/// Where rays meet a cell's edge or a door's leaf.
pub(super) struct Hit<N> {
    pub(super) point: Xy<N>,
    /// A step of 1 along an axis.
    pub(super) normal: IVec2,
    pub(super) depth: N,
    pub(super) footprint: N,
}

impl<N: Lanes> Caster<'_, '_, N> {
    /// Where rays are in a cell at some depth. If they cross a line there, going along `way`, they are exactly on it: on
    /// the edge to `next`, or on the leaf if that is the same cell.
    #[inline(always)]
    pub(super) fn point_at(&self, here: &Cell, next: &Cell, way: IVec2, depth: N) -> Xy<N> {
        let reached = Xy::from(self.view.eye.truncate()) + self.columns.direction.scaled(depth);
        let inside = reached.at_least((here.corner + 1).into()).at_most((here.corner + FRACTION).into());
        let line = if here.corner == next.corner {
            here.corner + here.leaf().z
        } else {
            here.corner.max(next.corner)
        };
        Xy {
            x: if way.x != 0 { line.x.into() } else { inside.x },
            y: if way.y != 0 { line.y.into() } else { inside.y },
        }
    }

    /// Draws what the window sees of a space's water, floor and ceiling, up to a point.
    #[inline(always)]
    pub(super) fn add_planes(&mut self, here: &Cell, point: Xy<N>, depth: N) {
        let depths = [self.window.near, depth];
        if here.water > here.low && here.water < here.roof() {
            self.hang_water(here, depths);
        }
        self.add_floor(here, here.floors_at(point), depths);
        self.add_ceiling(here, depths);
        self.advance_to(depth);
    }

    /// `height` is that of the floor at the farther depth.
    #[inline(always)]
    pub(super) fn add_floor(&mut self, here: &Cell, height: N, depths: [N; 2]) {
        let rows = Rows { top: self.view.row_below(height, depths[1]), bottom: FAR.into() };
        if self.in_window(rows).some().any() {
            self.add_span(Way::Lower, rows, &self.floor_span(here, depths));
        }
    }

    #[inline(always)]
    pub(super) fn add_ceiling(&mut self, here: &Cell, depths: [N; 2]) {
        if here.sky {
            return;
        }
        let rows = Rows { top: 0.into(), bottom: self.view.row_below(here.high.into(), depths[1]) };
        if self.in_window(rows).some().any() {
            self.add_span(Way::Upper, rows, &self.ceiling_span(here, depths));
        }
    }

    #[inline(always)]
    pub(super) fn advance_to(&mut self, depth: N) {
        self.reach = self.lanes.select(self.reach.at_least(depth), self.reach);
        self.window.near = self.lanes.select(self.window.near.at_least(depth), self.window.near);
    }

    /// Draws what stands where the rays leave `here` for `next`. At a door's leaf they are the same cell.
    #[inline(always)]
    pub(super) fn meet(&mut self, here: &Cell, next: &Cell, hit: &Hit<N>) {
        let view = self.view;
        let grid = self.grid;
        let at_leaf = here.corner == next.corner;
        let along_leaf = here.through_door(IVec2::Y);
        let past_edge = (hit.point - Xy::from(here.corner)).dot(along_leaf.into()) - here.open;
        let is_door = at_leaf && here.shape != SLIDING;
        let closed = match (at_leaf, is_door) {
            (true, true) => N::mask(here.open < FRACTION) & !past_edge.below(0),
            (true, false) => N::mask(true),
            (false, _) => next.walled_at(hit.point),
        };
        let foot = here.floors_at(hit.point);
        let sill = next.floors_at(hit.point);
        // Over a space that has a storey on it there is more of the building, and no sky.
        let built_on = next.end != FAR;
        let step = !closed & foot.below(sill);
        let lintel = !closed & N::mask(!next.sky && (next.high < here.high || (here.sky && built_on)));
        let skyline = N::mask(here.sky && !built_on) & (closed | N::mask(!next.sky));
        let pane = (next.shape == GLASS || next.shape == PORTAL)
            && (next.shape != here.shape || next.face != here.face);
        let pool_low = foot.at_least(sill).at_least(here.water.min(next.water));
        let pool_high = N::from(here.water.max(next.water));
        let pool = !closed & pool_low.below(pool_high);
        if !(pane || (self.lanes & (closed | step | lintel | skyline | pool)).any()) {
            return;
        }

        // A sliding wall that is one light cell may be dark, so its face takes the light of the cell in front.
        let in_front =
            if at_leaf && view.detail_shift == 0 { ONE * 3 / 4 } else { view.light_cell_width() >> 1 };
        let right = -hit.normal.perp();
        let sill_row =
            if step.any() { step.select(view.row_below(sill, hit.depth), FAR.into()) } else { FAR.into() };
        let side = Upright {
            way: Way::Lower,
            kind: TILED,
            texture: grid.face_of(next, hit.normal, next.side),
            point: hit.point,
            depth: hit.depth,
            footprint: hit.footprint,
            low: foot,
            high: sill,
            rows: Rows { top: sill_row, bottom: FAR.into() },
            u: hit.point.dot(right.into()),
            right: right * ONE,
            normal: hit.normal * ONE,
            lit_at: hit.point + Xy::from(hit.normal * in_front),
        };

        if (self.lanes & skyline).any() {
            let height = closed.select(here.high.into(), here.high.max(next.high).into());
            let rows = Rows { top: 0.into(), bottom: view.row_below(height, hit.depth).at_most(sill_row) };
            self.add_sky(rows.only_in(skyline), hit.depth);
        }
        self.add_upright(here, &side);
        let face = Upright { way: Way::Upper, high: here.high.into(), rows: Rows::all_in(closed), ..side };
        if is_door {
            let u = (N::from(FRACTION) - past_edge).at_least(0);
            let texture = grid.face_of(next, hit.normal, next.face);
            self.add_upright(here, &Upright { kind: PANEL, texture, u, right: -along_leaf * ONE, ..face });
        } else if closed.any() {
            let texture =
                if here.framed && !at_leaf { here.side } else { grid.face_of(next, hit.normal, next.face) };
            self.add_upright(here, &Upright { texture, ..face });
        }
        if lintel.any() {
            let rows = Rows { top: 0.into(), bottom: lintel & view.row_below(next.high.into(), hit.depth) };
            self.add_upright(here, &Upright { rows, ..face });
        }
        if pane {
            let kind = if next.shape == PORTAL { GLOWING } else { PANEL };
            let glazing = self.hung(&side, grid.face_of(next, hit.normal, next.face), sill, next.high.into());
            self.add_upright(here, &Upright { kind, u: side.u & FRACTION, ..glazing });
        }
        if pool.any() {
            let water = self.hung(&side, view.water, pool_low, pool_high);
            self.add_upright(here, &Upright { rows: water.rows.only_in(pool), ..water });
        }
    }

    /// A pane between two heights, where a side is.
    #[inline(always)]
    fn hung(&self, side: &Upright<N>, texture: i32, low: N, high: N) -> Upright<N> {
        let rows =
            Rows { top: self.view.row_below(high, side.depth), bottom: self.view.row_below(low, side.depth) };
        Upright { way: Way::Pane, texture, low, high, rows, normal: IVec2::ZERO, ..*side }
    }

    /// Hangs the surface of a cell's water, between two depths, where its floor is under it.
    #[inline(always)]
    pub(super) fn hang_water(&mut self, cell: &Cell, [near, far]: [N; 2]) {
        let view = self.view;
        let level = cell.water;
        let Spans { base, rate, .. } = self.floor_span(cell, [near, far]);
        let above_bed = N::from(level - view.eye.z) - base;
        let wet = !rate.equals(0) | N::from(0).below(above_bed);
        let sinks = rate.below(0);
        let shore = ratio(sinks.select(-above_bed, above_bed), rate.magnitude()).within(near, far);
        let depths = [sinks.select(shore, near), N::from(0).below(rate).select(shore, far)];
        let kind = if level < view.eye.z { FLOOR } else { CEILING };
        let sheet = self.plane_span(kind, view.water, depths, level, 0.into());
        let in_hand = self.lanes;
        self.lanes = in_hand & wet;
        self.add_sheet(&Spans { light_low: cell.storey.into(), ..sheet }, level, depths);
        self.lanes = in_hand;
    }
}
