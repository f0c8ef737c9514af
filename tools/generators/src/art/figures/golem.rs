//! The boss: a stooping furnace, with limbs of slag, a bull's horns and a fire behind the fangs of its chest.

use super::Action;
use super::skeleton::{Build, Pose, Skeleton};
use crate::art::effects::{fireball, flash};
use crate::art::lights::flame;
use crate::art::materials::{SOOT, ember};
use crate::art::math::{V3, ease, halo, rectangle, repeat, rgb, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::{blend, solid_noise};
use crate::art::solid::{Part, Stuff, bone, cuboid, drum, hoop, horn, limb, link, oval};

const IRON: Stuff = Stuff::Steel(rgb(0x60606a));
const CAST: Stuff = Stuff::Iron(rgb(0x505058));
const BRONZE: Stuff = Stuff::Steel(rgb(0x9c7448));

const BUILD: Build = Build {
    hip: v3(15.0, 48.0, 0.0),
    shoulder: v3(38.0, 50.0, 0.0),
    head: v3(0.0, 73.0, 17.0),
    arm: 28.0,
    leg: 23.5,
    girth: 20.0,
};

/// The demo's boss, who is painted as large as he stands so that his texels are a room's.
pub(in crate::art) fn keeper(model: &mut Model, ground: Frame, action: Action) {
    golem(model, ground.scaled(1.6), action);
}

fn pose(action: Action) -> Pose {
    let mut pose = Pose::of(action);
    match action {
        Action::Idle | Action::Walk(_) => {
            pose.lean = 0.035;
            pose.nod = -0.025;
            pose.crouch += 0.05;
            pose.hands = pose.hands.map(|hand| hand * v3(0.8, 0.92, 0.8) + v3(0.0, 0.0, 0.1));
            pose.feet = pose.feet.map(|foot| foot + v3(0.06, 0.0, 0.0));
        }
        Action::WindUp => pose = Pose { lean: -0.02, nod: 0.0, hands: [v3(0.3, 0.45, 0.25); 2], ..pose },
        Action::Strike => {
            pose = Pose { lean: 0.05, crouch: 0.22, nod: -0.06, hands: [v3(0.1, -0.62, 0.7); 2], ..pose }
        }
        Action::Hurt => {
            pose = Pose { lean: -0.03, nod: -0.04, hands: [v3(0.45, -0.5, 0.3), v3(0.35, 0.1, 0.5)], ..pose }
        }
        Action::Fall(fallen) => {
            // Its limbs are too heavy to fling, and have further to drop.
            let limp = ease(0.5, 1.0, fallen);
            pose.hands = pose.hands.map(|hand| (hand * 0.7).mix(v3(0.08, -0.92, -0.16), limp));
            pose.feet = pose.feet.map(|foot| foot - v3(0.1, 0.0, 0.1) * limp);
        }
    }
    pose
}

pub(in crate::art) fn golem(model: &mut Model, ground: Frame, action: Action) {
    let heat = match action {
        Action::Idle | Action::Walk(_) => 0.85,
        Action::WindUp | Action::Strike | Action::Hurt => 1.05,
        Action::Fall(fallen) => 1.15 - 0.95 * fallen,
    };
    let body = Skeleton::new(ground, BUILD, pose(action));
    model.add(body.trunk, move |p| furnace(p, heat));
    model.add(body.head.scaled(1.2), move |p| helm(p, heat));
    model.add(body.head, horns);
    model.add(body.hips, move |p| loins(p, heat));
    for (n, side) in [-1.0, 1.0].into_iter().enumerate() {
        let (half, arm, leg) = (body.trunk.mirrored(side), body.arms[n], body.legs[n]);
        model.add(half.at(BUILD.shoulder).roll(0.07), pauldron);
        model.add(arm.upper, move |p| slag(p, bone(p, BUILD.arm, 11.5, 9.0), heat));
        model.add(arm.lower, move |p| forearm(p, heat));
        model.add(leg.upper, move |p| slag(p, bone(p, BUILD.leg, 12.0, 9.5), heat));
        model.add(leg.lower, move |p| shin(p, heat));
        model.add(leg.end, |p| {
            let toe = v3((p.x.abs() - 3.7).abs(), p.y, p.z);
            let claws = limb(toe, (v3(3.7, 0.0, 9.0), 4.4), (v3(4.2, -3.0, 20.0), 1.2)).max(-4.0 - p.y);
            CAST.at(cuboid(p - v3(0.0, 1.0, 1.0), v3(12.0, 5.0, 12.0), 2.0)).and(IRON.at(claws))
        });
        let chimney = half.at(v3(30.0, 50.0, -16.0)).roll(0.05).pitch(-0.04);
        model.add(chimney, |p| {
            let pipe = drum(p, 5.6 + 2.0 * slope(22.0, 32.0, p.y), 0.0, 32.0).max(-drum(p, 5.0, 26.0, 40.0));
            CAST.at(0.9 * pipe).and(BRONZE.at(hoop(p, 5.8, 21.0, 1.3)))
        });
        if action.fallen() < 0.5 {
            let phase = 0.4 * side + action.flicker();
            let fire = move |p| flame((p + v2(0.0, 0.9)) * 13.0, v2(7.5, 24.0), phase, 213);
            model.flare(chimney.at(v3(0.0, 43.0, 0.0)), 13.0, fire);
        }
    }
    let core = body.trunk.at(v3(0.0, 30.0, 31.0));
    match action {
        Action::Strike => model.flare(core.at(v3(0.0, 0.0, 6.0)), 24.0, |p| flash(p, 3)),
        Action::Fall(fallen) if fallen < 0.7 => {
            model.flare(core, 16.0 + 30.0 * fallen, move |p| fireball(p, fallen))
        }
        Action::Fall(_) => {}
        _ => model.lamp(core, 11.0 * heat),
    }
}

/// Craggy rock, with fire in its cracks.
fn slag(p: V3, distance: f32, heat: f32) -> Part {
    if distance > 3.0 {
        return IRON.at(distance - 1.0);
    }
    let lumps = solid_noise(p * 0.13, 51) + 0.25 * solid_noise(p * 0.36, 52);
    let crack = slope(0.1, 0.0, lumps.abs());
    let stuff = if crack > 0.1 {
        Stuff::Glow(ember(heat * (0.3 + 0.55 * crack)))
    } else {
        Stuff::Cloth(rgb(0x50484c).mix(ember(0.3 * heat), 0.55 * slope(0.25, 0.08, lumps.abs())))
    };
    stuff.at(0.75 * (distance + 0.5 - 2.0 * slope(0.0, 0.5, lumps.abs())))
}

fn furnace(p: V3, heat: f32) -> Part {
    let barrel = cuboid(p - v3(0.0, 42.0, 0.0), v3(33.0 + 0.2 * (p.y - 42.0).min(0.0), 26.0, 23.0), 17.0);
    let belly = oval(p - v3(0.0, 14.0, 0.0), v3(20.0, 18.0, 17.0)) + 0.18 * repeat(p.y, 6.0);
    let shell = blend(barrel, belly, 3.0);
    let door = v2(p.x, p.y - 33.0);
    let maw = rectangle(door, v2(10.0 + 0.25 * door.y, 7.0)) - 6.0;
    let vents = rectangle(v2(p.x, repeat(p.y - 36.0, 6.0)), v2(11.0, 1.2)).max((p.y - 36.0).abs() - 9.0);
    let opening = if p.z > 0.0 { maw } else { vents };
    let rim = rectangle(v2(maw - 1.5, shell - 0.5), v2(1.6, 1.6)) - 0.6;
    let tooth = |shift: f32, tip: f32, way: f32| {
        v2(repeat(p.x - shift, 8.0), shell).length() - 0.22 * (door.y - tip) * way
    };
    let fangs = tooth(0.0, -1.0, 1.0).min(tooth(4.0, -1.0, -1.0)).max(maw).max(shell.abs() - 1.5).max(-p.z);
    let seam = (p.x.abs() - 24.0).abs().min((p.y - 53.0).abs());
    let rivets = v3(seam - 2.6, repeat(p.y + p.x.abs() + p.z, 6.0) * 0.7, shell).length() - 1.2;
    let hearth = if shell < 0.0 { halo(door.length(), 17.0) + 0.2 * solid_noise(p * 0.3, 53) } else { 0.0 };
    IRON.at(0.85 * (shell + 0.9 * slope(1.0, 0.0, seam)).max(-opening).min(rivets.max(3.0 - opening)))
        .and(Stuff::Glow(ember(heat * (0.36 + 0.8 * hearth))).at(shell + 2.5))
        .and(Stuff::Iron(rgb(0x302c30)).at(0.9 * fangs))
        .and(BRONZE.at(0.85 * rim.max(-p.z)))
}

/// An apron of plates, under a chain.
fn loins(p: V3, heat: f32) -> Part {
    let apron =
        cuboid(p - v3(0.0, -10.0, 16.0), v3(11.0 + 0.22 * p.y, 15.0, 2.0), 1.0) + 0.2 * repeat(p.y, 7.0);
    let round =
        v3(p.plan().angle() * 132.0, p.y - 4.0 + 0.12 * p.z, (p.plan() * v2(0.92, 1.0)).length() - 20.5);
    let flat = link(v3(round.y, repeat(round.x, 11.0), round.z), 2.3, 1.6, 1.0);
    let edgewise = link(v3(round.z, repeat(round.x - 5.5, 11.0), round.y), 2.3, 1.6, 1.0);
    slag(p, oval(p, v3(21.0, 11.0, 15.0)), heat)
        .and(IRON.at(0.85 * apron))
        .and(BRONZE.at(0.8 * flat.min(edgewise)))
}

/// An iron skull, with a jaw that juts.
fn helm(p: V3, heat: f32) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let skull = cuboid(v3(p.x, p.y, p.z + 0.3 * half.x), v3(9.6 + 0.2 * p.y, 11.0, 11.0), 6.5);
    let crest = limb(
        v3(repeat(p.x, 5.5), p.y + 0.5 * half.x, p.z),
        (v3(0.0, 9.0, 4.0), 2.6),
        (v3(0.0, 20.0, 5.0), 0.3),
    )
    .max(half.x - 8.0);
    let brow = limb(half, (v3(0.0, 2.4, 11.5), 1.9), (v3(10.0, 7.4, 7.5), 2.3));
    let eyes = rectangle(v2(half.x - 4.9, p.y + 1.7 - 0.48 * half.x), v2(2.7, 0.95));
    let grille = rectangle(v2(repeat(p.x - 1.5, 3.0), p.y + 6.0), v2(0.7, 2.4)).max(half.x - 6.0);
    let jaw =
        horn(half, &[(v3(0.0, -13.0, 12.0), 2.4), (v3(6.5, -10.5, 9.0), 2.4), (v3(9.5, -5.0, 0.0), 2.6)]);
    let tusks = limb(half, (v3(6.5, -10.0, 10.0), 1.9), (v3(10.0, -2.5, 12.0), 0.3));
    let fire = |heat: f32| Stuff::Glow(SOOT.mix(ember(heat), ease(0.2, 0.5, heat)));
    let skin = match () {
        () if p.z > 0.0 && eyes < 0.0 => fire(1.1 * heat),
        () if p.z > 0.0 && grille < 0.0 => fire(0.6 * heat),
        () if p.z > 0.0 && eyes.min(grille) < 1.0 => Stuff::Cloth(SOOT),
        () => Stuff::Steel(rgb(0x847468)),
    };
    skin.at(0.85 * skull)
        .and(BRONZE.at(brow.min(jaw).min(0.8 * crest)))
        .and(Stuff::Glaze(rgb(0xe0d0b0)).at(tusks))
}

