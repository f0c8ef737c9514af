//! Sprites of carved stone: the statue and the free-standing arch.

use super::materials::{GRANITE, LIMESTONE, emblem, varied};
use super::math::{V2, V3, ease, floor, gradient, halo, rgb, sin, slope, v2, v3};
use super::noise::{blend, chance, fractal, hash, shards, solid_noise};
use super::picture::{Picture, Pixel};
use super::solid::{Part, Stuff, View, cuboid, egg, limb};

const PLINTH: f32 = 30.0;

/// A hooded warden, resting both hands on a sword.
pub(super) fn statue() -> Picture {
    View { size: [56, 152], pitch: 0.012, lift: 1.6 }.render(|p| {
        let p = p.spun(-0.018);
        let figure = p - v3(0.0, PLINTH, 0.0);
        plinth(p).and(warden(figure)).and(sword(figure - v3(0.0, 0.0, 17.5)))
    })
}

fn plinth(p: V3) -> Part {
    let tier = |middle: f32, half: f32, reach: f32| {
        cuboid(p - v3(0.0, middle, 0.0), v3(reach, half, reach - 3.0), 1.0)
    };
    let steps = tier(3.0, 3.0, 25.0).min(tier(7.0, 1.6, 23.0)).min(tier(PLINTH - 2.2, 2.2, 24.0));
    let stone = steps.min(tier(16.0, 12.0, 21.0)) + 0.25 * solid_noise(p * 0.3, 21);
    let badge = emblem(v2(p.x, 16.0 - p.y), 7.5).max((p.z - 18.0).abs() - 1.0);
    let tablet = cuboid(p - v3(0.0, 16.5, 19.0), v3(16.0, 6.8, 2.2), 0.5);
    Stuff::Stone(GRANITE * 0.95).at(stone.max(-tablet)).and(Stuff::Brass.at(badge))
}

fn warden(p: V3) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let round = p.plan().angle();
    let drape = sin(round * 13.0 + 0.5 * solid_noise(p * 0.06, 22)) * slope(75.0, 10.0, p.y);
    let deep = v3(p.x, p.y, p.z * 1.25);
    let robe = limb(deep, (v3(0.0, 0.0, 0.0), 16.5), (v3(0.0, 70.0, 0.0), 9.5)) + 1.1 * drape;
    let chest = egg(p - v3(0.0, 80.0, 0.0), v3(13.5, 16.0, 9.5));
    let cloak = limb(deep, (v3(0.0, 2.0, -5.0), 21.5), (v3(0.0, 82.0, -3.0), 15.5)) + 1.2 * drape;
    let cloak = cloak.max(p.z - 1.0).max(p.y - 90.0);

    let elbow = v3(17.5, 70.0, 5.0);
    let upper = limb(half, (v3(15.5, 87.0, 0.0), 5.2), (elbow, 4.8));
    let forearm = limb(half, (elbow, 4.8), (v3(7.0, 69.0, 14.5), 4.0));
    let sleeve = limb(half, (v3(13.0, 67.0, 8.5), 4.6), (v3(13.5, 52.0, 8.0), 1.8));
    let arms = blend(upper.min(forearm), sleeve, 3.0) + 0.35 * sin((half.x + p.y * 0.4) / 4.5);
    let hands = egg(half - v3(2.4, 69.5, 17.5), v3(3.8, 4.2, 3.6)) + 0.2 * sin(p.y / 2.2);
    let lame = |drop: f32| {
        egg(half - v3(14.5 + 0.5 * drop, 89.5 - drop, 0.0), v3(8.2, 5.8, 8.0)).max(87.5 - drop - p.y)
    };
    let pauldrons = lame(0.0).min(lame(3.6)).min(lame(7.2));
    let cowl = egg(p - v3(0.0, 93.0, 1.5), v3(11.0, 7.0, 10.5)) + 0.4 * sin((p.y - 0.06 * p.x * p.x) / 3.6);

    let peak = limb(p, (v3(0.0, 106.0, 0.0), 8.5), (v3(0.0, 117.5, 2.0), 1.5));
    let hood = blend(egg(p - v3(0.0, 104.0, 0.5), v3(10.0, 11.5, 10.5)), peak, 2.0);
    let hollow = egg(v3(half.x + 0.35 * (p.y - 103.0).max(0.0), p.y - 104.0, p.z - 9.0), v3(6.4, 9.5, 9.0));
    let head = blend(hood, cowl, 2.0).max(-hollow);
    let eyes = egg(half - v3(2.4, 104.5, 2.0), v3(1.3, 0.8, 1.5));

    let body = blend(robe, chest, 4.0).min(cloak).min(arms).min(hands).min(pauldrons).min(head).max(-p.y);
    let shadow = ease(0.6, 0.0, hollow) * ease(8.5, 5.0, p.z);
    Stuff::Stone(rgb(0xa4a29e) * (1.0 - 0.85 * shadow)).at(body).and(Stuff::Glow(rgb(0xffa838)).at(eyes))
}

