//! Fixed-point arithmetic. The WGSL twin gets the same answers in 32 bits.

use embercast_shaders::{FAR, FRACTION, ONE};
use glam::{IVec2, IVec3};

use super::lanes::{Lanes, Xy};

/// a × b, rounded down.
#[inline(always)]
pub(super) fn mul16<N: Lanes>(a: N, b: N) -> N {
    a.long_mul(b)
}

/// [`mul16`], for numbers that are not negative and whose product is under 2³².
#[inline(always)]
pub(super) fn mul_small<N: Lanes>(a: N, b: N) -> N {
    a.wrapping_mul(b).unsigned_shr(16)
}

/// [`mul16`], for numbers from 0 to just under `ONE`. It is one instruction.
#[inline(always)]
pub(super) fn mul_fractions<N: Lanes>(a: N, b: N) -> N {
    a.pair_fractions(b)
}

#[inline(always)]
pub(super) fn scale2(a: IVec2, b: i32) -> IVec2 {
    IVec2::new(mul16(a.x, b), mul16(a.y, b))
}

#[inline(always)]
pub(super) fn scale3(a: IVec3, b: i32) -> IVec3 {
    IVec3::new(mul16(a.x, b), mul16(a.y, b), mul16(a.z, b))
}

#[inline(always)]
pub(super) fn dot16(a: IVec2, b: IVec2) -> i32 {
    mul16(a.x, b.x) + mul16(a.y, b.y)
}

/// The low half of a word, and its high half.
#[inline(always)]
pub(super) fn halves<N: Lanes>(word: N) -> Xy<N> {
    Xy { x: word & FRACTION, y: word >> 16 }
}

/// The whole part of a ÷ b, where a ≥ 0 and b > 0.
#[inline(always)]
pub(super) fn quotient<N: Lanes>(a: N, b: N) -> N {
    a.long_div(1, b, i32::MAX)
}

/// a ÷ b, where neither is negative, rounded down and at most `FAR`. A divisor of 256 or more loses 8 bits.
#[inline(always)]
pub(super) fn div16<N: Lanes>(a: N, b: N) -> N {
    let whole = b.below(256 * ONE);
    whole.select(a, a >> 8).long_div(ONE, whole.select(b, b >> 8).at_least(1), FAR)
}

/// a ÷ b, where b isn't negative, rounded toward zero.
#[inline(always)]
pub(super) fn ratio<N: Lanes>(a: N, b: N) -> N {
    let size = div16(a.magnitude(), b);
    a.below(0).select(-size, size)
}

/// A vector's length, from 3% too short to 7% too long.
#[inline(always)]
pub(super) fn rough_length<N: Lanes>(a: Xy<N>) -> N {
    let size = a.magnitudes();
    size.x.at_least(size.y) + ((size.x.at_most(size.y) * 3) >> 3)
}

/// The angle with this tangent, in 65,536 steps to a turn, within 20 steps.
pub(super) fn angle_of(tangent: i32) -> i32 {
    let steep = tangent.abs() > ONE;
    let t = if steep { div16(ONE, tangent.abs()) } else { tangent.abs() };
    let shallow = mul16(t, 8192 + mul16(ONE - t, 2552 + mul16(t, 692)));
    tangent.signum() * if steep { 16384 - shallow } else { shallow }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Painter;
    use crate::cpu::lanes::Work;

    struct Divide(i32, i32);

    impl Work for Divide {
        #[inline(always)]
        fn run<N: Lanes>(self) {
            let Self(a, b) = self;
            let scaled = ((i64::from(a) << 16) / i64::from(b)).min(FAR.into()) as i32;
            assert!(quotient::<N>(a.into(), b.into()).equals(a / b).all(), "{a} / {b}");
            assert!(div16::<N>(a.into(), b.into()).equals(scaled).all(), "{a} / {b}");
        }
    }

    #[test]
    fn division_through_doubles_is_integer_division() {
        let edges = |limit: i32| {
            (0..31)
                .flat_map(|bits| (-2..=2).map(move |off| (1 << bits) + off))
                .filter(move |n| (0..=limit).contains(n))
        };
        let spread = |limit: i32| (1..300i64).map(move |n| (n.pow(5) * 7919 % i64::from(limit)) as i32);
        for a in edges(i32::MAX).chain(spread(i32::MAX)) {
            for b in edges(256 * ONE - 1).chain(spread(256 * ONE)).filter(|b| *b > 0) {
                Painter::vector().for_each(|painter| painter.run(Divide(a, b)));
            }
        }
    }

    #[test]
    fn an_angle_is_within_twenty_steps() {
        for tangent in (-8 * ONE..8 * ONE).step_by(97) {
            let exact = (f64::from(tangent) / f64::from(ONE)).atan() / std::f64::consts::TAU * 65536.0;
            assert!((f64::from(angle_of(tangent)) - exact).abs() <= 20.0, "{tangent}");
        }
    }
}
