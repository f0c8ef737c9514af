//! A stopwatch for the parts of a frame.

use std::time::Instant;

use embercast_game::Lap;

/// Each part starts when the one before it ends.
#[derive(Debug)]
pub struct Laps {
    since: Instant,
    /// The laps so far, in order.
    pub ended: Vec<Lap>,
}

impl Laps {
    /// Starts the first lap.
    pub fn start() -> Self {
        Self { since: Instant::now(), ended: Vec::new() }
    }

    /// Ends a lap under this name, and starts the next.
    pub fn end(&mut self, name: &'static str) {
        self.ended.push((name, std::mem::replace(&mut self.since, Instant::now()).elapsed()));
    }
}
