//! A stopwatch for the parts of a frame.

use embercast_system::clock::Stopwatch;
use embercast_view::Lap;

/// Each part starts when the one before it ends.
#[derive(Debug)]
pub struct Laps {
    since: Stopwatch,
    /// The laps so far, in order.
    pub ended: Vec<Lap>,
}

impl Laps {
    /// Starts the first lap.
    pub fn start() -> Self {
        Self { since: Stopwatch::start(), ended: Vec::new() }
    }

    /// Ends a lap under this name, and starts the next.
    pub fn end(&mut self, name: &'static str) {
        self.ended.push((name, self.since.restart()));
    }
}
