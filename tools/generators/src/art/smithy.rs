//! Ironwork and machinery: plating, gratings and the tiles that move or trigger things.

use super::masonry::stone;
use super::materials::{
    GRANITE, OAK, RUST, SOOT, STEEL, WROUGHT, block, brass, ember, emblem, iron, rock_face, timber, varied,
};
use super::math::{V2, diamond, ease, floor, halo, rectangle, repeat, rgb, shoulder, sin, v2};
use super::noise::{TILE, bond, fractal, noise, shards};
use super::relief::{CENTRE, Surface};

pub(super) fn plating(p: V2) -> Surface {
    let plate = bond(p, [2, 2], 0.5, 101);
    let runs = noise(p, [30, 2], 102);
    let rust = 0.17 + 0.3 * ease(9.0, 0.0, plate.depth) + 0.2 * runs;
    let sheet = iron(p, varied(STEEL, plate.id, 0.08), rust, plate.id)
        .scaled(0.86 + 0.17 * ease(4.0, 20.0, plate.depth) - 0.003 * plate.local.y + 0.07 * runs)
        .raised(1.2 * shoulder(plate.depth - 9.0, 20.0))
        .groove(plate.depth - 9.5, 0.6);
    let scuffs = ease(0.62, 0.75, noise(plate.local.turned(0.08), [7, 70], plate.id));
    let along = |q: V2| v2(repeat(q.x - 5.4, 10.8), q.y.abs() - 27.0);
    let (level, upright) = (along(plate.local), along(plate.local.swapped()));
    let rivet = if level.length() < upright.length() { level } else { upright };
    Surface::new(SOOT, -1.0).fit(0.6 - plate.depth, sheet.scaled(1.0 + 0.2 * scuffs), 1.5, 1.6).stud(
        rivet,
        2.1,
        iron(p, STEEL * 1.12, 0.1, 103),
    )
}

pub(super) fn grate(p: V2) -> Surface {
    let coals = shards(p, [11, 11], 2.0, 104);
    let heat = (0.5 + 0.6 * fractal(p, [3, 3], 2, 105)) * halo(coals.depth, 2.2);
    let pit = Surface::new(SOOT, -2.0).glowing(ember(heat).mix(SOOT, 0.45), 0.8);
    let metal = iron(p, STEEL * 1.05, 0.35, 106);
    let cell = p.map(|x| repeat(x, 16.0));
    // The bars are woven: each rises where the other dips.
    let weave = 0.6 * sin(p.x / 32.0 + 0.25) * sin(p.y / 32.0 + 0.25);
    let bars = [(cell.x.abs() - 3.0, 2.5 + weave), (cell.y.abs() - 3.0, 2.5 - weave)];
    let [under, over] = if weave < 0.0 { bars } else { [bars[1], bars[0]] };
    let edge = p.map(|x| repeat(x, TILE).abs());
    pit.fit(under.0, metal.scaled(0.92), under.1, 1.5)
        .fit(over.0, metal, over.1, 1.5)
        .fit(edge.x.min(edge.y) - 6.5, metal.groove(edge.x.min(edge.y), 0.8), 4.2, 1.6)
        .stud(v2(edge.x.min(edge.y) - 3.4, repeat(edge.x.max(edge.y) - 8.0, 16.0)), 1.6, metal.scaled(1.15))
}

pub(super) fn belt(p: V2) -> Surface {
    let p = v2((p.x - CENTRE.x).abs(), p.y);
    let across = repeat(p.x - 8.0, 16.0);
    let slat = floor(p.x / 16.0) as u32;
    let wood = timber(p, rgb(0x968470), 107 + slat);
    let link = iron(p, STEEL, 0.3, 112);
    let chain = repeat(p.y - 32.0, 64.0);
    Surface::new(SOOT, -1.0)
        .fit(across.abs() - 7.0, wood, 2.2, 2.4)
        .fit(chain.abs() - 2.0, link.scaled(0.7), 2.0, 1.5)
        .fit(rectangle(v2(across, chain), v2(4.0, 3.5)) - 2.0, link, 3.6, 1.4)
        .stud(v2(across, chain), 2.2, brass(p))
        .stud(v2(across, repeat(p.y, 64.0)), 1.4, link)
}

