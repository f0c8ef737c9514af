//! Fetches what coming turns will read, when too many entities are awake for a core's cache to keep it between ticks.

use super::{Actor, Slots, World};
use crate::prefetch::{CAN_PREFETCH, prefetch};

/// So many entities fill half of a core's cache of 1 MB. Fewer are still there from the tick before.
const FEWEST: usize = 512 * 1024 / size_of::<Actor>();
/// How many turns ahead an entity is fetched. Its neighbours read it before its own turn, and as a room places its
/// entities row by row, theirs can come a row sooner.
const LEAD: usize = 256;

/// How far the fetching has got in a tick. It has no effect on the state.
pub(crate) struct Lookahead {
    /// The first slot that has not been fetched, until all have been.
    next: Option<usize>,
}

impl Lookahead {
    /// Starts a tick in which these entities wait for a turn, unless they are few.
    pub(crate) fn start(world: &World, waiting: &Slots) -> Option<Self> {
        if !CAN_PREFETCH || world.entities.len() < FEWEST || waiting.len() < FEWEST {
            return None;
        }
        let mut lookahead = Self { next: Some(0) };
        for _ in 0..LEAD {
            lookahead.fetch_entity(world, waiting);
        }
        Some(lookahead)
    }

    /// Goes on by one turn, which is that of the entity in this slot.
    #[inline(never)]
    pub(crate) fn advance(&mut self, world: &World, waiting: &Slots, slot: usize) {
        self.fetch_entity(world, waiting);
        if let Some(following) = waiting.first_at_or_after(slot + 1) {
            world.blockmap.prefetch_blocks(&world.entities[following]);
        }
    }

    #[inline]
    fn fetch_entity(&mut self, world: &World, waiting: &Slots) {
        let slot = self.next.and_then(|next| waiting.first_at_or_after(next));
        if let Some(slot) = slot {
            prefetch(&world.entities[slot]);
        }
        self.next = slot.map(|slot| slot + 1);
    }
}
