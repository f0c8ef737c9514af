//! Whole numbers that are worked on side by side, one for each of some neighbouring columns.
//!
//! A formula is written once, for any [`Lanes`]. The reference runs it on `i32`, which is one lane, and each fast
//! painter on a vector register. Everything is inlined, so it is compiled for the instructions of whoever calls it.
//!
//! The back ends are written by hand. `pulp` 0.22 and `fearless_simd` 1.4 have no portable gather, and the latter's
//! wide product takes several shuffles more. With `fearless_simd` on AVX2, frames took 1.10 to 1.16 times as long.

mod addresses;
#[cfg(target_arch = "aarch64")]
pub(super) mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
pub(super) mod simd128;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod twice;
mod vectors;
#[cfg(target_arch = "x86_64")]
pub(super) mod x86;

use std::ops::{Add, BitAnd, BitOr, Mul, Neg, Not, Shl, Shr, Sub};

pub(super) use addresses::Addresses;
pub(super) use portable::Portable;
pub(super) use vectors::{Rgb, Xy};

use super::words::Words;

/// No kind of lanes has more.
pub(super) const MOST_LANES: usize = 16;

/// The operators that take a `T` on their right.
pub(super) trait Operators<T>:
    Sized
    + Add<T, Output = Self>
    + Sub<T, Output = Self>
    + Mul<T, Output = Self>
    + BitAnd<T, Output = Self>
    + BitOr<T, Output = Self>
{
}

impl Operators<Self> for i32 {}