fn horns(p: V3) -> Part {
    let sweep = [
        (v3(9.0, 6.0, 0.0), 5.0),
        (v3(21.0, 8.0, 2.0), 4.4),
        (v3(29.0, 15.0, 6.0), 3.2),
        (v3(30.0, 24.0, 10.0), 1.9),
        (v3(26.0, 31.0, 13.0), 0.4),
    ];
    let ridges = 0.15 * repeat(p.x.abs() + p.y, 3.5);
    Stuff::Glaze(rgb(0x847058).mix(rgb(0xe0d0b0), slope(6.0, 24.0, p.y)))
        .at(0.9 * (horn(v3(p.x.abs(), p.y, p.z), &sweep) + ridges))
}

fn pauldron(p: V3) -> Part {
    let lame = |down: f32, size: f32| {
        cuboid(p - v3(2.0 + 0.5 * down, -down, 0.0), v3(size, 14.0, size), 10.0).max(-down - p.y)
    };
    let plates = lame(0.0, 17.0).min(lame(6.0, 15.0)).min(lame(12.0, 12.5));
    let rivets = v3(repeat(p.x + p.z.abs(), 6.5) * 0.7, p.y - 4.5, lame(0.0, 17.0)).length() - 1.2;
    let half = v3(p.x, p.y, p.z.abs());
    let spikes = limb(half, (v3(8.0, 11.0, 6.0), 4.0), (v3(14.0, 26.0, 9.0), 0.5)).min(limb(
        p,
        (v3(16.0, 6.0, 0.0), 4.0),
        (v3(29.0, 14.0, 0.0), 0.5),
    ));
    (if (p.y - 1.0).abs() < 1.1 { BRONZE } else { IRON }).at(plates).and(IRON.at(spikes.min(rivets)))
}

