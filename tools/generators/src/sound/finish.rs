//! What every sound goes through last: a stone room, and a set loudness with no peak near full scale.

use libm::{log10f, powf};

use super::wave::{DUST, RATE, Wave, samples};

/// The highest sample. Vorbis overshoots a little, and must still stay below 1.
const CEILING: f32 = 0.8;
/// Below this, 60 dB under full scale, a tail is cut.
const FLOOR: f32 = 0.001;
/// The lengths of the room's paths, in samples. They are primes, so their echoes don't pile up.
const PATHS: [usize; 8] = [1_031, 1_327, 1_523, 1_871, 2_053, 2_459, 2_767, 3_169];

/// What a room gives back, to the left and the right, while `dry` lasts. It dies by 60 dB in `seconds`.
fn echoes(dry: &Wave, seconds: f32) -> [Wave; 2] {
    let mut source = dry.clone().high(140.0).low(6_500.0).0;
    for length in [113, 241, 379, 557] {
        let mut held = vec![0.0; length];
        for run in source.chunks_mut(length) {
            for (sample, held) in run.iter_mut().zip(&mut held) {
                let fed = *sample + 0.6 * *held + DUST;
                (*sample, *held) = (*held - 0.6 * fed, fed);
            }
        }
    }
    let losses = PATHS.map(|length| powf(0.001, length as f32 / RATE / seconds));
    let mut lines = PATHS.map(|length| vec![0.0; length]);
    let (mut places, mut heard) = ([0; 8], [0.0_f32; 8]);
    let mut wet = [Wave::default(), Wave::default()];
    for sample in source {
        for n in 0..8 {
            // Air and stone take the treble first.
            heard[n] += 0.6 * (lines[n][places[n]] * losses[n] - heard[n]);
        }
        let shared = heard.iter().sum::<f32>() / 4.0;
        for n in 0..8 {
            lines[n][places[n]] = heard[(n + 3) % 8] - shared + if n % 3 == 0 { -sample } else { sample };
            places[n] = if places[n] + 1 == PATHS[n] { 0 } else { places[n] + 1 };
        }
        wet[0].0.push((heard[0] - heard[2] + heard[5] - heard[7]) / 2.0);
        wet[1].0.push((heard[1] - heard[3] + heard[4] - heard[6]) / 2.0);
    }
    wet
}

/// The level of the loudest stretch of `seconds`, in dB, with the bass discounted as the ear does.
pub(super) fn loudness(wave: &Wave, seconds: f32) -> f32 {
    let heard = wave.clone().high(120.0).0;
    let power = |n: usize| f64::from(heard[n] * heard[n]);
    let (window, mut sum, mut most) = (samples(seconds), 0.0, 0.0_f64);
    for n in 0..heard.len() {
        sum += power(n) - n.checked_sub(window).map_or(0.0, power);
        most = most.max(sum);
    }
    10.0 * log10f((most / window as f64) as f32)
}

/// Applies `decibels` of gain, and less around any peak that would pass the ceiling.
fn limit(mut wave: Wave, decibels: f32) -> Wave {
    let gain = powf(10.0, decibels / 20.0);
    let mut dips: Vec<f32> = wave.0.iter().map(|sample| (CEILING / (sample * gain).abs()).min(1.0)).collect();
    for n in (1..dips.len()).rev() {
        dips[n - 1] = dips[n - 1].min(dips[n] + 1.0 / (0.003 * RATE));
    }
    let mut dip = 1.0;
    for (sample, most) in wave.0.iter_mut().zip(dips) {
        dip = most.min(dip + (1.0 - dip) / (0.02 * RATE));
        *sample *= gain * dip;
    }
    wave
}

impl Wave {
    /// Sets the sound in a room that rings for `seconds`. At a `share` of 0.1 it is close, and at 0.5 far.
    pub(super) fn room(mut self, share: f32, seconds: f32) -> Self {
        self = self.faded();
        self.0.resize(self.0.len() + samples(seconds), 0.0);
        let [wet, _] = echoes(&self, seconds);
        self.add(0, share, &wet);
        self
    }
}

/// An effect whose loudest fifth of a second is at `decibels`, from silence to silence.
pub(super) fn effect(wave: Wave, decibels: f32) -> Wave {
    let wave = wave.high(28.0);
    let gain = decibels - loudness(&wave, 0.2);
    let mut wave = limit(wave, gain);
    wave.0.truncate(wave.0.iter().rposition(|sample| sample.abs() > FLOOR).unwrap_or(0));
    // A Vorbis block smears an attack backwards, and would start the file with a step.
    wave.0.splice(0..0, vec![0.0; samples(0.004)]);
    wave.faded()
}

/// A loop in a hall that rings for `seconds`, whose loudest three seconds are at `decibels`.
pub(super) fn looped(dry: [Wave; 2], share: f32, seconds: f32, decibels: f32) -> Vec<Wave> {
    // The end is played first and then dropped, so the start holds its echo and the filters' state.
    let lead = samples(seconds * 1.5);
    let mut sides = dry.map(|side| Wave([&side.0[side.0.len() - lead..], &side.0].concat()).high(32.0));
    let middle = |[left, right]: &[Wave; 2]| {
        Wave(left.0.iter().zip(&right.0).map(|(left, right)| (left + right) / 2.0).collect())
    };
    let wet = echoes(&middle(&sides), seconds);
    sides.iter_mut().zip(&wet).for_each(|(side, wet)| side.add(0, share, wet));
    let gain = decibels - loudness(&middle(&sides), 3.0);
    sides.map(|side| Wave(limit(side, gain).0.split_off(lead))).into()
}
