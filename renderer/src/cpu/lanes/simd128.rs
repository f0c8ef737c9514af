//! Lanes in WebAssembly's vectors. A program that is built for them loads only where they are.

use std::arch::wasm32::*;

use super::twice::Twice;
use super::{Lanes, Work, inlined, operators};
use crate::cpu::words::Words;

/// Adding this to a whole double leaves it in the low bits, in fewer steps than a conversion that saturates.
const TO_LOW_BITS: f64 = (3u64 << 51) as f64;

pub(in crate::cpu) fn with_simd128(work: impl Work) {
    work.run::<Twice<Simd128>>();
}

#[derive(Clone, Copy)]
struct Simd128(v128);

operators!([] Simd128);

impl From<i32> for Simd128 {
    inlined! { fn from(number: i32) -> Self { Self(i32x4_splat(number)) } }
}

impl Simd128 {
    inlined! {
        fn and(self, other: Self) -> Self { Self(v128_and(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(v128_or(self.0, other.0)) }
        fn left(self, bits: u32) -> Self { Self(i32x4_shl(self.0, bits)) }
        fn right(self, bits: u32) -> Self { Self(i32x4_shr(self.0, bits)) }
        fn swapped(self) -> Self { Self(i32x4_shuffle::<2, 3, 0, 1>(self.0, self.0)) }

        fn half_of_div(self, scale: i32, divisor: Self, most: i32) -> v128 {
            let product = f64x2_mul(f64x2_convert_low_i32x4(self.0), f64x2_splat(scale.into()));
            let exact = f64x2_div(product, f64x2_convert_low_i32x4(divisor.0));
            f64x2_add(f64x2_trunc(f64x2_pmin(exact, f64x2_splat(most.into()))), f64x2_splat(TO_LOW_BITS))
        }
    }

    /// The word that each lane leads to.
    ///
    /// # Safety
    ///
    /// `word` gives a pointer that can be read, for what each lane holds.
    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn words_at(self, word: impl Fn(usize) -> *const u32) -> Self {
        let [a, b, c, d]: [usize; 4] = bytemuck::must_cast(self.0);
        // SAFETY: the caller vouches for each.
        unsafe {
            let words = v128_load32_lane::<1>(v128_load32_zero(word(a)), word(b));
            Self(v128_load32_lane::<3>(v128_load32_lane::<2>(words, word(c)), word(d)))
        }
    }
}

impl Lanes for Simd128 {
    const COUNT: usize = 4;

    inlined! {
        fn load(words: &[u32]) -> Self { Self(bytemuck::pod_read_unaligned(bytemuck::must_cast_slice(&words[..4]))) }
        fn store(self, words: &mut [u32]) { words[..4].copy_from_slice(&bytemuck::must_cast::<v128, [u32; 4]>(self.0)) }
        fn wrapping_add(self, other: Self) -> Self { Self(i32x4_add(self.0, other.0)) }
        fn wrapping_sub(self, other: Self) -> Self { Self(i32x4_sub(self.0, other.0)) }
        fn wrapping_mul(self, other: Self) -> Self { Self(i32x4_mul(self.0, other.0)) }
        fn highest_bit(self) -> Self { Self(f32x4_convert_i32x4(self.0)).unsigned_shr(23) - 127 }
        fn unsigned_shr(self, bits: u32) -> Self { Self(u32x4_shr(self.0, bits)) }
        fn magnitude(self) -> Self { Self(i32x4_abs(self.0)) }
        fn at_most(self, most: impl Into<Self>) -> Self { Self(i32x4_min(self.0, most.into().0)) }
        fn at_least(self, least: impl Into<Self>) -> Self { Self(i32x4_max(self.0, least.into().0)) }
        fn pairs_at_most(self, most: Self) -> Self { Self(u16x8_min(self.0, most.0)) }
        fn pairs_at_least(self, least: Self) -> Self { Self(u16x8_max(self.0, least.0)) }
        fn pair_products(self, other: Self) -> Self { Self(i16x8_q15mulr_sat(self.0, other.0)) }
        fn pixel_plus(self, other: Self) -> Self { Self(u8x16_add_sat(self.0, other.0)) }
        fn pair_dot(self, other: Self) -> Self { Self(i32x4_dot_i16x8(self.0, other.0)) }
        fn below(self, other: impl Into<Self>) -> Self { Self(i32x4_lt(self.0, other.into().0)) }
        fn equals(self, other: impl Into<Self>) -> Self { Self(i32x4_eq(self.0, other.into().0)) }
        fn select(self, yes: Self, no: Self) -> Self { Self(v128_bitselect(yes.0, no.0, self.0)) }
        fn bits(self) -> u32 { i32x4_bitmask(self.0).into() }
        fn any(self) -> bool { v128_any_true(self.0) }
        fn first(self) -> i32 { i32x4_extract_lane::<0>(self.0) }

        fn least(self) -> i32 {
            let pairs = self.at_most(self.swapped());
            pairs.first().min(i32x4_extract_lane::<1>(pairs.0))
        }

        fn pair_fractions(self, other: Self) -> Self {
            let low = (self & 0xffff).wrapping_mul(other & 0xffff).unsigned_shr(16);
            let high = self.unsigned_shr(16).wrapping_mul(other.unsigned_shr(16));
            (high & !0xffff) | low
        }

        fn pixel_with(self, green: Self) -> Self {
            let bytes = u8x16_narrow_i16x8(self.0, green.0);
            Self(u8x16_shuffle::<0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15>(bytes, bytes))
        }

        fn long_mul(self, other: Self) -> Self {
            let low = i64x2_shl(i64x2_extmul_low_i32x4(self.0, other.0), 16);
            let high = i64x2_shl(i64x2_extmul_high_i32x4(self.0, other.0), 16);
            Self(i32x4_shuffle::<1, 3, 5, 7>(low, high))
        }

        fn long_div(self, scale: i32, divisor: Self, most: i32) -> Self {
            let low = self.half_of_div(scale, divisor, most);
            Self(i32x4_shuffle::<0, 2, 4, 6>(low, self.swapped().half_of_div(scale, divisor.swapped(), most)))
        }

        fn records(fields: [Self; 4], mut put: impl FnMut(usize, [i32; 4])) {
            let records = Self::transposed(|field| bytemuck::must_cast(fields[field].0));
            for (lane, record) in records.into_iter().enumerate() {
                put(lane, bytemuck::must_cast(record.0));
            }
        }

        fn transposed(record: impl Fn(usize) -> [i32; 4]) -> [Self; 4] {
            let [a, b, c, d]: [v128; 4] = bytemuck::must_cast([record(0), record(1), record(2), record(3)]);
            let fronts = [i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<0, 4, 1, 5>(c, d)];
            let backs = [i32x4_shuffle::<2, 6, 3, 7>(a, b), i32x4_shuffle::<2, 6, 3, 7>(c, d)];
            [
                Self(i64x2_shuffle::<0, 2>(fronts[0], fronts[1])),
                Self(i64x2_shuffle::<1, 3>(fronts[0], fronts[1])),
                Self(i64x2_shuffle::<0, 2>(backs[0], backs[1])),
                Self(i64x2_shuffle::<1, 3>(backs[0], backs[1])),
            ]
        }

        fn inside(self, table: Words<'_>) -> Self { Self(u32x4_min(self.0, i32x4_splat(table.last()))) << 2 }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn look_up(self, table: Words<'_>) -> Self {
        // A pointer fits a lane, so all four are worked out at once.
        let places = self.inside(table) + table.as_ptr().addr() as i32;
        // SAFETY: `inside` keeps each within the table.
        unsafe { places.words_at(|place| table.as_ptr().with_addr(place)) }
    }

    /// Here `inside` gives each address in bytes.
    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn look_up_stored(&self, table: Words<'_>) -> Self {
        // SAFETY: the caller promises that each is within the table.
        unsafe { self.words_at(|bytes| table.as_ptr().wrapping_byte_add(bytes)) }
    }
}
