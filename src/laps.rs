//! A stopwatch for the parts of a frame.

use std::time::Instant;

use embercast_game::Lap;

/// Each part starts when the one before it ends.
#[derive(Debug)]
pub(crate) struct Laps {
    since: Instant,
    pub(crate) ended: Vec<Lap>,
}

impl Laps {
    pub(crate) fn start() -> Self {
        Self { since: Instant::now(), ended: Vec::new() }
    }

    pub(crate) fn end(&mut self, name: &'static str) {
        self.ended.push((name, std::mem::replace(&mut self.since, Instant::now()).elapsed()));
    }
}
