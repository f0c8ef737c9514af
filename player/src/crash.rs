//! If a mod's native code ends the process, makes the last line printed name that mod.
//!
//! A handler may find any lock held and the heap broken, so nothing here allocates or locks.
#![allow(unsafe_code)]

use std::ffi::c_int;

const STANDARD_ERROR: c_int = 2;

/// Sets the handlers up. A crash outside any mod goes the way that it would without them.
pub(crate) fn name_the_mod() {
    extern "C" fn exiting() {
        if blame("a call of `exit`") {
            // SAFETY: this only ends the process, with a status that the mod can't make look like success.
            unsafe { libc::_exit(1) }
        }
    }
    // SAFETY: the function may run at any exit.
    unsafe { libc::atexit(exiting) };
    system::catch_crashes();
}

/// Prints the line, and gives whether a mod was running.
fn blame(cause: &str) -> bool {
    let print = |who: &[&str]| {
        for piece in ["\nerror: Embercast was ended by ", cause, " in "].iter().chain(who).chain(&["\n"]) {
            // SAFETY: the piece has this many bytes.
            unsafe { libc::write(STANDARD_ERROR, piece.as_ptr().cast(), piece.len() as _) };
        }
    };
    // SAFETY: only the handlers call this, and the process ends after one that has found a mod.
    unsafe { embercast_sim::name_running_mod(print) }.is_some()
}

#[cfg(unix)]
mod system {
    use std::ffi::{c_int, c_void};
    use std::ptr::null_mut;
    use std::sync::OnceLock;

    const SIGNALS: [(c_int, &str); 6] = [
        (libc::SIGSEGV, "a bad pointer or a stack overflow (SIGSEGV)"),
        (libc::SIGBUS, "a bad pointer (SIGBUS)"),
        (libc::SIGILL, "an illegal instruction (SIGILL)"),
        (libc::SIGFPE, "a division by zero (SIGFPE)"),
        (libc::SIGTRAP, "a trap (SIGTRAP)"),
        (libc::SIGABRT, "an abort (SIGABRT)"),
    ];

    /// Among them is Rust's own, which reports a stack overflow.
    static EARLIER: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

    pub(super) fn catch_crashes() {
        let replace = |(signal, _)| {
            // SAFETY: zeros are a valid action, and the handler has the signature that `SA_SIGINFO` asks for.
            unsafe {
                let (mut action, mut earlier): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
                action.sa_sigaction = crashed as *const () as usize;
                // Rust gives each thread a spare stack, which is all that is left after an overflow.
                action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
                libc::sigaction(signal, &raw const action, &raw mut earlier);
                earlier
            }
        };
        EARLIER.get_or_init(|| SIGNALS.map(replace));
    }

    extern "C" fn crashed(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
        let place = SIGNALS.iter().position(|(known, _)| *known == signal).unwrap_or_default();
        let blamed = super::blame(SIGNALS[place].1);
        // SAFETY: the system passes a valid `info`, and all these calls are allowed in a handler.
        unsafe {
            let was_a_bad_access = matches!(signal, libc::SIGSEGV | libc::SIGBUS) && (*info).si_code > 0;
            if let Some(earlier) = EARLIER.get().filter(|_| !blamed && was_a_bad_access) {
                // The instruction runs again, and fails again for the earlier handler.
                libc::sigaction(signal, &raw const earlier[place], null_mut());
            } else {
                libc::signal(signal, libc::SIG_DFL);
                libc::raise(signal);
            }
        }
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::c_void;

    const CONTINUE_SEARCH: i32 = 0;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetUnhandledExceptionFilter(filter: extern "system" fn(*const c_void) -> i32) -> *const c_void;
    }

    pub(super) fn catch_crashes() {
        extern "system" fn crashed(_: *const c_void) -> i32 {
            super::blame("an unhandled exception");
            CONTINUE_SEARCH
        }
        // SAFETY: the filter has the signature that Windows asks for.
        unsafe { SetUnhandledExceptionFilter(crashed) };
    }
}
