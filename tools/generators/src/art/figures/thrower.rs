//! The thrower: a gaunt priest of the fire, in a stag's skull and a red robe that smoulders at the hem.

use super::Action;
use super::skeleton::{Build, Pose, Skeleton};
use crate::art::effects::{fireball, flash};
use crate::art::lights::flame;
use crate::art::materials::{SOOT, ember, emblem};
use crate::art::math::{Colour, V3, ease, repeat, rgb, sin, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::{blend, solid_noise};
use crate::art::solid::{Part, Stuff, bone, hoop, horn, limb, oval};

const RED: Colour = rgb(0xa42c28);
const CHAR: Colour = rgb(0x3c3238);
const BONE: Stuff = Stuff::Glaze(rgb(0xe8dcc0));

const BUILD: Build = Build {
    hip: v3(6.5, 50.0, 0.0),
    shoulder: v3(14.0, 30.0, 0.0),
    head: v3(0.0, 42.0, 5.0),
    arm: 17.0,
    leg: 23.5,
    girth: 9.0,
};

pub(in crate::art) fn thrower(model: &mut Model, ground: Frame, action: Action) {
    let mut pose = Pose::of(action);
    match action {
        Action::Idle | Action::Walk(_) => {
            pose.lean = 0.03;
            pose.nod = -0.015;
            pose.hands = [v3(0.4, -0.42, 0.5 + 0.2 * pose.hands[0].z), v3(0.36, -0.7, 0.2 + pose.hands[1].z)];
        }
        Action::WindUp => pose = Pose { lean: -0.02, nod: -0.01, hands: [v3(0.68, 0.4, 0.2); 2], ..pose },
        Action::Strike => {
            pose = Pose { lean: 0.06, crouch: 0.15, nod: -0.06, hands: [v3(-0.14, -0.2, 0.94); 2], ..pose }
        }
        Action::Hurt | Action::Fall(_) => {}
    }
    let body = Skeleton::new(ground, BUILD, pose);
    let heat = ease(1.0, 0.6, action.fallen());
    robe(model, &body, heat, 1.0 - 0.4 * action.fallen());
    model.add(body.trunk, move |p| chest(p, heat));
    model.add(body.trunk, mantle);
    model.add(body.head, hood);
    model.add(body.head.at(v3(0.0, 0.0, 3.0)), move |p| skull(p, heat));
    model.add(body.head, antlers);
    for arm in body.arms {
        model.add(arm.upper, |p| Stuff::Cloth(RED).at(bone(p, BUILD.arm, 4.6, 4.4)));
        model.add(arm.lower, move |p| forearm(p, heat));
        let [elbow, cuff] = [0.0, 10.0].map(|along| body.base.local(arm.lower.point(v3(0.0, 0.0, along))));
        let tip = elbow.mix(cuff, 0.6) - v3(0.0, 27.0, 2.0);
        model.add(body.base, move |p| {
            let sleeve = blend(limb(p, (elbow, 4.4), (tip, 1.0)), limb(p, (cuff, 5.2), (tip, 1.0)), 4.0);
            let folds = sin((p.x + p.z) / 4.5);
            Stuff::Cloth(RED.mix(CHAR, slope(16.0, 0.0, p.y - tip.y))).at(0.8 * (sleeve + 0.5 * folds))
        });
    }
    let palms = body.arms.map(|arm| body.base.at(body.base.local(arm.end.point(v3(0.0, 0.0, 4.0)))));
    let phase = action.flicker();
    match action {
        Action::Idle | Action::Walk(_) => {
            let fire = move |p| flame((p + v2(0.0, 0.75)) * 12.0, v2(6.0, 21.0), phase, 95);
            model.flare(palms[0].at(v3(0.0, 10.0, 2.0)), 12.0, fire);
        }
        Action::WindUp => {
            for (palm, phase) in palms.into_iter().zip([0.4, 0.8]) {
                model.flare(palm.at(v3(0.0, 7.0, 2.0)), 15.0, move |p| fireball(p, phase));
            }
        }
        Action::Strike => {
            let between = body.base.local(palms[0].origin.mix(palms[1].origin, 0.5));
            model.flare(body.base.at(between + v3(0.0, 0.0, 6.0)), 15.0, |p| flash(p, 2));
        }
        Action::Hurt | Action::Fall(_) => {}
    }
}

/// Its skirt is `fullness` times as wide as when he stands.
fn robe(model: &mut Model, body: &Skeleton, heat: f32, fullness: f32) {
    let waist = body.base.local(body.hips.origin) + v3(0.0, 6.0, 0.0);
    let legs = body.legs.map(|leg| [leg.lower, leg.end].map(|joint| body.base.local(joint.origin)));
    model.add(body.base, move |p| {
        let bell = limb(p, (waist, 8.5), (v3(0.0, 0.0, -3.0), 21.0 * fullness));
        let cloth = legs.iter().fold(bell, |cloth, &[knee, ankle]| {
            blend(cloth, horn(p, &[(waist, 6.0), (knee, 7.0), (ankle, 7.0)]), 6.0)
        });
        let round = p.plan().angle();
        let drape =
            sin(round * 13.0 + 0.35 * sin(p.y / 46.0 + round * 3.0)) * slope(waist.y + 12.0, 10.0, p.y);
        let burnt = solid_noise(p * v3(0.3, 0.12, 0.3), 96);
        let hem = p.y - 2.5 - 3.5 * burnt.max(-0.6) - drape;
        let stole = if p.z > 0.0 { p.x.abs() - 6.5 + 0.04 * p.y } else { 9.0 };
        let is_sigil = emblem(v2(p.x, repeat(-p.y, 11.0)), 3.6) < 0.0 && p.y > 16.0;
        let stuff = match () {
            () if hem < 1.6 && burnt > -0.2 => Stuff::Glow(CHAR.mix(ember(0.62 - 0.2 * hem), heat)),
            () if stole < -1.0 && !is_sigil => Stuff::Cloth(CHAR),
            () if stole < 0.0 => Stuff::Cloth(rgb(0xb88c48).mix(CHAR, slope(18.0, 6.0, hem))),
            () => Stuff::Cloth(RED.mix(CHAR, slope(24.0, 4.0, hem + 8.0 * burnt)) * (1.0 - 0.16 * drape)),
        };
        stuff.at(0.7 * (cloth + 1.4 * drape).max(-hem))
    });
}

/// The robe hangs open on ribs, with the fire behind them.
fn chest(p: V3, heat: f32) -> Part {
    let trunk = oval(p - v3(0.0, 18.0, 0.0), v3(12.0, 19.0, 9.0));
    let opening = (p.x.abs() - 0.36 * (p.y - 6.0)).max(-p.z);
    let is_rib = repeat(p.y + 0.35 * p.x.abs(), 3.6).abs() < 1.0 || p.x.abs() < 0.9;
    let stuff = match () {
        () if opening > 1.2 => Stuff::Cloth(RED),
        () if opening > 0.0 => Stuff::Cloth(rgb(0xb88c48)),
        () if is_rib => Stuff::Leather(CHAR),
        () => Stuff::Glow(SOOT.mix(ember(0.8 - 0.06 * p.x.abs()), heat)),
    };
    let cord = hoop(v3(p.x, p.y, p.z * 1.1), 9.4, 5.5, 1.6) + 0.3 * sin(p.plan().angle() * 20.0 + p.y / 3.0);
    stuff.at(trunk).and(Stuff::Leather(rgb(0x9c7c50)).at(0.8 * cord))
}

/// Black feathers, which rise to points at the shoulders.
fn mantle(p: V3) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let feathers = sin(p.plan().angle() * 20.0);
    let hem = p.y - 22.0 - 2.5 * feathers - 14.0 * ease(11.0, 4.0, half.x) * p.z.signum();
    let cape = oval(p - v3(0.0, 25.0, -1.0), v3(23.0, 13.5, 12.5)) + 0.5 * feathers + 0.15 * repeat(p.y, 5.0);
    let quills = [(9.0, 16.0, 51.0), (13.0, 24.0, 47.0), (16.0, 30.0, 40.0), (18.0, 31.0, 31.0)]
        .map(|(root, x, y)| limb(half, (v3(root, 32.0, -3.0), 3.8), (v3(x, y, -6.0), 0.4)));
    Stuff::Leather(rgb(0x484050)).at(quills.into_iter().fold(0.7 * cape.max(-0.6 * hem), f32::min))
}

