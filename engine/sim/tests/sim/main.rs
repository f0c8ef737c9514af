//! The simulation, tested through its public API with the stock mods.

mod boundary;
mod checks;
mod doors;
mod input;
mod kit;
#[cfg(unix)]
mod libraries;
mod links;
mod machines;
mod movement;
mod properties;
mod rooms;
mod scenarios;
mod time;
