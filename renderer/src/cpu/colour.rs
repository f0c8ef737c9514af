//! The arithmetic of a pixel. The shaders have a word for each channel; here red and blue share one, as a pair.

use embercast_shaders::SHARE_BITS;

use super::lanes::{Lanes, Rgb};

/// A colour, or the light on one, with 16 bits for each channel.
#[derive(Clone, Copy)]
pub(super) struct Colour<N> {
    red_and_blue: N,
    green: N,
}

/// A number in both halves of a pair.
#[inline(always)]
pub(super) fn paired<N: Lanes>(number: N) -> N {
    (number << 16).wrapping_add(number)
}

/// Some share of each of a pair of numbers that are under `WHOLE`, rounded.
#[inline(always)]
pub(super) fn times<N: Lanes>(numbers: N, shares: N) -> N {
    (numbers << (15 - SHARE_BITS)).pair_products(shares)
}

/// A number of 255 as a share.
#[inline(always)]
pub(super) fn share_of<N: Lanes>(byte: N) -> N {
    (byte << (SHARE_BITS - 8)) | (byte >> (16 - SHARE_BITS))
}

#[inline(always)]
pub(super) fn channels<N: Lanes>(pixel: N) -> Rgb<N> {
    Rgb { r: pixel >> 16, g: pixel >> 8, b: pixel } & N::from(255)
}

#[inline(always)]
pub(super) fn opacity_of<N: Lanes>(texel: N) -> N {
    texel.unsigned_shr(24)
}

impl<N: Copy> Colour<N> {
    #[inline(always)]
    pub(super) fn map<M>(self, change: impl Fn(N) -> M) -> Colour<M> {
        Colour { red_and_blue: change(self.red_and_blue), green: change(self.green) }
    }
}

impl<N: Lanes> Colour<N> {
    /// A channel may be negative if this is a step, which leaves every channel within its 16 bits.
    #[inline(always)]
    pub(super) fn of(rgb: Rgb<N>) -> Self {
        Self { red_and_blue: (rgb.r << 16).wrapping_add(rgb.b), green: rgb.g }
    }

    #[inline(always)]
    pub(super) fn of_pixel(pixel: N) -> Self {
        Self { red_and_blue: pixel & 0xff00ff, green: (pixel >> 8) & 0xff }
    }

    /// What each lane holds, by its number.
    #[inline(always)]
    pub(super) fn each(self) -> impl Fn(usize) -> Colour<i32> {
        let red_and_blue = self.red_and_blue.each();
        let green = self.green.each();
        move |lane| Colour { red_and_blue: red_and_blue[lane], green: green[lane] }
    }

    /// The same in every channel, from a pair of equal numbers.
    #[inline(always)]
    pub(super) fn grey(pair: N) -> Self {
        Self { red_and_blue: pair, green: pair }
    }

    #[inline(always)]
    pub(super) fn lit(self, light: Self) -> Self {
        Self {
            red_and_blue: times(self.red_and_blue, light.red_and_blue),
            green: times(self.green, light.green),
        }
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            red_and_blue: self.red_and_blue.wrapping_add(other.red_and_blue),
            green: self.green.wrapping_add(other.green),
        }
    }

    /// A step, taken so many times.
    #[inline(always)]
    pub(super) fn repeated(self, count: N) -> Self {
        Self { red_and_blue: self.red_and_blue.wrapping_mul(count), green: self.green.wrapping_mul(count) }
    }

    #[inline(always)]
    pub(super) fn at_least(self, least: Self) -> Self {
        Self {
            red_and_blue: self.red_and_blue.pairs_at_least(least.red_and_blue),
            green: self.green.pairs_at_least(least.green),
        }
    }

    /// This where a mask holds, and `other` elsewhere.
    #[inline(always)]
    pub(super) fn or_else(self, mask: N, other: Self) -> Self {
        Self {
            red_and_blue: mask.select(self.red_and_blue, other.red_and_blue),
            green: mask.select(self.green, other.green),
        }
    }

    /// This light times some 256ths, of which there are under 512.
    #[inline(always)]
    pub(super) fn gained(self, gain: N) -> Self {
        let half = paired(gain << 6);
        let most = N::from(0x3fff_3fff);
        Self {
            red_and_blue: self.red_and_blue.pair_products(half).pairs_at_most(most) << 1,
            green: self.green.pair_products(half).pairs_at_most(most) << 1,
        }
    }

    #[inline(always)]
    pub(super) fn pixel(self) -> N {
        self.red_and_blue.pixel_with(self.green)
    }

    /// This colour, which is already multiplied by its opacity of 255, laid over a pixel.
    #[inline(always)]
    pub(super) fn over(self, opacity: N, below: N) -> N {
        let kept = paired(share_of(N::from(255) - opacity));
        self.plus(Self::of_pixel(below).lit(Self::grey(kept))).pixel()
    }
}
