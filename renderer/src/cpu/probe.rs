//! Probe: the light on what stands upright, at any height.
//!
//! A low cell has three lights, from its floor to its ceiling. A tall one has three in each tier.

use embercast_shaders::{
    CEILING, FAR, FLOOR, LEAN, MIDDLE, NO_TIER, ONE, SPRITE_RELIEF, TALL, THINNEST, UPRIGHT,
};
use glam::{IVec2, IVec3};

use super::Inputs;
use super::fixed::{quotient, ratio, rough_length, scale2};
use super::light::{light_between, pack_light, weighted};
use crate::data::{Sprite, View};

/// The light that stands over a point, in a low cell or in one tier.
#[derive(Clone, Copy, Debug, Default)]
struct Probe {
    light: [IVec3; 3],
    lean: IVec3,
}

/// Where the light map has the four light cells nearest to a point, and the share of `ONE` that each has in its light.
struct Taps {
    addresses: [i32; 4],
    weights: [i32; 4],
}

/// The lowest and the highest tier of some heights. Both are `NO_TIER` if three lights will do for them all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiers {
    lowest: i32,
    highest: i32,
}

/// A tier's probe, as a surface sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Facing {
    /// Its three lights, as words of the light map.
    pub(super) light: [i32; 3],
    pub(super) lean: IVec2,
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

/// A surface is brighter for facing the light, and darker for being grazed by it.
/// `normal` may be short, for less of both.
#[inline(always)]
fn gain_of(lean: IVec3, normal: IVec2) -> i32 {
    let facing = lean.truncate().dot(normal) >> 8;
    let grazed = (lean.z * rough_length::<i32>(normal.into())) >> 8;
    ONE + ((5 * facing - 3 * grazed) >> 3)
}

#[inline(always)]
fn gained(light: IVec3, gain: i32) -> i32 {
    pack_light::<i32>(IVec3::into((light * gain + ONE / 2) >> 16))
}

fn word_between(light: [i32; 3], share: i32) -> i32 {
    pack_light((light_between(light, share.clamp(0, ONE)) + 128) >> 8)
}

impl Inputs<'_> {
    #[inline(always)]
    fn tapped(&self, addresses: [i32; 4], layer: i32) -> [i32; 4] {
        let start = layer * self.view.map_size().element_product();
        let word = |tap: usize| self.light_map.at(addresses[tap].wrapping_add(start)) as i32;
        [word(0), word(1), word(2), word(3)]
    }

    #[inline(always)]
    fn blended(&self, taps: &Taps, layer: i32) -> IVec3 {
        ((weighted(self.tapped(taps.addresses, layer), taps.weights) + ONE / 2) >> 16).into()
    }

    #[inline(always)]
    fn taps_at(&self, point: IVec2, tier: i32) -> Taps {
        let view = &self.view;
        let [own, other] = view.nearest_light_cells::<i32>(point.into());
        let address = |x: i32, y: i32| {
            let at = IVec2::new(x, y);
            if tier == NO_TIER {
                return y * view.map_size().x + x;
            }
            view.map_address(self.stacks.at(view.base_slot(at)) as i32 + tier, at)
        };
        let addresses = [
            address(own.x, own.y),
            address(other.x, own.y),
            address(own.x, other.y),
            address(other.x, other.y),
        ];
        let mut weights = view.weights_at(point.into(), self.tapped(addresses, LEAN));
        let sum: i32 = weights.iter().sum();
        if sum != ONE {
            let inverse = quotient(1 << 28, sum);
            weights.iter_mut().for_each(|weight| *weight = (*weight * inverse) >> 12);
        }
        Taps { addresses, weights }
    }

    #[inline(always)]
    fn lean_of(&self, taps: &Taps) -> IVec3 {
        self.blended(taps, LEAN) - IVec3::new(UPRIGHT, UPRIGHT, 0)
    }

    #[inline(always)]
    fn probe_at(&self, point: IVec2, tier: i32) -> Probe {
        if self.view.classic != 0 {
            return Probe::default();
        }
        let taps = &self.taps_at(point, tier);
        let light = [self.blended(taps, FLOOR), self.blended(taps, MIDDLE), self.blended(taps, CEILING)];
        Probe { light, lean: self.lean_of(taps) }
    }

    /// Where two of `tiers` meet, the light's direction is the mean of theirs, so that no seam shows.
    pub(super) fn facing_at(&self, point: IVec2, normal: IVec2, tier: i32, tiers: Tiers) -> Facing {
        let probe = self.probe_at(point, tier);
        let gain = gain_of(probe.lean, normal);
        let gain_in = |tier: i32| gain_of(self.lean_of(&self.taps_at(point, tier)), normal);
        let below = if tier > tiers.lowest { gain_in(tier - 1) } else { gain };
        let above = if tier < tiers.highest { gain_in(tier + 1) } else { gain };
        let light = [
            gained(probe.light[0], (below + gain) >> 1),
            gained(probe.light[1], gain),
            gained(probe.light[2], (gain + above) >> 1),
        ];
        Facing { light, lean: probe.lean.truncate() }
    }

    /// The light at the foot, the middle and the top of a sprite.
    pub(super) fn sprite_light(&self, sprite: &Sprite) -> [i32; 3] {
        let view = &self.view;
        let normal = scale2(-view.forward, SPRITE_RELIEF);
        let tiers = Tiers::between(view, sprite.air_low, sprite.air_high);
        let mut found = FAR;
        let mut facing = Facing::default();
        [0, 1, 2].map(|part| {
            let height = sprite.at.z + ((sprite.height * part) >> 1);
            let tier = tiers.nearest(view, height);
            if tier != found {
                facing = self.facing_at(sprite.at.truncate(), normal, tier, tiers);
                found = tier;
            }
            let share = if tier == NO_TIER {
                ratio(height - sprite.air_low, (sprite.air_high - sprite.air_low).max(THINNEST))
            } else {
                (height - (tier << view.tier_shift)) >> (view.tier_shift - 16)
            };
            word_between(facing.light, share)
        })
    }
}
