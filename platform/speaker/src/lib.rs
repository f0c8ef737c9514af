//! Plays on the system's sound device through miniaudio, which finds the sound libraries at run time.
//!
//! A thread watches the device, and opens another when it has gone.

mod device;
#[cfg(target_os = "linux")]
mod hush;
mod keeper;
mod miniaudio;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// The stock sounds' rate, and most devices'. miniaudio converts for the others.
const RATE: u32 = 48_000;
const CHANNELS: u32 = 2;
/// A driver that hangs holds up the start or the end of the program for no longer than this.
const PATIENCE: Duration = Duration::from_secs(5);

/// Fills a buffer with samples. It outlives any one device, so sounds go on from where they were.
type Source = Arc<Mutex<dyn FnMut(&mut [f32]) + Send>>;

/// Plays until it is dropped, on whatever device there is.
pub struct Speaker {
    found_device: bool,
    stop: Sender<()>,
    /// The thread says here whether its first try found a device, and hangs up when it has closed the last.
    answer: Mutex<Receiver<bool>>,
}

impl Speaker {
    /// `source` is told the rate, and gives what fills a buffer with left and right samples in turn, on another thread.
    /// While there is no device, that is called at the same pace, and its samples go nowhere.
    pub fn open<F: FnMut(&mut [f32]) + Send + 'static>(source: impl FnOnce(u32) -> F) -> Self {
        let source: Source = Arc::new(Mutex::new(source(RATE)));
        let (stop, stopped) = channel();
        let (tell, answer) = channel();
        // With no thread there is no sound, and the game is still playable.
        _ = thread::Builder::new().name("speaker".into()).spawn(move || {
            #[cfg(target_os = "linux")]
            hush::silence_libraries();
            keeper::keep_playing(&source, &tell, &stopped);
        });
        Self {
            found_device: answer.recv_timeout(PATIENCE).unwrap_or(false),
            stop,
            answer: Mutex::new(answer),
        }
    }

    /// Whether there was a device at the start. One that comes later is used all the same.
    pub fn found_device(&self) -> bool {
        self.found_device
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        _ = self.stop.send(());
        if let Ok(answer) = self.answer.get_mut() {
            while answer.recv_timeout(PATIENCE).is_ok() {}
        }
    }
}
