//! The figures in robes: the cultist who throws fire, the warden with his lantern, and the archivist.

use super::Action;
use super::skeleton::{HUMAN, Pose, Skeleton};
use crate::art::effects::{fireball, flash, glow};
use crate::art::materials::{SOOT, WALNUT, ember, emblem};
use crate::art::math::{Colour, V3, ease, rgb, sin, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::blend;
use crate::art::solid::{Part, Stuff, bone, cuboid, drum, hoop, limb, link, oval};

const SKIN: Colour = rgb(0xe4ac88);
const GILT: Colour = rgb(0xf0b848);
const RED: Colour = rgb(0xc03430);

#[derive(Clone, Copy)]
struct Habit {
    robe: Colour,
    mantle: Colour,
    trim: Colour,
    skin: Colour,
}

pub(in crate::art) fn thrower(model: &mut Model, ground: Frame, action: Action) {
    let mut pose = Pose::of(action);
    match action {
        Action::Idle | Action::Walk(_) => pose.hands[0] = v3(0.42, -0.42, 0.45 + 0.2 * pose.hands[0].z),
        Action::WindUp => {
            pose =
                Pose { twist: -0.07, lean: -0.025, hands: [v3(0.4, 0.62, -0.3), v3(0.2, -0.1, 0.85)], ..pose }
        }
        Action::Strike => {
            pose = Pose {
                twist: 0.08,
                lean: 0.045,
                hands: [v3(-0.05, -0.05, 0.98), v3(0.55, -0.5, -0.45)],
                ..pose
            }
        }
        Action::Hurt | Action::Fall(_) => {}
    }
    let body = Skeleton::new(ground, HUMAN, pose);
    dress(model, &body, Habit { robe: RED, mantle: rgb(0x54384c), trim: GILT, skin: rgb(0xc8b4a8) });
    model.add(body.head, move |p| masked_hood(p, action.fallen() < 0.8));
    let palm = body.base.at(body.base.local(body.arms[0].end.point(v3(0.0, 0.0, 4.0))));
    match action {
        Action::Idle => model.flare(palm.at(v3(0.0, 6.0, 0.0)), 9.0, |p| fireball(p, 0.1)),
        Action::Walk(phase) => model.flare(palm.at(v3(0.0, 6.0, 0.0)), 9.0, move |p| fireball(p, phase)),
        Action::WindUp => model.flare(palm.at(v3(0.0, 5.0, 0.0)), 16.0, |p| fireball(p, 0.4)),
        Action::Strike => model.flare(palm.at(v3(0.0, 0.0, 4.0)), 12.0, |p| flash(p, 2)),
        Action::Hurt | Action::Fall(_) => {}
    }
}

pub(in crate::art) fn warden(model: &mut Model, ground: Frame, action: Action) {
    let hands = [v3(0.36, -0.3, 0.5), v3(0.36, -0.12, 0.62)];
    let body = Skeleton::new(ground, HUMAN, Pose { lean: 0.012, crouch: 0.05, hands, ..Pose::of(action) });
    dress(
        model,
        &body,
        Habit { robe: rgb(0xd8ccac), mantle: rgb(0x3c8c70), trim: rgb(0x3c8c70), skin: SKIN },
    );
    model.add(body.head.scaled(1.1), bearded_head);
    let [right, left] = body.arms.map(|arm| ground.local(arm.end.point(v3(0.0, 0.0, 2.5))));
    model.add(ground.at(v3(right.x, 0.0, right.z)), |p| {
        let shaft = drum(p - v3(0.5 * sin(p.y / 37.0), 0.0, 0.0), 1.5, 0.0, 88.0);
        let crook = link(p - v3(-3.0, 91.0, 0.0), 4.6, 0.0, 1.5).max((-3.0 - p.x).min(89.0 - p.y));
        Stuff::Timber(WALNUT * 1.25)
            .at(blend(shaft, crook, 1.5))
            .and(Stuff::Brass.at(hoop(p, 1.5, 82.0, 1.1)))
    });
    let lamp = ground.at(left - v3(0.0, 14.0, 0.0));
    model.add(lamp, |p| {
        let roof = limb(p, (v3(0.0, 3.0, 0.0), 5.6), (v3(0.0, 9.0, 0.0), 1.0)).max(4.5 - p.y);
        let bars = limb(p.spun(0.08).spoked(6.0), (v3(3.8, -5.0, 0.0), 0.6), (v3(4.6, 5.0, 0.0), 0.6));
        let ring = link(p - v3(0.0, 11.5, 0.0), 2.0, 0.0, 0.7);
        Stuff::Brass
            .at(roof.min(bars).min(ring).min(drum(p, 4.6, -7.0, -5.0)))
            .and(Stuff::Glow(ember(1.0 - 0.05 * p.y.abs())).at(drum(p, 3.8, -5.0, 5.0)))
    });
    model.flare(lamp, 11.0, glow);
}

pub(in crate::art) fn archivist(model: &mut Model, ground: Frame, action: Action) {
    const INDIGO: Colour = rgb(0x5860b8);
    let hands = [v3(0.0, -0.35, 0.55); 2];
    let body = Skeleton::new(ground, HUMAN, Pose { hands, ..Pose::of(action) });
    dress(model, &body, Habit { robe: INDIGO, mantle: rgb(0xe0d8e8), trim: GILT, skin: rgb(0xb88058) });
    model.add(body.head.scaled(1.1), |p| {
        let half = v3(p.x.abs(), p.y, p.z);
        let nose = limb(p, (v3(0.0, 1.0, 5.2), 0.6), (v3(0.0, -1.0, 6.0), 0.9));
        let face = blend(oval(p, v3(5.0, 6.6, 5.7)), nose, 1.0);
        let eye = v2(half.x - 2.3, p.y - 0.9).length();
        let skin = match () {
            () if p.z > 0.0 && eye < 0.8 => SOOT,
            () if p.z > 0.0 && (p.y + 3.2).abs() < 0.5 && half.x < 1.6 => rgb(0x8c4440),
            () => rgb(0xc08860),
        };
        let hair =
            oval(p - v3(0.0, 1.6, -1.2), v3(6.2, 6.4, 6.4)).min((p - v3(0.0, 8.5, -3.0)).length() - 3.4);
        Stuff::Leather(skin)
            .at(face)
            .and(Stuff::Cloth(rgb(0xd8d8e0) * (1.0 + 0.07 * sin(p.plan().angle() * 18.0))).at(hair))
            .and(Stuff::Brass.at(v2(eye - 1.9, p.z - 5.8).length() - 0.35))
    });
    let [right, left] = body.arms.map(|arm| ground.local(arm.end.point(v3(0.0, 0.0, 2.5))));
    model.add(ground.at(right.mix(left, 0.5) + v3(0.0, 3.0, 2.0)).pitch(0.06), |p| {
        let leaf = v3(p.x.abs() - 5.0, p.y, p.z + 0.3 * p.x.abs());
        Stuff::Leather(RED).at(0.9 * cuboid(leaf, v3(5.4, 7.0, 0.7), 0.3)).and(
            Stuff::Cloth(rgb(0xf8f0d8)).at(0.9 * cuboid(leaf + v3(0.0, 0.0, 1.3), v3(4.8, 6.4, 1.0), 0.3)),
        )
    });
}

/// Everything below the neck.
fn dress(model: &mut Model, body: &Skeleton, habit: Habit) {
    let Habit { robe, mantle, trim, skin } = habit;
    let waist = body.base.local(body.hips.origin) + v3(0.0, 4.0, 0.0);
    let legs = body.legs.map(|leg| [leg.lower, leg.end].map(|joint| body.base.local(joint.origin)));
    model.add(body.base, move |p| {
        let bell = limb(p, (waist, 7.0), (v3(0.0, 4.0, -1.0), 12.5));
        let cloth = legs.iter().fold(bell, |cloth, &[knee, ankle]| {
            let leg = limb(p, (waist, 5.0), (knee, 5.5)).min(limb(p, (knee, 5.5), (ankle, 5.5)));
            blend(cloth, leg, 6.0)
        });
        let round = p.plan().angle();
        let drape = sin(round * 11.0 + 0.3 * sin(p.y / 40.0 + round * 3.0)) * slope(waist.y + 8.0, 10.0, p.y);
        let hem = p.y - 3.5 - 0.5 * drape;
        let stole = if p.z > 0.0 { p.x.abs() - 4.2 + 0.03 * p.y } else { 9.0 };
        let dye = if stole < -1.0 && hem > 2.5 {
            mantle
        } else if stole < 0.2 || hem < 2.5 {
            trim
        } else {
            robe
        };
        Stuff::Cloth(dye * (1.0 - 0.1 * drape)).at(0.8 * (cloth + 0.8 * drape).max(-hem))
    });
    model.add(body.trunk, move |p| {
        let chest = oval(p - v3(0.0, 17.0, 0.0), v3(10.5, 15.0, 7.6));
        let folds = sin(p.plan().angle() * 12.0) * slope(32.0, 20.0, p.y);
        let hem = p.y - 23.5 + 9.0 * ease(12.0, 0.0, p.x.abs());
        let cape = (oval(p - v3(0.0, 21.0, 0.0), v3(18.5, 12.5, 10.2)) + 0.35 * folds).max(-0.7 * hem);
        let sash = 0.85 * hoop(v3(p.x, p.y, p.z * 1.1), 7.6, 5.0, 1.9);
        let badge = emblem(v2(p.x, 23.5 - p.y), 5.0).max((p.z.abs() - 9.5).abs() - 1.3);
        Stuff::Cloth(robe)
            .at(chest)
            .and(Stuff::Cloth(if hem < 1.6 { GILT } else { mantle }).at(cape))
            .and(Stuff::Leather(rgb(0xb88c50)).at(sash))
            .and(Stuff::Brass.at(badge))
    });
    for arm in body.arms {
        model.add(arm.upper, move |p| Stuff::Cloth(robe).at(bone(p, 14.5, 4.0, 3.9)));
        model.add(arm.lower, move |p| {
            let sleeve = bone(p, 13.0, 3.9, 5.6) + 0.3 * sin(p.front().angle() * 5.0 + p.z / 14.0);
            let palm = oval(p - v3(0.0, 0.0, 15.8), v3(2.9, 2.2, 3.6));
            let fingers = limb(
                v3((p.x.abs() - 1.3).abs(), p.y, p.z),
                (v3(0.5, 0.0, 17.0), 1.0),
                (v3(1.0, -1.8, 20.5), 0.7),
            );
            Stuff::Cloth(if p.z > 10.6 { trim } else { robe })
                .at(sleeve.max(p.z - 12.5))
                .and(Stuff::Leather(skin).at(palm.min(fingers)))
        });
    }
    for leg in body.legs {
        model.add(leg.end, |p| {
            let shoe = limb(p, (v3(0.0, -1.5, 0.0), 3.5), (v3(0.0, -2.6, 8.5), 1.8));
            Stuff::Leather(rgb(0x6c4830)).at(shoe.max(-4.0 - p.y))
        });
    }
}

/// A peaked hood with horns, over a mask of bone.
fn masked_hood(p: V3, alive: bool) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let peak = limb(p, (v3(0.0, 2.0, -1.0), 6.5), (v3(0.0, 12.5, -4.5), 0.8));
    let hollow = oval(v3(half.x + 0.3 * p.y.max(0.0), p.y + 0.8, p.z - 6.5), v3(5.8, 7.4, 7.0));
    let hood = blend(oval(p + v3(0.0, 1.0, 0.0), v3(8.2, 8.8, 8.6)), peak, 2.0).max(-hollow);
    let lining = if hollow < 0.3 && p.z < 4.5 {
        SOOT
    } else if hollow < 1.1 {
        GILT
    } else {
        RED
    };
    let horn = limb(half, (v3(6.0, 3.5, 0.0), 2.1), (v3(11.0, 6.5, 1.0), 1.5)).min(limb(
        half,
        (v3(11.0, 6.5, 1.0), 1.5),
        (v3(11.0, 13.0, 2.5), 0.4),
    ));
    let mask = limb(p, (v3(0.0, 0.2, 2.0), 4.2), (v3(0.0, -5.0, 4.0), 1.9));
    let socket = v2(half.x - 2.1, (p.y + 0.5 - 0.35 * half.x) * 1.3).length();
    let face = if socket < 1.15 && alive {
        Stuff::Glow(ember(0.75))
    } else if socket < 1.9 || ((p.y + 4.0).abs() < 0.9 && sin(p.x / 1.9) > 0.0) {
        Stuff::Glow(SOOT * 0.5)
    } else {
        Stuff::Glaze(rgb(0xfff4dc) * 1.15)
    };
    Stuff::Cloth(lining).at(hood).and(face.at(mask)).and(Stuff::Glaze(rgb(0xe4d4b0)).at(horn))
}

