//! The guard: a hulk in blackened plate and a rotting blue cloak, with a blunderbuss. A fire burns inside his armour.

use super::Action;
use super::skeleton::{Build, Pose, Skeleton};
use crate::art::effects::flash;
use crate::art::materials::{SOOT, ember, emblem};
use crate::art::math::{Colour, V3, ease, repeat, rgb, sin, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::{blend, solid_noise};
use crate::art::solid::{Part, Stuff, bone, cuboid, hoop, horn, limb, oval};

const PLATE: Stuff = Stuff::Steel(rgb(0x7c828e));
const TRIM: Stuff = Stuff::Steel(rgb(0xb08c50));
const HIDE: Stuff = Stuff::Leather(rgb(0x60442e));
const BLUE: Colour = rgb(0x34508c);

const BUILD: Build = Build {
    hip: v3(8.0, 48.0, 0.0),
    shoulder: v3(19.0, 32.0, 0.0),
    head: v3(0.0, 46.0, 4.0),
    arm: 17.0,
    leg: 23.0,
    girth: 11.0,
};

/// From the gun's grip to its muzzle.
const BARREL: f32 = 38.0;

pub(in crate::art) fn guard(model: &mut Model, ground: Frame, action: Action) {
    let mut pose = Pose::of(action);
    match action {
        Action::Idle => pose = Pose { lean: 0.015, feet: [v3(0.13, 0.0, -0.08), v3(0.13, 0.0, 0.1)], ..pose },
        Action::Walk(_) => {
            pose = Pose { lean: 0.028, feet: pose.feet.map(|foot| foot + v3(0.05, 0.0, 0.0)), ..pose }
        }
        Action::WindUp => pose = Pose { twist: -0.05, lean: 0.03, crouch: 0.1, nod: -0.03, ..pose },
        Action::Strike => pose = Pose { twist: -0.07, lean: -0.012, crouch: 0.11, ..pose },
        Action::Hurt | Action::Fall(_) => {
            pose.hands = pose.hands.map(|hand| hand * v3(0.75, 1.0, 1.0));
            pose.nod *= 0.4;
        }
    }
    let mut body = Skeleton::new(ground, BUILD, pose);
    let gun = take_up_gun(&mut body, action);
    let heat = if action == Action::Hurt { 1.0 } else { 0.8 * ease(1.0, 0.6, action.fallen()) };
    model.add(body.head, move |p| helmet(p, heat));
    model.add(body.trunk, move |p| cuirass(p, heat));
    model.add(body.trunk, pelt);
    model.add(body.hips, fauld);
    let billow = if matches!(action, Action::Walk(_)) { 0.03 } else { 0.012 - 0.03 * action.fallen() };
    model.add(body.trunk.at(v3(0.0, 36.0, -2.0)).pitch(billow - pose.lean), move |p| {
        cloak(p, action.flicker())
    });
    // The tabard rides on whichever knee is further forward.
    let knee = body.legs.map(|leg| body.hips.local(leg.lower.origin).z);
    model.add(body.hips.at(v3(0.0, 2.0, 11.5)).pitch(-0.005 * knee[0].max(knee[1]).max(0.0)), tabard);
    for (arm, side) in body.arms.into_iter().zip([-1.0, 1.0]) {
        model.add(body.trunk.mirrored(side).at(BUILD.shoulder).roll(0.06), pauldron);
        model.add(arm.upper, |p| mail(p, bone(p, BUILD.arm, 6.2, 5.0)));
        model.add(arm.lower, gauntlet);
    }
    for leg in body.legs {
        model.add(leg.upper, |p| {
            let thigh = bone(p, BUILD.leg, 7.6, 5.6);
            mail(p, thigh).and(PLATE.at((thigh - 1.0).max(-1.0 - p.y).max((p.z - 12.0).abs() - 7.0)))
        });
        model.add(leg.lower, greave);
        model.add(leg.end, |p| {
            let boot = limb(p, (v3(0.0, -1.0, -0.5), 5.8), (v3(0.0, -3.0, 9.5), 4.2)).max(-4.0 - p.y);
            Stuff::Iron(rgb(0x585a60)).at(boot + 0.12 * repeat(p.z, 3.5))
        });
    }
    model.add(gun, move |p| blunderbuss(p, action == Action::WindUp));
    if action == Action::Strike {
        model.flare(gun.at(v3(0.0, 0.0, BARREL + 5.0)), 17.0, |p| flash(p, 1));
    }
}

/// Puts his hands on the gun, and gives its frame.
fn take_up_gun(body: &mut Skeleton, action: Action) -> Frame {
    let (grip, aim) = match action {
        Action::Idle | Action::Walk(_) => (v3(-13.0, 8.0, 16.0), v3(1.0, 0.2, 0.45)),
        Action::WindUp => (v3(-7.0, 23.0, 17.0), v3(0.06, -0.03, 1.0)),
        Action::Strike => (v3(-7.0, 22.0, 12.0), v3(0.06, 0.06, 1.0)),
        Action::Hurt | Action::Fall(_) => {
            let fist = body.base.local(body.arms[0].end.point(v3(0.0, 0.0, 3.0)));
            let slack = v3(-0.3, 0.5 - 4.0 * action.fallen().min(0.1), 1.0)
                .mix(v3(0.1, -1.0, 0.0), ease(0.0, 0.9, action.fallen()));
            return body.base.aimed(fist, fist + slack, v3(-1.0, 0.0, 0.2));
        }
    };
    let gun = body.hips.aimed(grip, grip + aim, v3(0.0, 1.0, 0.0));
    body.reach(0, BUILD, gun.point(v3(-2.0, -3.0, -3.0)));
    body.reach(1, BUILD, gun.point(v3(3.5, -4.0, 17.0)));
    gun
}

fn blunderbuss(p: V3, primed: bool) -> Part {
    let radius = v2(p.x, p.y - 2.0).length();
    let bell = slope(24.0, BARREL, p.z);
    let outside = radius - 3.3 - 2.8 * bell * bell;
    let barrel =
        (0.8 * outside).max((p.z - BARREL / 2.0).abs() - BARREL / 2.0).max((-1.4 - outside).min(p.z - 30.0));
    let bands = (outside - 0.7).max(repeat(p.z - 3.0, 10.0).abs() - 1.1).max((p.z - 13.0).abs() - 12.0);
    let stock = horn(
        v3(p.x * 1.3, p.y, p.z),
        &[(v3(0.0, -5.0, -13.0), 4.4), (v3(0.0, -1.0, -2.0), 2.8), (v3(0.0, -1.0, 23.0), 3.0)],
    );
    let bore = if primed { ember(0.95 - 0.12 * radius) } else { SOOT * 0.5 };
    (if p.z > BARREL - 2.0 { TRIM } else { Stuff::Steel(rgb(0x585c64)) })
        .at(barrel)
        .and(TRIM.at(bands))
        .and(Stuff::Leather(rgb(0x845030)).at(0.8 * stock))
        .and(Stuff::Glow(bore).at((outside + 1.0).max((p.z - 33.0).abs() - 1.0)))
}

fn mail(p: V3, distance: f32) -> Part {
    Stuff::Iron(rgb(0x54565e) * (1.0 + 0.35 * sin(p.z / 2.4) * sin((p.x + p.y) / 2.4))).at(distance)
}

fn fire(heat: f32) -> Stuff {
    Stuff::Glow((SOOT * 0.5).mix(ember(heat), ease(0.1, 0.4, heat)))
}

/// A keeled helm with a scowling slit, a barred mouth and a pair of horns.
fn helmet(p: V3, heat: f32) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let keeled = v3(half.x + 0.3 * p.z.max(0.0), p.y, p.z * 0.88);
    let skull = limb(keeled, (v3(0.0, 3.0, 0.0), 7.8), (v3(0.0, -8.0, 0.6), 8.4)).max(-10.0 - p.y);
    let eyes = ((p.y - 0.2 - 0.36 * half.x).abs() - 1.25).max((half.x - 3.7).abs() - 2.7);
    let mouth = (repeat(p.x, 3.0).abs() - 0.55).max((p.y + 6.0).abs() - 2.2).max(half.x - 4.0);
    let brow = horn(half, &[(v3(0.0, 2.4, 8.0), 1.3), (v3(5.0, 4.6, 5.8), 1.3), (v3(7.8, 5.0, 0.0), 1.1)]);
    let comb = oval(p - v3(0.0, 5.0, -1.0), v3(1.3, 10.5, 9.5)).max(3.0 - p.y);
    let horns = horn(
        half,
        &[
            (v3(7.0, 5.0, 0.0), 2.8),
            (v3(12.5, 8.0, 1.0), 2.2),
            (v3(14.0, 13.0, 3.0), 1.4),
            (v3(12.0, 18.0, 5.0), 0.4),
        ],
    );
    let skin = match () {
        () if p.z > 1.0 && eyes < 0.0 => fire(heat * 1.05),
        () if p.z > 1.0 && mouth < 0.0 => fire(heat * 0.45),
        () if p.z > 1.0 && eyes < 0.9 => Stuff::Cloth(SOOT),
        () => PLATE,
    };
    skin.at(0.85 * skull).and(PLATE.at(brow.min(comb))).and(Stuff::Glaze(rgb(0xc8b898)).at(horns))
}

