//! Sprites of what the player shoots at or works: the straw dummy, the powder keg and the lever.

use super::effects::flash;
use super::materials::{GRANITE, OAK, SOOT, emblem, varied};
use super::math::{V3, floor, rectangle, repeat, rgb, sin, slope, v2, v3};
use super::model::{Frame, Model};
use super::noise::{blend, hash, solid_noise, spread};
use super::picture::Picture;
use super::solid::{Part, Stuff, cuboid, drum, hoop, limb, oval};

const IRON: Stuff = Stuff::Iron(rgb(0x585a62));
const STRAW: Stuff = Stuff::Timber(rgb(0xecc868));
const ROPE: Stuff = Stuff::Cloth(rgb(0x886038));

/// The dummy, `knocked` from 0 for upright to 1 for broken off its post.
pub(super) fn dummy(knocked: f32) -> Picture {
    let mut model = Model::new();
    let ground = Frame::WORLD.pitch(0.02 + 0.02 * knocked);
    model.add(ground.yaw(0.11), |p| {
        let feet = cuboid(p.spoked(4.0) - v3(7.0, 2.0, 0.0), v3(9.0, 2.0, 2.6), 0.7);
        Stuff::Timber(OAK).at(feet.min(drum(p, 2.8, 0.0, 15.0)))
    });
    let post = if knocked < 1.0 {
        ground.at(v3(0.0, 12.0, 0.0)).pitch(-0.2 * knocked).roll(0.1 * knocked)
    } else {
        ground.at(v3(-38.0, 5.0, -24.0)).yaw(-0.2).pitch(-0.25).yaw(0.06)
    };
    model.add(post, straw_body);
    model.add(post.at(v3(0.0, 68.0, 0.0)).roll(0.015 + 0.2 * knocked.min(0.3)), |p| {
        let sack = blend(oval(p, v3(8.0, 9.0, 7.5)), drum(p, 3.5, -13.0, 0.0), 2.0);
        let eye = v2(p.x.abs() - 3.4, p.y - 1.5).abs();
        let eyes = (eye.x - eye.y).abs() < 0.8 && eye.x < 1.9;
        let mouth = (p.y + 3.8 - 0.05 * p.x * p.x).abs() < 0.6 && p.x.abs() < 4.0;
        let tuft = limb(p.spoked(7.0), (v3(0.0, 8.0, 0.0), 1.6), (v3(4.0, 14.0, 0.0), 0.6));
        Stuff::Cloth(if (eyes || mouth) && p.z > 0.0 { SOOT } else { rgb(0xd0b488) })
            .at(sack)
            .and(STRAW.at(tuft))
            .and(ROPE.at(hoop(p, 4.2, -9.0, 1.2)))
    });
    // A blow knocks stalks loose.
    for id in (0..if knocked > 0.0 { 14 } else { 0 }).map(|n| hash(n, 81)) {
        let height = if knocked < 1.0 { 58.0 + 24.0 * spread(id, 1) } else { 1.0 };
        let stalk =
            ground.at(v3(30.0 * spread(id, 0), height, 12.0 + 6.0 * spread(id, 2))).yaw(spread(id, 3));
        let tip = v3(3.5, if knocked < 1.0 { 3.0 } else { 0.0 }, 0.0);
        model.add(stalk, move |p| STRAW.at(limb(p, (tip, 0.6), (tip * -1.0, 0.6))));
    }
    model.sprite()
}

fn straw_body(p: V3) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let stalks = solid_noise(p * v3(0.9, 0.08, 0.9), 82);
    let sack =
        cuboid(p - v3(0.0, 42.0, 0.0), v3(11.0 + 0.12 * (p.y - 42.0).clamp(-16.0, 16.0), 15.0, 8.0), 6.5);
    let ring = v2(p.x, p.y - 43.0).length();
    let paint = if ring > 10.0 || p.z < 0.0 {
        0xc8a878
    } else if sin(ring / 8.0 + 0.15) > -0.1 {
        0xd83830
    } else {
        0xf8f0e0
    };
    let skirt = limb(p, (v3(0.0, 28.0, 0.0), 6.0), (v3(0.0, 17.0, 0.0), 10.5)).max(17.0 + 3.0 * stalks - p.y);
    let wisps = solid_noise(p * v3(0.08, 0.9, 0.9), 83);
    let arms =
        limb(half, (v3(10.0, 52.0, 0.0), 3.4), (v3(27.0, 52.0, 0.0), 4.8)).max(half.x - 27.0 - 3.0 * wisps);
    let ties = hoop(v3(p.y - 52.0, half.x, p.z), 3.9, 20.0, 1.1).min(hoop(p, 7.0, 27.5, 1.4));
    Stuff::Cloth(rgb(paint))
        .at(sack)
        .and(STRAW.at(0.6 * (skirt + 0.8 * stalks)))
        .and(Stuff::Board(rgb(0xecc868)).at(0.6 * (arms + 0.7 * wisps)))
        .and(ROPE.at(ties))
        .and(Stuff::Timber(OAK).at(drum(p, 2.8, 0.0, 30.0)))
}

