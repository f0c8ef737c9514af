//! Doors, gates and windows, each stretched once over its opening.

use super::materials::{GRANITE, LIMESTONE, OAK, SOOT, STEEL, WROUGHT, block, board, brass, emblem, iron};
use super::math::{
    Colour, V2, diamond, ease, floor, gradient, halo, rectangle, repeat, rgb, shoulder, sin, slope, v2,
};
use super::noise::{Piece, bond, chance, fractal, hash, noise, shards, spread, warp};
use super::relief::{CENTRE, Surface};

/// Texels in from the edge of the opening.
fn margin(p: V2) -> f32 {
    -rectangle(p - CENTRE, CENTRE)
}

pub(super) fn door(p: V2) -> Surface {
    let metal = iron(p, WROUGHT * 1.08, 0.3, 161);
    let nail = metal.scaled(1.4);
    let plank = bond(p.swapped(), [1, 7], 0.0, 162);
    let damp = 0.25 * ease(95.0, 128.0, p.y + 14.0 * noise(p, [24, 2], 163));
    let leaf = board(p, plank, OAK * 1.1).scaled(1.0 - damp);

    // Each hinge tapers to a spear point, with a scroll curling off either side.
    let hinge = v2(p.x, (p.y - CENTRE.y).abs() - 37.0);
    let strap = (hinge.y.abs() - 5.2 + p.x * 0.024).max(p.x - 98.0);
    let spear = diamond(hinge - v2(101.0, 0.0), v2(12.0, 6.5));
    let curl = v2(hinge.x - 30.0, hinge.y.abs() - 10.5);
    let scroll = ((curl.length() - 7.0).abs() - 1.6).max(curl.x.min(2.0 - curl.y));
    let bud = (curl - v2(3.0, 5.6)).length() - 2.8;

    let handle = p - v2(104.0, 61.0);
    let keyhole = (handle - v2(0.0, 20.0)).to_segment(v2(0.0, -1.0), v2(0.0, 2.0)) - 1.1;
    let q = (p - CENTRE).abs();
    leaf.fit(strap.min(spear).min(scroll).min(bud), metal, 3.2, 1.3)
        .stud(v2(repeat(p.x - 12.0, 18.0), hinge.y).mix(hinge, slope(110.0, 111.0, p.x)), 1.8, nail)
        .stud(v2(repeat(p.x - 27.4, 18.3).max(p.x - 88.0), p.y - CENTRE.y), 1.7, metal)
        .fit(margin(p) - 4.5, metal, 3.8, 1.3)
        .stud(v2(q.x.max(q.y) - 61.7, repeat(q.x.min(q.y), 15.4)), 1.2, nail)
        .fit(rectangle(handle - v2(0.0, 8.0), v2(4.5, 15.0)) - 3.0, metal, 2.8, 1.2)
        .inlay(keyhole, Surface::new(SOOT * 0.5, 1.0))
        .fit(((handle - v2(0.0, 6.0)).length() - 7.5).abs() - 1.7, brass(p), 6.0, 1.7)
        .fit((handle + v2(0.0, 1.5)).length() - 3.2, brass(p), 7.5, 3.2)
}

/// The door, barred and locked with a plate of `metal`. The plate has as many lobes as the bow of its key.
pub(super) fn locked(p: V2, metal: Colour, lobes: f32) -> Surface {
    let q = p - CENTRE;
    let bright =
        Surface { gloss: 1.0, ..Surface::new(metal * (0.9 + 0.1 * fractal(p, [8, 8], 3, 171)), 0.0) };
    let petal = v2(-q.y, q.x).wedge(lobes);
    let plate = if lobes > 1.0 { (petal - v2(12.5, 0.0)).length() - 16.5 } else { q.length() - 25.0 };
    let slot = (q.x.abs() - 1.8 - 0.2 * q.y).max((q.y - 4.0).abs() - 8.0);
    let keyhole = ((q + v2(0.0, 5.0)).length() - 5.5).min(slot);
    let bar = rectangle(q + v2(32.0, 0.0), v2(30.0, 5.0));
    door(p)
        .fit(margin(p) - 5.5, bright, 4.4, 1.6)
        .fit(bar, bright.scaled(0.9), 5.0, 1.6)
        .stud(v2((p.x - 21.0).abs() - 7.0, q.y), 2.2, bright)
        .inlay(plate - 1.3, Surface::new(SOOT, 4.0))
        .fit(plate, bright.groove(plate + 4.5, 1.0), 7.5, 2.5)
        .inlay(keyhole, Surface::new(SOOT * 0.5, 4.0))
}

