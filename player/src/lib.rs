//! All that a program needs to play a game: its window, its devices, and the commands that play or draw.
//!
//! `embercast` adds the maker's tools to this. The program that `export` ships is [`standalone`], and no more. A web
//! page has no window and no process, and takes the rest.

pub mod commands;
#[cfg(not(target_family = "wasm"))]
mod crash;
pub mod devices;
pub mod laps;
pub mod opening;
pub mod output;
pub mod playing;
#[cfg(not(target_family = "wasm"))]
mod process;
#[cfg(not(target_family = "wasm"))]
mod standalone;
pub mod timed_tour;
#[cfg(not(target_family = "wasm"))]
mod window;

#[cfg(not(target_family = "wasm"))]
pub use process::run;
#[cfg(not(target_family = "wasm"))]
pub use standalone::standalone;
