//! Spreads a long bake over several frames, so that a door or a switch doesn't make one of them late.
//!
//! A patch that waits shows its old light. Once none waits, the light is that of a full bake. Under many lights even one
//! place is too much for a frame, so its slots take turns too.

use std::collections::VecDeque;

use super::patches::{PatchSet, Patches};
use super::volume::{Part, Volume};

/// What is baked in one frame. A unit is about what one light takes in one slot.
const ALLOWANCE: usize = 190;
/// What bouncing takes for a slot of floors, or a ledge. A tier takes one unit.
const BOUNCE_COST: usize = 5;
/// How many times as long all of that takes among storeys and prisms.
const STACKED_COST: usize = 3;

/// The places of patches that wait, each from the oldest.
#[derive(Debug, Default)]
pub(super) struct Backlog {
    /// For their direct light.
    stale: PatchSet,
    /// For the light that bounces into them.
    bounced: PatchSet,
    /// The place that is being baked, and its slots that still wait.
    in_hand: Option<usize>,
    parts: VecDeque<Part>,
}

/// What a frame knows of the places.
pub(super) struct Turns<'a> {
    pub(super) patches: Patches,
    pub(super) volume: &'a Volume,
    pub(super) is_seen: &'a dyn Fn(usize) -> bool,
    /// The lights that reach each.
    pub(super) reaching: &'a [Vec<u32>],
    pub(super) is_stacked: bool,
    /// Those that are baked in this frame whatever that costs, since they have no old light to show.
    pub(super) grown: &'a [usize],
}

impl Turns<'_> {
    fn parts(&self, place: usize) -> impl Iterator<Item = Part> {
        self.patches.stack(place).flat_map(|patch| self.volume.parts(patch))
    }

    /// What the direct light of one of a place's slots takes.
    fn baking(&self, place: usize) -> usize {
        1 + self.reaching[place].len()
    }

    /// What it takes to bounce light into a place.
    fn bouncing(&self, place: usize) -> usize {
        let cost =
            |patch: usize| BOUNCE_COST * self.volume.floors(patch).len() + self.volume.stack(patch).len();
        self.patches.stack(place).map(cost).sum()
    }
}

/// What is left of a frame's allowance.
struct Purse {
    left: usize,
    is_untouched: bool,
}

impl Purse {
    /// Tells whether there was enough. The first thing is always paid for, so that every frame gets on.
    fn pay(&mut self, cost: usize) -> bool {
        let is_enough = std::mem::take(&mut self.is_untouched) || cost <= self.left;
        self.left = self.left.saturating_sub(cost);
        is_enough
    }
}

impl Backlog {
    pub(super) fn new(patches: Patches) -> Self {
        Self { stale: PatchSet::none(patches), bounced: PatchSet::none(patches), ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.stale.listed.len() + self.bounced.listed.len() + usize::from(self.in_hand.is_some())
    }

    /// Takes over the patches that have gone stale.
    pub(super) fn take_in(&mut self, stale: &mut PatchSet) {
        self.stale.add(stale.listed.iter().copied());
        stale.retain(|_| false);
    }

    /// Adds those whose turn it is to the slots that a frame bakes, and to the places that it bounces light into.
    pub(super) fn hand_out(&mut self, baked: &mut Vec<Part>, bounced: &mut PatchSet, turns: &Turns<'_>) {
        let allowance = if turns.is_stacked { ALLOWANCE / STACKED_COST } else { ALLOWANCE };
        let whole =
            |place: &usize| turns.parts(*place).count() * turns.baking(*place) + turns.bouncing(*place);
        let spent: usize = turns.grown.iter().map(whole).sum();
        let purse = &mut Purse { left: allowance.saturating_sub(spent), is_untouched: spent == 0 };
        for only_seen in [true, false] {
            let is_wanted = |place: &usize| !only_seen || (turns.is_seen)(*place);
            while self.finish_in_hand(baked, bounced, turns, purse) && purse.left > 0 {
                let Some(place) = self.stale.listed.iter().copied().find(is_wanted) else { break };
                self.stale.retain(|other| other != place);
                self.in_hand = Some(place);
                self.parts.extend(turns.parts(place));
            }
            for place in self.bounced.listed.iter().copied().filter(is_wanted) {
                // One whose slots are half new is bounced when they all are.
                if self.in_hand.is_some() || !bounced.holds(place) && !purse.pay(turns.bouncing(place)) {
                    break;
                }
                bounced.add([place].into_iter());
            }
        }
        self.bounced.retain(|place| !bounced.holds(place));
    }

    /// Goes on with the place in hand, and tells whether it is done.
    fn finish_in_hand(
        &mut self,
        baked: &mut Vec<Part>,
        bounced: &mut PatchSet,
        turns: &Turns<'_>,
        purse: &mut Purse,
    ) -> bool {
        let Some(place) = self.in_hand else { return true };
        while let Some(part) = self.parts.pop_front_if(|_| purse.pay(turns.baking(place))) {
            baked.push(part);
        }
        if !self.parts.is_empty() || !purse.pay(turns.bouncing(place)) {
            return false;
        }
        bounced.add([place].into_iter());
        self.bounced.add(turns.patches.bounced_from(place));
        self.in_hand = None;
        true
    }
}
