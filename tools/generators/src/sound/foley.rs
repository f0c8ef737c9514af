//! Small sounds that larger ones are built from: knocks, metal, air, water and bells.

use super::wave::{Curve, Wave, chance, crackle, glide, mix, noise, ring, sine, spread, wander};

/// Something heavy and dull. Its pitch drops as it settles.
pub(super) fn thump(pitch: f32, decay: f32) -> Wave {
    sine(7.0 * decay, glide(2.2 * pitch, pitch, 0.4 * decay)).struck(0.002, decay).drive(1.5)
}

/// A short, broad rush of noise around `pitch`.
pub(super) fn puff(pitch: f32, decay: f32, seed: u32) -> Wave {
    noise(7.0 * decay, seed).band(pitch, 0.9).low(4.0 * pitch).struck(0.001, decay)
}

/// Oak, struck.
pub(super) fn knock(pitch: f32, decay: f32, seed: u32) -> Wave {
    let modes = [(1.0, 1.0), (1.58, 0.7), (2.31, 0.6), (3.4, 0.4), (4.9, 0.25), (7.1, 0.12)];
    let body =
        ring(7.0 * decay, modes.map(|(ratio, level)| (pitch * ratio, level, decay / f32::sqrt(ratio))));
    mix([(0.0, 1.0, body), (0.0, 0.5, puff(5.0 * pitch, 0.2 * decay, seed))])
}

/// Iron, struck. The seed picks its shape, and so its overtones.
pub(super) fn clink(pitch: f32, decay: f32, seed: u32) -> Wave {
    let modes = (0..8).map(|n| {
        let ratio = 1.0 + n as f32 * (0.62 + 0.14 * spread(seed, n));
        (pitch * ratio, (0.5 + chance(seed, n + 8)) / ratio, decay / ratio.sqrt())
    });
    mix([(0.0, 1.0, ring(7.0 * decay, modes)), (0.0, 0.6, puff(2.5 * pitch, 0.003, seed))])
}

/// Pieces of metal that fall together over `seconds`: coins, keys, mail.
pub(super) fn jingle(pieces: u32, seconds: f32, pitch: f32, decay: f32, seed: u32) -> Wave {
    mix((0..pieces).map(|n| {
        let part = (n as f32 + 0.8 * chance(seed, n)) / pieces as f32;
        let piece = clink(pitch * (1.0 + 0.3 * spread(seed + 1, n)), decay, seed + n);
        (seconds * part * part.sqrt(), (1.0 - 0.7 * part) * (0.5 + 0.5 * chance(seed + 2, n)), piece)
    }))
}

/// Something that cuts the air, and passes nearest at two fifths of `seconds`.
pub(super) fn whoosh(seconds: f32, from: f32, nearest: f32, seed: u32) -> Wave {
    let pitch = [(0.0, from), (0.4 * seconds, nearest), (seconds, 0.8 * from)];
    noise(seconds, seed).band(pitch, 2.2).low(2.5 * nearest).swell(0.4 * seconds, 0.6 * seconds)
}

/// Cloth or leather that moves.
pub(super) fn rustle(seconds: f32, pitch: f32, seed: u32) -> Wave {
    let folds = crackle(seconds, 900.0, seed).band(1.6 * pitch, 0.8);
    let drag = noise(seconds, seed).band(pitch, 0.7);
    mix([(0.0, 1.0, folds), (0.0, 0.5, drag)]).low(3.5 * pitch).swell(0.3 * seconds, 0.7 * seconds)
}

/// Bubbles that rise in pitch as they surface, fewer and fewer over `seconds`.
pub(super) fn bubbles(count: u32, seconds: f32, pitch: f32, seed: u32) -> Wave {
    mix((0..count).map(|n| {
        let (part, size) = (chance(seed, n), 0.4 + 1.6 * chance(seed + 1, n));
        let (pitch, decay) = (pitch / size, 0.014 * size);
        let bubble = sine(6.0 * decay, [(0.0, pitch), (6.0 * decay, 1.9 * pitch)]).struck(0.002, decay);
        (seconds * part * part, 1.0 - 0.8 * part, bubble)
    }))
}

/// Noise that is chopped at random, as by a flame or by stone on stone.
pub(super) fn roar(seconds: f32, cutoff: impl Curve, flutter: f32, seed: u32) -> Wave {
    let gusts = wander(flutter, seed);
    noise(seconds, seed).low(cutoff).shape(|time| 1.0 + 0.7 * gusts(time))
}

/// A small tuned bar. Its fundamental is doubled a little sharp, so it shimmers.
pub(super) fn chime(pitch: f32, decay: f32) -> Wave {
    let modes = [(1.0, 1.0), (1.003, 0.4), (2.0, 0.25), (2.76, 0.22), (5.4, 0.08)];
    ring(6.0 * decay, modes.map(|(ratio, level)| (pitch * ratio, level, decay / ratio))).swell(0.002, decay)
}

/// A body that meets the floor. A smaller `pitch` is a larger body.
pub(super) fn fall(pitch: f32, seed: u32) -> Wave {
    mix([
        (0.0, 0.6, thump(pitch, 0.07)),
        (0.0, 0.7, puff(6.0 * pitch, 0.04, seed)),
        (0.13, 0.3, thump(1.3 * pitch, 0.04)),
        (0.13, 0.35, puff(9.0 * pitch, 0.03, seed + 1)),
        (0.02, 0.2, rustle(0.3, 1_100.0, seed)),
    ])
}
