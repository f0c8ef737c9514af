//! Walls and floors of plain stone and brick, and the ground outdoors.

use super::materials::{GRANITE, LIMESTONE, SOOT, block, rock_face, varied, weathered};
use super::math::{V2, ease, gradient, repeat, rgb, shoulder, slope, v2};
use super::noise::{Piece, TILE, bond, chance, fractal, hash, noise, shards, slabs, spread, warp};
use super::relief::{CENTRE, Surface};

/// Courses of unequal height, broken by two tall stones.
const ASHLAR: &[[u8; 4]] = &[
    [10, 0, 52, 27],
    [62, 0, 33, 27],
    [95, 0, 43, 27],
    [32, 27, 46, 21],
    [78, 27, 29, 36],
    [107, 27, 53, 21],
    [107, 48, 37, 15],
    [16, 48, 36, 31],
    [52, 48, 26, 15],
    [52, 63, 42, 16],
    [94, 63, 50, 16],
    [122, 79, 40, 27],
    [34, 79, 51, 27],
    [85, 79, 37, 27],
    [22, 106, 29, 22],
    [51, 106, 54, 22],
    [105, 106, 45, 22],
];

/// Interlocked so that no joint runs right across the floor.
const FLAGS: &[[u8; 4]] = &[
    [0, 0, 56, 40],
    [56, 120, 32, 48],
    [88, 104, 40, 48],
    [88, 24, 40, 48],
    [0, 40, 32, 32],
    [32, 40, 56, 48],
    [88, 72, 72, 32],
    [32, 88, 24, 40],
    [56, 88, 32, 32],
    [0, 104, 32, 24],
];

pub(super) fn stone(p: V2) -> Surface {
    let piece = slabs(warp(p, 5, 1.2, 1), ASHLAR, 2.5, 7);
    weathered(p, block(p, piece, GRANITE, 1.0), 2)
}

pub(super) fn mossy(p: V2) -> Surface {
    let wall = stone(p);
    let tufts = fractal(p, [24, 24], 2, 3);
    // Moss takes the damp joints first, and hangs down from them.
    let damp = slope(2.5, 0.0, stone(p - v2(0.0, 2.0)).height.min(wall.height));
    let growth = fractal(p, [3, 3], 4, 14) + 0.3 * damp + 0.2 * tufts + 0.2 * noise(p, [26, 5], 5);
    let colour = gradient(&[0x465c34, 0x667e42, 0x8c9c54], 0.3 + 0.6 * tufts + 0.5 * growth);
    let moss = Surface::new(colour, 0.5 * wall.height + 1.2 + 0.8 * tufts + 1.5 * growth);
    wall.stained(rgb(0x747e5a), 0.45 * ease(-0.4, 0.2, growth)).mix(moss, ease(0.14, 0.26, growth))
}

pub(super) fn brick(p: V2) -> Surface {
    let piece = bond(warp(p, 7, 0.8, 6), [4, 10], 0.5, 3);
    let fired = gradient(&[0x8a5a50, 0xae6650, 0xb66e52, 0xb47458, 0xbe8864], chance(piece.id, 20));
    let wall = block(p, piece, fired, 0.6);
    let lime = 0.3 * ease(0.2, 0.7, fractal(p, [3, 4], 4, 8));
    let pointed = wall.raised(-0.3 * wall.height).stained(rgb(0xa89a88), 0.8 * slope(1.2, 0.6, piece.depth));
    weathered(p, pointed.stained(rgb(0xc4b4a0), lime), 9)
}

pub(super) fn trim(p: V2) -> Surface {
    let piece = bond(p, [2, 4], 0.37, 12);
    let nosing = ease(-6.5, -8.5, piece.local.y) * shoulder(piece.depth - 0.8, 3.0);
    let tooling = 0.16 * noise(p, [56, 6], 13) * (1.0 - nosing);
    let course = block(p, piece, LIMESTONE * 0.95, 0.45).raised(2.2 * nosing + tooling);
    weathered(p, course.scaled(1.0 + 0.08 * nosing), 14)
}

pub(super) fn rock(p: V2) -> Surface {
    let q = warp(p, 4, 5.0, 15);
    let crag = |count, steepness: f32, seed| {
        let Piece { id, local, depth } = shards(q, count, 1.0, seed);
        let facet = |n| local.dot(V2::heading(chance(id, 30) + n as f32 * 0.3)) * (0.4 + chance(id, n));
        let peak = 6.0 - steepness * (0..3).map(facet).fold(f32::MIN, f32::max);
        (peak.max(1.0).min(depth * 1.1), id, depth)
    };
    let (mass, id, depth) = crag([3, 4], 0.3, 16);
    let (detail, ..) = crag([7, 11], 0.5, 17);
    let open = ease(-0.45, 0.15, noise(p, [4, 4], 19));
    let strata = fractal(q, [2, 16], 2, 18);
    rock_face(p, varied(rgb(0x92877c), id, 0.08), 1.2, 20)
        .raised(mass * (0.4 + 0.9 * open) + 0.3 * detail + 0.7 * strata)
        .scaled(1.0 + 0.1 * strata - 0.4 * open * slope(1.6, 0.0, depth))
}

