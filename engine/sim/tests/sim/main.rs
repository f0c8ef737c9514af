//! The simulation, tested through its public API with the stock mods.

mod boundary;
mod checks;
mod combat;
mod doors;
mod drama;
mod input;
mod kit;
#[cfg(unix)]
mod libraries;
mod links;
mod machines;
mod movement;
mod numbers;
mod properties;
mod recordings;
mod rooms;
mod saves;
mod scenarios;
mod secrets;
mod time;
