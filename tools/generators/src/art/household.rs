//! What a house is furnished with: the stuffs of its furniture, the faces of boxes, and things that lie flat.

use super::materials::{
    BRASS, CRIMSON, OAK, SOOT, STEEL, WALNUT, WROUGHT, block, board, brass, cloth, emblem, iron, timber,
};
use super::math::{
    Colour, V2, diamond, ease, floor, gradient, halo, rectangle, repeat, rgb, shoulder, sin, slope, v2,
};
use super::noise::{Piece, TILE, bond, chance, fractal, hash, noise};
use super::picture::Picture;
use super::relief::{CENTRE, Surface, render_sized};

const CLEAR: Surface = Surface { colour: SOOT, height: 0.0, gloss: 0.0, glow: 0.0, alpha: 0.0 };

pub(super) fn oak(p: V2) -> Surface {
    timber(p.swapped(), rgb(0xb48c5e), 311)
}

pub(super) fn walnut(p: V2) -> Surface {
    timber(p.swapped(), rgb(0x8a6246), 312)
}

pub(super) fn linen(p: V2) -> Surface {
    let stripe = (repeat(p.x, 32.0).abs() - 3.0).abs() - 1.0;
    cloth(p, rgb(0xd4ccb8)).inlay(stripe, cloth(p, rgb(0x8898ac))).raised(1.2 * fractal(p, [3, 4], 2, 313))
}

pub(super) fn wallpaper(p: V2) -> Surface {
    let ground = Surface::new(rgb(0x648878) * (1.0 + 0.05 * fractal(p, [4, 3], 3, 314)), 0.0);
    let gilt = ground.stained(rgb(0xccc090), 0.75).raised(0.15);
    let column = floor(p.x / 32.0);
    let q = v2(repeat(p.x - 16.0, 32.0), repeat(p.y + 16.0 * column, 32.0));
    let petals = diamond(q.wedge(4.0) - v2(4.4, 0.0), v2(3.4, 1.9));
    let band = repeat(p.x, 32.0).abs();
    ground.inlay(band - 4.0, ground.scaled(0.88)).inlay((band - 4.0).abs() - 0.4, gilt).inlay(petals, gilt)
}

const BATTEN: Colour = rgb(0xb49468);

pub(super) fn crate_lid(p: V2) -> Surface {
    framed(p, slats(p))
}

pub(super) fn crate_side(p: V2) -> Surface {
    let aslant = (p - CENTRE).turned(0.125);
    framed(p, slats(p).fit(aslant.y.abs() - 8.5, timber(aslant.swapped(), BATTEN * 0.96, 317), 4.5, 1.5))
}

fn slats(p: V2) -> Surface {
    board(p, bond(p.swapped(), [1, 6], 0.0, 315), rgb(0xa07c54))
}

/// Battens round the edges, with an iron cap at each corner.
fn framed(p: V2, field: Surface) -> Surface {
    let inset = CENTRE - (p - CENTRE).abs();
    let cap = (inset.x.max(inset.y) - 27.0).max(inset.x.min(inset.y) - 12.0);
    let nail = v2(inset.x.max(inset.y) - 20.0, inset.x.min(inset.y) - 6.0);
    field
        .fit(inset.x - 16.0, timber(p, BATTEN, 318), 6.0, 1.5)
        .fit(inset.y - 16.0, timber(p.swapped(), BATTEN, 319), 6.5, 1.5)
        .fit(cap, iron(p, WROUGHT * 1.25, 0.3, 316), 7.5, 1.0)
        .stud(nail, 2.4, iron(p, STEEL * 1.2, 0.0, 320))
}

fn gem(under: Surface, q: V2, radius: f32) -> Surface {
    let light = rgb(0x3c9cec).mix(rgb(0xe0fcff), ease(radius, 0.0, (q + v2(0.8, 1.0)).length()));
    let set = under.fit(diamond(q, v2(2.6, 1.8) * radius), brass(q), 4.5, 1.2);
    set.inlay(q.length() - radius, Surface::new(light, 5.0).glowing(light, 1.0))
}

/// A platform, from above or below.
pub(super) fn platform_lid(p: V2) -> Surface {
    let q = p - CENTRE;
    let inset = CENTRE - q.abs();
    let edge = inset.x.min(inset.y);
    let along = if inset.x < inset.y { q.y } else { q.x };
    let slab = Piece { id: 322, local: q.abs() - v2(27.0, 27.0), depth: q.x.abs().min(q.y.abs()) };
    let rimmed = block(p, slab, rgb(0xb0aaa0), 0.5)
        .fit((q.length() - 26.0).abs() - 1.6, brass(p), 3.2, 1.0)
        .fit(edge - 10.0, iron(p, rgb(0x6c707a), 0.2, 323), 4.0, 1.5)
        .stud(v2(repeat(along, 29.5), edge - 5.0), 2.2, brass(p));
    gem(rimmed, q, 5.0)
}

