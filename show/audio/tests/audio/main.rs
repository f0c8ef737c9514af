//! Makes sound files, mixes them to a buffer, and measures what comes out.

#[cfg(target_os = "linux")]
mod device;
mod files;
mod mixing;
mod music;
mod signal;