pub(super) fn gate(p: V2) -> Surface {
    let q = p - CENTRE;
    let radius = q.length();
    let frame = iron(p, STEEL * 0.95, 0.25 + 0.3 * ease(90.0, 128.0, p.y), 164);
    let lattice = v2(q.x + q.y, q.x - q.y).map(|x| repeat(x, 28.0));
    let ribs = lattice.x.abs().min(lattice.y.abs()) * 0.707 - 2.0;
    let infill =
        iron(p, WROUGHT * 1.15, 0.35, 165).fit(ribs, frame, 1.8, 1.2).stud(lattice * 0.707, 1.9, brass(p));
    let stiles = (margin(p) - 10.0).min(q.x.abs() - 6.0).min(q.y.abs() - 5.5);
    let size = q.abs();
    let teeth = radius - 29.0 - 3.0 * ease(-0.35, 0.35, sin(q.angle() * 16.0 + 0.25));
    infill
        .fit(stiles - 1.6, brass(p), 3.0, 1.2)
        .fit(stiles, frame, 4.0, 1.4)
        .groove(q.x, 1.2)
        .stud(v2(size.x.max(size.y) - 59.0, repeat(size.x.min(size.y) - 6.5, 13.1)), 2.1, brass(p))
        .fit(teeth, brass(p).groove(radius - 26.0, 0.9), 6.5, 1.8)
        .inlay(radius - 22.5, iron(p, rgb(0x4c4850), 0.0, 166).raised(4.5))
        .fit(emblem(q - v2(0.0, 1.5), 19.0), brass(p).scaled(1.1), 7.2, 2.5)
}

pub(super) fn bars(p: V2) -> Surface {
    let metal = iron(p, STEEL * 0.88, 0.4, 167);
    let across = repeat(p.x - 8.0, 16.0);
    let rail = repeat(p.y - CENTRE.y, 60.0);
    let collar = rectangle(v2(across, (p.y - CENTRE.y).abs() - 30.0), v2(2.5, 0.8)) - 1.5;
    let iron = Surface { alpha: 0.0, ..metal }
        .fit(across.abs() - 3.0, metal, 3.0, 3.0)
        .fit(collar, metal, 4.2, 2.0)
        .fit(rail.abs() - 4.0, metal, 4.4, 1.5)
        .stud(v2(across, rail), 1.9, metal.scaled(1.25));
    Surface { alpha: floor(iron.alpha + 0.5), ..iron }
}

/// Blown glass: unlit, streaked, and dirtier by the leads.
fn pane(p: V2, piece: Piece, colour: Colour, alpha: f32) -> Surface {
    let ripple = fractal(p.turned(chance(piece.id, 40)), [6, 20], 2, piece.id);
    let grime = slope(4.0, 0.0, piece.depth);
    let colour = colour * (1.0 + 0.16 * ripple + 0.12 * spread(piece.id, 41) - 0.18 * grime);
    Surface { glow: 1.0, alpha: alpha + 0.05 * ripple + 0.06 * grime, ..Surface::new(colour, 0.0) }
}

/// Sets lead along the joints of `glass`, and an iron frame round the opening.
fn leaded(p: V2, glass: Surface, depth: f32) -> Surface {
    let lead = Surface { gloss: 0.2, ..Surface::new(rgb(0x3a3a42), 0.0) };
    glass.fit(depth - 1.05, lead, 1.2, 1.05).fit(margin(p) - 4.0, iron(p, WROUGHT, 0.3, 168), 2.5, 1.5)
}

pub(super) fn glass(p: V2) -> Surface {
    let q = p - CENTRE;
    let inset = margin(p) - 13.0;
    let piece = if inset < 0.0 {
        let along = repeat(q.x.abs().min(q.y.abs()), 25.5).abs();
        Piece { depth: along.min(-inset), ..bond(q, [5, 5], 0.0, 169) }
    } else {
        let skew = v2(q.x / 25.5 + q.y / 34.0, q.x / 25.5 - q.y / 34.0);
        let joint = skew.map(|x| repeat(x, 1.0).abs() * 20.4);
        let id = hash(floor(skew.x + 8.0) as u32, floor(skew.y + 8.0) as u32);
        Piece { id, local: q, depth: joint.x.min(joint.y).min(inset) }
    };
    let tint = gradient(&[0xb8d8d0, 0xc8e0ec, 0xb4cce8], chance(piece.id, 0));
    let gleam = ease(0.55, 0.95, sin((p.x + p.y * 0.8) / 75.0)) * shoulder(piece.depth, 4.0);
    let glass = pane(p, piece, tint.mix(rgb(0xffffff), 0.6 * gleam), 0.16 + 0.12 * gleam);
    leaded(p, glass, piece.depth)
}

