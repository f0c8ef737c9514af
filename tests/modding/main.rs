//! Mods, from `mod new` to another person's machine, through the built program.
//!
//! Windows is left out: a test there can't give the program a home of its own to install mods in.
#![cfg(unix)]

mod abi;
mod building;
mod checking;
mod commands;
mod demo;
mod faults;
mod guide;
mod kit;
mod limits;
mod manual;
mod order;
mod packs;
mod reloading;
mod shipping;
mod trust;
#[cfg(target_os = "linux")]
mod window;
