//! Walls, floors and ceilings of timber, and what is shelved or hung on them.

use super::masonry::stone;
use super::materials::{
    CRIMSON, OAK, SOOT, WALNUT, WROUGHT, board, brass, cloth, emblem, iron, plaster, timber, varied,
    weathered,
};
use super::math::{V2, diamond, ease, floor, rectangle, repeat, rgb, shoulder, sin, slope, v2};
use super::noise::{Piece, TILE, bond, chance, fractal, hash, noise, spread};
use super::relief::{CENTRE, Surface};

const GOLD_THREAD: u32 = 0xd6ac5c;

pub(super) fn planks(p: V2) -> Surface {
    let piece = bond(p.swapped(), [1, 6], 0.41, 51);
    let piece = Piece { local: piece.local.swapped(), ..piece };
    let nail = piece.local.abs() - v2(5.0, 59.5);
    board(p, piece, rgb(0xa48462)).stud(nail, 1.1, iron(p, WROUGHT, 0.3, 52))
}

pub(super) fn beams(p: V2) -> Surface {
    let boards = board(p, bond(v2(p.y - 32.0, p.x), [2, 8], 0.0, 53), rgb(0xb4987a));
    let across = repeat(p.y - 32.0, 64.0);
    let beam = across.abs() - 11.0 + 0.6 * noise(p, [6, 4], 54);
    let id = 55 + u32::from(p.y > 64.0);
    let adzed = timber(p.swapped(), rgb(0x8a6a4e), id).raised(1.1 * noise(p, [9, 8], id));
    let along = repeat(p.x - if p.y > 64.0 { 96.0 } else { 32.0 }, TILE);
    let metal = iron(p, WROUGHT * 1.15, 0.4, 57);
    boards
        .scaled(1.0 - 0.25 * ease(9.0, 0.0, beam))
        .fit(beam, adzed, 7.0, 3.0)
        .fit(rectangle(v2(along, across), v2(4.5, 11.8)), metal, 8.2, 1.3)
        .stud(v2(along, across.abs() - 6.0), 1.8, metal.scaled(1.3))
}

pub(super) fn panel(p: V2) -> Surface {
    let rail = |y: f32, half: f32| repeat(p.y - y, TILE).abs() - half;
    let level = |seed| timber(p.swapped(), OAK * 0.92, seed);
    let post = repeat(p.x, TILE).abs();
    let wall = if p.y < 72.0 {
        let brace = v2(post, p.y).to_segment(v2(0.0, 36.0), v2(34.0, 2.0)) - 3.8;
        let aslant = timber(v2(post, p.y).turned(-0.125), OAK * 0.88, 60);
        let smoke = 0.22 * ease(34.0, 0.0, p.y.min(post * 1.5).min((68.0 - p.y) * 2.5));
        weathered(p, plaster(p), 61).stained(rgb(0x80705a), smoke).fit(brace, aslant, 2.4, 1.2)
    } else {
        let bay = v2(repeat(p.x - CENTRE.x, 38.0), p.y - 97.0);
        let field = rectangle(bay, v2(14.5, 17.0));
        let fielded = timber(p, OAK, 62 + floor((p.x - 7.0) / 38.0).abs() as u32);
        let moulding = 2.2 * slope(-2.0, -6.0, field) + 2.0 * slope(-1.5, 0.0, field);
        timber(p, WALNUT * 1.08, 66).raised(2.5).inlay(field, fielded.raised(moulding))
    };
    let peg = v2(repeat(p.x, TILE), repeat(p.y - 4.0, 67.0));
    wall.fit(post - 6.5, timber(p, OAK * 0.88, 67), 3.8, 1.4)
        .fit(rail(71.0, 4.0), level(68).groove(p.y - 72.5, 0.8), 5.0, 2.0)
        .fit(rail(-0.5, 8.5), level(69).groove(p.y - 123.0, 0.8), 4.6, 1.8)
        .stud(peg, 1.4, iron(p, WROUGHT, 0.2, 71))
}

pub(super) fn books(p: V2) -> Surface {
    const SHELF: f32 = 32.0;
    let row = floor(p.y / SHELF);
    let up = (row + 1.0) * SHELF - 2.5 - p.y;
    let mut wall = timber(p, WALNUT * 0.75, 72).raised(-3.0);
    let mut left = 5.0;
    for id in (0..).map(|n| hash(n, 730 + row as u32)) {
        let room = TILE - 5.0 - left;
        if room < 3.0 {
            break;
        }
        let size = v2(floor(5.0 + 4.5 * chance(id, 0)).min(room), floor(18.0 + 7.9 * chance(id, 3)));
        // Now and then a book has been taken, and the next leans into the gap.
        let leans = chance(id, 4) < 0.1 && room > 20.0;
        let foot = left + if leans { 6.0 } else { 0.0 };
        let q = v2(p.x - foot, up).turned(if leans { -0.04 } else { 0.0 }) - size * 0.5;
        let outline = rectangle(q, size * 0.5);
        if outline < 0.5 {
            wall = wall.inlay(outline, spine(p, q, size * 0.5, id));
        }
        left = foot + size.x;
    }
    wall.scaled(1.0 - 0.4 * ease(17.0, 28.0, up))
        .fit(repeat(p.y, SHELF).abs() - 2.5, timber(p.swapped(), OAK, 74), 4.0, 1.2)
        .fit(
            repeat(p.x, TILE).abs() - 5.0,
            timber(p, OAK, 75).groove(repeat(p.x, TILE).abs() - 2.0, 0.7),
            5.0,
            1.4,
        )
}

