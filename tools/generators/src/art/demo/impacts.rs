//! The demo's hits and explosions, which are larger than the stock ones.

use crate::art::effects::{embers, flash};
use crate::art::materials::ember;
use crate::art::math::{V2, ease, floor, gradient, rgb, slope, v2};
use crate::art::noise::{TILE, chance, fractal, hash, shards, spread, warp};
use crate::art::picture::Pixel;

/// Soot and embers that burst from a body, with gaps through which it can still be seen.
pub(super) fn wound(p: V2, age: f32) -> Pixel {
    let flown = 0.35 + 0.65 * age * (2.0 - age);
    let clots = (0..22).map(|n| hash(n, 551)).fold(Pixel::CLEAR, |under, id| {
        let throw = V2::heading(chance(id, 0)) * (0.25 + 0.55 * chance(id, 1));
        let place = |flown: f32| throw * flown - v2(0.0, 0.16 * age * age);
        let size = (0.05 + 0.022 * spread(id, 2)) * (1.15 - 0.75 * age);
        let is_inside = p.to_segment(place(0.8 * flown), place(flown)) < size;
        let colour = rgb(0x281414).mix(ember(0.3), chance(id, 3));
        if is_inside { Pixel::fire(colour, 1.0) } else { under }
    });
    let core = if age < 0.3 { flash(p * (2.6 + 8.0 * age), 9) } else { Pixel::CLEAR };
    core.over(embers(p, 0.3 + 0.7 * age, 13, 0.026)).over(clots)
}

/// An explosion that bursts from the floor and rolls upwards, `age` of the way from its flash to its last smoke.
pub(super) fn great_blast(p: V2, age: f32) -> Pixel {
    let grown = 1.0 - (1.0 - age) * (1.0 - age) * (1.0 - age);
    let q = (p - v2(0.0, 0.55 * age - 0.5)) * (1.0 / (0.46 + 0.44 * grown));
    let curled = warp(q * 30.0 - v2(0.0, 9.0 * age), 6, 3.2, 552);
    let lobes = |at: V2| {
        [(7, 0.6), (15, 0.28), (33, 0.14)]
            .map(|(count, weight)| {
                let lobe = shards(at, [count; 2], 0.0, 553).local * (count as f32 / TILE);
                weight * (0.35 - 1.9 * lobe.dot(lobe))
            })
            .iter()
            .sum::<f32>()
    };
    let billow = lobes(curled);
    let lit = 3.0 * (billow - lobes(curled + v2(-0.9, 1.2)));
    let skirt = 1.0 - ((p + v2(0.0, 0.97)) * v2(1.0 / (0.45 + 0.45 * grown), 3.4)).length() - 0.5 * age;
    let body = (1.0 - q.length()).max(0.6 * skirt) + 0.5 * billow;
    let churn = fractal(curled, [14, 14], 3, 554);
    let heat = 0.5 + 0.75 * body + 0.3 * churn + 0.5 * billow * (1.0 - 3.0 * age) - 1.05 * age;
    let soot = gradient(&[0x1c1618, 0x403634, 0x786860], 0.4 + lit + 0.2 * churn);
    let thinning = ease(0.55, 1.0, age);
    let alpha = ease(0.0, 0.06 + 0.5 * thinning, body + (0.3 * churn - 0.15) * thinning)
        * slope(1.0, 0.94, p.x.abs().max(p.y));
    let burning = ease(0.0, 0.3, heat);
    let cloud = Pixel {
        colour: soot.mix(ember(heat), burning),
        alpha: alpha * (1.0 - 0.45 * thinning),
        glow: floor(3.0 * burning + 0.5) / 3.0,
    };
    let rays = if age < 0.1 { flash((p + v2(0.0, 0.5)) * v2(1.1, 1.3), 4) } else { Pixel::CLEAR };
    cloud.over(rays)
}

/// A flying coal, which cools as `age` goes from 0 to 1.
pub(super) fn cinder(p: V2, age: f32) -> Pixel {
    let q = p.turned(0.3 * age).abs();
    let size = (q.x + 1.5 * q.y) / (1.0 - 0.45 * age);
    if size < 1.0 { Pixel::fire(ember(1.1 - 0.6 * age - 0.45 * size), 1.0) } else { Pixel::CLEAR }
}
