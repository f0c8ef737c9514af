//! Puts a panic into words for the host.
#![allow(unsafe_code)]

use core::any::Any;
use core::cell::Cell;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::abi::{EcCall, EcRegistry, EcStr};

/// Whether a panic ends the call at once, as it does in WebAssembly. Nothing can catch it then, so its hook reports it.
const ABORTS: bool = cfg!(panic = "abort");

/// What the mod is running for.
#[derive(Clone, Copy)]
pub(super) enum Caller {
    Registry(*const EcRegistry),
    Call(*mut EcCall),
}

thread_local! {
    /// Whom a panic that aborts is reported to.
    static CALLER: Cell<Option<Caller>> = const { Cell::new(None) };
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
        if let Some(caller) = CALLER.get() {
            let words = describe(panic.payload());
            // SAFETY: `running_for` keeps it only for as long as it is live.
            unsafe {
                match caller {
                    Caller::Registry(registry) => ((*registry).refuse)(registry, EcStr::new(&words)),
                    Caller::Call(call) => ((*(*call).host).fault)(call, EcStr::new(&words)),
                };
            }
        }
    }));
}

/// Runs the mod's own code, and gives the words of a panic in it.
///
/// # Safety
///
/// `caller` must be live.
#[inline]
pub(super) unsafe fn running_for<T>(caller: Caller, work: impl FnOnce() -> T) -> Result<T, String> {
    if ABORTS {
        CALLER.set(Some(caller));
        let result = work();
        CALLER.set(None);
        return Ok(result);
    }
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| describe(&*payload))
}

/// What a panic said, and where if that is known.
#[cold]
fn describe(payload: &(dyn Any + Send)) -> String {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic with no message");
    PLACE.take().map_or(message.into(), |place| format!("{message} (at {place})"))
}
