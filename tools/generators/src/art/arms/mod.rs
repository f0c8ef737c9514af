//! The player's weapons, measured in centimetres.
//!
//! A weapon's origin is the middle of the fist that holds it. The same model lies on the floor as a
//! pick-up and is seen in the hand.

mod glove;
pub(super) mod views;

use super::materials::{SOOT, ember, emblem};
use super::math::{V2, V3, ease, rectangle, repeat, rgb, sin, slope, v2, v3};
use super::model::{Frame, Model};
use super::noise::{blend, solid_noise};
use super::solid::{Part, Stuff, bone, cuboid, limb, oval};

const BLUED: Stuff = Stuff::Steel(rgb(0x687084));
const BRIGHT: Stuff = Stuff::Steel(rgb(0xc4cad4));

/// Walnut, with its grain along z.
fn stock(p: V3, distance: f32) -> Part {
    let figure = if distance < 0.3 { solid_noise(p * v3(3.0, 3.0, 0.22), 61) } else { 0.0 };
    Stuff::Glaze(rgb(0x80482c) * (1.0 + 0.22 * figure)).at(distance)
}

/// A section drawn out along z, with its ends eased.
fn drawn(section: f32, z: f32, from: f32, to: f32) -> f32 {
    let out = v2(section, (z - (from + to) / 2.0).abs() - (to - from) / 2.0).map(|x| x + 0.12);
    out.map(|x| x.max(0.0)).length() + out.x.max(out.y).min(0.0) - 0.12
}

fn octagon(p: V2, radius: f32) -> f32 {
    let p = p.abs();
    -blend(-p.x.max(p.y), -(p.x + p.y) * 0.707, 0.12) - radius
}

/// How deeply scrollwork is cut at a point of a plate, 0 to 1.
fn scrolls(p: V2) -> f32 {
    let curl = p.map(|x| repeat(x, 1.5).abs()) - v2(0.375, 0.375);
    slope(0.5, 0.95, sin(curl.length() * 3.4 + curl.angle())) * slope(0.48, 0.36, curl.length())
}

/// A hammer on a pivot at the origin, upright when it has fallen.
fn hammer(p: V3) -> Part {
    let flat = v2(p.z, p.y);
    let neck = flat.to_segment(v2(0.0, 0.0), v2(0.1, 2.1)) - 0.55;
    let spur = flat.to_segment(v2(0.5, 2.2), v2(-1.0, 3.1)) - 0.28;
    let knurl = 0.03 * sin(p.z * 4.0) * slope(2.4, 2.6, p.y);
    BRIGHT.at(drawn(blend(neck, spur, 0.6) + knurl, p.x, -0.4, 0.4))
}

/// A trigger in its guard, which is centred on the origin.
fn trigger(p: V3) -> Part {
    let guard = drawn((v2(p.z * 0.8, p.y).length() - 1.7).abs() - 0.2, p.x, -0.5, 0.5);
    Stuff::Brass.at(guard).and(BRIGHT.at(limb(p, (v3(0.0, 1.6, -0.8), 0.35), (v3(0.0, -0.6, -0.2), 0.25))))
}

