//! A window's way among the prisms of one space.
//!
//! It goes from event to event: the depths at which a prism starts, and at which one that it is over or under ends.

use embercast_shaders::{
    CASTS_SHADOW, CEILING, CLEARANCE, FLOOR, FRACTION, GLOWING, MIDDLE, NO_TIER, ONE, PANEL, SEEN_THROUGH,
    SHINES, STRETCHED, THINNEST, TILED, WALL,
};
use glam::{IVec2, IVec3};

use super::surface::Upright;
use super::window::Caster;
use crate::cpu::fixed::{div16, dot16, mul16, ratio, scale2};
use crate::cpu::grid::Cell;
use crate::cpu::prism::Cut;
use crate::cpu::ray::Way;
use crate::cpu::spans::{Rows, Spans};
use crate::listing::{Listed, Prism, Side};

/// A prism that the ray passes over, under or through.
#[derive(Clone, Copy)]
pub(super) struct Passed<'a> {
    pub(super) listed: Listed<'a>,
    /// Its number in its list.
    pub(super) number: i32,
    pub(super) cut: Cut<'a>,
}

/// Those of the list that was last looked at. A ray comes back to it at each event, and with each window.
#[derive(Default)]
pub(super) struct Crossed<'a> {
    pub(super) list: i32,
    prisms: Vec<Passed<'a>>,
}

/// What the prisms do to a window, from its depth on.
#[derive(Clone, Copy, Default)]
pub(super) struct Among<'a> {
    /// The highest that is under it, the lowest that is over it, and one of glass whose top or underside shows.
    pub(super) under: Option<Passed<'a>>,
    pub(super) over: Option<Passed<'a>>,
    pub(super) glass: Option<Passed<'a>>,
    /// The depth of the next event, if it comes in time, and the prism that starts there.
    pub(super) event: Option<i32>,
    pub(super) starting: Option<Passed<'a>>,
    /// Whether it leaves the space inside glass.
    pub(super) in_glass: bool,
}

