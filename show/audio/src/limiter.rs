//! Turns the whole mix down just ahead of a peak, so that many sounds at once keep their shape.

use embercast_sounds::StereoSample;

/// The gain creeps up by 1% while a peak is in the delay, so this leaves room under full scale.
const CEILING: f32 = 0.97;
/// Seconds by which the mix is delayed, and over which the gain comes down.
const LOOK_AHEAD: f32 = 0.0015;
/// Seconds in which the gain comes back by a factor of e.
const RECOVERY: f32 = 0.15;

pub(crate) struct Limiter {
    /// The frames on their way, each with the gain that was allowed when it came in.
    delay: Vec<(StereoSample, f32)>,
    oldest: usize,
    sum_of_gains: f64,
    allowed: f32,
    growth: f32,
}

impl Limiter {
    pub(crate) fn new(rate: f32) -> Self {
        let length = ((LOOK_AHEAD * rate) as usize).max(1);
        Self {
            delay: vec![([0.0; 2], 1.0); length],
            oldest: 0,
            sum_of_gains: length as f64,
            allowed: 1.0,
            growth: 1.0 + 1.0 / (RECOVERY * rate),
        }
    }

    pub(crate) fn apply(&mut self, mix: &mut [StereoSample]) {
        for frame in mix {
            // Every gain in this mean has seen the frame that is leaving.
            let gain = (self.sum_of_gains / self.delay.len() as f64) as f32;
            let peak = frame[0].abs().max(frame[1].abs());
            self.allowed = (self.allowed * self.growth).min(CEILING / peak.max(CEILING));
            let (leaving, its_gain) = std::mem::replace(&mut self.delay[self.oldest], (*frame, self.allowed));
            self.sum_of_gains += f64::from(self.allowed) - f64::from(its_gain);
            self.oldest = (self.oldest + 1) % self.delay.len();
            *frame = [leaving[0] * gain, leaving[1] * gain];
        }
    }
}
