//! The player's gloved hand and armoured forearm, in centimetres.

use crate::art::math::{Colour, V3, ease, repeat, rgb, sin, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::{blend, solid_noise};
use crate::art::solid::{Part, Stuff, bone, cuboid, limb, oval};

const TAN: Colour = rgb(0x6c4830);
const PLATE: Stuff = Stuff::Steel(rgb(0x848a96));
const WRIST: V3 = v3(-1.4, -0.8, -6.0);

/// Adds a right hand closed round a bar along the y axis of `fist`, and its arm, which leads towards the
/// world's point `elbow`. A mirrored frame gives a left hand. `thumb` is where the tip of the thumb rests.
pub(super) fn hand(model: &mut Model, fist: Frame, thumb: V3, elbow: V3) {
    model.add(fist, move |p| glove(p, thumb));
    model.add(fist.aimed(WRIST, fist.local(elbow), v3(0.0, 1.0, 0.0)), forearm);
}

fn glove(p: V3, thumb: V3) -> Part {
    let (mut fingers, mut plates, mut crease) = (f32::MAX, f32::MAX, 0.0_f32);
    for (y, size) in [(3.0, 1.0), (0.9, 1.03), (-1.2, 0.98), (-3.1, 0.88)] {
        let joints = [
            v3(-3.0, y, 1.6),
            v3(-1.0, y - 0.2, 3.7 * size),
            v3(1.8, y - 0.3, 2.9 * size),
            v3(2.5, y - 0.4, 0.6),
        ];
        let radii = [1.25, 1.15, 1.05, 0.95].map(|radius| radius * size);
        for n in 0..3 {
            fingers = fingers.min(limb(p, (joints[n], radii[n]), (joints[n + 1], radii[n + 1])));
        }
        plates = plates.min((p - joints[0] - v3(-0.55, 0.0, 0.25)).length() - 1.0);
    }
    let back =
        cuboid(v3(p.x + 2.4 + 0.12 * p.z, p.y, p.z + 1.6), v3(1.5, 3.9 + 0.12 * p.z.min(0.0), 3.8), 1.4);
    let heel = oval(p - v3(-0.8, -0.6, -4.2), v3(2.8, 3.4, 2.9));
    let (root, knuckle) = (v3(-0.2, 0.8, -4.2), v3(1.7, 2.6, -2.0));
    let joint = knuckle.mix(thumb, 0.55) + v3(0.6, 0.35, 0.0);
    let digit = limb(p, (knuckle, 1.4), (joint, 1.2)).min(limb(p, (joint, 1.2), (thumb, 1.0)));
    let web = limb(p, (knuckle, 1.1), (v3(-2.2, 3.0, -1.6), 1.2));
    let palm = blend(blend(back, heel, 1.5), blend(limb(p, (root, 2.0), (knuckle, 1.45)), web, 0.8), 1.0);
    let leather = blend(blend(palm, digit, 0.3), fingers, 0.5);
    if leather > 0.8 {
        return PLATE.at(leather - 0.6);
    }

    let wander = 0.25 * solid_noise(p * 0.9, 62);
    for at in [knuckle, joint] {
        let along = (p - at).dot((thumb - knuckle).unit()) + wander;
        crease = crease.max(
            ease(0.3, 1.0, sin(along * 1.9))
                * slope(0.9, 0.3, along.abs())
                * slope(2.2, 1.6, (p - at).length()),
        );
    }
    // A stitched seam runs round the ball of the thumb.
    let seam = (p - v3(2.2, 1.8, -2.2)).length() - 3.1;
    let stitch = p.z < 0.4
        && (seam.abs() - 0.24).abs() < 0.055
        && sin(v2(p.y - 1.8, p.z + 2.2 + p.x - 2.2).angle() * 44.0) > -0.2;
    crease = crease.max(slope(0.12, 0.0, seam.abs()) * slope(0.6, 0.4, p.z));
    let pebbling = solid_noise(p * 6.0, 64);
    let colour = if stitch { rgb(0xc8a878) } else { TAN * (1.0 - 0.4 * crease + 0.35 * wander) };
    let shield = (leather - 0.25).max(p.x + 2.7).max((p.z + 1.9).abs() - 2.2).max(p.y.abs() - 3.2);
    Stuff::Leather(colour)
        .at(leather + 0.06 * crease + 0.2 * wander + 0.009 * pebbling)
        .and(PLATE.at(shield))
        .and(Stuff::Brass.at(plates))
}

/// From the wrist along z: the glove's cuff, a vambrace of lapped plates, and the sleeve.
fn forearm(p: V3) -> Part {
    let p = v3(p.x * 1.08, p.y, p.z + 1.6);
    let (radius, round) = (p.front().length(), p.front().angle());
    let folds = sin(p.z / 1.5 + 0.7 * solid_noise(p * 0.5, 63));
    let cuff = bone(p - v3(0.0, 0.0, 1.6), 3.0, 2.7, 2.95) + 0.08 * folds;
    let taper = radius - 3.15 - 0.085 * p.z;
    let lap = repeat(p.z - 4.6, 3.2);
    let plates = (taper - 0.1 + 0.06 * lap).max((p.z - 9.4).abs() - 6.4);
    let edging = v2(taper - 0.15, repeat(p.z - 3.0, 3.2)).length() - 0.24;
    let rivets = v3(taper, lap, repeat(round, 0.1) * 22.0).length() - 0.36;
    let sleeve = bone(p - v3(0.0, 0.0, 19.0), 16.0, 4.7, 5.4) + 0.2 * sin(round * 7.0 + p.z / 9.0);
    Stuff::Leather(TAN * (0.95 - 0.05 * folds))
        .at(0.9 * cuff)
        .and(PLATE.at(0.9 * plates))
        .and(Stuff::Brass.at(0.9 * edging.min(rivets).max((p.z - 9.4).abs() - 6.9)))
        .and(Stuff::Cloth(rgb(0x94343a)).at(0.85 * sleeve))
}