pub(super) fn flagstone(p: V2) -> Surface {
    let piece = slabs(warp(p, 4, 1.5, 21), FLAGS, 3.0, 5);
    let flag = block(p, piece, rgb(0x8e8b86), 0.8);
    // Feet have worn the flags flatter than a wall.
    flag.raised(-0.25 * flag.height).stained(rgb(0x5e5a48), 0.35 * slope(3.0, 0.0, piece.depth))
}

pub(super) fn cobble(p: V2) -> Surface {
    let piece = shards(warp(p, 6, 1.5, 22), [7, 8], 3.5, 23);
    let grit = fractal(p, [30, 30], 2, 24);
    let weeds = ease(0.0, 0.4, fractal(p, [3, 3], 3, 25));
    let earth = Surface::new(rgb(0x6c6050).mix(rgb(0x627444), weeds) * (1.0 + 0.3 * grit), 0.5 * grit);
    let sett = rock_face(p, varied(GRANITE * 1.03, piece.id, 0.17), 0.5, piece.id);
    earth.inlay(
        0.6 - piece.depth,
        Surface { gloss: 0.15, ..sett }.raised(3.2 * shoulder(piece.depth - 0.6, 5.5)),
    )
}

pub(super) fn grass(p: V2) -> Surface {
    const ROOTS: i32 = 32;
    let spacing = TILE / ROOTS as f32;
    let mut top = Surface::new(rgb(0x586c3c) * (1.0 + 0.3 * noise(p, [20, 20], 26)), 0.0);
    for n in 0..49 {
        let (x, y) = ((p.x / spacing) as i32 + n % 7 - 3, (p.y / spacing) as i32 + n / 7 - 3);
        let id = hash(x.rem_euclid(ROOTS) as u32, y.rem_euclid(ROOTS) as u32);
        let root = v2(x as f32 + chance(id, 0), y as f32 + chance(id, 1)) * spacing;
        for blade in (0..2).map(|n| hash(id, 10 + n)) {
            let reach = V2::heading(-0.22 + 0.17 * spread(blade, 0)) * (6.0 + 5.0 * chance(blade, 1));
            let along = (p - root).length() / reach.length();
            let height = along * (1.2 + chance(blade, 2));
            if height > top.height && p.to_segment(root, root + reach) < 1.05 - 0.6 * along {
                let dry = 0.25 + 0.35 * along + 0.17 * spread(blade, 3) + 0.3 * fractal(root, [4, 4], 2, 27);
                top = Surface::new(gradient(&[0x58804a, 0x749a52, 0x94ac60, 0xbcbc7a], dry), height);
            }
        }
    }
    top
}

/// Breaks `whole` into loose shards, with gaps that widen towards the middle of the cell.
fn shattered(p: V2, whole: Surface, seed: u32) -> Surface {
    let from_blow = warp(p, 6, 4.0, seed) - CENTRE;
    let force = ease(66.0, 8.0, (p - CENTRE).length());
    let radius = from_blow.length();
    let spokes = from_blow.angle() * 9.0 + 0.3 * noise(p, [3, 3], seed);
    let sector = hash(spokes.rem_euclid(9.0) as u32, seed);
    let spoke = repeat(spokes, 1.0).abs() * radius * 0.7;
    let chord = from_blow.dot(V2::heading((spokes.floor() + 0.5) / 9.0 + 0.04 * spread(sector, 0)));
    let ring = 22.0 + 9.0 * spread(sector, 1);
    let gap = spoke.min((chord - ring).abs()).min((chord - ring - 20.0).abs() + 0.3);
    let width = 2.0 * force.sqrt();
    let sunk = if chord < ring { -1.0 - 1.5 * chance(sector, 2) } else { 0.0 };
    let fresh = whole.stained(rgb(0xc4bcae), 0.45 * force * slope(4.0, 1.0, gap));
    let shard = fresh.raised(sunk - 1.6 * force * (1.0 - shoulder(gap, 3.5)));
    shard.mix(Surface::new(SOOT, -3.0), slope(0.8 * width, 0.4 * width - 0.01, gap) * slope(0.0, 0.1, force))
}

pub(super) fn breakable(p: V2) -> Surface {
    shattered(p, stone(p), 28)
}

pub(super) fn crumble(p: V2) -> Surface {
    let slab = block(p, bond(p, [1, 1], 0.0, 29), rgb(0x9c9080), 1.0);
    let piece = shards(warp(p, 9, 2.5, 30), [4, 4], 1.0, 31);
    let crazed = slab.groove(piece.depth, 0.9).scaled(1.0 + 0.06 * spread(piece.id, 0));
    shattered(p, crazed, 32)
}
