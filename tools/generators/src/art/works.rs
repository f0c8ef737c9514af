//! Textures of the keep's stores and machinery.

use super::materials::{OAK, SOOT, WALNUT, block, brass, ember, iron, timber, varied};
use super::math::{V2, ease, floor, halo, rectangle, repeat, rgb, shoulder, sin, slope, v2};
use super::noise::{TILE, bond, fractal, hash, noise, warp};
use super::relief::{CENTRE, Surface};

/// The ends of casks in a rack.
pub(super) fn casks(p: V2) -> Surface {
    let q = p.map(|x| repeat(x - 32.0, 64.0));
    let id = hash(floor(p.x / 64.0) as u32 + 2 * floor(p.y / 64.0) as u32, 331);
    let (radius, plank) = (q.length(), floor(q.x / 11.0 + 8.5) as u32);
    let head = timber(p, varied(OAK * 1.2, hash(plank, id), 0.08), id).groove(repeat(q.x + 5.5, 11.0), 0.9);
    let chime = timber(p.swapped(), OAK * 1.3, 332).groove(repeat(q.angle(), 1.0 / 18.0) * 150.0, 0.7);
    let tap = q - v2(0.0, 11.0);
    Surface::new(WALNUT * 0.45, -4.0)
        .fit(30.0 - q.x.abs(), timber(p, WALNUT * 1.1, 333), 3.0, 1.2)
        .fit(29.0 - q.y.abs(), timber(p.swapped(), WALNUT * 1.2, 334), 4.0, 1.2)
        .fit(radius - 28.5, iron(p, rgb(0x70747c), 0.3, 335), 5.0, 1.5)
        .fit(radius - 26.0, chime, 6.5, 1.2)
        .inlay(radius - 22.0, head.raised(3.0))
        .stud(tap, 3.4, brass(p))
        .fit(rectangle(tap + v2(0.0, 4.5), v2(4.5, 1.1)), brass(p), 8.0, 1.0)
}

fn sooty_bricks(p: V2) -> Surface {
    block(p, bond(warp(p, 6, 0.8, 336), [4, 10], 0.5, 337), rgb(0x8c6858), 0.8)
        .scaled(1.0 + 0.2 * fractal(p, [3, 2], 3, 338))
}

/// Copper pipes that run up a brick wall.
pub(super) fn pipes(p: V2) -> Surface {
    const PIPES: [(f32, f32, f32); 3] = [(28.0, 14.0, 30.0), (60.0, 7.0, 92.0), (100.0, 11.0, 70.0)];
    PIPES.iter().fold(sooty_bricks(p).scaled(0.85), |wall, &(middle, radius, joint)| {
        let q = p - v2(middle, joint);
        let round = |radius: f32| 3.0 + 0.8 * (radius * radius - q.x * q.x).max(0.0).sqrt();
        let verdigris = ease(0.1, 0.7, fractal(p, [12, 3], 3, 339) + 0.5 * halo(q.y - 8.0, 10.0));
        let copper = rgb(0xc8845c).mix(rgb(0x68a490), 0.7 * verdigris);
        let flange = iron(p, rgb(0x90909a), 0.1, 340).raised(round(radius + 2.5)).groove(q.y, 0.9);
        wall.inlay(
            q.x.abs() - radius,
            Surface { gloss: 1.0 - verdigris, ..Surface::new(copper, round(radius)) },
        )
        .inlay(rectangle(q, v2(radius + 2.5, 5.0)), flange)
    })
}

/// Wheels behind an iron frame, each of which moves on by one spoke as `phase` goes from 0 to 1.
pub(super) fn gears(p: V2, phase: f32) -> Surface {
    let wheel = |under: Surface, q: V2, radius: f32, spokes: f32, turn: f32, metal: Surface| {
        let q = q.turned(turn / spokes);
        let (out, teeth) = (q.length(), 4.0 * ease(-0.5, 0.5, sin(q.angle() * spokes * 2.0)));
        let window = (out - radius + 9.0).max(0.3 * radius - out).max(2.6 - q.wedge(spokes).y.abs());
        let face = metal.groove(out - radius + 5.0, 0.8);
        under.fit((out - radius - 1.6 * teeth + 1.0).max(-window), face, 4.0, 1.6).stud(q, 5.0, metal)
    };
    let back = iron(p, rgb(0x5c5458), 0.4, 341).raised(-3.0);
    let great = wheel(back, p - CENTRE, 46.0, 8.0, phase, brass(p));
    let steel = iron(p, rgb(0x9c9ca4), 0.1, 342);
    let corner = p.map(|x| repeat(x, TILE));
    wheel(great, corner, 36.0, 6.0, 0.3 - phase, steel)
}

