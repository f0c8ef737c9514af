//! Relief: normal maps, which only the smooth finish has. A texel is brighter for tilting toward the light.
//!
//! A slant is where the light comes from, across and down a texture, of 256. It is found once for each ramp.

use embercast_shaders::{GLOWING, LEAN, ONE, RELIEF, TABLE_WORDS, UPRIGHT};

use super::Inputs;
use super::colour::channels;
use super::fixed::{mul16, ratio};
use super::lanes::{Lanes, Rgb, Xy};
use super::light::light_between;
use super::spans::{Columns, SpanLanes, Spans};
use crate::data::View;

/// `mapped` is what the light map's lean holds for a point of the plane.
#[inline(always)]
fn plane_slant<N: Lanes>(mapped: Rgb<N>) -> Xy<N> {
    ((Xy { x: mapped.r, y: mapped.g } + N::from(128)) >> 8) - N::from(UPRIGHT)
}

/// The light is taken to come from above if it is brighter there than below.
#[inline(always)]
fn upright_slant<N: Lanes>(view: &View, span: &Spans<N>, y: N) -> Xy<N> {
    let share = span.base.wrapping_add(mul16(view.row_tangent(y), span.rate)).within(0, ONE);
    let above = light_between(span.light(), (share + ONE / 4).at_most(ONE)).sum();
    let below = light_between(span.light(), (share - ONE / 4).at_least(0)).sum();
    Xy { x: span.lean, y: (ratio(below - above, below + above) >> 6).within(-256, 256) }
}

/// The 256ths of its light that a texel has, by its texel of a normal map, in which green is up.
#[inline(always)]
pub(super) fn relief_gain<N: Lanes>(normal: N, slant: Xy<N>) -> N {
    let Rgb { r, g, .. } = channels(normal) - N::from(128);
    ((Xy { x: r, y: -g }.dot(slant) >> 7) + 256).within(64, 448)
}

impl Inputs<'_> {
    /// How far a span's normal map lies from its texture, or 0 if it has none or the light has no direction.
    #[inline(always)]
    pub(super) fn relief_of<N: Lanes>(&self, span: &Spans<N>) -> N {
        let relief = (span.texture * TABLE_WORDS + RELIEF).look_up(self.grid.atlas);
        relief & span.kind.below(GLOWING) & N::from(self.view.classic).equals(0)
    }

    #[inline(always)]
    pub(super) fn slant_at<N: Lanes>(
        &self,
        column: &Columns<N>,
        span: &Spans<N>,
        y: N,
        is_plane: bool,
    ) -> Xy<N> {
        if is_plane {
            plane_slant(self.light_at(span, self.view.plane_point(column, span, y).0, LEAN.into()))
        } else {
            upright_slant(&self.view, span, y)
        }
    }
}
