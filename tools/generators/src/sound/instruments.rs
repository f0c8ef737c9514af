//! The band. Each instrument plays one pitch, held for some seconds, and then rings on as it likes.

use std::f32::consts::PI;

use libm::sinf;

use super::foley::{clink, puff, thump};
use super::throat::AW;
use super::wave::{Wave, chance, glide, mix, noise, ring, saw, sine, sway, wander};

pub(super) type Instrument = fn(f32, f32) -> Wave;

/// A string that is plucked at `place` along its length. Its higher overtones are weaker, and die sooner.
fn plucked(pitch: f32, seconds: f32, place: f32, decay: f32, softness: f32) -> Wave {
    let modes = (1..=22).map(|n| {
        let n = n as f32;
        let level = sinf(PI * n * place) / (n * (1.0 + softness * (n - 1.0)));
        (pitch * n * (1.0 + 0.000_03 * n * n), level, decay / (1.0 + n * n * pitch / 4_000.0 + 0.15 * n))
    });
    mix([(0.0, 1.0, ring(seconds, modes)), (0.0, 0.08, puff(1_800.0, 0.004, pitch.to_bits()))])
        .swell(0.002, 0.4 * seconds)
}

pub(super) fn harp(pitch: f32, held: f32) -> Wave {
    plucked(pitch, held + 1.8, 0.3, 1.1, 0.25)
}

/// Two strings to a note, not quite in tune with each other.
pub(super) fn lute(pitch: f32, held: f32) -> Wave {
    let string = |pitch| plucked(pitch, held + 0.9, 0.14, 0.75, 0.06);
    mix([(0.0, 1.0, string(pitch * 0.9993)), (0.003, 0.6, string(pitch * 1.0012))])
}

/// Players in unison, each with their own tuning and vibrato.
fn section(players: u32, pitch: f32, seconds: f32, vibrato: f32) -> Wave {
    let seed = pitch.to_bits();
    mix((0..players).map(|n| {
        let tuning = 1.0 + 0.007 * (n as f32 / (players - 1) as f32 - 0.5);
        let (rate, drift) = (4.6 + 1.4 * chance(seed, n), wander(1.7, seed + n));
        let pitch = |time| pitch * (tuning + vibrato * sway(rate, time) + 0.001 * drift(time));
        (0.0, 1.0, saw(seconds, pitch, chance(!seed, n)))
    }))
}

pub(super) fn strings(pitch: f32, held: f32) -> Wave {
    section(4, pitch, held + 0.6, 0.003).low(1_600.0 + 5.0 * pitch).swell(0.45, 0.8)
}

/// Strings, with a short stroke of the bow.
pub(super) fn spiccato(pitch: f32, held: f32) -> Wave {
    let bite = glide(2_200.0 + 8.0 * pitch, 400.0 + 3.0 * pitch, 0.07);
    section(3, pitch, held + 0.08, 0.0).low(bite).struck(0.008, 0.16).swell(0.002, 0.08)
}

/// One steady player, since a section's low notes beat against each other.
pub(super) fn bass(pitch: f32, held: f32) -> Wave {
    let seconds = held + 0.2;
    saw(seconds, |time| pitch * (1.0 + 0.002 * sway(4.5, time)), 0.5).low(4.0 * pitch).swell(0.08, 0.35)
}

pub(super) fn choir(pitch: f32, held: f32) -> Wave {
    let folds = section(4, pitch, held + 0.7, 0.006);
    let mouth = AW.into_iter().zip([1.0, 0.6, 0.14]);
    mix(mouth.map(|(centre, level)| (0.0, level, folds.clone().band(1.08 * centre, 5.0))))
        .low(4_000.0)
        .swell(0.6, 0.9)
}

/// Brass brightens as it gets louder, and slips up into each note.
pub(super) fn horn(pitch: f32, held: f32) -> Wave {
    let seconds = held + 0.1;
    let slip = glide(0.975, 1.0, 0.025);
    let lips = |tuning: f32, rate| {
        let pitch = |time: f32| pitch * tuning * (slip(time) + 0.004 * time.min(1.0) * sway(rate, time));
        saw(seconds, pitch, 0.5)
    };
    let bell = [(0.0, 1.2 * pitch), (0.07, 1_400.0 + 4.0 * pitch), (0.4, 900.0 + 3.2 * pitch)];
    mix([(0.0, 1.0, lips(1.0, 5.1)), (0.0, 0.4, lips(1.003, 4.6))]).low(bell).swell(0.04, 0.14)
}

pub(super) fn flute(pitch: f32, held: f32) -> Wave {
    let seconds = held + 0.08;
    let vibrato = |time: f32| (1.6 * time).min(1.0) * sway(5.0, time);
    let partials = [(1.0, 1.0), (2.0, 0.28), (3.0, 0.16), (4.0, 0.04)]
        .map(|(n, level)| (0.0, level, sine(seconds, |time| n * pitch * (1.0 + 0.005 * vibrato(time)))));
    let breath = noise(seconds, pitch.to_bits()).band(2.0 * pitch, 2.0).shape(glide(1.0, 0.3, 0.06));
    mix(partials.into_iter().chain([(0.0, 0.16, breath)]))
        .shape(|time| 1.0 + 0.1 * vibrato(time))
        .swell(0.06, 0.14)
}

/// A tower bell, with its hum an octave below and its minor third.
pub(super) fn bell(pitch: f32, _: f32) -> Wave {
    let modes =
        [(0.5, 0.5), (1.0, 1.0), (1.004, 0.4), (1.19, 0.5), (1.5, 0.25), (2.0, 0.7), (3.0, 0.3), (4.1, 0.15)];
    ring(6.0, modes.map(|(ratio, level)| (pitch * ratio, level, 1.5 / f32::sqrt(ratio)))).swell(0.003, 2.0)
}

/// A large drum, tuned like a kettledrum.
pub(super) fn drum(pitch: f32, _: f32) -> Wave {
    let skin = [(1.0, 1.0, 0.3), (1.5, 0.6, 0.22), (1.98, 0.45, 0.18), (2.44, 0.3, 0.12), (2.9, 0.2, 0.08)];
    mix([
        (0.0, 0.8, ring(1.5, skin.map(|(ratio, level, decay)| (pitch * ratio, level, decay)))),
        (0.0, 0.8, thump(pitch, 0.05)),
        (0.0, 0.5, puff(700.0, 0.016, 300)),
    ])
}

/// A side drum with gut snares.
pub(super) fn snare(pitch: f32, _: f32) -> Wave {
    let wires = noise(0.35, 301).high(1_300.0).low(7_500.0).struck(0.001, 0.055);
    mix([(0.0, 0.7, thump(pitch, 0.025)), (0.0, 1.0, wires), (0.0, 0.5, puff(900.0, 0.02, 302))])
}

pub(super) fn tambourine(pitch: f32, _: f32) -> Wave {
    let zils = (0..4).map(|n| (0.005 * n as f32, 0.6, clink(pitch * (1.0 + 0.13 * n as f32), 0.03, 303 + n)));
    mix(zils.chain([(0.0, 1.0, noise(0.2, 307).high(6_000.0).struck(0.004, 0.03))])).low(11_000.0)
}