/// Adds a revolver, whose hammer is `cocked` from 0 to 1, and returns the frame of its muzzle.
pub(super) fn pistol(model: &mut Model, fist: Frame, cocked: f32) -> Frame {
    const BORE: f32 = 7.6;
    model.add(fist, |p| {
        let grip = limb(v3(p.x * 1.25, p.y, p.z), (v3(0.0, 3.0, 0.6), 1.8), (v3(0.0, -4.5, -1.0), 2.3));
        stock(p, 0.8 * grip).and(Stuff::Brass.at(oval(p - v3(0.0, -6.0, -1.3), v3(2.2, 1.3, 2.7))))
    });
    model.add(fist, |p| {
        let body = cuboid(p - v3(0.0, 6.0, 6.0), v3(0.95, 3.2, 4.6), 0.6);
        let tang = limb(p, (v3(0.0, 3.4, 0.2), 1.4), (v3(0.0, 6.0, 2.4), 1.5));
        let shield = oval(p - v3(0.0, 6.2, 3.3), v3(2.35, 2.35, 1.5)).max(p.z - 3.5);
        let window = rectangle(v2(p.z - 6.2, p.y - 6.2), v2(2.7, 2.3));
        let slot = (p.x.abs() - 0.45).max(p.z - 2.4).max(5.6 - p.y);
        let groove = v2(p.x, p.y - 9.3).length() - 0.35;
        let frame = blend(blend(body, tang, 1.0), shield, 0.3).max(-window).max(-slot).max(-groove);
        let screw = (v3(p.x.abs(), p.y, p.z) - v3(1.25, 4.2, 1.2)).length() - 0.42;
        let cut = if frame < 0.2 { scrolls(v2(p.z + p.x.abs(), p.y)) } else { 0.0 };
        Stuff::Steel(rgb(0xc89c54) * (1.0 - 0.3 * cut)).at(frame + 0.015 * cut).and(BRIGHT.at(screw))
    });
    model.add(fist.at(v3(0.0, 6.2, 0.0)).roll(cocked / 6.0), |p| {
        let wedge = p.front().wedge(6.0);
        let flute = limb(v3(wedge.x, wedge.y, p.z), (v3(2.9, 0.0, 5.6), 0.72), (v3(2.9, 0.0, 9.5), 0.72));
        let drum = drawn(p.front().length() - 2.6, p.z, 3.7, 8.7).max(-flute);
        let vent = flute < 0.05 && wedge.y.abs() < 0.2 && (5.7..8.2).contains(&p.z);
        let skin = if (p.z - 4.4).abs() < 0.18 { Stuff::Brass } else { BLUED };
        (if vent { Stuff::Glow(ember(0.85 - 2.0 * wedge.y.abs())) } else { skin }).at(drum)
    });
    model.add(fist.at(v3(0.0, BORE, 0.0)), |p| {
        let section = octagon(p.front(), 1.25);
        let barrel = drawn(section, p.z, 10.0, 25.0).max(0.7 - p.front().length());
        let rod = bone(p - v3(0.0, -2.0, 10.0), 10.0, 0.8, 0.6);
        let bands = drawn((section - 0.05).abs() - 0.17, (p.z - 17.8).abs(), 5.9, 7.3);
        let sight = oval(p - v3(0.0, 1.6, 24.0), v3(0.2, 0.95, 0.9));
        BLUED.at(barrel).and(BRIGHT.at(rod)).and(Stuff::Brass.at(bands.min(sight)))
    });
    model.add(fist.at(v3(0.0, 6.2, 1.4)).pitch(-0.12 * cocked), hammer);
    model.add(fist.at(v3(0.0, 1.6, 4.6)), trigger);
    fist.at(v3(0.0, BORE, 25.0))
}

/// Adds a double-barrelled gun, `broken` open by so many turns, and returns the frame of its barrels.
/// That starts between the two breeches, and the muzzles are [`BARRELS`] along it.
pub(super) fn shotgun(model: &mut Model, fist: Frame, broken: f32, cocked: f32, loaded: bool) -> Frame {
    model.add(fist, |p| {
        let slim = v3(p.x * 1.15, p.y, p.z);
        let wrist = limb(slim, (v3(0.0, 2.2, 6.0), 2.5), (v3(0.0, -0.8, -3.0), 2.1));
        let butt = limb(v3(p.x * 2.0, p.y, p.z), (v3(0.0, -1.2, -5.0), 2.4), (v3(0.0, -5.5, -22.0), 5.4));
        let wood = blend(0.87 * wrist, 0.6 * butt, 1.5).max(-23.0 - p.z);
        if p.z < -22.0 { Stuff::Brass.at(wood) } else { stock(p, wood) }
    });
    model.add(fist, |p| {
        let half = v3(p.x.abs(), p.y, p.z);
        let action = cuboid(p - v3(0.0, 2.3, 10.5), v3(2.7, 2.0, 5.5), 1.1).max((p.z - 12.0).min(p.y - 3.0));
        let fences = oval(half - v3(1.65, 4.6, 11.9), v3(1.95, 1.95, 2.6)).max(p.z - 11.9);
        let body = blend(action, fences, 0.5);
        let cut = if body < 0.2 { scrolls(v2(p.z, half.x - p.y)) } else { 0.0 };
        let tang = limb(p, (v3(0.0, 5.5, 10.5), 0.75), (v3(0.0, 4.6, 5.5), 0.4));
        let lever = blend(tang, oval(p - v3(0.0, 4.8, 5.0), v3(0.8, 0.35, 1.1)), 0.4);
        Stuff::Steel(rgb(0xc89c54) * (1.0 - 0.3 * cut)).at(body + 0.015 * cut).and(BLUED.at(lever))
    });
    for side in [-1.0, 1.0] {
        model.add(fist.at(v3(2.5 * side, 3.6, 8.2)).pitch(0.03 - 0.11 * cocked), hammer);
    }
    model.add(fist.at(v3(0.0, -0.9, 7.0)), trigger);

    let barrels = fist.at(v3(0.0, 1.5, 15.5)).pitch(broken).at(v3(0.0, 3.1, -3.5));
    model.add(barrels, move |p| {
        let bore = v2(p.x.abs() - 1.65, p.y).length();
        let outside = bore - 1.6 - 0.18 * ease(14.0, 4.0, p.z);
        let tubes = drawn(outside.max(1.15 - bore), p.z, 0.0, BARRELS);
        let rib = drawn(rectangle(p.front() - v2(0.0, 0.6), v2(0.45, 1.0)), p.z, 0.0, BARRELS);
        let bands = [(0.0, 1.0), (12.0, 13.0), (BARRELS - 2.4, BARRELS - 0.6)]
            .map(|(from, to)| drawn((outside - 0.02).abs() - 0.14, p.z, from, to));
        let bead = (p - v3(0.0, 2.0, BARRELS - 1.5)).length() - 0.45;
        let plug = if loaded {
            (if bore < 0.35 { BLUED } else { Stuff::Brass }).at(drawn(bore - 1.35, p.z, -0.1, 1.0))
        } else {
            Stuff::Glow(SOOT * 0.5).at(drawn(bore - 1.3, p.z, 1.0, 2.0))
        };
        BLUED
            .at(tubes)
            .and(Stuff::Steel(rgb(0x565c6c) * (1.0 + 0.15 * sin(p.z * 1.5))).at(rib))
            .and(Stuff::Brass.at(bands.into_iter().fold(bead, f32::min)))
            .and(plug)
    });
    model.add(barrels, |p| {
        let wood = cuboid(p - v3(0.0, -1.9, 14.5), v3(4.1 - 0.03 * p.z, 2.0, 10.5), 1.6);
        stock(p, wood + 0.08 * ease(0.6, 1.0, sin(p.z / 1.6)))
    });
    barrels
}

