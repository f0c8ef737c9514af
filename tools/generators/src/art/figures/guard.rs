//! The guard: a soldier in plate, with a blue tabard and a pistol.

use super::Action;
use super::skeleton::{HUMAN, Pose, Skeleton};
use crate::art::arms::pistol;
use crate::art::effects::flash;
use crate::art::materials::{SOOT, emblem};
use crate::art::math::{Colour, V3, rgb, sin, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::blend;
use crate::art::solid::{Part, Stuff, bone, cuboid, hoop, limb, oval};

const PLATE: Stuff = Stuff::Steel(rgb(0xb4bac6));
const HIDE: Stuff = Stuff::Leather(rgb(0x7c5234));
const BLUE: Colour = rgb(0x3462b8);
const HOSE: Stuff = Stuff::Cloth(rgb(0x4c5470));

pub(in crate::art) fn guard(model: &mut Model, ground: Frame, action: Action) {
    let mut pose = Pose::of(action);
    match action {
        Action::Idle | Action::Walk(_) => pose.hands[0] = v3(0.2, -0.58, 0.45 + 0.2 * pose.hands[0].z),
        Action::WindUp => {
            pose = Pose { twist: 0.05, hands: [v3(-0.12, 0.0, 0.98), v3(0.3, -0.7, 0.1)], ..pose }
        }
        Action::Strike => {
            pose =
                Pose { twist: 0.03, lean: -0.018, hands: [v3(-0.1, 0.04, 0.9), v3(0.42, -0.62, 0.0)], ..pose }
        }
        Action::Hurt | Action::Fall(_) => {}
    }
    let body = Skeleton::new(ground, HUMAN, pose);
    model.add(body.head, move |p| helmet(p, action.fallen() < 0.8));
    model.add(body.trunk, cuirass);
    model.add(body.hips, belt);
    for (way, turn) in [(1.0, 0.0), (-1.0, 0.5)] {
        // The tabard's flaps ride on whichever knee is further their way.
        let knee = body.legs.map(|leg| way * body.hips.local(leg.lower.origin).z);
        model.add(
            body.hips.yaw(turn).at(v3(0.0, 2.0, 7.2)).pitch(-0.007 * knee[0].max(knee[1]).max(0.0)),
            flap,
        );
    }
    for (arm, side) in body.arms.into_iter().zip([-1.0, 1.0]) {
        model.add(body.trunk.mirrored(side).at(HUMAN.shoulder).roll(0.06), pauldron);
        model.add(arm.upper, |p| Stuff::Cloth(BLUE).at(bone(p, 14.5, 4.3, 3.5) + 0.2 * sin(p.z / 4.0)));
        model.add(arm.lower, |p| {
            let cuff = bone(p - v3(0.0, 0.0, 9.5), 4.0, 4.0, 2.6).max(9.0 - p.z);
            PLATE
                .at(bone(p, 11.0, 3.6, 2.9).min((p - v3(0.0, 1.0, 0.0)).length() - 4.0))
                .and(HIDE.at(cuff.min(cuboid(p - v3(0.0, 0.0, 16.5), v3(2.9, 3.1, 3.3), 2.2))))
        });
    }
    for leg in body.legs {
        model.add(leg.upper, |p| {
            let thigh = bone(p, 21.0, 5.6, 4.0);
            HOSE.at(thigh).and(PLATE.at((thigh - 0.7).max(-p.y).max((p.z - 11.5).abs() - 6.0)))
        });
        model.add(leg.lower, |p| {
            let calf = blend(bone(p, 20.0, 3.7, 3.0), oval(p - v3(0.0, -0.8, 7.0), v3(4.3, 4.6, 7.0)), 2.0);
            HIDE.at(calf)
                .and(PLATE.at((calf - 0.6).max(-1.0 - p.y).max((p.z - 11.0).abs() - 7.5)))
                .and(Stuff::Brass.at(oval(p - v3(0.0, 2.0, 0.0), v3(3.9, 3.4, 4.0))))
        });
        model.add(leg.end, |p| {
            let boot = limb(p, (v3(0.0, -1.2, -0.5), 4.0), (v3(0.0, -2.6, 7.0), 3.0)).max(-4.0 - p.y);
            (if p.z > 4.0 { PLATE } else { HIDE }).at(boot)
        });
    }

    let wrist = body.arms[0].end;
    let fist = body.base.local(wrist.point(v3(0.0, 0.0, 2.0)));
    let aim = match action {
        Action::WindUp => v3(0.08, 0.0, 1.0),
        Action::Strike => v3(0.08, 0.16, 1.0),
        Action::Idle | Action::Walk(_) => v3(0.45, -0.25, 1.0),
        Action::Hurt | Action::Fall(_) => fist - body.base.local(body.arms[0].lower.origin),
    };
    let gun = body.base.aimed(fist, fist + aim, v3(0.0, 1.0, 0.2)).scaled(0.85);
    let muzzle = pistol(model, gun, 1.0);
    if action == Action::Strike {
        model.flare(muzzle.at(v3(0.0, 0.0, 6.0)), 16.0, |p| flash(p, 1));
    }
}

fn helmet(p: V3, alive: bool) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    // The visor comes to a keel in front.
    let skull = limb(
        v3(half.x + 0.22 * p.z.max(0.0), p.y, p.z * 0.92),
        (v3(0.0, 1.5, 0.0), 6.8),
        (v3(0.0, -4.0, 0.4), 6.3),
    );
    let skull = skull.max(-7.5 - p.y);
    let slit = ((p.y - 0.2 - 0.12 * half.x).abs() - 1.3)
        .min((half.x - 0.9).max((p.y + 3.0).abs() - 3.0))
        .max(2.0 - p.z);
    let face = if alive && v2(half.x - 2.7, p.y - 0.5).length() < 1.35 { rgb(0xffc048) } else { SOOT * 0.6 };
    let brim = oval(p - v3(0.0, 3.0 + 0.04 * p.z * p.z.abs() * 0.3, 0.0), v3(9.2, 1.1, 10.0));
    let round = v2(p.y - 3.0, p.z + 2.0);
    let plume =
        oval(v3(p.x, round.x, round.y), v3(2.2, 10.5, 10.5)).max(-0.5 * p.z - 4.0 - p.y).max(p.z - 4.5);
    let hairs = sin(round.angle() * 22.0);
    (if slit < 0.0 { Stuff::Glow(face) } else { PLATE })
        .at(skull)
        .and(Stuff::Brass.at(brim))
        .and(Stuff::Cloth(rgb(0xd83a30) * (1.0 + 0.12 * hairs)).at(plume + 0.25 * hairs))
}

