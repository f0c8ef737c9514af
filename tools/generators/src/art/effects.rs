//! Fire and smoke in the air: shots, hits and explosions. Each is painted on the square from -1 to 1.

use super::materials::ember;
use super::math::{V2, ease, gradient, halo, mix, repeat, rgb, slope, v2, v3};
use super::noise::{TILE, chance, fractal, hash, spread, warp};
use super::picture::{Picture, Pixel};
use super::solid::TO_LIGHT;

/// A sprite `side` texels square.
pub(super) fn sprite(side: usize, paint: impl Fn(V2) -> Pixel) -> Picture {
    let half = side as f32 / 2.0;
    Picture::sprite([side; 2], |p| paint((p - v2(0.0, half)) * (1.0 / half)))
}

/// The haze round something hot.
pub(super) fn glow(p: V2) -> Pixel {
    Pixel::fire(ember(0.72), 0.4 * ease(1.0, 0.1, p.length()))
}

/// Flame of some heat, 0 at its edge and 1 at its whitest, over a haze.
fn burning(p: V2, heat: f32) -> Pixel {
    let haze = Pixel::fire(ember(0.5), 0.5 * ease(1.0, 0.2, p.length()));
    Pixel::fire(ember(0.38 + 0.68 * heat), ease(0.0, 0.14, heat)).over(haze)
}

/// A ball of fire, whose tongues stream outwards once as `phase` goes from 0 to 1.
pub(super) fn fireball(p: V2, phase: f32) -> Pixel {
    let radius = p.length();
    let tongues = fractal(v2(p.angle() + 0.16 * radius, 0.5 * radius - phase) * TILE, [9, 3], 2, 221);
    burning(p, (1.2 - 1.55 * radius + tongues * 0.75 * ease(0.1, 0.6, radius)) * slope(1.0, 0.85, radius))
}

/// The star of flame at a muzzle.
pub(super) fn flash(p: V2, seed: u32) -> Pixel {
    const RAYS: f32 = 9.0;
    let (radius, round) = (p.length(), (p.angle() + 1.0 + chance(seed, 0)) * RAYS);
    let ray = 1.0 - 2.0 * repeat(round - 0.5, 1.0).abs();
    let reach = 0.58 + ray * ray * (0.12 + 0.3 * chance(seed, 1 + round as u32 % RAYS as u32));
    let streaks = fractal(v2(p.angle(), 0.2 * radius) * TILE, [22, 5], 3, seed);
    burning(p, (1.6 * (1.0 - radius / reach) + 0.6 * streaks * radius / reach) * slope(1.0, 0.9, radius))
}

/// The flash of the player's own gun. It spreads sideways and thins at its tips, so that it hides no target.
pub(super) fn muzzle_flash(p: V2, seed: u32) -> Pixel {
    let q = p * v2(1.0, if p.y > 0.0 { 1.7 } else { 1.25 });
    let (radius, round) = (q.length(), q.angle());
    let jets = fractal(v2(round, 0.12 * radius) * TILE, [13, 3], 3, seed);
    let heat = (1.25 - radius * (1.9 - 1.5 * jets)) * slope(1.0, 0.8, radius);
    Pixel::fire(ember(0.5 + 0.6 * heat), ease(0.0, 0.55, heat)).over(embers(q, 0.75, 9, 0.018))
}

/// `count` embers thrown from the middle, `age` of the way through their flight.
pub(super) fn embers(p: V2, age: f32, count: u32, width: f32) -> Pixel {
    (0..count).fold(Pixel::CLEAR, |under, n| {
        let id = hash(n, 222);
        let throw = V2::heading((n as f32 + chance(id, 0)) / count as f32) * (0.45 + 0.42 * chance(id, 1));
        let place = |age: f32| throw * (age * (2.0 - age)) - v2(0.0, 0.08 * age * age);
        let off = p.to_segment(place(0.72 * age), place(age)) / (width * (1.2 - 0.6 * age));
        Pixel::fire(ember(1.15 - 0.55 * age - 0.25 * off), slope(1.3, 0.6, off)).over(under)
    })
}