/// The mouth of a furnace, with its fire at some phase.
pub(super) fn furnace(p: V2, phase: f32) -> Surface {
    let q = p - v2(64.0, 62.0);
    let arch = (v2(q.x, q.y.min(0.0)).length() - 38.0).max(q.y - 46.0);
    let heat = 0.55 + 0.0065 * q.y + 0.42 * fractal(p + v2(0.0, phase * TILE), [8, 2], 3, 343);
    let fire = Surface::new(SOOT, -3.0).glowing(ember(heat), 1.0);
    let metal = iron(p, rgb(0x6c6870), 0.1, 344);
    let rivets =
        if q.y < 0.0 { q.wedge(14.0) - v2(42.5, 0.0) } else { v2(q.x.abs() - 42.5, repeat(q.y, 20.0)) };
    let frame = sooty_bricks(p).fit(arch - 9.0, metal, 4.5, 1.5).stud(
        v2(rivets.x, rivets.y.abs().max(q.y - 44.0)),
        2.0,
        metal,
    );
    let bars = (repeat(q.x, 15.0).abs() - 2.0).min((q.y - 14.0).abs() - 2.0);
    frame.inlay(arch, fire.fit(bars, metal.scaled(0.6), 2.0, 1.5))
}

/// An iron floor with a raised tread.
pub(super) fn tread(p: V2) -> Surface {
    let sheet = bond(p, [1, 1], 0.0, 345);
    let q = p.map(|x| repeat(x - 8.0, 16.0));
    let lean = if ((floor(p.x / 16.0) + floor(p.y / 16.0)) as u32).is_multiple_of(2) { 1.0 } else { -1.0 };
    let rib = q.to_segment(v2(-3.5, -3.5 * lean), v2(3.5, 3.5 * lean)) - 1.4;
    let metal = iron(p, rgb(0x7c7a80), 0.25, 346);
    metal.fit(rib.max(9.0 - sheet.depth), metal.scaled(1.15), 1.4, 1.2).groove(sheet.depth, 1.6).stud(
        sheet.local.abs() - v2(57.0, 57.0),
        2.4,
        metal,
    )
}

/// A belt that runs `turns` clockwise from east, and moves on by one tile as `phase` goes from 0 to 1.
pub(super) fn conveyor(p: V2, turns: f32, phase: f32) -> Surface {
    let q = (p - CENTRE).turned(-turns);
    let on = v2(q.x - phase * TILE, q.y);
    let slat = repeat(on.x, 16.0).abs();
    let chevron = (repeat(on.x + 0.7 * q.y.abs(), TILE).abs() - 13.0).max(q.y.abs() - 42.0);
    let paint = slope(0.5, -0.5, chevron) * (0.9 + 0.4 * noise(on, [20, 20], 347)).min(1.0);
    let band =
        iron(on, rgb(0x605c60), 0.15, 348).raised(1.5 * shoulder(slat, 2.5)).stained(rgb(0xf0b838), paint);
    let rail = brass(q).scaled(0.85);
    band.fit(56.0 - q.y.abs(), rail, 3.5, 1.5).stud(v2(repeat(q.x, 32.0), q.y.abs() - 60.5), 2.0, rail)
}

/// A decal: painted corners that show where a crate goes.
pub(super) fn bay(p: V2) -> Surface {
    let q = (p - CENTRE).abs();
    let corners = (rectangle(q, v2(48.0, 48.0)).abs() - 4.0).max(20.0 - q.x.min(q.y));
    let cross = ((q.x - q.y).abs() - 4.0).max(q.length() - 26.0);
    let wear = ease(-0.6, -0.1, fractal(p, [14, 14], 3, 349));
    Surface { alpha: 0.9 * wear * slope(0.6, -0.6, corners.min(cross)), ..Surface::new(rgb(0xf0c048), 0.0) }
}
