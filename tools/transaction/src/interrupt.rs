//! Puts off Ctrl-C until the files are in order.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Handlers {
    /// While this is set, a signal ends the process as if it had no handler.
    immediate: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    pending: Arc<AtomicUsize>,
    guards: Mutex<usize>,
}

static HANDLERS: LazyLock<Handlers> = LazyLock::new(|| {
    let immediate = Arc::new(AtomicBool::new(true));
    let pending = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        // With no handler the signal acts at once, which is no worse than being killed.
        _ = flag::register_conditional_default(signal, immediate.clone())
            .and_then(|_| flag::register_usize(signal, pending.clone(), signal as usize));
    }
    Handlers { immediate, pending, guards: Mutex::new(0) }
});

/// While one of these lives, Ctrl-C and `SIGTERM` wait. They end the process when the last is dropped.
#[derive(Debug)]
pub struct InterruptGuard(());

impl InterruptGuard {
    /// Starts the wait.
    pub fn hold() -> Self {
        let mut guards = HANDLERS.guards.lock().unwrap_or_else(PoisonError::into_inner);
        *guards += 1;
        HANDLERS.immediate.store(false, Ordering::SeqCst);
        Self(())
    }

    /// Whether a signal has come, and waits for the guard to be dropped.
    pub fn is_pending(&self) -> bool {
        HANDLERS.pending.load(Ordering::SeqCst) != 0
    }
}

impl Drop for InterruptGuard {
    fn drop(&mut self) {
        let mut guards = HANDLERS.guards.lock().unwrap_or_else(PoisonError::into_inner);
        *guards -= 1;
        if *guards == 0 {
            HANDLERS.immediate.store(true, Ordering::SeqCst);
            let signal = HANDLERS.pending.swap(0, Ordering::SeqCst);
            if signal != 0 {
                _ = low_level::emulate_default_handler(signal as i32);
            }
        }
    }
}