fn bearded_head(p: V3) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let nose = limb(p, (v3(0.0, 1.0, 5.5), 0.8), (v3(0.0, -1.0, 6.6), 1.2));
    let skull = blend(oval(p - v3(0.0, 1.0, 0.0), v3(5.4, 6.6, 6.0)), nose, 1.0);
    let eye = p.z > 0.0 && v2(half.x - 2.3, p.y - 1.0).length() < 0.85;
    let beard = limb(p, (v3(0.0, -4.6, 3.0), 3.9), (v3(0.0, -14.0, 8.5), 1.2));
    let whiskers = limb(half, (v3(0.8, -2.4, 6.2), 1.0), (v3(4.0, -4.2, 5.4), 0.9));
    let brows = limb(half, (v3(1.4, 3.0, 5.5), 0.6), (v3(4.0, 2.5, 4.5), 0.7));
    let locks = oval(p - v3(0.0, -0.8, -1.6), v3(6.6, 5.6, 5.8)).max(p.z - 1.8);
    let strands = sin(p.plan().angle() * 16.0);
    let hood = oval(p - v3(0.0, -6.5, -6.5), v3(7.5, 5.0, 4.6));
    let cap = cuboid(p - v3(0.0, 6.6, -0.5), v3(5.4, 2.6, 5.8), 2.6);
    Stuff::Leather(if eye { SOOT } else { SKIN })
        .at(skull)
        .and(
            Stuff::Cloth(rgb(0xf4f0ec) * (1.0 + 0.06 * strands))
                .at(beard.min(whiskers).min(brows).min(locks)),
        )
        .and(Stuff::Cloth(rgb(0x3c8c70)).at(hood.min(cap)))
}
