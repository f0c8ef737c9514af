//! The spans of floors, ceilings, the sky, and all that stands upright.

use embercast_shaders::{
    AS_PAINTED, CEILING, FLOOR, FRACTION, GLOWING, NO_TIER, ONE, SKY, SKY_FOOT, SKY_HEIGHT, SLOPING, SPREAD,
    Span, THINNEST, TILED, WALL,
};
use glam::IVec2;

use super::window::Caster;
use crate::cpu::fixed::{angle_of, div16, mul16, ratio};
use crate::cpu::grid::Cell;
use crate::cpu::light::{even_light, with_light};
use crate::cpu::probe::{Probe, Tiers};
use crate::cpu::ray::{Unlit, Way};

/// Something that a ray meets at a point, and that stands from `low` to `high`.
#[derive(Clone, Copy)]
pub(super) struct Upright {
    pub(super) way: Way,
    pub(super) kind: i32,
    pub(super) texture: i32,
    pub(super) point: IVec2,
    pub(super) depth: i32,
    pub(super) footprint: i32,
    pub(super) low: i32,
    pub(super) high: i32,
    /// Its first row, and the one after its last.
    pub(super) top: i32,
    pub(super) bottom: i32,
    /// If it is tiled, this may be any number of cells.
    pub(super) u: i32,
    /// A step of one cell along its texture, and one the way that it faces: zero if the light's direction is nothing to it.
    pub(super) right: IVec2,
    pub(super) normal: IVec2,
    /// Where it takes its light from.
    pub(super) lit_at: IVec2,
}

pub(super) fn at_depth(surface: Span, depth: i32) -> Span {
    Span { near: depth, far: depth, ..surface }
}

impl Caster<'_, '_> {
    /// `slant` is how many times wider than head-on a pixel falls on an upright.
    #[inline(always)]
    pub(super) fn footprint_at(&self, depth: i32, slant: i32) -> i32 {
        mul16(self.view.pixel_width(depth), (slant >> 1).clamp(ONE, 8 * ONE))
    }

    /// The share of a texture that a cell covers, across it and down it.
    #[inline(always)]
    fn spread_of(&self, texture: i32) -> IVec2 {
        let word = self.grid.about(texture, SPREAD);
        ONE - IVec2::new(word as i32 & FRACTION, (word >> 16) as i32)
    }

    /// A level plane, or one that is `base + rate × depth` high, in the light of the ground's floors or ceilings.
    #[inline(always)]
    pub(super) fn plane_span(
        &self,
        kind: i32,
        texture: i32,
        [near, far]: [i32; 2],
        base: i32,
        rate: i32,
    ) -> Span {
        // Rounding must not carry a point of the plane over the edge, into another cell's light.
        let inset = ((far >> 12) + 2).min((far - near) >> 1);
        let start = near + inset.min((near >> 12) + 2);
        let span = Span {
            kind,
            texture,
            near: start,
            far: far - inset,
            base: base - self.view.eye.z,
            rate,
            light_high: kind,
            ..Span::default()
        };
        let spread = self.spread_of(texture);
        if spread == IVec2::splat(ONE) {
            return span;
        }
        self.laid(span, IVec2::ZERO, spread * IVec2::X, spread * IVec2::Y, spread.min_element())
    }

    /// A plane whose texture starts at `origin`. A step east or south covers so much of its width, and of its height.
    pub(super) fn laid(&self, plane: Span, origin: IVec2, across: IVec2, down: IVec2, scale: i32) -> Span {
        let along = |a: IVec2, b: IVec2| mul16(a.x, b.x).wrapping_add(mul16(a.y, b.y));
        let start = self.view.eye.truncate() - origin;
        let direction = self.ray.column.direction;
        Span {
            u: along(start, across),
            v: along(start, down),
            lean: along(direction, across),
            v_rate: along(direction, down),
            footprint: scale,
            ..plane
        }
    }

    #[inline(always)]
    pub(super) fn floor_span(&self, cell: &Cell, depths: [i32; 2]) -> Span {
        let rate = mul16(cell.rise, cell.uphill.dot(self.ray.column.direction));
        let span = self.plane_span(FLOOR, cell.floor, depths, cell.floor_at(self.view.eye.truncate()), rate);
        Span { light_low: cell.storey, light_high: FLOOR | if cell.rise != 0 { SLOPING } else { 0 }, ..span }
    }