/// The keep's emblem has burnt through it.
fn cuirass(p: V3, heat: f32) -> Part {
    let keeled = v3(p.x, p.y, p.z + 0.16 * p.x.abs() * p.z.signum());
    let chest = oval(keeled - v3(0.0, 25.0, 1.0), v3(18.5, 14.5, 14.5));
    let belly = oval(p - v3(0.0, 8.0, 0.5), v3(13.5, 14.0, 11.0)) + 0.16 * repeat(p.y, 4.5);
    let brand = emblem(v2(p.x, 25.0 - p.y), 7.5).max(-p.z);
    let split = solid_noise(p * 0.16, 91).abs() - 0.05 * slope(15.0, 4.0, v2(p.x, p.y - 24.0).length());
    let skin = match () {
        () if brand < 0.0 => fire(heat * (0.62 - 0.14 * brand)),
        () if split < 0.0 && p.z > 0.0 => fire(heat * 0.5),
        () if brand < 1.4 => Stuff::Iron(rgb(0x443838)),
        () => PLATE,
    };
    skin.at(0.9 * chest.min(belly))
}

/// A wolfskin round his neck.
fn pelt(p: V3) -> Part {
    let collar = hoop(v3(p.x * 0.8, p.y + 0.3 * p.z, p.z + 1.0), 9.5, 38.5, 5.0);
    let tufts = solid_noise(p * v3(0.6, 0.25, 0.6), 92);
    Stuff::Cloth(rgb(0x70645c) * (1.0 + 0.4 * tufts)).at(0.7 * (collar + 1.5 * tufts))
}

