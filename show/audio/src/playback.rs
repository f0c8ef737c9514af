//! One clip as it plays: brought to the output's rate, muffled, panned and faded.

use embercast_sounds::{Clip, Samples, StereoSample};

use crate::placement::Treatment;

/// The seconds in which a change of place or volume is two thirds done: about one frame of the game.
const LAG: f32 = 0.015;
/// Far below hearing. It keeps the filter away from subnormal numbers, which are slow.
const DUST: f32 = 1e-18;

pub(crate) struct Playback {
    frames: Samples,
    looped: bool,
    /// The output lies between the middle two of these.
    window: [StereoSample; 4],
    /// How far past the second of those, in the clip's frames.
    phase: f64,
    /// The clip's frames in one of the output's.
    pace: f64,
    /// How many frames have been asked for beyond the clip's end.
    overrun: usize,
    /// The output's frames in a second.
    rate: f32,
    now: Treatment,
    pub(crate) target: Treatment,
    filtered: [StereoSample; 2],
    /// From 0 to 1: the share of its power that a fade leaves. At 0 it holds its place.
    pub(crate) presence: f32,
}

impl Playback {
    /// A loop starts faded out.
    pub(crate) fn new(clip: Clip, looped: bool, treatment: Treatment, rate: f32) -> Self {
        Self {
            pace: f64::from(clip.rate()) / f64::from(rate),
            frames: Samples::new(clip),
            looped,
            window: [[0.0; 2]; 4],
            phase: 3.0,
            overrun: 0,
            rate,
            now: treatment,
            target: treatment,
            filtered: [[0.0; 2]; 2],
            presence: if looped { 0.0 } else { 1.0 },
        }
    }

    pub(crate) fn clip(&self) -> &Clip {
        &self.frames.clip
    }

    pub(crate) fn share_left(&self) -> f32 {
        self.frames.share_left()
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.overrun >= self.window.len()
    }

    /// Adds itself to `mix`, fading in if it is `wanted` and out if not. A whole fade takes `fade` seconds.
    pub(crate) fn add_to(&mut self, mix: &mut [StereoSample], wanted: bool, fade: f32) {
        let step = if wanted { 1.0 } else { -1.0 } / (fade * self.rate);
        let ease = (1.0 / (LAG * self.rate)).min(1.0);
        for sum in mix {
            self.presence = (self.presence + step).clamp(0.0, 1.0);
            if self.presence == 0.0 {
                self.now = self.target;
                return;
            }
            self.now.approach(&self.target, ease);
            let Treatment { gains, dullness, blend } = self.now;
            let [left, right] = self.resample();
            let mut frame = [left + (right - left) * blend + DUST, right + (left - right) * blend + DUST];
            for last in &mut self.filtered {
                *last =
                    [frame[0] + (last[0] - frame[0]) * dullness, frame[1] + (last[1] - frame[1]) * dullness];
                frame = *last;
            }
            // Like a quarter of a sine: two that cross keep their power, and neither end is steep.
            let level = self.presence * (1.5 - 0.5 * self.presence * self.presence);
            *sum = [sum[0] + frame[0] * gains[0] * level, sum[1] + frame[1] * gains[1] * level];
        }
    }

    /// A Catmull-Rom curve through the window. At equal rates it gives the clip's own samples.
    #[inline]
    fn resample(&mut self) -> StereoSample {
        while self.phase >= 1.0 {
            let next = if self.looped { self.frames.next_in_loop() } else { self.frames.next_once() };
            self.overrun += usize::from(next.is_none());
            self.window = [self.window[1], self.window[2], self.window[3], next.unwrap_or_default()];
            self.phase -= 1.0;
        }
        let (t, [a, b, c, d]) = (self.phase as f32, self.window);
        self.phase += self.pace;
        let curve = |a: f32, b: f32, c: f32, d: f32| {
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        };
        [curve(a[0], b[0], c[0], d[0]), curve(a[1], b[1], c[1], d[1])]
    }
}