fn sword(p: V3) -> Part {
    let width = (1.9 + 0.022 * p.y).min(0.5 * p.y + 0.3);
    let blade = ((p.x.abs() * 0.5 + p.z.abs() - width * 0.5) * 0.85).max(p.y - 59.0).max(-p.y);
    let guard = limb(v3(p.x.abs(), p.y, p.z), (v3(0.0, 60.5, 0.0), 1.9), (v3(9.5, 58.5, 0.0), 1.3));
    let grip = limb(p, (v3(0.0, 60.0, 0.0), 1.5), (v3(0.0, 75.0, 0.0), 1.5));
    let pommel = (p - v3(0.0, 76.0, 0.0)).length() - 2.6;
    Stuff::Iron(rgb(0x9ca4b0)).at(blade).and(Stuff::Brass.at(guard.min(grip).min(pommel)))
}

/// The height at which the arch leaves its piers.
const SPRINGING: f32 = 66.0;
/// Half the width of the opening.
const SPAN: f32 = 37.0;

/// The signed distance to the arch's opening.
fn opening(p: V2) -> f32 {
    v2(p.x, (p.y - SPRINGING).max(0.0)).length() - SPAN
}

pub(super) fn doorway() -> Picture {
    let arch = View::level([128, 128]).render(|p| {
        let from_centre = p.front() - v2(0.0, SPRINGING);
        let out = opening(p.front());
        // Stones are counted along the arch from its keystone.
        let (along, size) = if p.y > SPRINGING {
            (from_centre.swapped().angle() * 22.0, from_centre.length() * 0.286)
        } else {
            ((5.5 - from_centre.y / 16.5).copysign(p.x), 16.5)
        };
        let index = floor(along + 0.5);
        let id = hash((index + 20.0) as u32, 23);
        let breadth = if index == 0.0 { 12.5 } else { 9.0 + 1.6 * index.rem_euclid(2.0) };
        let local = v3(out - breadth, (along - index) * size, p.z);
        let block = cuboid(local, v3(breadth, size / 2.0 - 0.1, 8.5 + chance(id, 0) + breadth * 0.2), 2.2);
        let core = cuboid(v3(out - 8.5, 0.0, p.z), v3(7.5, 1.0, 8.0), 0.0);
        let pier = p.x.abs() - SPAN - 11.5;
        let foot = cuboid(v3(pier, p.y - 4.0, p.z), v3(15.0, 5.5, 15.0), 2.0);
        let impost = cuboid(v3(pier, p.y - SPRINGING + 2.0, p.z), v3(13.5, 3.2, 14.5), 1.5);
        let rough = 0.55 * solid_noise(p * 0.2, 24) + 0.25 * solid_noise(p * 0.55, 25);
        let badge = emblem(v2(p.x, 115.0 - p.y), 8.0).max((p.z - 11.0).abs() - 2.5);
        Stuff::Stone(varied(GRANITE, id, 0.1))
            .at(block + rough)
            .and(Stuff::Stone(GRANITE * 0.5).at(core))
            .and(Stuff::Stone(LIMESTONE).at(foot.min(impost) + 0.7 * rough))
            .and(Stuff::Glow(rgb(0xb4a4ff)).at(badge))
    });
    arch.over(&Picture::sprite([128, 128], veil))
}

/// A dark mist that brightens where it meets the stone.
fn veil(p: V2) -> Pixel {
    let edge = opening(p);
    if edge > 3.0 {
        return Pixel::CLEAR;
    }
    let q = (p - v2(0.0, 52.0)) * v2(1.0, 0.75);
    let mist = fractal(q.turned(0.9 * halo(q.length(), 48.0)), [5, 5], 3, 26);
    let mote = shards(p, [10, 10], 0.0, 27);
    let spark = halo(mote.local.length(), 1.3) * ease(0.5, 0.9, chance(mote.id, 0));
    let rim = halo(edge.max(-p.y - 4.0) + 4.0 * mist, 10.0);
    let light =
        0.08 + (0.2 + 0.3 * mist + 0.16 * halo(mist, 0.1)) * ease(0.0, 28.0, q.length()) + 0.55 * rim + spark;
    Pixel::opaque(gradient(&[0x0c0a1e, 0x281c5c, 0x5840b4, 0x9488f4, 0xe0e4ff], light))
}
