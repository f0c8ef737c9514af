//! Probe: the light on what stands upright, at any height.
//!
//! A low cell has three lights, from its floor to its ceiling. A tall one has three in each tier.

use embercast_shaders::{
    CEILING, FAR, FLOOR, LEAN, MIDDLE, NO_TIER, ONE, SPRITE_RELIEF, TALL, THINNEST, UPRIGHT,
};

use super::Inputs;
use super::fixed::{quotient, ratio, rough_length, scale2};
use super::lanes::{Lanes, Rgb, Xy};
use super::light::{light_between, pack_light, weighted};
use crate::data::{Sprite, View};

/// The lowest and the highest tier of some heights. Both are `NO_TIER` if three lights will do for them all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiers<N = i32> {
    pub(super) lowest: N,
    pub(super) highest: N,
}

impl<N: Lanes> Tiers<N> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Self { lowest: NO_TIER.into(), highest: NO_TIER.into() }
    }

    #[inline(always)]
    pub(super) fn between(view: &View, low: N, high: N) -> Self {
        let tall = N::from(TALL).below(high - low) & N::mask(view.tier_shift != 0);
        Self {
            lowest: tall.select(low >> view.tier_shift, NO_TIER.into()),
            highest: tall.select((high - 1) >> view.tier_shift, NO_TIER.into()),
        }
    }

    #[inline(always)]
    pub(super) fn nearest(self, view: &View, height: N) -> N {
        (height >> view.tier_shift).within(self.lowest, self.highest)
    }
}

/// A call for the light over a point, in one tier of a storey, on a surface that faces along `normal`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe<N = i32> {
    pub(super) point: Xy<N>,
    pub(super) normal: Xy<N>,
    pub(super) storey: N,
    pub(super) tier: N,
    pub(super) tiers: Tiers<N>,
}

impl<N: Lanes> Probe<N> {
    #[inline(always)]
    pub(super) fn of<'a>(probe: impl Fn(usize) -> &'a Probe) -> Self {
        let [x, y, east, south] = N::transposed(
            #[inline(always)]
            |lane| [probe(lane).point.x, probe(lane).point.y, probe(lane).normal.x, probe(lane).normal.y],
        );
        let [storey, tier, lowest, highest] = N::transposed(
            #[inline(always)]
            |lane| {
                [probe(lane).storey, probe(lane).tier, probe(lane).tiers.lowest, probe(lane).tiers.highest]
            },
        );
        Self {
            point: Xy { x, y },
            normal: Xy { x: east, y: south },
            storey,
            tier,
            tiers: Tiers { lowest, highest },
        }
    }
}

/// What each lane's probe finds.
pub(super) struct Facing<N> {
    /// Its three lights, as words of the light map.
    pub(super) light: [N; 3],
    pub(super) lean: Xy<N>,
}

/// Where the light map has the four light cells nearest to a point, and the share of `ONE` that each has in its light.
struct Taps<N> {
    addresses: [N; 4],
    weights: [N; 4],
    /// What they hold in the layer for the light's direction.
    leans: [N; 4],
}

impl<N: Lanes> Taps<N> {
    #[inline(always)]
    fn blended(&self, words: [N; 4]) -> Rgb<N> {
        (weighted(words, self.weights) + N::from(ONE / 2)) >> 16
    }

    /// A surface is brighter for facing the light, and darker for being grazed by it.
    /// `normal` may be short, for less of both.
    #[inline(always)]
    fn lean_and_gain(&self, normal: Xy<N>) -> (Xy<N>, N) {
        let Rgb { r, g, b: length } = self.blended(self.leans);
        let lean = Xy { x: r, y: g } - N::from(UPRIGHT);
        let facing = lean.dot(normal) >> 8;
        let grazed = (length * rough_length(normal)) >> 8;
        (lean, ((facing * 5 - grazed * 3) >> 3) + ONE)
    }
}