impl<'a> Caster<'a, '_, i32> {
    /// The ray leaves the space at the depth `exit`, and no event after `latest` counts.
    pub(super) fn among(&self, here: &Cell, crossed: &mut Crossed<'a>, exit: i32, latest: i32) -> Among<'a> {
        let view = self.view;
        let window = &self.window;
        let near = window.near;
        if std::mem::replace(&mut crossed.list, here.prisms) != here.prisms {
            let passed = |(number, listed): (i32, Listed<'a>)| {
                Some(Passed {
                    listed,
                    number,
                    cut: listed.cut(view.eye.truncate(), IVec2::from(self.columns.direction))?,
                })
            };
            crossed.prisms.clear();
            crossed.prisms.extend((0..).zip(self.grid.prisms.list(here.prisms)).filter_map(passed));
        }
        let height_at = |y: i32, depth: i32| view.eye.z + mul16(view.row_tangent(y), depth);
        let highest = height_at(window.top - 1, near).max(height_at(window.top - 1, exit));
        let lowest = height_at(window.bottom, near).min(height_at(window.bottom, exit));
        let middle = height_at((window.top + window.bottom - 1) >> 1, near);
        let mut found = Among::default();
        let mut soonest = latest + 1;
        for passed @ Passed { listed: Listed { prism, .. }, cut, number } in &crossed.prisms {
            let has_the_eye = cut.enter <= 0 && (prism.bottom..=prism.top).contains(&view.eye.z);
            let is_sheet = prism.sides == 2;
            let missed = if is_sheet {
                cut.enter < window.place.entered || cut.enter >= exit
            } else {
                cut.leave < window.place.entered
            };
            if missed || has_the_eye || prism.top < lowest || prism.bottom > highest {
                continue;
            }
            let enter = cut.enter.max(window.place.entered);
            if enter > near || (enter == near && *number > window.place.last) {
                if enter < soonest {
                    soonest = enter;
                    found.starting = Some(*passed);
                }
            } else if is_sheet || cut.leave <= near {
                continue;
            } else if prism.is(SEEN_THROUGH) {
                found.in_glass |= cut.leave >= exit;
                let cap = if prism.top < view.eye.z { prism.top } else { prism.bottom };
                let shows = (prism.top < view.eye.z || prism.bottom > view.eye.z)
                    && cap > here.low
                    && cap < here.roof();
                found.glass = found.glass.or(shows.then_some(*passed));
            } else if middle > (prism.bottom + prism.top) >> 1 {
                if found.under.is_none_or(|under| prism.top > under.listed.prism.top) {
                    found.under = Some(*passed);
                }
            } else if found.over.is_none_or(|over| prism.bottom < over.listed.prism.bottom) {
                found.over = Some(*passed);
            }
        }
        for ending in [found.under, found.over, found.glass].into_iter().flatten() {
            if ending.cut.leave < soonest.min(exit) {
                soonest = ending.cut.leave;
                found.starting = None;
            }
        }
        Among { event: (soonest <= latest).then_some(soonest), ..found }
    }

    /// A prism's top or its underside, between two depths.
    pub(super) fn cap_span(
        &self,
        here: &Cell,
        listed: &Listed<'_>,
        kind: i32,
        depths: [i32; 2],
    ) -> Spans<i32> {
        let view = self.view;
        let prism = listed.prism;
        let height = if kind == FLOOR { prism.top } else { prism.bottom };
        let mut span = self.plane_span(kind, prism.cap, depths, height, 0);
        if prism.is(STRETCHED) {
            span = self.laid(&span, prism.origin, prism.across, prism.down, prism.scale);
        }
        span.light_low = here.storey;
        if listed.ledge != 0 && here.shape != WALL {
            return Spans { light_middle: listed.ledge, ..span };
        }
        // It takes the nearest of the three lights that the air has there.
        let tier = self.tiers_in(here, prism.top).nearest(view, height);
        let share = match tier {
            NO_TIER => ratio(height - here.low, (here.high - here.low).max(THINNEST)),
            _ => (height - (tier << view.tier_shift)) >> (view.tier_shift - 16),
        };
        let layer = if share < ONE / 4 {
            FLOOR
        } else if share < ONE * 3 / 4 {
            MIDDLE
        } else {
            CEILING
        };
        Spans { light_middle: tier - NO_TIER, light_high: layer, ..span }
    }

    /// Where a point of a prism's side takes its light from, and the space there. That is in front of the light cells that
    /// the prism shades itself, or else as near to it as there is air.
    fn lit_from(&self, here: &Cell, prism: &Prism, side: &Side, point: IVec3) -> (IVec2, Cell) {
        if prism.is(CASTS_SHADOW) {
            for (in_front, must_be_air) in [(self.view.light_cell_width() * 3 / 4, true), (CLEARANCE, false)]
            {
                let lit_at = point.truncate() + scale2(side.normal, in_front);
                let space = self.grid.cell_round(lit_at >> 16, point.z, here.storey);
                if space.shape != WALL && (!must_be_air || (space.low..=space.roof()).contains(&point.z)) {
                    return (lit_at, space);
                }
            }
        }
        (point.truncate(), *here)
    }

    /// Draws the side of a prism that starts at the window's depth.
    pub(super) fn meet_prism(&mut self, here: &Cell, Passed { listed, cut, .. }: &Passed<'_>) {
        let view = self.view;
        let prism = listed.prism;
        let depth = self.window.near;
        let top = view.row_below(prism.top, depth);
        let bottom = view.row_below(prism.bottom, depth);
        let glass = prism.is(SEEN_THROUGH);
        if glass && self.window.place.in_glass && cut.enter < self.window.place.entered {
            return;
        }
        if !glass && top > self.window.top && bottom < self.window.bottom {
            self.cut_window(bottom);
        }
        if top.max(self.window.top) >= bottom.min(self.window.bottom) {
            return;
        }
        let direction = IVec2::from(self.columns.direction);
        let point =
            (view.eye.truncate() + scale2(direction, depth)).clamp(here.corner, here.corner + FRACTION);
        // A ray that comes into the cell near its corner may have crossed the wrong side's line, just outside it.
        let at_the_edge = cut.enter < self.window.place.entered;
        let side = at_the_edge.then(|| listed.nearest_side(point, direction)).flatten().unwrap_or(cut.side);
        let mut u = side.u_at(point);
        let mut footprint = self.footprint_at(depth, div16(ONE, dot16(direction, side.normal).abs()));
        if prism.is(STRETCHED) {
            u = u.clamp(0, FRACTION);
            footprint = mul16(footprint, side.u_rate.abs().min(div16(ONE, prism.summit - prism.bottom)));
        } else if glass {
            u &= FRACTION;
        }
        let row = (top.max(self.window.top) + bottom.min(self.window.bottom) - 1) >> 1;
        let height = (view.eye.z + mul16(view.row_tangent(row), depth)).clamp(prism.bottom, prism.top);
        let (lit_at, lit_in) = self.lit_from(here, prism, side, point.extend(height));
        let upright = Upright {
            way: if glass {
                Way::Pane
            } else if top > self.window.top {
                Way::Lower
            } else {
                Way::Upper
            },
            kind: if prism.is(SHINES) {
                GLOWING
            } else if glass || prism.is(STRETCHED) {
                PANEL
            } else {
                TILED
            },
            texture: side.texture,
            point: point.into(),
            depth,
            footprint,
            low: prism.bottom,
            high: prism.summit,
            rows: Rows { top, bottom },
            u,
            right: -side.normal.perp() * side.u_rate.signum(),
            normal: if glass { IVec2::ZERO } else { side.normal },
            lit_at: lit_at.into(),
        };
        self.add_upright(&lit_in, &upright);
    }
}
