//! Vectors, colours and curves.
//!
//! The painters use only arithmetic and square roots, which every platform rounds alike. The system's `sin`
//! and `atan2` differ in the last bit, and one bit can move a hard edge by a whole sample.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct V2 {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct V3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// Red, green and blue as the file stores them, 0 to 1.
pub(super) type Colour = V3;

pub(super) const fn v2(x: f32, y: f32) -> V2 {
    V2 { x, y }
}

pub(super) const fn v3(x: f32, y: f32, z: f32) -> V3 {
    V3 { x, y, z }
}

/// The colour `0xRRGGBB`.
pub(super) const fn rgb(hex: u32) -> Colour {
    let [_, r, g, b] = hex.to_be_bytes();
    v3(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
}

macro_rules! vector {
    ($name:ident: $($axis:ident),+) => {
        impl Add for $name {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { $($axis: self.$axis + other.$axis),+ }
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { $($axis: self.$axis - other.$axis),+ }
            }
        }

        impl Mul for $name {
            type Output = Self;
            #[inline(always)]
            fn mul(self, other: Self) -> Self {
                Self { $($axis: self.$axis * other.$axis),+ }
            }
        }

        impl Mul<f32> for $name {
            type Output = Self;
            #[inline(always)]
            fn mul(self, scale: f32) -> Self {
                Self { $($axis: self.$axis * scale),+ }
            }
        }

        impl $name {
            #[inline(always)]
            pub(super) fn dot(self, other: Self) -> f32 {
                0.0 $(+ self.$axis * other.$axis)+
            }

            #[inline(always)]
            pub(super) fn length(self) -> f32 {
                self.dot(self).sqrt()
            }

            #[inline(always)]
            pub(super) fn unit(self) -> Self {
                self * (1.0 / self.length().max(1e-9))
            }

            #[inline(always)]
            pub(super) fn mix(self, other: Self, t: f32) -> Self {
                self + (other - self) * t
            }

            #[inline(always)]
            pub(super) fn map(self, f: impl Fn(f32) -> f32) -> Self {
                Self { $($axis: f(self.$axis)),+ }
            }

            #[inline(always)]
            pub(super) fn abs(self) -> Self {
                self.map(f32::abs)
            }
        }
    };
}

vector!(V2: x, y);
vector!(V3: x, y, z);

impl V3 {
    #[inline(always)]
    pub(super) fn zip(self, other: Self, f: impl Fn(f32, f32) -> f32) -> Self {
        v3(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }
}

impl V2 {
    /// The unit vector at an angle from the x axis.
    pub(super) fn heading(turns: f32) -> Self {
        v2(cos(turns), sin(turns))
    }

    /// The angle from the x axis in turns, -0.5 to 0.5, good to a quarter of a degree.
    pub(super) fn angle(self) -> f32 {
        let size = self.abs();
        let slope = size.x.min(size.y) / size.x.max(size.y).max(1e-9);
        let octant = slope * (0.125 + 0.0435 * (1.0 - slope));
        let quadrant = if size.y > size.x { 0.25 - octant } else { octant };
        (if self.x < 0.0 { 0.5 - quadrant } else { quadrant }).copysign(self.y)
    }

    pub(super) fn turned(self, turns: f32) -> Self {
        let to = Self::heading(turns);
        v2(self.x * to.x - self.y * to.y, self.x * to.y + self.y * to.x)
    }

    /// Folds `count` equal wedges round the origin onto the one astride the x axis.
    pub(super) fn wedge(self, count: f32) -> Self {
        self.turned(-floor(self.angle() * count + 0.5) / count)
    }

    /// The distance from here to the line segment between `a` and `b`.
    #[inline]
    pub(super) fn to_segment(self, a: Self, b: Self) -> f32 {
        let along = (self - a).dot(b - a) / (b - a).dot(b - a);
        (self - a.mix(b, along.clamp(0.0, 1.0))).length()
    }

    pub(super) fn swapped(self) -> Self {
        v2(self.y, self.x)
    }
}

/// `f32::floor` for small numbers, without the library call that it costs on plain x86-64.
#[inline(always)]
pub(super) fn floor(x: f32) -> f32 {
    let whole = x as i32 as f32;
    if whole > x { whole - 1.0 } else { whole }
}

/// The signed offset from the nearest multiple of `period`.
#[inline]
pub(super) fn repeat(x: f32, period: f32) -> f32 {
    x - period * floor(x / period + 0.5)
}

/// Good to about one part in a thousand.
#[inline]
pub(super) fn sin(turns: f32) -> f32 {
    let x = repeat(turns, 1.0);
    let parabola = 8.0 * x - 16.0 * x * x.abs();
    parabola * (0.775 + 0.225 * parabola.abs())
}

pub(super) fn cos(turns: f32) -> f32 {
    sin(turns + 0.25)
}

#[inline(always)]
pub(super) fn mix(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// 0 at `from` and 1 at `to`, straight between them. `from` may be the larger.
#[inline]
pub(super) fn slope(from: f32, to: f32, x: f32) -> f32 {
    ((x - from) / (to - from)).clamp(0.0, 1.0)
}

/// [`slope`], eased at both ends.
#[inline]
pub(super) fn ease(from: f32, to: f32, x: f32) -> f32 {
    let t = slope(from, to, x);
    t * t * (3.0 - 2.0 * t)
}

/// A rounded shoulder: 0 at an edge, 1 from `width` inside it.
pub(super) fn shoulder(depth: f32, width: f32) -> f32 {
    let rest = slope(width, 0.0, depth);
    1.0 - rest * rest
}

/// 1 at no distance, a quarter at `radius`, and a long tail.
pub(super) fn halo(distance: f32, radius: f32) -> f32 {
    let fall = 1.0 / (1.0 + distance * distance / (radius * radius));
    fall * fall
}

/// The colour `t` of the way (0 to 1) along evenly spaced `0xRRGGBB` stops.
pub(super) fn gradient(stops: &[u32], t: f32) -> Colour {
    let at = t.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let index = (at as usize).min(stops.len() - 2);
    rgb(stops[index]).mix(rgb(stops[index + 1]), at - index as f32)
}

/// The signed distance to a rectangle round the origin: negative inside, as for every shape here.
#[inline]
pub(super) fn rectangle(p: V2, half: V2) -> f32 {
    let out = p.abs() - half;
    out.map(|x| x.max(0.0)).length() + out.x.max(out.y).min(0.0)
}

/// Roughly the signed distance to a diamond with these half diagonals.
pub(super) fn diamond(p: V2, half: V2) -> f32 {
    (p.abs().dot(half.swapped()) - half.x * half.y) / half.length()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_and_angles_agree_with_real_trigonometry() {
        for step in -49..50 {
            let turns = step as f32 / 100.0;
            let (y, x) = (turns * std::f32::consts::TAU).sin_cos();
            assert!((V2::heading(turns) - v2(x, y)).length() < 0.002, "heading at {turns}");
            assert!((v2(x, y).angle() - turns).abs() < 0.001, "angle at {turns}");
        }
    }
}
