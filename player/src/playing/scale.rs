//! Lowers the render scale while frames come too slowly for the display, and raises it again. It reads no clock.

#[cfg(test)]
mod tests;

use std::time::Duration;

/// One step, and the most that are taken, in twentieths of the scale that is set.
const STEPS_IN_ALL: u32 = 20;
const MOST_STEPS: u32 = 10;
/// Frames are judged together, once there are so many and they have lasted so long. So a few slow ones change nothing.
const FEWEST_FRAMES: usize = 8;
const SHORTEST_SPELL: Duration = Duration::from_millis(250);
/// How long frames must keep up before the scale rises. Each rise that fails doubles that.
const SHORTEST_CALM: Duration = Duration::from_secs(1);
const LONGEST_CALM: Duration = Duration::from_secs(64);
/// Against the display's period: the time from which a frame is too slow, with its wait for the display and without.
const LATE: f32 = 1.2;
const SLOW: f32 = 0.95;
/// The same for one that is worth two steps at once, and for the most that a rise is expected to make it.
const VERY_SLOW: f32 = 1.5;
const ROOMY: f32 = 0.8;
/// If the least scale leaves a frame with this share of its time, pixels are not what it goes on.
const NO_GAIN: f32 = 0.85;
/// After that, the scale is lowered again only for frames that take so many times as long.
const WORSE: f32 = 1.3;

/// What a frame cost.
#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// From its start to its end.
    pub took: Duration,
    /// From one of the display's frames to the next.
    pub period: Duration,
    /// Whether it waited for the display, so that a quick frame takes as long as one that only just keeps up.
    pub waited: bool,
}

#[derive(Debug)]
pub(super) struct AdaptiveScale {
    steps: u32,
    /// The frames that are yet to be judged, each against the display's period, and how long they have lasted.
    loads: Vec<f32>,
    spell: Duration,
    /// For how long frames have kept up at this scale, and for how long they must.
    calm: Duration,
    calm_needed: Duration,
    /// Whether the last change was a rise that has yet to prove itself.
    is_on_trial: bool,
    /// The load before the first step down.
    full_load: f32,
    /// Whether the steps down gained nothing, and have been given up.
    is_futile: bool,
}

impl Default for AdaptiveScale {
    fn default() -> Self {
        Self {
            steps: 0,
            loads: Vec::new(),
            spell: Duration::ZERO,
            calm: Duration::ZERO,
            calm_needed: SHORTEST_CALM,
            is_on_trial: false,
            full_load: 0.0,
            is_futile: false,
        }
    }
}

fn share_after(steps: u32) -> f32 {
    (STEPS_IN_ALL - steps) as f32 / STEPS_IN_ALL as f32
}

impl AdaptiveScale {
    /// What the scale that is set is multiplied by.
    pub(super) fn share(&self) -> f32 {
        share_after(self.steps)
    }

    /// Notes a frame that was drawn at this scale.
    pub(super) fn note(&mut self, frame: FrameTime) {
        self.loads.push(frame.took.div_duration_f32(frame.period));
        self.spell += frame.took.max(frame.period);
        if self.loads.len() < FEWEST_FRAMES || self.spell < SHORTEST_SPELL {
            return;
        }
        // A third of the frames took at least this.
        self.loads.sort_by(f32::total_cmp);
        let load = self.loads[self.loads.len() * 2 / 3];
        self.loads.clear();
        let spell = std::mem::take(&mut self.spell);
        if load > if frame.waited { LATE } else { SLOW } {
            self.fall(load, frame.waited);
        } else {
            self.rise(load, frame.waited, spell);
        }
    }

    fn fall(&mut self, load: f32, waited: bool) {
        self.calm = Duration::ZERO;
        if std::mem::take(&mut self.is_on_trial) {
            self.calm_needed = (self.calm_needed * 2).min(LONGEST_CALM);
        }
        self.is_futile |= self.steps == MOST_STEPS && load > self.full_load * NO_GAIN;
        self.is_futile &= load <= self.full_load * WORSE;
        if self.is_futile {
            self.steps = self.steps.saturating_sub(1);
            return;
        }
        if self.steps == 0 {
            self.full_load = load;
        }
        self.steps = (self.steps + if load > VERY_SLOW && !waited { 2 } else { 1 }).min(MOST_STEPS);
    }

    fn rise(&mut self, load: f32, waited: bool, spell: Duration) {
        self.is_futile = false;
        self.calm += spell;
        if self.is_on_trial && self.calm >= SHORTEST_CALM {
            self.is_on_trial = false;
            self.calm_needed = SHORTEST_CALM;
        }
        let Some(fewer) = self.steps.checked_sub(1) else { return };
        let expected = load * (share_after(fewer) / self.share()).powi(2);
        if self.calm >= self.calm_needed && (waited || expected <= ROOMY) {
            self.steps = fewer;
            self.calm = Duration::ZERO;
            self.is_on_trial = true;
        }
    }
}
