//! The sounds of the place: feet, water, doors, levers and portals.

use super::foley::{bubbles, chime, clink, jingle, knock, puff, roar, rustle, thump, whoosh};
use super::score::pitch;
use super::wave::{Curve, Wave, crackle, glide, mix, noise, saw, sine, sway, wander};

pub(super) fn step() -> Wave {
    let grit = crackle(0.12, 700.0, 3).band(2_800.0, 0.8).low(6_000.0).struck(0.01, 0.03);
    mix([
        (0.0, 0.35, thump(85.0, 0.018)),
        (0.0, 0.8, puff(520.0, 0.014, 1)),
        (0.045, 0.4, puff(950.0, 0.016, 2)),
        (0.02, 0.25, grit),
    ])
    .room(0.12, 0.5)
}

pub(super) fn jump() -> Wave {
    mix([
        (0.0, 0.35, thump(110.0, 0.016)),
        (0.0, 0.7, puff(1_100.0, 0.025, 4)),
        (0.01, 0.7, whoosh(0.26, 400.0, 1_000.0, 5)),
        (0.02, 0.4, rustle(0.2, 1_500.0, 6)),
        (0.04, 0.12, jingle(3, 0.12, 3_000.0, 0.015, 7)),
    ])
    .room(0.1, 0.5)
}

pub(super) fn land() -> Wave {
    mix([
        (0.0, 0.5, thump(62.0, 0.045)),
        (0.0, 0.8, puff(420.0, 0.028, 8)),
        (0.035, 0.55, puff(800.0, 0.022, 9)),
        (0.02, 0.25, rustle(0.2, 1_300.0, 10)),
        (0.03, 0.14, jingle(4, 0.14, 2_800.0, 0.02, 11)),
    ])
    .room(0.15, 0.6)
}

pub(super) fn splash() -> Wave {
    let spray = roar(0.9, glide(8_000.0, 3_000.0, 0.3), 60.0, 12).high(900.0).struck(0.03, 0.16);
    let plunge = sine(0.25, [(0.0, 130.0), (0.2, 340.0)]).struck(0.01, 0.05);
    mix([
        (0.0, 0.9, puff(1_200.0, 0.03, 13)),
        (0.01, 0.8, spray),
        (0.04, 0.5, plunge),
        (0.06, 0.55, bubbles(46, 0.75, 950.0, 14)),
    ])
    .room(0.2, 0.8)
}

/// A dry hinge sticks and slips `rate` times a second, and the door's planks ring at each slip.
fn creak(seconds: f32, rate: impl Curve, seed: u32) -> Wave {
    let waver = wander(22.0, seed);
    let slips = saw(seconds, |time| rate.at(time) * (1.0 + 0.09 * waver(time)), 0.0).high(400.0);
    let planks = [(430.0, 0.7), (790.0, 1.0), (1_340.0, 0.7), (2_250.0, 0.35)];
    mix(planks.map(|(pitch, level)| (0.0, level, slips.clone().band(pitch, 14.0)))).swell(0.1, 0.4 * seconds)
}

pub(super) fn door_open() -> Wave {
    mix([
        (0.0, 0.6, clink(720.0, 0.025, 15)),
        (0.07, 0.8, knock(150.0, 0.04, 16)),
        (0.12, 0.6, creak(0.7, [(0.0, 38.0), (0.25, 95.0), (0.45, 150.0), (0.7, 80.0)], 17)),
        (0.08, 0.5, roar(0.8, 260.0, 25.0, 18).swell(0.15, 0.4)),
    ])
    .room(0.22, 0.9)
}

pub(super) fn door_close() -> Wave {
    mix([
        (0.0, 0.22, creak(0.36, [(0.0, 120.0), (0.36, 50.0)], 19)),
        (0.0, 0.25, roar(0.4, 280.0, 25.0, 20).swell(0.2, 0.1)),
        (0.33, 1.0, knock(105.0, 0.07, 21)),
        (0.33, 0.4, thump(55.0, 0.08)),
        (0.33, 0.6, puff(380.0, 0.05, 43)),
        (0.41, 0.35, clink(640.0, 0.03, 22)),
    ])
    .room(0.28, 1.0)
}

pub(super) fn locked() -> Wave {
    let tug = |seed| {
        mix([
            (0.0, 0.7, clink(560.0, 0.022, seed)),
            (0.025, 1.0, knock(135.0, 0.035, seed)),
            (0.03, 0.3, jingle(3, 0.07, 1_400.0, 0.015, seed)),
        ])
    };
    mix([(0.0, 1.0, tug(23)), (0.17, 0.85, tug(27))]).room(0.18, 0.7)
}

pub(super) fn switch() -> Wave {
    let ratchet = (0..4).map(|n| (0.035 * n as f32, 0.35, clink(1_300.0 + 90.0 * n as f32, 0.007, 31)));
    let home = [(0.16, 0.9, clink(410.0, 0.06, 32)), (0.16, 1.0, knock(120.0, 0.04, 33))];
    mix(ratchet.chain(home)).room(0.22, 0.8)
}

pub(super) fn secret() -> Wave {
    let grind = roar(1.7, 1_300.0, 45.0, 34).band([(0.0, 260.0), (0.8, 420.0), (1.7, 280.0)], 1.1).drive(2.0);
    let chimes = ["D5", "A5", "G#5", "E6"].into_iter().enumerate();
    let chimes = chimes.map(|(n, note)| (0.3 + 0.17 * n as f32, 0.3, chime(pitch(note), 0.35)));
    let wall = [
        (0.0, 0.9, knock(80.0, 0.06, 35)),
        (0.05, 0.55, grind.swell(0.15, 0.6)),
        (0.05, 0.45, roar(1.7, 110.0, 12.0, 36).swell(0.2, 0.6)),
        (0.1, 0.25, crackle(1.6, 120.0, 37).band(2_000.0, 1.5).swell(0.2, 0.8)),
    ];
    mix(wall.into_iter().chain(chimes)).room(0.3, 1.2)
}

pub(super) fn portal() -> Wave {
    let rising = |(n, note)| {
        let (to, rate) = (pitch(note), 5.0 + 1.3 * n as f32);
        let bend = glide(0.5 * to, to, 0.16);
        let tone = sine(1.3, bend).shape(|time| 1.0 + 0.4 * sway(rate, time));
        (0.04 * n as f32, 0.3 - 0.035 * n as f32, tone.swell(0.4, 0.85))
    };
    let air = [
        (0.0, 0.7, whoosh(1.2, 300.0, 3_200.0, 38)),
        (0.42, 0.5, thump(50.0, 0.16)),
        (0.4, 0.14, jingle(14, 0.8, 3_600.0, 0.08, 39)),
    ];
    mix(["D3", "A3", "E4", "A4", "D5", "F#5"].into_iter().enumerate().map(rising).chain(air)).room(0.4, 1.5)
}

pub(super) fn page() -> Wave {
    let lift = noise(0.2, 40).band([(0.0, 1_500.0), (0.2, 3_800.0)], 1.0).low(7_000.0).swell(0.13, 0.07);
    mix([(0.0, 0.7, rustle(0.22, 2_300.0, 41)), (0.0, 0.5, lift), (0.17, 0.8, puff(900.0, 0.018, 42))])
        .room(0.05, 0.3)
}
