//! Checked reads and writes through a mod's pointers.
//!
//! Null pointers and wild lengths are caught. Whether other pointers lead anywhere can't be known: each function
//! is unsafe because it takes the mod's word for that.

use std::mem::MaybeUninit;

use gameplay_api::abi::{EC_INVALID, EC_MAX_FIELDS, EC_MAX_TEXT, EC_OK, EcStatus, EcStr};

/// No struct of the ABI will ever be smaller or larger.
const SIZES: std::ops::RangeInclusive<u64> = 8..=4096;

#[inline]
pub(crate) unsafe fn read<T: Copy>(from: *const T) -> Option<T> {
    // SAFETY: it is not null, and the caller vouches for the rest.
    (!from.is_null()).then(|| unsafe { from.read_unaligned() })
}

#[inline]
pub(crate) unsafe fn write<T>(to: *mut T, value: T) -> EcStatus {
    if to.is_null() {
        return EC_INVALID;
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    unsafe { to.write_unaligned(value) };
    EC_OK
}

/// Reads a struct that the mod knows at another size. What it lacks is zero, which must be valid for `T`.
pub(crate) unsafe fn read_sized<T: Copy>(from: *const T, size: u64) -> Option<T> {
    if from.is_null() || !SIZES.contains(&size) {
        return None;
    }
    let mut value = MaybeUninit::<T>::zeroed();
    // SAFETY: both sides hold this many bytes, and the caller vouches for zeros.
    unsafe {
        from.cast::<u8>()
            .copy_to_nonoverlapping(value.as_mut_ptr().cast(), size_of::<T>().min(size as usize));
        Some(value.assume_init())
    }
}

/// Writes as much of a struct as the mod has room for, and zeros where the mod knows of more.
#[inline]
pub(crate) unsafe fn write_sized<T>(to: *mut T, size: u64, value: &T) -> EcStatus {
    if to.is_null() || !SIZES.contains(&size) {
        return EC_INVALID;
    }
    let to = to.cast::<u8>();
    let size = size as usize;
    // SAFETY: the mod's side holds `size` bytes, and no more than its own are read from this side.
    unsafe {
        if size < size_of::<T>() {
            to.copy_from(std::ptr::from_ref(value).cast(), size);
        } else {
            to.copy_from(std::ptr::from_ref(value).cast(), size_of::<T>());
            if size > size_of::<T>() {
                to.add(size_of::<T>()).write_bytes(0, size - size_of::<T>());
            }
        }
    }
    EC_OK
}

/// Reads a list of fields or of parameters.
pub(crate) unsafe fn list<T: Copy>(first: *const T, count: u64) -> Option<Vec<T>> {
    if count > EC_MAX_FIELDS.into() || (first.is_null() && count > 0) {
        return None;
    }
    // SAFETY: the caller vouches for `count` items.
    (0..count as usize).map(|index| unsafe { read(first.add(index)) }).collect()
}

/// Borrows a string, for no longer than the call that passed it.
pub(crate) unsafe fn text<'a>(text: EcStr) -> Option<&'a str> {
    match text.length {
        0 => Some(""),
        1..=EC_MAX_TEXT if !text.bytes.is_null() => {
            // SAFETY: it is not null, and the caller vouches for `length` bytes.
            std::str::from_utf8(unsafe { std::slice::from_raw_parts(text.bytes, text.length as usize) }).ok()
        }
        _ => None,
    }
}
