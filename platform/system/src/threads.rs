//! Shares work among the cores.

use std::time::Duration;

/// Gives slices and iterators their `par_` methods, which run on the current rayon pool.
pub use rayon::prelude as parallel;

/// Leaves the core to others for at least this long.
pub fn sleep(time: Duration) {
    std::thread::sleep(time);
}

/// How many threads share the work of a `par_` method.
pub fn count() -> usize {
    rayon::current_num_threads()
}

/// Does some work on one of those threads. Between the `par_` methods in it, the others then have no time to fall asleep.
pub fn among_them<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| work())
}
