//! The `embercast` program: the player's commands, the maker's tools, and the demo.

mod cli;
mod commands;

use std::process::ExitCode;

fn main() -> ExitCode {
    embercast_player::run(Some(embercast_game::demo), || cli::Cli::read().run())
}
