//! Chooses, at run time, the instructions that add lights and fill pixels.

#[cfg(target_arch = "aarch64")]
use super::lanes::neon;
#[cfg(target_feature = "simd128")]
use super::lanes::simd128;
#[cfg(target_arch = "x86_64")]
use super::lanes::x86;
use super::lanes::{Portable, Work};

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
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Painter {
    /// One column at a time, in plain integers.
    pub const REFERENCE: Self = Self(Kernel::Reference);

    /// The painter with the widest vector instructions.
    pub fn fastest() -> Self {
        Self::vector().last().unwrap_or(Self::REFERENCE)
    }

    /// Each painter that works on many columns at a time, from the narrowest instructions to the widest.
    pub fn vector() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wider = [x86::has_avx2().then_some(Kernel::Avx2), x86::has_avx512().then_some(Kernel::Avx512)];
        #[cfg(target_arch = "aarch64")]
        let wider = [Some(Kernel::Neon)];
        #[cfg(target_feature = "simd128")]
        let wider = [Some(Kernel::Simd128)];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
        let wider: [Option<Kernel>; 0] = [];
        std::iter::once(Kernel::Portable).chain(wider.into_iter().flatten()).map(Self)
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
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon => "NEON",
            #[cfg(target_feature = "simd128")]
            Kernel::Simd128 => "SIMD128",
        }
    }

    /// Does some work on this painter's lanes.
    pub(super) fn run(self, work: impl Work) {
        match self.0 {
            Kernel::Reference => work.run::<i32>(),
            Kernel::Portable => work.run::<Portable>(),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => x86::with_avx2(work),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => x86::with_avx512(work),
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon => neon::with_neon(work),
            #[cfg(target_feature = "simd128")]
            Kernel::Simd128 => simd128::with_simd128(work),
        }
    }
}
