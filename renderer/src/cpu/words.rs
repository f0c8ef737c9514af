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

    /// The last address, which is never negative.
    #[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
    #[inline(always)]
    pub(super) fn last(&self) -> i32 {
        self.last as i32
    }

    #[inline(always)]
    pub(super) fn as_ptr(&self) -> *const u32 {
        self.words.as_ptr()
    }

    /// So many words from an address on, if there are as many.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn run<const COUNT: usize>(&self, address: i32) -> Option<&[u32; COUNT]> {
        self.words.get(address as u32 as usize..)?.first_chunk()
    }

    /// The word at an address.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn at(&self, address: i32) -> u32 {
        // SAFETY: `new` made `last` an index of `words`, and this index is at most `last`.
        unsafe { *self.words.get_unchecked((address as u32).min(self.last) as usize) }
    }
}
