//! Lanes for any processor: short loops over an array, which the compiler turns into whatever vector code it has.

use super::{Lanes, inlined, operators};
use crate::cpu::words::Words;

/// As many as the narrowest vector registers hold.
const COUNT: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(in crate::cpu) struct Portable([i32; COUNT]);

impl Portable {
    inlined! {
        fn made_of(lane: impl Fn(usize) -> i32) -> Self {
            Self([lane(0), lane(1), lane(2), lane(3)])
        }
        fn map(self, work: impl Fn(i32) -> i32) -> Self { Self::made_of(|lane| work(self.0[lane])) }
        fn zip(self, other: Self, work: impl Fn(i32, i32) -> i32) -> Self {
            Self::made_of(|lane| work(self.0[lane], other.0[lane]))
        }
        fn zip_halves(self, other: Self, work: impl Fn(u16, u16) -> u16) -> Self {
            let [a, b]: [[u16; 2 * COUNT]; 2] = bytemuck::must_cast([self.0, other.0]);
            let halves: [u16; 2 * COUNT] = std::array::from_fn(|half| work(a[half], b[half]));
            Self(bytemuck::must_cast(halves))
        }
        fn and(self, other: Self) -> Self { self.zip(other, |a, b| a & b) }
        fn or(self, other: Self) -> Self { self.zip(other, |a, b| a | b) }
        fn left(self, bits: u32) -> Self { self.map(|a| a << bits) }
        fn right(self, bits: u32) -> Self { self.map(|a| a >> bits) }
    }
}

/// Vector units can't divide integers. But whole numbers under 2⁵² are exact as doubles, and no quotient of two of
/// them rounds up to a whole number, so this gives exactly what integer division would.
#[inline(always)]
fn divided_as_doubles(a: i32, scale: i32, b: i32, most: i32) -> i32 {
    const NO_FRACTION: f64 = (1u64 << 52) as f64;
    let exact = f64::from(a) * f64::from(scale) / f64::from(b);
    let number = if exact < f64::from(most) { exact } else { f64::from(most) };
    let nearest = number + NO_FRACTION;
    (nearest.to_bits() as i32).wrapping_sub(i32::from(nearest - NO_FRACTION > number))
}

impl From<i32> for Portable {
    #[inline(always)]
    fn from(number: i32) -> Self {
        Self([number; COUNT])
    }
}

operators!([] Portable);

impl Lanes for Portable {
    const COUNT: usize = COUNT;

    inlined! {
        fn load(words: &[u32]) -> Self {
            let words = &words[..COUNT];
            Self::made_of(|lane| words[lane] as i32)
        }
        fn store(self, words: &mut [u32]) { words[..COUNT].copy_from_slice(bytemuck::must_cast_slice(&self.0)) }
        fn transposed(record: impl Fn(usize) -> [i32; 4]) -> [Self; 4] {
            let records: [_; COUNT] = std::array::from_fn(record);
            std::array::from_fn(|field| Self::made_of(|lane| records[lane][field]))
        }
        fn look_up(self, table: Words<'_>) -> Self { self.map(|a| a.look_up(table)) }
        fn wrapping_add(self, other: Self) -> Self { self.zip(other, i32::wrapping_add) }
        fn wrapping_sub(self, other: Self) -> Self { self.zip(other, i32::wrapping_sub) }
        fn wrapping_mul(self, other: Self) -> Self { self.zip(other, i32::wrapping_mul) }
        fn long_mul(self, other: Self) -> Self { self.zip(other, i32::long_mul) }
        fn long_div(self, scale: i32, divisor: Self, most: i32) -> Self {
            self.zip(divisor, |a, b| divided_as_doubles(a, scale, b, most))
        }
        fn highest_bit(self) -> Self { self.map(i32::highest_bit) }
        fn unsigned_shr(self, bits: u32) -> Self { self.map(|a| a.unsigned_shr(bits)) }
        fn magnitude(self) -> Self { self.map(i32::magnitude) }
        fn at_most(self, most: impl Into<Self>) -> Self { self.zip(most.into(), i32::min) }
        fn at_least(self, least: impl Into<Self>) -> Self { self.zip(least.into(), i32::max) }
        fn pair_products(self, other: Self) -> Self {
            self.zip_halves(other, |a, b| ((i32::from(a as i16) * i32::from(b as i16) + 0x4000) >> 15) as u16)
        }
        fn pair_fractions(self, other: Self) -> Self {
            self.zip_halves(other, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16)
        }
        fn pair_dot(self, other: Self) -> Self { self.zip(other, i32::pair_dot) }
        fn pairs_at_most(self, most: Self) -> Self { self.zip_halves(most, u16::min) }
        fn pairs_at_least(self, least: Self) -> Self { self.zip_halves(least, u16::max) }
        fn below(self, other: impl Into<Self>) -> Self { self.zip(other.into(), i32::below) }
        fn equals(self, other: impl Into<Self>) -> Self { self.zip(other.into(), i32::equals) }
        fn select(self, yes: Self, no: Self) -> Self { (self & yes) | (!self & no) }
        fn bits(self) -> u32 { (0..COUNT).fold(0, |bits, lane| bits | (self.0[lane] as u32 & (1 << lane))) }
        fn first(self) -> i32 { self.0[0] }
        fn least(self) -> i32 { self.0.into_iter().fold(i32::MAX, i32::min) }
    }
}
