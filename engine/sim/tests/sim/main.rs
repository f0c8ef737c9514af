//! The simulation, tested through its public API with the stock mods.

mod kit;
mod movement;
