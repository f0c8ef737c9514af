//! Walls and floors of plain stone and brick, and the ground outdoors.

use super::materials::{GRANITE, LIMESTONE, block, rock_face, varied, weathered};
use super::math::{V2, ease, gradient, rgb, shoulder, slope, v2, v3};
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
    [0, 0, 52, 51],
    [52, 0, 29, 22],
    [52, 22, 50, 51],
    [102, 22, 26, 29],
    [102, 51, 56, 53],
    [30, 51, 22, 22],
    [30, 73, 51, 55],
    [81, 73, 21, 31],
    [81, 104, 47, 46],
    [0, 104, 30, 24],
];

fn ashlar(p: V2) -> Piece {
    slabs(warp(p, 5, 1.2, 1), ASHLAR, 2.5, 7)
}

pub(super) fn stone(p: V2) -> Surface {
    weathered(p, block(p, ashlar(p), GRANITE * 1.04, 1.0), 2)
}

pub(super) fn mossy(p: V2) -> Surface {
    let wall = stone(p);
    let tufts = fractal(p, [30, 30], 2, 3);
    // Moss takes the damp joints first, and hangs down from them.
    let drip = 2.0 + 3.5 * noise(p, [22, 4], 5);
    let damp = slope(7.0, 0.0, ashlar(p).depth.min(ashlar(p - v2(0.0, drip)).depth));
    let growth = 0.8 * fractal(p, [4, 5], 3, 4) + 0.55 * damp + 0.2 * tufts - 0.25;
    let colour = gradient(&[0x506440, 0x6c804c, 0x949c60], 0.3 + 0.45 * tufts + 0.5 * growth);
    let moss = Surface::new(colour, 0.6 * wall.height + 1.0 + 0.4 * tufts + 1.5 * growth);
    let green = wall.stained(wall.colour * v3(0.84, 0.92, 0.7), ease(-0.45, 0.2, growth));
    green.mix(moss, ease(0.12, 0.28, growth))
}

pub(super) fn brick(p: V2) -> Surface {
    let piece = bond(warp(p, 7, 0.8, 6), [4, 10], 0.5, 3);
    let fired = gradient(&[0x946a5e, 0xa86c58, 0xae725a, 0xac7860, 0xb4886a], chance(piece.id, 20));
    let wall = block(p, piece, fired, 0.75);
    let lime = 0.3 * ease(0.2, 0.7, fractal(p, [3, 4], 4, 8));
    let pointed = wall.raised(-0.3 * wall.height).stained(rgb(0xa89a88), 0.8 * slope(1.2, 0.6, piece.depth));
    weathered(p, pointed.stained(rgb(0xc4b4a0), lime), 9)
}

pub(super) fn trim(p: V2) -> Surface {
    let piece = bond(p, [2, 4], 0.37, 17);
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
    let flag = block(p, piece, rgb(0x908c86), 0.85);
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
    const ROOTS: i32 = 26;
    let spacing = TILE / ROOTS as f32;
    let mut top = Surface::new(rgb(0x566640) * (1.0 + 0.3 * noise(p, [20, 20], 26)), 0.0);
    for n in 0..49 {
        let (x, y) = ((p.x / spacing) as i32 + n % 7 - 3, (p.y / spacing) as i32 + n / 7 - 3);
        let id = hash(x.rem_euclid(ROOTS) as u32, y.rem_euclid(ROOTS) as u32);
        let root = v2(x as f32 + chance(id, 0), y as f32 + chance(id, 1)) * spacing;
        for blade in (0..2).map(|n| hash(id, 10 + n)) {
            let reach = V2::heading(-0.22 + 0.17 * spread(blade, 0)) * (7.0 + 6.0 * chance(blade, 1));
            let along = (p - root).length() / reach.length();
            let height = along * (0.5 + 0.45 * chance(blade, 2));
            if height > top.height && p.to_segment(root, root + reach) < 1.55 - 1.1 * along {
                let dry = 0.05 + 0.55 * along + 0.12 * spread(blade, 3) + 0.3 * fractal(root, [4, 4], 2, 27);
                top = Surface::new(gradient(&[0x547448, 0x6c8c52, 0x8ca262, 0xb0b47a], dry), height);
            }
        }
    }
    top
}

