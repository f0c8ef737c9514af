//! A billboard is a sprite that faces the eye, made ready to paint. Its rows fall into stripes, each of which has one row
//! of texels and one light. So a column has one colour for a stripe, however many pixels high that is.

use std::ops::Range;

use embercast_shaders::{
    FAINTEST_STEP, FRACTION, HEADROOM, MOST_LIGHT, ONE, PLACE_BITS, SHARE_BITS, SMOOTH, TABLE_WORDS,
    UNSEEN_STEP_BITS,
};

use super::Inputs;
use super::colour::{Colour, paired};
use super::fixed::{halves, quotient};
use super::knot::Knot;
use super::lanes::{Lanes, MOST_LANES, Rgb, Xy};
use super::light::{light_between, pack_light};
use super::ramp::{as_share, table_entry};
use super::spans::{Columns, SpanLanes, Spans, across, put_records};
use crate::data::{Billboard, Sprite, View};

/// Some rows of a billboard that have one row of texels and one light.
#[derive(Clone, Copy)]
pub(super) struct Stripe {
    /// The row after its last. It starts where the one before ends.
    pub(super) end: i32,
    /// Where the atlas has its row of texels.
    pub(super) texels: i32,
    pub(super) light: Colour<i32>,
}

impl View {
    /// Whether sprites are billboards in this frame. If their light differs across them, or their texels are blended,
    /// they are painted as any span is.
    pub(crate) fn has_billboards(&self) -> bool {
        self.flashlight == 0 && self.finish != SMOOTH
    }
}

#[inline(always)]
fn difference<N: Lanes>(a: Rgb<N>, b: Rgb<N>) -> N {
    (a - b).at_least(b - a).strongest()
}

/// The greatest power of two in a positive number.
#[inline(always)]
fn power_of_two_in<N: Lanes>(number: N) -> N {
    let mut filled = number;
    for bits in [1, 2, 4, 8, 16] {
        filled = filled | (filled >> bits);
    }
    filled - (filled >> 1)
}

/// The length of a texel among a billboard's places, along an edge of its picture that has so many.
#[inline(always)]
fn texel_length<N: Lanes>(texels: N) -> N {
    quotient((1 << PLACE_BITS).into(), power_of_two_in(texels))
}

/// The same as a power of two.
#[inline(always)]
fn texel_bits(texels: i32) -> u32 {
    PLACE_BITS as u32 - texels.ilog2()
}

#[inline(always)]
fn light_word<N: Lanes>(knot: &Knot<N>) -> N {
    pack_light((knot.light + N::from(128)) >> 8)
}

