//! Lanes in two registers. A strip is then as wide as a line of the cache, and the processor has two chains of steps to
//! work on.

use super::{Lanes, inlined, operators};
use crate::cpu::words::Words;

#[derive(Clone, Copy)]
pub(super) struct Twice<N>(N, N);

/// Methods that do the same to both registers.
macro_rules! of_both {
    ($($name:ident($($other:ident)?)),*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)?) -> Self {
            Self(self.0.$name($($other.0)?), self.1.$name($($other.1)?))
        }
    )*};
}

impl<N: Lanes> Twice<N> {
    inlined! {
        fn and(self, other: Self) -> Self { Self(self.0 & other.0, self.1 & other.1) }
        fn or(self, other: Self) -> Self { Self(self.0 | other.0, self.1 | other.1) }
        fn left(self, bits: u32) -> Self { Self(self.0 << bits, self.1 << bits) }
        fn right(self, bits: u32) -> Self { Self(self.0 >> bits, self.1 >> bits) }
    }
}

impl<N: Lanes> From<i32> for Twice<N> {
    #[inline(always)]
    fn from(number: i32) -> Self {
        Self(number.into(), number.into())
    }
}

operators!([N: Lanes] Twice<N>);

impl<N: Lanes> Lanes for Twice<N> {
    const COUNT: usize = 2 * N::COUNT;

    of_both!(
        wrapping_add(other),
        wrapping_sub(other),
        wrapping_mul(other),
        long_mul(other),
        highest_bit(),
        magnitude()
    );
    of_both!(
        pair_products(other),
        pair_fractions(other),
        pair_dot(other),
        pixel_with(green),
        pixel_plus(other),
        pairs_at_most(most),
        pairs_at_least(least)
    );

    inlined! {
        fn load(words: &[u32]) -> Self { Self(N::load(words), N::load(&words[N::COUNT..])) }
        fn store(self, words: &mut [u32]) {
            self.0.store(words);
            self.1.store(&mut words[N::COUNT..]);
        }
        fn transposed(record: impl Fn(usize) -> [i32; 4]) -> [Self; 4] {
            let [a, b, c, d] = N::transposed(&record);
            let [e, f, g, h] = N::transposed(#[inline(always)] |lane| record(N::COUNT + lane));
            [Self(a, e), Self(b, f), Self(c, g), Self(d, h)]
        }
        fn records(fields: [Self; 4], mut put: impl FnMut(usize, [i32; 4])) {
            let [a, b, c, d] = fields;
            N::records([a.0, b.0, c.0, d.0], &mut put);
            N::records([a.1, b.1, c.1, d.1], #[inline(always)] |lane, record| put(N::COUNT + lane, record));
        }
        fn look_up(self, table: Words<'_>) -> Self { Self(self.0.look_up(table), self.1.look_up(table)) }
        fn look_up_run(self, table: Words<'_>) -> Self { Self(self.0.look_up_run(table), self.1.look_up_run(table)) }
        fn inside(self, table: Words<'_>) -> Self { Self(self.0.inside(table), self.1.inside(table)) }
        fn prefetch(word: *const u32) { N::prefetch(word) }
        fn prefetch_to_write(word: *const u32) { N::prefetch_to_write(word) }
        fn long_div(self, scale: i32, divisor: Self, most: i32) -> Self {
            Self(self.0.long_div(scale, divisor.0, most), self.1.long_div(scale, divisor.1, most))
        }
        fn unsigned_shr(self, bits: u32) -> Self { Self(self.0.unsigned_shr(bits), self.1.unsigned_shr(bits)) }
        fn at_most(self, most: impl Into<Self>) -> Self {
            let most: Self = most.into();
            Self(self.0.at_most(most.0), self.1.at_most(most.1))
        }
        fn at_least(self, least: impl Into<Self>) -> Self {
            let least: Self = least.into();
            Self(self.0.at_least(least.0), self.1.at_least(least.1))
        }
        fn below(self, other: impl Into<Self>) -> Self {
            let other: Self = other.into();
            Self(self.0.below(other.0), self.1.below(other.1))
        }
        fn equals(self, other: impl Into<Self>) -> Self {
            let other: Self = other.into();
            Self(self.0.equals(other.0), self.1.equals(other.1))
        }
        fn select(self, yes: Self, no: Self) -> Self { Self(self.0.select(yes.0, no.0), self.1.select(yes.1, no.1)) }
        fn bits(self) -> u32 { self.0.bits() | (self.1.bits() << N::COUNT) }
        fn any(self) -> bool { (self.0 | self.1).any() }
        fn all(self) -> bool { (self.0 & self.1).all() }
        fn first(self) -> i32 { self.0.first() }
        fn least(self) -> i32 { self.0.at_most(self.1).least() }
    }

    #[inline(always)]
    fn compiled<T>(work: impl FnOnce() -> T) -> T {
        N::compiled(work)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn look_up_stored(&self, table: Words<'_>) -> Self {
        // SAFETY: `inside` gave each register what its own `inside` did, so the caller's promise holds for both.
        unsafe { Self(self.0.look_up_stored(table), self.1.look_up_stored(table)) }
    }
}
