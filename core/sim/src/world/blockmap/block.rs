//! The slots of the entities that reach into one block, in half a cache line unless they are many.

use embercast_world::limits;

use crate::prefetch::CACHE_LINE;

/// A search tests so many slots at a time with no branch, since none could be predicted.
pub(super) const GROUP: usize = 8;
/// The most slots that a block holds in place.
const FEW: usize = 15;

/// Slots, in order.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) enum Block {
    /// The first `count` are in use.
    Few { count: u8, slots: [u16; FEW] },
    /// At least a group.
    Many(Vec<u16>),
}

const _: () = {
    assert!(limits::ENTITIES <= u16::MAX as usize, "the last slot must fit");
    assert!(2 * size_of::<Block>() == CACHE_LINE);
};

impl Default for Block {
    fn default() -> Self {
        Self::Few { count: 0, slots: [0; FEW] }
    }
}

impl Block {
    /// At least a group of slots, and how many of them are in use.
    #[inline]
    fn stored(&self) -> (&[u16], usize) {
        match self {
            Self::Few { count, slots } => (slots, usize::from(*count)),
            Self::Many(slots) => (slots, slots.len()),
        }
    }

    pub(super) fn slots(&self) -> &[u16] {
        let (slots, count) = self.stored();
        &slots[..count]
    }

    /// Its slots in groups, each with a bit for each of its places that counts. The last may overlap the one before.
    #[inline]
    pub(super) fn groups(&self) -> impl Iterator<Item = (&[u16; GROUP], u32)> {
        let (slots, count) = self.stored();
        let mut done = 0;
        std::iter::from_fn(move || {
            if done == count {
                return None;
            }
            let start = done.min(slots.len() - GROUP);
            let end = count.min(start + GROUP);
            let counted = (1 << (end - start)) - (1 << (done - start));
            done = end;
            Some((slots[start..].first_chunk()?, counted))
        })
    }

    pub(super) fn insert(&mut self, slot: u16) {
        let place = self.slots().partition_point(|other| *other < slot);
        match self {
            Self::Few { count, slots } if usize::from(*count) < FEW => {
                slots.copy_within(place..FEW - 1, place + 1);
                slots[place] = slot;
                *count += 1;
            }
            Self::Few { slots, .. } => {
                *self = Self::Many([&slots[..place], &[slot], &slots[place..]].concat())
            }
            Self::Many(slots) => slots.insert(place, slot),
        }
    }

    pub(super) fn remove(&mut self, slot: u16) {
        let Ok(place) = self.slots().binary_search(&slot) else { return };
        match self {
            Self::Few { count, slots } => {
                slots.copy_within(place + 1.., place);
                *count -= 1;
            }
            Self::Many(many) => {
                many.remove(place);
                // Not as soon as they fit, or one that comes and goes would allocate each time.
                if many.len() == GROUP {
                    let mut slots = [0; FEW];
                    slots[..GROUP].copy_from_slice(many);
                    *self = Self::Few { count: GROUP as u8, slots };
                }
            }
        }
    }
}
