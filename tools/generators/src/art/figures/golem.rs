//! The boss: a walking furnace, with limbs of slag and a fire behind the bars of its chest.

use super::Action;
use super::skeleton::{Build, Pose, Skeleton};
use crate::art::effects::{fireball, flash};
use crate::art::lights::flame;
use crate::art::materials::{SOOT, ember};
use crate::art::math::{V3, ease, halo, rectangle, repeat, rgb, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::{blend, solid_noise};
use crate::art::solid::{Part, Stuff, bone, cuboid, drum, hoop, limb, oval};

const IRON: Stuff = Stuff::Iron(rgb(0x666872));

const BUILD: Build = Build {
    hip: v3(13.0, 41.0, 0.0),
    shoulder: v3(33.0, 46.0, 0.0),
    head: v3(0.0, 63.0, 9.0),
    arm: 24.0,
    leg: 19.5,
    girth: 17.0,
};

pub(in crate::art) fn golem(model: &mut Model, ground: Frame, action: Action) {
    let mut pose = Pose::of(action);
    match action {
        Action::WindUp => pose = Pose { lean: -0.025, nod: -0.03, hands: [v3(0.2, 0.62, 0.1); 2], ..pose },
        Action::Strike => {
            pose = Pose { lean: 0.05, crouch: 0.2, nod: -0.04, hands: [v3(0.0, -0.42, 0.85); 2], ..pose }
        }
        Action::Hurt => pose.hands = [v3(0.4, -0.5, 0.4), v3(0.3, 0.1, 0.55)],
        Action::Fall(fallen) => {
            // Its limbs are too heavy to fling, and have further to drop.
            let limp = ease(0.5, 1.0, fallen);
            pose.hands = pose.hands.map(|hand| (hand * 0.7).mix(v3(0.08, -0.92, -0.16), limp));
            pose.feet = pose.feet.map(|foot| foot - v3(0.1, 0.0, 0.1) * limp);
        }
        Action::Idle | Action::Walk(_) => {}
    }
    let heat = match action {
        Action::Idle | Action::Walk(_) => 0.85,
        Action::WindUp | Action::Strike | Action::Hurt => 1.05,
        Action::Fall(fallen) => 1.15 - 0.95 * fallen,
    };
    let body = Skeleton::new(ground, BUILD, pose);
    model.add(body.trunk, move |p| furnace(p, heat));
    model.add(body.head, move |p| helm(p, heat));
    model.add(body.hips, move |p| {
        let apron = cuboid(p - v3(0.0, -4.0, 12.5), v3(8.0 + 0.25 * p.y, 9.0, 2.0), 1.5);
        slag(p, oval(p, v3(18.0, 10.0, 13.0)), heat).and(IRON.at(apron))
    });
    for (n, side) in [-1.0, 1.0].into_iter().enumerate() {
        let (half, arm, leg) = (body.trunk.mirrored(side), body.arms[n], body.legs[n]);
        model.add(half.at(BUILD.shoulder).roll(0.07), pauldron);
        model.add(arm.upper, move |p| slag(p, bone(p, 24.0, 9.5, 7.5), heat));
        model.add(arm.lower, move |p| forearm(p, heat));
        model.add(leg.upper, move |p| slag(p, bone(p, 19.5, 10.0, 8.0), heat));
        model.add(leg.lower, move |p| {
            let knee = oval(p - v3(0.0, 5.0, 0.0), v3(7.5, 5.5, 7.5));
            slag(p, bone(p, 15.0, 8.0, 9.5).max(p.z - 19.0), heat).and(IRON.at(knee))
        });
        model.add(leg.end, |p| {
            let toes = 0.9 * slope(1.2, 0.0, (p.x.abs() - 3.4).abs()) * slope(5.0, 8.0, p.z);
            IRON.at(cuboid(p - v3(0.0, 0.5, 3.0), v3(10.5, 4.5, 13.0), 3.0) + toes)
        });
        let chimney = half.at(v3(19.0, 43.0, -13.0)).roll(0.035).pitch(-0.02);
        model.add(chimney, |p| {
            let pipe = drum(p, 5.0, 0.0, 25.0).max(-drum(p, 3.5, 20.0, 30.0));
            IRON.at(pipe).and(Stuff::Brass.at(hoop(p, 5.2, 24.0, 1.6).min(hoop(p, 4.8, 16.0, 1.1))))
        });
        if action.fallen() < 0.5 {
            let phase = 0.4 * side + if let Action::Walk(phase) = action { phase } else { heat };
            let fire = move |p| flame((p + v2(0.0, 0.9)) * 9.0, v2(5.5, 17.0), phase, 213);
            model.flare(chimney.at(v3(0.0, 32.0, 0.0)), 9.0, fire);
        }
    }
    let core = body.trunk.at(v3(0.0, 31.0, 26.0));
    match action {
        Action::Strike => model.flare(core.at(v3(0.0, 0.0, 6.0)), 26.0, |p| flash(p, 3)),
        Action::Fall(fallen) if fallen < 0.7 => {
            model.flare(core, 16.0 + 26.0 * fallen, move |p| fireball(p, fallen))
        }
        Action::Fall(_) => {}
        _ => {}
    }
}

/// Craggy rock, with fire in its cracks.
fn slag(p: V3, distance: f32, heat: f32) -> Part {
    if distance > 3.0 {
        return IRON.at(distance - 1.0);
    }
    let lumps = solid_noise(p * 0.15, 51) + 0.25 * solid_noise(p * 0.4, 52);
    let crack = slope(0.11, 0.0, lumps.abs());
    let stuff = if crack > 0.1 {
        Stuff::Glow(ember(heat * (0.35 + 0.5 * crack)))
    } else {
        Stuff::Cloth(rgb(0x6c6264).mix(ember(0.4 * heat), 0.55 * slope(0.3, 0.1, lumps.abs())))
    };
    stuff.at(0.8 * (distance + 0.3 - 1.4 * slope(0.0, 0.6, lumps.abs())))
}

fn furnace(p: V3, heat: f32) -> Part {
    let barrel = oval(p - v3(0.0, 37.0, 0.0), v3(29.0, 23.0, 21.5));
    let shell = blend(barrel, oval(p - v3(0.0, 15.0, 0.0), v3(18.0, 16.0, 15.0)), 6.0);
    let door = v2(p.x, p.y - 31.0);
    let vents = rectangle(v2(p.x, repeat(p.y - 32.0, 6.0)), v2(10.0, 1.3)).max((p.y - 32.0).abs() - 9.0);
    let opening = if p.z > 0.0 { door.length() - 13.0 } else { vents };
    let rim = v2(door.length() - 14.0, shell - 0.5).length() - 2.4;
    let bars = v2(repeat(p.x - 3.2, 6.4), shell).length() - 1.1;
    let band = (p.y - 30.0).abs() - 19.5;
    let rivets = v3(repeat(p.plan().angle(), 0.05) * 130.0, band, shell - 1.0).length() - 1.5;
    let hearth = if shell < 0.0 { halo(door.length(), 14.0) + 0.15 * solid_noise(p * 0.3, 53) } else { 0.0 };
    let seam = slope(1.0, 0.0, (p.z.abs() - 9.0).abs());
    IRON.at((shell + 0.5 * seam).max(-opening))
        .and(Stuff::Glow(ember(heat * (0.4 + 0.75 * hearth))).at(shell + 2.0))
        .and(
            Stuff::Iron(rgb(0x44424a))
                .at(bars.max(opening).max(-p.z).min((shell - 1.0).max(band.abs() - 2.6))),
        )
        .and(Stuff::Brass.at(rim.max(-p.z).min(rivets)))
}

fn helm(p: V3, heat: f32) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let skull = cuboid(p, v3(9.0, 9.5, 9.0), 5.5);
    let brow = limb(half, (v3(0.0, 2.8, 9.0), 1.8), (v3(8.0, 6.0, 6.5), 2.0));
    let eyes = rectangle(v2(half.x - 4.4, p.y + 0.4 - 0.35 * half.x), v2(2.7, 1.4));
    let grille = rectangle(v2(repeat(p.x, 3.2), p.y + 5.0), v2(0.8, 2.0)).max(half.x - 6.0);
    let horns = limb(half, (v3(8.0, 4.0, 0.0), 3.2), (v3(15.0, 7.0, 4.0), 2.3)).min(limb(
        half,
        (v3(15.0, 7.0, 4.0), 2.3),
        (v3(14.5, 15.0, 8.0), 0.5),
    ));
    let fire = Stuff::Glow(SOOT.mix(ember(0.8 * heat), ease(0.2, 0.5, heat)));
    (if eyes.min(grille) < 0.0 && p.z > 0.0 { fire } else { Stuff::Iron(rgb(0x585860)) })
        .at(skull)
        .and(IRON.at(brow))
        .and(Stuff::Brass.at(horns))
}

