//! The demo, and none of the maker's tools. It is all that `cargo xtask play` has to build.

use std::process::ExitCode;

use clap::Parser;
use embercast_player::commands::{parity, play, shot, sim};

/// Embercast's demo.
#[derive(Debug, Parser)]
enum Command {
    Play(play::Play),
    Parity(parity::Parity),
    Shot(shot::Shot),
    Sim(sim::Simulate),
}

fn main() -> ExitCode {
    embercast_player::run(Some(embercast_game::demo), || match Command::parse() {
        Command::Play(command) => command.run(),
        Command::Parity(command) => command.run(),
        Command::Shot(command) => command.run(),
        Command::Sim(command) => command.run(),
    })
}
