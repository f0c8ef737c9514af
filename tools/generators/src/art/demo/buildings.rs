//! Walls, roofs, rails and windows that only the demo has.

use crate::art::materials::{
    self, LIMESTONE, WALNUT, block, ember, iron, plaster, rock_face, varied, weathered,
};
use crate::art::math::{V2, diamond, ease, floor, gradient, halo, rectangle, repeat, rgb, sin, slope, v2};
use crate::art::noise::{Piece, TILE, bond, chance, fractal, hash, noise, shards, spread, warp};
use crate::art::openings::{arch_opening, archway};
use crate::art::picture::Picture;
use crate::art::relief::{CENTRE, Surface, render_sized};

/// A piece of a bond that repeats every two cells.
fn wide_bond(p: V2, count: [i32; 2], seed: u32) -> Piece {
    let piece = bond(p * 0.5, count, 0.5, seed);
    Piece { local: piece.local * 2.0, depth: piece.depth * 2.0, ..piece }
}

pub(super) fn tomb(p: V2) -> Surface {
    let wall = block(p, wide_bond(warp(p, 6, 1.0, 501), [6, 12], 502), rgb(0x80867e), 0.9);
    let mould = ease(0.1, 0.7, fractal(p * 0.5, [4, 3], 4, 503));
    weathered(p * 0.5, wall.stained(rgb(0x586850), 0.4 * mould), 504)
}

pub(super) fn soot(p: V2) -> Surface {
    let brick = wide_bond(warp(p, 6, 0.6, 505), [10, 24], 506);
    let wall = block(p, brick, gradient(&[0x6c5c58, 0x846050, 0x90644c], chance(brick.id, 20)), 0.55);
    wall.stained(rgb(0x403a3a), 0.6 * ease(-0.3, 0.7, fractal(p * 0.5, [5, 2], 4, 507)))
}

pub(super) fn steel(p: V2) -> Surface {
    iron(p, rgb(0x646870), 0.0, 508).mix(Surface::new(rgb(0x646870), 0.0), 0.45)
}

pub(super) fn brass(p: V2) -> Surface {
    materials::brass(p).stained(materials::BRASS * 0.9, 0.55).scaled(0.95 + 0.04 * noise(p, [3, 60], 509))
}

/// A rail is stretched over glass that is three eighths of a cell high.
const RAIL: [usize; 2] = [128, 48];

/// Paints a rail by each point and its height.
fn rail(paint: impl Fn(V2, f32) -> Surface) -> Picture {
    render_sized(RAIL, |p| paint(p, RAIL[1] as f32 - p.y)).hard_edged()
}

pub(super) fn balustrade() -> Picture {
    rail(|p, up| {
        let across = repeat(p.x - 8.0, 16.0);
        let stone = rock_face(p, LIMESTONE * 1.08, 0.3, 510);
        let collars = slope(1.8, 1.0, (up - 9.0).abs().min((up - 36.0).abs()));
        let girth = 2.2 + 3.4 * halo(up - 17.0, 11.0) + 1.8 * collars;
        let coping = stone.groove(up - 42.5, 0.8).groove(repeat(p.x, 64.0), 0.7);
        Surface { alpha: 0.0, ..stone }.fit(across.abs() - girth, stone, 4.0, 4.5).fit(
            (40.0 - up).min(up - 6.0),
            coping,
            6.0,
            1.6,
        )
    })
}

pub(super) fn railing() -> Picture {
    rail(|p, up| {
        let (across, post) = (repeat(p.x, 12.8), repeat(p.x, 64.0));
        let upright = materials::timber(p, WALNUT * 0.78, 511);
        let level = materials::timber(p.swapped(), WALNUT * 0.85, 512);
        let girth = 1.5 + 1.2 * halo(up - 16.0, 8.0) + slope(1.8, 1.0, (up - 33.0).abs());
        Surface { alpha: 0.0, ..level }
            .fit(across.abs() - girth, upright, 2.5, 2.0)
            .fit(post.abs() - 3.5, upright, 3.5, 1.2)
            .fit((40.0 - up).min(up - 5.0), level.groove(up - 42.5, 0.7), 4.5, 1.4)
    })
}

fn leaded(light: Surface, depth: f32) -> Surface {
    Surface::new(rgb(0x302c30), 0.5).glowing(light.colour, slope(0.4, 1.0, depth))
}

/// Diamond panes with a lamp behind them.
pub(super) fn window(p: V2) -> Surface {
    let (u, v) = (p.x / 16.0 + p.y / 32.0 * 1.5, p.x / 16.0 - p.y / 32.0 * 1.5);
    let id =
        hash((floor(u) + floor(v)).rem_euclid(16.0) as u32, (floor(u) - floor(v)).rem_euclid(12.0) as u32);
    let depth = 12.8 * repeat(u, 1.0).abs().min(repeat(v, 1.0).abs());
    let shine = 0.5 + 0.22 * spread(id, 0) + 0.25 * fractal(p, [3, 3], 3, 513) + 0.03 * depth;
    leaded(Surface::new(gradient(&[0xc87028, 0xf0b050, 0xffe8a8], shine), 0.0), depth)
}

