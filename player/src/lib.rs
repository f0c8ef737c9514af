//! All that a program needs to play a game: its window, its devices, and the commands that play or draw.
//!
//! `embercast` adds the maker's tools to this. The program that `export` ships is [`standalone`], and no more.

pub mod commands;
mod crash;
pub mod devices;
pub mod laps;
pub mod opening;
pub mod output;
pub mod playing;
mod process;
mod standalone;
mod window;

pub use process::run;
pub use standalone::standalone;
