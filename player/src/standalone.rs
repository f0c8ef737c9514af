//! The command line of an exported game. Its help is for its players, and names only what they have a use for.

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use embercast_files::Project;
use embercast_packs::game_beside;

use crate::commands::{play, shot, sim};

/// The arguments that are for a game's maker. They work, and are not advertised.
const FOR_MAKERS: [&str; 7] = ["game", "mods", "trust", "json", "room", "at", "facing"];

#[derive(Debug, Parser)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true, version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Debug, Subcommand)]
enum Command {
    #[command(hide = true)]
    Play(play::Play),
    #[command(hide = true)]
    Shot(shot::Shot),
    #[command(hide = true)]
    Sim(sim::Simulate),
}

/// Plays the game that this program was exported with.
pub fn standalone() -> Result<ExitCode> {
    let folder = embercast_disk::places::program().and_then(|program| game_beside(&program));
    let title = folder.and_then(|folder| Project::open(&folder).ok()).map(|project| project.title);
    let title = title.unwrap_or_else(|| "Plays an exported game".into()).replace(char::is_control, " ");
    let mut command = Cli::command().about(title);
    for name in FOR_MAKERS {
        command = command.mut_arg(name, |argument| argument.hide(true));
    }
    let cli = Cli::from_arg_matches(&command.get_matches())?;
    match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(command) => command.run(),
        Command::Shot(command) => command.run(),
        Command::Sim(command) => command.run(),
    }
}
