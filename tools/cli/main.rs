//! The `embercast` program: the player's commands, the maker's tools, and the demo.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this runs only on a desktop")]

mod cli;
mod commands;

use std::process::ExitCode;

fn main() -> ExitCode {
    embercast_player::run(Some(embercast_game::demo), || cli::Cli::read().run())
}
