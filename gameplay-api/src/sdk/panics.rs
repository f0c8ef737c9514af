//! Puts a panic into words for the host.

use core::any::Any;
use core::cell::Cell;
use std::backtrace::{Backtrace, BacktraceStatus};

thread_local! {
    /// The file and the line of this thread's last panic.
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Has a panic's place reported with its fault, and not printed. A shared library has a standard library of its
/// own, so this changes nothing for the host or for other mods. [`export!`](crate::export) calls it.
#[doc(hidden)]
pub fn keep_panics_for_the_host() {
    std::panic::set_hook(Box::new(|panic| {
        _ = PLACE
            .try_with(|place| place.set(panic.location().map(|at| format!("{}:{}", at.file(), at.line()))));
        let trace = Backtrace::capture();
        if trace.status() == BacktraceStatus::Captured {
            eprintln!("{trace}");
        }
    }));
}

/// What a caught panic said, and where if that is known.
#[cold]
pub(super) fn describe(payload: &(dyn Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic with no message");
    PLACE.take().map_or(message.into(), |place| format!("{message} (at {place})"))
}
