//! Sprites that furnish the demo's rooms: columns, candles, a scholar's things and a storeman's.

use super::lights::flame;
use super::materials::{CRIMSON, LIMESTONE, WALNUT};
use super::math::{V2, V3, ease, gradient, repeat, rgb, sin, slope, v2, v3};
use super::noise::{blend, solid_noise};
use super::picture::{Picture, Pixel};
use super::solid::{Stuff, View, cuboid, drum, egg, hoop, limb, link};

const WAX: Stuff = Stuff::Glaze(rgb(0xf8ecd0));
const IVORY: Stuff = Stuff::Glaze(rgb(0xd8ccac));

/// A fluted column, three cells tall.
pub(super) fn column() -> Picture {
    View::level([76, 384]).render(|p| {
        let end = p.y.min(384.0 - p.y);
        let flutes = 0.7 * sin(p.plan().angle() * 18.0) * ease(34.0, 42.0, end);
        let joint = slope(1.2, 0.0, repeat(p.y, 64.0).abs());
        let shaft = p.plan().length() - 25.0 + 0.008 * p.y + flutes + 0.6 * joint;
        let q = v3(p.x, end, p.z);
        let mouldings = drum(q, 36.0, -2.0, 10.0).min(hoop(q, 28.0, 15.0, 5.5)).min(hoop(q, 24.5, 25.0, 3.0));
        Stuff::Stone(LIMESTONE * (1.12 - 0.3 * joint)).at(0.8 * blend(shaft, mouldings, 3.0))
    })
}

/// Small flames on wicks, in sprite space.
fn lit(picture: &Picture, wicks: &[V2], phase: f32) -> Picture {
    picture.overlaid(|p| {
        let near = wicks.iter().zip(361..).filter(|(wick, _)| (p - **wick).length() < 12.0);
        near.fold(Pixel::CLEAR, |fire, (&wick, seed)| fire.over(flame(p - wick, v2(2.6, 10.0), phase, seed)))
    })
}

/// A standing candlestick with five branches.
pub(super) fn candles(phase: f32) -> Picture {
    let stand = View::level([52, 104]).render(|p| {
        let q = v3(p.x.abs(), p.y, p.z);
        let branch = |radius: f32| v2((p.front() - v2(0.0, 76.0)).length() - radius, p.z).length() - 1.2;
        let stem = blend(drum(p, 1.7, 0.0, 78.0), egg(p, v3(13.0, 5.0, 13.0)), 6.0);
        let knops = hoop(p, 1.8, 22.0, 1.8).min(hoop(p, 1.8, 46.0, 1.8));
        let socket = v3(q.x - 10.0 * (q.x / 10.0).round().min(2.0), p.y, p.z);
        let brass = stem.min(knops).min(branch(10.0).min(branch(20.0)).max(p.y - 76.0));
        Stuff::Brass.at(brass.min(drum(socket, 3.6, 75.0, 77.5))).and(WAX.at(drum(socket, 2.0, 77.0, 90.0)))
    });
    lit(&stand, &[-20.0, -10.0, 0.0, 10.0, 20.0].map(|x| v2(x, 91.5)), phase)
}

/// A wheel of candles on a chain. It hangs from the top of its picture, one cell up.
pub(super) fn chandelier(phase: f32) -> Picture {
    const PITCH: f32 = -0.035;
    let wheel = View { size: [112, 128], pitch: PITCH, lift: 0.0 }.render(|p| {
        let q = p.spoked(10.0);
        let stays = limb(p.spun(0.1).spoked(5.0), (v3(47.0, 18.0, 0.0), 0.9), (v3(0.0, 78.0, 0.0), 0.9));
        let spokes = limb(p.spun(0.1).spoked(5.0), (v3(47.0, 17.0, 0.0), 1.3), (v3(0.0, 10.0, 0.0), 2.0));
        let chain = link(v3(p.x, repeat(p.y, 9.0), p.z), 2.2, 2.0, 1.0).max(78.0 - p.y);
        let socket = q - v3(48.0, 0.0, 0.0);
        Stuff::Iron(rgb(0x70707a))
            .at(stays.min(spokes).min(chain))
            .and(Stuff::Brass.at(hoop(p, 48.0, 17.0, 2.8).min(egg(p - v3(0.0, 9.0, 0.0), v3(5.0, 7.0, 5.0)))))
            .and(WAX.at(drum(socket, 2.2, 19.0, 32.0)))
    });
    let tilt = V2::heading(PITCH);
    let wick = |n: u8| V2::heading(f32::from(n) / 10.0) * v2(48.0, -48.0 * tilt.y) + v2(0.0, 33.5 * tilt.x);
    lit(&wheel, &(0..10).map(wick).collect::<Vec<_>>(), phase)
}

