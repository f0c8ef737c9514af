//! `embercast text`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use embercast_player::opening::GameArgs;
use embercast_player::output::{self, counted};
use embercast_words::Phrases;
use serde_json::json;

/// Gather every text that a player can see, for translators
#[derive(Debug, clap::Args)]
pub(crate) struct Text {
    #[command(flatten)]
    game: GameArgs,
    /// The template to write, from which each lang/CODE.po is made
    #[arg(short, long, value_name = "FILE.pot")]
    output: PathBuf,
}

impl Text {
    pub(crate) fn run(self) -> Result<ExitCode> {
        // A translation starts as a copy of a template, and so looks like one that may be replaced.
        let is_translation = self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("po"));
        let file = self.output.display();
        ensure!(
            !(is_translation && self.output.exists()),
            "{file} is a translation, which would be lost; name a .pot file"
        );
        let game = self.game.open()?;
        let texts = game.texts()?;
        let pot = texts.to_pot(game.project().root().unwrap_or(Path::new("")));
        embercast_files::write_file(&self.output, pot.as_bytes(), Phrases::HEADING.as_bytes())?;
        let count = texts.distinct().len();
        if self.game.json {
            output::print(json!({"file": self.output.to_string_lossy(), "texts": count}))?;
        } else {
            output::print(format_args!("Wrote {} to {file}.", counted(count, "text")))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