/// The length of the shotgun's barrels.
const BARRELS: f32 = 42.0;

/// A shotgun's cartridge, which runs along z from its brass head at the origin.
pub(super) fn cartridge(p: V3) -> Part {
    let radius = p.front().length();
    let head = drawn(radius - 1.2, p.z, 0.0, 1.7).min(drawn(radius - 1.38, p.z, 0.0, 0.3));
    Stuff::Glaze(rgb(0xd03028)).at(drawn(radius - 1.12, p.z, 1.0, 6.2)).and(Stuff::Brass.at(head))
}

/// Adds a dagger, whose blade runs up from the fist with its edges fore and aft.
pub(super) fn knife(model: &mut Model, fist: Frame) {
    model.add(fist, |p| {
        let wrap = 0.08 * sin(p.y * 1.1 + p.plan().angle());
        let grip = limb(p, (v3(0.0, -5.0, 0.0), 1.4), (v3(0.0, 5.0, 0.0), 1.5)) + wrap;
        let pommel = oval(p - v3(0.0, -6.6, 0.0), v3(1.6, 1.7, 2.2));
        let half = v3(p.x.abs(), p.y, p.z.abs());
        let bow = v3(half.x, p.y - 0.06 * half.z * half.z.min(6.0), half.z);
        let quillons = limb(bow, (v3(0.0, 5.6, 0.0), 0.85), (v3(0.0, 5.6, 4.6), 0.45));
        let finials = (half - v3(0.0, 7.0, 4.8)).length() - 0.8;
        let boss = oval(p - v3(0.0, 6.0, 0.0), v3(1.3, 1.6, 1.7));
        let gem = half - v3(0.85, 6.1, 0.0);
        Stuff::Leather(rgb(0x603824))
            .at(grip)
            .and(Stuff::Brass.at(blend(0.85 * quillons, boss, 0.6).min(finials).min(pommel)))
            .and(Stuff::Glow(ember(0.42 + 0.5 * gem.y)).at(gem.length() - 0.75))
    });
    model.add(fist.at(v3(0.0, 6.0, 0.0)), |p| {
        let tip = slope(11.0, 22.0, p.y);
        let width = (2.0 + 0.25 * ease(3.0, 11.0, p.y)) * (1.0 - tip * tip);
        let bevel = p.x.abs() + 0.3 * (p.z.abs() - width);
        let fuller = limb(v3(p.x.abs(), p.y, p.z), (v3(0.85, 5.5, 0.0), 0.62), (v3(0.85, 14.0, 0.0), 0.48));
        let blade = bevel.max(p.x.abs() - 0.42).max(-fuller).max((p.y - 11.0).abs() - 11.0);
        let blade = blade.max(0.8 * (p.z.abs() - width));
        let etched = blade < 0.2 && emblem(v2(p.z, 3.2 - p.y), 1.3) < 0.0;
        let honed = 0.2 * slope(0.45, 0.35, width - p.z.abs()) - 0.25 * slope(0.05, 0.0, fuller);
        (if etched { Stuff::Brass } else { Stuff::Steel(rgb(0xb0b8c6) * (1.0 + honed)) }).at(blade)
    });
}
