//! The command line.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use embercast_player::commands::{bake, parity, play, shot, sim};
use embercast_world::unknown;

use crate::commands::{bench, check, export, import, mods, new, schema, studio, test, text};

/// An engine for first-person games on a grid.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Debug, Subcommand)]
enum Command {
    Play(play::Play),
    New(new::New),
    Schema(schema::Schema),
    Mod(mods::Mod),
    Shot(shot::Shot),
    Bake(bake::Bake),
    Import(import::Import),
    Parity(parity::Parity),
    Sim(sim::Simulate),
    Check(check::Check),
    Test(test::Test),
    Text(text::Text),
    Bench(bench::Bench),
    Studio(studio::Studio),
    Export(export::Export),
}

impl Cli {
    /// Reads the command line, or ends the program with what is wrong with it.
    pub(crate) fn read() -> Self {
        // A mistyped command would be taken for the name of a game to play.
        let first = std::env::args_os().nth(1).filter(|first| !Path::new(first).exists());
        let is_word = |word: &String| !word.is_empty() && word.chars().all(char::is_alphabetic);
        let commands = Self::command();
        let names = || commands.get_subcommands().map(clap::Command::get_name).chain(["help"]);
        if let Some(word) = first.and_then(|first| first.into_string().ok()).filter(is_word)
            && names().all(|name| name != word)
        {
            let message = unknown("command or game", &word, names());
            Self::command().error(ErrorKind::InvalidSubcommand, message).exit();
        }
        Self::parse()
    }

    pub(crate) fn run(self) -> Result<ExitCode> {
        match self.command.unwrap_or(Command::Play(self.play)) {
            Command::Play(command) => command.run(),
            Command::New(command) => command.run(),
            Command::Schema(command) => command.run(),
            Command::Mod(command) => command.run(),
            Command::Shot(command) => command.run(),
            Command::Bake(command) => command.run(),
            Command::Import(command) => command.run(),
            Command::Parity(command) => command.run(),
            Command::Sim(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Text(command) => command.run(),
            Command::Bench(command) => command.run(),
            Command::Studio(command) => command.run(),
            Command::Export(command) => command.run(),
        }
    }
}
