//! The stock mods, linked in: what the engine falls back on when it has no `mods` folder.
#![allow(unsafe_code)]

pub use embercast_base::SCREENS as SPARE_SCREENS;
use gameplay_api::abi::EcMod;

// SAFETY: `spring.c` defines this constant, under the name that `build.rs` gives it.
unsafe extern "C" {
    safe static ec_spring_entry: EcMod;
}

/// The manifest of each stock mod that a game has unless it lists others, after those that it needs.
pub fn entries() -> Vec<&'static EcMod> {
    vec![&embercast_base::ENTRY, &embercast_motion::ENTRY, &embercast_combat::ENTRY, &ec_spring_entry]
}

/// Those of the stock mods that a game has only if it lists them.
pub fn on_request() -> Vec<&'static EcMod> {
    vec![&embercast_crawler::ENTRY]
}
