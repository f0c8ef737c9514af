//! Textures that give a room a look of its own: desert stone, snow, the forge, marble and the crypt.

use super::materials::{SOOT, block, brass, ember, iron, varied, weathered};
use super::math::{
    V2, diamond, ease, floor, gradient, halo, rectangle, repeat, rgb, shoulder, sin, slope, v2,
};
use super::noise::{TILE, blend, bond, chance, fractal, hash, noise, shards, slabs, spread, warp};
use super::relief::Surface;

pub(super) fn sandstone(p: V2) -> Surface {
    const COURSES: &[[u8; 4]] = &[
        [8, 0, 70, 36],
        [78, 0, 58, 36],
        [40, 36, 62, 34],
        [102, 36, 66, 34],
        [20, 70, 128, 22],
        [0, 92, 56, 36],
        [56, 92, 72, 36],
    ];
    let piece = slabs(warp(p, 5, 1.0, 231), COURSES, 3.0, 232);
    let strata = fractal(warp(p, 3, 4.0, piece.id), [1, 14], 3, piece.id);
    let colour = gradient(&[0xb07c50, 0xc49c68, 0xd0b484], 0.5 + 0.6 * strata);
    let wall = block(p, piece, colour * 0.96, 0.55).raised(0.5 * strata);
    // The narrow course is carved with a row of lozenges.
    let frieze = v2(repeat(p.x - 12.0, 16.0), p.y - 81.0);
    let lozenge = diamond(frieze, v2(7.0, 6.5));
    let carved = wall.groove(lozenge, 1.3).stained(rgb(0xa85c40), 0.6 * slope(-1.5, -2.2, lozenge));
    carved.stained(rgb(0x9c7c54), 0.7 * slope(1.4, 0.5, piece.depth))
}

pub(super) fn snow(p: V2) -> Surface {
    let drifts = fractal(p, [3, 4], 3, 233);
    let ripples = sin(warp(p, 3, 9.0, 234).dot(v2(2.0, 7.0)) / TILE) * ease(-0.4, 0.5, noise(p, [3, 3], 235));
    let crust = fractal(p, [34, 34], 2, 236);
    let flake = shards(p, [14, 14], 0.0, 237);
    let glitter = slope(1.1, 0.3, flake.local.length()) * ease(0.5, 0.9, chance(flake.id, 0));
    let colour = gradient(&[0xa8bcd8, 0xccd8e8, 0xe4eaf2], 0.55 + 0.45 * drifts + 0.1 * ripples);
    Surface::new(colour, 2.6 * drifts + 0.45 * ripples + 0.14 * crust).glowing(rgb(0xffffff), glitter)
}

pub(super) fn forge(p: V2) -> Surface {
    const PLATES: &[[u8; 4]] = &[
        [0, 0, 80, 44],
        [80, 0, 48, 44],
        [24, 44, 48, 40],
        [72, 44, 80, 40],
        [0, 84, 44, 44],
        [44, 84, 84, 44],
    ];
    let plate = slabs(p, PLATES, 4.0, 238);
    let heat = 0.62 + 0.35 * fractal(p, [4, 4], 2, 239);
    let [_, _, width, height] =
        PLATES[(0..6).position(|n| hash(n, 238) == plate.id).unwrap_or(0)].map(f32::from);
    let mut sheet = iron(p, varied(rgb(0x5c5a62), plate.id, 0.08), 0.05, plate.id)
        .raised(2.5 * shoulder(plate.depth - 1.6, 2.5))
        .stud(
            plate.local.abs() - v2(width, height) * 0.5 + v2(8.0, 8.0),
            2.4,
            iron(p, rgb(0x848088), 0.0, 240),
        );
    if width > 80.0 {
        let slot = rectangle(v2(repeat(plate.local.x, 9.0), plate.local.y), v2(0.5, 9.0)) - 1.4;
        let slot = slot.max(plate.local.x.abs() - 22.0);
        sheet = sheet.inlay(slot, Surface::new(SOOT, 0.0).glowing(ember(0.55 + 0.025 * plate.local.y), 1.0));
    }
    let seam = Surface::new(SOOT, 0.0).glowing(ember(heat + 0.15 - 0.15 * plate.depth.max(0.0)), 1.0);
    seam.inlay(
        1.6 - plate.depth,
        sheet.glowing(ember(0.55 * heat), 0.8 * heat * halo(plate.depth - 1.6, 3.5)),
    )
}