/// The back of one book, `q` texels right of and up from its middle.
fn spine(p: V2, q: V2, half: V2, id: u32) -> Surface {
    const LEATHERS: [u32; 8] =
        [0xa4524a, 0x668064, 0x62748e, 0xac8454, 0x8c6248, 0xc8b48c, 0x90525a, 0x9a724c];
    let leather = varied(rgb(LEATHERS[hash(id, 5) as usize % LEATHERS.len()]), id, 0.12);
    let cover =
        cloth(p, leather * 1.08).raised(1.8 * shoulder(half.x - q.x.abs(), 3.0) + 0.6 * spread(id, 6));
    let gilt = cover.stained(rgb(GOLD_THREAD), 0.85).raised(0.3);
    let bands = (q.y.abs() - half.y + 3.0).abs() - 0.5;
    let label = rectangle(q - v2(0.0, 2.5), v2(half.x - 1.5, 2.0));
    match hash(id, 7) % 4 {
        0 => cover.inlay(bands, gilt).inlay(label, cover.stained(rgb(0xdccca4), 0.85)),
        1 => cover.inlay(bands, gilt).inlay(diamond(q, v2(1.7, 3.0)), gilt),
        2 => cover.inlay(repeat(q.y, 5.0).abs() - 0.7, cover.raised(0.7)),
        _ => cover.inlay(label, cover.stained(SOOT, 0.55)).inlay(bands, gilt),
    }
}

pub(super) fn banner(p: V2) -> Surface {
    let folds = sin(p.x / 19.0 + 0.35 * noise(p, [4, 2], 76)) * (0.35 + 0.65 * slope(10.0, 110.0, p.y));
    let q = p - CENTRE + v2(0.5, 0.7) * folds;
    let hem = (q.x.abs() - 29.0).max((q.y - 56.0 + 0.6 * q.x.abs()) * 0.86);
    let outline = hem.max(14.0 - p.y);
    let field = cloth(p, CRIMSON);
    let gold = cloth(p, rgb(GOLD_THREAD)).raised(0.4);
    let pips = diamond(v2(repeat(q.x, 9.0), q.y + 42.0), v2(2.6, 2.6)).max(q.x.abs() - 22.0);
    let flag = field
        .inlay((hem + 3.5).abs() - 1.2, gold)
        .inlay(pips.min(diamond(q - v2(0.0, 37.0), v2(3.5, 5.5))), gold)
        .inlay(emblem(q - v2(0.0, -1.0), 31.0) - 1.2, field.scaled(0.6))
        .inlay(emblem(q - v2(0.0, -1.0), 31.0), gold.stained(rgb(0xe48a3c), slope(0.0, 50.0, q.y)))
        .scaled(1.0 + 0.06 * folds)
        .raised(1.3 * folds);
    let across = (p.x - CENTRE.x).abs();
    let rod = v2(across, p.y).to_segment(v2(-1.0, 10.0), v2(37.0, 10.0)) - 1.8;
    let loops = rectangle(v2(repeat(p.x - CENTRE.x, 16.5).abs() - 8.25, p.y - 11.5), v2(4.0, 4.5));
    stone(p)
        .fit(rod, iron(p, WROUGHT, 0.0, 77), 6.5, 1.8)
        .fit(v2(across - 38.0, p.y - 10.0).length() - 3.3, brass(p), 7.5, 3.3)
        .fit(outline, flag, 7.0, 1.0)
        .fit(loops.max(across - 29.0), field, 7.6, 1.5)
}

pub(super) fn carpet(p: V2) -> Surface {
    let centred = p - CENTRE;
    let corner = p.map(|x| repeat(x, TILE));
    let side = centred.abs().map(|x| x - 32.0);
    let gold = rgb(0xcca45c);
    let navy = rgb(0x46405c);
    let rosette = |q: V2, radius: f32| q.length() - radius * (0.86 + 0.14 * sin(q.angle() * 8.0 + 0.25));
    let petals = |q: V2, reach: f32| diamond(q.wedge(8.0) - v2(reach, 0.0), v2(reach * 0.48, reach * 0.2));
    let trellis = diamond(centred, v2(64.0, 64.0));
    let beads = diamond(side.map(|x| repeat(x, 8.0)), v2(2.4, 2.4)).max(trellis.abs() - 2.5);
    let sprigs = diamond(p.map(|x| repeat(x - 4.0, 8.0)), v2(2.2, 2.2));
    let threads = [
        (sprigs, rgb(0xb85c50)),
        (trellis.abs() - 5.5, gold),
        (trellis.abs() - 4.2, CRIMSON * 0.68),
        (beads, gold),
        (rosette(centred, 30.0), gold),
        (rosette(centred, 30.0) + 1.6, CRIMSON * 0.72),
        (petals(centred, 16.5), gold),
        (centred.length() - 7.0, gold),
        (centred.length() - 5.5, navy),
        (diamond(centred, v2(3.5, 3.5)), gold),
        (rosette(corner, 21.0), gold),
        (rosette(corner, 21.0) + 1.4, navy),
        (petals(corner, 10.5), rgb(0xc86450)),
        (corner.length() - 3.2, gold),
    ];
    let dye = threads.iter().rev().find(|(distance, _)| *distance < 0.0).map_or(CRIMSON * 1.04, |t| t.1);
    let wear = ease(0.0, 0.7, fractal(p, [3, 3], 4, 78));
    cloth(p, dye).stained(rgb(0xa8786c), 0.25 * wear).raised(0.2 * noise(p, [48, 48], 79))
}
