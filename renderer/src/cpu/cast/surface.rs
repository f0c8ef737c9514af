//! The spans of floors, ceilings, the sky, and all that stands upright.

use embercast_shaders::{
    AS_PAINTED, CEILING, FLOOR, FRACTION, GLOWING, NO_TIER, ONE, SKY, SKY_FOOT, SKY_HEIGHT, SLOPING, SPREAD,
    Span, THINNEST, TILED, WALL,
};
use glam::IVec2;

use super::window::Caster;
use crate::cpu::fixed::{angle_of, div16, mul16, ratio};
use crate::cpu::grid::Cell;
use crate::cpu::lanes::{Lanes, MOST_LANES, Xy, lanes_in};
use crate::cpu::light::{even_light, with_light};
use crate::cpu::probe::{Probe, Tiers};
use crate::cpu::ray::{Unlit, Way};
use crate::cpu::spans::{Rows, SpanLanes, Spans};

/// Something that each ray meets at a point, and that stands from `low` to `high`.
#[derive(Clone, Copy)]
pub(super) struct Upright<N> {
    pub(super) way: Way,
    pub(super) kind: i32,
    pub(super) texture: i32,
    pub(super) point: Xy<N>,
    pub(super) depth: N,
    pub(super) footprint: N,
    pub(super) low: N,
    pub(super) high: N,
    pub(super) rows: Rows<N>,
    /// If it is tiled, this may be any number of cells.
    pub(super) u: N,
    /// A step of one cell along its texture, and one the way that it faces: zero if the light's direction is nothing to it.
    pub(super) right: IVec2,
    pub(super) normal: IVec2,
    /// Where it takes its light from.
    pub(super) lit_at: Xy<N>,
}

#[inline(always)]
fn dot16<N: Lanes>(a: Xy<N>, b: IVec2) -> N {
    mul16(a.x, b.x.into()).wrapping_add(mul16(a.y, b.y.into()))
}

impl<N: Lanes> Caster<'_, '_, N> {
    /// `slant` is how many times wider than head-on a pixel falls on an upright.
    #[inline(always)]
    pub(super) fn footprint_at(&self, depth: N, slant: N) -> N {
        mul16(self.view.pixel_width(depth), (slant >> 1).within(ONE, 8 * ONE))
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
        [near, far]: [N; 2],
        base: i32,
        rate: N,
    ) -> Spans<N> {
        // Rounding must not carry a point of the plane over the edge, into another cell's light.
        let inset = ((far >> 12) + 2).at_most((far - near) >> 1);
        let alike = Span { kind, texture, base: base - self.view.eye.z, light_high: kind, ..Span::default() };
        let span = Spans {
            near: near + inset.at_most((near >> 12) + 2),
            far: far - inset,
            rate,
            ..Spans::from(&alike)
        };
        let spread = self.spread_of(texture);
        if spread == IVec2::splat(ONE) {
            return span;
        }
        self.laid(&span, IVec2::ZERO, spread * IVec2::X, spread * IVec2::Y, spread.min_element())
    }

    /// A plane whose texture starts at `origin`. A step east or south covers so much of its width, and of its height.
    #[inline(always)]
    pub(super) fn laid(
        &self,
        plane: &Spans<N>,
        origin: IVec2,
        across: IVec2,
        down: IVec2,
        scale: i32,
    ) -> Spans<N> {
        let start = Xy::<i32>::from(self.view.eye.truncate() - origin);
        Spans {
            u: dot16(start, across).into(),
            v: dot16(start, down).into(),
            lean: dot16(self.columns.direction, across),
            v_rate: dot16(self.columns.direction, down),
            footprint: scale.into(),
            ..*plane
        }
    }

    #[inline(always)]
    pub(super) fn floor_span(&self, cell: &Cell, depths: [N; 2]) -> Spans<N> {
        let rate = mul16(cell.rise.into(), self.columns.direction.dot(cell.uphill.into()));
        let span = self.plane_span(FLOOR, cell.floor, depths, cell.floor_at(self.view.eye.truncate()), rate);
        let flags = if cell.rise != 0 { SLOPING } else { 0 };
        Spans { light_low: cell.storey.into(), light_high: (FLOOR | flags).into(), ..span }
    }

    #[inline(always)]
    pub(super) fn ceiling_span(&self, cell: &Cell, depths: [N; 2]) -> Spans<N> {
        let span = self.plane_span(CEILING, cell.ceiling, depths, cell.high, 0.into());
        Spans { light_low: cell.top_storey.into(), ..span }
    }

    /// The sky is a cylinder around the eye, so it is the same at any depth.
    #[inline(always)]
    pub(super) fn add_sky(&mut self, rows: Rows<N>, depth: N) {
        let view = self.view;
        let mut lengths = [0; MOST_LANES];
        let mut angles = [0; MOST_LANES];
        let sides = self.columns.side.each();
        for lane in lanes_in(self.in_window(rows).some()) {
            lengths[lane] = (((ONE + mul16(sides[lane], sides[lane])) << 8).isqrt() << 4) as u32;
            angles[lane] = (view.facing + angle_of(sides[lane])) as u32;
        }
        let v = div16(SKY_FOOT, SKY_HEIGHT);
        let alike =
            Span { kind: SKY, texture: view.sky, v, footprint: view.pixel_width(ONE / 6), ..Span::default() };
        let sky = Spans {
            near: depth,
            far: depth,
            u: N::load(&angles) & FRACTION,
            v_rate: div16(ONE.into(), mul16(N::load(&lengths), SKY_HEIGHT.into())),
            ..Spans::from(&with_light(alike, even_light(AS_PAINTED)))
        };
        self.add_span(Way::Upper, rows, &sky);
    }

