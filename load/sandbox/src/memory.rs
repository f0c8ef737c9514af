//! Turns a mod's addresses into pointers that the host may follow.
//!
//! What has no pointers inside is read and written where it lies. Anything else is lifted: the host gets a copy in its
//! own layout. A null pointer stays null, and a wild length gets a null pointer, so that the host answers as it does
//! to native code. Any other address outside the mod's memory is a trap.

use std::any::Any;
use std::marker::PhantomData;
use std::ptr;

use gameplay_api::abi::{EC_MAX_TEXT, EcStr};

use crate::Trap;

/// No struct of the ABI will ever be smaller or larger.
const SIZES: std::ops::RangeInclusive<u64> = 8..=4096;
/// The host takes no longer list than this, of anything.
const LONGEST_LIST: u64 = EC_MAX_TEXT;
/// No struct that is lifted is larger, in the mod's layout.
const LARGEST_LIFTED: usize = 256;

/// A type that is the same bytes in both memories.
///
/// # Safety
///
/// It must have no padding, and any bytes must be a value of it.
pub(crate) unsafe trait Plain: Copy + 'static {}

macro_rules! plain_integers {
    ($($integer:ty),*) => {
        // SAFETY: any bytes are an integer.
        $(unsafe impl Plain for $integer {})*
    };
}
plain_integers!(u8, u16, u32, u64, i32, i64);

// SAFETY: an array has nothing but its items.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

#[inline]
pub(crate) fn read<T: Plain>(bytes: &[u8], offset: usize) -> T {
    // SAFETY: the slice holds a `T`, and any bytes are one.
    unsafe { bytes[offset..offset + size_of::<T>()].as_ptr().cast::<T>().read_unaligned() }
}

#[inline]
pub(crate) fn write<T: Plain>(bytes: &mut [u8], offset: usize, value: T) {
    // SAFETY: the slice has room for a `T`, which has no padding.
    unsafe { bytes[offset..offset + size_of::<T>()].as_mut_ptr().cast::<T>().write_unaligned(value) }
}

/// A type that the host can be given from a mod's memory.
pub(crate) trait Lift: Sized + 'static {
    /// Its size there.
    const SIZE: usize;

    /// The size that the one at an address says that it has, if it starts with one.
    fn claimed_size(memory: &mut Memory, address: u32) -> Result<Option<u64>, Trap>;

    /// From at least [`Self::SIZE`] bytes.
    fn lift(bytes: &[u8], memory: &mut Memory) -> Result<Self, Trap>;

    /// So many, one after another, at an address that is not null.
    fn lift_list(memory: &mut Memory, address: u32, count: u64) -> Result<*const Self, Trap> {
        let mut list = Vec::new();
        for index in 0..count {
            let place = u32::try_from(u64::from(address) + index * Self::SIZE as u64);
            list.push(memory.value::<Self>(place.map_err(|_| Trap::WildPointer(address))?)?);
        }
        let first = list.as_ptr();
        memory.kept.push(Box::new(list));
        Ok(first)
    }
}

impl<T: Plain> Lift for T {
    const SIZE: usize = size_of::<T>();

    fn claimed_size(_: &mut Memory, _: u32) -> Result<Option<u64>, Trap> {
        Ok(None)
    }

    fn lift(bytes: &[u8], _: &mut Memory) -> Result<Self, Trap> {
        Ok(read(bytes, 0))
    }

    fn lift_list(memory: &mut Memory, address: u32, count: u64) -> Result<*const Self, Trap> {
        memory.items(address, count).map(<*mut T>::cast_const)
    }
}

/// The `size` of a lifted struct. One that the host would refuse becomes 0, which it refuses too.
pub(crate) fn size_for_host<T>(claimed: u64) -> usize {
    if SIZES.contains(&claimed) { size_of::<T>() } else { 0 }
}

/// A mod's memory, for the time of one request. The pointers that it gives last as long as it does.
pub(crate) struct Memory<'a> {
    start: *mut u8,
    length: usize,
    borrow: PhantomData<&'a mut [u8]>,
    /// The copies that have been lifted.
    kept: Vec<Box<dyn Any>>,
    /// How many bytes the host has been let at, for the count of work.
    pub(crate) reached: u64,
}

impl<'a> Memory<'a> {
    pub(crate) fn new(bytes: &'a mut [u8]) -> Self {
        Self {
            length: bytes.len(),
            start: bytes.as_mut_ptr(),
            borrow: PhantomData,
            kept: Vec::new(),
            reached: 0,
        }
    }

    /// The one check that every pointer passes.
    #[inline]
    fn reach(&mut self, address: u32, size: u64) -> Result<*mut u8, Trap> {
        if u64::from(address).saturating_add(size) > self.length as u64 {
            return Err(Trap::WildPointer(address));
        }
        self.reached += size;
        // SAFETY: it is inside the memory.
        Ok(unsafe { self.start.add(address as usize) })
    }

    /// A copy of what is at an address. What a shorter struct lacks is zero.
    pub(crate) fn value<T: Lift>(&mut self, address: u32) -> Result<T, Trap> {
        const { assert!(T::SIZE <= LARGEST_LIFTED) };
        let size = match T::claimed_size(self, address)? {
            Some(claimed) if SIZES.contains(&claimed) => T::SIZE.min(claimed as usize),
            Some(_) => 0,
            None => T::SIZE,
        };
        let mut bytes = [0; LARGEST_LIFTED];
        // SAFETY: both sides have been checked to hold that many.
        unsafe { self.reach(address, size as u64)?.copy_to_nonoverlapping(bytes.as_mut_ptr(), size) };
        T::lift(&bytes, self)
    }

    /// So many items, for the host to read.
    pub(crate) fn list<T: Lift>(&mut self, address: u32, count: u64) -> Result<*const T, Trap> {
        if address == 0 || count == 0 || count > LONGEST_LIST {
            return Ok(ptr::null());
        }
        T::lift_list(self, address, count)
    }

    /// So many items, for the host to read or write where they lie.
    pub(crate) fn items<T: Plain>(&mut self, address: u32, count: u64) -> Result<*mut T, Trap> {
        if address == 0 || count > LONGEST_LIST {
            return Ok(ptr::null_mut());
        }
        Ok(self.reach(address, count * size_of::<T>() as u64)?.cast())
    }

    /// As many items as the number at another address says. Few are written as a rule, so each counts as one byte.
    pub(crate) fn counted<T: Plain>(&mut self, address: u32, count: u32) -> Result<*mut T, Trap> {
        let count = if count == 0 { 0 } else { self.value::<u32>(count)? };
        let reached = self.reached;
        let first = self.items(address, count.into())?;
        self.reached = reached + u64::from(count);
        Ok(first)
    }

    /// A struct that the mod knows at this size.
    pub(crate) fn sized<T: Plain>(&mut self, address: u32, size: u64) -> Result<*mut T, Trap> {
        let bytes = if SIZES.contains(&size) { self.items::<u8>(address, size)? } else { ptr::null_mut() };
        Ok(bytes.cast())
    }

    /// Where the host may put a string, which is then copied to the mod.
    pub(crate) fn room_for_text(&mut self, address: u32) -> *mut EcStr {
        if address == 0 {
            return ptr::null_mut();
        }
        let mut room = vec![EcStr::default()];
        let place = room.as_mut_ptr();
        self.kept.push(Box::new(room));
        place
    }
}
