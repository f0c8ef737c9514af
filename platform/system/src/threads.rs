//! Shares work among the cores.

use std::time::Duration;

/// Gives slices and iterators their `par_` methods, which run on the current rayon pool.
pub use rayon::prelude as parallel;

/// Leaves the core to others for at least this long.
pub fn sleep(time: Duration) {
    std::thread::sleep(time);
}
