//! Decal: the part of a span that a decal lies on, with the decal's picture in place of the span's own.

use embercast_shaders::{
    AS_PAINTED, CEILING, DECAL_REACH, FLOOR, FRACTION, GLOWING, ON_CEILING, ONE, PANEL, SHADOW, SLOPING,
    TILED, UNLIT,
};
use glam::IVec2;

use super::fixed::{mul16, ratio};
use super::lanes::{Lanes, Xy};
use super::light::even_light;
use super::spans::{Columns, Spans};
use crate::data::{Sprite, View};

/// A point's distance from a decal's middle to the right of its picture, and down a picture that lies level.
#[inline(always)]
fn on_axes<N: Lanes>(decal: &Sprite, offset: Xy<N>) -> Xy<N> {
    let across = Xy::<N>::from(decal.across);
    let down = if decal.placing == ON_CEILING { -decal.across.perp() } else { decal.across.perp() };
    let down = Xy::<N>::from(down);
    Xy {
        x: mul16(offset.x, across.x) + mul16(offset.y, across.y),
        y: mul16(offset.x, down.x) + mul16(offset.y, down.y),
    }
}

/// The depths between which a ray is within `half` of a line, if it starts so far from that and moves at some rate.
#[inline(always)]
fn depths_within<N: Lanes>(start: N, rate: N, half: i32) -> [N; 2] {
    let start = rate.below(0).select(-start, start);
    [ratio(-start - half, rate.magnitude()), ratio(-start + half, rate.magnitude())]
}

impl View {
    /// A mask of the spans that are the floor, or the ceiling, that a decal or a shadow lies on.
    #[inline(always)]
    pub(super) fn lies_on<N: Lanes>(&self, decal: &Sprite, span: &Spans<N>) -> N {
        let planes = span.kind.equals(if decal.placing == ON_CEILING { CEILING } else { FLOOR });
        if !planes.any() {
            return planes;
        }
        let offset = decal.at.truncate() - self.eye.truncate();
        let depth = N::from(mul16(offset.x, self.forward.x) + mul16(offset.y, self.forward.y));
        let nearest = depth.within(span.near, span.far);
        let reach = if decal.placing == SHADOW { decal.height } else { decal.width + decal.height } >> 1;
        let planes = planes & (nearest - depth).magnitude().below(reach + 1);
        let height = span.base + mul16(span.rate, nearest) + self.eye.z;
        let on_a_slope =
            !(span.light_high & SLOPING).equals(0) & ((decal.width + decal.height) >> 1).min(ONE / 2);
        planes & (height - decal.at.z).magnitude().below(on_a_slope + DECAL_REACH + 1)
    }

    /// For a decal on a floor or a ceiling.
    #[inline(always)]
    pub(super) fn plane_piece<N: Lanes>(
        &self,
        decal: &Sprite,
        column: &Columns<N>,
        span: &Spans<N>,
    ) -> Option<Spans<N>> {
        let shows = self.lies_on(decal, span);
        if !shows.any() {
            return None;
        }
        let start = on_axes(decal, Xy::from(self.eye.truncate() - decal.at.truncate()));
        let rate = on_axes(decal, column.direction);
        // Rounding must not carry a pixel over the picture's edge, to where it starts again.
        let across = depths_within(start.x, rate.x, decal.width / 2 - decal.width / 256);
        let down = depths_within(start.y, rate.y, decal.height / 2 - decal.height / 256);
        let near = across[0].at_least(down[0]);
        let far = across[1].at_most(down[1]);
        let from_near = self.rows_behind(span, near).count();
        let from_far = self.rows_behind(span, far).count();
        let floor = span.kind.equals(FLOOR);
        let top = floor.select(span.top + from_far, span.bottom - from_near);
        let per_cell = Xy::<N>::from(IVec2::new(decal.u_rate, decal.span.v_rate));
        Some(Spans {
            top,
            bottom: top + (shows & (from_near - from_far).at_least(0)),
            texture: decal.span.texture.into(),
            near: near.at_least(span.near),
            far: far.at_most(span.far),
            u: mul16(start.x, per_cell.x).wrapping_add((ONE / 2).into()),
            v: mul16(start.y, per_cell.y).wrapping_add((ONE / 2).into()),
            lean: mul16(rate.x, per_cell.x),
            v_rate: mul16(rate.y, per_cell.y),
            footprint: per_cell.x.at_most(per_cell.y),
            light_high: span.light_high | if decal.span.kind == GLOWING { UNLIT } else { 0 },
            ..*span
        })
    }

    /// For a decal on a wall.
    #[inline(always)]
    pub(super) fn wall_piece<N: Lanes>(
        &self,
        decal: &Sprite,
        column: &Columns<N>,
        span: &Spans<N>,
    ) -> Option<Spans<N>> {
        let point = column.direction.scaled(span.near) + Xy::from(self.eye.truncate() - decal.at.truncate());
        let offset = on_axes(decal, point).magnitudes();
        let upright = span.kind.equals(TILED) | span.kind.equals(PANEL);
        let shows = upright & offset.x.below(decal.width / 2) & offset.y.below(DECAL_REACH + 1);
        if !shows.any() {
            return None;
        }
        let foot = decal.at.z - decal.height / 2;
        let top = self.row_below(N::from(foot + decal.height), span.near).at_least(span.top);
        let piece = Spans {
            top,
            bottom: shows.select(self.row_below(foot.into(), span.near).at_most(span.bottom), top),
            kind: decal.span.kind.into(),
            texture: decal.span.texture.into(),
            u: (mul16(on_axes(decal, point).x, decal.u_rate.into()) + ONE / 2).within(0, FRACTION),
            v: mul16(self.eye.z - foot, decal.span.v_rate).into(),
            v_rate: mul16(span.near, decal.span.v_rate.into()),
            footprint: mul16(span.footprint, decal.u_rate.min(decal.span.v_rate).into()),
            ..*span
        };
        let bright = N::from(even_light(AS_PAINTED)[0]);
        let glowing = Spans { light_low: bright, light_middle: bright, light_high: bright, ..piece };
        Some(if decal.span.kind == GLOWING { glowing } else { piece })
    }
}
