//! Rock, ice and earth for the demo's great open places. Each texture spans several cells.

use crate::art::materials::varied;
use crate::art::math::{Colour, V2, ease, gradient, halo, rgb, shoulder, sin, slope, v2, v3};
use crate::art::noise::{TILE, chance, fractal, noise, shards, spread, warp};
use crate::art::relief::Surface;

/// Rock that has sheared into facets of three sizes. `whole` goes once across the texture as `p` goes across a cell.
fn sheared(p: V2, whole: V2, colour: Colour, masses: [i32; 2], seed: u32) -> Surface {
    let bent = warp(whole, 6, 1.6, seed) + v2(0.0, whole.x);
    let mut rock = Surface::new(colour, 0.0);
    for (fineness, relief) in [(1, 0.5), (3, 0.6), (7, 0.4)] {
        let facet = shards(bent, masses.map(|n| n * fineness), 0.0, seed + fineness as u32);
        let lean = v2(spread(facet.id, 3), spread(facet.id, 4));
        // Each mass is lighter toward its top, and overhangs the one below it.
        let down = facet.local.y * (masses[1] * fineness) as f32 / TILE;
        let tone = 0.13 * (lean.x + lean.y) - 0.3 * down;
        rock.colour = varied(rock.colour, facet.id, 0.03) * (1.0 + relief * tone);
        rock.height += 0.5 * relief * facet.local.dot(lean) * shoulder(facet.depth, 0.6);
    }
    let grit = fractal(p, [10, 16], 4, seed + 20);
    let damp = ease(0.0, 0.7, fractal(whole, [13, 3], 3, seed + 21));
    rock.raised(0.8 * grit + 5.0 * fractal(whole, [5, 4], 2, seed + 22))
        .stained(rock.colour * v3(0.74, 0.76, 0.8), 0.5 * damp)
        .scaled(1.02 + 0.06 * grit)
}

pub(super) fn crag(p: V2) -> Surface {
    let whole = p * 0.25;
    let bed = v2(0.0, whole.y + 5.0 * fractal(whole, [2, 2], 3, 401));
    let strata = fractal(bed, [1, 9], 4, 402);
    let colour = gradient(&[0x7c7a7e, 0x88827c, 0x948878], 0.5 + 0.7 * strata);
    let lichen = ease(0.35, 0.7, fractal(whole, [8, 10], 4, 403));
    sheared(p, whole, colour, [6, 4], 404).raised(0.6 * strata).stained(rgb(0x84886c), 0.4 * lichen)
}

pub(super) fn cave(p: V2) -> Surface {
    let whole = p * (1.0 / 3.0);
    let colour = gradient(&[0x6c625e, 0x80705e, 0x8c7860], 0.5 + 0.7 * fractal(whole, [3, 5], 3, 431));
    sheared(p, whole, colour, [4, 4], 432)
}

/// Old ice, with a band for each winter and hollows that the melt has scooped.
pub(super) fn ice_wall(p: V2) -> Surface {
    let whole = p * 0.25;
    let bed = v2(0.0, whole.y + 6.0 * fractal(whole, [2, 1], 3, 461) + 3.0 * sin(whole.x / TILE));
    let bands = fractal(bed, [1, 7], 4, 462);
    let dust = halo(noise(bed, [1, 11], 463), 0.05) * ease(-0.3, 0.5, noise(whole, [4, 6], 464));
    let scoop = shards(warp(whole, 6, 1.5, 465), [10, 8], 0.0, 466);
    let fracture = shards(warp(whole, 9, 1.2, 467), [5, 2], 0.0, 468).depth;
    let split = ease(-0.1, 0.4, noise(whole, [5, 4], 469));
    let runs = fractal(whole, [48, 5], 2, 470);
    let hairs = halo(shards(warp(p, 8, 2.0, 472), [4, 3], 0.0, 473).depth, 0.9)
        * ease(-0.1, 0.5, noise(whole, [9, 9], 474));
    let air = shards(whole, [64, 64], 0.0, 475);
    let bubble = slope(0.4, -0.4, 4.0 * air.local.length() - 9.0 * (chance(air.id, 0) - 0.86 + 0.15 * bands));
    let flaws =
        0.3 * hairs + 0.25 * bubble + 0.07 * (ease(0.0, 0.03, bands) + ease(-0.3, -0.27, bands) - 1.0);
    let pale =
        0.52 + 0.36 * bands + 0.03 * runs + 0.06 * halo(scoop.depth, 0.8) - 0.4 * split * halo(fracture, 2.5);
    let colour =
        gradient(&[0x4480b4, 0x78b0d4, 0xb0d4e8, 0xe4f2fa], pale + flaws + 0.6 * split * halo(fracture, 0.3));
    let height =
        0.011 * scoop.local.dot(scoop.local) + 1.5 * bands + 0.15 * runs + 0.2 * fractal(p, [16, 16], 3, 471);
    Surface { gloss: 0.6, ..Surface::new(colour, height).stained(rgb(0x607890), 0.3 * dust) }
}

/// Clear ice with daylight somewhere behind it.
pub(super) fn ice_glow(p: V2) -> Surface {
    let whole = p * 0.5;
    let bent = warp(whole, 5, 2.0, 481);
    let (facet, deep) = (shards(bent, [5, 3], 0.0, 482), shards(bent, [8, 5], 0.0, 483));
    let slant = facet.local.dot(V2::heading(chance(facet.id, 0)));
    let flaws = 0.25 * halo(facet.depth, 0.6) + 0.1 * halo(deep.depth, 2.0);
    let light = 0.42 + 0.25 * fractal(whole, [3, 2], 4, 484) + 0.009 * slant + flaws;
    let colour = gradient(&[0x186890, 0x30a0b8, 0x78d8dc, 0xe0fff8], light);
    Surface { gloss: 0.8, glow: 0.25 + 0.5 * light.clamp(0.0, 1.0), ..Surface::new(colour, 0.1 * slant) }
}

/// Trodden earth, with pebbles in it.
pub(super) fn path(p: V2) -> Surface {
    let whole = p * 0.5;
    let (wear, grit) = (fractal(whole, [4, 4], 4, 491), fractal(p, [24, 24], 2, 492));
    let colour = gradient(&[0x806c54, 0x988060, 0xac9878], 0.5 + 0.55 * wear + 0.2 * grit);
    let pebble = shards(warp(whole, 24, 0.7, 493), [20, 20], 0.0, 494);
    let radius = 11.0 * (chance(pebble.id, 0) - 0.68) - 1.5 * wear;
    let stone = Surface::new(varied(rgb(0xa09888), pebble.id, 0.14), 0.0);
    Surface::new(colour, 0.8 * wear + 0.3 * grit).fit(2.0 * pebble.local.length() - radius, stone, 1.8, 2.0)
}
