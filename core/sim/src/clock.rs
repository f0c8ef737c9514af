//! Turns elapsed time into ticks. It is told the time, and never reads it.

use std::time::Duration;

use gameplay_api::Fixed;

/// One tick, in the clock's own measure: nanoseconds times ticks a second.
const TICK: u64 = 1_000_000_000;
/// The most ticks between two frames.
const MOST_TICKS: u64 = 8;
/// A gap between frames that is longer than this is a stall.
const STALL: Duration = Duration::from_millis(250);

/// Counts the ticks that are owed.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    last: Option<Duration>,
    /// Less than one `TICK`.
    owed: u64,
    /// Whether the last gap between frames was a stall.
    stalled: bool,
}

impl Clock {
    /// Ticks in a second.
    pub const RATE: u32 = 60;

    /// How many ticks to run before the frame at `now`, which counts from any fixed moment.
    pub fn advance(&mut self, now: Duration) -> u32 {
        let elapsed = self.last.replace(now).and_then(|last| now.checked_sub(last));
        let stalled_before = std::mem::replace(&mut self.stalled, elapsed > Some(STALL));
        let Some(elapsed) = elapsed.filter(|_| !self.stalled) else {
            self.owed = 0;
            // Stall after stall is an overloaded game, which must slow down and not stop.
            return if self.stalled && stalled_before { MOST_TICKS as u32 } else { 0 };
        };
        let owed = self.owed + u64::from(elapsed.subsec_nanos()) * u64::from(Self::RATE);
        self.owed = owed % TICK;
        (owed / TICK).min(MOST_TICKS) as u32
    }

    /// Forgets the time owed. Call it on a change of focus, and when [`Sim::resets_clock`](crate::Sim::resets_clock).
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// How far the next tick has come, from 0 up to 1: what to interpolate the picture by.
    pub fn blend(&self) -> Fixed {
        Fixed(((self.owed << Fixed::FRACTION_BITS) / TICK) as i32)
    }
}