pub(super) fn stained(p: V2) -> Surface {
    let q = p - CENTRE;
    let radius = q.length();
    let inset = margin(p) - 12.0;
    let flame = emblem(q - v2(0.0, 1.0), 29.0);
    let shard = shards(p, [7, 7], 0.0, 170);
    // Which of `count` sectors this is, and how far its sides are.
    let sector = |count: f32| {
        let at = (q.angle() + 1.0) * count;
        ((at % count) as u32, repeat(at, 1.0).abs() / count * radius * std::f32::consts::TAU)
    };
    let (id, colour, depth) = if inset < 0.0 {
        let along = q.x.abs().min(q.y.abs()) + 7.5;
        let index = (along / 15.0) as u32;
        (index, rgb([0xf0b838, 0xd03040][index as usize % 2]), repeat(along, 15.0).abs())
    } else if flame < 0.0 {
        let heat = gradient(&[0xffe470, 0xffb030, 0xf06420], slope(24.0, -28.0, q.y));
        (1, heat, shard.depth + 0.5)
    } else if radius < 33.0 {
        let (index, side) = sector(8.0);
        let hollow = q.x.abs() < 7.0 && (0.0..22.0).contains(&q.y);
        if hollow { (1, rgb(0xfff4c8), radius) } else { (index, rgb(0xc82840), side) }
    } else if radius < 47.0 {
        let (index, side) = sector(16.0);
        let jewel = (q.turned(1.0 / 32.0).wedge(16.0) - v2(40.0, 0.0)).length() - 4.0;
        let colour = if jewel < 0.0 { 0xf8e8a8 } else { [0x30a878, 0x38b0c0][index as usize % 2] };
        (index, rgb(colour), side.min(jewel.abs() + 0.4))
    } else {
        (shard.id, gradient(&[0x2c58d0, 0x3880e0, 0x7848c8], chance(shard.id, 0)), shard.depth)
    };
    let outlines = [inset, flame, radius - 33.0, radius - 47.0].map(f32::abs);
    let depth = outlines.into_iter().fold(depth, f32::min);
    leaded(p, pane(p, Piece { id, local: q, depth }, colour * 1.15, 0.53), depth)
}

/// The signed distance to the opening of an archway that fills a texture, from the middle of its foot.
pub(super) fn arch_opening(q: V2) -> f32 {
    v2(q.x.abs() + 12.0, (q.y - 58.0).max(0.0)).length() - 59.0
}

/// A pointed arch of dressed stone in a wall, with `beyond` in its opening.
pub(super) fn archway(p: V2, beyond: Surface) -> Surface {
    let q = v2(p.x - CENTRE.x, 2.0 * CENTRE.y - p.y);
    let opening = arch_opening(q);
    let along = q.y.min(58.0) + 400.0 * v2(q.x.abs() + 12.0, (q.y - 58.0).max(0.0)).angle();
    let local = v2(opening - 6.5, repeat(along, 16.5));
    let id = hash(floor(along / 16.5 + 0.5) as u32, u32::from(q.x > 0.0));
    let voussoir =
        block(p, Piece { id, local, depth: -rectangle(local, v2(7.3, 8.6)) }, LIMESTONE * 1.12, 0.5);
    let keystone = rectangle(q - v2(0.0, 119.0), v2(7.0 + 0.18 * (q.y - 119.0), 9.0));
    let dressed =
        Surface::new(LIMESTONE * 1.15, 0.0).inlay(emblem(v2(q.x, 119.5 - q.y), 6.5), brass(p).raised(0.6));
    block(p, bond(p, [4, 8], 0.5, 169), GRANITE * 0.8, 0.8)
        .inlay(opening - 13.0, voussoir.raised(2.5))
        .inlay(opening, beyond)
        .fit(keystone, dressed, 7.0, 1.5)
}

/// An archway full of mist, with a light far inside it.
pub(super) fn portal(p: V2) -> Surface {
    let q = v2(p.x - CENTRE.x, 2.0 * CENTRE.y - p.y);
    let mist = fractal(warp(p, 3, 9.0, 149), [5, 2], 4, 150);
    let core = halo((q - v2(0.0, 44.0)).dot(v2(0.0, 0.45)).abs() + q.x.abs(), 42.0);
    let mote = shards(p, [9, 7], 0.0, 151);
    let spark = halo((mote.local * v2(1.0, 0.5)).length(), 1.2) * ease(0.5, 0.9, chance(mote.id, 0));
    let fringe = halo(arch_opening(q) + 3.0 * mist, 5.0);
    let light = 0.1 + 0.16 * mist + 0.7 * core + 0.3 * halo(q.y, 22.0) + 0.4 * fringe + 0.7 * spark;
    let colour = gradient(&[0x14123c, 0x38348c, 0x5878d8, 0x98d0ff, 0xf4fcff], light);
    archway(p, Surface { glow: 1.0, alpha: 0.72 + 0.12 * light.clamp(0.0, 1.0), ..Surface::new(colour, 0.0) })
}