pub(super) fn breakable(p: V2) -> Surface {
    /// Each run of the fissure: its two ends, and its half width.
    const FISSURE: [(V2, V2, f32); 12] = [
        (v2(78.0, 5.0), v2(66.0, 24.0), 1.1),
        (v2(66.0, 24.0), v2(73.0, 42.0), 1.9),
        (v2(73.0, 42.0), v2(58.0, 66.0), 3.0),
        (v2(58.0, 66.0), v2(68.0, 90.0), 2.6),
        (v2(68.0, 90.0), v2(52.0, 108.0), 1.7),
        (v2(52.0, 108.0), v2(56.0, 123.0), 1.0),
        (v2(62.0, 58.0), v2(38.0, 46.0), 1.7),
        (v2(38.0, 46.0), v2(22.0, 20.0), 1.0),
        (v2(62.0, 74.0), v2(92.0, 66.0), 1.7),
        (v2(92.0, 66.0), v2(114.0, 44.0), 1.0),
        (v2(68.0, 90.0), v2(100.0, 104.0), 1.1),
        (v2(58.0, 70.0), v2(20.0, 92.0), 1.1),
    ];
    let jagged = warp(p, 12, 3.0, 28);
    let gap = FISSURE.iter().map(|&(a, b, half)| jagged.to_segment(a, b) - half).fold(TILE, f32::min);
    // Whole flakes have fallen from the face round the fissure, baring paler stone.
    let flake = shards(p, [11, 11], 0.0, 33);
    let reach = ((p - flake.local - CENTRE) * v2(1.0, 0.75)).length();
    let wall = if reach < 17.0 + 17.0 * chance(flake.id, 0) {
        let tilt = flake.local.dot(V2::heading(chance(flake.id, 1)));
        rock_face(p, varied(rgb(0xa09888), flake.id, 0.12), 1.0, flake.id)
            .raised(0.22 * tilt + 0.12 * reach - 2.6)
            .groove(flake.depth, 0.9)
    } else {
        stone(p)
    };
    let lip = wall.raised(-1.8 * slope(2.5, 0.0, gap)).scaled(1.0 + 0.15 * slope(4.0, 0.0, gap));
    lip.inlay(gap, Surface::new(rgb(0x443c3a), -4.0))
}

pub(super) fn crumble(p: V2) -> Surface {
    let loose = ease(74.0, 20.0, (p - CENTRE).length());
    let q = warp(p, 10, 2.0, 30);
    let shard = shards(q, [4, 4], 2.5, 31);
    let chip = shards(q, [10, 10], 1.5, 32);
    let tilt = shard.local.dot(V2::heading(chance(shard.id, 0))) * 0.16 - 1.5 * chance(shard.id, 3);
    let gap = shard.depth - 0.15 - loose * (1.3 + 1.5 * noise(p, [6, 6], 34));
    let slab = block(p, bond(p, [1, 1], 0.0, 29), rgb(0xa49884), 0.7)
        .scaled(1.0 + 0.1 * spread(shard.id, 2))
        .raised(tilt * loose - 1.6 * (1.0 - shoulder(gap, 2.5)))
        .groove(chip.depth, 0.01 + 0.8 * ease(0.0, 0.4, noise(p, [5, 5], 35)));
    let pebble = shards(p, [26, 26], 1.0, 36);
    let rubble =
        Surface::new(varied(rgb(0x786c5c), pebble.id, 0.25), 1.5 * shoulder(pebble.depth, 2.0) - 3.5);
    let fallen =
        chance(chip.id, 4) < 0.3 && shards(q - chip.local, [4, 4], 2.5, 31).depth < 5.0 * loose - 1.0;
    slab.inlay(if fallen { gap.min(-chip.depth) } else { gap }, rubble)
}
