//! `embercast export`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use embercast_export::Runtime;
use embercast_game::Game;
use embercast_packs::Home;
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
}

impl Export {
    pub(crate) fn run(self) -> Result<ExitCode> {
        // This settles trust. The game is then opened as its players will have it, without the Mods menu's mods.
        let project = self.game.open()?.project().clone();
        let selection = self.game.selection(&Home::of_user(), &project, false)?;
        let game = Game::open_with(self.game.game.as_deref(), |_| selection.load(stock_folder().as_deref()))?;
        let runtime = match &self.runtime {
            Some(archive) => Runtime::released(archive)?,
            None => Runtime::installed(&std::env::current_exe().context("this program can't be found")?)?,
        };
        if runtime.is_whole {
            output::say(
                "`embercast-player` is not beside `embercast`, so the game gets the whole, larger program.",
            );
        }
        let is_trusted = |library: &Path| Ok(self.game.trust || Home::of_user().trusts_file(library)?);
        let done = embercast_export::export(&game, &selection, runtime, &is_trusted, &self.output)?;
        done.warnings.iter().for_each(output::say);
        if self.game.json {
            output::print(json!({"program": done.program.to_string_lossy(), "files": done.files}))?;
        } else if done.is_zipped {
            let files = counted(done.files, "file");
            let (archive, program) = (self.output.display(), done.program.display());
            output::print(format_args!("Exported {files} into {archive}. Its program is {program}."))?;
        } else {
            let files = counted(done.files, "file");
            let program = super::new::typed(&done.program);
            output::print(format_args!("Exported {files}. Play the game with:\n\n  {program}"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
