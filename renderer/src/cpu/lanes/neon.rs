//! Lanes in the registers of NEON, which every 64-bit ARM processor has.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::asm;

use super::twice::Twice;
use super::{Lanes, Work, instructions, operators};
use crate::cpu::words::Words;

pub(in crate::cpu) fn with_neon(work: impl Work) {
    work.run::<Twice<Twice<Neon>>>();
}

#[derive(Clone, Copy)]
struct Neon(int32x4_t);

operators!([] Neon);

impl From<i32> for Neon {
    instructions! { fn from(number: i32) -> Self { Self(vdupq_n_s32(number)) } }
}

impl Neon {
    instructions! {
        fn and(self, other: Self) -> Self { Self(vandq_s32(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_s32(self.0, other.0)) }
        fn left(self, bits: u32) -> Self { Self(vshlq_s32(self.0, vdupq_n_s32(bits as i32))) }
        fn right(self, bits: u32) -> Self { Self(vshlq_s32(self.0, vdupq_n_s32(-(bits as i32)))) }
        fn words(self) -> uint32x4_t { vreinterpretq_u32_s32(self.0) }
        fn of_words(words: uint32x4_t) -> Self { Self(vreinterpretq_s32_u32(words)) }
        fn halves(self) -> uint16x8_t { vreinterpretq_u16_s32(self.0) }
        fn of_halves(halves: uint16x8_t) -> Self { Self(vreinterpretq_s32_u16(halves)) }

        fn half_of_div(a: int32x2_t, scale: i32, b: int32x2_t, most: i32) -> int32x2_t {
            let product = vmulq_n_f64(vcvtq_f64_s64(vmovl_s32(a)), scale.into());
            let exact = vdivq_f64(product, vcvtq_f64_s64(vmovl_s32(b)));
            vmovn_s64(vcvtq_s64_f64(vminq_f64(exact, vdupq_n_f64(most.into()))))
        }
    }
}

impl Lanes for Neon {
    const COUNT: usize = 4;

    instructions! {
        fn load(words: &[u32]) -> Self { Self::of_words(vld1q_u32(words[..4].as_ptr())) }
        fn store(self, words: &mut [u32]) { vst1q_u32(words[..4].as_mut_ptr(), self.words()) }
        fn wrapping_add(self, other: Self) -> Self { Self(vaddq_s32(self.0, other.0)) }
        fn wrapping_sub(self, other: Self) -> Self { Self(vsubq_s32(self.0, other.0)) }
        fn wrapping_mul(self, other: Self) -> Self { Self(vmulq_s32(self.0, other.0)) }
        fn highest_bit(self) -> Self { Self::from(31) - Self(vclzq_s32(self.0)) }
        fn unsigned_shr(self, bits: u32) -> Self { Self::of_words(vshlq_u32(self.words(), vdupq_n_s32(-(bits as i32)))) }
        fn magnitude(self) -> Self { Self(vabsq_s32(self.0)) }
        fn at_most(self, most: impl Into<Self>) -> Self { Self(vminq_s32(self.0, most.into().0)) }
        fn at_least(self, least: impl Into<Self>) -> Self { Self(vmaxq_s32(self.0, least.into().0)) }
        fn pairs_at_most(self, most: Self) -> Self { Self::of_halves(vminq_u16(self.halves(), most.halves())) }
        fn pairs_at_least(self, least: Self) -> Self { Self::of_halves(vmaxq_u16(self.halves(), least.halves())) }
        fn below(self, other: impl Into<Self>) -> Self { Self::of_words(vcltq_s32(self.0, other.into().0)) }
        fn equals(self, other: impl Into<Self>) -> Self { Self::of_words(vceqq_s32(self.0, other.into().0)) }
        fn select(self, yes: Self, no: Self) -> Self { Self(vbslq_s32(self.words(), yes.0, no.0)) }
        fn bits(self) -> u32 { vaddvq_u32((self & Self::load(&[1, 2, 4, 8])).words()) }
        fn first(self) -> i32 { vgetq_lane_s32::<0>(self.0) }
        fn least(self) -> i32 { vminvq_s32(self.0) }

        fn prefetch(word: *const u32) {
            asm!("prfm pldl1keep, [{}]", in(reg) word, options(readonly, nostack, preserves_flags));
        }

        fn prefetch_to_write(word: *const u32) {
            asm!("prfm pstl1strm, [{}]", in(reg) word, options(readonly, nostack, preserves_flags));
        }

        fn pixel_plus(self, other: Self) -> Self {
            Self(vreinterpretq_s32_u8(vqaddq_u8(vreinterpretq_u8_s32(self.0), vreinterpretq_u8_s32(other.0))))
        }

        fn pair_products(self, other: Self) -> Self {
            Self(vreinterpretq_s32_s16(vqrdmulhq_s16(vreinterpretq_s16_s32(self.0), vreinterpretq_s16_s32(other.0))))
        }

        fn pair_fractions(self, other: Self) -> Self {
            let low = vmull_u16(vget_low_u16(self.halves()), vget_low_u16(other.halves()));
            let high = vmull_high_u16(self.halves(), other.halves());
            Self::of_halves(vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high)))
        }

        fn pair_dot(self, other: Self) -> Self {
            let low = vmull_u16(vget_low_u16(self.halves()), vget_low_u16(other.halves()));
            Self::of_words(vpaddq_u32(low, vmull_high_u16(self.halves(), other.halves())))
        }

        fn long_mul(self, other: Self) -> Self {
            let low = vshrn_n_s64::<16>(vmull_s32(vget_low_s32(self.0), vget_low_s32(other.0)));
            Self(vshrn_high_n_s64::<16>(low, vmull_high_s32(self.0, other.0)))
        }

        fn long_div(self, scale: i32, divisor: Self, most: i32) -> Self {
            Self(vcombine_s32(
                Self::half_of_div(vget_low_s32(self.0), scale, vget_low_s32(divisor.0), most),
                Self::half_of_div(vget_high_s32(self.0), scale, vget_high_s32(divisor.0), most),
            ))
        }

        fn transposed(record: impl Fn(usize) -> [i32; 4]) -> [Self; 4] {
            let fields = vld4q_s32([record(0), record(1), record(2), record(3)].as_flattened().as_ptr());
            [Self(fields.0), Self(fields.1), Self(fields.2), Self(fields.3)]
        }

        fn look_up(self, table: Words<'_>) -> Self {
            Self::load(&[
                table.at(vgetq_lane_s32::<0>(self.0)),
                table.at(vgetq_lane_s32::<1>(self.0)),
                table.at(vgetq_lane_s32::<2>(self.0)),
                table.at(vgetq_lane_s32::<3>(self.0)),
            ])
        }
    }
}
