//! `embercast export`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use embercast_export::{Exported, Runtime, WebRuntime};
use embercast_game::Game;
use embercast_packs::{Home, Selection};
use serde_json::json;

use embercast_player::opening::GameArgs;
use embercast_player::opening::stock_folder;
use embercast_player::output::{self, counted};

/// Write a game that stands alone
#[derive(Debug, clap::Args)]
#[command(mut_arg("game", |game| game.required(true).help("A project's folder, or one room file")))]
pub(crate) struct Export {
    #[command(flatten)]
    game: GameArgs,
    /// A folder that is absent, empty, or an earlier export; or a file whose name ends in .zip
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Export for another platform, from its release archive
    #[arg(long, value_name = "ARCHIVE")]
    runtime: Option<PathBuf>,
    /// Write a web page, which plays from any file server
    #[arg(long)]
    web: bool,
}

fn this_program() -> Result<PathBuf> {
    std::env::current_exe().context("this program can't be found")
}

impl Export {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let done = if self.web { self.for_web()? } else { self.for_desktop()? };
        done.warnings.iter().for_each(output::say);
        let files = counted(done.files, "file");
        let archive = self.output.display();
        if self.game.json {
            output::print(json!({"program": done.program.to_string_lossy(), "files": done.files}))?;
        } else if done.is_zipped {
            let called = if self.web { "page" } else { "program" };
            let program = done.program.display();
            output::print(format_args!("Exported {files} into {archive}. Its {called} is {program}."))?;
        } else if self.web {
            let folder = super::new::typed(&self.output);
            output::print(format_args!(
                "Exported {files}. Put the folder on any web server, or try it at http://localhost:8000 with:\n\n  \
                 python3 -m http.server --bind 127.0.0.1 --directory {folder}"
            ))?;
        } else {
            let program = super::new::typed(&done.program);
            output::print(format_args!("Exported {files}. Play the game with:\n\n  {program}"))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The game as its players will have it, without the Mods menu's mods.
    fn open(&self) -> Result<(Game, Selection)> {
        // This settles trust.
        let project = self.game.open()?.project().clone();
        let selection = self.game.selection(&Home::of_user(), &project, false)?;
        let game = Game::open_with(self.game.game.as_deref(), |_| selection.load(stock_folder().as_deref()))?;
        Ok((game, selection))
    }

    fn for_desktop(&self) -> Result<Exported> {
        let (game, selection) = self.open()?;
        let runtime = match &self.runtime {
            Some(archive) => Runtime::released(archive)?,
            None => Runtime::installed(&this_program()?)?,
        };
        if runtime.is_whole {
            output::say(
                "`embercast-player` is not beside `embercast`, so the game gets the whole, larger program.",
            );
        }
        let is_trusted = |library: &Path| Ok(self.game.trust || Home::of_user().trusts_file(library)?);
        Ok(embercast_export::export(&game, &selection, runtime, &is_trusted, &self.output)?)
    }

    fn for_web(&self) -> Result<Exported> {
        // Nobody is asked to trust a mod that could not be exported anyway.
        let project = self.game.project()?;
        embercast_export::check_mods_for_web(&self.game.selection(&Home::of_user(), &project, false)?)?;
        let (game, selection) = self.open()?;
        let runtime = match &self.runtime {
            Some(archive) => WebRuntime::released(archive)?,
            None => WebRuntime::installed(&this_program()?)?,
        };
        let desktop = Runtime::installed(&this_program()?)?;
        let mut done = embercast_export::export_for_web(&game, &selection, runtime, &self.output)?;
        let left_behind = |name: &str| {
            format!("The page has the stock mod that is built in, and not your own mods/{name}.")
        };
        done.warnings.extend(desktop.replaced_mods().map(left_behind));
        Ok(done)
    }
}