fn cuirass(p: V3) -> Part {
    let chest = oval(p - v3(0.0, 20.5, 0.8), v3(12.0, 11.5, 8.8));
    let shell = blend(chest, oval(p - v3(0.0, 7.0, 0.0), v3(8.6, 10.0, 6.6)), 3.0);
    let across = p.x.abs() - 4.6 - 0.1 * p.y;
    let badge = p.z > 0.0 && emblem(v2(p.x, 19.0 - p.y), 6.5) < 0.0;
    let dye = if badge || across > -1.0 { rgb(0xf0c050) } else { BLUE };
    PLATE
        .at(shell.min(hoop(p, 4.4, 31.5, 2.2)))
        .and(Stuff::Cloth(dye).at((shell - 0.5).max(across).max(p.y - 29.0).max(2.0 - p.y)))
}

fn belt(p: V3) -> Part {
    let deep = v3(p.x, p.y, p.z * 1.25);
    let skirt = limb(deep, (v3(0.0, 3.0, 0.0), 8.6), (v3(0.0, -8.0, 0.0), 12.0)).max((p.y + 2.5).abs() - 5.5);
    let pouch = cuboid(p - v3(9.5, 0.5, 3.0), v3(2.4, 3.2, 2.8), 1.4);
    Stuff::Steel(rgb(0x9ca2b0) * (1.0 + 0.2 * sin(p.y / 3.6)))
        .at(0.85 * skirt)
        .and(HIDE.at((0.85 * hoop(deep, 8.4, 3.6, 2.0)).min(pouch)))
        .and(Stuff::Brass.at(cuboid(p - v3(0.0, 3.6, 8.0), v3(2.4, 2.2, 1.0), 0.6)))
}

fn flap(p: V3) -> Part {
    let edge = (p.x.abs() - 4.8).max(0.6 * p.x.abs() - 21.0 - p.y);
    let fold = 1.8 * slope(0.0, -8.0, p.y) + 0.4 * sin(p.x / 5.0);
    Stuff::Cloth(if edge > -1.1 { rgb(0xf0c050) } else { BLUE })
        .at(((p.z - fold).abs() - 0.8).max(edge).max(p.y) * 0.85)
}

fn pauldron(p: V3) -> Part {
    let cap = oval(p - v3(0.5, 0.8, 0.0), v3(7.0, 5.6, 6.6)).max(-0.6 - p.y);
    let lame = oval(p - v3(2.0, -2.0, 0.0), v3(6.0, 5.0, 5.8)).max(-4.2 - p.y);
    (if p.y < 0.8 { Stuff::Brass } else { PLATE }).at(cap).and(PLATE.at(lame))
}
