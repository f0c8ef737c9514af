//! One open sound device, on a thread of its own. A driver that hangs as it is closed then holds up nothing else.
//!
//! Windows needs such a thread too: miniaudio starts COM as multithreaded, and a window's must have it single-threaded.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use crate::Source;
use crate::miniaudio::{Backend, Feed, Playback};

/// How long its closing is waited for.
const CLOSING: Duration = Duration::from_secs(1);

/// Plays until it is dropped.
pub(crate) struct Device {
    pub(crate) backend: Backend,
    feed: Arc<Feed>,
    close: Sender<()>,
    /// The thread speaks once when it plays, and hangs up when it has closed the device.
    thread: Receiver<()>,
}

impl Device {
    /// Starts a backend's default device, if it has one.
    pub(crate) fn open(backend: Backend, source: &Source) -> Option<Self> {
        let feed = Arc::new(Feed { source: Arc::clone(source), has_asked: AtomicBool::new(true) });
        let lent = Arc::clone(&feed);
        let (close, closed) = channel();
        let (plays, thread) = channel();
        let hold = move || {
            if let Some(_playing) = Playback::start(backend, &lent) {
                _ = plays.send(());
                _ = closed.recv();
            }
        };
        thread::Builder::new().name("sound device".into()).spawn(hold).ok()?;
        thread.recv().ok()?;
        Some(Self { backend, feed, close, thread })
    }

    /// Whether it has asked for samples since the last call. Not every backend says when its device has gone, but all
    /// stop asking.
    pub(crate) fn has_asked(&self) -> bool {
        self.feed.has_asked.swap(false, Ordering::Relaxed)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        _ = self.close.send(());
        _ = self.thread.recv_timeout(CLOSING);
    }
}