fn shin(p: V3, heat: f32) -> Part {
    let knee = limb(p, (v3(0.0, 4.0, 0.0), 8.5), (v3(0.0, 15.0, -4.0), 1.5));
    let greave =
        cuboid(v3(p.x, p.y - 2.0 + 0.3 * p.x.abs(), p.z - 14.0), v3(9.0 + 0.15 * p.z, 11.0, 8.5), 3.0);
    slag(p, bone(p, 18.0, 9.5, 10.0).max(p.z - 23.0), heat).and(IRON.at(knee.min(0.85 * greave)))
}

fn forearm(p: V3, heat: f32) -> Part {
    let along = v3(p.x, p.z, p.y);
    let finger = v3((p.x.abs() - 5.4).abs(), p.y, p.z);
    let fingers = cuboid(finger - v3(2.7, 0.0, 40.0), v3(2.5, 9.0, 4.5), 1.8);
    let knuckles = limb(finger, (v3(2.7, 7.0, 40.0), 2.6), (v3(2.7, 12.5, 45.0), 0.5));
    let fist = cuboid(p - v3(0.0, 0.0, 33.0), v3(11.0, 9.5, 7.0), 3.5);
    let bracer = drum(along, 11.0 + 0.16 * p.z, 10.0, 26.0) + 0.15 * repeat(p.z - 2.0, 8.0);
    let studs = limb(along.spoked(7.0), (v3(13.0, 19.0, 0.0), 2.6), (v3(19.5, 18.0, 0.0), 0.5));
    slag(p, bone(p, 20.0, 9.5, 10.5), heat)
        .and(CAST.at(fist))
        .and(IRON.at(fingers.min(knuckles).min(0.9 * bracer)))
        .and(BRONZE.at(studs.min(hoop(along, 14.8, 25.5, 1.3))))
}
