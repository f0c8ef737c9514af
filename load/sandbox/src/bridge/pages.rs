//! Room in a mod's memory for what the host gives it.

use wasmi::AsContextMut;

use crate::Trap;

const PAGE: usize = 1 << 16;
/// Nothing in the ABI needs more.
const ALIGNMENT: usize = 8;

/// Pages that the host has added to a mod's memory, so that the mod's own allocator knows nothing of them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pages {
    start: usize,
    size: usize,
    used: usize,
}

impl Pages {
    /// The address of so many bytes. If the pages are full it adds larger ones, and what was taken stays where it is.
    #[inline]
    pub(crate) fn take(
        &mut self,
        store: impl AsContextMut,
        memory: wasmi::Memory,
        size: usize,
    ) -> Result<u32, Trap> {
        let size = size.next_multiple_of(ALIGNMENT);
        if self.used + size > self.size {
            let pages = size.max(2 * self.size).div_ceil(PAGE);
            let first = memory.grow(store, pages as u64).map_err(|_| Trap::Memory)?;
            *self = Self { start: first as usize * PAGE, size: pages * PAGE, used: 0 };
        }
        self.used += size;
        Ok((self.start + self.used - size) as u32)
    }

    /// Keeps all that has been taken for good.
    pub(crate) fn seal(&mut self) {
        *self = Self { start: self.start + self.used, size: self.size - self.used, used: 0 };
    }

    /// Gives back all that has been taken since then.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.used = 0;
    }
}
