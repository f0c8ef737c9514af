//! The mason's show pieces: carved, coffered, polished and enchanted stone.

use super::materials::{LIMESTONE, block, brass, emblem, rock_face, varied, weathered};
use super::math::{
    V2, diamond, ease, floor, gradient, halo, rectangle, repeat, rgb, shoulder, sin, slope, v2,
};
use super::noise::{TILE, bond, chance, fractal, hash, noise, warp};
use super::relief::{CENTRE, Surface};

pub(super) fn carved(p: V2) -> Surface {
    let q = p - CENTRE;
    let face = rock_face(p, LIMESTONE, 0.4, 81);
    let ground = face.scaled(0.76);

    // Two strands twist down each side, and the one heading right passes over.
    let border = q.x.abs() - 49.0;
    let strand = |phase: f32| {
        let turn = p.y / 32.0 + phase;
        ((border - 5.2 * sin(turn)).abs() - 3.0, 2.2 + 0.8 * sin(turn + 0.25))
    };
    let (first, second) = (strand(0.0), strand(0.5));
    let (under, over) = if first.1 < second.1 { (first, second) } else { (second, first) };
    let braid = ground.fit(under.0, face, under.1, 2.4).fit(over.0, face, over.1, 2.4);

    let field = rectangle(q, v2(33.0, 52.0));
    let lozenge = diamond(q, v2(33.0, 52.0));
    let fan = q.abs() - v2(33.0, 52.0);
    let flutes = 1.2 * sin(fan.angle() * 12.0).abs();
    let niche = ground
        .fit((fan.length() - 23.0).max(3.0 - lozenge), face.raised(flutes), 1.2, 2.0)
        .fit(fan.length() - 7.0, face, 3.2, 2.5)
        .inlay(lozenge, face.stained(rgb(0x54525a), 0.75))
        .fit((lozenge + 1.0).abs() - 2.0, face, 3.0, 1.8)
        .fit(emblem(q - v2(0.0, -2.0), 25.0), brass(p), 3.2, 3.0);

    let pillar = face
        .raised(3.6)
        .inlay(border.abs() - 10.0, braid)
        .inlay(field, niche)
        .inlay((field - 3.0).abs() - 0.9, brass(p).raised(3.6))
        .groove(repeat(p.y, TILE), 1.3)
        .groove(repeat(p.x, TILE), 1.3);
    weathered(p, pillar, 82)
}

pub(super) fn vault(p: V2) -> Surface {
    let coffer = bond(p, [2, 2], 0.0, 83);
    let depth = coffer.depth + 0.35 * noise(p, [14, 14], 84);
    let steps = 2.6 * (slope(6.0, 8.0, depth) + slope(11.0, 13.5, depth));
    let face = rock_face(p, LIMESTONE, 0.45, 85);
    let dentils = repeat(coffer.local.x.abs().min(coffer.local.y.abs()), 5.0).abs() - 1.5;
    let petal = coffer.local.wedge(8.0);
    let leaf = ((petal - v2(8.0, 0.0)) * v2(0.55, 1.0)).length() - 3.3;
    let painted = face.stained(varied(rgb(0x66748c), coffer.id, 0.08), 0.75 * slope(13.0, 14.0, depth));
    painted
        .raised(-steps)
        .fit(dentils.max((depth - 9.3).abs() - 1.7), face, -1.2, 0.8)
        .fit(leaf, face.groove(petal.y, 0.7), -2.6, 2.2)
        .fit(coffer.local.length() - 3.4, brass(p), -0.8, 3.4)
        .groove(depth, 0.7)
        .fit(diamond(p.map(|x| repeat(x, 64.0)), v2(6.0, 6.0)), face, 2.4, 3.0)
}

pub(super) fn tiles(p: V2) -> Surface {
    let tile = bond(p, [4, 4], 0.0, 86);
    let light = (floor(p.x / 32.0) + floor(p.y / 32.0)) as i32 % 2 == 0;
    let (body, vein) = if light { (0xc6beb0, 0x8c8684) } else { (0x525860, 0x98a09c) };
    let swirl = warp(tile.local.turned(chance(tile.id, 0)), 4, 9.0, tile.id);
    let veins = halo(noise(swirl, [2, 6], tile.id), 0.07) + 0.5 * halo(noise(swirl, [6, 9], !tile.id), 0.06);
    let marble = Surface::new(varied(rgb(body), tile.id, 0.05), 0.0)
        .scaled(1.0 + 0.13 * fractal(swirl, [3, 8], 3, 87))
        .stained(rgb(vein), 0.42 * veins);
    let chips = 1.6 * ease(0.45, 0.75, noise(p, [18, 18], 88));
    let grout = Surface::new(rgb(0x5c564e), 0.0);
    grout.fit(0.5 + chips - tile.depth, Surface { gloss: 0.3, ..marble }, 1.0, 1.3)
}

pub(super) fn runes(p: V2) -> Surface {
    const LETTERS: f32 = 16.0;
    let q = p - CENTRE;
    let radius = q.length();
    let surround = block(p, bond(p, [2, 2], 0.0, 89), rgb(0x8e8b86), 0.7);
    let disc = rock_face(p, rgb(0x5c5e68), 0.5, 90).raised(2.6 * shoulder(59.0 - radius, 2.5));
    let paving = surround.inlay(radius - 59.0, disc).groove(radius - 59.3, 1.4);

    let index = floor(q.angle() * LETTERS + 0.5).rem_euclid(LETTERS) as u32;
    let script = letter((q.wedge(LETTERS) - v2(45.5, 0.0)).swapped(), index);
    let rings = [53.5, 37.5, 17.5].map(|ring: f32| (radius - ring).abs()).into_iter().fold(TILE, f32::min);
    let square = |turns| rectangle(q.turned(turns), v2(26.3, 26.3)).abs();
    let flame = emblem(q - v2(0.0, 1.0), 13.0).max(0.0) + 0.3;
    let line = rings.min(script).min(square(0.0)).min(square(0.125)).min(flame);
    let strength = 0.85 + 0.25 * noise(p, [6, 6], 91);
    paving
        .raised(-0.8 * slope(1.6, 0.6, line))
        .glowing(rgb(0x3c94d8), 0.5 * halo(line, 3.4) * strength)
        .glowing(gradient(&[0x40b0f0, 0xe0ffff], strength * slope(1.1, 0.2, line)), slope(1.2, 0.7, line))
}

/// The distance to the strokes of a made-up letter, 9 texels tall: a stave, a twig, and a bowl or a dot.
fn letter(q: V2, index: u32) -> f32 {
    let flip = |n| if chance(index, n) < 0.5 { -1.0 } else { 1.0 };
    let q = q * v2(flip(1), flip(2));
    let stave = q.to_segment(v2(-1.0, -4.5), v2(-1.0, 4.5));
    let twig = q.to_segment(v2(-3.5, -3.0), v2(3.0, -3.0 + 1.5 * flip(3)));
    let mark = match hash(index, 4) % 3 {
        0 => (q - v2(2.6, 2.5)).length() - 0.4,
        1 => ((q - v2(-1.0, 1.0)).length() - 3.4).abs().max(-1.0 - q.x),
        _ => ((q - v2(1.2, 2.4)).length() - 2.2).abs(),
    };
    stave.min(twig).min(mark) + 0.15
}
