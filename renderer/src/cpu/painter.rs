//! Chooses, at run time, the instructions that fill pixels.
#![allow(unsafe_code)]

use super::cast::Ray;
use super::lanes::Strip;
use super::{Band, Inputs, vector};
use crate::data::{Bin, Sprite};

/// A way for the CPU renderer to fill pixels, which this processor can run. All give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Painter(Kernel);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kernel {
    Reference,
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Painter {
    /// Pixel by pixel, exactly as a shader's thread does.
    pub const REFERENCE: Self = Self(Kernel::Reference);

    /// The painter with the widest vector instructions.
    pub fn fastest() -> Self {
        Self::vector().last().unwrap_or(Self::REFERENCE)
    }

    /// Each painter that works on many columns at a time, from the narrowest instructions to the widest.
    pub fn vector() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wider = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt");
            let avx512 = has!("avx512f")
                && has!("avx512vl")
                && has!("avx512cd")
                && has!("avx512dq")
                && has!("avx512bw");
            [avx2.then_some(Kernel::Avx2), (avx2 && avx512).then_some(Kernel::Avx512)].into_iter().flatten()
        };
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [];
        std::iter::once(Kernel::Portable).chain(wider).map(Self)
    }

    /// What it is called.
    pub fn name(self) -> &'static str {
        match self.0 {
            Kernel::Reference => "reference",
            Kernel::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => "AVX-512",
        }
    }

    /// Paints the columns of one tile, the first of which is `left`.
    pub(super) fn shade(
        self,
        inputs: &Inputs<'_>,
        band: &mut Band<'_>,
        strip: &mut Strip,
        (left, rays): (i32, &[Ray]),
        (bin, sprites): (&Bin, &[Sprite]),
    ) {
        if self.0 == Kernel::Reference {
            return (left..).zip(rays).for_each(|(x, ray)| inputs.shade(band, x, ray, bin, sprites));
        }
        vector::shade(inputs, band, strip, (left, rays), (bin, sprites), |strip, see_through| match self.0 {
            Kernel::Reference | Kernel::Portable => portable(strip, inputs, see_through),
            // SAFETY: only `vector` makes this kernel, and only after it has found each feature that it enables.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => unsafe { with_avx2(strip, inputs, see_through) },
            // SAFETY: only `vector` makes this kernel, and only after it has found each feature that it enables.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => unsafe { with_avx512(strip, inputs, see_through) },
        });
    }
}

/// Starts to bring some columns of a band into the cache. Their rows lie too far apart for the processor to guess.
#[cfg(target_arch = "x86_64")]
pub(super) fn prefetch(band: &Band<'_>, left: i32, right: i32) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    const PIXELS_IN_A_LINE: usize = 16;
    for row in band.pixels.chunks(band.width as usize) {
        for pixel in row[left as usize..right as usize].iter().step_by(PIXELS_IN_A_LINE) {
            // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
            unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(pixel).cast()) };
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) fn prefetch(_: &Band<'_>, _: i32, _: i32) {}

#[inline(never)]
fn portable(strip: &mut Strip, inputs: &Inputs<'_>, see_through: bool) {
    strip.paint(inputs, see_through);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn with_avx2(strip: &mut Strip, inputs: &Inputs<'_>, see_through: bool) {
    strip.paint(inputs, see_through);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512vl,avx512cd,avx512dq,avx512bw,bmi1,bmi2,lzcnt")]
fn with_avx512(strip: &mut Strip, inputs: &Inputs<'_>, see_through: bool) {
    strip.paint(inputs, see_through);
}
