//! Blades, guns, fire, and what they strike.

use super::foley::{clink, jingle, knock, puff, roar, rustle, thump, whoosh};
use super::wave::{Wave, crackle, glide, mix, noise, sine, sway};

/// A shot: the crack, a blast that darkens as it spreads, and the push of the air. A pistol's `size` is 1.
fn shot(size: f32, seed: u32) -> Wave {
    let blast = noise(0.45 * size, seed).low(glide(9_000.0, 700.0 / size, 0.035 * size));
    mix([
        (0.0, 0.9, noise(0.03, seed + 1).high(1_800.0).struck(0.0004, 0.005)),
        (0.0, 1.0, blast.struck(0.001, 0.05 * size)),
        (0.0, 0.7, puff(650.0 / size, 0.03 * size, seed + 2)),
        (0.0, 0.33, thump(40.0 + 55.0 / size, 0.032 * size)),
    ])
    .drive(4.5)
    .low(11_000.0)
}

/// Oiled steel that slides along steel.
fn slide(seconds: f32, from: f32, to: f32, seed: u32) -> Wave {
    noise(seconds, seed).band([(0.0, from), (seconds, to)], 4.0).swell(0.6 * seconds, 0.3 * seconds)
}

pub(super) fn knife() -> Wave {
    let edge = sine(0.25, [(0.0, 4_300.0), (0.25, 3_900.0)]).struck(0.05, 0.05);
    mix([
        (0.0, 1.0, whoosh(0.2, 700.0, 2_900.0, 50)),
        (0.0, 0.5, whoosh(0.22, 220.0, 600.0, 51)),
        (0.03, 0.06, edge),
    ])
    .room(0.1, 0.5)
}

pub(super) fn pistol() -> Wave {
    mix([
        (0.0, 1.0, shot(1.0, 52)),
        (0.07, 0.14, clink(1_500.0, 0.015, 55)),
        (0.36, 0.04, jingle(3, 0.22, 3_900.0, 0.03, 56)),
    ])
    .room(0.2, 0.95)
}

pub(super) fn shotgun() -> Wave {
    mix([
        (0.0, 1.0, shot(2.1, 57)),
        (0.42, 0.12, slide(0.08, 1_100.0, 2_100.0, 60)),
        (0.49, 0.3, clink(620.0, 0.018, 61)),
        (0.56, 0.12, slide(0.07, 2_000.0, 1_200.0, 62)),
        (0.62, 0.3, clink(840.0, 0.016, 63)),
        (0.62, 0.25, knock(210.0, 0.02, 64)),
    ])
    .room(0.22, 1.15)
}

pub(super) fn guard_shot() -> Wave {
    let pan = noise(0.04, 65).band(3_500.0, 1.0).swell(0.02, 0.01);
    mix([(0.0, 0.2, clink(1_700.0, 0.006, 66)), (0.0, 0.15, pan), (0.025, 1.0, shot(1.35, 67).high(120.0))])
        .low(5_000.0)
        .room(0.34, 1.1)
}

pub(super) fn boss_attack() -> Wave {
    mix([
        (0.0, 1.0, shot(2.8, 70).low(3_800.0)),
        (0.0, 0.35, clink(170.0, 0.16, 73)),
        (0.03, 0.4, roar(0.7, glide(2_200.0, 400.0, 0.25), 35.0, 74).struck(0.04, 0.2)),
    ])
    .room(0.3, 1.3)
}

pub(super) fn empty() -> Wave {
    mix([
        (0.0, 0.4, clink(2_100.0, 0.005, 75)),
        (0.055, 1.0, clink(1_250.0, 0.013, 76)),
        (0.055, 0.5, knock(380.0, 0.01, 77)),
    ])
    .room(0.08, 0.4)
}

pub(super) fn draw() -> Wave {
    mix([
        (0.0, 0.6, rustle(0.2, 900.0, 78)),
        (0.05, 0.45, slide(0.17, 2_000.0, 4_200.0, 79)),
        (0.22, 0.9, clink(1_050.0, 0.022, 80)),
        (0.22, 0.5, knock(260.0, 0.015, 81)),
    ])
    .room(0.1, 0.5)
}

pub(super) fn ricochet() -> Wave {
    let away = glide(4_200.0, 1_300.0, 0.18);
    let whine = sine(0.5, |time| away(time) * (1.0 + 0.025 * sway(85.0, time))).struck(0.015, 0.1);
    mix([
        (0.0, 1.0, puff(2_600.0, 0.008, 82)),
        (0.0, 0.5, knock(520.0, 0.012, 83)),
        (0.01, 0.25, whine),
        (0.01, 0.3, noise(0.5, 84).band(&away, 12.0).struck(0.015, 0.1)),
        (0.02, 0.25, crackle(0.3, glide(400.0, 20.0, 0.08), 85).band(3_000.0, 2.0).struck(0.005, 0.12)),
    ])
    .room(0.2, 0.7)
}

pub(super) fn hit() -> Wave {
    let wet = crackle(0.16, 1_500.0, 86).band(glide(2_200.0, 600.0, 0.05), 2.5).struck(0.004, 0.04);
    mix([(0.0, 0.45, thump(95.0, 0.03)), (0.0, 0.9, puff(900.0, 0.016, 87)), (0.008, 0.6, wet)])
        .drive(2.0)
        .room(0.1, 0.5)
}

pub(super) fn explosion() -> Wave {
    let blast = roar(2.0, glide(5_000.0, 350.0, 0.25), 28.0, 88).struck(0.003, 0.42);
    let core = mix([
        (0.0, 0.8, puff(1_800.0, 0.02, 89)),
        (0.0, 1.0, blast),
        (0.0, 0.3, thump(40.0, 0.2)),
        (0.05, 0.3, roar(2.3, 130.0, 9.0, 90).struck(0.08, 0.5)),
    ]);
    let rubble = |pitch, seed| crackle(1.6, glide(110.0, 6.0, 0.4), seed).band(pitch, 4.0).struck(0.15, 0.6);
    mix([(0.0, 1.0, core.drive(4.5)), (0.2, 0.2, rubble(900.0, 91)), (0.25, 0.15, rubble(2_600.0, 92))])
        .room(0.25, 1.5)
}

pub(super) fn fireball() -> Wave {
    let flame = roar(0.9, [(0.0, 300.0), (0.12, 2_400.0), (0.9, 450.0)], 38.0, 93).struck(0.08, 0.22);
    mix([
        (0.0, 0.3, thump(70.0, 0.06)),
        (0.0, 1.0, flame.drive(1.8)),
        (0.0, 0.5, whoosh(0.5, 250.0, 900.0, 94)),
        (0.05, 0.35, crackle(0.8, 90.0, 95).band(3_400.0, 1.2).struck(0.05, 0.3)),
    ])
    .room(0.2, 0.9)
}
