//! Keeps a source playing while devices come and go.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::device::Device;
use crate::miniaudio::BACKENDS;
use crate::{CHANNELS, RATE, Source};

/// How often the device is looked at.
const ROUND: Duration = Duration::from_millis(100);
/// A device that has asked for nothing in this many rounds has gone. A wireless one can take two seconds to wake.
const SILENT_ROUNDS: u32 = 30;
/// Rounds from one search for a device to the next.
const SEARCH_ROUNDS: u32 = 20;
/// After a longer wait than this the machine has slept, and the game with it.
const LONGEST_SKIP: Duration = Duration::from_secs(1);

/// Runs until `stop` is sent to. `found` is told whether there is a device at the start.
pub(crate) fn keep_playing(source: &Source, found: &Sender<bool>, stop: &Receiver<()>) {
    let mut backends = BACKENDS.to_vec();
    let mut search = || {
        let device = backends.iter().find_map(|backend| Device::open(*backend, source))?;
        // While a sound server restarts, a lesser backend could open the card itself, and keep the server from it.
        backends.truncate(backends.iter().position(|backend| *backend == device.backend)? + 1);
        Some(device)
    };
    let mut device = search();
    _ = found.send(device.is_some());
    let mut silent_rounds = 0;
    let mut looked_at = Instant::now();
    while stop.recv_timeout(ROUND) == Err(RecvTimeoutError::Timeout) {
        let waited = std::mem::replace(&mut looked_at, Instant::now()).elapsed();
        if device.as_ref().is_some_and(Device::has_asked) {
            silent_rounds = 0;
            continue;
        }
        silent_rounds += 1;
        if device.is_none() {
            skip(source, waited.min(LONGEST_SKIP));
        }
        if silent_rounds >= if device.is_some() { SILENT_ROUNDS } else { SEARCH_ROUNDS } {
            // Some devices open only once at a time.
            drop(device);
            device = search();
            silent_rounds = 0;
        }
    }
}

/// Plays into nothing, so that the sounds of a silent time don't all come at once when it ends.
fn skip(source: &Source, time: Duration) {
    let frames = (time.as_secs_f64() * f64::from(RATE)) as usize;
    if let Ok(mut source) = source.lock() {
        source(&mut vec![0.0; frames * CHANNELS as usize]);
    }
}
