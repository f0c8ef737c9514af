//! The biter: a pale, humpbacked hound of the caves. It rears up to bite, so that its jaws are level with a man's eyes.

use super::Action;
use crate::art::materials::SOOT;
use crate::art::math::{V3, cos, ease, gradient, repeat, rgb, sin, slope, v2, v3};
use crate::art::model::{Frame, Model};
use crate::art::noise::{blend, solid_noise, spread};
use crate::art::solid::{Part, Stuff, bone, horn, limb, oval};

const IVORY: Stuff = Stuff::Glaze(rgb(0xf4e8c8));
const GUM: Stuff = Stuff::Glaze(rgb(0x8c2028));
const HORN: Stuff = Stuff::Glaze(rgb(0x443c44));
/// The length of each of a leg's two bones.
const FORE_SHANK: f32 = 23.0;
const HIND_SHANK: f32 = 18.0;

/// Angles are in turns.
struct Stance {
    /// The middle of the body.
    body: V3,
    /// Nose down.
    pitch: f32,
    nod: f32,
    /// Of the head, to one side.
    shake: f32,
    gape: f32,
    /// Of the tail, to one side.
    wag: f32,
    /// Fore right, fore left, hind right and hind left, from their places when it stands.
    paws: [V3; 4],
}

fn stance(action: Action) -> Stance {
    let pairs = |fore: V3, hind: V3| [fore, fore + v3(0.0, 0.0, 5.0), hind, hind - v3(0.0, 0.0, 4.0)];
    let rest = v3(0.0, 0.0, 0.0);
    let standing = Stance {
        body: v3(0.0, 41.0, -6.0),
        pitch: -0.02,
        nod: 0.035,
        shake: 0.0,
        gape: 0.06,
        wag: 0.04,
        paws: pairs(rest, rest),
    };
    match action {
        Action::Idle => standing,
        Action::Walk(phase) => Stance {
            body: v3(0.0, 41.0 + 2.5 * sin(phase), -6.0),
            pitch: -0.02 + 0.02 * cos(phase),
            nod: 0.025 - 0.018 * cos(phase),
            shake: 0.012 * sin(phase),
            gape: 0.085 + 0.025 * sin(phase),
            wag: 0.06 * cos(phase),
            paws: [0.0, 0.3, 0.5, 0.8]
                .map(|lag| v3(0.0, 14.0 * (-sin(phase + lag)).max(0.0), 15.0 * cos(phase + lag))),
        },
        Action::WindUp => Stance {
            body: v3(0.0, 47.0, -10.0),
            pitch: -0.13,
            nod: 0.14,
            gape: 0.11,
            paws: [v3(10.0, 80.0, 4.0), v3(12.0, 56.0, 10.0), v3(7.0, 0.0, 16.0), v3(7.0, 0.0, 10.0)],
            ..standing
        },
        Action::Strike => Stance {
            body: v3(0.0, 48.0, -2.0),
            pitch: -0.075,
            nod: 0.085,
            shake: 0.0,
            gape: 0.17,
            wag: -0.03,
            paws: pairs(v3(8.0, 52.0, 26.0), v3(7.0, 0.0, 0.0)),
        },
        Action::Hurt => Stance {
            body: v3(0.0, 44.0, -12.0),
            pitch: -0.07,
            nod: -0.02,
            shake: 0.09,
            gape: 0.14,
            wag: -0.1,
            paws: [v3(12.0, 32.0, 2.0), v3(5.0, 8.0, -4.0), rest, rest],
        },
        Action::Fall(fallen) => {
            // It rears, and then drops on its belly with its legs splayed.
            let rearing = ease(0.85, 0.2, fallen);
            let flat = ease(0.45, 1.0, fallen);
            Stance {
                body: v3(0.0, 47.0 - 34.0 * flat, -6.0),
                pitch: 0.025 * flat - 0.11 * rearing,
                nod: 0.05 - 0.02 * rearing,
                shake: -0.06,
                gape: 0.05 + 0.12 * rearing,
                wag: 0.08,
                paws: pairs(v3(6.0, 40.0 * rearing, 6.0 + 22.0 * flat), v3(6.0, 0.0, -20.0) * flat),
            }
        }
    }
}

