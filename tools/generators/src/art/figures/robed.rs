//! The figures in robes: the warden with his lantern, the archivist, and the people of the valley.

use super::Action;
use super::skeleton::{HUMAN, Pose, Skeleton};
use crate::art::effects::glow;
use crate::art::materials::{SOOT, WALNUT, ember, emblem};
use crate::art::math::{Colour, V3, ease, rgb, sin, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::blend;
use crate::art::solid::{Part, Stuff, bone, cuboid, drum, hoop, limb, link, oval};

const SKIN: Colour = rgb(0xd4a080);
const GILT: Colour = rgb(0xc09c54);
const MOSS: Colour = rgb(0x446450);
const RED: Colour = rgb(0x983430);

#[derive(Clone, Copy)]
struct Habit {
    robe: Colour,
    mantle: Colour,
    trim: Colour,
    skin: Colour,
}

pub(in crate::art) fn shepherd(model: &mut Model, ground: Frame, action: Action) {
    const FELT: Colour = rgb(0x786048);
    let hands = [v3(0.36, -0.3, 0.5), v3(0.16, -0.86, 0.15)];
    let body = Skeleton::new(ground, HUMAN, Pose { hands, ..Pose::of(action) });
    dress(model, &body, Habit { robe: rgb(0x7c8460), mantle: rgb(0xd8ccb0), trim: FELT, skin: SKIN });
    model.add(head(&body), |p| {
        let hat = oval(p - v3(0.0, 4.6, 0.0), v3(11.0, 1.0, 11.0))
            .min(oval(p - v3(0.0, 5.5, 0.0), v3(5.8, 6.0, 6.0)).max(4.0 - p.y));
        let beard = oval(p - v3(0.0, -5.0, 2.0), v3(4.8, 3.4, 4.4))
            .min(oval(p - v3(0.0, 0.0, -2.0), v3(6.0, 5.5, 5.0)));
        face(p, SKIN).and(Stuff::Cloth(FELT).at(hat)).and(Stuff::Cloth(rgb(0x9c5c34)).at(beard))
    });
    let fist = ground.local(body.arms[0].end.point(v3(0.0, 0.0, 2.5)));
    model.add(ground.at(v3(fist.x, 0.0, fist.z)), crook);
}

pub(in crate::art) fn baker(model: &mut Model, ground: Frame, action: Action) {
    const LINEN: Colour = rgb(0xece0c8);
    let ground = ground.scaled(0.95);
    let body = Skeleton::new(ground, HUMAN, Pose { hands: [v3(0.05, -0.66, 0.42); 2], ..Pose::of(action) });
    dress(
        model,
        &body,
        Habit { robe: rgb(0x9c7840), mantle: rgb(0x7c4838), trim: LINEN * 0.85, skin: rgb(0xd09870) },
    );
    model.add(head(&body), |p| {
        let kerchief = oval(p - v3(0.0, 1.6, -1.2), v3(6.6, 7.0, 6.8)).max(p.z - 0.9 * p.y - 1.5);
        let hair = oval(p - v3(0.0, 1.4, -0.6), v3(5.9, 6.2, 6.2)).max(p.z - 1.2 * p.y - 2.5);
        face(p, rgb(0xd09870))
            .and(Stuff::Cloth(rgb(0x5878b0)).at(kerchief))
            .and(Stuff::Cloth(rgb(0x503424)).at(hair))
    });
    model.add(ground.at(v3(0.0, 50.0, 15.0)), |p| {
        let weave = sin(p.y / 2.2) * sin(p.plan().angle() * 14.0);
        let loaves = oval(v3((p.x.abs() - 4.5).abs(), p.y - 3.0, p.z), v3(4.4, 4.0, 6.0));
        Stuff::Cloth(rgb(0xa88050) * (1.0 + 0.25 * weave))
            .at(oval(p, v3(12.5, 9.0, 8.5)).max(p.y - 1.5))
            .and(Stuff::Leather(rgb(0xe0a050)).at(loaves))
    });
}

/// A little larger than life, so that a face can be read.
fn head(body: &Skeleton) -> Frame {
    body.head.at(v3(0.0, 0.5, 0.5)).scaled(1.3)
}

fn crook(p: V3) -> Part {
    let shaft = drum(p - v3(0.5 * sin(p.y / 37.0), 0.0, 0.0), 1.5, 0.0, 88.0);
    let hook = link(p - v3(-3.0, 91.0, 0.0), 4.6, 0.0, 1.5).max((-3.0 - p.x).min(89.0 - p.y));
    Stuff::Timber(WALNUT).at(blend(shaft, hook, 1.5)).and(Stuff::Brass.at(hoop(p, 1.5, 82.0, 1.1)))
}

/// A bare head. Its features are painted large, since it is only fifteen texels wide.
fn face(p: V3, skin: Colour) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let nose = limb(p, (v3(0.0, 1.0, 5.0), 0.6), (v3(0.0, -1.2, 5.9), 0.9));
    let head = blend(
        oval(p - v3(0.0, 1.2, 0.0), v3(5.3, 5.6, 5.7)),
        oval(p - v3(0.0, -2.6, 1.0), v3(4.0, 4.2, 4.4)),
        1.5,
    );
    let is_in_eye = |from: f32, to: f32| (from..to).contains(&half.x) && (p.y - 0.8).abs() < 0.62;
    let blush = 0.35 * slope(2.2, 0.5, v2(half.x - 3.2, p.y + 1.6).length());
    let colour = match () {
        () if p.z < 0.0 => skin,
        () if is_in_eye(1.5, 2.6) => SOOT,
        () if is_in_eye(2.6, 3.5) => rgb(0xe8e0d8),
        () if (p.y - 2.2).abs() < 0.4 && (1.2..3.8).contains(&half.x) => skin * 0.5,
        () if (p.y + 3.4 - 0.1 * p.x * p.x).abs() < 0.42 && half.x < 1.8 => rgb(0x84403c),
        () => skin.mix(skin * v3(1.0, 0.7, 0.65), blush),
    };
    Stuff::Cloth(colour).at(blend(head, nose, 0.8))
}

