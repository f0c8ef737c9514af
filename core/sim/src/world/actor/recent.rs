//! An entity's last transitions, which the inspector shows.

/// How many an entity remembers.
const LIMIT: usize = 6;

/// A transition that was taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Taken {
    /// The low bits of the tick count: two years' worth.
    pub(crate) tick: u32,
    /// Places in the kind's states, and in its transitions.
    pub(crate) from: u16,
    pub(crate) transition: u16,
}

/// Fills the list until there are enough. No kind has so many states or transitions.
const UNUSED: Taken = Taken { tick: 0, from: u16::MAX, transition: u16::MAX };

/// The latest is first, so that a transition which is taken again touches only the start.
#[derive(Clone, Debug)]
pub(crate) struct Recent([Taken; LIMIT]);

impl Default for Recent {
    fn default() -> Self {
        Self([UNUSED; LIMIT])
    }
}

impl Recent {
    /// Notes a transition. One that is taken again and again is noted once.
    #[inline]
    pub(crate) fn note(&mut self, tick: u64, from: usize, transition: usize) {
        let taken = Taken { tick: tick as u32, from: from as u16, transition: transition as u16 };
        let latest = self.0[0];
        if (latest.from, latest.transition) != (taken.from, taken.transition) {
            self.0.copy_within(..LIMIT - 1, 1);
        }
        self.0[0] = taken;
    }

    /// The oldest first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Taken> {
        self.0.iter().rev().filter(|taken| **taken != UNUSED)
    }
}