pub(in crate::art) fn biter(model: &mut Model, ground: Frame, action: Action) {
    let Stance { body, pitch, nod, shake, gape, wag, paws } = stance(action);
    let fallen = action.fallen();
    let spine = ground.at(body).pitch(pitch).roll(0.08 * fallen * fallen);
    model.add(spine, trunk);
    // The quills sink as it dies.
    model.add(spine.at(v3(0.0, -8.0 * fallen, 0.0)), mane);
    model.add(spine.at(v3(0.0, -1.0, -31.0)).yaw(0.5 + wag).pitch(0.1 - 0.06 * fallen), |p| {
        let tail = [(v3(0.0, 0.0, 0.0), 4.0), (v3(0.0, 0.0, 12.0), 2.4), (v3(0.0, 8.0, 20.0), 0.6)];
        hide(p + v3(0.0, 16.0, 0.0), horn(p, &tail) + 0.4 * sin(p.z / 3.0))
    });
    // A head that lunges is nearer, which a sprite has to show by its size.
    let size = if action == Action::Strike { 1.3 } else { 1.08 };
    let head = spine.at(v3(0.0, 7.0, 25.0)).pitch(nod).yaw(shake).scaled(size);
    model.add(head.pitch(-0.3 * gape), move |p| skull(p, fallen < 0.8));
    model.add(head.at(v3(0.0, -2.0, 0.0)).pitch(0.7 * gape), jaw);
    for (n, paw) in paws.into_iter().enumerate() {
        let side = if n % 2 == 0 { -1.0 } else { 1.0 };
        let (root, home, bend, shank, thick) = if n < 2 {
            (v3(16.0, 4.0, 10.0), v3(21.0, 4.0, 13.0), v3(0.9, -0.3, -0.8), FORE_SHANK, 9.0)
        } else {
            (v3(8.0, -4.0, -25.0), v3(12.0, 4.0, -35.0), v3(0.4, 0.0, 1.0), HIND_SHANK, 8.0)
        };
        // Folded flat, a knee can only go outwards.
        let (half, bend) = (ground.mirrored(side), bend.mix(v3(1.0, 0.2, 0.0), fallen * fallen));
        let [upper, lower] =
            half.jointed(half.local(spine.mirrored(side).point(root)), home + paw, shank, bend);
        model.add(upper, move |p| {
            let muscle = oval(p - v3(0.0, -1.0, 0.5 * shank), v3(0.72 * thick, 0.8 * thick, 0.4 * shank));
            hide(v3(p.x, 12.0 - 0.6 * p.z, p.z + p.y), blend(bone(p, shank, thick, 3.8), muscle, 1.5))
        });
        model.add(lower, move |p| {
            let muscle = oval(p - v3(0.0, 0.0, 0.3 * shank), v3(0.6 * thick, 0.6 * thick, 0.35 * shank));
            let spur = limb(p, (v3(0.0, 1.0, 0.0), 2.6), (v3(0.0, 6.0, -9.0), 0.4));
            hide(v3(p.x, 0.9 * p.z - 2.0, p.y), blend(bone(p, shank, 3.8, 2.9), muscle, 2.0))
                .and(HORN.at(spur))
        });
        let raised = 0.05 * ease(20.0, 50.0, paw.y) + 0.08 * ease(0.0, 14.0, paw.y);
        model.add(
            half.at(half.local(lower.point(v3(0.0, 0.0, shank))))
                .pitch(raised)
                .scaled(thick / 9.0 + 0.3 * ease(20.0, 50.0, paw.y)),
            foot,
        );
    }
}

