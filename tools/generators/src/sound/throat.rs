//! A voice: a buzz and some breath, through the resonances of a mouth.

use super::wave::{Curve, Wave, mix, noise, saw, sine, wander};

/// A mouth's first three resonances, in hertz, for a grown man.
pub(super) type Vowel = [f32; 3];

pub(super) const AH: Vowel = [740.0, 1_150.0, 2_500.0];
pub(super) const AW: Vowel = [580.0, 880.0, 2_450.0];
pub(super) const EE: Vowel = [300.0, 2_200.0, 2_950.0];
pub(super) const EH: Vowel = [560.0, 1_780.0, 2_500.0];
pub(super) const OO: Vowel = [330.0, 800.0, 2_300.0];
pub(super) const UH: Vowel = [600.0, 1_220.0, 2_400.0];

pub(super) struct Throat {
    /// The length of the throat, where a man's is 1.
    pub(super) size: f32,
    /// From 0, sung, to 1, a growl.
    pub(super) rasp: f32,
    /// The level of the breath, where the buzz is at 1.
    pub(super) breath: f32,
}

impl Throat {
    /// A cry that passes through `(time, pitch, vowel, level)` points, and ends at the last.
    pub(super) fn cry<const N: usize>(&self, seed: u32, points: [(f32, f32, Vowel, f32); N]) -> Wave {
        let seconds = points[N - 1].0;
        let tune = points.map(|point| (point.0, point.1));
        let (jitter, drift, rattle) = (wander(130.0, seed), wander(11.0, seed + 1), wander(70.0, seed + 2));
        let pitch =
            |time| tune.at(time) * (1.0 + (0.01 + 0.07 * self.rasp) * jitter(time) + 0.025 * drift(time));
        // Strained folds close unevenly, and every second pulse comes out weaker.
        let mut buzz = saw(seconds, pitch, 0.5).shape(|time| 1.0 + 0.7 * self.rasp * rattle(time));
        let halves = sine(seconds, |time| pitch(time) / 2.0);
        buzz.0.iter_mut().zip(halves.0).for_each(|(sample, half)| *sample *= 1.0 + 0.8 * self.rasp * half);
        let source = mix([(0.0, 1.0, buzz), (0.0, self.breath, noise(seconds, seed).low(4_500.0))]);
        let resonance = |n: usize, sharpness| {
            source.clone().band(points.map(|point| (point.0, point.2[n] / self.size)), sharpness)
        };
        mix([
            (0.0, 0.3, source.clone().low(300.0 / self.size)),
            (0.0, 1.0, resonance(0, 6.0)),
            (0.0, 0.7, resonance(1, 9.0)),
            (0.0, 0.35, resonance(2, 12.0)),
            (0.0, 0.15, source.clone().band(3_500.0 / self.size, 9.0)),
        ])
        .drive(1.0 + 2.0 * self.rasp)
        .low(6_000.0 / self.size)
        .shape(points.map(|point| (point.0, point.3)))
    }

    /// Breath alone, through a mouth that is held at `vowel`.
    pub(super) fn gasp(&self, seconds: f32, vowel: Vowel, seed: u32) -> Wave {
        let resonances = vowel.into_iter().zip([1.0, 0.8, 0.5]);
        mix(resonances.map(|(pitch, level)| (0.0, level, noise(seconds, seed).band(pitch / self.size, 6.0))))
            .low(5_000.0 / self.size)
            .swell(0.35 * seconds, 0.6 * seconds)
    }
}
