//! Spreads a long bake over several frames, so that a door or a switch doesn't make one of them late.
//!
//! A patch that waits shows its old light. Once none waits, the light is that of a full bake.

use super::patches::{PatchSet, Patches};

/// What is baked in one frame. A unit is about what one light takes in one slot.
const ALLOWANCE: usize = 190;
/// What bouncing takes for a patch of one storey.
const BOUNCE_COST: usize = 5;

/// The places of patches that wait, each from the oldest.
#[derive(Debug, Default)]
pub(super) struct Backlog {
    /// For their direct light.
    stale: PatchSet,
    /// For the light that bounces into them.
    bounced: PatchSet,
}

/// What a frame knows of the place of a patch.
pub(super) struct Turns<'a> {
    pub(super) patches: Patches,
    pub(super) is_seen: &'a dyn Fn(usize) -> bool,
    /// Of its direct light.
    pub(super) cost: &'a dyn Fn(usize) -> usize,
    /// The places that are baked in this frame whatever that costs, since they have no old light to show.
    pub(super) grown: &'a [usize],
}

impl Backlog {
    pub(super) fn new(patches: Patches) -> Self {
        Self { stale: PatchSet::none(patches), bounced: PatchSet::none(patches) }
    }

    pub(super) fn len(&self) -> usize {
        self.stale.listed.len() + self.bounced.listed.len()
    }

    /// Takes over the patches that have gone stale.
    pub(super) fn take_in(&mut self, stale: &mut PatchSet) {
        self.stale.add(stale.listed.iter().copied());
        stale.retain(|_| false);
    }

    /// Adds those whose turn it is to the patches that a frame bakes, and to those that it bounces light into.
    pub(super) fn hand_out(&mut self, stale: &mut PatchSet, bounced: &mut PatchSet, turns: &Turns<'_>) {
        let patches = turns.patches;
        let bounce_cost = BOUNCE_COST * patches.stack(0).count();
        let mut spent: usize = turns.grown.iter().map(|place| (turns.cost)(*place) + bounce_cost).sum();
        for seen in [true, false] {
            for place in self.stale.listed.iter().copied() {
                if spent >= ALLOWANCE {
                    break;
                }
                if !stale.holds(place) && (!seen || (turns.is_seen)(place)) {
                    spent += (turns.cost)(place) + bounce_cost;
                    stale.add([place].into_iter());
                    bounced.add([place].into_iter());
                    self.bounced.add(patches.bounced_from(place));
                }
            }
            for place in self.bounced.listed.iter().copied() {
                if spent >= ALLOWANCE {
                    break;
                }
                if !bounced.holds(place) && (!seen || (turns.is_seen)(place)) {
                    spent += bounce_cost;
                    bounced.add([place].into_iter());
                }
            }
        }
        self.stale.retain(|place| !stale.holds(place));
        self.bounced.retain(|place| !bounced.holds(place));
    }
}