/// Bare, wrinkled skin: pale underneath, and dark along the back.
fn hide(p: V3, distance: f32) -> Part {
    if distance > 2.0 {
        return GUM.at(distance);
    }
    let wrinkles = solid_noise(p * v3(0.25, 0.3, 0.6), 41);
    let blotches = ease(0.1, 0.5, solid_noise(p * 0.22, 42));
    let tone = 0.3 + 0.022 * p.y + 0.2 * blotches + 0.08 * wrinkles;
    Stuff::Leather(gradient(&[0xc8a898, 0xa8a498, 0x787c7c, 0x484c58], tone)).at(distance + 0.3 * wrinkles)
}

fn trunk(p: V3) -> Part {
    let chest = oval(p - v3(0.0, 3.0, 7.0), v3(16.0, 19.0, 18.0));
    let hump = oval(p - v3(0.0, 16.0, 7.0), v3(15.0, 11.0, 14.0));
    let loins =
        horn(p, &[(v3(0.0, 6.0, 0.0), 11.0), (v3(0.0, 2.0, -17.0), 6.5), (v3(0.0, -2.0, -26.0), 9.0)]);
    let neck = limb(p, (v3(0.0, 10.0, 12.0), 12.0), (v3(0.0, 7.0, 25.0), 9.0));
    let ribs = sin((p.z + 0.3 * p.y) / 5.0) * slope(13.0, 7.0, p.z.abs()) * slope(14.0, 6.0, p.y);
    hide(
        p - v3(0.0, 5.0 * ribs, 0.0),
        0.85 * (blend(blend(chest, hump, 4.0), loins.min(neck), 4.0) + 0.8 * ribs),
    )
}

/// Black quills, which fan out from the shoulders and run down the back.
fn mane(p: V3) -> Part {
    /// Where a quill's root is, and how far its tip is from there.
    const QUILLS: [(V3, V3); 11] = [
        (v3(0.0, 23.0, 15.0), v3(0.0, 17.0, -3.0)),
        (v3(0.0, 25.0, 6.0), v3(0.0, 18.0, -10.0)),
        (v3(0.0, 21.0, -3.0), v3(0.0, 14.0, -13.0)),
        (v3(0.0, 13.0, -11.0), v3(0.0, 11.0, -11.0)),
        (v3(0.0, 7.0, -19.0), v3(0.0, 9.0, -9.0)),
        (v3(0.0, 5.0, -27.0), v3(0.0, 6.0, -8.0)),
        (v3(6.0, 23.0, 12.0), v3(6.0, 15.0, -7.0)),
        (v3(11.0, 20.0, 10.0), v3(11.0, 13.0, -8.0)),
        (v3(15.0, 15.0, 11.0), v3(14.0, 8.0, -8.0)),
        (v3(8.0, 20.0, 0.0), v3(7.0, 10.0, -14.0)),
        (v3(19.0, 9.0, 10.0), v3(12.0, 3.0, -7.0)),
    ];
    let half = v3(p.x.abs(), p.y, p.z);
    HORN.at(QUILLS
        .iter()
        .map(|&(root, to)| limb(half, (root, 3.2), (root + to, 0.4)))
        .fold(f32::MAX, f32::min))
}

fn foot(p: V3) -> Part {
    let toe = if p.x.abs() < 1.5 + 0.14 * p.z { p } else { v3(p.x.abs() - 2.0 - 0.36 * p.z, p.y, p.z + 1.0) };
    let toes = limb(toe, (v3(0.0, 0.0, 2.0), 2.4), (v3(0.0, -0.4, 7.5), 1.9));
    let claws =
        horn(toe, &[(v3(0.0, 0.0, 8.0), 1.7), (v3(0.0, -0.8, 12.5), 1.2), (v3(0.0, -4.0, 16.0), 0.35)]);
    hide(p + v3(0.0, 20.0, 0.0), oval(p - v3(0.0, -0.6, 1.0), v3(4.6, 3.4, 5.0)).min(0.8 * toes))
        .and(IVORY.at(0.8 * claws))
}

