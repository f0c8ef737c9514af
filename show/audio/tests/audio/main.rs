//! Makes sound files, mixes them to a buffer, and measures what comes out.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this runs only on a desktop")]

#[cfg(target_os = "linux")]
mod device;
mod files;
mod mixing;
mod music;
mod signal;
