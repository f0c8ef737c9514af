//! The clock, the threads, work in the background, the process's start, and the user's languages.

pub mod background;
pub mod clock;
pub mod process;
pub mod threads;

/// The languages that the user has told the system that he reads, such as `de-CH`, with his favourite first.
pub fn locales() -> Vec<String> {
    sys_locale::get_locales().collect()
}
