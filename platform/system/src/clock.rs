//! Tells the time. The simulation never asks it: that counts ticks.

use std::time::Duration;

use web_time::{Instant, SystemTime, UNIX_EPOCH};

/// Counts the time since it was started. Setting the system's clock doesn't move it.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    /// Starts now.
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// The time since its start.
    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }

    /// Gives the time since its start, and starts again at that very moment.
    pub fn restart(&mut self) -> Duration {
        let started = std::mem::replace(&mut self.0, Instant::now());
        self.0 - started
    }
}

/// The time since 1970 began, by the system's clock.
pub fn since_1970() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
