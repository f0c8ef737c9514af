//! The biter: a low, spined hound that is mostly jaws.

use super::Action;
use crate::art::materials::SOOT;
use crate::art::math::{V3, cos, ease, gradient, repeat, rgb, sin, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::{blend, solid_noise};
use crate::art::solid::{Part, Stuff, bone, limb, oval};

const IVORY: Stuff = Stuff::Glaze(rgb(0xfff4d8));
const MAW: Stuff = Stuff::Glaze(rgb(0xc02c38));
/// The length of each of a leg's two bones.
const SHANK: f32 = 13.0;

/// Angles are in turns.
struct Stance {
    /// The middle of the body.
    body: V3,
    /// Nose down.
    pitch: f32,
    nod: f32,
    gape: f32,
    /// Of the tail, to one side.
    wag: f32,
    /// Fore right, fore left, hind right and hind left, from their places when it stands.
    paws: [V3; 4],
}

fn stance(action: Action) -> Stance {
    let pairs = |fore: V3, hind: V3| [fore, fore + v3(0.0, 0.0, 3.0), hind, hind - v3(0.0, 0.0, 3.0)];
    let rest = v3(0.0, 0.0, 0.0);
    let standing = Stance {
        body: v3(0.0, 29.0, -5.0),
        pitch: 0.0,
        nod: 0.0,
        gape: 0.06,
        wag: 0.04,
        paws: pairs(rest, rest),
    };
    match action {
        Action::Idle => standing,
        Action::Walk(phase) => Stance {
            body: v3(0.0, 28.5 + 1.8 * sin(phase), -5.0),
            pitch: 0.018 * cos(phase),
            nod: -0.015 * cos(phase),
            gape: 0.065 + 0.025 * sin(phase),
            wag: 0.06 * cos(phase),
            paws: [0.0, 0.2, 0.5, 0.7]
                .map(|lag| v3(0.0, 9.0 * (-sin(phase + lag)).max(0.0), 12.0 * cos(phase + lag))),
        },
        Action::WindUp => {
            Stance { body: v3(0.0, 23.0, -10.0), pitch: 0.03, nod: -0.085, gape: 0.13, ..standing }
        }
        Action::Strike => Stance {
            body: v3(0.0, 34.0, 0.0),
            pitch: -0.05,
            nod: -0.01,
            gape: 0.19,
            wag: -0.03,
            paws: pairs(v3(5.0, 22.0, 22.0), v3(0.0, 0.0, -5.0)),
        },
        Action::Hurt => Stance {
            body: v3(0.0, 29.0, -9.0),
            pitch: -0.045,
            nod: -0.07,
            gape: 0.11,
            wag: -0.1,
            paws: [v3(4.0, 12.0, 2.0), v3(3.0, 3.0, -2.0), rest, rest],
        },
        Action::Fall(fallen) => {
            // It rears, and then drops on its belly with its legs splayed.
            let rearing = ease(0.85, 0.2, fallen);
            let flat = ease(0.45, 1.0, fallen);
            Stance {
                body: v3(0.0, 29.0 - 21.0 * flat, -5.0),
                pitch: 0.012 * flat - 0.09 * rearing,
                nod: 0.03 - 0.08 * rearing,
                gape: 0.03 + 0.13 * rearing,
                wag: 0.08,
                paws: pairs(v3(7.0 * flat, 18.0 * rearing, 6.0 + 12.0 * flat), v3(6.0, 0.0, -17.0) * flat),
            }
        }
    }
}

pub(in crate::art) fn biter(model: &mut Model, ground: Frame, action: Action) {
    let Stance { body, pitch, nod, gape, wag, paws } = stance(action);
    let (ground, fallen) = (ground.scaled(0.94), action.fallen());
    let spine = ground.at(body).pitch(pitch).roll(0.1 * fallen);
    model.add(spine, trunk);
    model.add(spine.at(v3(0.0, 1.0, -20.0)).yaw(0.5 + wag).pitch(0.09 * fallen), |p| {
        let p = v3(p.x, p.y - 0.016 * p.z * p.z.clamp(0.0, 26.0), p.z);
        hide(p, 0.75 * bone(p, 21.0, 4.5, 1.0))
            .and(IVORY.at(0.75 * bone(p - v3(0.0, 0.0, 20.0), 6.0, 1.9, 0.3)))
    });
    let head = spine.at(v3(0.0, 4.0, 19.0)).pitch(nod);
    model.add(head.pitch(-0.35 * gape), move |p| skull(p, fallen < 0.8));
    model.add(head.at(v3(0.0, -2.0, 0.0)).pitch(0.65 * gape), jaw);
    for (n, paw) in paws.into_iter().enumerate() {
        let side = if n % 2 == 0 { -1.0 } else { 1.0 };
        let (root, home, bend) = if n < 2 {
            (v3(10.5, -2.0, 8.0), v3(15.0, 3.5, 6.0), v3(0.4, 0.0, -1.0))
        } else {
            (v3(7.0, -2.0, -16.0), v3(11.0, 3.5, -24.0), v3(0.3, 0.0, 1.0))
        };
        // Folded flat, a knee can only go outwards.
        let (half, bend) = (ground.mirrored(side), bend.mix(v3(1.0, 0.2, 0.0), fallen * fallen));
        let [upper, lower] =
            half.jointed(half.local(spine.mirrored(side).point(root)), home + paw, SHANK, bend);
        model.add(upper, |p| hide(v3(p.x, 4.0 - 0.4 * p.z, p.z), bone(p, SHANK, 6.6, 3.6)));
        model.add(lower, |p| hide(v3(p.x, 0.0, p.z), bone(p, SHANK, 3.7, 2.6)));
        model.add(half.at(half.local(lower.point(v3(0.0, 0.0, SHANK)))).pitch(0.004 * paw.y), |p| {
            let toe = v3((p.x.abs() - 1.5).abs(), p.y, p.z);
            let claws = limb(toe, (v3(1.3, -1.0, 4.5), 1.3), (v3(1.6, -3.0, 9.0), 0.4));
            hide(p, oval(p - v3(0.0, -0.8, 1.8), v3(4.4, 2.8, 5.0))).and(IVORY.at(claws))
        });
    }
}

/// Scaly skin, pale underneath and striped across the back.
fn hide(p: V3, distance: f32) -> Part {
    if distance > 1.5 {
        return MAW.at(distance);
    }
    let scales = solid_noise(p * 0.55, 41);
    let stripes = ease(0.1, 0.7, sin(p.z / 8.0 + p.y / 30.0)) * slope(0.0, 6.0, p.y);
    let tone = 0.5 + 0.045 * p.y + 0.3 * stripes + 0.08 * scales;
    Stuff::Glaze(gradient(&[0xe0d49c, 0xa4b458, 0x6c9444, 0x3c6040], tone)).at(distance + 0.22 * scales)
}

fn trunk(p: V3) -> Part {
    let chest = oval(p - v3(0.0, 3.0, 6.0), v3(12.5, 13.5, 14.0));
    let loins = limb(p, (v3(0.0, 3.0, 0.0), 7.5), (v3(0.0, 0.5, -16.0), 7.5));
    let ribs = 0.35 * sin(p.z / 4.5) * slope(9.0, 3.0, p.z.abs());
    let spines =
        [(12.0, 14.0, 10.0), (5.0, 15.0, 12.5), (-2.0, 13.0, 11.0), (-9.0, 9.0, 9.0), (-16.0, 7.0, 7.0)]
            .map(|(z, y, length)| limb(p, (v3(0.0, y, z), 2.7), (v3(0.0, y + length, z - 5.0), 0.4)));
    let barbs = limb(v3(p.x.abs(), p.y, p.z), (v3(8.0, 10.0, 7.0), 2.6), (v3(17.0, 18.0, 2.0), 0.4));
    let horn = gradient(&[0xa84020, 0xf08838, 0xffe4a8], (p.y - 8.0) / 18.0);
    hide(p, blend(chest, loins, 5.0) + ribs)
        .and(Stuff::Glaze(horn).at(spines.into_iter().fold(barbs, f32::min)))
}

/// Fangs round the edge of a jaw whose front is a half circle of `radius`, pointing up from y = 0.
fn fangs(p: V3, radius: f32, length: f32) -> f32 {
    let snout = v2(p.z - 14.0, p.x.abs());
    let (along, out) = if snout.x > 0.0 {
        (snout.angle() * radius * std::f32::consts::TAU, snout.length() - radius)
    } else {
        (1.571 * radius - snout.x, snout.y - radius)
    };
    let length = length * (1.0 + 0.6 * slope(3.0, 2.0, (along - 6.3).abs()));
    let tooth = v3(out, p.y, repeat(along - 2.1, 4.2));
    limb(tooth, (v3(0.0, -0.5, 0.0), 1.7), (v3(0.2, length, 0.0), 0.35)).max(6.0 - p.z)
}

fn skull(p: V3, alive: bool) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let crown = oval(p - v3(0.0, 2.5, 4.0), v3(11.5, 9.5, 10.5));
    let snout = oval(p - v3(0.0, 0.0, 13.0), v3(10.0, 6.5, 11.5));
    let brow = limb(half, (v3(3.0, 7.6, 12.5), 1.7), (v3(9.0, 10.5, 7.0), 2.2));
    let flesh = blend(blend(crown, snout, 3.0), brow, 1.5);
    let horns = limb(half, (v3(8.0, 9.0, 3.0), 2.4), (v3(14.0, 16.0, -4.0), 0.4));
    let nostril = (half - v3(2.6, 3.4, 22.0)).length() < 1.4;
    let skin = if -1.0 - p.y > flesh { MAW.at(-1.0 - p.y) } else { hide(p - v3(0.0, 3.0, 0.0), flesh) };
    (if nostril { Stuff::Glow(SOOT).at(skin.distance) } else { skin })
        .and(IVORY.at(fangs(v3(p.x, -1.0 - p.y, p.z), 8.2, 4.0).min(horns)))
        .and(
            Stuff::Glow(if alive { rgb(0xffd838) } else { SOOT })
                .at((half - v3(6.4, 6.2, 12.2)).length() - 2.2),
        )
}

fn jaw(p: V3) -> Part {
    let flesh = oval(p - v3(0.0, -1.0, 10.5), v3(9.8, 6.0, 13.5));
    let tongue = oval(p - v3(0.0, -1.0, 11.0), v3(4.0, 1.8, 8.0));
    let gullet = oval(p - v3(0.0, 1.0, 1.0), v3(7.5, 6.0, 5.0));
    (if p.y + 1.0 > flesh { MAW.at(p.y + 1.0) } else { hide(p, flesh) })
        .and(Stuff::Glaze(rgb(0xf06870)).at(tongue))
        .and(Stuff::Glow(rgb(0x601420)).at(gullet))
        .and(IVORY.at(fangs(p + v3(0.0, 1.0, 0.5), 7.2, 3.4)))
}