/// A platform's edge, which is far wider than it is high.
pub(super) fn platform_side() -> Picture {
    render_sized([128, 18], |p| {
        let q = p - v2(64.0, 9.0);
        let strap = (q.x.abs() - 45.0).abs() - 15.0;
        let metal = iron(p, rgb(0x6c707a), 0.2, 324);
        let slab = Piece { id: 325, local: q, depth: repeat(p.x - 16.0, 32.0).abs() };
        let bound = block(p, slab, rgb(0xb0aaa0), 0.5)
            .fit(6.0 - q.y.abs(), metal, 3.5, 1.0)
            .fit(strap.abs() - 4.0, metal, 4.0, 1.0)
            .stud(v2(strap, q.y.abs() - 3.6), 1.6, brass(p));
        gem(bound, q, 4.2)
    })
}

/// A lever on a plate, seen from straight ahead. It is thrown down, and its lamp turns from red to green.
pub(super) fn wall_switch(on: bool) -> Picture {
    let (throw, lamp) = if on { (15.0, rgb(0x40f070)) } else { (-15.0, rgb(0xf83828)) };
    // The clear rows under the plate lift it to where a hand is.
    render_sized([36, 92], move |p| {
        let q = p - v2(18.0, 30.0);
        let pivot = q - v2(0.0, 6.0);
        let glass = q + v2(0.0, 20.0);
        let shine = lamp.mix(rgb(0xffffff), 0.8 * slope(3.2, 0.0, (glass + v2(1.0, 1.0)).length()));
        let steel = Surface { gloss: 1.0, ..Surface::new(rgb(0xc0c6d0), 0.0) };
        let grip = pivot.to_segment(v2(-6.0, throw), v2(6.0, throw)) - 3.2;
        let outline = rectangle(q, v2(13.0, 26.0)) - 3.0;
        let plate = CLEAR
            .fit(outline, brass(p), 2.5, 1.5)
            .inlay(outline + 2.6, iron(p, WROUGHT * 1.1, 0.0, 326).raised(1.8))
            .stud(q.abs() - v2(10.0, 23.0), 1.4, brass(p))
            .fit(rectangle(pivot, v2(3.0, 12.0)) - 2.0, brass(p), 3.2, 1.2)
            .inlay(rectangle(pivot, v2(2.0, 11.5)), Surface::new(SOOT, 0.0))
            .fit(glass.length() - 6.0, brass(p), 4.0, 1.5)
            .inlay(glass.length() - 4.2, Surface::new(shine, 4.0).glowing(shine, 1.0));
        plate
            .fit(pivot.to_segment(v2(0.0, 0.0), v2(0.0, throw)) - 1.8, steel, 6.5, 1.8)
            .fit(pivot.length() - 3.6, steel, 7.0, 3.6)
            .fit(grip, Surface { gloss: 0.6, ..Surface::new(lamp * 0.85, 0.0) }, 9.5, 3.2)
    })
}

pub(super) fn rug() -> Picture {
    render_sized([128, 192], |p| {
        let q = p - v2(64.0, 96.0);
        let edge = -rectangle(q, v2(62.0, 88.0));
        let along = if 62.0 - q.x.abs() < 88.0 - q.y.abs() { q.y } else { q.x };
        let gold = rgb(0xcca45c);
        let navy = rgb(0x40466c);
        let medallion = diamond(q, v2(36.0, 56.0));
        let threads = [
            (diamond(q.map(|x| repeat(x, 12.0)), v2(2.0, 2.6)), rgb(0xc06c54)),
            (medallion, gold),
            (medallion + 2.0, navy),
            (diamond(q.wedge(8.0) - v2(13.0, 0.0), v2(8.0, 3.2)), gold),
            (q.length() - 3.5, CRIMSON),
            (edge - 19.0, gold),
            (edge - 17.0, navy),
            (diamond(v2(repeat(along, 14.0), edge - 10.5), v2(4.5, 4.0)), gold),
            (edge - 4.0, gold),
            (edge - 2.0, CRIMSON * 0.7),
        ];
        let dye =
            threads.iter().rev().find(|(distance, _)| *distance < 0.0).map_or(CRIMSON, |thread| thread.1);
        let tassel = (repeat(q.x, 3.0).abs() - 0.9).max(rectangle(q, v2(61.0, 94.0)));
        CLEAR.inlay(tassel, Surface::new(rgb(0xdcd0b0), 0.0)).inlay(-edge, Surface::new(dye, 0.5))
    })
}

