//! One channel of sound: where it comes from, and what shapes it. Times are seconds, and pitches hertz.
//!
//! Everything beyond arithmetic goes through `libm`, which gives the same bits on every platform.

use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

use libm::{cosf, expf, sinf, tanf, tanhf};

/// Samples in a second.
pub(super) const RATE: f32 = 48_000.0;
/// Samples between two readings of a curve that steers a filter or a pitch.
const STEER: usize = 16;
/// Far below hearing. It keeps a ringing filter away from subnormal numbers, which are slow.
pub(super) const DUST: f32 = 1e-18;

pub(super) fn samples(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// A value that may change with time: a number, a function, or `(time, value)` points joined by lines.
pub(super) trait Curve {
    fn at(&self, time: f32) -> f32;
}

impl Curve for f32 {
    fn at(&self, _: f32) -> f32 {
        *self
    }
}

impl<F: Fn(f32) -> f32> Curve for F {
    fn at(&self, time: f32) -> f32 {
        self(time)
    }
}

impl<const N: usize> Curve for [(f32, f32); N] {
    fn at(&self, time: f32) -> f32 {
        match self.iter().position(|point| point.0 > time) {
            None => self[N - 1].1,
            Some(0) => self[0].1,
            Some(next) => {
                let ((start, from), (end, to)) = (self[next - 1], self[next]);
                from + (to - from) * (time - start) / (end - start)
            }
        }
    }
}

/// Starts at `from` and settles on `to`, about two thirds of the way in each `lag`.
pub(super) fn glide(from: f32, to: f32, lag: f32) -> impl Fn(f32) -> f32 {
    move |time| to + (from - to) * expf(-time / lag)
}

/// Swings between -1 and 1.
pub(super) fn sway(hertz: f32, time: f32) -> f32 {
    sinf(TAU * hertz * time)
}

/// Drifts at random between -1 and 1, turning about `hertz` times a second.
pub(super) fn wander(hertz: f32, seed: u32) -> impl Fn(f32) -> f32 {
    move |time| {
        let (step, part) = ((time * hertz) as u32, (time * hertz).fract());
        let (from, to) = (spread(seed, step), spread(seed, step + 1));
        from + (to - from) * part * part * (3.0 - 2.0 * part)
    }
}

/// The `nth` of a seed's random numbers, from 0 to 1.
pub(super) fn chance(seed: u32, nth: u32) -> f32 {
    let hash = xxhash_rust::xxh3::xxh3_64(&(u64::from(seed) << 32 | u64::from(nth)).to_le_bytes());
    (hash >> 40) as f32 / (1 << 24) as f32
}

/// The `nth` of a seed's random numbers, from -1 to 1.
pub(super) fn spread(seed: u32, nth: u32) -> f32 {
    2.0 * chance(seed, nth) - 1.0
}

#[derive(Clone, Default)]
pub(super) struct Wave(pub(super) Vec<f32>);

pub(super) fn noise(seconds: f32, seed: u32) -> Wave {
    Wave((0..samples(seconds) as u32).map(|n| spread(seed, n)).collect())
}

/// Single impulses of random strength, about `density` of them a second: grit, embers, rubble.
pub(super) fn crackle(seconds: f32, density: impl Curve, seed: u32) -> Wave {
    let grain = |n: u32| chance(seed, n) * RATE < density.at(n as f32 / RATE);
    Wave((0..samples(seconds) as u32).map(|n| if grain(n) { spread(!seed, n) } else { 0.0 }).collect())
}

/// Calls `form` with the phase and its step, both in turns.
fn oscillate(seconds: f32, pitch: impl Curve, start: f32, form: impl Fn(f32, f32) -> f32) -> Wave {
    let (mut wave, mut phase) = (vec![0.0; samples(seconds)], start);
    for (n, run) in wave.chunks_mut(STEER).enumerate() {
        let step = pitch.at((n * STEER) as f32 / RATE) / RATE;
        for sample in run {
            *sample = form(phase, step);
            phase += if phase + step < 1.0 { step } else { step - 1.0 };
        }
    }
    Wave(wave)
}

pub(super) fn sine(seconds: f32, pitch: impl Curve) -> Wave {
    oscillate(seconds, pitch, 0.0, |phase, _| sinf(TAU * phase))
}

/// A sawtooth that starts `start` turns in. Its edge is rounded over two samples, against aliasing.
pub(super) fn saw(seconds: f32, pitch: impl Curve, start: f32) -> Wave {
    oscillate(seconds, pitch, start, |phase, step| {
        let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
        2.0 * phase - 1.0 + after * after - before * before
    })
}

/// A struck object. Each of its modes is a pitch, a level, and the time in which that falls to a third.
pub(super) fn ring(seconds: f32, modes: impl IntoIterator<Item = (f32, f32, f32)>) -> Wave {
    let mut wave = vec![0.0; samples(seconds)];
    for (pitch, level, decay) in modes.into_iter().filter(|mode| mode.0 < 0.4 * RATE) {
        let (angle, loss) = (TAU * pitch / RATE, expf(-1.0 / (decay * RATE)));
        let (cos, sin) = (loss * cosf(angle), loss * sinf(angle));
        let (mut x, mut y) = (level, 0.0);
        for sample in wave.iter_mut().take(samples(10.0 * decay)) {
            *sample += y;
            (x, y) = (x * cos - y * sin, x * sin + y * cos);
        }
    }
    Wave(wave)
}

/// Adds up layers. Each is a start, the level that its peak is brought to, and a wave, which is faded out.
pub(super) fn mix(layers: impl IntoIterator<Item = (f32, f32, Wave)>) -> Wave {
    let mut sum = Wave::default();
    for (start, level, layer) in layers {
        sum.add(samples(start), level / layer.peak(), &layer.faded());
    }
    sum
}

impl Wave {
    pub(super) fn peak(&self) -> f32 {
        self.0.iter().fold(DUST, |peak, sample| peak.max(sample.abs()))
    }

    /// Grows, if `other` reaches beyond the end.
    pub(super) fn add(&mut self, start: usize, gain: f32, other: &Wave) {
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        self.0[start..].iter_mut().zip(&other.0).for_each(|(sum, sample)| *sum += gain * sample);
    }

    pub(super) fn shape(mut self, level: impl Curve) -> Self {
        let mut from = level.at(0.0);
        for (n, run) in self.0.chunks_mut(STEER).enumerate() {
            let to = level.at(((n + 1) * STEER) as f32 / RATE);
            let step = (to - from) / STEER as f32;
            run.iter_mut().enumerate().for_each(|(n, sample)| *sample *= from + step * n as f32);
            from = to;
        }
        self
    }

    /// Rises through `attack`, then falls to a third in each `decay`.
    pub(super) fn struck(self, attack: f32, decay: f32) -> Self {
        self.shape(|time: f32| if time < attack { time / attack } else { expf((attack - time) / decay) })
    }

    /// Rises smoothly through `attack`, and falls through the last `release`.
    pub(super) fn swell(self, attack: f32, release: f32) -> Self {
        let end = self.0.len() as f32 / RATE;
        self.shape(|time: f32| {
            let part = (time / attack).min((end - time) / release).clamp(0.0, 1.0);
            part * part * (3.0 - 2.0 * part)
        })
    }

    /// Brings the last tenth down to silence.
    pub(super) fn faded(mut self) -> Self {
        let length = self.0.len() / 10;
        let tail = self.0.iter_mut().rev().take(length).enumerate();
        tail.for_each(|(n, sample)| *sample *= n as f32 / length as f32);
        self
    }

    /// Saturates: 1 is warm, and 5 is harsh.
    pub(super) fn drive(mut self, amount: f32) -> Self {
        let gain = amount / self.peak();
        self.0.iter_mut().for_each(|sample| *sample = tanhf(*sample * gain));
        self
    }

    pub(super) fn low(self, cutoff: impl Curve) -> Self {
        self.filter(cutoff, FRAC_1_SQRT_2, [1.0, 0.0, 0.0])
    }

    pub(super) fn high(self, cutoff: impl Curve) -> Self {
        self.filter(cutoff, FRAC_1_SQRT_2, [0.0, 0.0, 1.0])
    }

    /// Keeps a band whose width is `centre / sharpness`.
    pub(super) fn band(self, centre: impl Curve, sharpness: f32) -> Self {
        self.filter(centre, sharpness, [0.0, 1.0 / sharpness, 0.0])
    }

    /// A state-variable filter, which stays stable while it is swept. `shares` are of its low, band and high.
    fn filter(mut self, pitch: impl Curve, sharpness: f32, shares: [f32; 3]) -> Self {
        let (mut first, mut second) = (0.0, 0.0);
        for (n, run) in self.0.chunks_mut(STEER).enumerate() {
            let gain = tanf(PI * pitch.at((n * STEER) as f32 / RATE).min(0.45 * RATE) / RATE);
            let damping = 1.0 / sharpness + gain;
            let scale = 1.0 / (1.0 + gain * damping);
            for sample in run {
                let high = (*sample + DUST - damping * first - second) * scale;
                let band = gain * high + first;
                let low = gain * band + second;
                (first, second) = (band + gain * high, low + gain * band);
                *sample = shares[0] * low + shares[1] * band + shares[2] * high;
            }
        }
        self
    }
}
