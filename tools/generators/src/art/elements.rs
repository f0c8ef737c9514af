//! Water, ice and lava, and the marks that they leave.

use super::materials::{ember, rock_face};
use super::math::{V2, ease, gradient, halo, rgb, shoulder, sin, slope, v2};
use super::noise::{TILE, chance, fractal, noise, shards, spread, warp};
use super::relief::{CENTRE, Surface};

pub(super) fn water(p: V2) -> Surface {
    let q = warp(p, 4, 5.0, 131);
    let swell = fractal(q, [3, 5], 3, 132);
    let net = |count, seed| halo(shards(q, count, 5.0, seed).depth.max(0.0), 1.6);
    let caustics = net([4, 6], 133) * (0.55 + 0.6 * noise(p, [4, 4], 134)) + 0.22 * net([8, 9], 135);
    let colour = gradient(&[0x34668a, 0x4886a4, 0x6cacbc, 0xc4e8e8], 0.28 + 0.25 * swell + 0.5 * caustics);
    Surface { gloss: 0.4, ..Surface::new(colour, 1.5 * swell) }
}

pub(super) fn ice(p: V2) -> Surface {
    let q = warp(p, 8, 1.6, 136);
    let floe = shards(q, [3, 3], 0.0, 137);
    let cloud = fractal(p, [3, 3], 5, 138);
    let facet = floe.local.dot(V2::heading(chance(floe.id, 0))) * 0.005;
    // A fracture goes down into the ice, so it shows as a pale sheet to one side of its line.
    let sheet = halo(shards(q - v2(1.5, 2.5), [3, 3], 0.0, 137).depth, 4.0);
    let hairs = halo(shards(q, [7, 6], 0.0, 139).depth, 0.8) * ease(-0.2, 0.4, noise(p, [4, 4], 140));
    let air = shards(p, [16, 16], 0.0, 141);
    let bubble = slope(0.3, -0.3, air.local.length() - 7.0 * (chance(air.id, 0) - 0.8));
    let frost = ease(0.15, 0.6, cloud) * (0.5 + noise(v2(p.x + p.y, p.y), [40, 6], 142));
    let pale = 0.34 + 0.2 * cloud + facet + 0.07 * spread(floe.id, 1) + 0.16 * sheet + 0.15 * frost;
    let flaws = (0.3 + 0.4 * noise(p, [5, 5], 153)) * halo(floe.depth, 0.9) + 0.3 * hairs + 0.3 * bubble;
    let colour = gradient(&[0x527c9e, 0x7ca4be, 0xaccade, 0xf0fcff], pale + flaws);
    Surface { gloss: 0.5, ..Surface::new(colour, 0.6 * cloud + 0.4 * shoulder(floe.depth, 1.5)) }
}

pub(super) fn lava(p: V2) -> Surface {
    let q = warp(p, 3, 10.0, 143);
    let raft = shards(q, [4, 5], 5.0, 152);
    let melt = fractal(p, [3, 3], 3, 145);
    let shore = raft.depth - (2.4 + 5.0 * melt).max(0.5);
    let eddies = fractal(warp(p, 6, 7.0, 146), [10, 10], 2, 147);
    let heat = 0.47 + 0.3 * ease(0.5, -5.5, shore) + 0.26 * eddies;
    let flow = Surface::new(ember(heat), 0.0).glowing(ember(heat), 1.0);
    let fissures = halo(shards(q, [13, 13], 0.0, 148).depth, 0.9) * ease(-0.4, 0.5, eddies + melt);
    let crust = rock_face(p, rgb(0x66463e), 1.3, raft.id)
        .raised(2.5 * shoulder(shore, 5.0))
        .glowing(ember(0.3), 0.9 * halo(shore, 3.6))
        .glowing(ember(0.52), 0.85 * fissures);
    flow.mix(crust, slope(-0.6, 0.8, shore))
}

/// Where a liquid has carried a point at some phase of its swell, which starts and ends at rest.
pub(super) fn swell(p: V2, phase: f32) -> V2 {
    let wave = |along: f32| 1.5 * (sin(2.0 * along / TILE + phase) - sin(2.0 * along / TILE));
    p + v2(wave(p.y), wave(p.x))
}

/// A decal: soot, where something has burnt.
pub(super) fn scorch(p: V2) -> Surface {
    let q = p - CENTRE;
    let streaks = fractal(v2(q.angle() * TILE, 0.3 * q.length()), [14, 3], 3, 154);
    let soot = ease(56.0, 10.0, q.length() * (1.0 + 0.5 * streaks)) * slope(62.0, 50.0, q.length());
    Surface { alpha: 0.92 * soot, ..Surface::new(rgb(0x141010), 0.0) }
}

/// A decal: cracks that spread from a blow.
pub(super) fn cracks(p: V2) -> Surface {
    let reach = ease(60.0, 24.0, (p - CENTRE).length() + 14.0 * noise(p, [5, 5], 155));
    let crack = slope(0.4 + 1.3 * reach, 0.0, shards(warp(p, 9, 2.5, 156), [5, 5], 0.0, 157).depth);
    Surface { alpha: crack * reach, ..Surface::new(rgb(0x181412), 0.0) }
}