fn hood(p: V3) -> Part {
    let peak = limb(p, (v3(0.0, 2.0, -1.0), 8.0), (v3(0.0, 14.0, -4.0), 1.0));
    let hollow = oval(p - v3(0.0, -1.0, 7.0), v3(7.6, 9.5, 8.0));
    let cowl = blend(oval(p + v3(0.0, 2.0, 0.0), v3(10.0, 11.0, 9.6)), peak, 2.0).max(-hollow);
    Stuff::Cloth(if hollow < 0.4 { SOOT * 0.5 } else { RED }).at(cowl)
}

fn skull(p: V3, heat: f32) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let muzzle = limb(p, (v3(0.0, -1.0, 3.0), 4.0), (v3(0.0, -11.5, 8.0), 1.9));
    let brow = limb(half, (v3(1.0, 1.6, 6.0), 1.2), (v3(5.8, 4.0, 3.4), 1.4));
    let head = blend(blend(oval(p - v3(0.0, 2.0, 1.0), v3(6.2, 5.6, 5.6)), muzzle, 2.0), brow, 1.0);
    let socket = v2(half.x - 3.3, (p.y + 1.1 - 0.45 * half.x) * 1.35).length();
    let is_nostril = (half.x - 0.9).abs() < 0.6 && (p.y + 8.5).abs() < 2.0;
    let stuff = match () {
        () if socket < 1.15 => Stuff::Glow(SOOT.mix(ember(0.85), heat)),
        () if socket < 2.4 || is_nostril => Stuff::Glow(SOOT * 0.4),
        () => BONE,
    };
    stuff.at(head)
}

