//! Knows whose native code this thread is loading, so that a crash can be laid at the right door.

use std::cell::Cell;

thread_local! {
    /// What is being loaded, in words.
    static LOADING: Cell<Option<*const str>> = const { Cell::new(None) };
}

/// Runs a mod's code outside any callback. `what` is such as ``mod `gust`, in its `declare` ``.
pub fn while_loading<T>(what: &str, work: impl FnOnce() -> T) -> T {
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

/// What `while_loading` was given, for as long as that runs.
pub(crate) fn in_progress() -> Option<*const str> {
    LOADING.get()
}