impl Inputs<'_> {
    #[inline(always)]
    fn tapped<N: Lanes>(&self, [a, b, c, d]: [N; 4], layer: i32) -> [N; 4] {
        let start = layer * self.view.map_size().element_product();
        self.light_words([a + start, b + start, c + start, d + start])
    }

    #[inline(always)]
    fn taps_at<N: Lanes>(&self, point: Xy<N>, storey: N, tier: N) -> Taps<N> {
        let addresses = self.addresses_in(point, storey, tier);
        let leans = self.tapped(addresses, LEAN);
        let mut weights = self.view.weights_at(point, leans);
        let sum = weights[0] + weights[1] + weights[2] + weights[3];
        if !sum.equals(ONE).all() {
            let inverse = quotient(N::from(1 << 28), sum);
            for weight in &mut weights {
                *weight = (*weight * inverse) >> 12;
            }
        }
        Taps { addresses, weights, leans }
    }

    /// Where two tiers meet, the light's direction is the mean of theirs, so that no seam shows.
    #[inline(always)]
    pub(super) fn facing<N: Lanes>(&self, probe: &Probe<N>) -> Facing<N> {
        if self.view.classic != 0 {
            return Facing { light: [0.into(); 3], lean: Xy::splat(0) };
        }
        let Probe { point, normal, storey, tier, tiers: Tiers { lowest, highest } } = *probe;
        let taps = self.taps_at(point, storey, tier);
        let (lean, gain) = taps.lean_and_gain(normal);
        let mut gains = [gain; 3];
        for (end, other) in [(0, (tier - 1).at_least(lowest)), (2, (tier + 1).at_most(highest))] {
            if !other.equals(tier).all() {
                gains[end] = (gain + self.taps_at(point, storey, other).lean_and_gain(normal).1) >> 1;
            }
        }
        let mut light = gains;
        for (light, layer) in light.iter_mut().zip([FLOOR, MIDDLE, CEILING]) {
            let gained = taps.blended(self.tapped(taps.addresses, layer)) * *light;
            *light = pack_light((gained + N::from(ONE / 2)) >> 16);
        }
        Facing { light, lean }
    }

    /// The light at the foot, the middle and the top of each lane's sprite.
    #[inline(always)]
    pub(super) fn sprite_light<'a, N: Lanes>(&self, sprite: impl Fn(usize) -> &'a Sprite) -> [N; 3] {
        let view = &self.view;
        let [x, y, foot, height] = N::transposed(
            #[inline(always)]
            |lane| sprite(lane).at.extend(sprite(lane).height).into(),
        );
        let [air_low, air_high, storey, ledge] = N::transposed(
            #[inline(always)]
            |lane| [sprite(lane).air_low, sprite(lane).air_high, sprite(lane).storey, sprite(lane).ledge],
        );
        let in_air = ledge.equals(0);
        let air = Tiers::between(view, air_low, air_high);
        let tiers = Tiers {
            lowest: in_air.select(air.lowest, ledge + NO_TIER),
            highest: in_air.select(air.highest, ledge + NO_TIER),
        };
        let normal = scale2(-view.forward, SPRITE_RELIEF).into();
        let mut probe = Probe { point: Xy { x, y }, normal, storey, tier: FAR.into(), tiers };
        let mut found = [N::from(0); 3];
        let mut light = found;
        for (part, light) in (0..).zip(&mut light) {
            let level = foot + ((height * N::from(part)) >> 1);
            let tier = tiers.nearest(view, level);
            if !tier.equals(probe.tier).all() {
                probe.tier = tier;
                found = self.facing(&probe).light;
            }
            let of_cell = ratio(level - air_low, (air_high - air_low).at_least(THINNEST));
            let of_tier = level.wrapping_sub(tier << view.tier_shift) >> view.tier_shift.saturating_sub(16);
            let share = in_air.select(tier.equals(NO_TIER).select(of_cell, of_tier), (ONE / 2).into());
            *light = pack_light((light_between(found, share.within(0, ONE)) + N::from(128)) >> 8);
        }
        light
    }
}