fn fauld(p: V3) -> Part {
    let deep = v3(p.x, p.y, p.z * 1.25);
    let skirt = limb(deep, (v3(0.0, 4.0, 0.0), 12.5), (v3(0.0, -13.0, 0.0), 18.0)) + 0.2 * repeat(p.y, 5.0);
    let flasks = limb(v3(repeat(p.x, 4.5), p.y, p.z), (v3(0.0, 1.0, 10.5), 1.7), (v3(0.0, -4.0, 11.5), 1.9));
    PLATE.at(0.8 * skirt.max((p.y + 5.0).abs() - 8.0)).and(HIDE.at(0.85 * hoop(deep, 13.0, 3.6, 2.6))).and(
        TRIM.at(cuboid(p - v3(0.0, 3.6, 12.0), v3(3.6, 3.0, 1.4), 0.8)
            .min(flasks.max((p.x.abs() - 11.2).abs() - 4.4))),
    )
}

/// How much of a hem has rotted away, at some distance along it.
fn tatters(along: f32, seed: u32) -> f32 {
    5.0 * solid_noise(v3(along * 0.22, 0.0, 0.0), seed) + 2.2 * repeat(along, 4.6).abs()
}

fn tabard(p: V3) -> Part {
    let edge = (p.x.abs() - 6.5).max(0.5 * (tatters(p.x, 93) - 33.0 - p.y));
    let fold = 3.5 * slope(0.0, -12.0, p.y) + 0.6 * sin(p.x / 5.0);
    Stuff::Cloth(if (p.x.abs() - 5.0).abs() < 0.6 { rgb(0xb09050) } else { BLUE * 1.15 }).at(((p.z - fold)
        .abs()
        - 0.9)
        .max(edge)
        .max(p.y)
        * 0.8)
}