fn antlers(p: V3) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let beam = [
        (v3(4.5, 6.0, 3.0), 1.9),
        (v3(12.0, 10.5, 1.0), 1.6),
        (v3(17.5, 18.0, -1.0), 1.3),
        (v3(16.0, 28.0, 1.0), 0.5),
    ];
    let tines = [(1, v3(9.0, 20.0, 5.0)), (2, v3(24.5, 23.0, -3.0)), (1, v3(21.0, 11.5, 5.0))]
        .map(|(joint, tip)| limb(half, beam[joint], (tip, 0.5)));
    Stuff::Glaze(rgb(0xc8b490)).at(tines.into_iter().fold(horn(half, &beam), f32::min))
}

/// A burnt arm with long claws, out of a wide cuff.
fn forearm(p: V3, heat: f32) -> Part {
    let finger = v3((p.x.abs() - 1.7).abs(), p.y, p.z);
    let spread = v3(p.x.abs(), p.y, p.z);
    let claws =
        horn(finger, &[(v3(0.6, 0.0, 19.0), 1.1), (v3(1.3, 0.5, 24.0), 0.9), (v3(1.5, -2.5, 28.0), 0.4)]);
    let hand = bone(p, 17.0, 2.6, 1.9).min(oval(spread - v3(0.0, 0.0, 19.0), v3(3.2, 1.9, 3.2))).min(claws);
    let is_cracked = solid_noise(p * 0.5, 97).abs() < 0.1 * heat;
    Stuff::Cloth(if p.z > 8.6 { rgb(0xb88c48) } else { RED })
        .at(bone(p, 10.0, 4.4, 5.8).max(p.z - 10.5))
        .and(if is_cracked { Stuff::Glow(ember(0.6)) } else { Stuff::Leather(rgb(0x8c807c)) }.at(hand))
}