    #[inline(always)]
    pub(super) fn ceiling_span(&self, cell: &Cell, depths: [i32; 2]) -> Span {
        Span { light_low: cell.top_storey, ..self.plane_span(CEILING, cell.ceiling, depths, cell.high, 0) }
    }

    /// The sky is a cylinder around the eye, so it is the same at any depth.
    pub(super) fn sky_span(&self) -> Span {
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

    /// The tiers that light a space, as far as something in it that is so high.
    #[inline(always)]
    pub(super) fn tiers_in(&self, cell: &Cell, high: i32) -> Tiers {
        let summit = if cell.sky { cell.high.max(high) } else { cell.high };
        if cell.shape == WALL { Tiers::NONE } else { Tiers::between(self.view, cell.low, summit) }
    }

    /// Adds an upright that is lit from the space `here`, with a span for each tier of light that it shows.
    pub(super) fn add_upright(&mut self, here: &Cell, upright: &Upright) {
        let view = self.view;
        let top = upright.top.max(self.window.top);
        let bottom = upright.bottom.min(self.window.bottom);
        if top >= bottom {
            return;
        }
        let Upright { way, kind, texture, depth, footprint, u, normal, right, .. } = *upright;
        let mut span = Span { kind, texture, u, footprint, ..Span::default() };
        span = with_light(at_depth(span, depth), even_light(AS_PAINTED));
        if kind == TILED {
            let spread = self.spread_of(texture);
            span.u = mul16(u, spread.x) & FRACTION;
            span.v = mul16(view.eye.z, spread.y);
            span.v_rate = mul16(depth, spread.y);
            span.footprint = mul16(footprint, spread.min_element());
        } else {
            let height = (upright.high - upright.low).max(THINNEST);
            span.v = ratio(view.eye.z - upright.low, height);
            span.v_rate = div16(depth, height);
        }

        let foot = here.floor_at(upright.point);
        let tiers = if kind == GLOWING { Tiers::NONE } else { self.tiers_in(here, upright.high) };
        let tier_at = |y: i32| tiers.nearest(view, view.eye.z + mul16(view.row_tangent(y), depth));
        let highest = tier_at(top);
        let lowest = tier_at(bottom - 1);
        for count in 0..highest - lowest + 1 {
            let tier = if way == Way::Lower { lowest + count } else { highest - count };
            let low = if tier == NO_TIER { foot } else { tier << view.tier_shift };
            let extent =
                if tier == NO_TIER { (here.high - foot).max(THINNEST) } else { 1 << view.tier_shift };
            span.base = ratio(view.eye.z - low, extent);
            span.rate = div16(depth, extent);
            let first = if tier == highest { top } else { view.row_below(low + extent, depth).max(top) };
            let end = if tier == lowest { bottom } else { view.row_below(low, depth).min(bottom) };
            if first < end {
                let probe = Probe { point: upright.lit_at, normal, storey: here.storey, tier, tiers };
                self.lists.unlit.push(Unlit { ray: 0, number: 0, probe, right });
                self.add_span(way, first, end, Span { lean: self.lists.unlit.len() as i32, ..span });
            }
        }
    }

    /// Hangs a level plane that is seen through, between two depths.
    pub(super) fn add_sheet(&mut self, sheet: Span, level: i32, [near, far]: [i32; 2]) {
        let rows = IVec2::new(self.view.row_below(level, near), self.view.row_below(level, far));
        let top = rows.min_element().max(self.window.top);
        let bottom = rows.max_element().min(self.window.bottom);
        if top >= bottom {
            return;
        }
        let lie = |it: &Span| (it.kind, it.texture, it.base, it.light_low, it.light_middle, it.light_high);
        let own = lie(&self.animated(sheet));
        // One pool is one pane, however uneven its bed.
        match self.ray.panes.last_mut() {
            Some(last)
                if lie(last) == own
                    && (if sheet.kind == FLOOR { last.top == bottom } else { last.bottom == top }) =>
            {
                last.top = last.top.min(top);
                last.bottom = last.bottom.max(bottom);
                last.far = sheet.far;
            }
            _ => self.add_span(Way::Pane, top, bottom, sheet),
        }
    }
}
