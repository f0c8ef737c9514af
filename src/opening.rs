//! Opens the game that a command names, with its mods.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use embercast_game::Game;
use embercast_sim::Mods;

/// Which game, and with which mods.
#[derive(Debug, Args)]
pub(crate) struct GameArgs {
    /// A project's folder, or one room file [default: the built-in demo]
    pub(crate) game: Option<PathBuf>,
    /// Also load this mod's library, which runs its code; may be repeated
    #[arg(long = "mod", value_name = "LIB")]
    pub(crate) mods: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

impl GameArgs {
    pub(crate) fn open(&self) -> Result<Game> {
        let program = std::env::current_exe().and_then(|program| program.canonicalize()).ok();
        let stock = program.as_deref().and_then(Path::parent).map(|folder| folder.join("mods"));
        let mods = Mods::load(stock.as_deref(), &self.mods)?;
        Ok(Game::open(self.game.as_deref(), mods)?)
    }
}