/// Brass rings round a glowing sun.
pub(super) fn orrery() -> Picture {
    View::above([120, 168], 26.0).render(|p| {
        let q = p - v3(0.0, 104.0, 0.0);
        let ring = |lean: f32, spin: f32, radius: f32| {
            let leant = q.front().turned(lean);
            let tipped = v2(leant.y, q.z).turned(spin);
            hoop(v3(leant.x, tipped.x, tipped.y), radius, 0.0, 1.9)
        };
        let rings = ring(0.0, 0.25, 54.0)
            .min(ring(0.07, 0.02, 51.0))
            .min(ring(-0.1, 0.05, 40.0))
            .min(ring(0.22, 0.07, 29.0));
        let stem = blend(
            limb(p, (v3(0.0, 14.0, 0.0), 7.0), (v3(0.0, 50.0, 0.0), 3.0)),
            hoop(p, 5.0, 32.0, 3.5),
            3.0,
        );
        let planet =
            |at: V3, radius: f32, colour: u32| Stuff::Glaze(rgb(colour)).at((q - at).length() - radius);
        let sun = gradient(&[0xf09030, 0xffd060, 0xfffce0], 0.06 * q.z + 0.15 * solid_noise(p * 0.3, 371));
        Stuff::Brass
            .at(rings.min(stem))
            .and(Stuff::Board(WALNUT).at(drum(p, 26.0, 0.0, 8.0).min(drum(p, 18.0, 0.0, 15.0))))
            .and(Stuff::Glow(sun).at(q.length() - 14.0))
            .and(planet(v3(32.0, 23.0, 4.0), 6.0, 0x5890d0))
            .and(planet(v3(-45.0, 21.0, 10.0), 7.5, 0xc86848))
            .and(planet(v3(-5.0, -28.0, 4.0), 4.5, 0xd8d8c8))
    })
}

/// An open book on a stand.
pub(super) fn lectern() -> Picture {
    View::above([56, 72], 13.0).render(|p| {
        let leant = v2(p.y - 52.0, p.z).turned(-0.12);
        let q = v3(p.x, leant.x, leant.y);
        let swell = 2.2 * ease(0.0, 6.0, q.x.abs()) - 0.07 * q.x.abs();
        let pages = cuboid(q - v3(0.0, 2.5 + swell, 0.0), v3(20.0, 1.6, 13.5), 0.5);
        let line = (q.x.abs() - 10.5).abs() < 7.0 && q.z.abs() < 10.5 && sin(q.z / 3.2) > 0.2;
        let ink = if line && solid_noise(q * 0.7, 372) > -0.45 { 0x70604c } else { 0xf4e8c8 };
        let post = blend(drum(p, 3.6 + 0.9 * sin(p.y / 14.0), 0.0, 50.0), drum(p, 14.0, 0.0, 4.0), 7.0);
        Stuff::Timber(WALNUT * 1.15)
            .at(post.min(cuboid(q, v3(24.0, 1.5, 16.0), 0.8)))
            .and(Stuff::Leather(CRIMSON).at(cuboid(q - v3(0.0, 1.8, 0.0), v3(22.0, 0.8, 14.8), 0.4)))
            .and(Stuff::Cloth(rgb(ink)).at(0.8 * pages))
    })
}

pub(super) fn sacks() -> Picture {
    View::above([84, 60], 20.0).render(|p| {
        let sack = |q: V3, colour: u32| {
            let folds =
                0.9 * sin(q.plan().angle() * 9.0) * ease(18.0, 38.0, q.y) + solid_noise(q * 0.13, 373);
            let neck = limb(q, (v3(0.0, 36.0, 0.0), 3.0), (v3(1.0, 46.0, 0.0), 6.5)).max(q.y - 48.0);
            let bag = blend(egg(q - v3(0.0, 16.0, 0.0), v3(17.0, 21.0, 15.0)), neck, 4.0).max(-q.y);
            Stuff::Cloth(rgb(colour))
                .at(0.8 * (bag + folds))
                .and(Stuff::Leather(WALNUT).at(hoop(q, 4.6, 39.0, 1.3)))
        };
        let leant = (p - v3(22.0, 0.0, 6.0)).front().turned(-0.04);
        sack(p + v3(20.0, 0.0, 0.0), 0xb89c70)
            .and(sack(p + v3(0.0, -4.0, 16.0), 0xa48c68))
            .and(sack(v3(leant.x, leant.y + 3.0, p.z - 6.0), 0xc4ac84))
    })
}

pub(super) fn bones() -> Picture {
    View::above([60, 26], 14.0).render(|p| {
        let q = (p - v3(-4.0, 11.0, 0.0)).spun(0.05);
        let skull =
            blend(egg(q, v3(8.0, 8.0, 9.0)), cuboid(q - v3(0.0, -6.5, 4.0), v3(4.5, 3.5, 4.0), 2.0), 2.0);
        let hollows = (v3(q.x.abs() - 3.4, q.y + 0.8, q.z - 8.0).length() - 2.6)
            .min((q - v3(0.0, -4.2, 8.6)).length() - 1.3);
        let long = |a: V3, b: V3| {
            blend(limb(p, (a, 1.5), (b, 1.5)), (p - a).length().min((p - b).length()) - 2.8, 1.5)
        };
        let rest = long(v3(-25.0, 2.5, 6.0), v3(-4.0, 2.5, 13.0))
            .min(long(v3(5.0, 2.5, 10.0), v3(25.0, 2.5, 0.0)))
            .min(long(v3(8.0, 7.0, -2.0), v3(22.0, 2.5, 11.0)));
        let stuff = if hollows < 0.4 { Stuff::Cloth(rgb(0x302828)) } else { IVORY };
        stuff.at(skull.max(-hollows)).and(IVORY.at(rest))
    })
}