/// It hangs from the origin, round his back.
fn cloak(p: V3, phase: f32) -> Part {
    let drop = slope(0.0, -70.0, p.y);
    let round = v2(p.x * 0.62, p.z);
    let folds = sin(round.angle() * 13.0 + 0.25 * sin(phase + drop));
    let sheet = (round.length() - 11.5 - 6.5 * drop.sqrt() - 1.5 * folds * drop).abs() - 1.0;
    let hem = 0.5 * (1.5 * tatters(p.x, 94) - 72.0 - p.y);
    Stuff::Cloth(BLUE * (1.0 - 0.3 * drop)).at(0.7 * sheet.max(hem).max(p.y - 1.0).max(p.z + 1.0))
}

fn pauldron(p: V3) -> Part {
    let lame = |down: f32, size: f32| {
        oval(p - v3(1.0 + 0.45 * down, 1.0 - down, 0.0), v3(size, 8.5, size)).max(-1.0 - down - p.y)
    };
    let plates = lame(0.0, 11.0).min(lame(4.0, 9.6)).min(lame(8.0, 8.0));
    let spikes = limb(v3(p.x, p.y, p.z.abs()), (v3(4.0, 7.0, 3.5), 2.5), (v3(8.0, 16.0, 5.0), 0.4));
    (if (p.y + 0.2).abs() < 0.8 { TRIM } else { PLATE }).at(plates).and(PLATE.at(spikes))
}

fn gauntlet(p: V3) -> Part {
    let elbow = limb(p, (v3(0.0, 0.5, 0.0), 5.6), (v3(0.0, 5.5, -3.5), 1.2));
    let cuff = bone(p - v3(0.0, 0.0, 7.0), 8.0, 6.2, 3.8).max(6.0 - p.z);
    let fist = cuboid(p - v3(0.0, 0.0, 19.5), v3(4.2, 4.2, 4.4), 2.6) + 0.25 * sin(p.x / 2.4);
    PLATE.at(elbow.min(cuff)).and(HIDE.at(bone(p, 14.0, 4.6, 4.0))).and(Stuff::Iron(rgb(0x707078)).at(fist))
}

fn greave(p: V3) -> Part {
    let calf = blend(bone(p, 22.0, 5.2, 4.6), oval(p - v3(0.0, -1.0, 8.0), v3(6.4, 6.6, 8.5)), 2.0);
    let shin = (calf - 1.4 + 0.2 * p.x.abs()).max(-1.5 - p.y).max((p.z - 13.0).abs() - 8.5);
    let knee = limb(p, (v3(0.0, 2.0, 0.0), 5.4), (v3(0.0, 8.0, -2.0), 1.4));
    HIDE.at(calf).and(PLATE.at(shin.min(knee)))
}
