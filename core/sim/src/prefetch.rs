//! Asks the processor to bring memory into its cache, without waiting for it.

/// In bytes.
pub(crate) const CACHE_LINE: usize = 64;
/// Whether [`prefetch`] does anything on this processor.
pub(crate) const CAN_PREFETCH: bool = cfg!(target_arch = "x86_64");

/// Fetches a value that starts a cache line, or lies within one. It changes nothing but how long a later read takes.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
        prefetch_line(std::ptr::from_ref(value).cast::<u8>().wrapping_add(offset));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
fn prefetch_line(byte: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 has SSE, and a prefetch never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(byte.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_: *const u8) {}