impl Inputs<'_> {
    /// That of each lane's sprite, which has its light.
    #[inline(always)]
    pub(super) fn billboards<'a, N: Lanes>(
        &self,
        sprite: impl Fn(usize) -> &'a Sprite,
    ) -> [Billboard; MOST_LANES] {
        let view = &self.view;
        let atlas = self.grid.atlas;
        let span = &Spans::<N>::of(|lane| &sprite(lane).span);
        let [whole_columns, whole_rows, ..] = N::transposed(
            #[inline(always)]
            |lane| [sprite(lane).across.x, sprite(lane).across.y, 0, 0],
        );
        let [left, right, u_rate, _] = N::transposed(
            #[inline(always)]
            |lane| [sprite(lane).left, sprite(lane).right, sprite(lane).u_rate, 0],
        );
        let entry = table_entry(span.texture, span.footprint);
        let size = (entry + 1).look_up(atlas);
        let texel = Xy { x: texel_length(halves(size).x), y: texel_length(halves(size).y) };
        let lengths = halves(size) * (texel >> 16);
        let headroom = (span.texture * TABLE_WORDS + HEADROOM).look_up(atlas);
        let column = &Columns { direction: Xy::splat(0), side: N::from(0) };
        let mut knots = [Knot::zero(); 3];
        let rows = [span.top, (span.top + span.bottom - 1) >> 1, span.bottom - 1];
        for (knot, y) in knots.iter_mut().zip(rows) {
            *knot = view.fogged(&view.upright_knot(column, span, y).within_headroom(headroom));
        }
        let [top, middle, bottom] = &knots;
        // All the parts of a sprite step from the corner of the whole, so that their texels meet.
        let corner = Xy { x: whole_columns, y: whole_rows } & N::from(FRACTION);
        let far_corner = (Xy { x: whole_columns, y: whole_rows } >> 16) - N::from(1);
        let mut places = [corner, far_corner];
        for at in &mut places {
            let u = across(span.u, u_rate, view.column_tangent(at.x));
            *at = Xy { x: u, y: view.upright_knot(column, span, at.y).uv.y } * lengths;
        }
        let way = (places[1] - places[0]).at_least(Xy::splat(0));
        let steps = (far_corner - corner).at_least(Xy::splat(1));
        let step = Xy { x: quotient(way.x, steps.x), y: quotient(way.y, steps.y) };
        let uv = places[0] + (Xy { x: left, y: span.top } - corner) * step;
        let height = step.y * (span.bottom - 1 - span.top);
        let change = difference(top.light, middle.light).at_least(difference(middle.light, bottom.light)) * 2;
        let fewest_stripes =
            quotient(change, (middle.light.strongest() >> UNSEEN_STEP_BITS) + FAINTEST_STEP) + 1;
        let stripe = power_of_two_in(quotient(height, fewest_stripes).within(1, texel.y));
        let haze = Colour::of(view.fog.into()).lit(Colour::grey(paired(as_share(N::from(ONE) - top.clear))));
        let fields = [
            [left | (right << 16), span.top | (span.bottom << 16), span.near, view.scale_at(span.near)],
            [uv.x, uv.y, step.x, step.y],
            [
                entry.look_up(atlas),
                size,
                stripe.highest_bit(),
                quotient((1 << 27).into(), quotient(height, stripe) + 1),
            ],
            [light_word(top), light_word(middle), light_word(bottom), haze.pixel()],
        ];
        let mut boards = [Billboard::default(); MOST_LANES];
        put_records(&fields, bytemuck::must_cast_mut(&mut boards));
        boards
    }
}

impl Billboard {
    #[inline(always)]
    pub(super) fn own_columns(&self) -> Range<i32> {
        halves(self.columns).x..halves(self.columns).y
    }

    #[inline(always)]
    pub(super) fn own_rows(&self) -> Range<i32> {
        halves(self.rows).x..halves(self.rows).y
    }

    /// How many texels from the left edge of its picture some of its columns are.
    #[inline(always)]
    pub(super) fn texel_columns<N: Lanes>(&self, x: N) -> N {
        ((x - self.own_columns().start) * self.uv_step.x + self.uv.x) >> texel_bits(halves(self.size).x)
    }

    #[inline(always)]
    fn stripe_at<N: Lanes>(&self, y: N) -> N {
        ((y - self.own_rows().start) * self.uv_step.y + self.uv.y) >> self.stripe_bits as u32
    }

    /// Adds the stripes that some of its rows have, from the top down. There is a stripe in each lane.
    #[inline(always)]
    pub(super) fn add_stripes<N: Lanes>(&self, rows: Range<i32>, stripes: &mut Vec<Stripe>) {
        let bits = self.stripe_bits as u32;
        let size = halves(self.size);
        let last = self.stripe_at(rows.end - 1);
        let mut top = rows.start;
        while top < rows.end {
            // Stripes that are lower than a pixel may be missed by every row.
            let stripe = self.stripe_at(N::numbers() + top).at_least(N::numbers() + self.stripe_at(top));
            let to_next = ((stripe + 1) << bits) - self.uv.y;
            let end = quotient(to_next - 1, self.uv_step.y.max(1).into()) + 1 + self.own_rows().start;
            let ends = stripe.below(last).select(end, rows.end.into()).each();
            let share = ((((stripe - (self.uv.y >> bits)) * 2 + 1).wrapping_mul(self.half_stripe.into()))
                >> 12)
                .at_most(ONE);
            let light = light_between(self.light.to_array().map(N::from), share) >> (16 - SHARE_BITS);
            let light = Colour::of(light.at_most(Rgb::splat(MOST_LIGHT))).each();
            let texels = ((stripe >> (texel_bits(size.y) - bits)) * size.x + self.start).each();
            for lane in 0..N::COUNT {
                top = ends[lane];
                stripes.push(Stripe { end: top, texels: texels[lane], light: light(lane) });
                if top >= rows.end {
                    break;
                }
            }
        }
    }
}
