//! The palette, and the stuffs that textures are built from: stone, timber, metal and cloth.

use super::math::{Colour, V2, ease, gradient, rgb, shoulder, sin, slope, v2, v3};
use super::noise::{Piece, blend, chance, fractal, hash, noise, shards, spread, warp};
use super::relief::Surface;

pub(super) const GRANITE: Colour = rgb(0x948f88);
pub(super) const LIMESTONE: Colour = rgb(0xa69e8f);
pub(super) const OAK: Colour = rgb(0x9c7a58);
pub(super) const WALNUT: Colour = rgb(0x80624a);
pub(super) const STEEL: Colour = rgb(0x83868c);
pub(super) const WROUGHT: Colour = rgb(0x585a60);
pub(super) const RUST: Colour = rgb(0x8c5a3a);
pub(super) const BRASS: Colour = rgb(0xc4a05c);
pub(super) const GOLD: Colour = rgb(0xffc838);
pub(super) const SILVER: Colour = rgb(0xdce8f8);
pub(super) const CRIMSON: Colour = rgb(0xa03a40);
pub(super) const SOOT: Colour = rgb(0x262228);

/// The colour of fire, from cold at 0 to white-hot at 1.
pub(super) fn ember(heat: f32) -> Colour {
    gradient(&[0x401410, 0x9c2410, 0xe45214, 0xff9224, 0xffd058, 0xfff8d0], heat)
}

/// `colour`, a little lighter or darker and warmer or cooler for the piece `id`.
pub(super) fn varied(colour: Colour, id: u32, amount: f32) -> Colour {
    let warmth = spread(id, 1) * amount * 0.28;
    colour * v3(1.0 + warmth, 1.0 + 0.15 * warmth, 1.0 - warmth) * (1.0 + spread(id, 2) * amount)
}

/// A stone face that has flaked in layers. `roughness` is 1 for a quarried block.
pub(super) fn rock_face(p: V2, colour: Colour, roughness: f32, seed: u32) -> Surface {
    let layers = fractal(p, [4, 6], 4, seed);
    let flakes = ease(-0.3, -0.22, layers) + ease(0.0, 0.06, layers) + ease(0.27, 0.33, layers) - 1.5;
    let grit = fractal(p, [26, 30], 2, hash(seed, 1));
    let pits = ease(0.55, 0.75, noise(p, [34, 38], hash(seed, 2)));
    let mottle = fractal(p, [5, 5], 4, hash(seed, 3));
    let height = 0.45 * flakes + 0.9 * layers + 0.26 * grit - 0.5 * pits;
    Surface::new(colour, height * roughness)
        .scaled(1.0 + 0.13 * mottle + 0.05 * grit + 0.025 * flakes - 0.1 * pits * roughness)
        .stained(colour * v3(1.02, 0.9, 0.72), 0.5 * ease(0.15, 0.6, fractal(p, [3, 4], 3, hash(seed, 4))))
}

/// One chipped, slightly askew block in its bed of mortar. The face is about 2.5 texels out.
pub(super) fn block(p: V2, piece: Piece, colour: Colour, roughness: f32) -> Surface {
    let Piece { id, local, depth } = piece;
    let chips = ease(0.2, 0.65, fractal(p, [11, 11], 2, hash(id, 5)));
    let depth = depth - 0.8 - chips * 1.1 * roughness;
    let tilt = local.dot(v2(spread(id, 3), spread(id, 4))) * 0.025 + spread(id, 5) * 0.4;
    let edge = shoulder(depth, 1.6 + (1.4 + 3.0 * chips) * roughness);
    let mut face = rock_face(p, varied(colour, id, 0.08 + 0.04 * roughness), roughness, id)
        .raised(2.5 * edge + tilt * roughness)
        .scaled(0.93 + 0.09 * ease(0.0, 7.0, depth) - 0.003 * local.y);
    if chance(id, 6) < 0.45 * (roughness - 0.4) {
        let line = (local + warp(p, 9, 4.0, id) - p).turned(0.12 * spread(id, 7)).x + 8.0 * spread(id, 8);
        face = face.groove(line, 0.1 + 0.7 * slope(-10.0, 8.0, local.y * spread(id, 9).signum()));
    }
    let sand = fractal(p, [20, 20], 2, 11);
    Surface::new(rgb(0x6a645c) * (1.0 + 0.2 * sand), 0.4 * sand - 0.3).inlay(-depth, face)
}

/// Darkens a wall where water has run down it.
pub(super) fn weathered(p: V2, surface: Surface, seed: u32) -> Surface {
    let streaks = ease(0.0, 0.7, fractal(p, [14, 2], 3, seed));
    surface.stained(surface.colour * v3(0.74, 0.75, 0.73), 0.6 * streaks)
}