/// Stained glass: red quatrefoils on blue, in a gold trellis.
pub(super) fn window_blue(p: V2) -> Surface {
    let q = p.map(|x| repeat(x - 32.0, 64.0));
    let petals = (q.wedge(4.0) - v2(9.5, 0.0)).length() - 8.5;
    let (heart, trellis) = (q.length() - 5.0, diamond(q, v2(32.0, 32.0)).abs() - 2.0);
    let pane = shards(p, [12, 12], 0.0, 514);
    let (hues, depth) = if heart.min(trellis) < 0.0 {
        ([0xd08828, 0xffe090], -heart.min(trellis))
    } else if petals < 0.0 {
        ([0x981830, 0xf05048], (-petals).min(heart))
    } else {
        ([0x2038a0, 0x60a0f8], pane.depth.min(petals).min(trellis) + 0.2)
    };
    let shine = 0.5 + 0.35 * spread(pane.id, 0) + 0.3 * fractal(p, [4, 4], 3, 515);
    leaded(Surface::new(gradient(&hues, shine), 0.0), depth + 0.2)
}

/// Plaster in a braced frame, which meets that of `cottage`.
pub(super) fn timber(p: V2) -> Surface {
    let q = v2((p.x - CENTRE.x).abs(), p.y);
    let (upright, level) = (materials::timber(p, WALNUT, 362), materials::timber(p.swapped(), WALNUT, 363));
    let wander = 0.8 * noise(p, [5, 5], 516);
    plaster(p)
        .scaled(1.08)
        .fit(q.to_segment(v2(60.0, 122.0), v2(2.0, 52.0)) - 4.0 + wander, upright.scaled(0.92), 2.4, 1.3)
        .fit((p.y - 46.0).abs() - 4.0 + wander, level, 2.6, 1.3)
        .fit((56.0 - q.x).min(q.x - 4.5 + wander), upright, 3.0, 1.5)
        .fit(58.0 - (p.y - CENTRE.y).abs(), level, 3.0, 1.5)
}

pub(super) fn slate(p: V2) -> Surface {
    let own = bond(p, [8, 10], 0.5, 517);
    let hem = 5.2 + 0.9 * spread(own.id, 3) + 0.5 * noise(p, [30, 10], own.id);
    let face =
        rock_face(p, varied(rgb(0x727e90), own.id, 0.1), 0.35, own.id).raised(0.16 * own.local.y + 1.0);
    let lapped =
        face.groove(8.0 - own.local.x.abs(), 0.9).inlay(hem - own.local.y, Surface::new(rgb(0x4c5460), -0.5));
    weathered(p, lapped, 518)
}

/// An archway into a vaulted passage, with lamplight round its far corner.
pub(super) fn passage(p: V2) -> Surface {
    const BAYS: f32 = 5.0;
    /// The eye's height, in texels.
    const EYE: f32 = 56.0;
    let q = v2(p.x - CENTRE.x, TILE - p.y - EYE);
    let place = |far: f32| q * far + v2(0.0, EYE);
    let mut depths = (0..400).map(|step| 1.0 + step as f32 * 0.008);
    let wall = depths.find(|&far| arch_opening(place(far)) > 0.0 || place(far).y < 0.0);
    let colour = wall.map_or(ember(0.62 + 0.3 * halo((q + v2(0.0, 6.0)).length(), 14.0)), |far| {
        let (at, bay) = (place(far), (far - 1.0) / 3.2 * BAYS);
        let is_floor = at.y < 0.0;
        let round = if is_floor { at.x } else { at.y + 0.8 * (47.0 - at.x.abs()) };
        let stone = bond(v2(bay * 64.0, round), [4, 7], 0.5, 519);
        let rib = if is_floor { 0.1 * sin(2.0 * bay) } else { 0.45 * ease(0.5, 0.9, sin(bay)) };
        let tone = (0.5 + 0.5 * slope(0.0, 1.8, stone.depth)) * (1.0 + 0.15 * spread(stone.id, 0) + rib);
        let sheen = if is_floor { 0.3 * halo(at.x, 26.0) } else { 0.0 };
        gradient(&[0x38343c, 0x1c181c, 0x2c1c18, 0x683418, 0xc87028], bay / BAYS + sheen) * tone
    });
    let sill = rectangle(p - v2(CENTRE.x, TILE), v2(CENTRE.x, 2.0));
    archway(p, Surface { glow: 1.0, ..Surface::new(colour, 0.0) }).fit(
        sill,
        Surface::new(LIMESTONE * 0.8, 0.0),
        3.0,
        1.0,
    )
}

/// The demo's exits. The engine makes a portal translucent unless some of it is so already.
pub(super) fn portal(p: V2) -> Surface {
    Surface { alpha: if (p - CENTRE).length() < 3.0 { 0.98 } else { 1.0 }, ..passage(p) }
}
