//! The mountain, inside and out: cliffs, old ice, falling water, and what grows or hangs there.

use super::materials::{rock_face, varied};
use super::math::{V2, ease, floor, gradient, halo, rgb, shoulder, sin, slope, v2, v3};
use super::noise::{TILE, blend, chance, fractal, hash, noise, shards, solid_noise, spread, warp};
use super::picture::{Picture, Pixel};
use super::relief::Surface;
use super::solid::{Stuff, View, egg, limb};

const ICE: [u32; 5] = [0x2c5490, 0x4884bc, 0x7cbce0, 0xb8e4f4, 0xf4feff];

/// A wall of ice that has run down in columns.
pub(super) fn glacier(p: V2) -> Surface {
    let swell = noise(warp(p, 3, 3.0, 301), [5, 1], 302).abs().sqrt();
    let runs = fractal(p, [18, 2], 3, 303);
    let cloud = fractal(p, [3, 2], 4, 304);
    let crack = halo(shards(warp(p, 7, 2.0, 305), [3, 4], 0.0, 306).depth, 0.8) * ease(0.0, 0.4, cloud);
    let pale = 0.24 + 0.26 * swell + 0.2 * cloud + 0.12 * runs + 0.4 * crack;
    Surface { gloss: 0.9, ..Surface::new(gradient(&ICE, pale), 4.0 * swell + 0.8 * runs) }
}

/// Rock that has split into upright slabs, with snow on their tops.
pub(super) fn cliff(p: V2) -> Surface {
    let bed = |p: V2| shards(warp(p, 4, 3.0, 307), [3, 2], 1.0, 308);
    let (here, above) = (bed(p), bed(p - v2(0.0, 6.0 + 8.0 * noise(p, [7, 3], 309))));
    let tilt = here.local.dot(v2(0.16 * spread(here.id, 0), 0.05 * spread(here.id, 3)));
    let flutes = fractal(p, [9, 2], 3, here.id);
    let rock = rock_face(p, varied(rgb(0x7c808c), here.id, 0.07) * (1.0 + 0.12 * flutes), 1.2, here.id)
        .raised(1.2 * shoulder(here.depth, 4.0) + tilt + 2.0 * flutes);
    let ledge = above.id != here.id && here.local.y < -14.0;
    let drift = Surface::new(rgb(0xc8d4e8) * (1.0 + 0.06 * noise(p, [30, 30], 310)), rock.height + 0.5);
    rock.mix(drift, if ledge { ease(-0.3, 0.2, noise(p, [6, 6], 321)) } else { 0.0 })
}

/// Water that falls by one tile as `phase` goes from 0 to 1.
pub(super) fn falls(p: V2, phase: f32) -> Surface {
    let q = p - v2(0.0, phase * TILE);
    let ropes = fractal(q, [14, 1], 3, 311) + 0.5 * fractal(p, [7, 1], 1, 312);
    let spray = ease(0.15, 0.7, fractal(q, [30, 5], 2, 313));
    let colour = gradient(&[0x3c7494, 0x62a4bc, 0xa4d8e0, 0xf0fcff], 0.42 + 0.42 * ropes + 0.35 * spray);
    Surface::new(colour, 0.7 * ropes)
}

/// A fir tree, and if `snowy` the snow on its boughs.
pub(super) fn fir(snowy: bool) -> Picture {
    const NEEDLES: [u32; 5] = [0x1c302e, 0x2c4a3e, 0x42684c, 0x648858, 0x90a868];
    const TIERS: u32 = 11;
    Picture::sprite([176, 336], |p| {
        // From the top down, since each tier hangs over the one below it.
        let bough = (0..TIERS).find_map(|tier| {
            let (top, reach) = (334.0 - 24.5 * tier as f32, 13.0 + 7.0 * tier as f32);
            let (across, seed) = (p.x / reach, hash(tier, 314));
            let sprays = sin(across * (1.2 + 0.22 * tier as f32) + chance(seed, 0));
            let needles = spread(floor(p.x * 0.7 + 0.25 * p.y * across + 500.0) as u32, seed);
            let hem = 34.0 + 2.4 * tier as f32 + 5.0 * sprays + 3.5 * needles - 7.0 * across * across;
            let down = (top - p.y) / hem;
            let edge = down * (0.45 + 0.55 * down) + 0.035 * spread(floor(p.y * 0.6) as u32, seed);
            (down > 0.0 && down < 1.0 && across.abs() < edge).then(|| {
                let lit = 0.12 + 0.5 * down * down - 0.2 * across + 0.1 * sprays + 0.1 * needles;
                let lying = down + 0.16 * solid_noise(v3(p.x * 0.14, p.y * 0.2, 0.0), seed) - 0.08 * sprays;
                if snowy && (0.5..0.78).contains(&lying) {
                    gradient(&[0x8498c0, 0xc4d4ec, 0xf8fcff], 0.25 + 2.0 * (lying - 0.5) - 0.35 * across)
                } else {
                    gradient(&NEEDLES, lit)
                }
            })
        });
        let width = 7.0 + 5.0 * ease(14.0, 0.0, p.y);
        let bark = solid_noise(v3(p.x * 0.6, p.y * 0.08, 0.0), 315);
        let trunk = rgb(0x70563e) * (0.85 + 0.2 * bark - 0.03 * p.x - 0.008 * p.y);
        bough.or((p.x.abs() < width && p.y < 60.0).then_some(trunk)).map_or(Pixel::CLEAR, Pixel::opaque)
    })
}

