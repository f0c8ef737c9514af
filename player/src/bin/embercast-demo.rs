//! The demo, and none of the maker's tools. It is all that `cargo xtask play` has to build.

use std::process::ExitCode;

use clap::Parser;
use embercast_player::commands::{parity, play};

/// Embercast's demo.
#[derive(Debug, Parser)]
enum Command {
    Play(play::Play),
    Parity(parity::Parity),
}

fn main() -> ExitCode {
    embercast_player::run(Some(embercast_game::demo), || match Command::parse() {
        Command::Play(command) => command.run(),
        Command::Parity(command) => command.run(),
    })
}
