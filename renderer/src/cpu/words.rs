//! A table of words that a vector kernel can read without a branch.

/// A table in which an address past the end reads the last word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Words<'a> {
    words: &'a [u32],
    last: u32,
}

impl<'a> Words<'a> {
    pub(super) fn new(words: &'a [u32]) -> Self {
        let words = if words.is_empty() { &[0] } else { words };
        Self { words, last: (words.len() - 1).min(i32::MAX as usize) as u32 }
    }

    /// The word at an address. A bounds check here would keep every loop that calls it from being vectorised.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn at(&self, address: i32) -> u32 {
        // SAFETY: `new` made `last` an index of `words`, and this index is at most `last`.
        unsafe { *self.words.get_unchecked((address as u32).min(self.last) as usize) }
    }
}