pub(super) fn marble(p: V2) -> Surface {
    let slab = bond(p, [2, 2], 0.0, 241);
    let q = warp(p, 3, 13.0, slab.id);
    let veins = halo(noise(v2(q.x + q.y, q.y), [3, 1], slab.id), 0.07);
    let hairs = halo(noise(q, [5, 6], hash(slab.id, 1)), 0.05);
    let cloud = fractal(q, [4, 4], 4, hash(slab.id, 2));
    let colour = (rgb(0xccc8c2) * (1.0 + 0.07 * cloud + 0.03 * spread(slab.id, 3)))
        .mix(rgb(0x70788c), 0.6 * veins)
        .mix(rgb(0xa89068), 0.35 * hairs);
    let face = Surface { gloss: 0.5, ..Surface::new(colour, 1.2 * shoulder(slab.depth - 0.8, 1.5)) };
    let cabochon = diamond(p.map(|x| repeat(x, 64.0)), v2(9.0, 9.0));
    face.fit(slab.depth - 0.9, brass(p), 0.9, 0.6)
        .fit(cabochon - 1.3, brass(p), 1.5, 0.8)
        .inlay(cabochon, Surface::new(rgb(0x3c6458) * (1.0 + 0.4 * cloud + 0.5 * hairs), 1.2))
}

pub(super) fn crypt(p: V2) -> Surface {
    let wall = weathered(p, block(p, bond(warp(p, 6, 1.0, 242), [4, 8], 0.5, 243), rgb(0x8c9088), 0.9), 244);
    let id = hash(floor(p.x / 64.0) as u32 + 2 * floor(p.y / 64.0) as u32, 245);
    let q = p.map(|x| repeat(x - 32.0, 64.0));
    let arch = (v2(q.x, q.y.min(0.0)).length() - 21.0).max(q.y - 22.0);
    let joint = if q.y < 0.0 { repeat(q.angle(), 1.0 / 14.0) * 150.0 } else { repeat(q.y, 11.0) };
    let dressed = Surface::new(rgb(0xa0a094) * (1.0 + 0.15 * fractal(p, [14, 14], 3, 246)), 0.0);
    let recess = Surface::new(rgb(0x4c4846) * (1.0 + 0.3 * noise(p, [12, 12], 247)), -4.0);
    let niche = wall.fit(arch - 5.5, dressed.groove(joint, 0.9), 3.8, 1.5).inlay(arch, recess).fit(
        rectangle(q - v2(0.0, 24.5), v2(28.0, 2.6)),
        dressed,
        5.0,
        1.3,
    );
    let ivory = Surface::new(rgb(0xe0d4b4) * (1.0 + 0.14 * fractal(p, [12, 12], 2, 248)), 0.0);
    let bones = [-0.035, 0.03].into_iter().fold(niche, |under, lean| {
        let along = (q - v2(0.0, 16.0)).turned(lean).abs();
        let shaft = along.to_segment(v2(0.0, 0.0), v2(15.0, 0.0)) - 1.6;
        under.fit(
            blend(shaft, (along - v2(16.0, 1.5)).length() - 2.0, 1.5),
            ivory.scaled(0.9),
            0.5 + 20.0 * lean,
            1.8,
        )
    });
    skull(bones, (q - v2(3.0 * spread(id, 0), 2.0)).turned(0.04 * spread(id, 1)), ivory)
}

/// Sets a skull on a surface, given the offset from between its eyes.
fn skull(under: Surface, q: V2, ivory: Surface) -> Surface {
    let outline =
        blend((q + v2(0.0, 3.0)).length() - 10.5, rectangle(q - v2(0.0, 8.0), v2(3.5, 3.5)) - 2.5, 2.0);
    let sockets =
        (v2(q.x.abs() - 4.4, q.y * 1.1).length() - 3.1).min(diamond(q - v2(0.0, 5.0), v2(1.7, 2.6)));
    let teeth = repeat(q.x, 2.6).abs().max((q.y - 10.5).abs() - 2.0).min((q.y - 10.5).abs());
    under.fit(outline, ivory.groove(teeth, 0.7), 4.0, 5.0).inlay(sockets, Surface::new(SOOT, 1.0))
}