/// A red keg with a flame on its label and a lit fuse.
pub(super) fn keg() -> Picture {
    const STAVES: f32 = 16.0;
    let mut model = Model::new();
    let ground = Frame::WORLD.pitch(0.03);
    model.add(ground, |p| {
        let up = (p.y - 25.0).abs();
        let wall = p.plan().length() - 22.0 + 0.0075 * up * up;
        let round = p.plan().angle() * STAVES + 0.5;
        let seam = slope(0.1, 0.0, repeat(round, 1.0).abs());
        let label = if p.z > 0.0 { (p.x.abs() + up) * 0.707 - 10.0 } else { 1.0 };
        let paint = if label > 0.0 {
            varied(rgb(0xd4342a), floor(round + STAVES) as u32, 0.08) * (1.0 - 0.5 * seam)
        } else if label > -1.1 || emblem(v2(p.x, 25.5 - p.y), 8.0) < 0.0 {
            SOOT
        } else {
            rgb(0xffd840)
        };
        let staves = rectangle(v2(wall + 1.3 + 0.3 * seam, up), v2(1.3, 25.0));
        let bands = rectangle(v2(wall, (up - 19.5).abs() - 3.2), v2(0.5, 1.2)) - 0.4;
        let fuse = limb(p, (v3(0.0, 48.0, 0.0), 1.2), (v3(1.5, 56.0, 0.0), 1.1)).min(limb(
            p,
            (v3(1.5, 56.0, 0.0), 1.1),
            (v3(7.0, 59.0, 0.0), 1.0),
        ));
        Stuff::Timber(paint)
            .at(staves)
            .and(Stuff::Board(rgb(0xa83028)).at(drum(p, 16.5, 3.0, 48.5)))
            .and(IRON.at(bands.min(drum(p, 3.5, 48.0, 51.5))))
            .and(Stuff::Cloth(rgb(0xe0cca0)).at(fuse))
    });
    model.flare(ground.at(v3(8.0, 59.5, 0.0)), 6.0, |p| flash(p, 9));
    model.sprite()
}

/// A lever on a post. It is thrown from left to right, and its lamp turns from red to green.
pub(super) fn switch(on: bool) -> Picture {
    let (throw, lamp) = if on { (0.12, rgb(0x40f070)) } else { (-0.12, rgb(0xf83828)) };
    let mut model = Model::new();
    let ground = Frame::WORLD.pitch(0.025).yaw(-0.03);
    model.add(ground, move |p| {
        let tier = |middle: f32, half: f32, reach: f32| {
            cuboid(p - v3(0.0, middle, 0.0), v3(reach, half, reach - 2.0), 1.0)
        };
        let stone = tier(3.0, 3.0, 13.0).min(tier(20.0, 17.0, 9.0)).min(tier(37.0, 2.5, 12.5));
        let pivot = v2(p.x, p.y - 40.0);
        let teeth = pivot.length() - 10.0 - 0.8 * sin(pivot.angle() * 16.0);
        let quadrant = teeth.max((p.z + 2.5).abs() - 1.5).max(39.0 - p.y);
        let glass = p - v3(0.0, 25.0, 6.0);
        let bezel = v2(glass.front().length() - 5.2, glass.z - 1.5).length() - 1.3;
        let shine = slope(3.5, 0.0, (glass.front() - v2(-1.0, 1.0)).length());
        Stuff::Stone(GRANITE * 1.1)
            .at(stone + 0.25 * solid_noise(p * 0.3, 84))
            .and(Stuff::Brass.at(quadrant.min(bezel)))
            .and(Stuff::Glow(lamp.mix(rgb(0xffffff), 0.8 * shine)).at(glass.length() - 4.8))
    });
    model.add(ground.at(v3(0.0, 42.0, 1.5)).roll(throw), move |p| {
        Stuff::Steel(rgb(0xb0b6c0))
            .at(drum(p, 1.7, 0.0, 24.0).min(p.length() - 3.6))
            .and(Stuff::Glaze(lamp * 0.9).at((p - v3(0.0, 26.0, 0.0)).length() - 4.2))
    });
    model.sprite()
}