    /// The tiers that light a space, as far as something in it that is so high.
    #[inline(always)]
    pub(super) fn tiers_in(&self, cell: &Cell, high: N) -> Tiers<N> {
        let summit = if cell.sky { high.at_least(cell.high) } else { cell.high.into() };
        if cell.shape == WALL { Tiers::none() } else { Tiers::between(self.view, cell.low.into(), summit) }
    }

    /// An upright, without its rows and its light.
    #[inline(always)]
    fn upright_span(&self, upright: &Upright<N>) -> Spans<N> {
        let eye = self.view.eye.z;
        let Upright { kind, texture, depth, footprint, u, .. } = *upright;
        let light = even_light(if kind == GLOWING { AS_PAINTED } else { 0 });
        let alike = Spans::from(&with_light(Span { kind, texture, ..Span::default() }, light));
        let span = Spans { near: depth, far: depth, ..alike };
        if kind != TILED {
            let height = (upright.high - upright.low).at_least(THINNEST);
            let v = ratio(N::from(eye) - upright.low, height);
            return Spans { u, v, v_rate: div16(depth, height), footprint, ..span };
        }
        let spread = self.spread_of(texture);
        Spans {
            u: mul16(u, spread.x.into()) & FRACTION,
            v: mul16(eye, spread.y).into(),
            v_rate: mul16(depth, spread.y.into()),
            footprint: mul16(footprint, spread.min_element().into()),
            ..span
        }
    }

    /// Adds an upright that is lit from the space `here`, with a span for each tier of light that it shows.
    #[inline(always)]
    pub(super) fn add_upright(&mut self, here: &Cell, upright: &Upright<N>) {
        let rows = self.in_window(upright.rows);
        if rows.some().any() {
            N::compiled(
                #[inline(always)]
                || self.add_tiers(here, upright, rows),
            );
        }
    }

    #[inline(always)]
    fn add_tiers(&mut self, here: &Cell, upright: &Upright<N>, rows: Rows<N>) {
        let view = self.view;
        let Upright { way, depth, .. } = *upright;
        let mut span = self.upright_span(upright);
        let foot = here.floors_at(upright.point);
        let tiers = if upright.kind == GLOWING { Tiers::none() } else { self.tiers_in(here, upright.high) };
        let highest = tiers.nearest(view, mul16(view.row_tangent(rows.top), depth) + view.eye.z);
        let lowest = tiers.nearest(view, mul16(view.row_tangent(rows.bottom - 1), depth) + view.eye.z);
        let counts = rows.some() & (highest - lowest + 1);
        for count in 0..counts.greatest() {
            let tier = if way == Way::Lower { lowest + count } else { highest - count };
            let whole = tier.equals(NO_TIER);
            let low = whole.select(foot, tier << view.tier_shift);
            let extent =
                whole.select((N::from(here.high) - foot).at_least(THINNEST), (1 << view.tier_shift).into());
            let wanted = N::from(count).below(counts);
            let mut own = rows.only_in(wanted);
            if (wanted & !tier.equals(highest)).any() {
                own.top = tier
                    .equals(highest)
                    .select(own.top, view.row_below(low + extent, depth).at_least(own.top));
            }
            if (wanted & !tier.equals(lowest)).any() {
                own.bottom =
                    tier.equals(lowest).select(own.bottom, view.row_below(low, depth).at_most(own.bottom));
            }
            // Dividing is slow, and most tiers are a cell high.
            let above = N::from(view.eye.z) - low;
            let is_a_cell = extent.equals(ONE).all();
            span.base = if is_a_cell { above } else { ratio(above, extent) };
            span.rate = if is_a_cell { depth } else { div16(depth, extent) };
            if view.classic == 0 {
                let probe = Probe {
                    point: upright.lit_at,
                    normal: upright.normal.into(),
                    storey: here.storey.into(),
                    tier,
                    tiers,
                };
                span.lean = self.ask_for_light(&probe, upright.right, own.some());
            }
            self.add_span(way, own, &span);
        }
    }

    /// Lists what the lanes in a mask need to be lit, and gives the `lean` that leads each to its entry.
    #[inline(always)]
    fn ask_for_light(&mut self, probe: &Probe<N>, right: IVec2, lanes: N) -> N {
        let mut leans = [0; MOST_LANES];
        let point = probe.point.each();
        let tier = probe.tier.each();
        let lowest = probe.tiers.lowest.each();
        let highest = probe.tiers.highest.each();
        let normal = Xy { x: probe.normal.x.first(), y: probe.normal.y.first() };
        let storey = probe.storey.first();
        for lane in lanes_in(lanes) {
            let tiers = Tiers { lowest: lowest[lane], highest: highest[lane] };
            let probe = Probe { point: point(lane).into(), normal, storey, tier: tier[lane], tiers };
            self.lists.unlit.push(Unlit { probe, right });
            leans[lane] = self.lists.unlit.len() as u32;
        }
        N::load(&leans)
    }

    /// Hangs a level plane that is seen through, between two depths.
    #[inline(always)]
    pub(super) fn add_sheet(&mut self, sheet: &Spans<N>, level: i32, [near, far]: [N; 2]) {
        let from = self.view.row_below(level.into(), near);
        let to = self.view.row_below(level.into(), far);
        let rows = self.in_window(Rows { top: from.at_most(to), bottom: from.at_least(to) });
        let texture = self.animated(sheet.texture.first()).into();
        Spans { top: rows.top, bottom: rows.bottom, texture, ..*sheet }.put_in(&mut self.lists.added);
        let most_panes = self.most_panes();
        for lane in lanes_in(rows.some()) {
            self.rays[lane].add_sheet(self.lists.added[lane], most_panes);
        }
    }
}