pub(super) fn plate(p: V2) -> Surface {
    let q = p - CENTRE;
    let square = rectangle(q, v2(41.0, 41.0)) - 3.0;
    let kerb = block(p, bond(p, [2, 2], 0.0, 113), GRANITE * 0.95, 0.7);
    let slab = rock_face(p, rgb(0xaca392), 0.4, 114).groove(square + 7.0, 1.0);
    let badge = (q.length() - 26.0).abs() - 1.6;
    kerb.fit(square - 8.0, iron(p, WROUGHT * 1.15, 0.35, 115), 3.4, 1.4)
        .inlay(square - 2.5, Surface::new(SOOT, -1.0))
        .fit(square, slab, 5.0, 3.5)
        .inlay(q.length() - 26.0, slab.scaled(0.72).raised(4.0))
        .fit(badge.min(emblem(q - v2(0.0, 1.5), 20.0)), brass(p), 5.8, 1.6)
        .stud(q.abs() - v2(30.0, 30.0), 2.6, brass(p))
}

pub(super) fn spring(p: V2) -> Surface {
    let q = p - CENTRE;
    let radius = q.length();
    let bed = iron(p, STEEL * 0.9, 0.35, 116);
    let coil = repeat(radius + 5.0 * q.angle(), 5.0).abs() - 1.9;
    let arrow = q.wedge(8.0);
    let chevron = (arrow.x + arrow.y.abs() - 27.0).abs() * 0.7 - 1.6;
    let pad = brass(p)
        .raised(2.0 * shoulder(35.0 - radius, 30.0))
        .groove(radius - 31.0, 1.0)
        .groove(radius - 13.0, 1.0)
        .groove(chevron.max(arrow.y.abs() - 6.5).max(0.0), 0.8);
    Surface::new(SOOT, 0.0)
        .fit(rectangle(q, v2(63.3, 63.3)), bed, 2.0, 2.0)
        .stud(q.abs() - v2(52.0, 52.0), 4.0, brass(p))
        .fit(radius - 58.0, brass(p).scaled(0.9), 4.2, 2.0)
        .stud(q.wedge(16.0) - v2(54.0, 0.0), 1.6, bed.scaled(1.2))
        .inlay(radius - 50.0, Surface::new(SOOT, -2.0))
        .fit(coil.max(radius - 49.5), iron(p, STEEL * 1.25, 0.0, 117), 1.5 + 0.2 * (50.0 - radius), 1.9)
        .fit(radius - 35.0, pad, 6.5, 2.5)
        .fit(diamond(q.wedge(4.0), v2(11.0, 6.0)), brass(p).scaled(1.15), 11.0, 4.0)
}

pub(super) fn ladder(p: V2) -> Surface {
    let across = (p.x - CENTRE.x).abs();
    let rung = repeat(p.y - 12.8, 25.6);
    let rail = across - 30.0;
    let metal = iron(p, WROUGHT * 1.1, 0.35, 118);
    let tread = timber(p.swapped(), OAK * 1.15, 119).scaled(1.0 + 0.15 * ease(20.0, 0.0, across));
    let clamp = rectangle(v2(rail, repeat(p.y - 51.2, TILE)), v2(7.5, 2.6));
    stone(p)
        .scaled(1.0 - 0.22 * ease(44.0, 30.0, across))
        .stained(RUST, 0.25 * ease(9.0, 4.0, rail.abs()))
        .fit((rung.abs() - 3.2).max(across - 38.0), tread, 8.0, 3.0)
        .fit(rail.abs() - 4.2, timber(p, OAK * 1.05, 120), 9.5, 2.2)
        .fit(clamp, metal, 10.4, 1.2)
        .stud(v2(rail, rung), 1.7, metal)
}
