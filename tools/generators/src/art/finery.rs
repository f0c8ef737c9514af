//! Textures of finer building: the cistern's tiles, the library's floor, roof and windows, and the village.

use super::materials::{LIMESTONE, OAK, WALNUT, block, board, brass, plaster, timber, varied, weathered};
use super::math::{V2, diamond, ease, gradient, halo, rectangle, repeat, rgb, shoulder, slope, v2};
use super::noise::{bond, chance, fractal, shards, spread, warp};
use super::relief::{CENTRE, Surface};

/// Small glazed tiles, laid in a pattern of lozenges.
pub(super) fn mosaic(p: V2) -> Surface {
    let tile = bond(warp(p, 8, 0.5, 351), [16, 16], 0.0, 352);
    let middle = (p - tile.local).map(|x| repeat(x - 64.0, 128.0)).abs();
    let colour = match middle.x + middle.y {
        ..12.0 | 116.0.. => 0xd8b868,
        28.0..36.0 | 92.0..100.0 => 0xd4dcd0,
        60.0..68.0 => 0x2c5c88,
        _ => 0x4c9898,
    };
    let tilt = tile.local.dot(v2(spread(tile.id, 3), spread(tile.id, 4))) * 0.07;
    let glaze = Surface { gloss: 0.8, ..Surface::new(varied(rgb(colour), tile.id, 0.12), tilt) };
    let depth = if chance(tile.id, 5) < 0.02 { -1.0 } else { tile.depth - 0.5 };
    weathered(p, Surface::new(rgb(0x68746c), 0.0).fit(-depth, glaze, 1.2, 1.2), 353)
}

/// Squares of boards, laid across each other.
pub(super) fn parquet(p: V2) -> Surface {
    let crossed = (repeat(p.x, 128.0) < 0.0) == (repeat(p.y, 128.0) < 0.0);
    let q = if crossed { p } else { p.swapped() };
    let strip = bond(q, [8, 2], 0.0, 354 + u32::from(crossed));
    Surface { gloss: 0.4, ..board(q, strip, if crossed { OAK * 1.1 } else { WALNUT * 1.15 }) }
}

/// A blue roof with gilt ribs and stars.
pub(super) fn stars(p: V2) -> Surface {
    let star = |q: V2, size: f32| {
        diamond(q, v2(size, 0.28 * size))
            .min(diamond(q, v2(0.28 * size, size)))
            .min(diamond(q, v2(0.5, 0.5) * size))
    };
    let q = p - CENTRE;
    let paint = Surface::new(rgb(0x48589c) * (1.0 + 0.2 * fractal(p, [4, 4], 4, 356)), 0.0);
    let small = star(q.turned(0.0625).wedge(8.0) - v2(42.0, 0.0), 6.5);
    let rib = -rectangle(q, CENTRE) - 3.5;
    paint.fit(star(q, 20.0).min(small), brass(p).scaled(1.25), 1.5, 2.0).fit(rib, brass(p), 3.0, 2.5)
}

/// A pointed window with the moon behind it, in a wall of dressed stone.
pub(super) fn lancet(p: V2) -> Surface {
    let q = v2((p.x - 64.0).abs(), p.y - 60.0);
    let pointed =
        |q: V2, half: f32| (v2(q.x + 0.7 * half, q.y.min(0.0)).length() - 1.7 * half).max(q.y - 52.0);
    let opening = pointed(q, 30.0);
    let lights = pointed(v2((q.x - 15.0).abs(), q.y - 6.0), 12.0)
        .max(q.y - 51.0)
        .min((q + v2(0.0, 24.0)).length() - 10.5);
    let pane = shards(p, [14, 11], 0.0, 357);
    let shine = 0.4 + 0.25 * spread(pane.id, 0) + 0.45 * halo((q + v2(0.0, 10.0)).length(), 40.0);
    let hues: &[u32] = if chance(pane.id, 1) < 0.16 {
        &[0xe08030, 0xffc858, 0xfff0b8]
    } else {
        &[0x5078e8, 0x98c8ff, 0xf0fcff]
    };
    let glass = Surface::new(rgb(0x282838), -2.0).glowing(gradient(hues, shine), slope(0.1, 0.6, pane.depth));
    let dressed = Surface::new(LIMESTONE * (1.08 + 0.12 * fractal(p, [12, 12], 3, 358)), 0.0);
    block(p, bond(p, [3, 6], 0.5, 359), LIMESTONE, 0.6)
        .fit(opening - 7.0, dressed, 5.0, 2.5)
        .inlay(
            opening,
            dressed.raised(2.0 * shoulder(lights, 2.5)).scaled(0.75 + 0.2 * ease(0.0, 3.0, lights)),
        )
        .inlay(lights, glass)
}

/// Rows of round-ended clay tiles.
pub(super) fn shingles(p: V2) -> Surface {
    let (own, above) = (bond(p, [6, 8], 0.5, 360), bond(p - v2(0.0, 16.0), [6, 8], 0.5, 360));
    let lap = (above.local + v2(0.0, 16.0) - v2(0.0, 4.0)).length() - 10.6;
    let clay = |id: u32, down: f32| {
        Surface::new(varied(rgb(0xb87458), id, 0.13) * (1.0 + 0.1 * fractal(p, [14, 14], 2, id)), 0.14 * down)
    };
    let under = clay(own.id, own.local.y).groove(10.67 - own.local.x.abs(), 1.0);
    weathered(p, under.inlay(lap, clay(above.id, above.local.y + 16.0)), 361)
}

/// A timbered wall with a shuttered window.
pub(super) fn cottage(p: V2) -> Surface {
    let q = (p - v2(64.0, 58.0)).abs();
    let (upright, level) = (timber(p, WALNUT, 362), timber(p.swapped(), WALNUT, 363));
    let glass = Surface::new(gradient(&[0xfff0b8, 0xe8a848], q.length() / 26.0), -1.0);
    plaster(p)
        .scaled(1.08)
        .fit(56.0 - q.x, upright, 3.0, 1.5)
        .fit(58.0 - (p.y - 64.0).abs(), level, 3.0, 1.5)
        .fit(
            rectangle(q - v2(29.0, 0.0), v2(9.0, 22.0)),
            timber(p, rgb(0x58886c), 364).groove(repeat(q.y, 7.0), 0.8),
            3.0,
            1.0,
        )
        .fit(rectangle(q, v2(19.0, 24.0)), level, 2.5, 1.0)
        .inlay(rectangle(q - v2(8.5, 11.0), v2(7.0, 9.5)), glass)
}
