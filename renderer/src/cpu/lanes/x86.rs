//! Lanes in the registers of AVX2 and of AVX-512.
//!
//! Their types are private. Other code is given one only by [`with_avx2`] or [`with_avx512`], so their methods run
//! only on a processor that has their instructions.
#![allow(unsafe_code)]

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;

use super::twice::Twice;
use super::{Lanes, Work, inlined, instructions, operators};
use crate::cpu::words::Words;

pub(in crate::cpu) fn has_avx2() -> bool {
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt")
}

pub(in crate::cpu) fn has_avx512() -> bool {
    has_avx2() && has!("avx512f") && has!("avx512vl") && has!("avx512dq") && has!("avx512bw")
}

pub(in crate::cpu) fn with_avx2(work: impl Work) {
    assert!(has_avx2());
    work.run::<Twice<Avx2>>();
}

pub(in crate::cpu) fn with_avx512(work: impl Work) {
    assert!(has_avx512());
    work.run::<Avx512>();
}

#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn for_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
#[target_feature(enable = "avx512f,avx512vl,avx512dq,avx512bw,bmi1,bmi2,lzcnt")]
fn for_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Functions that are one instruction each. The standard library's are written as wider arithmetic, which the compiler
/// no longer knows for that instruction once it has moved a part of it out of a loop.
macro_rules! single_instructions {
    ($($name:ident($register:ty as $class:ident) = $instruction:literal of $features:literal;)*) => {$(
        #[inline]
        #[target_feature(enable = $features)]
        fn $name(a: $register, b: $register) -> $register {
            let result: $register;
            // SAFETY: the features have this instruction, and it touches only these registers.
            unsafe {
                std::arch::asm!(
                    concat!($instruction, " {}, {}, {}"), lateout($class) result, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    )*};
}

single_instructions! {
    high_products_256(__m256i as ymm_reg) = "vpmulhuw" of "avx2";
    wide_products_256(__m256i as ymm_reg) = "vpmuldq" of "avx2";
    high_products_512(__m512i as zmm_reg) = "vpmulhuw" of "avx512f,avx512bw";
    wide_products_512(__m512i as zmm_reg) = "vpmuldq" of "avx512f";
}

/// The words at some addresses. Plain loads beat a gather, so long as their addresses come from memory.
///
/// # Safety
///
/// The processor has AVX2, and each address is inside the table.
#[inline(always)]
unsafe fn words_at(addresses: &[u32; 8], table: Words<'_>) -> __m256i {
    // SAFETY: the caller promises both.
    unsafe {
        let word = |lane: usize| *table.as_ptr().add(addresses[lane] as usize) as i32;
        _mm256_setr_epi32(word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7))
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!([] Avx2);
operators!([] Avx512);

impl From<i32> for Avx2 {
    instructions! { fn from(number: i32) -> Self { Self(_mm256_set1_epi32(number)) } }
}

impl Avx2 {
    instructions! {
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn left(self, bits: u32) -> Self { Self(_mm256_sllv_epi32(self.0, _mm256_set1_epi32(bits as i32))) }
        fn right(self, bits: u32) -> Self { Self(_mm256_srav_epi32(self.0, _mm256_set1_epi32(bits as i32))) }

        fn half_of_div(a: __m128i, scale: i32, b: __m128i, most: i32) -> __m128i {
            let product = _mm256_mul_pd(_mm256_cvtepi32_pd(a), _mm256_set1_pd(scale.into()));
            let exact = _mm256_div_pd(product, _mm256_cvtepi32_pd(b));
            _mm256_cvttpd_epi32(_mm256_min_pd(exact, _mm256_set1_pd(most.into())))
        }

        // Each half of the four registers is a square of numbers, whose rows become its columns.
        fn crossed(rows: [Self; 4]) -> [Self; 4] {
            let [Self(a), Self(b), Self(c), Self(d)] = rows;
            let low = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
            let high = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
            [
                Self(_mm256_unpacklo_epi64(low.0, low.1)),
                Self(_mm256_unpackhi_epi64(low.0, low.1)),
                Self(_mm256_unpacklo_epi64(high.0, high.1)),
                Self(_mm256_unpackhi_epi64(high.0, high.1)),
            ]
        }

        fn every_fourth(record: &impl Fn(usize) -> [i32; 4], first: usize) -> __m256i {
            _mm256_setr_m128i(bytemuck::must_cast(record(first)), bytemuck::must_cast(record(first + 4)))
        }
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;

    instructions! {
        fn compiled<T>(work: impl FnOnce() -> T) -> T { for_avx2(work) }
        fn load(words: &[u32]) -> Self { Self(_mm256_loadu_si256(words[..8].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { _mm256_storeu_si256(words[..8].as_mut_ptr().cast(), self.0) }
        fn prefetch(word: *const u32) { _mm_prefetch::<_MM_HINT_T0>(word.cast()) }
        fn prefetch_to_write(word: *const u32) { _mm_prefetch::<_MM_HINT_NTA>(word.cast()) }
        fn wrapping_add(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn wrapping_sub(self, other: Self) -> Self { Self(_mm256_sub_epi32(self.0, other.0)) }
        fn wrapping_mul(self, other: Self) -> Self { Self(_mm256_mullo_epi32(self.0, other.0)) }
        fn highest_bit(self) -> Self { (Self(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0))) >> 23) - 127 }
        fn unsigned_shr(self, bits: u32) -> Self { Self(_mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32))) }
        fn magnitude(self) -> Self { Self(_mm256_abs_epi32(self.0)) }
        fn at_most(self, most: impl Into<Self>) -> Self { Self(_mm256_min_epi32(self.0, most.into().0)) }
        fn at_least(self, least: impl Into<Self>) -> Self { Self(_mm256_max_epi32(self.0, least.into().0)) }
        fn pair_products(self, other: Self) -> Self { Self(_mm256_mulhrs_epi16(self.0, other.0)) }
        fn pair_fractions(self, other: Self) -> Self { Self(high_products_256(self.0, other.0)) }
        fn pair_dot(self, other: Self) -> Self { Self(_mm256_madd_epi16(self.0, other.0)) }
        fn pairs_at_most(self, most: Self) -> Self { Self(_mm256_min_epu16(self.0, most.0)) }
        fn pairs_at_least(self, least: Self) -> Self { Self(_mm256_max_epu16(self.0, least.0)) }
        fn pixel_plus(self, other: Self) -> Self { Self(_mm256_adds_epu8(self.0, other.0)) }
        fn inside(self, table: Words<'_>) -> Self { Self(_mm256_min_epu32(self.0, _mm256_set1_epi32(table.last()))) }
        fn below(self, other: impl Into<Self>) -> Self { Self(_mm256_cmpgt_epi32(other.into().0, self.0)) }
        fn equals(self, other: impl Into<Self>) -> Self { Self(_mm256_cmpeq_epi32(self.0, other.into().0)) }
        fn select(self, yes: Self, no: Self) -> Self { Self(_mm256_blendv_epi8(no.0, yes.0, self.0)) }
        fn bits(self) -> u32 { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32 }
        fn first(self) -> i32 { _mm256_cvtsi256_si32(self.0) }

        fn pixel_with(self, green: Self) -> Self {
            let order = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
            Self(_mm256_shuffle_epi8(_mm256_packus_epi16(self.0, green.0), order))
        }

        fn least(self) -> i32 {
            let four = _mm_min_epi32(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            let two = _mm_min_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
            _mm_cvtsi128_si32(_mm_min_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }

        fn long_mul(self, other: Self) -> Self {
            let even = wide_products_256(self.0, other.0);
            let odd = wide_products_256(_mm256_srli_epi64::<32>(self.0), _mm256_srli_epi64::<32>(other.0));
            Self(_mm256_blend_epi32::<0xaa>(_mm256_srli_epi64::<16>(even), _mm256_slli_epi64::<16>(odd)))
        }

        fn long_div(self, scale: i32, divisor: Self, most: i32) -> Self {
            let a = self.0;
            let b = divisor.0;
            Self(_mm256_setr_m128i(
                Self::half_of_div(_mm256_castsi256_si128(a), scale, _mm256_castsi256_si128(b), most),
                Self::half_of_div(_mm256_extracti128_si256::<1>(a), scale, _mm256_extracti128_si256::<1>(b), most),
            ))
        }

        fn look_up(self, table: Words<'_>) -> Self {
            Self(_mm256_i32gather_epi32::<4>(table.as_ptr().cast(), self.inside(table).0))
        }

        fn look_up_run(self, table: Words<'_>) -> Self {
            let offsets = self - self.first();
            match table.run::<16>(self.first()) {
                Some(run) if (offsets >> 4).equals(0).all() => offsets.below(8).select(
                    Self(_mm256_permutevar8x32_epi32(Self::load(run).0, offsets.0)),
                    Self(_mm256_permutevar8x32_epi32(Self::load(&run[8..]).0, offsets.0)),
                ),
                _ => self.look_up(table),
            }
        }
    }

    inlined! {
        fn transposed(record: impl Fn(usize) -> [i32; 4]) -> [Self; 4] {
            Self::crossed([
                Self(Self::every_fourth(&record, 0)),
                Self(Self::every_fourth(&record, 1)),
                Self(Self::every_fourth(&record, 2)),
                Self(Self::every_fourth(&record, 3)),
            ])
        }

        fn records(fields: [Self; 4], mut put: impl FnMut(usize, [i32; 4])) {
            for (lane, pair) in Self::crossed(fields).into_iter().enumerate() {
                let [low, high]: [[i32; 4]; 2] = bytemuck::must_cast(pair.0);
                put(lane, low);
                put(lane + 4, high);
            }
        }
    }

    #[inline(always)]
    unsafe fn look_up_stored(&self, table: Words<'_>) -> Self {
        // SAFETY: the processor has AVX2, and the caller promises that each address is inside the table.
        Self(unsafe { words_at(bytemuck::must_cast_ref(&self.0), table) })
    }
}

impl From<i32> for Avx512 {
    instructions! { fn from(number: i32) -> Self { Self(_mm512_set1_epi32(number)) } }
}

impl Avx512 {
    instructions! {
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn left(self, bits: u32) -> Self { Self(_mm512_sllv_epi32(self.0, _mm512_set1_epi32(bits as i32))) }
        fn right(self, bits: u32) -> Self { Self(_mm512_srav_epi32(self.0, _mm512_set1_epi32(bits as i32))) }
        fn of_bits(bits: __mmask16) -> Self { Self(_mm512_movm_epi32(bits)) }
        fn joined(low: __m256i, high: __m256i) -> __m512i { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) }
        fn halves(self) -> [__m256i; 2] { [_mm512_castsi512_si256(self.0), _mm512_extracti64x4_epi64::<1>(self.0)] }

        fn half_of_div(a: __m256i, scale: i32, b: __m256i, most: i32) -> __m256i {
            let product = _mm512_mul_pd(_mm512_cvtepi32_pd(a), _mm512_set1_pd(scale.into()));
            let exact = _mm512_div_pd(product, _mm512_cvtepi32_pd(b));
            _mm512_cvttpd_epi32(_mm512_min_pd(exact, _mm512_set1_pd(most.into())))
        }
    }

    #[inline(always)]
    fn every_fourth(record: &impl Fn(usize) -> [i32; 4], first: usize) -> __m512i {
        Self::joined(Avx2::every_fourth(record, first), Avx2::every_fourth(record, first + 8))
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 16;

    instructions! {
        fn compiled<T>(work: impl FnOnce() -> T) -> T { for_avx512(work) }
        fn load(words: &[u32]) -> Self { Self(_mm512_loadu_si512(words[..16].as_ptr().cast())) }
        fn store(self, words: &mut [u32]) { _mm512_storeu_si512(words[..16].as_mut_ptr().cast(), self.0) }
        fn prefetch(word: *const u32) { _mm_prefetch::<_MM_HINT_T0>(word.cast()) }
        fn prefetch_to_write(word: *const u32) { _mm_prefetch::<_MM_HINT_NTA>(word.cast()) }
        fn wrapping_add(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn wrapping_sub(self, other: Self) -> Self { Self(_mm512_sub_epi32(self.0, other.0)) }
        fn wrapping_mul(self, other: Self) -> Self { Self(_mm512_mullo_epi32(self.0, other.0)) }
        fn highest_bit(self) -> Self { (Self(_mm512_castps_si512(_mm512_cvtepi32_ps(self.0))) >> 23) - 127 }
        fn unsigned_shr(self, bits: u32) -> Self { Self(_mm512_srlv_epi32(self.0, _mm512_set1_epi32(bits as i32))) }
        fn magnitude(self) -> Self { Self(_mm512_abs_epi32(self.0)) }
        fn at_most(self, most: impl Into<Self>) -> Self { Self(_mm512_min_epi32(self.0, most.into().0)) }
        fn at_least(self, least: impl Into<Self>) -> Self { Self(_mm512_max_epi32(self.0, least.into().0)) }
        fn pair_products(self, other: Self) -> Self { Self(_mm512_mulhrs_epi16(self.0, other.0)) }
        fn pair_fractions(self, other: Self) -> Self { Self(high_products_512(self.0, other.0)) }
        fn pair_dot(self, other: Self) -> Self { Self(_mm512_madd_epi16(self.0, other.0)) }
        fn pairs_at_most(self, most: Self) -> Self { Self(_mm512_min_epu16(self.0, most.0)) }
        fn pairs_at_least(self, least: Self) -> Self { Self(_mm512_max_epu16(self.0, least.0)) }
        fn pixel_plus(self, other: Self) -> Self { Self(_mm512_adds_epu8(self.0, other.0)) }
        fn inside(self, table: Words<'_>) -> Self { Self(_mm512_min_epu32(self.0, _mm512_set1_epi32(table.last()))) }
        fn below(self, other: impl Into<Self>) -> Self { Self::of_bits(_mm512_cmplt_epi32_mask(self.0, other.into().0)) }
        fn equals(self, other: impl Into<Self>) -> Self { Self::of_bits(_mm512_cmpeq_epi32_mask(self.0, other.into().0)) }
        fn select(self, yes: Self, no: Self) -> Self { Self(_mm512_mask_blend_epi32(self.bits() as u16, no.0, yes.0)) }
        fn bits(self) -> u32 { _mm512_movepi32_mask(self.0).into() }
        fn first(self) -> i32 { _mm512_cvtsi512_si32(self.0) }
        fn least(self) -> i32 { _mm512_reduce_min_epi32(self.0) }

        fn long_mul(self, other: Self) -> Self {
            let even = wide_products_512(self.0, other.0);
            let odd = wide_products_512(_mm512_srli_epi64::<32>(self.0), _mm512_srli_epi64::<32>(other.0));
            Self(_mm512_mask_blend_epi32(0xaaaa, _mm512_srli_epi64::<16>(even), _mm512_slli_epi64::<16>(odd)))
        }

        fn transposed(record: impl Fn(usize) -> [i32; 4]) -> [Self; 4] {
            let a = Self::every_fourth(&record, 0);
            let b = Self::every_fourth(&record, 1);
            let c = Self::every_fourth(&record, 2);
            let d = Self::every_fourth(&record, 3);
            let low = (_mm512_unpacklo_epi32(a, b), _mm512_unpacklo_epi32(c, d));
            let high = (_mm512_unpackhi_epi32(a, b), _mm512_unpackhi_epi32(c, d));
            [
                Self(_mm512_unpacklo_epi64(low.0, low.1)),
                Self(_mm512_unpackhi_epi64(low.0, low.1)),
                Self(_mm512_unpacklo_epi64(high.0, high.1)),
                Self(_mm512_unpackhi_epi64(high.0, high.1)),
            ]
        }

        fn look_up(self, table: Words<'_>) -> Self {
            Self(_mm512_i32gather_epi32::<4>(self.inside(table).0, table.as_ptr().cast()))
        }

        fn look_up_run(self, table: Words<'_>) -> Self {
            let offsets = self - self.first();
            match table.run::<32>(self.first()) {
                Some(run) if (offsets >> 5).equals(0).all() => {
                    Self(_mm512_permutex2var_epi32(Self::load(run).0, offsets.0, Self::load(&run[16..]).0))
                }
                _ => self.look_up(table),
            }
        }
    }

    #[inline(always)]
    unsafe fn look_up_stored(&self, table: Words<'_>) -> Self {
        // SAFETY: a register is 16 words, the processor has AVX2, and the caller promises that each address is inside
        // the table.
        unsafe {
            let [low, high]: &[[u32; 8]; 2] = &*std::ptr::from_ref(&self.0).cast();
            Self(Self::joined(words_at(low, table), words_at(high, table)))
        }
    }

    #[inline(always)]
    fn long_div(self, scale: i32, divisor: Self, most: i32) -> Self {
        let a = self.halves();
        let b = divisor.halves();
        Self(Self::joined(
            Self::half_of_div(a[0], scale, b[0], most),
            Self::half_of_div(a[1], scale, b[1], most),
        ))
    }
}