/// Uneven fangs round the edge of a jaw whose front is a half circle of `radius`, pointing up from y = 0.
fn fangs(p: V3, radius: f32, length: f32) -> f32 {
    const APART: f32 = 3.3;
    let snout = v2(p.z - 17.0, p.x.abs());
    let (along, out) = if snout.x > 0.0 {
        (snout.angle() * radius * std::f32::consts::TAU, snout.length() - radius)
    } else {
        (1.571 * radius - snout.x, snout.y - radius + 0.2 * snout.x)
    };
    let nth = (along / APART) as u32;
    let length = length * if nth == 2 { 2.1 } else { 1.0 + 0.25 * spread(nth, 43) };
    let tooth = v3(out, p.y, repeat(along - APART / 2.0, APART));
    limb(tooth, (v3(0.0, -0.5, 0.0), 1.45), (v3(0.3, length, 0.0), 0.3)).max(6.0 - p.z)
}

/// The face is bare bone.
fn skull(p: V3, alive: bool) -> Part {
    let half = v3(p.x.abs(), p.y, p.z);
    let crown = oval(p - v3(0.0, 3.0, 3.0), v3(11.0, 9.0, 11.0));
    let snout = oval(p - v3(0.0, 0.0, 14.0), v3(8.2, 5.6, 12.0));
    let brow = limb(half, (v3(1.6, 6.4, 14.5), 1.6), (v3(9.5, 10.6, 8.0), 2.0));
    let cheek = limb(half, (v3(7.0, 1.4, 13.0), 1.6), (v3(13.5, 3.0, 2.0), 2.0));
    let head = blend(blend(crown, snout, 3.0), brow.min(cheek), 1.5);
    let horns =
        horn(half, &[(v3(8.0, 9.0, 3.0), 3.0), (v3(14.0, 12.5, -3.0), 2.2), (v3(16.0, 19.0, -9.0), 0.4)]);
    let eye = v2((half.x - 6.0) * 0.55, p.y - 2.6 - 0.5 * half.x).length().max(6.0 - p.z);
    let is_nostril = v2(half.x - 0.3 * p.y - 0.8, (p.y - 2.4) * 0.55).length() < 0.9 && p.z > 20.0;
    let skin = match () {
        () if -1.0 - p.y > head || (p.y < 0.2 && p.z > 6.0) => GUM.at(head.max(-1.0 - p.y)),
        () if eye < 0.95 && alive => Stuff::Glow(rgb(0xffc830)).at(head),
        () if eye < 1.9 || is_nostril => Stuff::Glow(SOOT * 0.5).at(head),
        () if p.z > 4.0 => {
            Stuff::Glaze(rgb(0xd0c4ac)).at(head + 0.25 * sin(p.z / 3.0) * slope(4.0, 1.0, half.x))
        }
        () => hide(p + v3(0.0, 10.0, 0.0), head),
    };
    skin.and(IVORY.at(fangs(v3(p.x, -1.0 - p.y, p.z), 6.6, 4.2))).and(HORN.at(horns))
}

fn jaw(p: V3) -> Part {
    let flesh = oval(p - v3(0.0, -1.0, 11.0), v3(8.6, 5.0, 14.5));
    let tongue = horn(p, &[(v3(0.0, -1.0, 5.0), 3.0), (v3(0.5, -0.4, 14.0), 2.4), (v3(1.5, 0.6, 20.0), 1.0)]);
    let gullet = oval(p - v3(0.0, 1.0, 2.5), v3(8.0, 6.5, 5.5));
    (if p.y + 1.0 > flesh { GUM.at(p.y + 1.0) } else { hide(p + v3(0.0, 12.0, 0.0), flesh) })
        .and(Stuff::Glaze(rgb(0xb84850)).at(tongue))
        .and(Stuff::Glow(gradient(&[0x100408, 0x501018], p.front().length() / 8.0)).at(gullet))
        .and(IVORY.at(fangs(p + v3(0.0, 1.0, 1.0), 5.8, 3.4)))
}