/// Spikes of ice that stand on the picture's bottom edge, or if `hanging` hang from its top.
pub(super) fn spikes(hanging: bool) -> Picture {
    View::level([104, 112]).render(|p| {
        let p = if hanging { v3(-p.x, 112.0 - p.y, p.z) } else { p };
        let ice = (0..9).map(|n| hash(n, 316)).zip(-4..).fold(f32::MAX, |ice, (id, n)| {
            let foot = v3(9.5 * n as f32 + 3.0 * spread(id, 0), 0.0, 12.0 * spread(id, 1));
            let length = (108.0 - 17.0 * (n as f32).abs()) * if n % 2 == 0 { 1.0 } else { 0.55 };
            let tip = foot + v3(if hanging { 0.0 } else { 1.5 * n as f32 }, length, 0.0);
            blend(ice, limb(p, (foot, 3.5 + 0.055 * length), (tip, 0.5)), 4.0)
        });
        let ripple = solid_noise(p * v3(0.15, 0.3, 0.15), 317);
        Stuff::Steel(gradient(&ICE, 0.42 + 0.004 * p.y + 0.08 * ripple)).at(ice + 0.35 * ripple)
    })
}

pub(super) fn mushrooms() -> Picture {
    /// Across, height, depth and the cap's radius.
    const CAPS: [[f32; 4]; 5] = [
        [-3.0, 36.0, -4.0, 14.0],
        [16.0, 22.0, 2.0, 10.0],
        [-19.0, 16.0, 4.0, 8.5],
        [3.0, 11.0, 10.0, 6.0],
        [24.0, 7.0, 9.0, 4.0],
    ];
    View::above([62, 52], 12.0).render(|p| {
        let moss = Stuff::Stone(rgb(0x587060)).at(egg(p, v3(25.0, 4.0, 13.0)).max(-p.y));
        CAPS.iter().fold(moss, |clump, &[x, y, z, radius]| {
            let q = p - v3(x, y, z);
            let cap = egg(q, v3(radius, 0.7 * radius, radius)).max(-q.y);
            let spots = ease(0.45, 0.6, solid_noise(p * 0.5, 318));
            let light = 0.62 - 0.55 * q.y / radius - 0.15 * q.x / radius + 0.4 * spots;
            let stalk = limb(p, (v3(0.6 * x, 0.0, z), 0.26 * radius), (v3(x, y, z), 0.16 * radius));
            clump
                .and(Stuff::Glow(gradient(&[0x146868, 0x28b098, 0x78f0c0, 0xe8fff0], light)).at(cap))
                .and(Stuff::Cloth(rgb(0xc4dcc8)).at(stalk))
        })
    })
}

/// A clump of spring flowers.
pub(super) fn flowers() -> Picture {
    const PETALS: [u32; 4] = [0xf8f4ec, 0xf8d050, 0xb088e0, 0xf090a8];
    Picture::sprite([60, 30], |p| {
        let plant = |id: u32| {
            let foot = v2(20.0 * spread(id, 0), 0.0);
            let head = v2(foot.x * 1.25, 9.0 + 16.0 * chance(id, 1));
            let (off, petal) = (p - head, rgb(PETALS[id as usize % PETALS.len()]));
            let leaf = p.to_segment(foot, foot + v2(7.0 * spread(id, 2), 10.0));
            match off.length() {
                ..1.0 => Some(rgb(0xe89828)),
                r if r < 2.9 + 0.8 * sin(off.angle() * 5.0) => Some(petal * (0.92 + 0.03 * off.y)),
                _ if p.to_segment(foot, head).min(leaf - 0.5) < 0.6 => {
                    Some(rgb(0x68944c) * (0.6 + 0.3 * chance(id, 3) + 0.02 * p.y))
                }
                _ => None,
            }
        };
        (0..15).find_map(|n| plant(hash(n, 319))).map_or(Pixel::CLEAR, Pixel::opaque)
    })
}

pub(super) fn snowflake() -> Picture {
    Picture::sprite([5, 5], |p| Pixel::new(rgb(0xf4f8ff), slope(2.6, 0.8, (p - v2(0.0, 2.5)).length())))
}

/// A crest of white water, at some phase of its churning.
pub(super) fn foam(phase: f32) -> Picture {
    Picture::sprite([56, 12], |p| {
        let froth = noise(p * 2.0 + V2::heading(phase) * 5.0, [16, 16], 320);
        let body = 1.0 - (p * v2(1.0 / 27.0, 1.0 / 10.0)).length() + 0.45 * froth;
        Pixel::new(rgb(0xe8fcff), 0.8 * ease(0.15, 0.6, body))
    })
}
