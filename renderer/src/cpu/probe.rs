//! Probe: the light on what stands upright, at any height.
//!
//! A low cell has three lights, from its floor to its ceiling. A tall one has three in each tier.

use embercast_shaders::{
    CEILING, FAR, FLOOR, LEAN, MIDDLE, NO_TIER, ONE, SPRITE_RELIEF, TALL, THINNEST, UPRIGHT,
};
use glam::IVec2;

use super::Inputs;
use super::fixed::{quotient, ratio, rough_length, scale2};
use super::lanes::{Lanes, Rgb, Xy};
use super::light::{light_between, pack_light, weighted};
use crate::data::{Sprite, View};

/// The lowest and the highest tier of some heights. Both are `NO_TIER` if three lights will do for them all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiers {
    lowest: i32,
    highest: i32,
}

impl Tiers {
    pub(super) const NONE: Self = Self { lowest: NO_TIER, highest: NO_TIER };

    pub(super) fn between(view: &View, low: i32, high: i32) -> Self {
        if view.tier_shift != 0 && high - low > TALL {
            Self { lowest: low >> view.tier_shift, highest: (high - 1) >> view.tier_shift }
        } else {
            Self::NONE
        }
    }

    pub(super) fn nearest(self, view: &View, height: i32) -> i32 {
        (height >> view.tier_shift).clamp(self.lowest, self.highest)
    }
}

/// A call for the light over a point, in one tier of a storey, on a surface that faces along `normal`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub(super) point: IVec2,
    pub(super) normal: IVec2,
    pub(super) storey: i32,
    pub(super) tier: i32,
    pub(super) tiers: Tiers,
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
        let mut words = [a + start, b + start, c + start, d + start];
        N::look_up_all(&mut words, self.light_map);
        words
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
    pub(super) fn facing<'a, N: Lanes>(&self, probe: impl Fn(usize) -> &'a Probe) -> Facing<N> {
        if self.view.classic != 0 {
            return Facing { light: [0.into(); 3], lean: Xy::splat(0) };
        }
        let [x, y, east, south] = N::transposed(
            #[inline(always)]
            |lane| [probe(lane).point.x, probe(lane).point.y, probe(lane).normal.x, probe(lane).normal.y],
        );
        let [tier, lowest, highest, storey] = N::transposed(
            #[inline(always)]
            |lane| {
                [probe(lane).tier, probe(lane).tiers.lowest, probe(lane).tiers.highest, probe(lane).storey]
            },
        );
        let point = Xy { x, y };
        let normal = Xy { x: east, y: south };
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

    /// The light at the foot, the middle and the top of a sprite.
    pub(super) fn sprite_light(&self, sprite: &Sprite) -> [i32; 3] {
        let view = &self.view;
        let on_ledge = Tiers { lowest: NO_TIER + sprite.ledge, highest: NO_TIER + sprite.ledge };
        let tiers =
            if sprite.ledge != 0 { on_ledge } else { Tiers::between(view, sprite.air_low, sprite.air_high) };
        let normal = scale2(-view.forward, SPRITE_RELIEF);
        let mut probe =
            Probe { point: sprite.at.truncate(), normal, storey: sprite.storey, tier: FAR, tiers };
        let mut light = [0; 3];
        [0, 1, 2].map(|part| {
            let height = sprite.at.z + ((sprite.height * part) >> 1);
            let tier = tiers.nearest(view, height);
            if tier != probe.tier {
                probe.tier = tier;
                light = self.facing::<i32>(|_| &probe).light;
            }
            let share = if sprite.ledge != 0 {
                ONE / 2
            } else if tier == NO_TIER {
                ratio(height - sprite.air_low, (sprite.air_high - sprite.air_low).max(THINNEST))
            } else {
                (height - (tier << view.tier_shift)) >> (view.tier_shift - 16)
            };
            pack_light((light_between(light, share.clamp(0, ONE)) + 128) >> 8)
        })
    }
}
