//! A set of entities' slots.

/// A set of entities' slots, a bit for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots(Vec<u64>);

impl Slots {
    const WORD: usize = u64::BITS as usize;

    #[inline]
    pub(crate) fn has(&self, slot: usize) -> bool {
        self.0.get(slot / Self::WORD).is_some_and(|word| word >> (slot % Self::WORD) & 1 != 0)
    }

    /// Gives whether it is new.
    pub(super) fn insert(&mut self, slot: usize) -> bool {
        let new = !self.has(slot);
        self.0.resize(self.0.len().max(slot / Self::WORD + 1), 0);
        self.0[slot / Self::WORD] |= 1 << (slot % Self::WORD);
        new
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: usize) {
        if let Some(word) = self.0.get_mut(slot / Self::WORD) {
            *word &= !(1 << (slot % Self::WORD));
        }
    }

    /// The lowest slot, given that none is below `from`.
    #[inline]
    pub(crate) fn first_from(&self, from: usize) -> Option<usize> {
        let (index, word) =
            self.0.iter().enumerate().skip(from / Self::WORD).find(|(_, word)| **word != 0)?;
        Some(index * Self::WORD + word.trailing_zeros() as usize)
    }

    /// The lowest slot that is not below `from`.
    #[inline]
    pub(super) fn first_at_or_after(&self, from: usize) -> Option<usize> {
        match self.0.get(from / Self::WORD)? >> (from % Self::WORD) {
            0 => self.first_from((from + 1).next_multiple_of(Self::WORD)),
            rest => Some(from + rest.trailing_zeros() as usize),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn shared_with(&self, other: &Self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().zip(&other.0).map(|(own, other)| own & other).enumerate();
        words.filter(|(_, word)| *word != 0).flat_map(|(index, word)| {
            (0..Self::WORD).filter(move |bit| word >> bit & 1 != 0).map(move |bit| index * Self::WORD + bit)
        })
    }
}