pub(in crate::art) fn warden(model: &mut Model, ground: Frame, action: Action) {
    let hands = [v3(0.36, -0.3, 0.5), v3(0.36, -0.12, 0.62)];
    let body = Skeleton::new(ground, HUMAN, Pose { lean: 0.012, crouch: 0.05, hands, ..Pose::of(action) });
    dress(model, &body, Habit { robe: rgb(0x887c68), mantle: MOSS, trim: rgb(0xa88c54), skin: SKIN });
    model.add(head(&body), bearded_head);
    let [right, left] = body.arms.map(|arm| ground.local(arm.end.point(v3(0.0, 0.0, 2.5))));
    model.add(ground.at(v3(right.x, 0.0, right.z)), crook);
    let lamp = ground.at(left - v3(0.0, 14.0, 0.0));
    model.add(lamp, |p| {
        let roof = limb(p, (v3(0.0, 3.0, 0.0), 5.6), (v3(0.0, 9.0, 0.0), 1.0)).max(4.5 - p.y);
        let bars = limb(p.spun(0.08).spoked(6.0), (v3(3.8, -5.0, 0.0), 0.6), (v3(4.6, 5.0, 0.0), 0.6));
        let ring = link(p - v3(0.0, 11.5, 0.0), 2.0, 0.0, 0.7);
        Stuff::Brass
            .at(roof.min(bars).min(ring).min(drum(p, 4.6, -7.0, -5.0)))
            .and(Stuff::Glow(ember(1.0 - 0.05 * p.y.abs())).at(drum(p, 3.8, -5.0, 5.0)))
    });
    model.flare(lamp, 9.0, glow);
}

pub(in crate::art) fn archivist(model: &mut Model, ground: Frame, action: Action) {
    const INDIGO: Colour = rgb(0x4c5088);
    let hands = [v3(0.0, -0.35, 0.55); 2];
    let body = Skeleton::new(ground, HUMAN, Pose { hands, ..Pose::of(action) });
    dress(model, &body, Habit { robe: INDIGO, mantle: rgb(0xa8a0b0), trim: GILT, skin: rgb(0xb88058) });
    model.add(head(&body), |p| {
        let eye = v2(p.x.abs() - 2.3, p.y - 0.9).length();
        let hair =
            oval(p - v3(0.0, 1.6, -1.2), v3(6.2, 6.4, 6.4)).min((p - v3(0.0, 8.5, -3.0)).length() - 3.4);
        face(p, rgb(0xc08860))
            .and(Stuff::Cloth(rgb(0xd8d8e0) * (1.0 + 0.07 * sin(p.plan().angle() * 18.0))).at(hair))
            .and(Stuff::Brass.at(v2(eye - 2.0, p.z - 5.6).length() - 0.22))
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
        let bell = limb(p, (waist, 8.6), (v3(0.0, 4.0, -1.0), 14.0));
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
        let chest = oval(p - v3(0.0, 17.0, 0.0), v3(11.5, 19.0, 8.4));
        let folds = sin(p.plan().angle() * 12.0) * slope(32.0, 20.0, p.y);
        let hem = p.y - 23.5 + 9.0 * ease(12.0, 0.0, p.x.abs());
        let cape = (oval(p - v3(0.0, 21.0, 0.0), v3(18.5, 12.5, 10.2)) + 0.35 * folds).max(-0.7 * hem);
        let sash = 0.85 * hoop(v3(p.x, p.y, p.z * 1.1), 9.2, 5.0, 1.7);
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

/// An old man's, in a hood with a fur edge.
fn bearded_head(p: V3) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let strands = sin(p.x / 1.9 + 0.2 * sin(p.y / 7.0));
    let beard = limb(p, (v3(0.0, -5.6, 2.6), 4.2), (v3(0.0, -17.0, 8.0), 1.2)) + 0.15 * strands;
    let whiskers = limb(half, (v3(0.8, -2.8, 5.8), 0.8), (v3(4.2, -4.8, 5.2), 0.8));
    let brows = limb(half, (v3(1.4, 2.7, 5.2), 0.45), (v3(4.2, 2.2, 4.2), 0.6));
    let cowl = blend(
        oval(p - v3(0.0, 0.5, -1.5), v3(7.6, 8.6, 7.6)),
        limb(p, (v3(0.0, 4.0, -3.0), 4.5), (v3(0.0, 6.0, -10.0), 1.0)),
        2.0,
    );
    let edge = v2(v2(p.x, (p.y - 0.5) * 0.88).length() - 6.8, p.z - 1.2).length() - 1.3;
    face(p, SKIN)
        .and(Stuff::Cloth(rgb(0xd8d4d0) * (1.0 + 0.1 * strands)).at(beard.min(whiskers).min(brows)))
        .and(Stuff::Cloth(MOSS).at(cowl.max(p.z - 1.0)))
        .and(Stuff::Cloth(rgb(0x8c7458)).at(edge))
}
