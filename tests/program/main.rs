//! The built program, used as a player, a game maker and a modder use it.
//!
//! Windows is left out: a test there can't give the program a home of its own to install mods in.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this runs only on a desktop")]
#![cfg(unix)]

mod abi;
mod building;
mod checking;
mod commands;
mod demo;
mod episodes;
mod faults;
#[cfg(target_os = "linux")]
mod flaky_gpu;
mod frozen;
mod fuzz;
mod guide;
mod kit;
mod limits;
mod manual;
mod order;
mod packs;
mod reloading;
mod sandbox;
mod shipping;
mod stock;
mod trust;
#[cfg(target_os = "linux")]
mod window;
mod words;