/// Timber with its grain running down the texture.
pub(super) fn timber(p: V2, colour: Colour, seed: u32) -> Surface {
    let growth = 5.0 * noise(p, [7, 1], seed) + 0.5 * noise(p, [12, 5], hash(seed, 1));
    let rings = ease(0.2, 1.0, sin(growth + p.x / 8.0));
    let fibres = fractal(p, [44, 3], 2, hash(seed, 2));
    let splits = ease(0.55, 0.8, noise(p, [40, 3], hash(seed, 3)));
    let tone = 1.04 + 0.14 * fibres + 0.12 * fractal(p, [5, 2], 2, hash(seed, 4)) - 0.22 * splits;
    Surface::new(varied(colour, seed, 0.1) * tone, 0.14 * fibres - 0.1 * rings - 0.4 * splits)
        .stained(colour * v3(0.68, 0.6, 0.54), 0.42 * rings)
}

/// A board of [`timber`] with dark, worn edges. The face is 1.5 texels out.
pub(super) fn board(p: V2, piece: Piece, colour: Colour) -> Surface {
    let depth = piece.depth - 0.5 + 0.35 * noise(p, [16, 10], piece.id);
    let face = timber(p, colour, piece.id).scaled(0.9 + 0.1 * ease(0.0, 4.0, depth));
    Surface::new(colour * 0.4, -0.5).fit(-depth, face, 1.5, 1.4)
}

/// Hammered iron, with `rust` from 0 for clean to 1 for mostly eaten.
pub(super) fn iron(p: V2, colour: Colour, rust: f32, seed: u32) -> Surface {
    let dent = shards(p, [14, 14], 0.0, seed).local;
    let scale = fractal(p, [5, 4], 4, hash(seed, 1));
    let pitting = fractal(p, [22, 22], 2, hash(seed, 3));
    let metal =
        Surface::new(colour * (1.0 + 0.2 * scale + 0.07 * pitting), 0.012 * dent.dot(dent) + 0.08 * pitting);
    let bloom = fractal(p, [7, 5], 4, hash(seed, 2));
    let crust = noise(p, [48, 48], seed);
    let rusted = Surface::new(RUST * (0.92 + 0.25 * crust), 0.15 + 0.2 * crust);
    Surface { gloss: 0.55, ..metal }.mix(rusted, 0.65 * ease(0.3, 1.1, bloom + rust + 0.25 * pitting))
}

pub(super) fn brass(p: V2) -> Surface {
    let tarnish = fractal(p, [8, 8], 3, 21);
    let metal = Surface::new(BRASS * (1.0 - 0.1 * tarnish), 0.1 * tarnish);
    Surface { gloss: 1.0, ..metal.stained(rgb(0x7c7448), 0.5 * ease(0.1, 0.7, tarnish)) }
}

pub(super) fn cloth(p: V2, colour: Colour) -> Surface {
    let weave = noise(p, [90, 16], 31) + noise(p, [16, 90], 32);
    Surface::new(colour * (1.0 + 0.07 * weave + 0.12 * fractal(p, [5, 5], 3, 33)), 0.05 * weave)
}

pub(super) fn plaster(p: V2) -> Surface {
    let trowel = rock_face(p, rgb(0xbcb2a0), 0.25, 41);
    let crack = shards(warp(p, 8, 3.0, 42), [3, 3], 0.0, 43).depth;
    trowel.groove(crack, 0.01 + 0.42 * ease(0.1, 0.5, noise(p, [3, 3], 44)))
}

/// Roughly the signed distance to the keep's emblem: a flame of three tongues, `size` texels from its
/// middle to its tip.
pub(super) fn emblem(p: V2, size: f32) -> f32 {
    let p = p * (1.0 / size);
    let tongue = |foot: V2, radius: f32, length: f32, lean: f32| {
        let q = p - foot;
        let up = slope(0.0, -length, q.y);
        let sway = lean * up + 0.075 * length * sin(up * 0.9) * up.sqrt();
        let width = radius * (1.0 - 0.6 * ease(0.0, 1.0, up) - 0.4 * up * up);
        v2(q.x - sway, q.y + up * length).length() - width
    };
    let sides = tongue(v2(-0.27, 0.42), 0.27, 0.85, -0.22).min(tongue(v2(0.26, 0.42), 0.27, 0.7, 0.3));
    let flame = blend(tongue(v2(0.0, 0.42), 0.42, 1.45, 0.06), sides, 0.05);
    flame.max(-tongue(v2(0.0, 0.52), 0.17, 0.62, -0.02)) * size
}