/// An `i32` in each lane. A mask has every bit set in the lanes where it holds, and none in the others.
///
/// A lane that paints nothing may hold anything, so only `i32` itself checks for overflow.
pub(super) trait Lanes:
    Copy
    + Send
    + Sync
    + 'static
    + From<i32>
    + Operators<Self>
    + Operators<i32>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Neg<Output = Self>
    + Not<Output = Self>
{
    /// How many lanes there are: a power of two, up to [`MOST_LANES`].
    const COUNT: usize;

    /// The first words of a slice.
    fn load(words: &[u32]) -> Self;
    fn store(self, words: &mut [u32]);
    /// Four fields of a record that each lane has.
    fn transposed(record: impl Fn(usize) -> [i32; 4]) -> [Self; 4];
    /// The word at each address.
    fn look_up(self, table: Words<'_>) -> Self;

    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn wrapping_mul(self, other: Self) -> Self;
    /// The product without its lowest 16 bits.
    fn long_mul(self, other: Self) -> Self;
    /// The whole part of `self × scale ÷ divisor`, up to `most`. None is negative, and the product is under 2⁵².
    fn long_div(self, scale: i32, divisor: Self, most: i32) -> Self;
    /// The place of the highest bit of a number from 1 to 2²⁴, or of a greater power of two.
    fn highest_bit(self) -> Self;
    fn unsigned_shr(self, bits: u32) -> Self;
    fn magnitude(self) -> Self;
    fn at_most(self, most: impl Into<Self>) -> Self;
    fn at_least(self, least: impl Into<Self>) -> Self;

    // A pair is a lane's two halves, as numbers of 16 bits.

    /// The product of each half, without its lowest 15 bits and rounded. Each is under 2¹⁵.
    fn pair_products(self, other: Self) -> Self;
    /// The product of each half, without its lowest 16 bits.
    fn pair_fractions(self, other: Self) -> Self;
    /// The sum of both halves' products. Each is under 2¹⁵.
    fn pair_dot(self, other: Self) -> Self;
    fn pairs_at_most(self, most: Self) -> Self;
    fn pairs_at_least(self, least: Self) -> Self;

    /// A mask.
    fn below(self, other: impl Into<Self>) -> Self;
    /// A mask.
    fn equals(self, other: impl Into<Self>) -> Self;
    /// `yes` where this mask holds, and `no` elsewhere.
    fn select(self, yes: Self, no: Self) -> Self;
    /// A bit for each lane in which this mask holds.
    fn bits(self) -> u32;
    /// What the first lane holds.
    fn first(self) -> i32;
    /// The least that any lane holds.
    fn least(self) -> i32;

    /// The pixel of this pair of red and blue, and of a pair that has only green. Each is under 2¹⁵, and is cut to 255.
    #[inline(always)]
    fn pixel_with(self, green: Self) -> Self {
        let most = Self::from(0xff00ff);
        self.pairs_at_most(most) | (green.pairs_at_most(most) << 8)
    }

    /// The sum of two pixels, with each channel cut to 255.
    #[inline(always)]
    fn pixel_plus(self, other: Self) -> Self {
        ((self & 0xff00ff) + (other & 0xff00ff)).pixel_with(((self & 0xff00) + (other & 0xff00)) >> 8)
    }

    /// Does some work in a function of its own, which may use these lanes' instructions.
    #[inline(never)]
    fn compiled<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// [`look_up`](Self::look_up), for addresses that are likely to lie just after the first lane's.
    #[inline(always)]
    fn look_up_run(self, table: Words<'_>) -> Self {
        self.look_up(table)
    }

    /// [`look_up`](Self::look_up), for addresses that are likely to be the same in every lane.
    #[inline(always)]
    fn look_up_alike(self, table: Words<'_>) -> Self {
        if self.equals(self.first()).all() { self.first().look_up(table).into() } else { self.look_up(table) }
    }

    /// [`look_up`](Self::look_up), for addresses that have been in memory for a while.
    ///
    /// # Safety
    ///
    /// They are what [`inside`](Self::inside) gave for this table, or 0.
    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn look_up_stored(&self, table: Words<'_>) -> Self {
        self.look_up(table)
    }

    /// These addresses, made ready for [`look_up_stored`](Self::look_up_stored).
    #[inline(always)]
    fn inside(self, _table: Words<'_>) -> Self {
        self
    }

    /// Starts to bring a word into the nearest cache. It need not exist.
    #[inline(always)]
    fn prefetch(_word: *const u32) {}

    /// Starts to fetch a word that will soon be written, and is not needed again. It need not exist.
    #[inline(always)]
    fn prefetch_to_write(_word: *const u32) {}

    /// A mask that holds in every lane, or in none.
    #[inline(always)]
    fn mask(holds: bool) -> Self {
        (-i32::from(holds)).into()
    }

    /// Undoes [`transposed`](Self::transposed): gives each lane's number, with its four fields.
    #[inline(always)]
    fn records([a, b, c, d]: [Self; 4], mut put: impl FnMut(usize, [i32; 4])) {
        let [a, b, c, d] = [a.each(), b.each(), c.each(), d.each()];
        for lane in 0..Self::COUNT {
            put(lane, [a[lane], b[lane], c[lane], d[lane]]);
        }
    }

    /// Each lane's number, from 0.
    #[inline(always)]
    fn numbers() -> Self {
        Self::load(&const { [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] })
    }

    /// What each lane holds.
    #[inline(always)]
    fn each(self) -> [i32; MOST_LANES] {
        let mut words = [0; MOST_LANES];
        self.store(&mut words);
        bytemuck::must_cast(words)
    }

    #[inline(always)]
    fn within(self, least: impl Into<Self>, most: impl Into<Self>) -> Self {
        self.at_least(least).at_most(most)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }

    #[inline(always)]
    fn all(self) -> bool {
        self.bits() == (1 << Self::COUNT) - 1
    }

    /// The most that any lane holds.
    #[inline(always)]
    fn greatest(self) -> i32 {
        !(!self).least()
    }
}

/// Gives a kind of lanes its operators, from its wrapping arithmetic and its own `and`, `or`, `left` and `right`.
macro_rules! operators {
    ([$($generic:tt)*] $lanes:ty) => {
        operators!([$($generic)*] $lanes: Add add wrapping_add);
        operators!([$($generic)*] $lanes: Sub sub wrapping_sub);
        operators!([$($generic)*] $lanes: Mul mul wrapping_mul);
        operators!([$($generic)*] $lanes: BitAnd bitand and);
        operators!([$($generic)*] $lanes: BitOr bitor or);
        operators!([$($generic)*] $lanes: Shl shl left, by bits);
        operators!([$($generic)*] $lanes: Shr shr right, by bits);
        operators!([$($generic)*] $lanes: Neg neg, taken from 0);
        operators!([$($generic)*] $lanes: Not not, taken from -1);
        impl<T: Into<Self>, $($generic)*> super::Operators<T> for $lanes {}
    };
    ([$($generic:tt)*] $lanes:ty: $name:ident $method:ident $with:ident) => {
        impl<T: Into<Self>, $($generic)*> std::ops::$name<T> for $lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: T) -> Self {
                self.$with(other.into())
            }
        }
    };
    ([$($generic:tt)*] $lanes:ty: $name:ident $method:ident $with:ident, by bits) => {
        impl<$($generic)*> std::ops::$name<u32> for $lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                self.$with(bits)
            }
        }
    };
    ([$($generic:tt)*] $lanes:ty: $name:ident $method:ident, taken from $from:literal) => {
        impl<$($generic)*> std::ops::$name for $lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self) -> Self {
                Self::from($from).wrapping_sub(self)
            }
        }
    };
}
use operators;

