//! Places and colours with a number for each lane in each part. With one lane they convert to and from glam's.

use std::ops::{Add, BitAnd, Mul, Shr, Sub};

use glam::{IVec2, IVec3};

use super::Lanes;

macro_rules! vector {
    ($name:ident like $glam:ident: $($part:ident $axis:ident),*) => {
        #[derive(Clone, Copy, Debug)]
        pub(in crate::cpu) struct $name<N> {
            $(pub(in crate::cpu) $part: N),*
        }

        impl<N: Lanes> $name<N> {
            #[inline(always)]
            pub(in crate::cpu) fn splat(all: impl Into<N>) -> Self {
                let all = all.into();
                Self { $($part: all),* }
            }

            /// This times a number with 16 bits after the point.
            #[inline(always)]
            pub(in crate::cpu) fn scaled(self, by: N) -> Self {
                Self { $($part: self.$part.long_mul(by)),* }
            }

            /// This where a mask holds, and `other` elsewhere.
            #[inline(always)]
            pub(in crate::cpu) fn or_else(self, mask: N, other: Self) -> Self {
                Self { $($part: mask.select(self.$part, other.$part)),* }
            }

            /// What each lane holds, by its number.
            #[inline(always)]
            pub(in crate::cpu) fn each(self) -> impl Fn(usize) -> $glam {
                $(let $part = self.$part.each();)*
                move |lane| $glam::new($($part[lane]),*)
            }

            vector!(methods wrapping_mul at_most at_least: [$($part)*]);
        }

        impl<N: Lanes> From<$glam> for $name<N> {
            #[inline(always)]
            fn from(one: $glam) -> Self {
                Self { $($part: one.$axis.into()),* }
            }
        }

        impl From<$name<i32>> for $glam {
            #[inline(always)]
            fn from(one: $name<i32>) -> Self {
                Self::new($(one.$part),*)
            }
        }

        impl<N: Lanes> Shr<u32> for $name<N> {
            type Output = Self;
            #[inline(always)]
            fn shr(self, bits: u32) -> Self {
                Self { $($part: self.$part >> bits),* }
            }
        }

        vector!(operator $name Add add: $($part)*);
        vector!(operator $name Sub sub: $($part)*);
        vector!(operator $name Mul mul: $($part)*);
        vector!(operator $name BitAnd bitand: $($part)*);
    };
    (methods $($method:ident)*: $parts:tt) => {
        $(vector!(method $method $parts);)*
    };
    (method $method:ident [$($part:ident)*]) => {
        #[inline(always)]
        pub(in crate::cpu) fn $method(self, other: Self) -> Self {
            Self { $($part: self.$part.$method(other.$part)),* }
        }
    };
    (operator $name:ident $operator:ident $method:ident: $($part:ident)*) => {
        impl<N: Lanes> $operator for $name<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { $($part: self.$part.$method(other.$part)),* }
            }
        }

        impl<N: Lanes> $operator<N> for $name<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: N) -> Self {
                Self { $($part: self.$part.$method(other)),* }
            }
        }
    };
}

vector!(Xy like IVec2: x x, y y);
vector!(Rgb like IVec3: r x, g y, b z);

impl<N: Lanes> Xy<N> {
    #[inline(always)]
    pub(in crate::cpu) fn wrapping_add(self, other: Self) -> Self {
        Self { x: self.x.wrapping_add(other.x), y: self.y.wrapping_add(other.y) }
    }

    #[inline(always)]
    pub(in crate::cpu) fn magnitudes(self) -> Self {
        Self { x: self.x.magnitude(), y: self.y.magnitude() }
    }

    #[inline(always)]
    pub(in crate::cpu) fn dot(self, other: Self) -> N {
        self.x * other.x + self.y * other.y
    }
}

impl<N: Lanes> Rgb<N> {
    #[inline(always)]
    pub(in crate::cpu) fn sum(self) -> N {
        self.r + self.g + self.b
    }

    #[inline(always)]
    pub(in crate::cpu) fn strongest(self) -> N {
        self.r.at_least(self.g).at_least(self.b)
    }
}
