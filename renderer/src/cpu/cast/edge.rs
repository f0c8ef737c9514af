//! What stands where a ray leaves a space, and the water that it crosses on the way.

use embercast_shaders::{
    CEILING, FAR, FLOOR, FRACTION, GLASS, GLOWING, ONE, PANEL, PORTAL, SLIDING, Span, TILED,
};
use glam::IVec2;

use super::surface::{Upright, at_depth};
use super::window::Caster;
use crate::cpu::fixed::ratio;
use crate::cpu::grid::Cell;
use crate::cpu::ray::Way;

/// Where a ray meets a cell's edge or a door's leaf.
pub(super) struct Hit {
    pub(super) point: IVec2,
    /// A step of 1 along an axis.
    pub(super) normal: IVec2,
    pub(super) depth: i32,
    pub(super) footprint: i32,
}

impl Caster<'_, '_> {
    /// Of the spaces beyond an edge, the one that the window's top row comes to. The rows that come to lower ones wait.
    #[inline(always)]
    pub(super) fn space_beyond(&mut self, here: &Cell, mut next: Cell, depth: i32) -> Cell {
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

    /// Draws what stands where the ray leaves `here` for `next`. At a door's leaf they are the same cell.
    #[inline(always)]
    pub(super) fn meet(&mut self, here: &Cell, next: &Cell, hit: &Hit) {
        let view = self.view;
        let grid = self.grid;
        let row_below = |height: i32| view.row_below(height, hit.depth);
        let at_leaf = here.corner == next.corner;
        let past_edge = here.through_door(hit.point - here.corner).y - here.open;
        let on_leaf = at_leaf && here.is_door() && here.open < FRACTION && past_edge >= 0;
        let closed = if at_leaf { on_leaf || here.shape == SLIDING } else { next.walled_at(hit.point) };
        let foot = here.floor_at(hit.point);
        let sill = next.floor_at(hit.point);
        // Over a space that has a storey on it there is more of the building, and no sky.
        let built_on = next.end != FAR;
        let step = !closed && sill > foot;
        let lintel = !closed && !next.sky && (next.high < here.high || (here.sky && built_on));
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
        let right = -hit.normal.perp();
        let side = Upright {
            way: Way::Lower,
            kind: TILED,
            texture: grid.face_of(next, hit.normal, next.side),
            point: hit.point,
            depth: hit.depth,
            footprint: hit.footprint,
            low: foot,
            high: sill,
            top: if step { row_below(sill) } else { FAR },
            bottom: FAR,
            u: hit.point.dot(right),
            right: right * ONE,
            normal: hit.normal * ONE,
            lit_at: hit.point + hit.normal * in_front,
        };

        if here.sky && !built_on && (closed || !next.sky) {
            let skyline = row_below(if closed { here.high } else { here.high.max(next.high) });
            self.add_span(Way::Upper, 0, skyline.min(side.top), at_depth(self.sky_span(), hit.depth));
        }
        if step {
            self.add_upright(here, &side);
        }
        if closed || lintel {
            let mut face = Upright { way: Way::Upper, high: here.high, top: 0, ..side };
            if on_leaf {
                face.kind = PANEL;
                face.u = (FRACTION - past_edge).max(0);
                face.right = -here.through_door(IVec2::Y) * ONE;
            }
            if !closed {
                face.bottom = row_below(next.high);
            } else if here.framed && !at_leaf {
                face.texture = here.side;
            } else {
                face.texture = grid.face_of(next, hit.normal, next.face);
            }
            self.add_upright(here, &face);
        }
        let hung = |kind: i32, texture: i32, low: i32, high: i32| {
            let top = row_below(high);
            let bottom = row_below(low);
            Upright { way: Way::Pane, kind, texture, low, high, top, bottom, normal: IVec2::ZERO, ..side }
        };
        if pane {
            let kind = if next.shape == PORTAL { GLOWING } else { PANEL };
            let glazing = hung(kind, grid.face_of(next, hit.normal, next.face), sill, next.high);
            self.add_upright(here, &Upright { u: side.u & FRACTION, ..glazing });
        }
        if !closed && pool_low < pool_high {
            self.add_upright(here, &hung(TILED, view.water, pool_low, pool_high));
        }
    }

    /// Hangs the surface of a cell's water, between two depths, where its floor is under it.
    pub(super) fn hang_water(&mut self, cell: &Cell, [near, far]: [i32; 2]) {
        let view = self.view;
        let level = cell.water;
        let bed = self.floor_span(cell, [near, far]);
        if bed.rate == 0 && level <= view.eye.z + bed.base {
            return;
        }
        let shore =
            ratio((level - view.eye.z - bed.base) * bed.rate.signum(), bed.rate.abs()).max(near).min(far);
        let depths = [if bed.rate < 0 { shore } else { near }, if bed.rate > 0 { shore } else { far }];
        let kind = if level < view.eye.z { FLOOR } else { CEILING };
        let sheet = Span { light_low: cell.storey, ..self.plane_span(kind, view.water, depths, level, 0) };
        self.add_sheet(sheet, level, depths);
    }
}
