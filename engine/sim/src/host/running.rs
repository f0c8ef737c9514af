//! Knows whose native code this thread is running, so that a crash can be laid at the right door.

use std::cell::Cell;

use super::call;

thread_local! {
    /// What is being loaded, in words.
    static LOADING: Cell<Option<*const str>> = const { Cell::new(None) };
}

/// Runs a mod's code outside any callback. `what` is such as ``mod `gust`, in its `declare` ``.
pub(super) fn while_loading<T>(what: &str, work: impl FnOnce() -> T) -> T {
    struct Done;
    impl Drop for Done {
        fn drop(&mut self) {
            LOADING.set(None);
        }
    }
    LOADING.set(Some(what));
    let _done = Done;
    work()
}

/// Hands `tell` the words, in pieces, for the mod that this thread is running, if it is running one.
///
/// It neither allocates nor locks, so that it can be called while the process is crashing.
///
/// # Safety
///
/// Call it only from a handler of a crash or of `exit`, after which the code that it interrupted never goes on.
pub unsafe fn name_running_mod<T>(tell: impl FnOnce(&[&str]) -> T) -> Option<T> {
    if let Some(what) = LOADING.get() {
        // SAFETY: `while_loading` is still borrowing it.
        return Some(tell(&[unsafe { &*what }]));
    }
    // SAFETY: the caller vouches that the call is never used again.
    let (id, (name, callback)) = unsafe { call::interrupted() }?;
    Some(tell(&["mod `", id, "`, in `", name, "` (", callback, ")"]))
}