/// Marks each of some methods as always inlined.
macro_rules! inlined {
    ($(fn $name:ident $arguments:tt $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name $arguments $(-> $result)? $body
    )*};
}
use inlined;

/// Methods that are made of their type's instructions.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! instructions {
    ($(fn $name:ident $(<$generic:ident>)? ($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<$generic>)? ($($arguments)*) $(-> $result)? {
            // SAFETY: the processor has them, as the first comment of their file says. Each load and store is of a
            // slice that is first cut to the register's length, and each look-up's addresses to its table's last.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use instructions;

#[inline(always)]
fn by_halves(a: i32, b: i32, work: impl Fn(u32, u32) -> u32) -> i32 {
    let high = work(a as u32 >> 16, b as u32 >> 16);
    let low = work(a as u32 & 0xffff, b as u32 & 0xffff);
    ((high << 16) | (low & 0xffff)) as i32
}

impl Lanes for i32 {
    const COUNT: usize = 1;

    inlined! {
        fn load(words: &[u32]) -> Self { words[0] as i32 }
        fn store(self, words: &mut [u32]) { words[0] = self as u32 }
        fn transposed(record: impl Fn(usize) -> [i32; 4]) -> [Self; 4] { record(0) }
        fn look_up(self, table: Words<'_>) -> Self { table.at(self) as i32 }
        fn wrapping_add(self, other: Self) -> Self { self.wrapping_add(other) }
        fn wrapping_sub(self, other: Self) -> Self { self.wrapping_sub(other) }
        fn wrapping_mul(self, other: Self) -> Self { self.wrapping_mul(other) }
        fn long_mul(self, other: Self) -> Self { ((i64::from(self) * i64::from(other)) >> 16) as i32 }
        fn highest_bit(self) -> Self { 31 - self.leading_zeros() as i32 }
        fn unsigned_shr(self, bits: u32) -> Self { (self as u32 >> bits) as i32 }
        fn magnitude(self) -> Self { self.wrapping_abs() }
        fn at_most(self, most: impl Into<Self>) -> Self { self.min(most.into()) }
        fn at_least(self, least: impl Into<Self>) -> Self { self.max(least.into()) }
        fn pair_products(self, other: Self) -> Self { by_halves(self, other, |a, b| (a * b + 0x4000) >> 15) }
        fn pair_fractions(self, other: Self) -> Self { by_halves(self, other, |a, b| (a * b) >> 16) }
        fn pair_dot(self, other: Self) -> Self {
            ((self >> 16) * (other >> 16)).wrapping_add((self & 0xffff).wrapping_mul(other & 0xffff))
        }
        fn pairs_at_most(self, most: Self) -> Self { by_halves(self, most, u32::min) }
        fn pairs_at_least(self, least: Self) -> Self { by_halves(self, least, u32::max) }
        fn below(self, other: impl Into<Self>) -> Self { -Self::from(self < other.into()) }
        fn equals(self, other: impl Into<Self>) -> Self { -Self::from(self == other.into()) }
        fn select(self, yes: Self, no: Self) -> Self { if self != 0 { yes } else { no } }
        fn bits(self) -> u32 { (self != 0).into() }
        fn first(self) -> i32 { self }
        fn least(self) -> i32 { self }
    }

    #[inline(always)]
    fn long_div(self, scale: i32, divisor: Self, most: i32) -> Self {
        (i64::from(self) * i64::from(scale) / i64::from(divisor)).min(most.into()) as i32
    }
}

/// The numbers of the lanes in which a mask holds.
#[inline(always)]
pub(super) fn lanes_in<N: Lanes>(mask: N) -> impl Iterator<Item = usize> {
    let mut left = mask.bits();
    std::iter::from_fn(move || {
        let lane = (left != 0).then(|| left.trailing_zeros() as usize % MOST_LANES)?;
        left &= left - 1;
        Some(lane)
    })
}

/// Work that can be done on any kind of lanes. Its `run` must always be inlined.
pub(super) trait Work {
    fn run<N: Lanes>(self);
}