/// A heap of round billows that reaches about 1 from the middle: how thick it is here, and how well lit.
fn billows(p: V2, seed: u32) -> (f32, f32) {
    let rough = p + v2(fractal(p * 40.0, [9, 9], 3, seed), fractal(p * 40.0, [9, 9], 3, !seed)) * 0.09;
    let balls = (0..22).filter_map(|n| {
        let (id, out) = (hash(n, seed), (n as f32 / 21.0).sqrt());
        let radius = 0.42 - 0.16 * out + 0.06 * spread(id, 0);
        let q = (rough - V2::heading(n as f32 * 0.382) * (0.66 * out)) * (1.0 / radius);
        let rise = (1.0 - q.dot(q)).max(0.0).sqrt();
        (rise > 0.0).then(|| {
            (radius * rise + 0.34 * (1.0 - out) + 0.1 * chance(id, 1), rise, v3(q.x, q.y, rise).dot(TO_LIGHT))
        })
    });
    balls.max_by(|a, b| a.0.total_cmp(&b.0)).map_or((0.0, 0.0), |(top, rise, lit)| (top + 0.25 * rise, lit))
}

/// Wisps of gun smoke.
pub(super) fn haze(p: V2) -> Pixel {
    let curls = fractal(warp(p * 30.0, 5, 9.0, 226), [7, 4], 3, 227);
    Pixel::new(rgb(0xd8d4d0), 0.7 * ease(-0.5, 0.7, curls) * ease(1.0, 0.1, p.length()))
}

/// A pale cloud that spreads and thins as `age` goes from 0 to 1.
fn smoke(p: V2, age: f32) -> Pixel {
    let (thickness, lit) = billows(p * (1.0 / mix(0.55, 1.0, age)), 223);
    let colour = gradient(&[0x8c847c, 0xbcb4a8, 0xece4d8], 0.4 + 0.6 * lit);
    Pixel::new(colour, ease(0.1, 0.7, thickness) * (1.0 - 0.7 * age))
}

/// An explosion, `age` of the way from its flash to its last smoke.
pub(super) fn blast(p: V2, age: f32) -> Pixel {
    let size = 0.42 + 0.54 * (1.0 - (1.0 - age) * (1.0 - age) * (1.0 - age));
    let q = (p - v2(0.0, 0.28 * age - 0.22)) * (1.0 / size);
    let (thickness, lit) = billows(q.turned(0.04 * age), 224);
    let churn = fractal(q * 36.0 + v2(0.0, -14.0 * age), [7, 7], 3, 225);
    let heat = 0.72 + 0.5 * thickness + 0.18 * lit + 0.32 * churn - 1.25 * age - 0.16 * q.y * age;
    let soot = gradient(&[0x302826, 0x645a56, 0xa89c94], 0.2 + 0.7 * lit + 0.3 * churn);
    let alpha = ease(0.0, 0.25, thickness + 0.6 * churn * age - 0.4 * ease(0.55, 1.0, age))
        * slope(0.0, 0.1, thickness);
    let cloud = Pixel::new(soot.mix(ember(heat), ease(0.05, 0.35, heat)), alpha * (1.0 - 0.4 * age * age));
    let under = if age < 0.1 { flash((p + v2(0.0, 0.25)) * 1.35, 4) } else { Pixel::CLEAR };
    Pixel { glow: ease(0.05, 0.35, heat), ..cloud }
        .over(embers(p * 0.92, 0.4 + 0.6 * age, 19, 0.016).over(under))
}

/// Dust and sparks where a shot has hit a wall.
pub(super) fn puff(p: V2, age: f32) -> Pixel {
    let core = Pixel::fire(ember(1.0), (1.4 * halo(p.length(), 0.4) * slope(0.5, 0.0, age)).min(1.0));
    let sparks = embers(p, 0.35 + 0.65 * age, 6, 0.05);
    core.over(Pixel { alpha: sparks.alpha * slope(1.0, 0.6, age), ..sparks }).over(smoke(p, age))
}

/// The burst of embers where a shot has hit a body.
pub(super) fn spark(p: V2, age: f32) -> Pixel {
    let burst = flash(p * (1.25 + 5.0 * (age - 0.25).abs() * (0.4 + age)), 5);
    let burst =
        Pixel::fire(burst.colour * v3(1.0, 1.0 - 0.6 * age, 1.0 - age), burst.alpha * slope(1.0, 0.6, age));
    embers(p, 0.3 + 0.7 * age, 12, 0.065).over(burst)
}

/// A speck of fire in the air, which cools as `age` goes from 0 to 1.
pub(super) fn speck(p: V2, age: f32) -> Pixel {
    Pixel::fire(ember(0.95 - 0.5 * age), ease(1.0, 0.0, p.length()) * (1.0 - 0.8 * age))
}
