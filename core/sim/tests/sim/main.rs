//! The simulation, tested through its public API with the stock mods.
#![expect(clippy::disallowed_methods, reason = "tests are the layer above")]

mod boundary;
mod changes;
mod checks;
mod combat;
mod contacts;
mod cover;
mod crawler;
mod declarations;
mod doors;
mod ground;
mod hooks;
mod input;
mod kit;
mod language;
#[cfg(unix)]
mod libraries;
mod links;
mod machines;
mod misuse;
mod movement;
mod namesakes;
mod numbers;
mod paths;
mod properties;
mod reach;
mod recordings;
mod rooms;
mod rules_extension;
mod saves;
mod scenarios;
mod secrets;
mod senses;
mod sequences;
mod spawning;
mod stranding;
mod time;
mod travel;
mod updates;
mod waits;
mod weight;