fn pauldron(p: V3) -> Part {
    let dome = oval(p - v3(1.0, 1.0, 0.0), v3(15.0, 13.0, 15.0)).max(-1.0 - p.y);
    let spikes = limb(v3(p.x, p.y, p.z.abs()), (v3(4.0, 10.0, 5.0), 3.2), (v3(7.0, 20.0, 8.0), 0.6));
    IRON.at(dome)
        .and(Stuff::Brass.at(hoop(p - v3(1.0, 0.0, 0.0), 14.6, 0.0, 1.8)))
        .and(Stuff::Steel(rgb(0xa8acb4)).at(spikes))
}

fn forearm(p: V3, heat: f32) -> Part {
    let along = v3(p.x, p.z, p.y);
    let fingers =
        limb(v3((p.x.abs() - 4.8).abs(), p.y, p.z), (v3(2.4, 5.0, 35.0), 3.2), (v3(2.4, -5.5, 35.5), 2.8));
    let fist = cuboid(p - v3(0.0, 0.0, 29.0), v3(9.5, 8.5, 7.5), 4.0);
    let studs = (along.spoked(8.0) - v3(11.4, 18.0, 0.0)).length() - 1.8;
    slag(p, bone(p, 16.0, 8.0, 10.0), heat)
        .and(IRON.at(fist.min(fingers)))
        .and(Stuff::Iron(rgb(0x54525a)).at(drum(along, 11.5, 14.0, 22.0)))
        .and(Stuff::Brass.at(studs))
}