/// Hills at sunset, in a gilt frame.
pub(super) fn painting() -> Picture {
    render_sized([80, 60], |p| {
        let edge = -rectangle(p - v2(40.0, 30.0), v2(39.5, 29.5));
        let sun = (p - v2(50.0, 27.0)).length();
        let air =
            gradient(&[0x5878a8, 0xa8a0b0, 0xf4bc7c], slope(8.0, 34.0, p.y) + 0.15 * noise(p, [6, 20], 327));
        let mut colour = air.mix(rgb(0xfff4c8), slope(4.5, 3.5, sun).max(0.7 * halo(sun, 12.0)));
        for (nth, hill) in (0..).zip([0x8c7c98, 0x5c6c68, 0x3c5438]) {
            let crest = 32.0 + 6.5 * nth as f32 + 7.0 * fractal(v2(p.x, 0.0), [4, 1], 3, 328 + nth);
            colour =
                colour.mix(rgb(hill) * (1.0 + 0.15 * noise(p, [30, 40], 331)), slope(-0.5, 0.5, p.y - crest));
        }
        let moulding = 2.0 * shoulder(3.5 - (edge - 3.5).abs(), 3.0) + 0.4 * sin(edge / 3.0);
        let frame = Surface { gloss: 1.0, ..Surface::new(BRASS * 1.05, 1.5 + moulding) };
        CLEAR.inlay(-edge, frame).inlay(7.0 - edge, Surface::new(colour, 0.0))
    })
}

/// One cell of a picket fence, which meets the next.
pub(super) fn fence() -> Picture {
    render_sized([TILE as usize, 56], |p| {
        let across = repeat(p.x - 8.0, 16.0).abs();
        let picket = (across - 4.5).max((across + 1.0 - p.y) * 0.7);
        let rails = ((p.y - 31.0).abs() - 13.0).abs() - 3.0;
        CLEAR
            .fit(rails, timber(p.swapped(), OAK * 0.9, 332), 1.5, 1.0)
            .fit(picket, timber(p, OAK * 1.15, 333 + floor(p.x / 16.0) as u32), 3.5, 1.2)
            .stud(v2(across, (p.y - 31.0).abs() - 13.0), 0.9, iron(p, WROUGHT, 0.3, 334))
    })
}

/// A sheet of paper with a heading, lines of writing and a seal.
pub(super) fn note() -> Picture {
    render_sized([28, 36], |p| {
        let q = p - v2(14.0, 18.0);
        let torn = rectangle(q, v2(13.0, 17.0)).max(q.x - q.y - 26.5) + 0.7 * noise(p, [30, 30], 332);
        let aged = 0.8 * ease(-4.0, 0.5, torn) + 0.25 * noise(p, [14, 14], 333);
        let paper = Surface::new(rgb(0xf4e8c8).mix(rgb(0xc8a468), aged.max(0.0)), 0.08 * (q.y + 0.5).abs());
        let (column, row) = (floor(p.x) as u32, floor(p.y) as u32);
        let (line, within) = (row / 3, row % 3);
        let end = if line == 8 { 13 } else { 21 + hash(line, 334) % 4 };
        let is_word =
            (3..=8).contains(&line) && (4..end).contains(&column) && (column + 2 * line * line) % 7 != 3;
        let is_stroke = within == 2 || (within == 1 && chance(column, line) < 0.35);
        let is_heading = (5..=6).contains(&row) && (7..20).contains(&column) && column != 12;
        let ink = if is_heading || (is_word && is_stroke) { 0.62 + 0.3 * chance(column, row) } else { 0.0 };
        let sheet =
            paper.stained(rgb(0x382418), ink).stud(q - v2(6.5, 12.0), 2.8, Surface::new(rgb(0xb82c28), 0.0));
        Surface { alpha: if torn < 0.0 { 1.0 } else { 0.0 }, ..sheet }
    })
    .hard_edged()
}

/// A swallow-tailed banner on a rod.
pub(super) fn banner() -> Picture {
    render_sized([80, 192], |p| {
        let folds = sin(p.x / 23.0 + 0.25 * noise(p, [3, 1], 531)) * slope(0.0, 120.0, p.y);
        let q = v2(p.x - 40.0 + 0.8 * folds, p.y);
        let edge = (q.x.abs() - 32.0).max(0.75 * (q.y - 164.0 - 0.85 * q.x.abs())).max(3.0 - q.y);
        let chevron = (q.y - 126.0 - 0.85 * q.x.abs()).abs() - 2.5;
        let gilt = ((edge + 4.5).abs() - 1.5).min(emblem(q - v2(0.0, 66.0), 30.0)).min(chevron);
        let hanging = cloth(p, CRIMSON).inlay(gilt, cloth(p, BRASS * 1.15)).raised(2.0 * folds + 3.0);
        CLEAR
            .fit((p.y - 6.0).abs() - 2.2, timber(p.swapped(), WALNUT, 532), 3.0, 2.0)
            .inlay(edge, hanging)
            .stud(v2((p.x - 40.0).abs() - 36.0, p.y - 6.0), 3.8, brass(p))
    })
    .hard_edged()
}
